//! Drops the keys that a terminal sends as several bytes.

use super::text::{Byte, ascii};
use crate::prelude::*;

/// How much of a sequence has come.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Sequence {
    Outside,
    AfterEsc,
    Inside,
}

/// Alt with a key sends ESC and then that key.
///
/// An arrow, a function key, or the keypad in its application mode sends ESC, then `[`, `O` or `?`,
/// then perhaps digits and punctuation, and then one character from `@` on.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct EscapeFilter {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: `byte` has arrived.
    pub received: Signal<In, Bit>,
    /// The byte.
    pub byte: Signal<In, Byte>,
    /// The line has gone quiet, so an unfinished sequence will never end.
    pub quiet: Signal<In, Bit>,
    /// `received`, unless the byte is a part of a sequence.
    pub passed: Signal<Out, Bit>,
    #[default(ascii(0x1b))]
    esc: Constant<Byte>,
    #[default(ascii(b'['))]
    bracket: Constant<Byte>,
    #[default(ascii(b'O'))]
    capital_o: Constant<Byte>,
    #[default(ascii(b'?'))]
    question_mark: Constant<Byte>,
    sequence: DFF<Sequence>,
}

impl Logic for EscapeFilter {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, sequence);
        self.passed.next = false;
        if self.received.val() {
            self.sequence.d.next = Sequence::Outside;
            if self.byte.val() == self.esc.val() {
                self.sequence.d.next = Sequence::AfterEsc;
            } else if self.sequence.q.val() == Sequence::AfterEsc {
                if (self.byte.val() == self.bracket.val())
                    | (self.byte.val() == self.capital_o.val())
                    | (self.byte.val() == self.question_mark.val())
                {
                    self.sequence.d.next = Sequence::Inside;
                }
            } else if (self.sequence.q.val() == Sequence::Inside) & (self.byte.val() & 0xe0).any() {
                // Not a control character, so it belongs to the sequence; below `@`, more follows.
                if (self.byte.val() & 0xc0) == 0 {
                    self.sequence.d.next = Sequence::Inside;
                }
            } else {
                self.passed.next = true;
            }
        } else if self.quiet.val() {
            self.sequence.d.next = Sequence::Outside;
        }
    }
}
