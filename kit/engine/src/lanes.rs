//! 128 independent copies of a design, one in each bit of a vector.

use std::ops::Range;
use std::sync::Arc;

use tttm_netlist::{Gate, Gates, Lit, SignalId};

use crate::Error;
use crate::jit::{Code, Function, Value};

/// x86-64 has 16 vector registers, and a step needs one of its own.
const REGISTERS: usize = 15;

/// Memory holds one vector for each bit of the inputs, then of the outputs, then of the latches.
/// After those come the function's own.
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
        let function = Function::compile(|code| write(code, gates, &cells))?;
        Ok(Self {
            memory: vec![0; outputs.end.max(function.cells())],
            function: Arc::new(function),
            outputs,
        })
    }

    /// Gives each output bit for these input bits, as it is just before the clock edge that follows.
    #[inline(always)]
    pub fn step(&mut self, inputs: &[u128]) -> &[u128] {
        self.memory[..inputs.len()].copy_from_slice(inputs);
        self.function.call(&mut self.memory, 0);
        &self.memory[self.outputs.clone()]
    }
}

/// Writes the gates in order, and chooses which of their vectors stay in the processor's registers.
///
/// Cranelift would do that too, but knows less: a latch can be read again from its cell, and the
/// vector that is needed latest is the best to put aside.
struct Writer<'a, 'b> {
    code: &'a mut Code<'b, u128>,
    /// For each gate, the steps that are yet to read it, the last first.
    reads: Vec<Vec<usize>>,
    /// Whether each gate's vector holds the inverse of its output. That saves nearly every NOT.
    inverted: Vec<bool>,
    in_registers: Vec<(usize, Value)>,
    /// The cell of each gate that is in memory.
    cells: Vec<Option<usize>>,
    /// The cells from here on are for vectors that are put aside.
    first_spare: usize,
    spare: Vec<usize>,
    end: usize,
}

/// One thing that the function does.
#[derive(Clone, Copy)]
enum Step {
    Compute(usize),
    Store(usize, Lit),
}

/// Each result is stored as soon as it is made, but never over a latch that is yet to be read.
fn steps(gates: &Gates) -> Vec<Step> {
    let mut last_reader = Vec::from_iter(0..gates.gates.len());
    for (index, gate) in gates.gates.iter().enumerate() {
        (gate.operands()).for_each(|lit| last_reader[lit.gate()] = index);
    }
    let mut free_from = vec![0; gates.outputs.len() + gates.latches.len()];
    let mut steps = Vec::new();
    for (index, gate) in gates.gates.iter().enumerate() {
        if let Gate::Latch(latch) = gate {
            free_from[gates.outputs.len() + latch] = last_reader[index];
        }
        steps.push((index, Step::Compute(index)));
    }
    let results = gates
        .outputs
        .iter()
        .map(|(_, lit)| lit)
        .chain(&gates.latches);
    for ((cell, &lit), free_from) in (gates.inputs.len()..).zip(results).zip(free_from) {
        steps.push((lit.gate().max(free_from), Step::Store(cell, lit)));
    }
    steps.sort_by_key(|&(due, _)| due);
    steps.into_iter().map(|(_, step)| step).collect()
}

fn write(code: &mut Code<u128>, gates: &Gates, input_cells: &[usize]) {
    let (steps, first_latch) = (steps(gates), gates.inputs.len() + gates.outputs.len());
    let mut reads = vec![Vec::new(); gates.gates.len()];
    for (time, step) in steps.iter().enumerate().rev() {
        let mut read = |lit: Lit| reads[lit.gate()].push(time);
        match *step {
            Step::Compute(gate) => gates.gates[gate].operands().for_each(read),
            Step::Store(_, lit) => read(lit),
        }
    }
    let cell = |gate: &Gate| match *gate {
        Gate::Input(input) => Some(input_cells[input]),
        Gate::Latch(latch) => Some(first_latch + latch),
        _ => None,
    };
    let mut writer = Writer {
        code,
        reads,
        inverted: vec![false; gates.gates.len()],
        in_registers: Vec::new(),
        cells: gates.gates.iter().map(cell).collect(),
        first_spare: first_latch + gates.latches.len(),
        spare: Vec::new(),
        end: first_latch + gates.latches.len(),
    };
    for step in steps {
        match step {
            Step::Compute(gate) => writer.compute(gate, gates.gates[gate]),
            Step::Store(cell, lit) => writer.store(cell, lit),
        }
    }
}

impl Writer<'_, '_> {
    fn compute(&mut self, index: usize, gate: Gate) {
        let (value, inverted) = match gate {
            Gate::Input(_) | Gate::Latch(_) => return,
            Gate::False => (self.code.zero(), false),
            Gate::Xor(a, b) => {
                let [x, y] = self.fetch([a, b]);
                (
                    self.code.xor(x, y),
                    self.is_inverse(a) != self.is_inverse(b),
                )
            }
            Gate::And(a, b) => {
                // An instruction can read only its last operand from memory, and never inverts it.
                let rank = |lit: Lit| {
                    let is_held = self.in_registers.iter().any(|held| held.0 == lit.gate());
                    let is_last_read = self.reads[lit.gate()].len() == 1;
                    (!self.is_inverse(lit), !is_held && is_last_read, !is_held)
                };
                let (a, b) = if rank(a) > rank(b) { (b, a) } else { (a, b) };
                let [x, y] = self.fetch([a, b]);
                match (self.is_inverse(a), self.is_inverse(b)) {
                    (false, _) => (self.code.and(x, y), false),
                    (true, false) => (self.code.and_not(y, x), false),
                    (true, true) => (self.code.or(x, y), true),
                }
            }
        };
        self.inverted[index] = inverted;
        self.in_registers.push((index, value));
        self.make_room();
    }

    fn store(&mut self, cell: usize, lit: Lit) {
        let [value] = self.fetch([lit]);
        // The latch in this cell may yet be wanted by another store.
        if let Some(old) = self.cells.iter().position(|&held| held == Some(cell)) {
            if !self.reads[old].is_empty() {
                self.load(old);
            }
            self.cells[old] = None;
        }
        if self.is_inverse(lit) {
            let inverse = self.code.not(value);
            self.code.store(cell, inverse);
        } else {
            self.code.store(cell, value);
            self.cells[lit.gate()].get_or_insert(cell);
        }
        self.make_room();
    }

    fn is_inverse(&self, lit: Lit) -> bool {
        self.inverted[lit.gate()] != lit.is_inverted()
    }

    fn fetch<const N: usize>(&mut self, lits: [Lit; N]) -> [Value; N] {
        lits.map(|lit| {
            self.reads[lit.gate()].pop();
            self.load(lit.gate())
        })
    }

    fn load(&mut self, gate: usize) -> Value {
        if let Some(&(_, value)) = self.in_registers.iter().find(|held| held.0 == gate) {
            return value;
        }
        let value = (self.code).load(self.cells[gate].expect("it was put aside"));
        self.in_registers.push((gate, value));
        value
    }

    /// Drops the vectors that are done with, and puts others aside until the rest fit.
    fn make_room(&mut self) {
        self.in_registers.retain(|&(gate, _)| {
            let is_done = self.reads[gate].is_empty();
            let cell = self.cells[gate].take_if(|_| is_done);
            self.spare
                .extend(cell.filter(|&cell| cell >= self.first_spare));
            !is_done
        });
        while self.in_registers.len() > REGISTERS {
            let next_read = |&place: &usize| self.reads[self.in_registers[place].0].last();
            let latest = (0..self.in_registers.len()).max_by_key(next_read);
            let (gate, value) = self.in_registers.swap_remove(latest.unwrap_or_default());
            if self.cells[gate].is_none() {
                let cell = self.spare.pop().unwrap_or(self.end);
                self.end = self.end.max(cell + 1);
                self.code.store(cell, value);
                self.cells[gate] = Some(cell);
            }
        }
    }
}
