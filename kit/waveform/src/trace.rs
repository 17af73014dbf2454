//! Writes the changes of one variable of a VCD.

use std::io;

use rustc_hash::FxHashMap;
use tttm_engine::Engine;
use vcd::{IdCode, Value, Writer};

use crate::{Change, Derived, Format};

/// The line for a value below this is made once and kept, which is what makes recording fast.
const KEPT_VALUES: u64 = 1 << 10;

/// How one wire's values are written.
pub struct Trace {
    id: IdCode,
    width: usize,
    labels: Vec<String>,
    /// By value; empty until it is first seen.
    lines: Vec<Line>,
    /// Bit `n % 64` is set if derived row `n` reads this wire.
    pub readers: u64,
}

/// A short text in a fixed space, which copies faster than one of its own length.
#[derive(Clone, Copy, Default)]
struct Line {
    space: [u8; 24],
    length: u8,
}

impl Trace {
    pub fn new(id: IdCode, width: usize, labels: &[String]) -> Self {
        Self {
            id,
            width,
            labels: labels.iter().map(|label| word(label)).collect(),
            lines: Vec::new(),
            readers: 0,
        }
    }

    #[inline]
    pub fn write(&mut self, vcd: &mut Writer<Vec<u8>>, value: u64) {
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
        in_memory(match self.labels.get(value as usize) {
            Some(label) => vcd.change_string(self.id, label),
            None if !self.labels.is_empty() => vcd.change_string(self.id, &value.to_string()),
            None => change_bits(vcd, self.id, self.width, value),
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

/// How one derived row's values are found and written.
pub struct DerivedTrace {
    pub row: Derived,
    /// Its full name in the VCD.
    pub path: String,
    pub log: Vec<Change>,
    id: IdCode,
    format: Format,
    shown: Option<u64>,
    inputs: Vec<u64>,
    /// The line for each value so far.
    lines: FxHashMap<u64, Vec<u8>>,
}

impl DerivedTrace {
    pub fn new(row: Derived, path: String, id: IdCode, format: Format) -> Self {
        Self {
            row,
            path,
            log: Vec::new(),
            id,
            format,
            shown: None,
            inputs: Vec::new(),
            lines: FxHashMap::default(),
        }
    }

    /// Computes the row again, and writes it if it has changed.
    pub fn update(&mut self, vcd: &mut Writer<Vec<u8>>, engine: &mut impl Engine, cycle: u64) {
        let value = (self.row).next(self.shown.unwrap_or(0), engine, &mut self.inputs);
        if self.shown.replace(value) == Some(value) {
            return;
        }
        let line = self.lines.entry(value).or_insert_with(|| {
            let mut line = Vec::new();
            let mut writer = Writer::new(&mut line);
            in_memory(match self.format {
                Format::Strings => writer.change_string(self.id, &word(&self.row.text(value))),
                Format::Standard => change_bits(&mut writer, self.id, self.row.width, value),
            });
            line
        });
        vcd.writer().extend_from_slice(line);
        if self.row.is_logged {
            self.log.push(Change { cycle, value });
        }
    }

    /// Each value that it has had, from the least, with its text.
    pub fn names(&self) -> Vec<(u64, String)> {
        let name = |&value: &u64| (value, self.row.text(value));
        let mut names: Vec<_> = self.lines.keys().map(name).collect();
        names.sort_unstable();
        names
    }
}

fn change_bits(
    vcd: &mut Writer<impl io::Write>,
    id: IdCode,
    width: usize,
    value: u64,
) -> io::Result<()> {
    let bit = |bit: u32| Value::from(value >> bit & 1 == 1);
    match width {
        1 => vcd.change_scalar(id, bit(0)),
        _ => vcd.change_vector(id, (0..=value.max(1).ilog2()).rev().map(bit)),
    }
}

/// A value's name as one word, since a space would end it.
pub fn word(name: &str) -> String {
    match name {
        "" => "_".into(),
        _ => name.replace(|c: char| !c.is_ascii_graphic(), "_"),
    }
}

pub fn in_memory<T>(result: io::Result<T>) -> T {
    result.expect("writing to memory cannot fail")
}
