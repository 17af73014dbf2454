//! Takes bits out of an expression, and puts bits in. Verilog can select bits only from a name.

use tttm_netlist::mask;

use super::{Expr, Op, Place};

impl Place {
    /// `width` of its bits, from its own bit `offset` up.
    pub fn part(&self, offset: Expr, width: usize) -> Self {
        if width == self.width {
            return self.clone();
        }
        Self {
            var: self.var,
            offset: Expr::binary(Op::Add, *self.offset.clone(), offset).into(),
            width,
        }
    }
}

impl Expr {
    /// How many bits its greatest value needs.
    pub fn bits_needed(&self) -> usize {
        match self {
            Self::Index(inner) => inner.bits_needed(),
            _ => (self.width()).unwrap_or_else(|| self.reach().max(1).ilog2() as usize + 1),
        }
    }

    /// Cut to `width` bits, or filled up with zeros.
    pub fn resized(self, width: usize) -> Self {
        self.bits(0, width)
    }

    /// `width` bits from bit `low` up. Those above its top are zeros.
    pub fn bits(self, low: usize, width: usize) -> Self {
        match self.width() {
            Some(own) if low == 0 && width == own => return self,
            Some(own) if low >= own || width == 0 => return Self::Number(0, width),
            Some(own) if low + width > own => {
                let zeros = Self::Number(0, low + width - own);
                return Self::concat([zeros, self.bits(low, own - low)]);
            }
            _ => {}
        }
        let number = |value: u64| {
            let shifted = if low < 64 { value >> low } else { 0 };
            Self::Number(shifted & mask(width.min(64)), width)
        };
        match self {
            Self::Integer(value) | Self::Number(value, _) => number(value),
            Self::Variant(variant) => number(variant.code),
            Self::Counter(counter) => Self::CounterBits(counter, 32).bits(low, width),
            Self::CounterBits(counter, _) if low == 0 => Self::CounterBits(counter, width),
            Self::Index(inner) => inner.bits(low, width),
            Self::Read(place) => Self::Read(place.part(Self::Integer(low as u64), width)),
            Self::Not(inner) => inner.bits(low, width).inverted(),
            Self::Choice(test, yes, no) => {
                Self::choice(*test, yes.bits(low, width), no.bits(low, width))
            }
            Self::Concat(parts) => Self::bits_of_parts(parts, low, width),
            Self::Repeat(count, part) => Self::bits_of_parts(vec![*part; count], low, width),
            Self::Binary(op, a, b) => Self::bits_of_binary(op, *a, *b, low, width),
            other => other.bit_by_bit(low, width),
        }
    }

    fn bits_of_parts(parts: Vec<Self>, low: usize, width: usize) -> Self {
        let mut top: usize = parts.iter().map(Self::bits_needed).sum();
        Self::concat(parts.into_iter().filter_map(|part| {
            let (bottom, end) = (top - part.bits_needed(), top.min(low + width));
            top = bottom;
            let start = bottom.max(low);
            (start < end).then(|| part.bits(start - bottom, end - start))
        }))
    }

    fn bits_of_binary(op: Op, a: Self, b: Self, low: usize, width: usize) -> Self {
        let by = b.value().map(|by| by.min(1 << 20) as usize);
        match (op, by) {
            _ if op.is_bitwise() => Self::binary(op, a.bits(low, width), b.bits(low, width)),
            (Op::Shr, Some(by)) => a.bits(low + by, width),
            (Op::Shl, Some(by)) if by <= low => a.bits(low - by, width),
            (Op::Shl, Some(by)) if by >= low + width => Self::Number(0, width),
            (Op::Shl, Some(by)) => {
                Self::concat([a.resized(low + width - by), Self::Number(0, by - low)])
            }
            // The low bits of these results follow from the low bits of the operands.
            (Op::Shl, _) if low == 0 => Self::binary(op, a.resized(width), b),
            (Op::Add | Op::Sub | Op::Mul, _) if low == 0 => {
                Self::binary(op, a.resized(width), b.resized(width))
            }
            _ => {
                let room = a.bits_needed().max(b.bits_needed()).max(low + width);
                let b = if op.is_shift() { b } else { b.resized(room) };
                Self::Binary(op, a.resized(room).into(), b.into()).bit_by_bit(low, width)
            }
        }
    }

    fn bit_by_bit(self, low: usize, width: usize) -> Self {
        if self.width() == Some(width) {
            return self;
        }
        let positions = (low..low + width).rev();
        Self::concat(positions.map(|bit| self.clone().masked_bit(Self::Integer(bit as u64))))
    }

    fn masked_bit(self, position: Self) -> Self {
        let one = Self::binary(Op::Shl, Self::Number(1, self.bits_needed()), position);
        Self::Reduce(Op::Or, Self::binary(Op::And, self, one).into())
    }

    /// Whether `width` bits from `offset` up always lie inside it.
    pub fn holds(&self, offset: &Self, width: usize) -> bool {
        offset.reach().saturating_add(width as u64) <= self.bits_needed() as u64
    }

    /// `width` bits from a position that may vary. Those above its top are zeros, never `x`.
    pub fn field(self, offset: Self, width: usize) -> Self {
        if let Some(low) = offset.value() {
            return self.bits(low.min(1 << 20) as usize, width);
        }
        let inside = self.holds(&offset, width);
        match self {
            Self::Number(0, _) => Self::Number(0, width),
            Self::Read(place) if inside => Self::Read(place.part(offset, width)),
            Self::Not(inner) if inside => inner.field(offset, width).inverted(),
            Self::Binary(op, a, b) if inside && op.is_bitwise() => {
                Self::binary(op, a.field(offset.clone(), width), b.field(offset, width))
            }
            other => {
                let own = other.bits_needed();
                match (other.resized(own), width) {
                    (whole, 1) => whole.masked_bit(offset),
                    (whole, _) => Self::binary(Op::Shr, whole, offset).resized(width),
                }
            }
        }
    }

    /// The same, but for `part` from bit `offset` up.
    pub fn replaced(self, offset: Self, part: Self) -> Self {
        let (own, width) = (self.bits_needed(), part.bits_needed());
        if let Some(low) = offset.value().filter(|_| self.holds(&offset, width)) {
            let (low, high) = (low as usize, low as usize + width);
            return Self::concat([self.clone().bits(high, own - high), part, self.resized(low)]);
        }
        let moved = |bits: Self| Self::binary(Op::Shl, bits.resized(own), offset.clone());
        let others = moved(Self::Number(0, width).inverted()).inverted();
        Self::binary(Op::Or, Self::binary(Op::And, self, others), moved(part))
    }

    /// The parts side by side, the highest first, with neighbours joined where they can be.
    pub fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat = parts.into_iter().flat_map(|part| match part {
            Self::Concat(parts) => parts,
            part => vec![part],
        });
        let mut joined: Vec<Self> = Vec::new();
        for part in flat.filter(|part| part.width() != Some(0)) {
            match (joined.last_mut(), part) {
                (Some(Self::Number(0, zeros)), Self::Number(value, width)) => {
                    let number = Self::Number(value, *zeros + width);
                    joined.pop();
                    joined.push(number);
                }
                (Some(Self::Read(high)), Self::Read(low)) if high.lies_on(&low) => {
                    high.offset = low.offset;
                    high.width += low.width;
                }
                (_, part) => joined.push(part),
            }
        }
        match &joined[..] {
            [only] => only.clone(),
            [first, rest @ ..] if rest.iter().all(|part| part == first) => {
                Self::Repeat(joined.len(), first.clone().into())
            }
            _ => Self::Concat(joined),
        }
    }
}

impl Place {
    fn lies_on(&self, lower: &Self) -> bool {
        let ends = self.offset.value().zip(lower.offset.value());
        self.var == lower.var && ends.is_some_and(|(own, low)| own == low + lower.width as u64)
    }
}
