//! A person at the buttons, who presses one whenever the program waits for it.

use std::str::FromStr;

use tttm_support::interrupt;

use super::Bench;
use crate::{Fault, Op};

/// Before a press all buttons are up for this many cycles, and the press lasts as many.
const SHORTEST_PRESS: u64 = 256;
/// Nor is a press shorter than this many slots, which is a tenth of a second on a board.
const PRESS_SLOTS: u64 = 100;
/// A program that does not repeat itself is taken to wait once it has gone on reading the buttons
/// for this many cycles, and this many times.
const POLLING_CYCLES: u64 = 100_000;
const POLLING_READS: u64 = 8;

/// One of the four buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button(u8);

impl Button {
    /// BTN1 to BTN4.
    pub const ALL: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    /// 1 to 4.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Its bit of the port `btn`.
    pub fn mask(self) -> u8 {
        1 << (self.0 - 1)
    }
}

impl FromStr for Button {
    type Err = &'static str;

    /// Reads `4` or `BTN4`.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().to_ascii_uppercase();
        match text.strip_prefix("BTN").unwrap_or(&text).parse() {
            Ok(number @ 1..=4) => Ok(Self(number)),
            _ => Err("expected a button from 1 to 4"),
        }
    }
}

/// Why a run stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// `MAIN` has ended.
    Halted,
    /// A word would have broken a stack's limit.
    Faulted(Fault),
    /// It goes round a loop that reads the buttons, and will until they change.
    Waiting,
    /// It has gone on reading the buttons for long, so it seems to wait, but it may yet go on.
    Polling,
    /// It was still at work when the cycles ran out, or the user interrupted.
    Running,
}

impl Bench {
    /// Runs until the program ends or waits for the buttons, but not past cycle `limit`.
    ///
    /// The hardware cannot tell that it waits. But a program that reads the same buttons twice in
    /// the same state, with no `RAND` between, will do so for ever. Comparing with the state at each
    /// power of two finds a loop of any length.
    pub fn run_to_rest(&mut self, limit: u64) -> Ending {
        let (mut reads, mut first_read, mut earlier) = (0_u64, None, None);
        // The buttons take a cycle to reach the program.
        let heard = self.cycles() + 1;
        self.run_until(limit, |bench| match bench.op() {
            Op::Rand => {
                earlier = None;
                None
            }
            Op::AnyButton | Op::GetButton if bench.cycles() >= heard => {
                let state = Some(bench.state());
                if state == earlier {
                    return Some(Ending::Waiting);
                }
                reads += 1;
                if reads.is_power_of_two() || earlier.is_none() {
                    earlier = state;
                }
                let cycles = bench.cycles() - *first_read.get_or_insert(bench.cycles());
                (reads >= POLLING_READS && cycles >= POLLING_CYCLES).then_some(Ending::Polling)
            }
            _ => None,
        })
    }

    /// Presses a button for a program that is waiting, lets it go, and [runs on](Self::run_to_rest).
    ///
    /// The press is timed from when the program first looks, so a slow loop cannot miss it.
    pub fn press(&mut self, button: Button, limit: u64) -> Ending {
        let length = SHORTEST_PRESS.max(PRESS_SLOTS * self.slot().cycles());
        self.run_for(SHORTEST_PRESS, limit);
        self.hold(button.mask());
        self.run_for(1, limit);
        self.run_until(limit, |bench| {
            matches!(bench.op(), Op::AnyButton | Op::GetButton).then_some(Ending::Polling)
        });
        self.run_for(length, limit);
        self.hold(0);
        self.run_to_rest(limit)
    }

    /// How the program has ended, if it has.
    pub fn end(&self) -> Option<Ending> {
        let halt = (self.op() == Op::Halt).then_some(Ending::Halted);
        self.fault().map(Ending::Faulted).or(halt)
    }

    fn run_for(&mut self, cycles: u64, limit: u64) {
        self.run_until(limit.min(self.cycles() + cycles), |_| None);
    }

    fn run_until(&mut self, limit: u64, mut rest: impl FnMut(&Self) -> Option<Ending>) -> Ending {
        loop {
            if let Some(ending) = self.end().or_else(|| rest(self)) {
                return ending;
            }
            if self.cycles() >= limit || interrupt::requested() {
                return Ending::Running;
            }
            self.advance(limit);
        }
    }
}
