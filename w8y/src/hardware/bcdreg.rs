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
    /// The digit that is wanted, 0 for the leftmost.
    pub place: Signal<In, Bits<2>>,
    /// That digit. `A` is a dash, and `B` is the letter r.
    pub digit: Signal<Out, Bits<4>>,
    left: Decimal,
    right: Decimal,
    /// The digit after `Err`, or 0.
    error: DFF<Bits<3>>,
}

impl Logic for BcdReg {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, left, right, error);
        self.left.clear.next = self.clear.val();
        self.left.load.next = self.load.val();
        self.left.word.next = self.left_word.val();
        self.right.clear.next = self.clear.val();
        self.right.load.next = self.load.val();
        self.right.word.next = self.right_word.val();
        if self.clear.val() {
            self.error.d.next = 0.into();
        } else {
            self.error.d.next = self.fault.val().into();
        }

        match self.place.val().index() {
            0 => self.digit.next = self.left.digits.val().get_bits::<4>(4),
            1 => self.digit.next = self.left.digits.val().get_bits::<4>(0),
            2 => self.digit.next = self.right.digits.val().get_bits::<4>(4),
            _ => self.digit.next = self.right.digits.val().get_bits::<4>(0),
        }
        if self.error.q.val().any() {
            match self.place.val().index() {
                0 => self.digit.next = 0xe.into(),
                3 => self.digit.next = bit_cast::<4, 3>(self.error.q.val()),
                _ => self.digit.next = 0xb.into(),
            }
        }
    }
}
