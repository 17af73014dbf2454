//! A clock divider.

use crate::prelude::*;

/// Wide enough for a sixteenth of a second at 1 GHz.
type Count = Bits<26>;

/// Gives one pulse in every so many cycles.
#[derive(Clone, Default, LogicBlock)]
pub struct Ticker {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// While this is high, the period stays at its beginning.
    pub restart: Signal<In, Bit>,
    /// High on the last cycle of each period.
    pub tick: Signal<Out, Bit>,
    /// High on the last cycle of its first half.
    pub halfway: Signal<Out, Bit>,
    count: DFF<Count>,
    middle: Constant<Count>,
    last: Constant<Count>,
    /// The bits that the count can reach. Synthesis drops the flip-flops of the others.
    used: Constant<Count>,
}

impl Ticker {
    /// Ticks once in `cycles`, which must be at least 1, and for `halfway` at least 2.
    pub fn every(cycles: u64) -> Self {
        Self {
            middle: Constant::new(bits((cycles / 2).saturating_sub(1))),
            last: Constant::new(bits(cycles - 1)),
            used: Constant::new(bits(cycles.next_power_of_two() - 1)),
            ..Self::default()
        }
    }
}

impl Logic for Ticker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, count);
        self.halfway.next = self.count.q.val() == self.middle.val();
        // As in the Timer, the first count with all of the constant's ones is the constant.
        self.tick.next = (self.count.q.val() & self.last.val()) == self.last.val();
        if self.tick.val() | self.restart.val() {
            self.count.d.next = 0.into();
        } else {
            self.count.d.next = (self.count.q.val() + 1) & self.used.val();
        }
    }
}
