//! `step_display`: lights the four digits, one at a time.

use std::ops::RangeInclusive;

use tttm_blocks::{ClockRate, SevenSegment, Ticker};

use super::prelude::*;

/// 0 to 9, a dash, `r`, and for code 14 `E`, with segment a in bit 6 and g in bit 0.
pub const FONT: [u8; 15] = [
    0x7e, 0x30, 0x6d, 0x79, 0x33, 0x5b, 0x5f, 0x70, 0x7f, 0x7b, 0x01, 0x05, 0, 0, 0x4f,
];

/// How long each digit is lit for, and the unit of `MS`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u64);

impl Slot {
    /// The lengths that it may have, in clock cycles.
    pub const CYCLES: RangeInclusive<u64> = 1..=1 << 26;

    /// None outside [`Self::CYCLES`].
    pub fn of(cycles: u64) -> Option<Self> {
        Self::CYCLES.contains(&cycles).then_some(Self(cycles))
    }

    /// A millisecond, as on a board.
    pub fn at(rate: ClockRate) -> Self {
        Self(rate.millisecond())
    }

    /// Its length in clock cycles.
    pub fn cycles(self) -> u64 {
        self.0
    }
}

/// `step_display`: gives each digit one slot in turn, from left to right.
///
/// It runs on through `clr`, so the digits stay lit while that is held.
#[derive(Clone, SmartDefault, LogicBlock)]
pub struct StepDisplay {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// The digit whose turn it is, 0 for the leftmost.
    pub place: Signal<Out, Bits<2>>,
    /// What to show there.
    pub digit: Signal<In, Bits<4>>,
    /// The digit that is on. Bit 3 is the leftmost.
    pub an: Signal<Out, Bits<4>>,
    /// Its lit segments, from a in bit 6 to g in bit 0.
    pub atog: Signal<Out, Bits<7>>,
    /// High on the last cycle of each slot.
    pub tick: Signal<Out, Bit>,
    slot: Ticker,
    turn: DFF<Bits<2>>,
    #[default(SevenSegment::with_font(&FONT))]
    font: SevenSegment,
}

impl StepDisplay {
    pub fn new(slot: Slot) -> Self {
        Self {
            slot: Ticker::every(slot.cycles()),
            ..Self::default()
        }
    }
}

impl Logic for StepDisplay {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, turn);
        clock!(self, clock, slot);
        self.slot.restart.next = false;
        self.tick.next = self.slot.tick.val();
        if self.tick.val() {
            self.turn.d.next = self.turn.q.val() + 1;
        }

        self.place.next = self.turn.q.val();
        match self.place.val().index() {
            0 => self.an.next = 0b1000.into(),
            1 => self.an.next = 0b0100.into(),
            2 => self.an.next = 0b0010.into(),
            _ => self.an.next = 0b0001.into(),
        }
        self.font.value.next = self.digit.val();
        self.atog.next = self.font.segments.val();
    }
}
