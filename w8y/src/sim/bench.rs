//! One running chip: what its pins show, and what is inside it.

use std::sync::Arc;

use tttm_blocks::models::read_digit;
use tttm_engine::{Engine, Until};
use tttm_support::files::NewFile;
use tttm_waveform::Recorder;

use super::watched::{Shared, Watched};
use crate::hardware::FONT;
use crate::{Fault, Instruction, Op, Program, Slot};

/// The cycles that `DISPLAY`, `clr` or a fault takes to reach the pins.
const DISPLAY_LAG: u64 = 2;
/// The most work in one wait, so that Ctrl-C is soon heard.
const EFFORT: u64 = 1 << 20;

/// The characters that four values of `atog` draw.
pub(super) fn read(segments: [u8; 4]) -> String {
    let character = |atog: u8| read_digit(atog.reverse_bits() >> 1);
    segments.into_iter().map(character).collect()
}

/// What has been seen so far. An engine shows only wires, so each memory is followed by what
/// passes through its write port.
#[derive(Clone, Default)]
struct Seen {
    now: Watched,
    cycles: u64,
    /// For each digit from the left, `atog` when it was last on.
    segments: [u8; 4],
    /// The address of the last instruction that was not a `Nop`.
    address: usize,
    /// By the depth of the stack.
    thirds: [u16; 17],
    returns: [u16; 17],
    ram: [u16; 16],
}

/// An engine, with or without a waveform.
pub(super) enum Driven {
    Plain(Box<dyn Engine>),
    Recorded(Box<Recorder<Box<dyn Engine>, NewFile>>),
}

/// One running chip. The digits and the LEDs are read from its pins.
pub struct Bench {
    pub(super) driven: Driven,
    shared: Arc<Shared>,
    seen: Seen,
}

impl Driven {
    fn engine(&mut self) -> &mut dyn Engine {
        match self {
            Self::Plain(engine) => &mut **engine,
            Self::Recorded(recorder) => &mut **recorder,
        }
    }
}

impl Bench {
    pub(super) fn new(shared: Arc<Shared>, driven: Driven) -> Self {
        let mut bench = Self {
            driven,
            shared,
            seen: Seen::default(),
        };
        bench.look();
        bench
    }

    /// An independent copy, in the same state. It is not recorded.
    pub fn snapshot(&self) -> Self {
        Self {
            driven: Driven::Plain(match &self.driven {
                Driven::Plain(engine) => engine.snapshot(),
                Driven::Recorded(recorder) => recorder.snapshot(),
            }),
            shared: self.shared.clone(),
            seen: self.seen.clone(),
        }
    }

    /// Gives the clock one rising edge.
    pub fn step(&mut self) {
        let now = &self.seen.now;
        if now.store == 1 {
            self.seen.ram[now.top as usize % 16] = now.second as u16;
        }
        self.driven.engine().step();
        self.seen.cycles += 1;
        self.look();
    }

    fn look(&mut self) {
        let now = Watched::read(self.driven.engine(), &self.shared.watched);
        let seen = &mut self.seen;
        seen.now = now;
        seen.segments[3 - now.an.trailing_zeros() as usize] = now.atog as u8;
        seen.thirds[now.depth as usize] = now.third as u16;
        seen.returns[now.return_depth as usize] = now.return_top as u16;
        if now.op != Op::Nop as u64 {
            // `PC` is one word ahead.
            seen.address = (now.pc as usize).saturating_sub(1);
        }
    }

    /// Runs at least one cycle, and not past cycle `limit`.
    ///
    /// In a pause or a halt, only the end of a slot changes what a bench watches. The next digit
    /// lights then, so the engine can wait for that by itself.
    pub(super) fn advance(&mut self, limit: u64) {
        let is_pausing = self.op() == Op::Wait && self.seen.now.top != 0;
        if !is_pausing && self.end().is_none() {
            return self.step();
        }
        let cycles = (limit - self.cycles()).min(self.slot().cycles());
        let waited = (self.driven.engine()).run_bounded(cycles, Until::Change, EFFORT);
        self.seen.cycles += waited.cycles;
        self.look();
    }

    /// [`Self::step`], many times.
    pub fn run(&mut self, cycles: u64) {
        let end = self.cycles() + cycles;
        while self.cycles() < end {
            self.advance(end);
        }
    }

    /// Holds these buttons down, BTN1 in bit 0, and lets the others go.
    pub fn hold(&mut self, buttons: u8) {
        self.driven.engine().set(self.shared.btn, buttons.into());
    }

    /// Raises `clr` for one cycle.
    pub fn clear(&mut self) {
        self.driven.engine().set(self.shared.clr, 1);
        self.look();
        self.step();
        self.driven.engine().set(self.shared.clr, 0);
        self.seen.address = 0;
    }

    /// The cycles since power-up.
    pub fn cycles(&self) -> u64 {
        self.seen.cycles
    }

    /// The program in the ROM.
    pub fn program(&self) -> &Program {
        &self.shared.program
    }

    /// The slot that the chip was built with.
    pub fn slot(&self) -> Slot {
        self.shared.slot
    }

    /// The LEDs.
    pub fn leds(&self) -> u8 {
        self.seen.now.ld as u8
    }

    /// What each digit, from the left, showed in its last slot: segment a in bit 6, to g in bit 0.
    pub fn segments(&self) -> [u8; 4] {
        self.seen.segments
    }

    /// Runs for one whole scan, and reads the digits.
    pub fn read_digits(&mut self) -> String {
        self.run(DISPLAY_LAG + 4 * self.slot().cycles());
        read(self.segments())
    }

    /// What `BCDreg` holds, in the chip's font. The pins take a whole scan to show that, and
    /// meanwhile a running program moves on.
    pub fn held_segments(&self) -> [u8; 4] {
        // The decimal digits come a cycle after their numbers.
        let mut later = self.snapshot();
        later.step();
        let Watched { left, right, .. } = later.seen.now;
        let codes = match self.fault() {
            Some(fault) => [0xe, 0xb, 0xb, fault as u64],
            None => [left >> 4, left & 15, right >> 4, right & 15],
        };
        codes.map(|code| FONT[code as usize])
    }

    /// The same, as characters.
    pub fn held_digits(&self) -> String {
        read(self.held_segments())
    }

    /// What is in `IR`.
    pub fn op(&self) -> Op {
        Op::ALL[self.seen.now.op as usize]
    }

    /// The instruction that is running. The `Nop` after a jump counts as part of the jump.
    pub fn instruction(&self) -> Option<&Instruction> {
        self.program().at(self.seen.address)
    }

    /// The limit that has halted the program, if any.
    pub fn fault(&self) -> Option<Fault> {
        Some(Fault::ALL[self.seen.now.fault as usize]).filter(|&fault| fault != Fault::Clean)
    }

    /// The data stack, with the top last.
    pub fn data_stack(&self) -> Vec<u16> {
        let (now, depth) = (&self.seen.now, self.seen.now.depth as usize);
        let registers = [now.second as u16, now.top as u16];
        let beneath = self.seen.thirds.get(3..=depth).unwrap_or_default();
        [beneath, &registers[2 - depth.min(2)..]].concat()
    }

    /// The return stack, with the top last.
    pub fn return_stack(&self) -> &[u16] {
        &self.seen.returns[1..=self.seen.now.return_depth as usize]
    }

    /// The RAM.
    pub fn ram(&self) -> [u16; 16] {
        self.seen.ram
    }

    /// All that the program's next steps depend on, but for the buttons and chance.
    pub(super) fn state(&self) -> impl PartialEq + use<> {
        let stacks = (self.data_stack(), self.return_stack().to_vec());
        (self.seen.address, stacks, self.ram())
    }
}
