//! Declares a design's signals in a VCD, under the design's own hierarchy.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use tttm_engine::Circuit;
use tttm_netlist::{Role, SignalId, SignalInfo, Word};
use vcd::{IdCode, ReferenceIndex, TimescaleUnit, VarType, Writer};

/// The id that all the clock signals share. The others count on from it.
pub const CLOCK: IdCode = IdCode::FIRST;

/// Writes the header. Returns one signal for each id after the clock's.
pub fn write(
    vcd: &mut Writer<impl Write>,
    design: &Circuit,
    title: &str,
) -> io::Result<Vec<(SignalId, IdCode)>> {
    vcd.version(concat!("tttm ", env!("CARGO_PKG_VERSION")))?;
    if !title.is_empty() {
        vcd.comment(&as_text(title))?;
    }
    vcd.timescale(1, TimescaleUnit::PS)?;
    let mut header = Header {
        vcd,
        design,
        traced: Vec::new(),
        wires: FxHashMap::default(),
    };
    header.block(0)?;
    let traced = header.traced;
    vcd.enddefinitions()?;
    Ok(traced)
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
    traced: Vec<(SignalId, IdCode)>,
    /// One wire has many names as it passes through ports, and is written once for them all.
    wires: FxHashMap<(Word, usize, &'a [String]), IdCode>,
}

impl<'a, W: Write> Header<'a, W> {
    fn block(&mut self, index: usize) -> io::Result<()> {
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
            self.block(child)?;
        }
        self.vcd.upscope()
    }

    fn signal(&mut self, name: &str, signal: &'a SignalInfo) -> io::Result<()> {
        let id = if signal.is_clock() {
            CLOCK
        } else {
            self.id(signal)
        };
        if !signal.labels.is_empty() {
            return self.vcd.var_def(VarType::String, 1, id, name, None);
        }
        let range = (signal.width > 1).then(|| ReferenceIndex::Range(signal.width as i32 - 1, 0));
        (self.vcd).var_def(VarType::Wire, signal.width as u32, id, name, range)
    }

    fn id(&mut self, signal: &'a SignalInfo) -> IdCode {
        let fresh = self.traced.last().map_or(CLOCK, |(_, id)| *id).next();
        // rust-hdl's engine can run a design that has no netlist.
        let id = self.design.netlist().map_or(fresh, |netlist| {
            let wire = (netlist.word(signal.id), signal.width, &signal.labels[..]);
            *self.wires.entry(wire).or_insert(fresh)
        });
        if id == fresh {
            self.traced.push((signal.id, id));
        }
        id
    }
}
