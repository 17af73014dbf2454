//! Mode Master: eases off after three wins, and tries again after three losses.

use crate::prelude::*;

/// How well the machine plays.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Mode {
    Expert,
    Beginner,
}

/// Holds the mode, and changes it one cycle after the count that matters reaches three.
#[derive(Clone, Default, LogicBlock)]
pub struct ModeMaster {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Become an expert again.
    pub clear: Signal<In, Bit>,
    /// The machine's wins in this mode.
    pub games_won: Signal<In, Bits<2>>,
    /// The machine's losses in this mode.
    pub games_lost: Signal<In, Bits<2>>,
    /// The mode to play in.
    pub mode: Signal<Out, Mode>,
    /// High for the one cycle at whose end the mode changes. It restarts both counts.
    pub mode_changed: Signal<Out, Bit>,
    current: DFF<Mode>,
    /// The expert has won three games.
    ease_off: Signal<Local, Bit>,
    /// The beginner has lost three.
    try_again: Signal<Local, Bit>,
}

impl Logic for ModeMaster {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, current);
        self.ease_off.next = (self.current.q.val() == Mode::Expert) & (self.games_won.val() == 3);
        self.try_again.next =
            (self.current.q.val() == Mode::Beginner) & (self.games_lost.val() == 3);
        if self.clear.val() | self.try_again.val() {
            self.current.d.next = Mode::Expert;
        } else if self.ease_off.val() {
            self.current.d.next = Mode::Beginner;
        }
        self.mode_changed.next = self.ease_off.val() | self.try_again.val();
        self.mode.next = self.current.q.val();
    }
}
