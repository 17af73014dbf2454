//! Decision: asks the opponent for the machine's move.

use crate::mode_master::Mode;
use crate::opponents::{RuleNumber, Slot};
use crate::prelude::*;

/// Shows the board to the opponent in its slot, starts it, and keeps its answer.
#[derive(Clone, Default, LogicBlock)]
pub struct Decision {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// High from the start of the machine's turn until `move_ready`.
    pub decide: Signal<In, Bit>,
    /// The mode to play in.
    pub mode: Signal<In, Mode>,
    /// The user's colour.
    pub user_is_green: Signal<In, Bit>,
    /// The user's squares.
    pub user: Signal<In, Squares>,
    /// The machine's squares.
    pub machine: Signal<In, Squares>,
    /// The squares of either side.
    pub taken: Signal<In, Squares>,
    /// The opponent has chosen.
    pub move_ready: Signal<Out, Bit>,
    /// The machine's square on the cycle after `move_ready`, and no square on any other.
    pub square: Signal<Out, Squares>,
    /// The machine's mark: the colour that is not the user's.
    pub mark: Signal<Out, Symbol>,
    /// The rule that chose the machine's latest square.
    pub rule: Signal<Out, RuleNumber>,
    /// `decide`, a cycle later. The opponent is started as `decide` rises.
    was_deciding: DFF<Bit>,
    chosen_square: DFF<Squares>,
    chosen_rule: DFF<RuleNumber>,
    pub(crate) opponent: Slot,
}

impl Decision {
    pub fn new(opponent: Slot) -> Self {
        Self {
            opponent,
            ..Self::default()
        }
    }
}

impl Logic for Decision {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, was_deciding, chosen_square, chosen_rule);
        self.was_deciding.d.next = self.decide.val();

        self.opponent.io.clock.next = self.clock.val();
        self.opponent.io.start.next = self.decide.val() & !self.was_deciding.q.val();
        self.opponent.io.beginner.next = self.mode.val() == Mode::Beginner;
        self.opponent.io.user.next = self.user.val();
        self.opponent.io.machine.next = self.machine.val();
        self.opponent.io.empty.next = !self.taken.val();

        self.move_ready.next = self.decide.val() & self.opponent.io.done.val();
        if self.move_ready.val() {
            self.chosen_square.d.next = self.opponent.io.square.val();
            self.chosen_rule.d.next = self.opponent.io.rule.val();
        } else {
            self.chosen_square.d.next = 0.into();
        }
        self.square.next = self.chosen_square.q.val();
        self.rule.next = self.chosen_rule.q.val();
        if self.user_is_green.val() {
            self.mark.next = 0b01.into();
        } else {
            self.mark.next = 0b10.into();
        }
    }
}
