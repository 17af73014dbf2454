//! The search behind `win` and `block`.

use crate::grid::{line_squares, rest_of_lines};
use crate::prelude::*;

/// Finds where one side would make three in a line.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct ThirdSquares {
    /// One side's squares.
    pub marks: Signal<In, Squares>,
    /// Each square, empty or not, that lies on a line whose other two squares hold those marks.
    pub third: Signal<Out, Squares>,
    /// Each of the three squares of each of the eight lines.
    #[default(line_squares())]
    square: [Constant<Squares>; 24],
    /// The other two squares of that line.
    #[default(rest_of_lines())]
    others: [Constant<Squares>; 24],
}

impl Logic for ThirdSquares {
    #[hdl_gen]
    fn update(&mut self) {
        self.third.next = 0.into();
        for n in 0..24 {
            if (self.marks.val() & self.others[n].val()) == self.others[n].val() {
                self.third.next = self.third.val() | self.square[n].val();
            }
        }
    }
}
