//! An engine that streams every change of the engine inside it to a VCD.

use std::io::{self, Write};

use tttm_engine::{Circuit, Engine, Error, SignalId};
use tttm_netlist::Netlist;
use vcd::{IdCode, SimulationCommand, Writer};

use crate::header::{self, CLOCK};
use crate::trace::{DerivedTrace, Trace, in_memory};
use crate::{Change, Group, rows};

const MOST_BYTES: u64 = 1 << 30;
/// Two timestamps and two clock changes, once the first few microseconds are past.
const LEAST_BYTES_PER_CYCLE: u64 = 26;
/// Text is gathered to this size before it is passed on.
const BATCH_BYTES: usize = 1 << 16;

/// Refuses a run whose clock alone would make the waveform too large.
pub fn check_length(cycles: u64) -> Result<(), Error> {
    if cycles > MOST_BYTES / LEAST_BYTES_PER_CYCLE {
        return Err(Error::WaveformTooLarge);
    }
    Ok(())
}

/// Which types of variable a VCD may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// A value that has a name is written as that name, in GTKWave's type `string`.
    #[default]
    Strings,
    /// Only the types of IEEE 1364. The names go into translate files, for GTKWave.
    Standard,
}

/// What a recording holds, beside the design's signals.
#[derive(Clone)]
pub struct Setup {
    /// The comment at its head.
    pub title: String,
    /// The clock rate that it is drawn at.
    pub clock_hz: u64,
    /// The rows of its layout.
    pub groups: Vec<Group>,
}

/// Inputs change as the clock falls, and registers as it rises. A snapshot is not recorded.
pub struct Recorder<E, W> {
    engine: E,
    out: W,
    /// The first failure, after which nothing more is recorded.
    status: io::Result<()>,
    vcd: Writer<Vec<u8>>,
    bytes: u64,
    pub(crate) half_period: u64,
    half_cycles: u64,
    inputs_changed: bool,
    signals: Vec<SignalId>,
    /// How many of them, at the front, can change between clock edges.
    follow_inputs: usize,
    traces: Vec<Trace>,
    shown: Vec<u64>,
    clock: Trace,
    pub(crate) groups: Vec<Group>,
    /// One for each derived row of `groups`, in order.
    pub(crate) derived: Vec<DerivedTrace>,
}

impl<E: Engine, W: Write> Recorder<E, W> {
    /// Records the signals alone. `engine` must be new, and keep every signal of `design`.
    pub fn new(design: &Circuit, engine: E, out: W, title: &str, clock_hz: u64) -> Self {
        let setup = Setup {
            title: title.into(),
            clock_hz,
            groups: Vec::new(),
        };
        Self::with(design, engine, out, setup, Format::default())
    }

    /// Records the derived rows of `setup` too.
    pub fn with(design: &Circuit, engine: E, out: W, setup: Setup, format: Format) -> Self {
        let mut vcd = Writer::new(Vec::new());
        let declared = in_memory(header::write(&mut vcd, design, &setup, format));
        let mut traced = declared.traced;
        let follows = design.netlist().ok().map(Netlist::follows_inputs);
        let waits = |(signal, _): &(SignalId, _)| follows.as_ref().is_some_and(|f| !f[signal.0]);
        traced.sort_by_key(waits);
        let trace = |&(signal, id): &(SignalId, IdCode)| {
            let labels = header::labels(&design[signal], format);
            let mut trace = Trace::new(id, design[signal].width, labels);
            for (index, (_, row)) in rows::derived(&setup.groups).enumerate() {
                let reads = (row.inputs.iter()).any(|input| declared.ids[input.0] == Some(id));
                trace.readers |= u64::from(reads) << (index % 64);
            }
            trace
        };
        Self {
            engine,
            out,
            status: Ok(()),
            vcd,
            bytes: 0,
            half_period: (1_000_000_000_000 + setup.clock_hz) / (2 * setup.clock_hz),
            half_cycles: 0,
            inputs_changed: false,
            follow_inputs: traced.partition_point(|traced| !waits(traced)),
            signals: traced.iter().map(|(signal, _)| *signal).collect(),
            traces: traced.iter().map(trace).collect(),
            shown: vec![0; traced.len()],
            clock: Trace::new(CLOCK, 1, &[]),
            groups: setup.groups,
            derived: declared.derived,
        }
    }

    /// How many rising edges it has recorded.
    pub fn cycles(&self) -> u64 {
        self.half_cycles / 2
    }

    /// Every value so far of the [logged](crate::Derived::logged) row with this label.
    pub fn changes(&self, label: &str) -> &[Change] {
        let index = rows::derived(&self.groups).position(|(own, _)| own == label);
        index.map_or(&[], |index| &self.derived[index].log)
    }

    /// Whether recording has stopped for an error, which [`Self::finish`] will give.
    pub fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// Ends the waveform. Past 1 GiB, the error holds [`Error::WaveformTooLarge`].
    pub fn finish(mut self) -> io::Result<W> {
        self.end();
        self.into_output()
    }

    /// Records the inputs that were set since the last edge.
    pub(crate) fn end(&mut self) {
        self.record_half_cycle();
        self.pass_on();
    }

    pub(crate) fn into_output(self) -> io::Result<W> {
        self.status.map(|()| self.out)
    }

    fn record_half_cycle(&mut self) {
        if self.has_failed() {
            return;
        }
        let (first, level) = (self.half_cycles == 0, self.half_cycles % 2);
        let now = self.half_cycles * self.half_period;
        in_memory(self.vcd.timestamp(now));
        self.half_cycles += 1;
        if first {
            in_memory(self.vcd.begin(SimulationCommand::Dumpvars));
        }
        self.clock.write(&mut self.vcd, level);
        if first {
            self.engine.read_many(&self.signals, &mut self.shown);
            for (trace, &value) in self.traces.iter_mut().zip(&self.shown) {
                trace.write(&mut self.vcd, value);
            }
            self.record_derived(u64::MAX);
            in_memory(self.vcd.end());
        } else if level == 1 {
            self.record_changes(self.signals.len());
        } else if std::mem::take(&mut self.inputs_changed) {
            self.record_changes(self.follow_inputs);
        }
        if self.vcd.writer().len() >= BATCH_BYTES {
            self.pass_on();
        }
    }

    /// Looks at the first `count` signals.
    fn record_changes(&mut self, count: usize) {
        let (mut values, mut stale) = ([0; 64], 0);
        let groups = self.signals[..count]
            .chunks(64)
            .zip(self.shown.chunks_mut(64));
        for ((signals, shown), traces) in groups.zip(self.traces.chunks_mut(64)) {
            let values = &mut values[..signals.len()];
            self.engine.read_many(signals, values);
            // Finding the changes first, with no branch, is much kinder to the processor.
            let pairs = values.iter().zip(&shown[..values.len()]).rev();
            let mut changed = pairs.fold(0, |bits, (new, old)| 2 * bits + u64::from(new != old));
            while changed != 0 {
                let index = changed.trailing_zeros() as usize;
                traces[index].write(&mut self.vcd, values[index]);
                shown[index] = values[index];
                stale |= traces[index].readers;
                changed &= changed - 1;
            }
        }
        if stale != 0 {
            self.record_derived(stale);
        }
    }

    /// Looks at the derived rows whose bits are set in `stale`.
    fn record_derived(&mut self, stale: u64) {
        let cycle = self.cycles();
        for (index, trace) in self.derived.iter_mut().enumerate() {
            if stale >> (index % 64) & 1 == 1 {
                trace.update(&mut self.vcd, &mut self.engine, cycle);
            }
        }
    }

    fn pass_on(&mut self) {
        let text = self.vcd.writer();
        self.bytes += text.len() as u64;
        if self.status.is_ok() {
            self.status = match self.bytes {
                0..=MOST_BYTES => self.out.write_all(text),
                _ => Err(io::Error::other(Error::WaveformTooLarge)),
            };
        }
        text.clear();
    }
}

impl<E: Engine, W: Write + Send> Engine for Recorder<E, W> {
    fn set(&mut self, pin: SignalId, value: u64) {
        self.engine.set(pin, value);
        self.inputs_changed = true;
    }

    fn step(&mut self) {
        self.record_half_cycle();
        self.engine.step();
        self.record_half_cycle();
    }

    fn read(&mut self, signal: SignalId) -> u64 {
        self.engine.read(signal)
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        self.engine.snapshot()
    }

    fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
        self.engine.read_many(signals, values);
    }
}
