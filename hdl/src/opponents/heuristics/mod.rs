//! The report's seven rules, each a wire under its own name.

mod fork_guard;
mod imposing;
mod sequencer;

use self::fork_guard::ForkGuard;
use self::imposing::Imposing;
use self::sequencer::Sequencer;
use super::slot::{Ports, fits_slot};
use super::third_squares::ThirdSquares;
use crate::grid::{CENTRE, CORNERS, SIDES, squares};
use crate::prelude::*;

pub const RULE_NAMES: [&str; 7] = [
    "win",
    "block",
    "centre",
    "impose-side",
    "impose-corner",
    "corner",
    "side",
];

/// Each rule marks the squares that it would play, and the first rule that has any decides.
/// Rule n answers n cycles after `start`.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct Heuristics {
    io: Ports,
    /// Rule 1: the squares that complete a line of the machine's.
    win: Signal<Local, Squares>,
    /// Rule 2: the squares that would complete a line of the user's.
    block: Signal<Local, Squares>,
    /// Rule 3: the centre, if it is empty.
    centre: Signal<Local, Squares>,
    /// Rule 4: the sides that force the user to reply.
    impose_side: Signal<Local, Squares>,
    /// Rule 5: the corners that force the user to reply.
    impose_corner: Signal<Local, Squares>,
    /// Rule 6: the empty corners.
    corner: Signal<Local, Squares>,
    /// Rule 7: the empty sides.
    side: Signal<Local, Squares>,

    machine_lines: ThirdSquares,
    user_lines: ThirdSquares,
    fork_guard: ForkGuard,
    imposing: Imposing,
    sequencer: Sequencer,

    #[default(squares(&CENTRE))]
    the_centre: Constant<Squares>,
    #[default(squares(&CORNERS))]
    corners: Constant<Squares>,
    #[default(squares(&SIDES))]
    sides: Constant<Squares>,
}

fits_slot!(
    Heuristics,
    by_rule = win,
    by_rule = block,
    by_rule = centre,
    by_rule = impose_side,
    by_rule = impose_corner,
    by_rule = corner,
    by_rule = side,
    forks = fork_guard.forks
);

impl Heuristics {
    /// The rules as the report words them if `guarded` is false, and with our fork guard if true.
    pub fn new(guarded: bool) -> Self {
        Self {
            fork_guard: ForkGuard::new(guarded),
            ..Self::default()
        }
    }
}

impl Logic for Heuristics {
    #[hdl_gen]
    fn update(&mut self) {
        // 1. Win: complete a line of our own.
        self.machine_lines.marks.next = self.io.machine.val();
        self.win.next = self.io.empty.val() & self.machine_lines.third.val();

        // 2. Block: take the square that would complete a line of the user's.
        self.user_lines.marks.next = self.io.user.val();
        self.block.next = self.io.empty.val() & self.user_lines.third.val();

        // 3. Take the centre.
        self.centre.next = self.io.empty.val() & self.the_centre.val();

        // The fork guard: never force the user onto a square that makes two threats at once.
        self.fork_guard.clock.next = self.io.clock.val();
        self.fork_guard.user.next = self.io.user.val();
        self.fork_guard.empty.next = self.io.empty.val();

        // 4 and 5. Impose: make two in a line, so that the user must block. Sides come first.
        self.imposing.machine.next = self.io.machine.val();
        self.imposing.replies.next = self.fork_guard.safe_replies.val();
        self.impose_side.next = self.io.empty.val() & self.imposing.second.val() & self.sides.val();
        self.impose_corner.next =
            self.io.empty.val() & self.imposing.second.val() & self.corners.val();

        // 6 and 7. Take a corner, or as a last resort a side.
        self.corner.next = self.io.empty.val() & self.corners.val();
        self.side.next = self.io.empty.val() & self.sides.val();

        // The beginner neither blocks nor imposes.
        if self.io.beginner.val() {
            self.block.next = 0.into();
            self.impose_side.next = 0.into();
            self.impose_corner.next = 0.into();
        }

        // Try the rules in the report's order.
        self.sequencer.clock.next = self.io.clock.val();
        self.sequencer.start.next = self.io.start.val();
        self.sequencer.candidates[0].next = self.win.val();
        self.sequencer.candidates[1].next = self.block.val();
        self.sequencer.candidates[2].next = self.centre.val();
        self.sequencer.candidates[3].next = self.impose_side.val();
        self.sequencer.candidates[4].next = self.impose_corner.val();
        self.sequencer.candidates[5].next = self.corner.val();
        self.sequencer.candidates[6].next = self.side.val();
        self.io.done.next = self.sequencer.done.val();
        self.io.square.next = self.sequencer.square.val();
        self.io.rule.next = self.sequencer.rule.val();
    }
}
