//! The fork guard: our addition to the report's rules, without which they can lose.

use crate::grid::{CENTRE, CORNERS, line_squares, rest_of_lines, squares};
use crate::prelude::*;

/// Finds where the user could make two threats at once, so that imposing never sends them there.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct ForkGuard {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// The user's squares.
    pub user: Signal<In, Squares>,
    /// The empty squares.
    pub empty: Signal<In, Squares>,
    /// The empty squares on two or more lines that each hold one mark, the user's.
    pub forks: Signal<Out, Squares>,
    /// The empty squares on which the user may be forced to reply, one cycle late. The centre is
    /// never among them, since the imposing rules are tried only once it is taken.
    pub safe_replies: Signal<Out, Squares>,
    /// The squares on at least one such line.
    threats: Signal<Local, Squares>,
    /// The squares that must not be the reply. As a register, it gives the search for forks and the
    /// search for imposing squares a clock cycle each.
    barred: DFF<Squares>,
    /// Low in `original`, which takes no notice of the forks.
    guarded: Constant<Bit>,
    #[default(squares(&CENTRE))]
    centre: Constant<Squares>,
    /// Only corners need guarding. A forced reply that forks lies on three lines, one of the
    /// machine's and two of the user's, and a side lies on only two.
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
    /// Each of the three squares of each of the eight lines.
    #[default(line_squares())]
    square: [Constant<Squares>; 24],
    /// The other two squares of that line.
    #[default(rest_of_lines())]
    others: [Constant<Squares>; 24],
}

impl ForkGuard {
    pub fn new(guarded: bool) -> Self {
        Self {
            guarded: Constant::new(guarded),
            ..Self::default()
        }
    }
}

impl Logic for ForkGuard {
    #[hdl_gen]
    fn update(&mut self) {
        self.threats.next = 0.into();
        self.forks.next = 0.into();
        for n in 0..24 {
            if (self.user.val() & self.others[n].val()).any()
                & (self.empty.val() & self.others[n].val()).any()
            {
                // A square's second threat makes it a fork.
                self.forks.next = self.forks.val() | (self.threats.val() & self.square[n].val());
                self.threats.next = self.threats.val() | self.square[n].val();
            }
        }
        self.forks.next = self.forks.val() & self.empty.val();

        self.barred.clock.next = self.clock.val();
        if self.guarded.val() {
            self.barred.d.next = !self.empty.val() | (self.forks.val() & self.corners.val());
        } else {
            self.barred.d.next = !self.empty.val();
        }
        self.safe_replies.next = !(self.barred.q.val() | self.centre.val());
    }
}
