//! Declares a design's signals in a VCD, under the design's own hierarchy.

use std::io::{self, Write};

use tttm_engine::Circuit;
use tttm_netlist::{Role, SignalInfo};
use vcd::{IdCode, ReferenceIndex, TimescaleUnit, VarType, Writer};

use crate::trace::DerivedTrace;
use crate::{Format, Setup, rows};

/// The id that all the clock signals share.
pub const CLOCK: IdCode = IdCode::FIRST;

/// The id of the wire with this number. The derived rows count on from the last wire.
pub fn id_of(wire: usize) -> IdCode {
    IdCode::from(wire as u64 + 1)
}

/// Writes the header. `wires` has the number of each signal's wire.
pub fn write(
    vcd: &mut Writer<impl Write>,
    design: &Circuit,
    wires: &[Option<usize>],
    setup: &Setup,
    format: Format,
) -> io::Result<Vec<DerivedTrace>> {
    vcd.version(concat!("tttm ", env!("CARGO_PKG_VERSION")))?;
    if !setup.title.is_empty() {
        vcd.comment(&as_text(&setup.title))?;
    }
    vcd.timescale(1, TimescaleUnit::PS)?;
    let mut header = Header {
        vcd,
        design,
        format,
        wires,
    };
    header.enter(0)?;
    let derived = header.derived(setup)?;
    vcd.upscope()?;
    vcd.enddefinitions()?;
    Ok(derived)
}

/// The names that the VCD itself gives to a signal's values.
pub fn labels(signal: &SignalInfo, format: Format) -> &[String] {
    match format {
        Format::Strings => &signal.labels,
        Format::Standard => &[],
    }
}

/// A row's label as a name for a variable or a file, unless `is_taken` says that it needs more.
pub fn identifier(label: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let words = label.split(|c: char| !c.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let mut name = words.join("_").to_ascii_lowercase();
    while name.is_empty() || is_taken(&name) {
        name.push('_');
    }
    name
}

/// A path as the VCD has it. A viewer would take the `4` of `lanes.4` for a name of its own.
pub fn vcd_path(path: &str) -> String {
    let mut joined = String::new();
    for part in path.split(['.', '$']) {
        if !joined.is_empty() {
            joined.push(if part.parse::<usize>().is_ok() {
                '_'
            } else {
                '.'
            });
        }
        joined += part;
    }
    joined
}

/// Text in which nothing can end a comment or start a command.
fn as_text(text: &str) -> String {
    text.replace(char::is_control, " ").replace('$', "\\x24")
}

struct Header<'a, W: Write> {
    vcd: &'a mut Writer<W>,
    design: &'a Circuit,
    format: Format,
    wires: &'a [Option<usize>],
}

impl<W: Write> Header<'_, W> {
    /// Declares a block and all within it, and leaves its scope open.
    fn enter(&mut self, index: usize) -> io::Result<()> {
        let design = self.design;
        let block = &design.blocks()[index];
        self.vcd.add_module(&vcd_path(&block.name))?;
        let signals = block.signals.iter().map(|&signal| &design[signal]);
        let signals: Vec<_> = signals
            .filter(|signal| signal.role != Role::Constant)
            .map(|signal| (vcd_path(&signal.name), signal))
            .collect();
        let bundle = |name: &str| name.rsplit_once('.').map(|(bundle, _)| bundle.to_owned());
        for group in signals.chunk_by(|(a, _), (b, _)| bundle(a) == bundle(b)) {
            let mut scopes = group[0].0.split('.');
            scopes.next_back();
            scopes
                .clone()
                .try_for_each(|scope| self.vcd.add_module(scope))?;
            for (name, signal) in group {
                self.signal(name.rsplit('.').next().unwrap_or(name), signal)?;
            }
            scopes.try_for_each(|_| self.vcd.upscope())?;
        }
        for &child in &block.children {
            self.enter(child)?;
            self.vcd.upscope()?;
        }
        Ok(())
    }

    fn derived(&mut self, setup: &Setup) -> io::Result<Vec<DerivedTrace>> {
        let mut traces: Vec<DerivedTrace> = Vec::new();
        if rows::derived(&setup.groups).next().is_none() {
            return Ok(traces);
        }
        let (design, signals) = (self.design, self.design.signals());
        let scope = identifier("derived", |name| {
            (signals.iter()).any(|signal| signal.path.split('.').next() == Some(name))
        });
        self.vcd.add_module(&scope)?;
        let path = |name: &str| format!("{}.{scope}.{name}", vcd_path(design.name()));
        let first = self.wires.iter().flatten().max().map_or(0, |last| last + 1);
        for (label, row) in rows::derived(&setup.groups) {
            let name = identifier(label, |name| traces.iter().any(|it| it.path == path(name)));
            let id = id_of(first + traces.len());
            self.variable(&name, id, row.width, self.format == Format::Strings)?;
            traces.push(DerivedTrace::new(row.clone(), path(&name), id, self.format));
        }
        self.vcd.upscope()?;
        Ok(traces)
    }

    fn signal(&mut self, name: &str, signal: &SignalInfo) -> io::Result<()> {
        let id = self.wires[signal.id.0].map_or(CLOCK, id_of);
        let is_string = !labels(signal, self.format).is_empty();
        self.variable(name, id, signal.width, is_string)
    }

    fn variable(
        &mut self,
        name: &str,
        id: IdCode,
        width: usize,
        is_string: bool,
    ) -> io::Result<()> {
        if is_string {
            return self.vcd.var_def(VarType::String, 1, id, name, None);
        }
        let range = (width > 1).then(|| ReferenceIndex::Range(width as i32 - 1, 0));
        (self.vcd).var_def(VarType::Wire, width as u32, id, name, range)
    }
}
