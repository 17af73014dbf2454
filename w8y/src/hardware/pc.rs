//! `PC`: the program counter.

use super::prelude::*;

/// Where the program goes after an instruction.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Flow {
    /// To the word that the ROM is showing.
    Onward,
    /// Past that word, which is this instruction's operand.
    PastOperand,
    /// To the address that the operand gives.
    ToOperand,
    /// To the address on the return stack.
    ToCaller,
    /// Nowhere: the instruction runs again.
    Stay,
}

/// `PC`: the address of the word that the ROM is showing, which is the one after the instruction.
#[derive(Clone, Default, LogicBlock)]
pub struct Pc {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Goes to address 0.
    pub clear: Signal<In, Bit>,
    /// Where to go.
    pub flow: Signal<In, Flow>,
    /// The word that the ROM is showing.
    pub operand: Signal<In, Word>,
    /// The top of the return stack.
    pub caller: Signal<In, Word>,
    /// The address after the present one.
    pub following: Signal<Out, Address>,
    /// The address for the next cycle. The ROM needs it now, since it answers a cycle late.
    pub upcoming: Signal<Out, Address>,
    address: DFF<Address>,
}

impl Logic for Pc {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, address);
        self.following.next = self.address.q.val() + 1;
        match self.flow.val() {
            Flow::Stay => self.upcoming.next = self.address.q.val(),
            Flow::ToOperand => self.upcoming.next = self.operand.val().get_bits::<10>(0),
            Flow::ToCaller => self.upcoming.next = self.caller.val().get_bits::<10>(0),
            _ => self.upcoming.next = self.following.val(),
        }
        if self.clear.val() {
            self.upcoming.next = 0.into();
        }
        self.address.d.next = self.upcoming.val();
    }
}
