//! `LDreg`: the LEDs' register.

use super::prelude::*;

/// `LDreg`: holds the low eight bits of the word that `LD!` last saw.
#[derive(Clone, Default, LogicBlock)]
pub struct LdReg {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Turns the LEDs off.
    pub clear: Signal<In, Bit>,
    /// Take `word` at the next clock edge.
    pub load: Signal<In, Bit>,
    /// The top of the data stack.
    pub word: Signal<In, Word>,
    /// The LEDs.
    pub leds: Signal<Out, Bits<8>>,
    lit: DFF<Bits<8>>,
}

impl Logic for LdReg {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, lit);
        self.leds.next = self.lit.q.val();
        if self.clear.val() {
            self.lit.d.next = 0.into();
        } else if self.load.val() {
            self.lit.d.next = self.word.val().get_bits::<8>(0);
        }
    }
}
