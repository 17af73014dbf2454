//! Expressions. The operands of an operator have one width, so Verilog never widens anything.

use tttm_netlist::mask;

use super::VarId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    And,
    Or,
    Xor,
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Op {
    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Xor)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, Self::Shl | Self::Shr)
    }

    pub fn compares(self) -> bool {
        use Op::*;
        matches!(self, Eq | Ne | Lt | Le | Gt | Ge)
    }

    /// None where Rust would panic.
    fn apply(self, a: u64, b: u64) -> Option<u64> {
        match self {
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => a.checked_div(b),
            Self::Rem => a.checked_rem(b),
            Self::Shl => a.checked_shl(b.try_into().ok()?),
            Self::Shr => a.checked_shr(b.try_into().ok()?),
            Self::Eq => Some((a == b).into()),
            Self::Ne => Some((a != b).into()),
            Self::Lt => Some((a < b).into()),
            Self::Le => Some((a <= b).into()),
            Self::Gt => Some((a > b).into()),
            Self::Ge => Some((a >= b).into()),
        }
    }
}

/// The variable of a loop, which takes the values `from..to`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    pub name: String,
    pub from: u64,
    pub to: u64,
}

/// One value of an enum.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    pub of: String,
    pub code: u64,
    pub name: String,
    pub width: usize,
}

/// `width` bits of a variable, from bit `offset` up.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub var: VarId,
    pub offset: Box<Expr>,
    pub width: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// This and the next two are `usize`s, and have no width.
    Integer(u64),
    Counter(Counter),
    /// Rust's `.index()`.
    Index(Box<Expr>),
    /// The lowest bits of a counter.
    CounterBits(Counter, usize),
    Number(u64, usize),
    Variant(Variant),
    Read(Place),
    Not(Box<Expr>),
    Reduce(Op, Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// The highest part comes first.
    Concat(Vec<Expr>),
    Repeat(usize, Box<Expr>),
    Choice(Box<Expr>, Box<Expr>, Box<Expr>),
}

/// The value of each counter in one round of some loops, innermost last.
pub type Round<'a> = [(&'a Counter, u64)];

impl Expr {
    /// None for a `usize`.
    pub fn width(&self) -> Option<usize> {
        match self {
            Self::Integer(_) | Self::Counter(_) | Self::Index(_) => None,
            Self::CounterBits(_, width) | Self::Number(_, width) => Some(*width),
            Self::Variant(variant) => Some(variant.width),
            Self::Read(place) => Some(place.width),
            Self::Reduce(..) => Some(1),
            Self::Binary(op, ..) if op.compares() => Some(1),
            Self::Not(first) | Self::Binary(_, first, _) | Self::Choice(_, first, _) => {
                first.width()
            }
            Self::Concat(parts) => parts.iter().map(Self::width).sum(),
            Self::Repeat(count, part) => Some(count * part.width()?),
        }
    }

    /// Shows `see` this expression and every one inside it.
    pub fn visit<'a>(&'a self, see: &mut impl FnMut(&'a Self)) {
        see(self);
        match self {
            Self::Read(Place { offset: inner, .. })
            | Self::Index(inner)
            | Self::Not(inner)
            | Self::Reduce(_, inner)
            | Self::Repeat(_, inner) => inner.visit(see),
            Self::Binary(_, a, b) => [a, b].iter().for_each(|part| part.visit(see)),
            Self::Choice(a, b, c) => [a, b, c].iter().for_each(|part| part.visit(see)),
            Self::Concat(parts) => parts.iter().for_each(|part| part.visit(see)),
            _ => {}
        }
    }

    /// The places that it reads.
    pub fn reads(&self) -> Vec<&Place> {
        let mut places = Vec::new();
        self.visit(&mut |part| {
            if let Self::Read(place) = part {
                places.push(place);
            }
        });
        places
    }

    pub fn counters(&self) -> Vec<&Counter> {
        let mut counters = Vec::new();
        self.visit(&mut |part| match part {
            Self::Counter(counter) | Self::CounterBits(counter, _)
                if !counters.contains(&counter) =>
            {
                counters.push(counter);
            }
            _ => {}
        });
        counters
    }

    pub fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |part| size += usize::from(!matches!(part, Self::Integer(_))));
        size
    }

    /// Its value, if that follows from the counters alone.
    pub fn value_in(&self, round: &Round) -> Option<u64> {
        let value = match self {
            Self::Integer(value) | Self::Number(value, _) => *value,
            Self::Counter(counter) | Self::CounterBits(counter, _) => {
                round.iter().rfind(|(known, _)| *known == counter)?.1
            }
            Self::Binary(op, a, b) => op.apply(a.value_in(round)?, b.value_in(round)?)?,
            _ => return None,
        };
        let width = self.width().unwrap_or(64);
        (width <= 64).then(|| value & mask(width))
    }

    pub fn value(&self) -> Option<u64> {
        self.value_in(&[])
    }

    /// Its value in every round, if each follows from the counters alone.
    pub fn values(&self) -> Option<Vec<u64>> {
        let mut rounds = vec![Vec::new()];
        for counter in self.counters() {
            let extend = |round: Vec<_>| {
                (counter.from..counter.to).map(move |n| [&round[..], &[(counter, n)]].concat())
            };
            rounds = rounds.into_iter().flat_map(extend).collect();
        }
        rounds.iter().map(|round| self.value_in(round)).collect()
    }

    /// No value of it is greater than this.
    pub fn reach(&self) -> u64 {
        match (self.values(), self.width(), self) {
            (Some(values), ..) => values.into_iter().max().unwrap_or(0),
            (_, Some(width), _) => mask(width.min(64)),
            (.., Self::Index(inner)) => inner.reach(),
            (.., Self::Binary(op, a, b)) => match (op, a.reach(), b.reach()) {
                (Op::And, a, b) => a.min(b),
                (Op::Add | Op::Or | Op::Xor, a, b) => a.saturating_add(b),
                (Op::Mul, a, b) => a.saturating_mul(b),
                (Op::Shl, a, b @ 0..64) => a.saturating_mul(1 << b),
                (Op::Shr, a, _) => a,
                _ => u64::MAX,
            },
            _ => u64::MAX,
        }
    }

    pub fn binary(op: Op, a: Self, b: Self) -> Self {
        match (op, &a, &b) {
            (Op::Add, Self::Integer(0), _) | (Op::Mul, Self::Integer(1), _) => return b,
            (Op::Add, _, Self::Integer(0)) => return a,
            _ => {}
        }
        let whole = Self::Binary(op, a.into(), b.into());
        match (whole.value(), whole.width()) {
            (Some(value), Some(width)) => Self::Number(value, width),
            (Some(value), None) => Self::Integer(value),
            (None, _) => whole,
        }
    }

    pub fn inverted(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            Self::Number(bit, 1) => Self::Number(bit ^ 1, 1),
            Self::Binary(Op::Eq, a, b) => Self::Binary(Op::Ne, a, b),
            Self::Binary(Op::Ne, a, b) => Self::Binary(Op::Eq, a, b),
            other => Self::Not(other.into()),
        }
    }

    /// `test ? yes : no`, in its plainest form.
    pub fn choice(test: Self, yes: Self, no: Self) -> Self {
        match (yes, no) {
            (yes, no) if yes == no => yes,
            (Self::Number(1, 1), Self::Number(0, 1)) => test,
            (Self::Number(0, 1), Self::Number(1, 1)) => test.inverted(),
            (Self::Number(1, 1), no) => Self::binary(Op::Or, test, no),
            (Self::Number(0, 1), no) => Self::binary(Op::And, test.inverted(), no),
            (yes, Self::Number(0, 1)) => Self::binary(Op::And, test, yes),
            (yes, Self::Number(1, 1)) => Self::binary(Op::Or, test.inverted(), yes),
            (Self::Choice(inner, yes, otherwise), no) if *otherwise == no => {
                Self::Choice(Self::binary(Op::And, test, *inner).into(), yes, otherwise)
            }
            (yes, no) => Self::Choice(test.into(), yes.into(), no.into()),
        }
    }
}
