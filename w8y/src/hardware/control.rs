//! `control`: what each instruction does.

use super::datastack_alu::Effect;
use super::pc::Flow;
use super::prelude::*;
use super::returnstack::ReturnEffect;

/// A limit that an instruction would break. Its place in this list is the digit after `Err`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, LogicState)]
pub enum Fault {
    /// None: all is well.
    Clean,
    /// A 17th word on the data stack.
    DataOverflow,
    /// Too few words on the data stack.
    DataUnderflow,
    /// A 17th entry on the return stack.
    ReturnOverflow,
    /// No entry on the return stack.
    ReturnUnderflow,
}

impl Fault {
    /// Every one, in the order of the codes.
    pub const ALL: [Self; 5] = [
        Self::Clean,
        Self::DataOverflow,
        Self::DataUnderflow,
        Self::ReturnOverflow,
        Self::ReturnUnderflow,
    ];

    /// What it is called, in plain words.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clean => "no fault",
            Self::DataOverflow => "data stack overflow",
            Self::DataUnderflow => "data stack underflow",
            Self::ReturnOverflow => "return stack overflow",
            Self::ReturnUnderflow => "return stack underflow",
        }
    }
}

/// `control`: decodes the instruction.
///
/// It has no state. An instruction that halts or faults simply stays in `IR`, and so does the same
/// on every cycle until `clr`.
#[derive(Clone, Default, LogicBlock)]
pub struct Control {
    /// The instruction.
    pub op: Signal<In, Op>,
    /// The chip is being cleared.
    pub clear: Signal<In, Bit>,
    /// A slot of the display ends on this cycle.
    pub tick: Signal<In, Bit>,
    /// The top of the data stack is 0.
    pub top_is_zero: Signal<In, Bit>,
    /// The top of the return stack is 1.
    pub last_pass: Signal<In, Bit>,
    /// The data stack has no room for `data`.
    pub data_overflow: Signal<In, Bit>,
    /// The data stack has too little for `data`.
    pub data_underflow: Signal<In, Bit>,
    /// The return stack has no room for `returns`.
    pub return_overflow: Signal<In, Bit>,
    /// The return stack has too little for `returns`.
    pub return_underflow: Signal<In, Bit>,
    /// What the instruction does to the data stack.
    pub data: Signal<Out, Effect>,
    /// What it does to the return stack.
    pub returns: Signal<Out, ReturnEffect>,
    /// Where the program goes next.
    pub flow: Signal<Out, Flow>,
    /// The limit that it would break.
    pub fault: Signal<Out, Fault>,
    /// It takes effect at the next clock edge.
    pub enable: Signal<Out, Bit>,
    /// `MS` has slots left to count.
    is_waiting: Signal<Local, Bit>,
    is_faulty: Signal<Local, Bit>,
}

impl Logic for Control {
    #[hdl_gen]
    fn update(&mut self) {
        match self.op.val() {
            Op::Nop => self.data.next = Effect::Leave,
            Op::Halt => self.data.next = Effect::Leave,
            Op::Jump => self.data.next = Effect::Leave,
            Op::Call => self.data.next = Effect::Leave,
            Op::Return => self.data.next = Effect::Leave,
            Op::Next => self.data.next = Effect::Leave,
            Op::JumpIfZero => self.data.next = Effect::DropOne,
            Op::ToR => self.data.next = Effect::DropOne,
            Op::Number => self.data.next = Effect::Push,
            Op::Rand => self.data.next = Effect::Push,
            Op::AnyButton => self.data.next = Effect::Push,
            Op::GetButton => self.data.next = Effect::Push,
            Op::FromR => self.data.next = Effect::Push,
            Op::CopyR => self.data.next = Effect::Push,
            Op::Dup => self.data.next = Effect::Copy,
            Op::Over => self.data.next = Effect::CopySecond,
            Op::Tuck => self.data.next = Effect::CopyUnder,
            Op::Rot => self.data.next = Effect::Rotate,
            Op::Swap => self.data.next = Effect::Exchange,
            Op::Drop => self.data.next = Effect::DropOne,
            Op::Nip => self.data.next = Effect::KeepTop,
            Op::Fetch => self.data.next = Effect::Load,
            Op::Store => self.data.next = Effect::KeepSecond,
            Op::Display => self.data.next = Effect::ReadTwo,
            Op::Light => self.data.next = Effect::ReadOne,
            Op::Wait => self.data.next = Effect::CountDown,
            Op::Increment => self.data.next = Effect::Unary,
            Op::Decrement => self.data.next = Effect::Unary,
            Op::Double => self.data.next = Effect::Unary,
            Op::Halve => self.data.next = Effect::Unary,
            Op::IsZero => self.data.next = Effect::Unary,
            Op::IsNegative => self.data.next = Effect::Unary,
            Op::Invert => self.data.next = Effect::Unary,
            // The arithmetic, the logic and the comparisons of two words.
            _ => self.data.next = Effect::Binary,
        }

        match self.op.val() {
            Op::Call => self.returns.next = ReturnEffect::PushAddress,
            Op::Return => self.returns.next = ReturnEffect::Pop,
            Op::Next => self.returns.next = ReturnEffect::CountPass,
            Op::ToR => self.returns.next = ReturnEffect::PushData,
            Op::FromR => self.returns.next = ReturnEffect::Pop,
            Op::CopyR => self.returns.next = ReturnEffect::Peek,
            _ => self.returns.next = ReturnEffect::Untouched,
        }

        match self.op.val() {
            Op::Halt => self.flow.next = Flow::Stay,
            Op::Number => self.flow.next = Flow::PastOperand,
            Op::Jump => self.flow.next = Flow::ToOperand,
            Op::Call => self.flow.next = Flow::ToOperand,
            Op::Return => self.flow.next = Flow::ToCaller,
            Op::JumpIfZero => {
                if self.top_is_zero.val() {
                    self.flow.next = Flow::ToOperand;
                } else {
                    self.flow.next = Flow::PastOperand;
                }
            }
            Op::Next => {
                if self.last_pass.val() {
                    self.flow.next = Flow::PastOperand;
                } else {
                    self.flow.next = Flow::ToOperand;
                }
            }
            _ => self.flow.next = Flow::Onward,
        }

        if self.data_overflow.val() {
            self.fault.next = Fault::DataOverflow;
        } else if self.data_underflow.val() {
            self.fault.next = Fault::DataUnderflow;
        } else if self.return_overflow.val() {
            self.fault.next = Fault::ReturnOverflow;
        } else if self.return_underflow.val() {
            self.fault.next = Fault::ReturnUnderflow;
        } else {
            self.fault.next = Fault::Clean;
        }
        self.is_faulty.next = self.data_overflow.val()
            | self.data_underflow.val()
            | self.return_overflow.val()
            | self.return_underflow.val();

        // `MS` runs again and again, and takes effect once in a slot, until its count is 0.
        self.is_waiting.next = (self.op.val() == Op::Wait) & !self.top_is_zero.val();
        if self.is_faulty.val() | self.is_waiting.val() {
            self.flow.next = Flow::Stay;
        }
        self.enable.next =
            !self.is_faulty.val() & !self.clear.val() & (self.tick.val() | !self.is_waiting.val());
    }
}
