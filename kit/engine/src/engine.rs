//! The one interface through which a simulated design is driven.

use crate::SignalId;

/// One running copy of a design, standing between two rising clock edges.
pub trait Engine: Send {
    /// Drives an input pin. Bits that the pin does not have are dropped.
    ///
    /// # Panics
    /// If `pin` is not an input pin of the design, or is its clock.
    fn set(&mut self, pin: SignalId, value: u64);

    /// Gives the clock one rising edge.
    fn step(&mut self);

    /// A signal's settled value. An enum reads as its variant's place, from 0.
    ///
    /// # Panics
    /// May panic if the engine was told not to [`Keep`] the signal.
    fn read(&mut self, signal: SignalId) -> u64;

    /// An independent copy, in the same state.
    fn snapshot(&self) -> Box<dyn Engine>;

    /// [`Self::step`], many times.
    fn run(&mut self, cycles: u64) {
        for _ in 0..cycles {
            self.step();
        }
    }

    /// [`Self::read`], for many signals.
    fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
        for (signal, value) in signals.iter().zip(values) {
            *value = self.read(*signal);
        }
    }

    /// Gives the number and the value of each wire that may have changed since the last call, in
    /// order. `wires` is [`Circuit::wires`](crate::Circuit::wires).
    #[doc(hidden)]
    fn visit_changes(&mut self, wires: &[SignalId], visit: &mut dyn FnMut(usize, u64)) {
        let mut values = vec![0; wires.len()];
        self.read_many(wires, &mut values);
        (values.into_iter().enumerate()).for_each(|(wire, value)| visit(wire, value));
    }
}

macro_rules! forward_engine {
    ($pointer:ty) => {
        impl<E: Engine + ?Sized> Engine for $pointer {
            fn set(&mut self, pin: SignalId, value: u64) {
                (**self).set(pin, value);
            }

            fn step(&mut self) {
                (**self).step();
            }

            fn read(&mut self, signal: SignalId) -> u64 {
                (**self).read(signal)
            }

            fn snapshot(&self) -> Box<dyn Engine> {
                (**self).snapshot()
            }

            fn run(&mut self, cycles: u64) {
                (**self).run(cycles);
            }

            fn read_many(&mut self, signals: &[SignalId], values: &mut [u64]) {
                (**self).read_many(signals, values);
            }

            fn visit_changes(&mut self, wires: &[SignalId], visit: &mut dyn FnMut(usize, u64)) {
                (**self).visit_changes(wires, visit);
            }
        }
    };
}

forward_engine!(Box<E>);
forward_engine!(&mut E);

/// Which simulator runs the hardware. Both give the same value for every signal on every cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// The design, lowered to a netlist and compiled to machine code.
    #[default]
    Compiled,
    /// rust-hdl's own simulator: slow, and the reference.
    RustHdl,
}

/// Which signals an engine must be able to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keep {
    /// The pins. This is the faster.
    Pins,
    /// Every signal.
    All,
}
