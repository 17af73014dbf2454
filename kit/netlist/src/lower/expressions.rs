//! Turns one expression into nodes, with the widths that Rust gives it rather than Verilog's.
//!
//! The macro drops `.index()` and `.to_bits()`, so arithmetic on a `usize`, which does not wrap,
//! looks like arithmetic on `Bits`, which does. Its place tells them apart: a bit's position is a
//! `usize`, and so are operands whose widths differ.

use rust_hdl_core::ast::{VerilogExpression as Expression, VerilogOp, VerilogOpUnary};

use super::names::Meaning;
use super::statements::Runner;
use crate::{Op, Word, literal_value, mask};

#[derive(Clone, Copy)]
pub struct Value {
    pub word: Word,
    /// None for a bare number, which takes the width of whatever it meets.
    width: Option<usize>,
}

const AMBIGUOUS: &str = "rust-hdl drops `.index()`, so it is unclear whether the arithmetic in \
    brackets beside it wraps; do it on `Bits`, widened by `bit_cast`, in a `Local`";

fn sized(word: Word, width: usize) -> Value {
    Value {
        word,
        width: Some(width),
    }
}

impl Runner<'_> {
    pub fn evaluate(&mut self, expression: &Expression) -> Result<Value, String> {
        Ok(match expression {
            Expression::Signal(name) => match self.names.find(name)? {
                Meaning::Signal(signal) => sized(self.read(signal)?, signal.width),
                Meaning::Number(number) => self.number(number),
            },
            Expression::Literal(literal) => {
                let value = literal_value(literal).ok_or("a literal is wider than 64 bits")?;
                let is_bool = literal.to_string().starts_with("1'");
                Value {
                    width: is_bool.then_some(1),
                    ..self.number(value)
                }
            }
            Expression::Paren(inner) => self.evaluate(inner)?,
            Expression::Cast(inner, width) => {
                let inner = self.evaluate(inner)?;
                self.cut(inner.word, Some(*width))?
            }
            Expression::Unary(op, operand) => {
                let operand = self.evaluate(operand)?;
                self.unary(op, operand)?
            }
            Expression::Binary(left, op, right) => {
                let (a, b) = (self.evaluate(left)?, self.evaluate(right)?);
                let is_shift = matches!(op, VerilogOp::Shl | VerilogOp::Shr);
                if is_shift || self.fits(a, b) && self.fits(b, a) {
                    self.binary(a, op, b)?
                } else {
                    self.as_usize(expression)?
                }
            }
            Expression::Index(whole, index) => self.slice(whole, 1, index)?,
            Expression::Slice(whole, width, offset) => self.slice(whole, *width, offset)?,
            Expression::IndexReplace(whole, index, bit) => {
                let whole = self.evaluate(whole)?;
                let (index, bit) = (self.position(index)?, self.evaluate(bit)?);
                let word = self.splice(whole.word, 1, index, bit.word);
                self.cut(word, whole.width)?
            }
            Expression::Signed(_) | Expression::Unsigned(_) => {
                return Err("signed arithmetic is not supported".into());
            }
        })
    }

    /// The value to store in `width` bits. One of another width has come by way of a `usize`.
    pub fn evaluate_for(&mut self, expression: &Expression, width: usize) -> Result<Word, String> {
        match self.evaluate(expression)? {
            value if value.width.is_none_or(|own| own == width) => Ok(value.word),
            _ => Ok(self.as_usize(expression)?.word),
        }
    }

    /// A bit's position. Brackets around all of it can only be there for an `.index()`.
    pub fn position(&mut self, expression: &Expression) -> Result<Word, String> {
        match expression {
            Expression::Paren(inner) => Ok(self.evaluate(inner)?.word),
            _ => Ok(self.as_usize(expression)?.word),
        }
    }

    /// Evaluates what is known to be a `usize`, or a comparison of two.
    fn as_usize(&mut self, expression: &Expression) -> Result<Value, String> {
        let word = match expression {
            Expression::Binary(left, op, right) => {
                let (left, right) = (self.as_usize(left)?, self.as_usize(right)?);
                return self.binary(left, op, right);
            }
            // The `.index()` may stand inside the brackets or after them.
            Expression::Paren(inner) => match (self.as_usize(inner)?, self.evaluate(inner)?) {
                (unwrapped, wrapped) if unwrapped.word == wrapped.word => wrapped.word,
                _ => return Err(AMBIGUOUS.into()),
            },
            _ => self.evaluate(expression)?.word,
        };
        Ok(Value { word, width: None })
    }

    /// Whether `value` could be of the same `Bits` type as `other`.
    fn fits(&self, value: Value, other: Value) -> bool {
        match (value.width, other.width) {
            (Some(own), Some(width)) => own == width,
            (None, Some(width)) => self.words.reach(value.word) <= mask(width),
            (_, None) => true,
        }
    }

    /// `whole` with `part` in its `width` bits from `offset` up.
    pub fn splice(&mut self, whole: Word, width: usize, offset: Word, part: Word) -> Word {
        let field = self.words.constant(mask(width));
        let field = self.shift(Op::Shl, field, offset);
        let others = self.words.with_constant(Op::Xor, field, u64::MAX);
        let kept = self.words.binary(Op::And, whole, others);
        let part = self.shift(Op::Shl, part, offset);
        self.words.binary(Op::Or, kept, part)
    }

    fn number(&mut self, value: u64) -> Value {
        Value {
            word: self.words.constant(value),
            width: None,
        }
    }

    fn cut(&mut self, word: Word, width: Option<usize>) -> Result<Value, String> {
        match width.unwrap_or(64) {
            65.. => Err("a value is wider than 64 bits".into()),
            bits => Ok(Value {
                word: self.words.with_constant(Op::And, word, mask(bits)),
                width,
            }),
        }
    }

    fn slice(
        &mut self,
        whole: &Expression,
        width: usize,
        offset: &Expression,
    ) -> Result<Value, String> {
        let (whole, offset) = (self.evaluate(whole)?, self.position(offset)?);
        let shifted = self.shift(Op::Shr, whole.word, offset);
        self.cut(shifted, Some(width))
    }

    fn shift(&mut self, op: Op, word: Word, by: Word) -> Word {
        let in_range = self.words.with_constant(Op::Lt, by, 64);
        let by = self.words.with_constant(Op::And, by, 63);
        let shifted = self.words.binary(op, word, by);
        let zero = self.words.constant(0);
        self.words.mux(in_range, shifted, zero)
    }

    fn unary(&mut self, op: &VerilogOpUnary, operand: Value) -> Result<Value, String> {
        let Value { word, width } = operand;
        let ones = mask(width.unwrap_or(64));
        Ok(match op {
            VerilogOpUnary::Not => Value {
                word: self.words.with_constant(Op::Xor, word, ones),
                width,
            },
            VerilogOpUnary::All => sized(self.words.with_constant(Op::Eq, word, ones), 1),
            VerilogOpUnary::Any => sized(self.words.with_constant(Op::Ne, word, 0), 1),
            VerilogOpUnary::Xor => {
                let folded = [32, 16, 8, 4, 2, 1].into_iter().fold(word, |word, half| {
                    let upper = self.words.with_constant(Op::Shr, word, half);
                    self.words.binary(Op::Xor, word, upper)
                });
                self.cut(folded, Some(1))?
            }
            VerilogOpUnary::Neg => return Err("signed arithmetic is not supported".into()),
        })
    }

    fn binary(&mut self, left: Value, op: &VerilogOp, right: Value) -> Result<Value, String> {
        let (a, b) = (left.word, right.word);
        let wider = left.width.max(right.width);
        let (word, width) = match op {
            VerilogOp::BitAnd | VerilogOp::LogicalAnd => (self.words.binary(Op::And, a, b), wider),
            VerilogOp::BitOr | VerilogOp::LogicalOr => (self.words.binary(Op::Or, a, b), wider),
            VerilogOp::BitXor => (self.words.binary(Op::Xor, a, b), wider),
            VerilogOp::Add => (self.words.binary(Op::Add, a, b), wider),
            VerilogOp::Sub => (self.words.binary(Op::Sub, a, b), wider),
            VerilogOp::Mul => {
                let both = left.width.zip(right.width).map(|(a, b)| a + b);
                (self.words.binary(Op::Mul, a, b), both)
            }
            VerilogOp::Shl => (self.shift(Op::Shl, a, b), left.width),
            VerilogOp::Shr => (self.shift(Op::Shr, a, b), left.width),
            VerilogOp::Eq => (self.words.binary(Op::Eq, a, b), Some(1)),
            VerilogOp::Ne => (self.words.binary(Op::Ne, a, b), Some(1)),
            VerilogOp::Lt => (self.words.binary(Op::Lt, a, b), Some(1)),
            VerilogOp::Gt => (self.words.binary(Op::Lt, b, a), Some(1)),
            VerilogOp::Le => (self.not_less(b, a), Some(1)),
            VerilogOp::Ge => (self.not_less(a, b), Some(1)),
        };
        self.cut(word, width)
    }

    fn not_less(&mut self, a: Word, b: Word) -> Word {
        let less = self.words.binary(Op::Lt, a, b);
        self.words.not(less)
    }
}
