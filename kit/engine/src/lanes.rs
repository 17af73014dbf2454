//! 128 independent copies of a design, one in each bit of a vector.

use std::ops::Range;
use std::sync::Arc;

use tttm_netlist::{Gate, Gates, Lit, SignalId};

use crate::Error;
use crate::jit::{Code, Function, Value};

/// Memory holds one vector for each bit of the inputs, then of the outputs, then of the latches.
#[derive(Clone)]
pub struct Lanes {
    function: Arc<Function<u128>>,
    memory: Vec<u128>,
    outputs: Range<usize>,
}

impl Lanes {
    /// `inputs` lists every input pin and its width, in the order that [`Self::step`] is to take.
    pub fn compile(gates: &Gates, inputs: &[(SignalId, usize)]) -> Result<Self, Error> {
        let bits = |&(pin, width)| (0..width).map(move |bit| (pin, bit));
        let order: Vec<_> = inputs.iter().flat_map(bits).collect();
        let cell = |bit| order.iter().position(|listed| listed == bit);
        let cells: Option<Vec<_>> = gates.inputs.iter().map(cell).collect();
        let cells = cells.expect("every input pin is listed");
        let outputs = order.len()..order.len() + gates.outputs.len();
        Ok(Self {
            function: Arc::new(Function::compile(|code| write(code, gates, &cells))?),
            memory: vec![0; outputs.end + gates.latches.len()],
            outputs,
        })
    }

    /// Gives each output bit for these input bits, as it is just before the clock edge that follows.
    #[inline]
    pub fn step(&mut self, inputs: &[u128]) -> &[u128] {
        self.memory[..inputs.len()].copy_from_slice(inputs);
        self.function.call(&mut self.memory, 0);
        &self.memory[self.outputs.clone()]
    }
}

/// A vector that holds a gate's output, or the inverse. Keeping track saves nearly every NOT.
#[derive(Clone, Copy)]
struct Held {
    value: Value,
    inverted: bool,
}

fn write(code: &mut Code<u128>, gates: &Gates, input_cells: &[usize]) {
    let first_latch = gates.inputs.len() + gates.outputs.len();
    let outputs = gates.outputs.iter().map(|(_, lit)| lit);
    let mut results: Vec<(usize, Lit)> = (gates.inputs.len()..)
        .zip(outputs.chain(&gates.latches).copied())
        .collect();
    // Store each result as soon as it is made, but never over a latch that is yet to be loaded.
    let mut loaded_at = vec![0; first_latch + gates.latches.len()];
    for (index, gate) in gates.gates.iter().enumerate() {
        if let Gate::Latch(latch) = gate {
            loaded_at[first_latch + latch] = index;
        }
    }
    let due = |&(cell, lit): &(usize, Lit)| lit.gate().max(loaded_at[cell]);
    results.sort_by_key(due);
    let mut results = results.into_iter().peekable();

    let mut held: Vec<Held> = Vec::with_capacity(gates.gates.len());
    let find = |held: &[Held], lit: Lit| Held {
        inverted: held[lit.gate()].inverted != lit.is_inverted(),
        ..held[lit.gate()]
    };
    for (index, gate) in gates.gates.iter().enumerate() {
        let (value, inverted) = match *gate {
            Gate::False => (code.zero(), false),
            Gate::Input(input) => (code.load(input_cells[input]), false),
            Gate::Latch(latch) => (code.load(first_latch + latch), false),
            Gate::And(a, b) => {
                let (a, b) = (find(&held, a), find(&held, b));
                match (a.inverted, b.inverted) {
                    (false, false) => (code.and(a.value, b.value), false),
                    (false, true) => (code.and_not(a.value, b.value), false),
                    (true, false) => (code.and_not(b.value, a.value), false),
                    (true, true) => (code.or(a.value, b.value), true),
                }
            }
            Gate::Xor(a, b) => {
                let (a, b) = (find(&held, a), find(&held, b));
                (code.xor(a.value, b.value), a.inverted != b.inverted)
            }
        };
        held.push(Held { value, inverted });
        while let Some((cell, lit)) = results.next_if(|result| due(result) == index) {
            let Held { value, inverted } = find(&held, lit);
            let value = if inverted { code.not(value) } else { value };
            code.store(cell, value);
        }
    }
}
