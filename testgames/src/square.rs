//! The nine squares.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

use crate::WordError;

/// A square of the board, numbered in reading order.
///
/// ```text
/// 0 1 2
/// 3 4 5
/// 6 7 8
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Square(u8);

impl Square {
    /// Every square, in order.
    pub const ALL: [Self; 9] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
        Self(8),
    ];

    /// The square with this number, if the number is 0 to 8.
    pub const fn new(number: u8) -> Option<Self> {
        if number < 9 { Some(Self(number)) } else { None }
    }

    /// The square's number.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl FromStr for Square {
    type Err = WordError;

    fn from_str(text: &str) -> Result<Self, WordError> {
        text.trim()
            .parse()
            .ok()
            .and_then(Self::new)
            .ok_or_else(|| WordError {
                expected: "a square from 0 to 8".to_owned(),
                found: text.to_owned(),
            })
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
