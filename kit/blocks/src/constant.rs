//! A value that is fixed when the design is built.

use rust_hdl_core::prelude::{self as rust_hdl, Block, Logic, Probe, Synth};

/// rust-hdl's `Constant`, with a default of 0.
#[derive(Clone, Copy, Debug)]
pub struct Constant<T: Synth>(rust_hdl::Constant<T>);

impl<T: Synth> Constant<T> {
    /// Fixes `value`.
    pub fn new(value: T) -> Self {
        Self(rust_hdl::Constant::new(value))
    }

    /// The value.
    pub fn val(&self) -> T {
        self.0.val()
    }
}

impl<T: Synth> Default for Constant<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Synth> Logic for Constant<T> {
    fn update(&mut self) {}
}

impl<T: Synth> Block for Constant<T> {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, name: &str, probe: &mut dyn Probe) {
        self.0.accept(name, probe);
    }
}
