//! Writes the changes of one variable of a VCD.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tttm_engine::Engine;
use vcd::IdCode;

use crate::text::{Line, Text};
use crate::{Change, Derived, Format};

/// The line for a value below this is made once and kept, which is what makes recording fast.
const KEPT_VALUES: u64 = 1 << 10;

/// How one wire's values are written.
pub struct Trace {
    id: String,
    width: usize,
    labels: Vec<String>,
    /// By value; empty until it is first seen.
    lines: Vec<Line>,
    /// Saves allocating.
    last_line: Vec<u8>,
    /// The value that was last written.
    pub shown: u64,
    /// Bit `n % 64` is set if derived row `n` reads this wire.
    pub readers: u64,
}

impl Trace {
    pub fn new(id: IdCode, width: usize, labels: &[String]) -> Self {
        Self {
            id: id.to_string(),
            width,
            labels: labels.iter().map(|label| word(label)).collect(),
            lines: Vec::new(),
            last_line: Vec::new(),
            shown: 0,
            readers: 0,
        }
    }

    #[inline(always)]
    pub fn write(&mut self, text: &mut Text, value: u64) {
        self.shown = value;
        match self.lines.get(value as usize) {
            Some(line) if line.length > 0 => text.add_line(line),
            _ => self.write_afresh(text, value),
        }
    }

    fn write_afresh(&mut self, text: &mut Text, value: u64) {
        let line = &mut self.last_line;
        line.clear();
        match self.labels.get(value as usize) {
            Some(label) => write_name(line, &self.id, label),
            None if !self.labels.is_empty() => write_name(line, &self.id, &value.to_string()),
            None => write_bits(line, &self.id, self.width, value),
        }
        text.add(line);
        if value < KEPT_VALUES {
            let known = self.lines.len().max(value as usize + 1);
            self.lines.resize(known, Line::default());
            self.lines[value as usize] = Line::of(line);
        }
    }
}

/// How one derived row's values are found and written.
pub struct DerivedTrace {
    pub row: Derived,
    /// Its full name in the VCD.
    pub path: String,
    pub log: Vec<Change>,
    id: String,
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
            id: id.to_string(),
            format,
            shown: None,
            inputs: Vec::new(),
            lines: FxHashMap::default(),
        }
    }

    /// Computes the row again, and writes it if it has changed.
    pub fn update(&mut self, text: &mut Text, engine: &mut impl Engine, cycle: u64) {
        let value = (self.row).next(self.shown.unwrap_or(0), engine, &mut self.inputs);
        if self.shown.replace(value) == Some(value) {
            return;
        }
        let line = self.lines.entry(value).or_insert_with(|| {
            let mut line = Vec::new();
            match self.format {
                Format::Strings => write_name(&mut line, &self.id, &word(&self.row.text(value))),
                Format::Standard => write_bits(&mut line, &self.id, self.row.width, value),
            }
            line
        });
        text.add(line);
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

fn write_name(text: &mut Vec<u8>, id: &str, name: &str) {
    in_memory(writeln!(text, "s{name} {id}"));
}

fn write_bits(text: &mut Vec<u8>, id: &str, width: usize, value: u64) {
    let digits = (0..value.max(1).ilog2() + 1).rev();
    text.extend((width > 1).then_some(b'b'));
    text.extend(digits.map(|bit| b'0' + (value >> bit & 1) as u8));
    text.extend((width > 1).then_some(b' '));
    text.extend_from_slice(id.as_bytes());
    text.push(b'\n');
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
