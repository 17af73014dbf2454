//! Time set: the minutes allowed for a move.

use crate::prelude::*;

/// One digit that starts at 1, and stops at 1 and at 9.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct TimeSet {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Back to 1.
    pub clear: Signal<In, Bit>,
    /// One minute more.
    pub more: Signal<In, Bit>,
    /// One minute less.
    pub less: Signal<In, Bit>,
    /// The digit.
    pub minutes: Signal<Out, Bits<4>>,
    #[default(DFFWithInit::new(1.into()))]
    digit: DFFWithInit<Bits<4>>,
    /// In four bits, adding 15 takes 1 off, so one adder serves both arrows.
    step: Signal<Local, Bits<4>>,
}

impl Logic for TimeSet {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, digit);
        if self.less.val() {
            self.step.next = 15.into();
        } else {
            self.step.next = 1.into();
        }
        if self.clear.val() {
            self.digit.d.next = 1.into();
        } else if (self.more.val() & (self.digit.q.val() != 9))
            | (self.less.val() & (self.digit.q.val() != 1))
        {
            self.digit.d.next = self.digit.q.val() + self.step.val();
        }
        self.minutes.next = self.digit.q.val();
    }
}
