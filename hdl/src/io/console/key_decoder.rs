//! Turns the bytes that a person typed into the keys that mean something.

use super::text::{Byte, ascii};
use crate::prelude::*;

/// A key that means something.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
pub enum Key {
    Help,
    Reset,
    Enter,
    More,
    Less,
    Red,
    Green,
    Yes,
    No,
    Square0,
    Square1,
    Square2,
    Square3,
    Square4,
    Square5,
    Square6,
    Square7,
    Square8,
}

/// Drops unknown bytes, the LF of a CR LF, and one Enter after a letter or digit.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct KeyDecoder {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: `byte` has arrived.
    pub received: Signal<In, Bit>,
    /// The byte.
    pub byte: Signal<In, Byte>,
    /// High for one cycle: a key was typed.
    pub typed: Signal<Out, Bit>,
    /// The last key typed.
    pub key: Signal<Out, Key>,
    #[default(ascii(b'?'))]
    question_mark: Constant<Byte>,
    #[default(ascii(b'!'))]
    exclamation_mark: Constant<Byte>,
    #[default(ascii(b'+'))]
    plus: Constant<Byte>,
    #[default(ascii(b'-'))]
    minus: Constant<Byte>,
    #[default(ascii(b'r'))]
    small_r: Constant<Byte>,
    #[default(ascii(b'g'))]
    small_g: Constant<Byte>,
    #[default(ascii(b'y'))]
    small_y: Constant<Byte>,
    #[default(ascii(b'n'))]
    small_n: Constant<Byte>,
    #[default(ascii(b'\r'))]
    cr: Constant<Byte>,
    #[default(ascii(b'\n'))]
    lf: Constant<Byte>,
    /// With bit 5 set, a capital letter is the small one.
    lower_case: Signal<Local, Byte>,
    known: Signal<Local, Bit>,
    meaning: Signal<Local, Key>,
    after_cr: DFF<Bit>,
    after_letter_or_digit: DFF<Bit>,
    fresh: DFF<Bit>,
    last: DFF<Key>,
}

impl Logic for KeyDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, after_cr, after_letter_or_digit, fresh, last);

        self.lower_case.next = self.byte.val().replace_bit(5, true);
        self.known.next = true;
        self.meaning.next = Key::Help;
        if self.byte.val() == self.question_mark.val() {
            self.meaning.next = Key::Help;
        } else if self.byte.val() == self.exclamation_mark.val() {
            self.meaning.next = Key::Reset;
        } else if self.byte.val() == self.plus.val() {
            self.meaning.next = Key::More;
        } else if self.byte.val() == self.minus.val() {
            self.meaning.next = Key::Less;
        } else if (self.byte.val() == self.cr.val()) | (self.byte.val() == self.lf.val()) {
            self.meaning.next = Key::Enter;
        } else if self.lower_case.val() == self.small_r.val() {
            self.meaning.next = Key::Red;
        } else if self.lower_case.val() == self.small_g.val() {
            self.meaning.next = Key::Green;
        } else if self.lower_case.val() == self.small_y.val() {
            self.meaning.next = Key::Yes;
        } else if self.lower_case.val() == self.small_n.val() {
            self.meaning.next = Key::No;
        } else if self.byte.val().get_bits::<4>(4) == 3 {
            // The digits are 0x30 and up.
            match self.byte.val().get_bits::<4>(0).index() {
                0 => self.meaning.next = Key::Square0,
                1 => self.meaning.next = Key::Square1,
                2 => self.meaning.next = Key::Square2,
                3 => self.meaning.next = Key::Square3,
                4 => self.meaning.next = Key::Square4,
                5 => self.meaning.next = Key::Square5,
                6 => self.meaning.next = Key::Square6,
                7 => self.meaning.next = Key::Square7,
                8 => self.meaning.next = Key::Square8,
                _ => self.known.next = false,
            }
        } else {
            self.known.next = false;
        }

        self.fresh.d.next = false;
        if self.received.val() & self.known.val() {
            self.last.d.next = self.meaning.val();
            self.fresh.d.next = true;
            self.after_cr.d.next = self.byte.val() == self.cr.val();
            self.after_letter_or_digit.d.next = false;
            match self.meaning.val() {
                Key::Enter => {
                    self.fresh.d.next = !self.after_letter_or_digit.q.val()
                        & !(self.after_cr.q.val() & (self.byte.val() == self.lf.val()));
                }
                Key::Help => {}
                Key::Reset => {}
                Key::More => {}
                Key::Less => {}
                _ => self.after_letter_or_digit.d.next = true,
            }
        }
        self.typed.next = self.fresh.q.val();
        self.key.next = self.last.q.val();
    }
}
