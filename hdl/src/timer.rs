//! Timer: turns clock cycles into minutes.

use crate::options::Minute;
use crate::prelude::*;

/// A 32-bit counter against a 32-bit constant. Whenever it stops, it loses the minute begun.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct Timer {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Count while this is high.
    pub run: Signal<In, Bit>,
    /// High on the last cycle of each whole minute.
    pub minute_is_up: Signal<Out, Bit>,
    count: DFF<Bits<32>>,
    /// The comparison, kept in a flip-flop so that it does not slow the clock. On its way up, the
    /// first count that has all of the minute's ones is the minute itself, so zeros need no gates.
    reached: DFF<Bit>,
    /// The cycles in a minute.
    #[default(Constant::new(bits(60 * 12_000_000)))]
    minute: Constant<Bits<32>>,
    /// The count runs one cycle ahead, since `reached` is one cycle late.
    #[default(Constant::new(bits(Minute::SHORTEST.into())))]
    first_count: Constant<Bits<32>>,
}

impl Timer {
    pub fn new(minute: Minute) -> Self {
        Self {
            minute: Constant::new(bits(minute.cycles())),
            ..Self::default()
        }
    }
}

impl Logic for Timer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, count, reached);
        if !self.run.val() | self.reached.q.val() {
            self.count.d.next = self.first_count.val();
            self.reached.d.next = false;
        } else {
            self.count.d.next = self.count.q.val() + 1;
            self.reached.d.next = (self.count.q.val() & self.minute.val()) == self.minute.val();
        }
        self.minute_is_up.next = self.run.val() & self.reached.q.val();
    }
}
