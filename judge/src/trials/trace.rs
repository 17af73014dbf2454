//! Runs a chip, and notes each change of its output pins.

use std::cell::RefCell;
use std::rc::Rc;

use tttm_engine::{Circuit, Compiled, Until};
use tttm_hdl::Minute;
use tttm_netlist::{Hierarchy, Netlist, Op, Role, SignalInfo};
use tttm_testgames::{Inputs, Segment};

use tttm_sim::pins::Pins;
use tttm_sim::{Design, Engine, Error, Keep, Outputs, SignalId};

/// A stretch up to this long is run a cycle at a time. A longer one skips from change to change.
const STEPPED_CYCLES: u64 = 6000;
/// The effort that goes into a long stretch between two calls of the watch.
const EFFORT: u64 = 1 << 20;
/// A long stretch is given up after this many changes, which no right design makes while it waits.
pub const MOST_CHANGES: usize = 4096;

/// The path of the signal that [`prepare`] adds. No design's own can have a space in it.
const ALL_OUTPUTS: &str = "all outputs";

/// A design that can be judged.
///
/// It gains one signal that holds all its output pins, since reading them one by one on every
/// cycle would take ten times as long as running it.
pub fn prepare(mut hierarchy: Hierarchy, mut netlist: Netlist, minute: Minute) -> Design {
    let mut all = netlist.words.constant(0);
    for pin in hierarchy.pins(Role::Output) {
        let moved = netlist.words.with_constant(Op::Shl, all, pin.width as u64);
        all = netlist
            .words
            .binary(Op::Or, moved, netlist.signals[pin.id.0]);
    }
    let id = SignalId(hierarchy.signals.len());
    // No block lists it, so it is in no waveform.
    hierarchy.signals.push(SignalInfo {
        id,
        name: ALL_OUTPUTS.into(),
        path: ALL_OUTPUTS.into(),
        width: 64,
        role: Role::Constant,
        ..hierarchy.signals[id.0 - 1].clone()
    });
    netlist.signals.push(all);
    let mut circuit = Circuit::from_netlist(hierarchy, netlist);
    circuit.probe([id]);
    Design::by_pins(circuit, minute)
}

/// A running chip.
#[derive(Clone)]
pub struct Chip {
    engine: Compiled,
    /// It does the long waits of all copies, so that how to skip them is worked out once.
    waiter: Rc<RefCell<Compiled>>,
    pins: Pins,
    inputs: Inputs,
    all_outputs: SignalId,
    /// Its value, for `shown`.
    bits: u64,
    /// How many clock edges it has had.
    pub now: u64,
    /// What they have cost, as the engine counts it.
    pub effort: u64,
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
        let all_outputs = design.signal(ALL_OUTPUTS)?;
        Ok(Self {
            all_outputs,
            bits: engine.read(all_outputs),
            waiter: Rc::new(engine.clone().into()),
            engine,
            pins,
            inputs: Inputs::default(),
            now: 0,
            effort: 0,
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
        let before = std::mem::replace(&mut self.inputs, inputs);
        self.pins.drive(&mut self.engine, before, inputs);
        let start = self.now;
        self.advance(cycles, trace, watch);
        trace.segments.push((inputs, self.now - start));
    }

    fn advance(&mut self, cycles: u64, trace: &mut Trace, watch: Watch) {
        let end = self.now + cycles;
        // New inputs may show at once, and a wait would not take that for a change.
        let stepped = if cycles <= STEPPED_CYCLES { cycles } else { 1 };
        for _ in 0..stepped {
            self.engine.step();
            self.now += 1;
            self.look(trace);
        }
        self.effort += stepped;
        while self.now < end && trace.changes.len() < MOST_CHANGES && watch(self.now) {
            self.wait(end - self.now, trace);
        }
    }

    /// Waits for the next change of an output, but for at most `cycles`, and only for a moment.
    pub fn wait(&mut self, cycles: u64, trace: &mut Trace) {
        let mut waiter = self.waiter.borrow_mut();
        waiter.take_state(&self.engine);
        let waited = waiter.run_bounded(cycles, Until::Change, EFFORT);
        self.engine.take_state(&waiter);
        drop(waiter);
        self.now += waited.cycles;
        self.effort += waited.effort;
        self.look(trace);
    }

    /// After how many cycles an output would change, if that is within `cycles` and `effort`.
    ///
    /// It has an engine of its own, since one that has failed to skip is slow to try again.
    pub fn next_change(&self, cycles: u64, effort: u64) -> Option<u64> {
        let mut engine = self.engine.clone();
        engine.skip_after(Some(STEPPED_CYCLES));
        let waited = engine.run_bounded(cycles, Until::Change, effort);
        (engine.read(self.all_outputs) != self.bits).then_some(waited.cycles)
    }

    #[inline]
    fn look(&mut self, trace: &mut Trace) {
        let bits = self.engine.read(self.all_outputs);
        if bits != self.bits {
            (self.bits, self.shown) = (bits, self.pins.read(&mut self.engine));
            trace.changes.push((self.now, self.shown));
        }
    }
}

impl Trace {
    /// The cycle after which it ends.
    pub fn end(&self) -> u64 {
        self.start + self.segments.iter().map(|(_, cycles)| cycles).sum::<u64>()
    }

    /// The first change to something of which `holds` is true.
    pub fn first(&self, holds: impl Fn(&Outputs) -> bool) -> Option<(u64, Outputs)> {
        self.changes.iter().copied().find(|(_, shown)| holds(shown))
    }

    /// What the pins showed after this cycle.
    pub fn shown_at(&self, cycle: u64) -> Outputs {
        let changes = self.changes.iter().take_while(|(at, _)| *at <= cycle);
        changes.last().map_or(self.before, |(_, shown)| *shown)
    }

    /// Each change, with what was shown before it.
    pub fn steps(&self) -> impl Iterator<Item = (u64, Outputs, Outputs)> {
        let earlier = [self.before]
            .into_iter()
            .chain(self.changes.iter().map(|(_, shown)| *shown));
        (self.changes.iter().zip(earlier)).map(|(&(cycle, shown), earlier)| (cycle, earlier, shown))
    }

    /// Whether `time_left` fell by one.
    pub fn has_fall(&self) -> bool {
        (self.steps()).any(|(_, was, is)| is.time_left() + 1 == was.time_left())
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
