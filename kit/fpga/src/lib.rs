//! Outside tools, board files, bitstreams and loading, for any design.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

pub mod abc;
pub mod source;
pub mod tools;
