//! The whole chip: the processor and its devices behind the pins.

use super::bcdreg::BcdReg;
use super::btnchk::BtnChk;
use super::cpu::Cpu;
use super::ldreg::LdReg;
use super::prelude::*;
use super::rand_cnt::RandCnt;
use super::step_display::{Slot, StepDisplay};

/// The W8Y: Verilog module `w8y`.
///
/// Every pin is active high and synchronous to the rising edge of `clk`.
#[derive(Clone, Default, LogicBlock)]
pub struct Chip {
    /// The only clock.
    pub clk: Signal<In, Clock>,
    /// Starts the program again, with the LEDs off and the digits at `0000`. The RAM is kept.
    pub clr: Signal<In, Bit>,
    /// BTN1 in bit 0, to BTN4 in bit 3.
    pub btn: Signal<In, Bits<4>>,
    /// The LEDs.
    pub ld: Signal<Out, Bits<8>>,
    /// The digit that is on. Bit 3 is the leftmost.
    pub an: Signal<Out, Bits<4>>,
    /// Its lit segments, from a in bit 6 to g in bit 0.
    pub atog: Signal<Out, Bits<7>>,
    cpu: Cpu,
    rand_cnt: RandCnt,
    btnchk: BtnChk,
    bcdreg: BcdReg,
    step_display: StepDisplay,
    ldreg: LdReg,
}

impl Chip {
    /// A chip with `code` in its ROM.
    pub fn new(code: &[u16], slot: Slot) -> Self {
        Self {
            cpu: Cpu::new(code),
            step_display: StepDisplay::new(slot),
            ..Self::default()
        }
    }
}

impl Logic for Chip {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clk, cpu, rand_cnt, btnchk);
        clock!(self, clk, bcdreg, step_display, ldreg);

        self.btnchk.clear.next = self.clr.val();
        self.btnchk.buttons.next = self.btn.val();

        self.cpu.clear.next = self.clr.val();
        self.cpu.card.next = self.rand_cnt.card.val();
        self.cpu.any_button.next = self.btnchk.any.val();
        self.cpu.last_button.next = self.btnchk.last.val();
        self.cpu.tick.next = self.step_display.tick.val();

        self.ldreg.clear.next = self.clr.val();
        self.ldreg.load.next = self.cpu.light.val();
        self.ldreg.word.next = self.cpu.top.val();
        self.ld.next = self.ldreg.leds.val();

        self.bcdreg.clear.next = self.clr.val();
        self.bcdreg.load.next = self.cpu.display.val();
        self.bcdreg.left_word.next = self.cpu.second.val();
        self.bcdreg.right_word.next = self.cpu.top.val();
        self.bcdreg.fault.next = self.cpu.fault.val();
        self.bcdreg.place.next = self.step_display.place.val();
        self.step_display.digit.next = self.bcdreg.digit.val();
        self.an.next = self.step_display.an.val();
        self.atog.next = self.step_display.atog.val();
    }
}
