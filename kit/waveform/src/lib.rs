//! Records a simulation as a VCD, with a GTKWave layout.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

mod header;
mod recorder;

pub use header::vcd_path;
pub use recorder::{Recorder, check_length, failure};
