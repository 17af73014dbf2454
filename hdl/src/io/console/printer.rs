//! Prints a page: the board and the prompt that go with the lamp that is lit.

use tttm_blocks::Rom;

use super::text::{self, Character, Page, Paragraph, page};
use crate::prelude::*;

/// 512 characters fill one block RAM of an iCE40.
const ADDRESS_BITS: usize = 9;

/// Walks through the whole text, sends the paragraphs of the page and passes over the others.
#[derive(Clone, Default, LogicBlock)]
pub struct Printer {
    /// The board's clock.
    pub clock: Signal<In, Clock>,
    /// High for one cycle: print a page. The next eleven inputs choose it, on that cycle.
    pub print: Signal<In, Bit>,
    /// Begin with the help.
    pub help: Signal<In, Bit>,
    /// Say that keys were lost.
    pub lost: Signal<In, Bit>,
    /// Say that the move was refused.
    pub refused: Signal<In, Bit>,
    /// The chip's `led_q1`.
    pub q1: Signal<In, Bit>,
    /// Its `led_q2`.
    pub q2: Signal<In, Bit>,
    /// Its `led_q3`.
    pub q3: Signal<In, Bit>,
    /// Its `led_q4`.
    pub q4: Signal<In, Bit>,
    /// Its `led_your_turn`.
    pub your_turn: Signal<In, Bit>,
    /// Its `led_i_won`.
    pub i_won: Signal<In, Bit>,
    /// Its `led_you_won`.
    pub you_won: Signal<In, Bit>,
    /// Its `led_game_drawn`.
    pub game_drawn: Signal<In, Bit>,
    /// Its `time_set`.
    pub time_set: Signal<In, Bits<4>>,
    /// Its `time_left`.
    pub time_left: Signal<In, Bits<4>>,
    /// The red squares.
    pub red: Signal<In, Squares>,
    /// The green squares.
    pub green: Signal<In, Squares>,
    /// The side that starts is green.
    pub green_starts: Signal<In, Bit>,
    /// The page is not finished.
    pub printing: Signal<Out, Bit>,
    /// To the transmitter: the next character.
    pub character: Signal<Out, Character>,
    /// To the transmitter: send it.
    pub send: Signal<Out, Bit>,
    /// From the transmitter: it is taken on this cycle. While idle, high once in each bit time.
    pub ready: Signal<In, Bit>,
    text: Rom<Character, ADDRESS_BITS>,
    /// Bit times since power-up, up to 3. An iCE40's block RAM reads zero for its first
    /// microseconds, so nothing is fetched until these 26 µs have passed.
    warm_up: DFF<Bits<2>>,
    /// The paragraphs still to print, with the one being walked through in bit 0.
    wanted: DFF<Page>,
    address: DFF<Bits<ADDRESS_BITS>>,
    /// The memory has caught up with the address.
    fetched: DFF<Bit>,
    chosen: Signal<Local, Page>,
    /// Which of the sixteen blanks are to be filled with an R, and which with a G.
    red_blanks: Signal<Local, Bits<16>>,
    green_blanks: Signal<Local, Bits<16>>,
    blank: Signal<Local, Bits<4>>,
    green_to_move: Signal<Local, Bit>,
    taken: Signal<Local, Squares>,
    for_all: Constant<Page>,
    for_help: Constant<Page>,
    for_lost: Constant<Page>,
    for_refused: Constant<Page>,
    for_q1: Constant<Page>,
    for_q2: Constant<Page>,
    for_q3: Constant<Page>,
    for_q4: Constant<Page>,
    for_your_turn: Constant<Page>,
    for_i_won: Constant<Page>,
    for_you_won: Constant<Page>,
    for_game_drawn: Constant<Page>,
    minutes_code: Constant<Character>,
    end_code: Constant<Character>,
    zero: Constant<Character>,
    capital_r: Constant<Character>,
    capital_g: Constant<Character>,
    two_people: Constant<Bit>,
}

impl Printer {
    pub fn new(two_people: bool) -> Self {
        use Paragraph::*;
        let code = |code: u8| Constant::new(code.to_bits());
        Self {
            text: Rom::holding(text::all(two_people).into_iter().map(u8::to_bits)),
            for_all: page(&[Head, Tail]),
            for_help: page(&[Help]),
            for_lost: page(&[KeysLost]),
            for_refused: page(&[Refused]),
            for_q1: page(&[Colour]),
            for_q2: page(&[First]),
            for_q3: page(&[Minutes]),
            for_q4: page(&[Start]),
            for_your_turn: page(&[Board, Move]),
            for_i_won: page(&[Board, IWon, Start]),
            for_you_won: page(&[Board, YouWon, Start]),
            for_game_drawn: page(&[Board, Drawn, Start]),
            minutes_code: code(text::MINUTES),
            end_code: code(text::END),
            zero: code(b'0'),
            capital_r: code(b'R'),
            capital_g: code(b'G'),
            two_people: Constant::new(two_people),
            ..Self::default()
        }
    }
}

impl Logic for Printer {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, warm_up, wanted, address, fetched);
        clock!(self, clock, text);
        self.text.address.next = self.address.q.val();

        if self.ready.val() & !self.warm_up.q.val().all() {
            self.warm_up.d.next = self.warm_up.q.val() + 1;
        }

        self.chosen.next = self.for_all.val();
        if self.help.val() {
            self.chosen.next = self.chosen.val() | self.for_help.val();
        }
        if self.lost.val() {
            self.chosen.next = self.chosen.val() | self.for_lost.val();
        }
        if self.refused.val() {
            self.chosen.next = self.chosen.val() | self.for_refused.val();
        }
        if self.q1.val() {
            self.chosen.next = self.chosen.val() | self.for_q1.val();
        }
        if self.q2.val() {
            self.chosen.next = self.chosen.val() | self.for_q2.val();
        }
        if self.q3.val() {
            self.chosen.next = self.chosen.val() | self.for_q3.val();
        }
        if self.q4.val() {
            self.chosen.next = self.chosen.val() | self.for_q4.val();
        }
        if self.your_turn.val() {
            self.chosen.next = self.chosen.val() | self.for_your_turn.val();
        }
        if self.i_won.val() {
            self.chosen.next = self.chosen.val() | self.for_i_won.val();
        }
        if self.you_won.val() {
            self.chosen.next = self.chosen.val() | self.for_you_won.val();
        }
        if self.game_drawn.val() {
            self.chosen.next = self.chosen.val() | self.for_game_drawn.val();
        }

        self.printing.next = self.wanted.q.val().any();
        self.send.next = self.fetched.q.val()
            & self.wanted.q.val().get_bit(0)
            & (self.text.data.val() != self.end_code.val());
        self.fetched.d.next = self.printing.val() & self.warm_up.q.val().all();
        if self.print.val() {
            self.wanted.d.next = self.chosen.val();
            self.address.d.next = 0.into();
        } else if self.fetched.q.val() & (self.ready.val() | !self.send.val()) {
            self.address.d.next = self.address.q.val() + 1;
            self.fetched.d.next = false;
            if self.text.data.val() == self.end_code.val() {
                self.wanted.d.next = self.wanted.q.val() >> 1;
            }
        }

        self.red_blanks.next = bit_cast::<16, 9>(self.red.val());
        self.green_blanks.next = bit_cast::<16, 9>(self.green.val());
        // After an even number of marks it is the starter's turn.
        self.taken.next = self.red.val() | self.green.val();
        self.green_to_move.next = self.green_starts.val() ^ self.taken.val().xor();
        if self.two_people.val() & self.green_to_move.val() {
            self.green_blanks.next = self.green_blanks.val().replace_bit(9, true);
        } else if self.two_people.val() {
            self.red_blanks.next = self.red_blanks.val().replace_bit(9, true);
        }

        self.blank.next = self.text.data.val().get_bits::<4>(0);
        if self.text.data.val().get_bits::<3>(4) != 1 {
            self.character.next = self.text.data.val();
        } else if self.red_blanks.val().get_bit(self.blank.val().index()) {
            self.character.next = self.capital_r.val();
        } else if self.green_blanks.val().get_bit(self.blank.val().index()) {
            self.character.next = self.capital_g.val();
        } else if self.text.data.val() != self.minutes_code.val() {
            // An empty square shows the digit that plays it.
            self.character.next = self.zero.val() | bit_cast::<7, 4>(self.blank.val());
        } else if self.q3.val() {
            self.character.next = self.zero.val() | bit_cast::<7, 4>(self.time_set.val());
        } else {
            self.character.next = self.zero.val() | bit_cast::<7, 4>(self.time_left.val());
        }
    }
}
