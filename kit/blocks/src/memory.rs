//! Memories that fit an FPGA's block RAM.
//!
//! They have the ports and the Verilog of rust-hdl's `SyncROM` and `RAM`. Those cannot be cloned,
//! and a snapshot of a simulation needs that.

use rust_hdl_widgets::prelude::{RAM, SyncROM};

use crate::prelude::*;

/// `contents`, and then zeros up to 2 to the power of `N` words.
fn filled<T: Synth, const N: usize>(contents: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut words = Vec::from_iter(contents);
    assert!(words.len() <= 1 << N, "the contents do not fit the memory");
    words.resize(1 << N, T::default());
    words
}

/// A read-only memory with `N` address bits, which answers after one clock edge.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Rom<T: Synth, const N: usize> {
    /// The word to read.
    pub address: Signal<In, Bits<N>>,
    /// The design's clock.
    pub clock: Signal<In, Clock>,
    /// The word at the address of the last clock edge.
    pub data: Signal<Out, T>,
    #[default(filled::<T, N>([]))]
    _words: Vec<T>,
}

impl<T: Synth, const N: usize> Rom<T, N> {
    /// Holds `contents` from address 0.
    pub fn holding(contents: impl IntoIterator<Item = T>) -> Self {
        Self {
            _words: filled::<T, N>(contents),
            ..Self::default()
        }
    }
}

impl<T: Synth, const N: usize> Logic for Rom<T, N> {
    fn update(&mut self) {
        if self.clock.pos_edge() {
            self.data.next = self._words[self.address.val().index()];
        }
    }

    fn connect(&mut self) {
        self.data.connect();
    }

    fn hdl(&self) -> Verilog {
        SyncROM::<T, N>::from(self._words.iter().copied()).hdl()
    }

    fn timing(&self) -> Vec<TimingInfo> {
        SyncROM::<T, N>::new(Default::default()).timing()
    }
}

/// A memory with `N` address bits, one port to read and one to write. It starts as all zeros.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Ram<T: Synth, const N: usize> {
    /// The word to read.
    pub read_address: Signal<In, Bits<N>>,
    /// The design's clock.
    pub read_clock: Signal<In, Clock>,
    /// What was at the read address just before the last clock edge.
    pub read_data: Signal<Out, T>,
    /// The word to write.
    pub write_address: Signal<In, Bits<N>>,
    /// The design's clock again.
    pub write_clock: Signal<In, Clock>,
    /// What to write.
    pub write_data: Signal<In, T>,
    /// Write at the next clock edge.
    pub write_enable: Signal<In, Bit>,
    #[default(filled::<T, N>([]))]
    _words: Vec<T>,
}

impl<T: Synth, const N: usize> Logic for Ram<T, N> {
    fn update(&mut self) {
        if self.read_clock.pos_edge() {
            self.read_data.next = self._words[self.read_address.val().index()];
        }
        if self.write_clock.pos_edge() && self.write_enable.val() {
            self._words[self.write_address.val().index()] = self.write_data.val();
        }
    }

    fn connect(&mut self) {
        self.read_data.connect();
    }

    fn hdl(&self) -> Verilog {
        RAM::<T, N>::from(self._words.iter().copied()).hdl()
    }

    fn timing(&self) -> Vec<TimingInfo> {
        RAM::<T, N>::default().timing()
    }
}
