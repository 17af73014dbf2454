//! Picks the keys that mean something out of all that a terminal sends.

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

/// Arrow and function keys send ESC, then `[` or `O`, then perhaps digits and punctuation, then
/// one character from `@` on.
#[derive(Clone, Copy, Debug, PartialEq, LogicState)]
enum Escape {
    Outside,
    Begun,
    Inside,
}

/// Drops unknown bytes, escape sequences, the LF of a CR LF, and one Enter after a letter or digit.
#[derive(Clone, LogicBlock, SmartDefault)]
pub struct KeyDecoder {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: `character` has arrived.
    pub received: Signal<In, Bit>,
    /// The byte.
    pub character: Signal<In, Bits<8>>,
    /// The line has gone quiet, so an unfinished escape sequence will never end.
    pub quiet: Signal<In, Bit>,
    /// High for one cycle: a key was typed.
    pub typed: Signal<Out, Bit>,
    /// The last key typed.
    pub key: Signal<Out, Key>,
    #[default(ascii(b'?'))]
    question_mark: Constant<Bits<8>>,
    #[default(ascii(b'!'))]
    exclamation_mark: Constant<Bits<8>>,
    #[default(ascii(b'+'))]
    plus: Constant<Bits<8>>,
    #[default(ascii(b'-'))]
    minus: Constant<Bits<8>>,
    #[default(ascii(b'r'))]
    small_r: Constant<Bits<8>>,
    #[default(ascii(b'g'))]
    small_g: Constant<Bits<8>>,
    #[default(ascii(b'y'))]
    small_y: Constant<Bits<8>>,
    #[default(ascii(b'n'))]
    small_n: Constant<Bits<8>>,
    #[default(ascii(0x1b))]
    esc: Constant<Bits<8>>,
    #[default(ascii(b'['))]
    bracket: Constant<Bits<8>>,
    #[default(ascii(b'O'))]
    capital_o: Constant<Bits<8>>,
    #[default(ascii(b'\r'))]
    cr: Constant<Bits<8>>,
    #[default(ascii(b'\n'))]
    lf: Constant<Bits<8>>,
    /// With bit 5 set, a capital letter is the small one.
    lower_case: Signal<Local, Bits<8>>,
    known: Signal<Local, Bit>,
    meaning: Signal<Local, Key>,
    escape: DFF<Escape>,
    after_cr: DFF<Bit>,
    after_letter_or_digit: DFF<Bit>,
    fresh: DFF<Bit>,
    last: DFF<Key>,
}

fn ascii(byte: u8) -> Constant<Bits<8>> {
    Constant::new(byte.to_bits())
}

impl Logic for KeyDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(
            self,
            clock,
            escape,
            after_cr,
            after_letter_or_digit,
            fresh,
            last
        );

        self.lower_case.next = self.character.val().replace_bit(5, true);
        self.known.next = true;
        self.meaning.next = Key::Help;
        if self.character.val() == self.question_mark.val() {
            self.meaning.next = Key::Help;
        } else if self.character.val() == self.exclamation_mark.val() {
            self.meaning.next = Key::Reset;
        } else if self.character.val() == self.plus.val() {
            self.meaning.next = Key::More;
        } else if self.character.val() == self.minus.val() {
            self.meaning.next = Key::Less;
        } else if (self.character.val() == self.cr.val()) | (self.character.val() == self.lf.val())
        {
            self.meaning.next = Key::Enter;
        } else if self.lower_case.val() == self.small_r.val() {
            self.meaning.next = Key::Red;
        } else if self.lower_case.val() == self.small_g.val() {
            self.meaning.next = Key::Green;
        } else if self.lower_case.val() == self.small_y.val() {
            self.meaning.next = Key::Yes;
        } else if self.lower_case.val() == self.small_n.val() {
            self.meaning.next = Key::No;
        } else if self.character.val().get_bits::<4>(4) == 3 {
            // The digits are 0x30 and up.
            match self.character.val().get_bits::<4>(0).index() {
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

        if self.quiet.val() {
            self.escape.d.next = Escape::Outside;
        }
        self.fresh.d.next = false;
        if self.received.val() {
            self.escape.d.next = Escape::Outside;
            if self.character.val() == self.esc.val() {
                self.escape.d.next = Escape::Begun;
            } else if (self.escape.q.val() == Escape::Begun)
                & ((self.character.val() == self.bracket.val())
                    | (self.character.val() == self.capital_o.val()))
            {
                self.escape.d.next = Escape::Inside;
            } else if (self.escape.q.val() == Escape::Inside) & (self.character.val() & 0xe0).any()
            {
                // Not a control character, so it belongs to the sequence; below `@`, more follows.
                if (self.character.val() & 0xc0) == 0 {
                    self.escape.d.next = Escape::Inside;
                }
            } else if self.known.val() {
                self.last.d.next = self.meaning.val();
                self.fresh.d.next = true;
                self.after_cr.d.next = self.character.val() == self.cr.val();
                self.after_letter_or_digit.d.next = false;
                match self.meaning.val() {
                    Key::Enter => {
                        self.fresh.d.next = !self.after_letter_or_digit.q.val()
                            & !(self.after_cr.q.val() & (self.character.val() == self.lf.val()));
                    }
                    Key::Help => {}
                    Key::Reset => {}
                    Key::More => {}
                    Key::Less => {}
                    _ => self.after_letter_or_digit.d.next = true,
                }
            }
        }
        self.typed.next = self.fresh.q.val();
        self.key.next = self.last.q.val();
    }
}
