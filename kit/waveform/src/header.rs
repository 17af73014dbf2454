//! Declares a design's signals in a VCD, under the design's own hierarchy.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tttm_engine::Circuit;
use tttm_netlist::{Role, SignalId, SignalInfo, Word};
use vcd::{IdCode, ReferenceIndex, TimescaleUnit, VarType, Writer};

use crate::trace::DerivedTrace;
use crate::{Format, Setup, rows};

/// The id that all the clock signals share. The others count on from it.
pub const CLOCK: IdCode = IdCode::FIRST;

/// The variables of a VCD.
pub struct Declared {
    /// One signal for each wire but the clock.
    pub traced: Vec<(SignalId, IdCode)>,
    /// The id of each signal. A constant has none.
    pub ids: Vec<Option<IdCode>>,
    pub derived: Vec<DerivedTrace>,
}

/// Writes the header.
pub fn write(
    vcd: &mut Writer<impl Write>,
    design: &Circuit,
    setup: &Setup,
    format: Format,
) -> io::Result<Declared> {
    vcd.version(concat!("tttm ", env!("CARGO_PKG_VERSION")))?;
    if !setup.title.is_empty() {
        vcd.comment(&as_text(&setup.title))?;
    }
    vcd.timescale(1, TimescaleUnit::PS)?;
    let mut header = Header {
        vcd,
        design,
        format,
        declared: Declared {
            traced: Vec::new(),
            ids: vec![None; design.signals().len()],
            derived: Vec::new(),
        },
        last_id: CLOCK,
        wires: FxHashMap::default(),
    };
    header.enter(0)?;
    header.derived(setup)?;
    let declared = header.declared;
    vcd.upscope()?;
    vcd.enddefinitions()?;
    Ok(declared)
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
    declared: Declared,
    last_id: IdCode,
    /// One wire has many names as it passes through ports, and is written once for them all.
    wires: FxHashMap<(Word, usize, &'a [String]), IdCode>,
}

impl<'a, W: Write> Header<'a, W> {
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

    fn derived(&mut self, setup: &Setup) -> io::Result<()> {
        if rows::derived(&setup.groups).next().is_none() {
            return Ok(());
        }
        let (design, signals) = (self.design, self.design.signals());
        let scope = identifier("derived", |name| {
            (signals.iter()).any(|signal| signal.path.split('.').next() == Some(name))
        });
        self.vcd.add_module(&scope)?;
        let path = |name: &str| format!("{}.{scope}.{name}", vcd_path(design.name()));
        for (label, row) in rows::derived(&setup.groups) {
            let earlier = &self.declared.derived;
            let name = identifier(label, |name| earlier.iter().any(|it| it.path == path(name)));
            let id = self.last_id.next();
            self.last_id = id;
            self.variable(&name, id, row.width, self.format == Format::Strings)?;
            let trace = DerivedTrace::new(row.clone(), path(&name), id, self.format);
            self.declared.derived.push(trace);
        }
        self.vcd.upscope()
    }

    fn signal(&mut self, name: &str, signal: &'a SignalInfo) -> io::Result<()> {
        let id = if signal.is_clock() {
            CLOCK
        } else {
            self.id(signal)
        };
        self.declared.ids[signal.id.0] = Some(id);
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

    fn id(&mut self, signal: &'a SignalInfo) -> IdCode {
        let fresh = self.last_id.next();
        // rust-hdl's engine can run a design that has no netlist.
        let id = self.design.netlist().map_or(fresh, |netlist| {
            let wire = (netlist.word(signal.id), signal.width, &signal.labels[..]);
            *self.wires.entry(wire).or_insert(fresh)
        });
        if id == fresh {
            self.last_id = id;
            self.declared.traced.push((signal.id, id));
        }
        id
    }
}
