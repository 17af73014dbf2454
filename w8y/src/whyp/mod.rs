//! WHYP, the W8Y's Forth: from a file's bytes to the words of the ROM.

mod compiler;
mod number;
mod program;
mod samples;
mod tokens;

use std::fmt;

pub use program::{Instruction, Program};
pub use samples::{SAMPLES, Sample};

/// Where something stands in the source. It displays as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
}

impl Place {
    const START: Self = Self { line: 1, column: 1 };

    fn error(self, cause: impl Into<String>) -> CompileError {
        CompileError {
            place: self,
            cause: cause.into(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// Why a program is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct CompileError {
    /// Where the fault is. That of the whole program is at its start.
    pub place: Place,
    /// What is wrong there.
    pub cause: String,
}
