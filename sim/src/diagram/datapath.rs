//! The block diagram.

use std::collections::BTreeMap;

use tttm_hdl::Opponent;
use tttm_netlist::{Formulas, Role, SignalInfo};

use super::{CONTROL_COLOUR, STYLE, coloured, label};
use crate::{Design, Error, SignalId};

const CONTROL: &str = "control$";
const STATUS: &str = "status$";
const STATUS_COLOUR: &str = "#b02a1a";

/// The signals from one block or port to another, by name.
type Wires<'a> = BTreeMap<(End<'a>, End<'a>), BTreeMap<&'a str, &'a SignalInfo>>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum End<'a> {
    Block(usize),
    Port(&'a str),
    Controller,
}

impl<'a> End<'a> {
    fn name(self, design: &'a Design) -> Option<&'a str> {
        match self {
            End::Block(block) => Some(&design.blocks()[block].name),
            End::Port(name) => Some(name),
            End::Controller => None,
        }
    }
}

/// The datapath's blocks and the signals between them.
///
/// The controller's signals reach nearly every block, so they are listed there and not drawn.
pub fn datapath(design: &Design) -> Result<String, Error> {
    let clock = design.require_probes()?.datapath_clock;
    let datapath = design[clock].block;
    let wires = wires(design, datapath)?;

    let mut lines = vec![
        "digraph datapath {".into(),
        STYLE.into(),
        "  graph [nodesep=0.25, ranksep=0.3]".into(),
        "  node [shape=plaintext, height=0.25]".into(),
        format!(
            "  label=<<br/>The datapath, with opponent {}. A signal with no width is one wire.<br/>{}<br/>{}>",
            design.opponent().map_or("", Opponent::name),
            coloured(CONTROL_COLOUR, "→ a control signal, from the controller"),
            coloured(STATUS_COLOUR, "a status signal, to the controller →"),
        ),
    ];
    for &block in &design.blocks()[datapath].children {
        let name = &design.blocks()[block].name;
        let names = |from, to| wires.get(&(from, to)).into_iter().flat_map(BTreeMap::keys);
        let mut rows = vec![format!("<b>{name}</b>")];
        for signal in names(End::Controller, End::Block(block)) {
            rows.push(coloured(CONTROL_COLOUR, &format!("→ {signal}")));
        }
        for signal in names(End::Block(block), End::Controller) {
            rows.push(coloured(STATUS_COLOUR, &format!("{signal} →")));
        }
        lines.push(format!(
            r##"  "{name}" [shape=box, style=filled, fillcolor="#f4f4f4", label=<{}>]"##,
            rows.join("<br/>")
        ));
    }
    let ports = design.hierarchy().signals_of(datapath);
    let ports: BTreeMap<_, _> = ports.map(|port| (name(port), port)).collect();
    for (name, port) in ports {
        if (wires.keys()).any(|&(from, to)| [from, to].contains(&End::Port(name))) {
            lines.push(format!(
                r#"  "{name}" [label="{}"]"#,
                with_width(design, port, "\\n")
            ));
        }
    }
    let sinks = |end| wires.keys().filter(|(from, _)| *from == end).count();
    for (&(from, to), names) in &wires {
        let (Some(tail), Some(head)) = (from.name(design), to.name(design)) else {
            continue;
        };
        let label = match (from, to) {
            (End::Block(_), End::Block(_)) => {
                let names = names.values().map(|signal| with_width(design, signal, " "));
                label(&Vec::from_iter(names).join("\n"))
            }
            _ => label(""),
        };
        // Of two blocks that feed each other, the one that more blocks read is set lower.
        lines.push(
            match wires.contains_key(&(to, from)) && sinks(from) > sinks(to) {
                true => format!(r#"  "{head}" -> "{tail}" [{label}, dir=back]"#),
                false => format!(r#"  "{tail}" -> "{head}" [{label}]"#),
            },
        );
    }
    Ok(lines.join("\n") + "\n}\n")
}

/// One named signal of the block diagram.
pub struct Wire<'a> {
    /// The block or port that drives it. The controller has no name here.
    pub from: Option<&'a str>,
    /// The one that reads it.
    pub to: Option<&'a str>,
    /// Its label.
    pub name: &'a str,
    /// What it carries: one signal, or the elements of an array.
    pub signals: Vec<SignalId>,
}

/// What [`datapath`] draws, for a viewer that has a layout of its own.
pub fn datapath_wires(design: &Design) -> Result<Vec<Wire<'_>>, Error> {
    let datapath = design[design.require_probes()?.datapath_clock].block;
    let wires = wires(design, datapath)?.into_iter();
    let each = wires.flat_map(|((from, to), names)| {
        names.into_iter().map(move |(name, signal)| Wire {
            from: from.name(design),
            to: to.name(design),
            name,
            signals: elements(design, signal),
        })
    });
    Ok(each.collect())
}

/// Follows each signal that the datapath drives back through any gates of its own.
fn wires(design: &Design, datapath: usize) -> Result<Wires<'_>, Error> {
    let formulas = Formulas::of(design.hierarchy(), datapath)?;
    let end = |signal| match signal {
        &SignalInfo { block, .. } if block != datapath => End::Block(block),
        _ if [CONTROL, STATUS]
            .iter()
            .any(|bus| signal.name.starts_with(bus)) =>
        {
            End::Controller
        }
        _ => End::Port(name(signal)),
    };
    let mut wires = Wires::new();
    for (&sink, &formula) in &formulas.driven {
        let sink = &design[sink];
        if sink.is_clock() || sink.role == Role::Local {
            continue;
        }
        for source in formulas.reads(formula) {
            let source = &design[source];
            // A plain wire is best described by the port that takes it.
            let named = match (end(source), end(sink)) {
                (End::Controller, _) => source,
                (_, End::Controller) => sink,
                _ if formulas.as_signal(formula).is_some() => sink,
                _ => source,
            };
            let names = wires.entry((end(source), end(sink))).or_default();
            names.insert(name(named), named);
        }
    }
    Ok(wires)
}

/// A signal's name, without its bundle or its index.
fn name(signal: &SignalInfo) -> &str {
    let mut parts = signal.name.rsplit('$');
    (parts.find(|part| part.parse::<usize>().is_err())).unwrap_or(&signal.name)
}

/// The array that a signal is in, or else the signal alone.
fn elements(design: &Design, signal: &SignalInfo) -> Vec<SignalId> {
    let is_element = |other: &&SignalInfo| name(other) == name(signal) && other.role == signal.role;
    let siblings = design.hierarchy().signals_of(signal.block);
    siblings.filter(is_element).map(|it| it.id).collect()
}

/// A signal's name and, after `gap`, its width if it is a bus: `(9 bits)`, or `(9×2 bits)`.
fn with_width(design: &Design, signal: &SignalInfo, gap: &str) -> String {
    match (name(signal), elements(design, signal).len(), signal.width) {
        (name, 1, 1) => name.into(),
        (name, 1, bits) | (name, bits, 1) => format!("{name}{gap}({bits} bits)"),
        (name, elements, bits) => format!("{name}{gap}({elements}×{bits} bits)"),
    }
}
