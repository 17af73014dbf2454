//! The ALU of `DataStack_ALU`.

use super::prelude::*;

/// Computes with the top two words of the data stack. One adder serves every sum and comparison.
#[derive(Clone, Default, LogicBlock)]
pub struct Alu {
    /// The instruction.
    pub op: Signal<In, Op>,
    /// The top word.
    pub top: Signal<In, Word>,
    /// The word under it.
    pub second: Signal<In, Word>,
    /// The new top word. It is 0 for an instruction that does not compute.
    pub result: Signal<Out, Word>,
    /// What is added to the top word.
    addend: Signal<Local, Word>,
    /// With the carry in bit 12.
    sum: Signal<Local, Bits<13>>,
    both: Signal<Local, Word>,
    just_one: Signal<Local, Word>,
    equal: Signal<Local, Bit>,
    less: Signal<Local, Bit>,
    /// The answer of a comparison.
    flag: Signal<Local, Bit>,
}

impl Logic for Alu {
    #[hdl_gen]
    fn update(&mut self) {
        match self.op.val() {
            Op::Add => self.addend.next = self.second.val(),
            Op::Increment => self.addend.next = 1.into(),
            Op::Invert => self.addend.next = 0.into(),
            Op::Decrement => self.addend.next = 0xfff.into(),
            Op::Wait => self.addend.next = 0xfff.into(),
            // `!a + b` is `!(a - b)`, and carries just when a is below b.
            _ => self.addend.next = !self.second.val(),
        }
        self.sum.next = bit_cast::<13, 12>(self.addend.val()) + bit_cast::<13, 12>(self.top.val());

        // Where the signs differ, the signed order is the reverse of the unsigned.
        self.less.next =
            self.sum.val().get_bit(12) ^ self.second.val().get_bit(11) ^ self.top.val().get_bit(11);
        self.equal.next = self.second.val() == self.top.val();
        match self.op.val() {
            Op::Equal => self.flag.next = self.equal.val(),
            Op::NotEqual => self.flag.next = !self.equal.val(),
            Op::Less => self.flag.next = self.less.val(),
            Op::NotLess => self.flag.next = !self.less.val(),
            Op::Greater => self.flag.next = !(self.less.val() | self.equal.val()),
            Op::NotGreater => self.flag.next = self.less.val() | self.equal.val(),
            Op::Below => self.flag.next = self.sum.val().get_bit(12),
            Op::IsZero => self.flag.next = !self.top.val().any(),
            Op::IsNegative => self.flag.next = self.top.val().get_bit(11),
            _ => self.flag.next = false,
        }

        match self.op.val() {
            Op::Add => self.result.next = self.sum.val().get_bits::<12>(0),
            Op::Increment => self.result.next = self.sum.val().get_bits::<12>(0),
            Op::Decrement => self.result.next = self.sum.val().get_bits::<12>(0),
            Op::Wait => {
                if self.top.val().any() {
                    self.result.next = self.sum.val().get_bits::<12>(0);
                } else {
                    self.result.next = 0.into();
                }
            }
            Op::Subtract => self.result.next = !self.sum.val().get_bits::<12>(0),
            Op::Invert => self.result.next = !self.sum.val().get_bits::<12>(0),
            Op::Double => self.result.next = self.top.val() << 1,
            Op::Halve => self.result.next = (self.top.val() >> 1) | (self.top.val() & 0x800),
            _ => self.result.next = 0.into(),
        }
        // OR is what AND and XOR give between them.
        self.both.next = 0.into();
        if (self.op.val() == Op::And) | (self.op.val() == Op::Or) {
            self.both.next = self.second.val() & self.top.val();
        }
        self.just_one.next = 0.into();
        if (self.op.val() == Op::Xor) | (self.op.val() == Op::Or) {
            self.just_one.next = self.second.val() ^ self.top.val();
        }
        self.result.next = self.result.val() | (self.both.val() | self.just_one.val());
        if self.flag.val() {
            self.result.next = 0xfff.into();
        }
    }
}
