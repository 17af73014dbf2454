//! Draws the board on three 7-segment digits.
//!
//! ```text
//! ─0─  ─1─  ─2─    segment a
//! ─3─  ─4─  ─5─    segment g
//! ─6─  ─7─  ─8─    segment d
//! ```

use crate::io::clocking::BLINK_BITS;
use crate::prelude::*;

/// Milliseconds, for as long as one flash takes to repeat.
type Phase = Bits<{ BLINK_BITS + 1 }>;

/// Each digit is one column. The segments have only one colour, so a red mark is steady and a
/// green one flashes.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct Columns {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// One pulse a millisecond.
    pub tick: Signal<In, Bit>,
    /// Begin the flashing afresh, so that a new mark shows at once.
    pub restart: Signal<In, Bit>,
    /// The squares with a red mark.
    pub red: Signal<In, Squares>,
    /// The squares with a green mark.
    pub green: Signal<In, Squares>,
    /// The segments of each digit, from the left.
    pub segments: [Signal<Out, Bits<7>>; 3],
    phase: DFF<Phase>,
    #[default(Constant::new(bits(1 << BLINK_BITS)))]
    dark_half: Constant<Phase>,
    lit: Signal<Local, Squares>,
}

impl Logic for Columns {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase);
        if self.restart.val() {
            self.phase.d.next = 0.into();
        } else if self.tick.val() {
            self.phase.d.next = self.phase.q.val() + 1;
        }

        if (self.phase.q.val() & self.dark_half.val()).any() {
            self.lit.next = self.red.val();
        } else {
            self.lit.next = self.red.val() | self.green.val();
        }
        // Segments a, g and d are bits 0, 6 and 3.
        for n in 0..3 {
            self.segments[n].next = 0.into();
            self.segments[n].next = self.segments[n]
                .val()
                .replace_bit(0, self.lit.val().get_bit(n));
            self.segments[n].next = self.segments[n]
                .val()
                .replace_bit(6, self.lit.val().get_bit(n + 3));
            self.segments[n].next = self.segments[n]
                .val()
                .replace_bit(3, self.lit.val().get_bit(n + 6));
        }
    }
}
