//! The one question about lines that all the rules of `compact` come down to.

use crate::grid::{CENTRE, CORNERS, line_squares, rest_of_lines, squares};
use crate::prelude::*;

/// A line matches for one of its squares if the other two are usable, and not both empty.
///
/// | `usable` | An empty square that is found |
/// |---|---|
/// | the machine's marks | wins |
/// | the user's marks | blocks |
/// | the user's marks and the empty squares | is a fork square, if it is found twice |
/// | the machine's marks and the safe replies | imposes |
///
/// A line through the centre is not tested for two empty squares, which saves gates. So an empty
/// centre must not be usable, and what is found for the centre counts only in the first two rows.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct LineMatcher {
    /// One side's marks, and the empty squares that may stand in for a second mark.
    pub usable: Signal<In, Squares>,
    /// The empty squares.
    pub empty: Signal<In, Squares>,
    /// The squares around the centre that are found without any line.
    pub waived: Signal<In, Squares>,
    /// Look for forks: a corner needs two lines.
    pub forking: Signal<In, Bit>,
    /// The squares for which enough lines match.
    pub found: Signal<Out, Squares>,
    /// The squares for which at least one line matches.
    once: Signal<Local, Squares>,
    /// The squares for which at least two do.
    twice: Signal<Local, Squares>,
    both_usable: Signal<Local, Bit>,
    both_empty: Signal<Local, Bit>,
    is_waived: Signal<Local, Bit>,
    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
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
        self.once.next = 0.into();
        self.twice.next = 0.into();
        for n in 0..24 {
            self.both_usable.next =
                (self.usable.val() & self.others[n].val()) == self.others[n].val();
            self.both_empty.next = ((self.empty.val() & self.others[n].val())
                == self.others[n].val())
                & !((self.square[n].val() | self.others[n].val()) & self.centre.val()).any();
            // One line is enough for each square, and the one through the centre has room to spare.
            self.is_waived.next = (self.waived.val() & self.square[n].val()).any()
                & (self.others[n].val() & self.centre.val()).any();
            if (self.both_usable.val() & !self.both_empty.val()) | self.is_waived.val() {
                self.twice.next = self.twice.val() | (self.once.val() & self.square[n].val());
                self.once.next = self.once.val() | self.square[n].val();
            }
        }

        if self.forking.val() {
            self.found.next =
                (self.twice.val() & self.corners.val()) | (self.once.val() & !self.corners.val());
        } else {
            self.found.next = self.once.val();
        }
    }
}
