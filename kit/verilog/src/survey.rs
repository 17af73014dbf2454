//! What a [`Hierarchy`] leaves out, since a simulator has no use for it.

use std::collections::{HashMap, HashSet};

use rust_hdl_core::prelude::*;
use tttm_netlist::{Hierarchy, Role, SignalInfo};

#[derive(Default)]
pub struct Survey {
    tristate: HashSet<usize>,
    /// By block. It comes from the text, since `q` may have moved on in a simulation.
    first_values: HashMap<usize, u64>,
    blocks: usize,
    signals: usize,
}

impl Survey {
    pub fn of(top: &dyn Block) -> Self {
        let mut survey = Self::default();
        top.accept("", &mut survey);
        survey
    }

    /// Whether a block's signals, or its children's ports, are beyond our trees.
    pub fn is_exotic(&self, hierarchy: &Hierarchy, block: usize) -> bool {
        let children = hierarchy.blocks[block].children.iter();
        let ports = children.flat_map(|&child| hierarchy.signals_of(child));
        let ports = ports.filter(|signal| crate::names::is_port(signal));
        hierarchy.signals_of(block).chain(ports).any(|signal| {
            self.tristate.contains(&signal.id.0)
                || is_signed(&signal.descriptor)
                || signal.width == 0
                || signal.width > 64 && signal.role == Role::Constant
        })
    }

    /// The value of a constant, or that of a flip-flop's `q` at power-up.
    pub fn first_value(&self, signal: &SignalInfo) -> u64 {
        match signal.role {
            Role::Constant => signal.initial,
            _ => self.first_values.get(&signal.block).copied().unwrap_or(0),
        }
    }
}

fn is_signed(descriptor: &TypeDescriptor) -> bool {
    match &descriptor.kind {
        TypeKind::Signed(_) => true,
        TypeKind::Composite(fields) => fields.iter().any(|field| is_signed(&field.kind)),
        TypeKind::Bits(_) | TypeKind::Enum(_) => false,
    }
}

/// The number in `initial begin q = 4'h9; end`.
fn first_value(verilog: &str) -> Option<u64> {
    let (_, digits) = verilog.split_once(';')?.0.rsplit_once('\'')?;
    let radix = if digits.starts_with('b') { 2 } else { 16 };
    u64::from_str_radix(digits.get(1..)?.trim(), radix).ok()
}

impl Probe for Survey {
    fn visit_start_scope(&mut self, _: &str, node: &dyn Block) {
        if let Verilog::Custom(text) = node.hdl() {
            (self.first_values).extend(first_value(&text).map(|value| (self.blocks, value)));
        }
        self.blocks += 1;
    }

    fn visit_atom(&mut self, _: &str, atom: &dyn Atom) {
        if atom.kind() == AtomKind::InOutParameter {
            self.tristate.insert(self.signals);
        }
        self.signals += 1;
    }
}
