//! The nine switches, made fit for the chip.

use tttm_blocks::Debouncer;

use crate::prelude::*;

/// Debounces each switch on its own.
#[derive(Clone, Default, LogicBlock)]
pub struct Switches {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// One pulse a millisecond.
    pub tick: Signal<In, Bit>,
    /// The pins.
    pub contacts: Signal<In, Squares>,
    /// The switches that are on.
    pub raised: Signal<Out, Squares>,
    switch: [Debouncer; 9],
}

impl Logic for Switches {
    #[hdl_gen]
    fn update(&mut self) {
        self.raised.next = 0.into();
        for n in 0..9 {
            self.switch[n].clock.next = self.clock.val();
            self.switch[n].tick.next = self.tick.val();
            self.switch[n].contact.next = self.contacts.val().get_bit(n);
            self.raised.next = self.raised.val().replace_bit(n, self.switch[n].level.val());
        }
    }
}
