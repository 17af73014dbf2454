//! The board and the rules of the game.

use crate::{Outcome, Side, Square};

pub(super) type Line = [Square; 3];

/// Rows, then columns, then diagonals: the order in which `pic` searches them.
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

pub(super) fn squares<const N: usize>(numbers: [usize; N]) -> [Square; N] {
    numbers.map(|number| Square::ALL[number])
}

/// Whose mark is on each square. The default is the empty board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position([Option<Side>; 9]);

impl Position {
    /// The number of ways to fill the squares, legal or not.
    pub(super) const COUNT: usize = 3usize.pow(9);

    /// Whose mark is on `square`.
    #[inline]
    pub fn at(self, square: Square) -> Option<Side> {
        self.0[square.index()]
    }

    /// This position with a mark of `side` on `square`.
    #[must_use]
    #[inline]
    pub fn with(mut self, square: Square, side: Side) -> Self {
        self.0[square.index()] = Some(side);
        self
    }

    /// The empty squares, from 0 to 8.
    pub fn empty_squares(self) -> impl Iterator<Item = Square> {
        Square::ALL
            .into_iter()
            .filter(move |&square| self.at(square).is_none())
    }

    /// How the game ended, if it has.
    #[inline]
    pub fn outcome(self) -> Option<Outcome> {
        let marks = &self.0;
        let winner = LINES.iter().find_map(|&[a, b, c]| {
            marks[a].filter(|_| marks[a] == marks[b] && marks[b] == marks[c])
        });
        match winner {
            Some(Side::Machine) => Some(Outcome::Machine),
            Some(Side::User) => Some(Outcome::User),
            None => marks.iter().all(Option::is_some).then_some(Outcome::Draw),
        }
    }

    /// The lines that hold exactly `marks` marks of `side`, and none of the other's.
    pub(super) fn lines_with(self, side: Side, marks: usize) -> impl Iterator<Item = Line> {
        LINES.into_iter().map(squares).filter(move |line| {
            self.count(side, line) == marks && self.count(side.other(), line) == 0
        })
    }

    /// How many of `squares` hold a mark of `side`.
    pub(super) fn count(self, side: Side, squares: &[Square]) -> usize {
        squares
            .iter()
            .filter(|&&square| self.at(square) == Some(side))
            .count()
    }

    /// The position read as a number in base 3, below [`Self::COUNT`].
    pub(super) fn number(self) -> usize {
        self.0.iter().fold(0, |number, mark| {
            3 * number + mark.map_or(0, |side| 1 + side as usize)
        })
    }
}

/// The empty squares where the user would make two threats at once.
pub fn fork_squares(position: Position) -> Vec<Square> {
    let threats_from = |square: &Square| {
        position
            .lines_with(Side::User, 1)
            .filter(|line| line.contains(square))
            .count()
    };
    position
        .empty_squares()
        .filter(|square| threats_from(square) >= 2)
        .collect()
}

/// Every legal, unfinished position with the machine to move, whoever started.
pub fn unfinished_positions() -> Vec<Position> {
    let mut positions = vec![Position::default()];
    for square in Square::ALL {
        let marked = |p: Position| [p, p.with(square, Side::User), p.with(square, Side::Machine)];
        positions = positions.into_iter().flat_map(marked).collect();
    }
    positions.retain(|position| {
        let user = position.count(Side::User, &Square::ALL);
        let machine = position.count(Side::Machine, &Square::ALL);
        (user == machine || user == machine + 1) && position.outcome().is_none()
    });
    positions
}
