//! What can stop a measurement or an export.

use tttm_fpga::BuildError;

use crate::VerilogError;

/// Why a measurement or an export gave no result.
#[derive(Debug, thiserror::Error)]
pub enum SynthError {
    /// The hardware breaks one of rust-hdl's rules.
    #[error(transparent)]
    Verilog(#[from] VerilogError),
    /// A tool or a file failed.
    #[error(transparent)]
    Build(#[from] BuildError),
}
