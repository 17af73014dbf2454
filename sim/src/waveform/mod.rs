//! Waveforms: a VCD of every signal, and a GTKWave layout to read it by.

mod layout;

use std::path::{Path, PathBuf};

use tttm_support::files::NewFile;
use tttm_waveform::Recorder;

use crate::{CLOCK_HZ, Design, Engine, Error};

/// Where a waveform and its layout go.
#[derive(Clone, Debug)]
pub struct Files {
    /// The waveform.
    pub vcd: PathBuf,
    /// The layout. One that the user has changed is left alone.
    pub gtkw: PathBuf,
}

impl Files {
    /// The waveform at `vcd`, with the layout beside it.
    pub fn at(vcd: &Path) -> Self {
        Self {
            vcd: vcd.into(),
            gtkw: vcd.with_extension("gtkw"),
        }
    }

    /// Records all that `drive` does to a new `engine` that keeps every signal.
    pub fn record<E: Engine, T>(
        &self,
        design: &Design,
        engine: E,
        title: &str,
        drive: impl FnOnce(&mut Recorder<E, NewFile>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut recorder = self.start(design, engine, title, CLOCK_HZ)?;
        let result = drive(&mut recorder)?;
        self.finish(design, recorder)?;
        Ok(result)
    }

    /// Starts a recording. Nothing appears on disk until [`Self::finish`].
    pub fn start<E: Engine>(
        &self,
        design: &Design,
        engine: E,
        title: &str,
        clock_hz: u64,
    ) -> Result<Recorder<E, NewFile>, Error> {
        let file = NewFile::create(&self.vcd)?;
        Ok(Recorder::new(design, engine, file, title, clock_hz))
    }

    /// Ends a recording, and writes the layout.
    pub fn finish(
        &self,
        design: &Design,
        recorder: Recorder<impl Engine, NewFile>,
    ) -> Result<(), Error> {
        let duration = recorder.picoseconds();
        let file = recorder
            .finish()
            .map_err(tttm_waveform::failure(&self.vcd))?;
        file.finish()?;
        // A pipe or a device has no folder for a layout.
        if self.vcd.is_file() && self.vcd != self.gtkw {
            layout::write(self, design, duration)?;
        }
        Ok(())
    }
}
