//! Files written whole, forgiving TOML, interrupts and work on all cores.
//!
//! This crate is internal: it serves the other `tttm` crates, and may change in any release.

pub mod document;
mod error;
pub mod files;
pub mod interrupt;
pub mod parallel;
pub mod words;

pub use error::{Error, FormatError, LoadError};
