//! What can stop a build.

use std::path::PathBuf;

use tttm_fpga::tools::ToolError;

use crate::VerilogError;

/// Why a build, a measurement or an export gave no result.
#[derive(Debug, thiserror::Error)]
pub enum BuildError {
    /// The hardware breaks one of rust-hdl's rules.
    #[error(transparent)]
    Verilog(#[from] VerilogError),
    /// A tool is missing, or was stopped.
    #[error(transparent)]
    Tool(ToolError),
    /// A tool failed.
    #[error("{failure}\nThe whole log is {}", log.display())]
    Step {
        /// How it failed.
        failure: ToolError,
        /// All that it printed.
        log: PathBuf,
    },
    /// The FPGA is too small.
    #[error("the design does not fit this FPGA: it needs {used} {kind}, and there are {available}")]
    TooLarge {
        /// nextpnr's name for the cells that ran out.
        kind: String,
        /// How many are needed.
        used: usize,
        /// How many there are.
        available: usize,
    },
    /// A tool claimed success, but its result is missing or makes no sense.
    #[error("{tool} ended well, but left no usable {file}. Is the disk full?")]
    NoResult {
        /// The tool's name.
        tool: String,
        /// The file that it was to write.
        file: String,
    },
    /// A user's own file has the name of a result.
    #[error("{} was not written by tttm, so it is kept; choose another folder", .0.display())]
    NotOurs(PathBuf),
    /// A file could not be written.
    #[error(transparent)]
    Files(#[from] tttm_support::Error),
}

impl From<ToolError> for BuildError {
    fn from(error: ToolError) -> Self {
        Self::Tool(error)
    }
}
