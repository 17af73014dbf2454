//! What stands between the chip and a board's buttons and digits.

use tttm_blocks::ClockRate;

use super::prelude::*;
use super::{Chip, Slot};

/// The W8Y for real contacts: Verilog module `w8y_front_end`.
#[derive(Clone, Default, LogicBlock)]
pub struct FrontEnd {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// BTN1 in bit 0, to BTN4 in bit 3. They may bounce.
    pub btn: Signal<In, Bits<4>>,
    /// Starts the program again. A board with no button for it keeps it low.
    pub clr: Signal<In, Bit>,
    /// The LEDs.
    pub led: Signal<Out, Bits<8>>,
    /// The segments of the digit that is on, from a in bit 0 to g in bit 6.
    pub segment: Signal<Out, Bits<7>>,
    /// The digit that is on. Bit 0 is the left.
    pub digit: Signal<Out, Bits<4>>,
    /// The scan comes back to the left digit, which it does every 4 ms.
    new_scan: Signal<Local, Bit>,
    /// The contacts are read on every other scan. One that bounces for less than 8 ms is read at
    /// most once while it does so, and either level will do then.
    is_due: DFF<Bit>,
    /// The first of two flip-flops that bring each contact into step with the clock.
    caught_btn: DFF<Bits<4>>,
    caught_clr: DFF<Bit>,
    buttons: DFF<Bits<4>>,
    /// Low until the first reading, since an iCE40's block RAM reads 0 just after it is loaded.
    running: DFF<Bit>,
    chip: Chip,
    // The pins come straight from flip-flops, so that they never glitch.
    an: DFF<Bits<4>>,
    atog: DFF<Bits<7>>,
}

impl FrontEnd {
    /// The chip with `code` in its ROM, and a slot of a millisecond.
    pub fn new(code: &[u16], rate: ClockRate) -> Self {
        Self {
            chip: Chip::new(code, Slot::at(rate)),
            ..Self::default()
        }
    }
}

impl Logic for FrontEnd {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clk, is_due, caught_btn, caught_clr, buttons, running);
        clock!(self, clk, an, atog);
        self.chip.clk.next = self.clk.val();

        self.caught_btn.d.next = self.btn.val();
        self.caught_clr.d.next = self.clr.val();
        self.new_scan.next = self.chip.an.val().get_bit(3) & self.an.q.val().get_bit(0);
        self.is_due.d.next = self.is_due.q.val() ^ self.new_scan.val();
        if self.new_scan.val() & self.is_due.q.val() {
            self.buttons.d.next = self.caught_btn.q.val();
            self.running.d.next = !self.caught_clr.q.val();
        }
        self.chip.btn.next = self.buttons.q.val();
        self.chip.clr.next = !self.running.q.val();

        // Board files list digits and segments in the opposite order to the chip's.
        self.led.next = self.chip.ld.val();
        self.an.d.next = self.chip.an.val();
        self.atog.d.next = self.chip.atog.val();
        self.digit.next = 0.into();
        for n in 0..4 {
            self.digit.next = self
                .digit
                .val()
                .replace_bit(n, self.an.q.val().get_bit(3 - n));
        }
        self.segment.next = 0.into();
        for n in 0..7 {
            self.segment.next = self
                .segment
                .val()
                .replace_bit(n, self.atog.q.val().get_bit(6 - n));
        }
    }
}
