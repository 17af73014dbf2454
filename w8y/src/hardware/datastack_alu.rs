//! `DataStack_ALU`: the data stack, with the ALU on its top two words.

use super::alu::Alu;
use super::prelude::*;
use super::stack::Stack;

/// What an instruction does to the data stack. The top is on the right.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Effect {
    /// `--`
    Leave,
    /// `-- pushed`
    Push,
    /// `a -- a a`
    Copy,
    /// `a -- a`
    ReadOne,
    /// `a -- result`
    Unary,
    /// `a --`
    DropOne,
    /// `address -- word`
    Load,
    /// `0 --`, or else `a -- result`
    CountDown,
    /// `a b -- a b`
    ReadTwo,
    /// `a b -- b a`
    Exchange,
    /// `a b -- a b a`
    CopySecond,
    /// `a b -- b a b`
    CopyUnder,
    /// `a b -- result`
    Binary,
    /// `a b -- a`
    KeepSecond,
    /// `a b -- b`
    KeepTop,
    /// `a b c -- b c a`
    Rotate,
}

/// `DataStack_ALU`: 16 words, of which the top three can all change in one cycle.
#[derive(Clone, Default, LogicBlock)]
pub struct DataStackAlu {
    /// The chip's clock.
    pub clock: Signal<In, Clock>,
    /// Empties it.
    pub clear: Signal<In, Bit>,
    /// The instruction, for the ALU.
    pub op: Signal<In, Op>,
    /// What the instruction would do.
    pub effect: Signal<In, Effect>,
    /// Do it at the next clock edge.
    pub enable: Signal<In, Bit>,
    /// The word to push, and 0 for any other effect.
    pub pushed: Signal<In, Word>,
    /// The RAM's answer, which comes on the cycle after a load.
    pub loaded: Signal<In, Word>,
    /// The top word.
    pub top: Signal<Out, Word>,
    /// The word under it.
    pub second: Signal<Out, Word>,
    /// The top word is 0.
    pub is_zero: Signal<Out, Bit>,
    /// The effect would make a 17th word.
    pub overflow: Signal<Out, Bit>,
    /// The effect needs more words than there are.
    pub underflow: Signal<Out, Bit>,
    /// The top word, unless the last cycle was a load.
    t: DFF<Word>,
    was_load: DFF<Bit>,
    /// The second word.
    n: DFF<Word>,
    /// The third word and those beneath it. Its depth counts the top two as well.
    rest: Stack,
    alu: Alu,
    /// The word that comes up to the top.
    moved: Signal<Local, Word>,
    keeps_top: Signal<Local, Bit>,
    grows: Signal<Local, Bit>,
    shrinks: Signal<Local, Bit>,
    /// How many words the effect reads.
    needs: Signal<Local, Bits<2>>,
}

impl Logic for DataStackAlu {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, t, was_load, n, rest);
        if self.was_load.q.val() {
            self.top.next = self.loaded.val();
        } else {
            self.top.next = self.t.q.val();
        }
        self.second.next = self.n.q.val();
        self.is_zero.next = !self.top.val().any();
        self.alu.op.next = self.op.val();
        self.alu.top.next = self.top.val();
        self.alu.second.next = self.second.val();

        // The limits.
        match self.effect.val() {
            Effect::Leave => self.needs.next = 0.into(),
            Effect::Push => self.needs.next = 0.into(),
            Effect::Copy => self.needs.next = 1.into(),
            Effect::ReadOne => self.needs.next = 1.into(),
            Effect::Unary => self.needs.next = 1.into(),
            Effect::DropOne => self.needs.next = 1.into(),
            Effect::Load => self.needs.next = 1.into(),
            Effect::CountDown => self.needs.next = 1.into(),
            Effect::Rotate => self.needs.next = 3.into(),
            _ => self.needs.next = 2.into(),
        }
        self.grows.next = (self.effect.val() == Effect::Push)
            | (self.effect.val() == Effect::Copy)
            | (self.effect.val() == Effect::CopySecond)
            | (self.effect.val() == Effect::CopyUnder);
        self.shrinks.next = (self.effect.val() == Effect::DropOne)
            | (self.effect.val() == Effect::Binary)
            | (self.effect.val() == Effect::KeepSecond)
            | (self.effect.val() == Effect::KeepTop)
            | ((self.effect.val() == Effect::CountDown) & self.is_zero.val());
        self.overflow.next = self.grows.val() & self.rest.depth.val().get_bit(4);
        self.underflow.next = !self.rest.depth.val().get_bits::<3>(2).any()
            & (self.rest.depth.val().get_bits::<2>(0) < self.needs.val());

        // The top word. Of its three sources, those that are not in use are 0.
        match self.effect.val() {
            Effect::DropOne => self.moved.next = self.second.val(),
            Effect::Exchange => self.moved.next = self.second.val(),
            Effect::CopySecond => self.moved.next = self.second.val(),
            Effect::KeepSecond => self.moved.next = self.second.val(),
            Effect::Rotate => self.moved.next = self.rest.top.val(),
            Effect::CountDown => {
                if self.is_zero.val() {
                    self.moved.next = self.second.val();
                } else {
                    self.moved.next = 0.into();
                }
            }
            _ => self.moved.next = 0.into(),
        }
        self.keeps_top.next = (self.effect.val() == Effect::Leave)
            | (self.effect.val() == Effect::Copy)
            | (self.effect.val() == Effect::ReadOne)
            | (self.effect.val() == Effect::ReadTwo)
            | (self.effect.val() == Effect::CopyUnder)
            | (self.effect.val() == Effect::KeepTop);
        if self.keeps_top.val() | !self.enable.val() {
            self.t.d.next = self.top.val();
        } else {
            self.t.d.next = self.alu.result.val() | self.pushed.val() | self.moved.val();
        }
        self.was_load.d.next = self.enable.val() & (self.effect.val() == Effect::Load);

        // The second.
        self.n.d.next = self.second.val();
        if self.enable.val() {
            if self.shrinks.val() {
                self.n.d.next = self.rest.top.val();
            } else if (self.grows.val() & (self.effect.val() != Effect::CopyUnder))
                | (self.effect.val() == Effect::Exchange)
                | (self.effect.val() == Effect::Rotate)
            {
                self.n.d.next = self.top.val();
            }
        }

        // The rest.
        self.rest.clear.next = self.clear.val();
        self.rest.push.next = self.enable.val() & self.grows.val();
        self.rest.pop.next = self.enable.val() & self.shrinks.val();
        if !self.enable.val() {
            self.rest.word.next = self.rest.top.val();
        } else if self.effect.val() == Effect::CopyUnder {
            self.rest.word.next = self.top.val();
        } else if self.grows.val() | (self.effect.val() == Effect::Rotate) {
            self.rest.word.next = self.second.val();
        } else {
            self.rest.word.next = self.rest.top.val();
        }
    }
}
