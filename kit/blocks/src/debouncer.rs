//! Makes a mechanical contact fit for synchronous logic.

use crate::clock_rate::DEBOUNCE_BITS;
use crate::prelude::*;

/// Two flip-flops bring the contact into step with the clock. Its new level is then believed only
/// once it has lasted, without a break, for eight ticks of a millisecond.
#[derive(Clone, Default, LogicBlock)]
pub struct Debouncer {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// One pulse a millisecond.
    pub tick: Signal<In, Bit>,
    /// The pin, which may change at any moment.
    pub contact: Signal<In, Bit>,
    /// The level believed.
    pub level: Signal<Out, Bit>,
    caught: DFF<Bit>,
    in_step: DFF<Bit>,
    ticks: DFF<Bits<DEBOUNCE_BITS>>,
    believed: DFFWithInit<Bit>,
}

impl Debouncer {
    /// Starts high, so that a button held at power-up never looks like a new press. The default
    /// starts low.
    pub fn pressed() -> Self {
        Self {
            believed: DFFWithInit::new(true),
            ..Self::default()
        }
    }
}

impl Logic for Debouncer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, caught, in_step, ticks, believed);
        self.caught.d.next = self.contact.val();
        self.in_step.d.next = self.caught.q.val();

        if self.in_step.q.val() == self.believed.q.val() {
            self.ticks.d.next = 0.into();
        } else if self.tick.val() {
            self.ticks.d.next = self.ticks.q.val() + 1;
            if self.ticks.q.val().all() {
                self.believed.d.next = self.in_step.q.val();
            }
        }
        self.level.next = self.believed.q.val();
    }
}
