//! A chip with its program, ready to be simulated.

use std::sync::Arc;

use tttm_engine::{Circuit, Engine, EngineKind, Error, Keep, SignalId, inputs};

use super::bench::{Bench, Driven};
use crate::hardware::Chip;
use crate::verilog::TOP;
use crate::{Program, Slot};

/// Declares the signals that a bench reads on every cycle, and a value for each.
macro_rules! watched {
    ($($name:ident: $path:literal,)*) => {
        const PATHS: &[&str] = &[$($path),*];

        #[derive(Clone, Copy, Default)]
        pub(super) struct Watched { $(pub $name: u64,)* }

        impl Watched {
            pub fn read(engine: &mut dyn Engine, signals: &[SignalId]) -> Self {
                let mut values = [0; PATHS.len()];
                engine.read_many(signals, &mut values);
                let [$($name),*] = values;
                Self { $($name),* }
            }
        }
    };
}

watched! {
    ld: "ld",
    an: "an",
    atog: "atog",
    op: "cpu.ir.op",
    pc: "cpu.pc.address.q",
    fault: "cpu.fault",
    top: "cpu.top",
    second: "cpu.second",
    third: "cpu.datastack_alu.rest.top",
    depth: "cpu.datastack_alu.rest.depth",
    return_top: "cpu.returnstack.top",
    return_depth: "cpu.returnstack.entries.depth",
    store: "cpu.store",
    left: "bcdreg.left.digits",
    right: "bcdreg.right.digits",
}

/// What every bench of one machine needs to know.
pub(super) struct Shared {
    pub program: Program,
    pub slot: Slot,
    pub watched: Vec<SignalId>,
    pub btn: SignalId,
    pub clr: SignalId,
}

/// A chip with its program, from which any number of benches can be started.
pub struct Machine {
    circuit: Circuit,
    pub(super) shared: Arc<Shared>,
}

impl Machine {
    /// Builds the chip.
    pub fn new(program: Program, slot: Slot) -> Self {
        let chip = Chip::new(&program.code(), slot);
        let mut circuit = Circuit::with_reference(TOP, chip, inputs!(clk, clr, btn));
        let find = |path: &&str| circuit.signal(path).expect("the chip has this signal");
        let shared = Shared {
            program,
            slot,
            watched: PATHS.iter().map(find).collect(),
            btn: find(&"btn"),
            clr: find(&"clr"),
        };
        circuit.probe(shared.watched.iter().copied());
        Self {
            circuit,
            shared: Arc::new(shared),
        }
    }

    /// The hardware, for those who drive its pins themselves.
    pub fn circuit(&self) -> &Circuit {
        &self.circuit
    }

    /// Powers up a copy of the chip, on the compiled engine.
    pub fn start(&self) -> Result<Bench, Error> {
        self.start_on(EngineKind::Compiled)
    }

    /// The same, on any engine.
    pub fn start_on(&self, kind: EngineKind) -> Result<Bench, Error> {
        let engine = self.circuit.engine(kind, Keep::Pins)?;
        Ok(Bench::new(self.shared.clone(), Driven::Plain(engine)))
    }
}
