//! The opponents that can fill Decision's slot, and the blocks that they are made of.

mod entry;
mod first_line;
mod first_square;
mod heuristics;
mod line_matcher;
mod slot;
mod stand_in;
mod third_squares;

pub use entry::{Entry, Kind};
pub use slot::{RuleNumber, Slot};
#[cfg(test)]
pub use {
    first_line::FirstLine, first_square::FirstSquare, heuristics::RULE_NAMES,
    line_matcher::LineMatcher,
};

/// Declares each opponent's file, and collects the `ENTRY` that the file holds.
macro_rules! opponents {
    ($($file:ident),* $(,)?) => {
        $(mod $file;)*
        pub const OPPONENTS: &[Entry] = &[$($file::ENTRY),*];
    };
}

// To add an opponent, put its file in this folder and its name here. The first is the default.
opponents!(expert, compact, original, priority, pic, human);
