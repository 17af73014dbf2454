//! What stands between the chip and a board's buttons and digits.

use tttm_blocks::{ClockRate, Debouncer, Ticker};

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
    millisecond: Ticker,
    buttons: [Debouncer; 4],
    levels: Signal<Local, Bits<4>>,
    /// Low for the first millisecond, since an iCE40's block RAM reads 0 just after it is loaded.
    is_awake: DFF<Bit>,
    /// Two flip-flops bring `clr` into step with the clock. Its bounces do no harm.
    caught: DFF<Bit>,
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
            millisecond: Ticker::every(rate.millisecond()),
            chip: Chip::new(code, Slot::at(rate)),
            ..Self::default()
        }
    }
}

impl Logic for FrontEnd {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, millisecond, is_awake, caught, running, an, atog);
        self.chip.clk.next = self.clk.val();
        self.millisecond.restart.next = false;

        self.is_awake.d.next = self.is_awake.q.val() | self.millisecond.tick.val();
        self.caught.d.next = self.clr.val();
        self.running.d.next = self.is_awake.q.val() & !self.caught.q.val();
        self.chip.clr.next = !self.running.q.val();

        self.levels.next = 0.into();
        for n in 0..4 {
            self.buttons[n].clock.next = self.clk.val();
            self.buttons[n].tick.next = self.millisecond.tick.val();
            self.buttons[n].contact.next = self.btn.val().get_bit(n);
            self.levels.next = self
                .levels
                .val()
                .replace_bit(n, self.buttons[n].level.val());
        }
        self.chip.btn.next = self.levels.val();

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
