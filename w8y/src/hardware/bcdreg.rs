//! `BCDreg`: what the four digits show.

use tttm_blocks::Rom;

use super::control::Fault;
use super::prelude::*;

/// Holds a number, and gives its two decimal digits a cycle later.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct Decimal {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Sets it to 0.
    pub clear: Signal<In, Bit>,
    /// Take `word` at the next clock edge.
    pub load: Signal<In, Bit>,
    /// The number.
    pub word: Signal<In, Word>,
    /// The tens and the units, or `AA` for two dashes.
    pub digits: Signal<Out, Bits<8>>,
    /// The word's low seven bits, under one that is set if any other was.
    number: DFF<Bits<8>>,
    #[default(Rom::holding((0..256).map(bcd)))]
    lookup: Rom<Bits<8>, 8>,
}

fn bcd(number: u64) -> Bits<8> {
    bits(match number {
        0..100 => number / 10 * 16 + number % 10,
        _ => 0xaa,
    })
}

impl Logic for Decimal {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, number);
        clock!(self, clock, lookup);
        if self.clear.val() {
            self.number.d.next = 0.into();
        } else if self.load.val() {
            if self.word.val().get_bits::<5>(7).any() {
                self.number.d.next = self.word.val().get_bits::<8>(0) | 0x80;
            } else {
                self.number.d.next = self.word.val().get_bits::<8>(0);
            }
        }
        self.lookup.address.next = self.number.q.val();
        self.digits.next = self.lookup.data.val();
    }
}

/// `BCDreg`: the two numbers that `DISPLAY` last saw, in decimal, or else the fault.
#[derive(Clone, Default, LogicBlock)]
pub struct BcdReg {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Shows `0000`.
    pub clear: Signal<In, Bit>,
    /// Take both numbers at the next clock edge.
    pub load: Signal<In, Bit>,
    /// The number for the left two digits.
    pub left_word: Signal<In, Word>,
    /// The number for the right two.
    pub right_word: Signal<In, Word>,
    /// The limit that has halted the program.
    pub fault: Signal<In, Fault>,
    /// Four bits for each digit, the leftmost highest. `A` is a dash and `B` is the letter r.
    pub digits: Signal<Out, Bits<16>>,
    left: Decimal,
    right: Decimal,
    shown_fault: DFF<Fault>,
}

impl Logic for BcdReg {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, left, right, shown_fault);
        self.left.clear.next = self.clear.val();
        self.left.load.next = self.load.val();
        self.left.word.next = self.left_word.val();
        self.right.clear.next = self.clear.val();
        self.right.load.next = self.load.val();
        self.right.word.next = self.right_word.val();
        if self.clear.val() {
            self.shown_fault.d.next = Fault::Clean;
        } else {
            self.shown_fault.d.next = self.fault.val();
        }

        match self.shown_fault.q.val() {
            Fault::DataOverflow => self.digits.next = 0xebb1.into(),
            Fault::DataUnderflow => self.digits.next = 0xebb2.into(),
            Fault::ReturnOverflow => self.digits.next = 0xebb3.into(),
            Fault::ReturnUnderflow => self.digits.next = 0xebb4.into(),
            _ => {
                self.digits.next = (bit_cast::<16, 8>(self.left.digits.val()) << 8)
                    | bit_cast::<16, 8>(self.right.digits.val());
            }
        }
    }
}
