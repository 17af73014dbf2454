//! `ReturnStack`: return addresses and loop counts.

use super::prelude::*;
use super::stack::Stack;

/// What an instruction does to the return stack.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum ReturnEffect {
    /// Nothing.
    Untouched,
    /// Reads the top entry.
    Peek,
    /// Drops the top entry.
    Pop,
    /// Drops a 1, and takes 1 from anything else.
    CountPass,
    /// Pushes the top of the data stack.
    PushData,
    /// Pushes the address to return to.
    PushAddress,
}

/// `ReturnStack`: 16 entries, one for each call and each running `FOR`.
#[derive(Clone, Default, LogicBlock)]
pub struct ReturnStack {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Empties it.
    pub clear: Signal<In, Bit>,
    /// What the instruction would do.
    pub effect: Signal<In, ReturnEffect>,
    /// Do it at the next clock edge.
    pub enable: Signal<In, Bit>,
    /// The top of the data stack.
    pub data: Signal<In, Word>,
    /// Where a call would return to.
    pub address: Signal<In, Address>,
    /// The top entry.
    pub top: Signal<Out, Word>,
    /// The top entry is 1, so a loop is on its last pass.
    pub is_one: Signal<Out, Bit>,
    /// The effect would make a 17th entry.
    pub overflow: Signal<Out, Bit>,
    /// The effect needs an entry, and there is none.
    pub underflow: Signal<Out, Bit>,
    entries: Stack,
    grows: Signal<Local, Bit>,
    counts: Signal<Local, Bit>,
    /// -1 or 0.
    change: Signal<Local, Word>,
}

impl Logic for ReturnStack {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, entries);
        self.top.next = self.entries.top.val();
        self.is_one.next = self.top.val() == 1;
        self.grows.next = (self.effect.val() == ReturnEffect::PushData)
            | (self.effect.val() == ReturnEffect::PushAddress);
        self.counts.next = self.effect.val() == ReturnEffect::CountPass;

        self.overflow.next = self.grows.val() & self.entries.depth.val().get_bit(4);
        self.underflow.next = (self.effect.val() != ReturnEffect::Untouched)
            & !self.grows.val()
            & !self.entries.depth.val().any();

        self.entries.clear.next = self.clear.val();
        self.entries.push.next = self.enable.val() & self.grows.val();
        self.entries.pop.next = self.enable.val()
            & ((self.effect.val() == ReturnEffect::Pop) | (self.counts.val() & self.is_one.val()));

        // A count is refused only when the stack is empty, so it need not wait for `enable`.
        if self.counts.val() {
            self.change.next = 0xfff.into();
        } else {
            self.change.next = 0.into();
        }
        if !(self.enable.val() & self.grows.val()) {
            self.entries.word.next = self.top.val() + self.change.val();
        } else if self.effect.val() == ReturnEffect::PushData {
            self.entries.word.next = self.data.val();
        } else {
            self.entries.word.next = bit_cast::<12, 10>(self.address.val());
        }
    }
}
