//! Runs a chip, and notes each change of its output pins.

use tttm_engine::Compiled;
use tttm_testgames::{Button, Inputs};

use super::act::Segment;
use crate::pins::Pins;
use crate::{Design, Engine, Error, Keep, Outputs};

/// A stretch up to this long is watched on every cycle. A longer one is sampled, and where two
/// samples differ it is run again in smaller steps.
const WATCHED_CYCLES: u64 = 6000;
const SAMPLES: u64 = 256;
const LONGEST_STRIDE: u64 = 1 << 22;
/// A long stretch is given up after this many changes, which no right design makes while it waits.
const MOST_CHANGES: usize = 4096;

/// A running chip.
#[derive(Clone)]
pub struct Chip {
    engine: Compiled,
    pins: Pins,
    /// How many clock edges it has had.
    pub now: u64,
    pub shown: Outputs,
}

/// Hears the chip's age in cycles during a long stretch, and says whether to go on.
pub type Watch<'a> = &'a dyn Fn(u64) -> bool;

/// What happened during one act.
#[derive(Clone)]
pub struct Trace {
    pub start: u64,
    pub before: Outputs,
    pub segments: Vec<Segment>,
    /// What the pins showed after each clock edge that changed them.
    pub changes: Vec<(u64, Outputs)>,
}

impl Chip {
    pub fn power_up(design: &Design) -> Result<Self, Error> {
        let (mut engine, pins) = (design.compiled(Keep::Pins)?, Pins::of(design)?);
        let shown = pins.read(&mut engine);
        Ok(Self {
            engine,
            pins,
            now: 0,
            shown,
        })
    }

    pub fn trace(&self) -> Trace {
        Trace {
            start: self.now,
            before: self.shown,
            segments: Vec::new(),
            changes: Vec::new(),
        }
    }

    pub fn run(&mut self, (inputs, cycles): Segment, trace: &mut Trace, watch: Watch) {
        self.engine
            .set(self.pins.switches, inputs.switch_bits().into());
        for (button, pin) in Button::ALL.into_iter().zip(self.pins.buttons) {
            self.engine.set(pin, inputs.is_down(button).into());
        }
        let start = self.now;
        self.advance(cycles, trace, watch);
        trace.segments.push((inputs, self.now - start));
    }

    fn advance(&mut self, cycles: u64, trace: &mut Trace, watch: Watch) {
        let end = self.now + cycles;
        if cycles <= WATCHED_CYCLES {
            while self.now < end {
                self.engine.step();
                self.now += 1;
                let shown = self.pins.read(&mut self.engine);
                if shown != self.shown {
                    self.shown = shown;
                    trace.changes.push((self.now, shown));
                }
            }
        }
        while self.now < end && trace.changes.len() < MOST_CHANGES && watch(self.now) {
            let (earlier, stride) = (
                self.engine.clone(),
                (cycles / SAMPLES).min(LONGEST_STRIDE).min(end - self.now),
            );
            self.engine.run(stride);
            if self.pins.read(&mut self.engine) == self.shown {
                self.now += stride;
            } else {
                self.engine = earlier;
                self.advance(stride, trace, watch);
            }
        }
    }
}

impl Trace {
    /// The first change to something of which `holds` is true.
    pub fn first(&self, holds: impl Fn(&Outputs) -> bool) -> Option<(u64, Outputs)> {
        self.changes.iter().copied().find(|(_, shown)| holds(shown))
    }

    /// Each change, with what was shown before it.
    pub fn steps(&self) -> impl Iterator<Item = (u64, Outputs, Outputs)> {
        let earlier = [self.before]
            .into_iter()
            .chain(self.changes.iter().map(|(_, shown)| *shown));
        (self.changes.iter().zip(earlier)).map(|(&(cycle, shown), earlier)| (cycle, earlier, shown))
    }

    /// The cycles after which the first of these inputs began and the last of them ended.
    pub fn span(&self, counts: impl Fn(Inputs) -> bool) -> Option<(u64, u64)> {
        let (mut now, mut span) = (self.start, None);
        for &(inputs, cycles) in &self.segments {
            if counts(inputs) {
                span = Some((span.map_or(now, |(start, _)| start), now + cycles));
            }
            now += cycles;
        }
        span
    }
}
