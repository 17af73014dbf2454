//! The search behind `impose-side` and `impose-corner`.

use crate::grid::{line_squares, rest_of_lines};
use crate::prelude::*;

/// Finds where the machine would make two in a line, and so force the user to reply on the third.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct Imposing {
    /// The machine's squares.
    pub machine: Signal<In, Squares>,
    /// The empty squares on which the user may be forced to reply.
    pub replies: Signal<In, Squares>,
    /// Each square, empty or not, that shares a line with a mark of the machine's and a reply.
    pub second: Signal<Out, Squares>,
    /// Each of the three squares of each of the eight lines.
    #[default(line_squares())]
    square: [Constant<Squares>; 24],
    /// The other two squares of that line.
    #[default(rest_of_lines())]
    others: [Constant<Squares>; 24],
}

impl Logic for Imposing {
    #[hdl_gen]
    fn update(&mut self) {
        self.second.next = 0.into();
        for n in 0..24 {
            if (self.machine.val() & self.others[n].val()).any()
                & (self.replies.val() & self.others[n].val()).any()
            {
                self.second.next = self.second.val() | self.square[n].val();
            }
        }
    }
}
