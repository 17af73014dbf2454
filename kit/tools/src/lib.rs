//! The outside programs: what each is for, where it is, and how to run it within bounds.

mod advice;
mod cache;
mod catalogue;
mod confine;
mod environment;
mod error;
mod find;
mod install;
mod job;
mod limits;
mod places;
mod processes;
mod program;
mod run;
mod scratch;
pub mod testing;
mod usage;
mod version;
mod yowasp;

pub use advice::System;
pub use catalogue::Tool;
pub use error::ToolError;
pub use install::{InstallError, install, missing_packages};
pub use job::{Job, excerpt, trust};
pub use program::Program;
pub use scratch::scratch;
pub use usage::thread_time;
