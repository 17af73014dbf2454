//! `BTNchk`: the buttons, as the program sees them.

use super::prelude::*;

/// `BTNchk`: tells whether a button is down, and remembers which was down last.
#[derive(Clone, Default, LogicBlock)]
pub struct BtnChk {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Forgets the last button.
    pub clear: Signal<In, Bit>,
    /// BTN1 in bit 0, to BTN4 in bit 3.
    pub buttons: Signal<In, Bits<4>>,
    /// A button was down one cycle ago.
    pub any: Signal<Out, Bit>,
    /// Its number, or the lowest of several. It is 0 until there has been one.
    pub last: Signal<Out, Bits<3>>,
    down: DFF<Bit>,
    number: DFF<Bits<3>>,
}

impl Logic for BtnChk {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, down, number);
        self.any.next = self.down.q.val();
        self.last.next = self.number.q.val();
        self.down.d.next = self.buttons.val().any();
        if self.clear.val() {
            self.number.d.next = 0.into();
        } else if self.buttons.val().get_bit(0) {
            self.number.d.next = 1.into();
        } else if self.buttons.val().get_bit(1) {
            self.number.d.next = 2.into();
        } else if self.buttons.val().get_bit(2) {
            self.number.d.next = 3.into();
        } else if self.buttons.val().get_bit(3) {
            self.number.d.next = 4.into();
        }
    }
}
