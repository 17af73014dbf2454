//! An engine that streams every change of the engine inside it to a VCD.

use std::io::{self, Write};
use std::path::Path;

use tttm_engine::{Circuit, Engine, Error, SignalId};
use tttm_netlist::Netlist;
use vcd::{IdCode, SimulationCommand, Value, Writer};

use crate::header::{self, CLOCK};

const MOST_BYTES: u64 = 1 << 30;
/// Two timestamps and two clock changes, once the first few microseconds are past.
const LEAST_BYTES_PER_CYCLE: u64 = 26;
/// Text is gathered to this size before it is passed on.
const BATCH_BYTES: usize = 1 << 16;
/// The line for a value below this is made once and kept, which is what makes recording fast.
const KEPT_VALUES: u64 = 1 << 10;

/// Refuses a run whose clock alone would make the waveform too large.
pub fn check_length(cycles: u64) -> Result<(), Error> {
    if cycles > MOST_BYTES / LEAST_BYTES_PER_CYCLE {
        return Err(Error::WaveformTooLarge);
    }
    Ok(())
}

/// Turns the error of [`Recorder::finish`] into one that names the file.
pub fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    let writing = tttm_support::Error::writing(path);
    move |cause| (cause.downcast()).unwrap_or_else(|cause| writing(cause).into())
}

/// Inputs change as the clock falls, and registers as it rises. A snapshot is not recorded.
pub struct Recorder<E, W> {
    engine: E,
    out: W,
    /// The first failure, after which nothing more is recorded.
    status: io::Result<()>,
    vcd: Writer<Vec<u8>>,
    bytes: u64,
    half_period: u64,
    half_cycles: u64,
    inputs_changed: bool,
    signals: Vec<SignalId>,
    /// How many of them, at the front, can change between clock edges.
    follow_inputs: usize,
    traces: Vec<Trace>,
    shown: Vec<u64>,
    clock: Trace,
}

impl<E: Engine, W: Write> Recorder<E, W> {
    /// Records `engine`, which must be new and keep every signal of `design`.
    pub fn new(design: &Circuit, engine: E, out: W, title: &str, clock_hz: u64) -> Self {
        let mut vcd = Writer::new(Vec::new());
        let mut traced = in_memory(header::write(&mut vcd, design, title));
        let follows = design.netlist().ok().map(Netlist::follows_inputs);
        let waits = |(signal, _): &(SignalId, _)| follows.as_ref().is_some_and(|f| !f[signal.0]);
        traced.sort_by_key(waits);
        let trace = |&(signal, id): &(SignalId, IdCode)| {
            Trace::new(id, design[signal].width, &design[signal].labels)
        };
        Self {
            engine,
            out,
            status: Ok(()),
            vcd,
            bytes: 0,
            half_period: (1_000_000_000_000 + clock_hz) / (2 * clock_hz),
            half_cycles: 0,
            inputs_changed: false,
            follow_inputs: traced.partition_point(|traced| !waits(traced)),
            signals: traced.iter().map(|(signal, _)| *signal).collect(),
            traces: traced.iter().map(trace).collect(),
            shown: vec![0; traced.len()],
            clock: Trace::new(CLOCK, 1, &[]),
        }
    }

    /// The length of the waveform so far.
    pub fn picoseconds(&self) -> u64 {
        self.half_cycles * self.half_period
    }

    /// Whether recording has stopped for an error, which [`Self::finish`] will give.
    pub fn has_failed(&self) -> bool {
        self.status.is_err()
    }

    /// Ends the waveform. Past 1 GiB, the error holds [`Error::WaveformTooLarge`].
    pub fn finish(mut self) -> io::Result<W> {
        self.record_half_cycle();
        self.pass_on();
        self.status.map(|()| self.out)
    }

    fn record_half_cycle(&mut self) {
        if self.has_failed() {
            return;
        }
        let (first, level) = (self.half_cycles == 0, self.half_cycles % 2);
        let now = self.picoseconds();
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
        let mut values = [0; 64];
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
                changed &= changed - 1;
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

/// How one wire's values are written.
struct Trace {
    id: IdCode,
    width: usize,
    labels: Vec<String>,
    /// By value; empty until it is first seen.
    lines: Vec<Line>,
}

/// A short text in a fixed space, which copies faster than one of its own length.
#[derive(Clone, Copy, Default)]
struct Line {
    space: [u8; 24],
    length: u8,
}

impl Trace {
    fn new(id: IdCode, width: usize, labels: &[String]) -> Self {
        // A space would end the value.
        let word = |label: &String| label.replace(|c: char| !c.is_ascii_graphic(), "_");
        Self {
            id,
            width,
            labels: labels.iter().map(word).collect(),
            lines: Vec::new(),
        }
    }

    #[inline]
    fn write(&mut self, vcd: &mut Writer<Vec<u8>>, value: u64) {
        match self.lines.get(value as usize) {
            Some(line) if line.length > 0 => {
                let end = vcd.writer().len() + usize::from(line.length);
                vcd.writer().extend_from_slice(&line.space);
                vcd.writer().truncate(end);
            }
            _ => self.write_afresh(vcd, value),
        }
    }

    fn write_afresh(&mut self, vcd: &mut Writer<Vec<u8>>, value: u64) {
        let start = vcd.writer().len();
        let bit = |bit: u32| Value::from(value >> bit & 1 == 1);
        in_memory(match self.labels.get(value as usize) {
            Some(label) => vcd.change_string(self.id, label),
            None if !self.labels.is_empty() => vcd.change_string(self.id, &value.to_string()),
            None if self.width == 1 => vcd.change_scalar(self.id, bit(0)),
            None => vcd.change_vector(self.id, (0..=value.max(1).ilog2()).rev().map(bit)),
        });
        let (text, mut line) = (&vcd.writer()[start..], Line::default());
        if value < KEPT_VALUES && text.len() <= line.space.len() {
            line.space[..text.len()].copy_from_slice(text);
            line.length = text.len() as u8;
            let known = self.lines.len().max(value as usize + 1);
            self.lines.resize(known, Line::default());
            self.lines[value as usize] = line;
        }
    }
}

fn in_memory<T>(result: io::Result<T>) -> T {
    result.expect("writing to memory cannot fail")
}
