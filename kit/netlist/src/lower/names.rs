//! What the names in one block's statements refer to.

use evalexpr::{ContextWithMutableVariables, HashMapContext};
use rust_hdl_core::prelude::{TypeDescriptor, TypeKind};
use rustc_hash::FxHashMap;

use crate::{Hierarchy, Role, SignalInfo};

#[derive(Clone, Copy)]
pub enum Meaning<'a> {
    Signal(&'a SignalInfo),
    /// An enum's variant or a loop's counter.
    Number(u64),
}

pub struct Names<'a> {
    fixed: FxHashMap<String, Meaning<'a>>,
    /// The counters of the loops being unrolled, innermost last.
    pub counters: Vec<(String, usize)>,
}

impl<'a> Names<'a> {
    /// A block sees its own signals and its children's ports.
    pub fn of(hierarchy: &'a Hierarchy, block: usize) -> Self {
        let mut names = Self {
            fixed: FxHashMap::default(),
            counters: Vec::new(),
        };
        for signal in hierarchy.signals_of(block) {
            names.add(signal.name.clone(), signal);
        }
        for &child in &hierarchy.blocks[block].children {
            for port in hierarchy.signals_of(child) {
                if matches!(port.role, Role::Input | Role::Output) {
                    let child = &hierarchy.blocks[child].name;
                    names.add(format!("{child}${}", port.name), port);
                }
            }
        }
        names
    }

    fn add(&mut self, name: String, signal: &'a SignalInfo) {
        self.fixed.insert(name, Meaning::Signal(signal));
        self.add_variants(&signal.descriptor);
    }

    fn add_variants(&mut self, descriptor: &TypeDescriptor) {
        match &descriptor.kind {
            TypeKind::Enum(variants) => {
                for (code, variant) in (0..).zip(variants) {
                    let name = variant.replace("::", "$");
                    self.fixed.insert(name, Meaning::Number(code));
                }
            }
            TypeKind::Composite(fields) => {
                for field in fields {
                    self.add_variants(&field.kind);
                }
            }
            TypeKind::Bits(_) | TypeKind::Signed(_) => {}
        }
    }

    /// Looks up a name as the macro spells it, such as `square[n+1]$d$next`.
    pub fn find(&self, name: &str) -> Result<Meaning<'a>, String> {
        if let Some((_, count)) = self.counters.iter().rfind(|(counter, _)| counter == name) {
            return Ok(Meaning::Number(*count as u64));
        }
        let flat = self.flatten(name.strip_suffix("$next").unwrap_or(name));
        flat.and_then(|flat| self.fixed.get(&flat).copied())
            .ok_or_else(|| {
                format!(
                    "`{}` is not a signal, a `Constant` or a variant that the block can see",
                    name.replace('$', ".")
                )
            })
    }

    fn flatten(&self, name: &str) -> Option<String> {
        let Some((array, rest)) = name.split_once('[') else {
            return Some(name.into());
        };
        let (index, field) = rest.split_once(']')?;
        let mut context = HashMapContext::new();
        for (counter, count) in &self.counters {
            context
                .set_value(counter.clone(), (*count as i64).into())
                .ok()?;
        }
        let index = evalexpr::eval_int_with_context(index, &context).ok()?;
        Some(format!("{array}${index}{field}"))
    }
}
