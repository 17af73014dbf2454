//! The blinking that says that a move was refused.

use super::clocking::BLINK_BITS;
use crate::prelude::*;

/// Milliseconds, for as long as four blinks take.
type Time = Bits<{ BLINK_BITS + 3 }>;

/// Blinks four times.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Blinker {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// One pulse a millisecond.
    pub tick: Signal<In, Bit>,
    /// Begin, unless it is blinking already.
    pub start: Signal<In, Bit>,
    /// High during each blink.
    pub blink: Signal<Out, Bit>,
    remaining: DFF<Time>,
    #[default(Constant::new(bits(1 << BLINK_BITS)))]
    blink_bit: Constant<Time>,
}

impl Logic for Blinker {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, remaining);
        // Counting down from 0 wraps round to the longest time.
        if (self.start.val() & !self.remaining.q.val().any())
            | (self.tick.val() & self.remaining.q.val().any())
        {
            self.remaining.d.next = self.remaining.q.val() - 1;
        }
        self.blink.next = (self.remaining.q.val() & self.blink_bit.val()).any();
    }
}
