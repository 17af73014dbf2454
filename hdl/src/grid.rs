//! The facts of the 3×3 grid, from which every block builds its constants.
//!
//! ```text
//! 0 1 2
//! 3 4 5
//! 6 7 8
//! ```

use tttm_blocks::prelude::*;

/// A set of squares: bit n stands for square n.
pub type Squares = Bits<9>;

/// What a square holds: `00` nothing, `01` red, `10` green.
pub type Symbol = Bits<2>;

/// The rows, the columns and the two diagonals.
pub const LINES: [[usize; 3]; 8] = [
    [0, 1, 2],
    [3, 4, 5],
    [6, 7, 8],
    [0, 3, 6],
    [1, 4, 7],
    [2, 5, 8],
    [0, 4, 8],
    [2, 4, 6],
];

pub const READING_ORDER: [usize; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
pub const CENTRE: [usize; 1] = [4];
pub const CORNERS: [usize; 4] = [0, 6, 2, 8];
pub const SIDES: [usize; 4] = [1, 3, 5, 7];

/// The listed squares as a constant that hardware can read.
pub fn squares(list: &[usize]) -> Constant<Squares> {
    Constant::new(bits(list.iter().map(|square| 1 << square).sum()))
}

/// Each of the three squares of each of the eight lines, for a loop over all 24.
pub fn line_squares() -> [Constant<Squares>; 24] {
    std::array::from_fn(|n| squares(&[LINES[n / 3][n % 3]]))
}

/// For each of [`line_squares`], the other two squares of its line.
pub fn rest_of_lines() -> [Constant<Squares>; 24] {
    std::array::from_fn(|n| squares(&[1, 2].map(|step| LINES[n / 3][(n + step) % 3])))
}
