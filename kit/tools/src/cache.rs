//! What is kept, in the user's cache folder, for each build of a tool.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use tempfile::NamedTempFile;

use crate::environment::PLACES;
use crate::error::ToolError;
use crate::places;
use crate::program::Program;
use crate::scratch::scratch;

impl Program {
    /// Tells this build from others. Installing or upgrading a tool writes its file anew.
    pub(crate) fn stamp(&self) -> String {
        let written = fs::metadata(&self.path).and_then(|file| file.modified());
        let mut build = DefaultHasher::new();
        (&self.path, written.ok(), env::consts::ARCH).hash(&mut build);
        PLACES.map(env::var_os).hash(&mut build);
        format!("{:x}", build.finish())
    }

    /// Puts these files into the folder `to`, or as many of them as `make` writes.
    ///
    /// `make` works in an empty folder, once for each build of the tool. What it writes goes into
    /// every later job, so it must never be given anyone's design.
    pub fn supply_once_made<E: From<ToolError>>(
        &self,
        files: &[&str],
        to: &Path,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = places::cache().map(|it| it.join(format!("{}-{}", self.name, self.stamp())));
        let copy = |from: &Path, file: &str| fs::copy(from.join(file), to.join(file)).map(drop);
        fs::create_dir_all(to).map_err(self.fault(to))?;
        if (cache.iter()).any(|cache| files.iter().all(|file| copy(cache, file).is_ok())) {
            return Ok(());
        }
        let made = scratch()?;
        make(made.path())?;
        for file in files.iter().filter(|it| made.path().join(it).exists()) {
            copy(made.path(), file).map_err(self.fault(to))?;
            // If it cannot be kept, it is only made again.
            let _ = cache.as_ref().map(|it| keep(made.path(), file, it));
        }
        Ok(())
    }
}

/// No other process ever sees half of the file, even after a power cut.
fn keep(from: &Path, file: &str, cache: &Path) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    let mut copy = NamedTempFile::new_in(cache)?;
    io::copy(&mut File::open(from.join(file))?, &mut copy)?;
    copy.as_file().sync_all()?;
    copy.persist(cache.join(file))?;
    Ok(())
}
