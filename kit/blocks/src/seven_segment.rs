//! The shapes of the digits on a 7-segment display.
//!
//! ```text
//!  aaa
//! f   b
//!  ggg
//! e   c
//!  ddd
//! ```

use crate::prelude::*;

/// The digits 0 to 9 and `A b C d E F`, with segment a in bit 0 and g in bit 6.
const FONT: [u8; 16] = [
    0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79, 0x71,
];

/// Turns a number into the segments that draw it.
#[derive(Clone, Default, LogicBlock)]
pub struct SevenSegment {
    /// The number.
    pub value: Signal<In, Bits<4>>,
    /// The segments to light, a bit for each, in the font's order.
    pub segments: Signal<Out, Bits<7>>,
    shape: [Constant<Bits<7>>; 16],
}

impl SevenSegment {
    /// Draws 0 to 9, with segment a in bit 0, and leaves the digit dark for a larger value.
    pub fn decimal() -> Self {
        Self::with_font(&FONT[..10])
    }

    /// Draws 0 to 9 and A to F.
    pub fn hexadecimal() -> Self {
        Self::with_font(&FONT)
    }

    /// Draws each value as `font` has it, bit for bit, and leaves the digit dark for any other.
    pub fn with_font(font: &[u8]) -> Self {
        let shape = |value| font.get(value).copied().unwrap_or(0u8).to_bits();
        Self {
            shape: std::array::from_fn(|value| Constant::new(shape(value))),
            ..Self::default()
        }
    }
}

impl Logic for SevenSegment {
    #[hdl_gen]
    fn update(&mut self) {
        self.segments.next = 0.into();
        for n in 0..16 {
            if self.value.val().index() == n {
                self.segments.next = self.shape[n].val();
            }
        }
    }
}
