//! Time left: the minutes that remain for this move.

use crate::prelude::*;

/// One digit that counts down. The turn ends as it reaches 0, so it never goes below.
#[derive(Clone, Default, LogicBlock)]
pub struct TimeLeft {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Back to 0.
    pub clear: Signal<In, Bit>,
    /// Start again from `minutes_set`.
    pub load: Signal<In, Bit>,
    /// The minutes allowed for a move.
    pub minutes_set: Signal<In, Bits<4>>,
    /// One minute less.
    pub minute_is_up: Signal<In, Bit>,
    /// The digit.
    pub minutes: Signal<Out, Bits<4>>,
    digit: DFF<Bits<4>>,
}

impl Logic for TimeLeft {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, digit);
        if self.clear.val() {
            self.digit.d.next = 0.into();
        } else if self.load.val() {
            self.digit.d.next = self.minutes_set.val();
        } else if self.minute_is_up.val() {
            self.digit.d.next = self.digit.q.val() - 1;
        }
        self.minutes.next = self.digit.q.val();
    }
}
