//! `IR`: the instruction register.

use super::pc::Flow;
use super::prelude::*;

/// `IR`: the instruction that is running, while the ROM fetches the word after it.
///
/// If that word is not the next to run, a `Nop` fills the cycle in which the right one is fetched.
#[derive(Clone, Default, LogicBlock)]
pub struct Ir {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Loads a `Nop`.
    pub clear: Signal<In, Bit>,
    /// Where the program is going.
    pub flow: Signal<In, Flow>,
    /// The word that the ROM is showing.
    pub fetched: Signal<In, Word>,
    /// The instruction.
    pub op: Signal<Out, Op>,
    held: DFF<Op>,
}

impl Logic for Ir {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, held);
        self.op.next = self.held.q.val();
        match self.flow.val() {
            Flow::Onward => self.held.d.next = self.fetched.val().get_bits::<6>(0).into(),
            Flow::Stay => {}
            _ => self.held.d.next = Op::Nop,
        }
        if self.clear.val() {
            self.held.d.next = Op::Nop;
        }
    }
}
