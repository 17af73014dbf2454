//! The one question about lines that all the rules of `compact` come down to.

use crate::grid::{CENTRE, line_squares, rest_of_lines, squares};
use crate::prelude::*;

/// A line matches for one of its squares if the other two hold a mark and either a second mark or
/// an open square.
///
/// | `marks` | `open` | An empty square in `once` | in `twice` |
/// |---|---|---|---|
/// | the machine's | none | wins | |
/// | the user's | none | blocks | |
/// | the user's | the empty squares | | is a fork square |
/// | the machine's | the replies allowed | imposes | |
///
/// The rules that use `open` are reached only once the centre is taken, so only two marks make a
/// line match for the centre.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct LineMatcher {
    /// One side's squares.
    pub marks: Signal<In, Squares>,
    /// The squares that may stand in for a second mark.
    pub open: Signal<In, Squares>,
    /// Ask for no line: all the squares around the centre are in `once`.
    pub waive: Signal<In, Bit>,
    /// The squares for which at least one line matches.
    pub once: Signal<Out, Squares>,
    /// The squares for which at least two lines match.
    pub twice: Signal<Out, Squares>,
    usable: Signal<Local, Squares>,
    two_marks: Signal<Local, Bit>,
    mark_and_open: Signal<Local, Bit>,
    waived: Signal<Local, Bit>,
    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    /// Each of the three squares of each of the eight lines.
    #[default(line_squares())]
    square: [Constant<Squares>; 24],
    /// The other two squares of that line.
    #[default(rest_of_lines())]
    others: [Constant<Squares>; 24],
}

impl Logic for LineMatcher {
    #[hdl_gen]
    fn update(&mut self) {
        self.usable.next = self.marks.val() | self.open.val();
        self.once.next = 0.into();
        self.twice.next = 0.into();
        for n in 0..24 {
            self.two_marks.next = (self.marks.val() & self.others[n].val()) == self.others[n].val();
            self.mark_and_open.next = (self.square[n].val() != self.centre.val())
                & (self.marks.val() & self.others[n].val()).any()
                & ((self.usable.val() & self.others[n].val()) == self.others[n].val());
            // One line is enough for each square, and the one through the centre has an input to
            // spare, since the centre is never open.
            self.waived.next = self.waive.val() & (self.others[n].val() & self.centre.val()).any();
            if self.two_marks.val() | self.mark_and_open.val() | self.waived.val() {
                self.twice.next = self.twice.val() | (self.once.val() & self.square[n].val());
                self.once.next = self.once.val() | self.square[n].val();
            }
        }
    }
}
