//! What can stop a simulation from running at all.

use std::io;
use std::path::PathBuf;

/// A reason why a simulation could not be built, run or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The hardware holds something that cannot be simulated.
    #[error("in block `{block}`: {cause}")]
    Hardware {
        /// The block's place in the design, such as `top.fifo.ram`.
        block: String,
        /// What is wrong with it.
        cause: String,
    },
    /// The design lacks a signal that was asked for by name.
    #[error("the design has no signal `{0}`")]
    NoSuchSignal(String),
    /// Cranelift could not make code for this processor.
    #[error("cannot compile the design for this machine: {0}")]
    Compile(String),
    /// A file or folder could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    Write {
        /// Where the result was to go.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The waveform would be larger than is allowed.
    #[error("the waveform would pass 1 GiB")]
    WaveformTooLarge,
    /// The user pressed Ctrl-C.
    #[error("interrupted")]
    Interrupted,
}

impl From<tttm_netlist::Error> for Error {
    fn from(error: tttm_netlist::Error) -> Self {
        match error {
            tttm_netlist::Error::Hardware { block, cause } => Self::Hardware { block, cause },
            tttm_netlist::Error::NoSuchSignal(path) => Self::NoSuchSignal(path),
        }
    }
}

impl From<tttm_support::Error> for Error {
    fn from(error: tttm_support::Error) -> Self {
        match error {
            tttm_support::Error::Write { path, cause } => Self::Write { path, cause },
            tttm_support::Error::Interrupted => Self::Interrupted,
        }
    }
}
