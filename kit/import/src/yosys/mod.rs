//! Reads a module that yosys has flattened, and written with `write_json`.
//!
//! It need not be optimised. It should have been through `proc`, `flatten` and `memory_collect`,
//! with `memory_map` for each memory that is written. A [`BUFFER`] for each plain assignment lets a
//! second driver be seen.

mod blame;
mod fault;
mod flip_flops;
mod influence;
mod json;
mod lower;
mod operators;
mod selectors;
mod tables;
mod trace;

use std::ops::Range;
use std::thread;

pub use self::fault::{Driver, Fault, Flaw, Place};
pub use self::json::{BUFFER, Direction};
pub use self::lower::{Labels, Lowered, Unknown};

/// Wires are followed by recursion, as deep as the logic is. Only the pages in use cost memory.
const STACK_BYTES: usize = 1 << 29;

/// A flat module.
pub struct Module(json::Module, Labels);

impl Module {
    /// Reads the one module of a JSON file.
    pub fn parse(json: &str, labels: Labels) -> Result<Self, serde_json::Error> {
        let mut file: json::File = serde_json::from_str(json)?;
        let module = file
            .modules
            .pop_first()
            .map(|(_, module)| Self(module, labels));
        module.ok_or_else(|| serde::de::Error::missing_field("a module"))
    }

    /// Each port's name, direction and width.
    pub fn ports(&self) -> impl Iterator<Item = (&str, Direction, usize)> {
        let ports = self.0.ports.iter();
        ports.map(|(name, port)| (name.as_str(), port.direction, port.bits.len()))
    }

    /// Whether a port is declared with its lowest index first, as in `[0:7]`.
    pub fn ascends(&self, port: &str) -> bool {
        self.0.ports.get(port).is_some_and(|port| port.upto != 0)
    }

    /// Turns a port end for end.
    pub fn reverse(&mut self, port: &str) {
        if let Some(port) = self.0.ports.get_mut(port) {
            port.bits.reverse();
        }
    }

    /// The path of each wire that the source names.
    pub fn signals(&self) -> impl Iterator<Item = &str> {
        self.0.named().map(|(name, _)| name.as_str())
    }

    /// A parameter's value, if it is a whole number.
    pub fn parameter(&self, name: &str) -> Option<u64> {
        u64::from_str_radix(self.0.parameter_default_values.get(name)?, 2).ok()
    }

    /// The name and the place of one of its [`Lowered::unknowns`].
    pub fn describe(&self, unknown: &Unknown) -> Fault {
        unknown.fault(&self.0)
    }

    /// Its graph, with 0 for every `x`. `name` is to stand for it, and `clock` is its one clock pin.
    pub fn lower(&self, name: &str, clock: &str) -> Result<Lowered, Fault> {
        self.lower_with_ones(name, clock, 0..0)
    }

    /// The same, but with ones for this part of [`Lowered::unknowns`].
    pub fn lower_with_ones(
        &self,
        name: &str,
        clock: &str,
        ones: Range<usize>,
    ) -> Result<Lowered, Fault> {
        thread::scope(|scope| {
            let deep = thread::Builder::new().stack_size(STACK_BYTES);
            let work =
                deep.spawn_scoped(scope, || lower::lower(&self.0, &self.1, name, clock, ones));
            tttm_support::parallel::join(work.expect("a thread can be started"))
        })
    }
}
