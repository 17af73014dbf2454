//! The compiled engine for one chip.

use std::sync::Arc;

use crate::groups::INPUTS;
use crate::layout::{SIGNALS, UNSETTLED};
use crate::program::Program;
use crate::{Engine, SignalId};

const NOT_KEPT: &str = "an engine needs `Keep::All` to read this signal";

/// A design's machine code, and the memory of one running copy.
#[derive(Clone)]
pub struct Compiled {
    program: Arc<Program>,
    /// The program's, one pointer nearer.
    inputs: Arc<[(usize, u64)]>,
    memory: Box<[u64]>,
    /// Not 0 if an input has changed since the code last ran.
    input_changes: u64,
}

impl Compiled {
    pub(crate) fn new(program: Arc<Program>) -> Self {
        Self {
            memory: program.initial.as_slice().into(),
            inputs: program.inputs.clone(),
            program,
            input_changes: 0,
        }
    }

    /// An edge leaves all settled but the logic behind the inputs, which few output pins show.
    #[inline]
    fn settle(&mut self) {
        if self.program.shows_inputs && self.memory[UNSETTLED] | self.input_changes != 0 {
            self.run(0);
        }
    }

    #[inline(always)]
    fn gather(&self, signals: &[SignalId], values: &mut [u64]) {
        for index in 0..signals.len().min(values.len()) {
            let cell = self.program.cells[signals[index].0];
            values[index] = *self.memory.get(cell).expect(NOT_KEPT);
        }
    }
}

impl Engine for Compiled {
    #[inline]
    fn set(&mut self, pin: SignalId, value: u64) {
        let (cell, bits) = self.inputs[pin.0];
        let held = self.memory.get_mut(cell).expect("not an input pin");
        self.input_changes |= std::mem::replace(held, value & bits) ^ (value & bits);
    }

    #[inline]
    fn step(&mut self) {
        self.run(1);
    }

    #[inline]
    fn run(&mut self, cycles: u64) {
        self.memory[UNSETTLED] |= u64::from(std::mem::take(&mut self.input_changes) != 0) * INPUTS;
        self.program.function.call(&mut self.memory, cycles);
    }

    #[inline]
    fn read(&mut self, signal: SignalId) -> u64 {
        self.settle();
        let cell = self.memory.get(self.program.cells[signal.0]);
        *cell.expect(NOT_KEPT)
    }

    fn snapshot(&self) -> Box<dyn Engine> {
        Box::new(self.clone())
    }

    #[inline(always)]
    #[expect(
        clippy::needless_range_loop,
        clippy::manual_memcpy,
        reason = "an incremental build inlines neither `zip` nor `copy_from_slice`"
    )]
    fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
        self.settle();
        let first = signals.first().map_or(0, |signal| signal.0);
        let (mut gaps, end) = (0, first + signals.len());
        for index in 0..signals.len() {
            gaps |= signals[index].0 ^ (first + index);
        }
        // Signals that are declared in a row, as output pins are, lie in a row.
        if gaps == 0 && end <= self.program.in_order && values.len() == signals.len() {
            let row = &self.memory[SIGNALS + first..][..values.len()];
            for index in 0..values.len() {
                values[index] = row[index];
            }
        } else {
            self.gather(signals, values);
        }
    }

    #[inline]
    fn visit_changes(&mut self, wires: &[SignalId], visit: &mut dyn FnMut(usize, u64)) {
        self.settle();
        let program = &*self.program;
        assert!(wires.len() == program.wires.len(), "{NOT_KEPT}");
        for part in 0..wires.len().div_ceil(64) {
            let mut marks = std::mem::take(&mut self.memory[program.marks + part]);
            while marks != 0 {
                let wire = 64 * part + marks.trailing_zeros() as usize;
                visit(wire, self.memory[program.wires[wire]]);
                marks &= marks - 1;
            }
        }
    }
}
