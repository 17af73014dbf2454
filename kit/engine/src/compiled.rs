//! The compiled engine for one chip.

use std::sync::Arc;

use crate::layout::UNSETTLED;
use crate::program::Program;
use crate::schedule::INPUTS;
use crate::{Engine, SignalId};

const NOT_KEPT: &str = "an engine needs `Keep::All` to read this signal";

/// A design's machine code, and the memory of one running copy.
#[derive(Clone)]
pub struct Compiled {
    program: Arc<Program>,
    memory: Box<[u64]>,
}

impl Compiled {
    pub(crate) fn new(program: Arc<Program>) -> Self {
        Self {
            memory: program.initial.as_slice().into(),
            program,
        }
    }

    #[inline]
    fn settle(&mut self) {
        if self.memory[UNSETTLED] != 0 {
            self.program.function.call(&mut self.memory, 0);
        }
    }
}

impl Engine for Compiled {
    #[inline]
    fn set(&mut self, pin: SignalId, value: u64) {
        let bits = self.program.settable[pin.0];
        assert!(bits != 0, "not an input pin");
        let old = std::mem::replace(&mut self.memory[self.program.cells[pin.0]], value & bits);
        self.memory[UNSETTLED] |= if old == value & bits { 0 } else { INPUTS };
    }

    #[inline]
    fn step(&mut self) {
        self.program.function.call(&mut self.memory, 1);
    }

    #[inline]
    fn run(&mut self, cycles: u64) {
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

    #[inline]
    fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
        self.settle();
        let (memory, cells) = (&self.memory[..], &self.program.cells[..]);
        for (signal, value) in signals.iter().zip(values) {
            *value = *memory.get(cells[signal.0]).expect(NOT_KEPT);
        }
    }
}
