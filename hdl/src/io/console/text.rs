//! All that the console can say.

use crate::prelude::*;

/// What the serial line carries.
pub type Byte = Bits<8>;

/// A character as a constant that hardware can compare a byte with.
pub fn ascii(byte: u8) -> Constant<Byte> {
    Constant::new(byte.to_bits())
}

/// The spaces by which the `EchoFilter` knows a page. No other text has two spaces in a row.
pub const PAGE_START: &str = "   ";
pub const PAGE_END: &str = "  ";

/// ASCII, or one of the codes below.
pub type Character = Bits<7>;

/// Codes 0x10 to 0x1f are blanks that the printer fills in: 0x10 to 0x18 with squares 0 to 8.
const FIRST_SQUARE: u8 = 0x10;
/// The colour whose turn it is, drawn as if it were a tenth square.
const MOVER: u8 = FIRST_SQUARE + 9;
/// The minutes set, or left.
pub const MINUTES: u8 = 0x1f;
/// Ends each paragraph.
pub const END: u8 = 0;

/// A page is a choice of paragraphs, always printed in this order.
#[derive(Clone, Copy)]
pub enum Paragraph {
    Head,
    Help,
    KeysLost,
    Refused,
    Board,
    Colour,
    First,
    Minutes,
    Move,
    IWon,
    YouWon,
    Drawn,
    Start,
    Tail,
}

fn paragraphs(two_people: bool) -> [String; PARAGRAPHS] {
    let either = |alone, together| if two_people { together } else { alone };
    [
        &format!("{PAGE_START}\n"),
        "Tic-Tac-Toe Master\n0-8 move, ! reset, ? help\n\n",
        "Keys lost\n\n",
        "Square taken\n\n",
        "{0} {1} {2}\n{3} {4} {5}\n{6} {7} {8}\n",
        "Red or green? r/g\n",
        "You first? y/n\n",
        "Minutes? {minutes} +/-/Enter\n",
        either(
            "Your move, {minutes} min left\n",
            "{mover} to move, {minutes} min left\n",
        ),
        either("I won\n", "I won (player 2)\n"),
        either("You won\n", "You won (player 1)\n"),
        "Game drawn\n",
        "Enter to play\n",
        PAGE_END,
    ]
    .map(String::from)
}

pub const PARAGRAPHS: usize = Paragraph::Tail as usize + 1;

/// A set of paragraphs: bit n stands for paragraph n.
pub type Page = Bits<PARAGRAPHS>;

/// The listed paragraphs as a constant that hardware can read.
pub fn page(list: &[Paragraph]) -> Constant<Page> {
    Constant::new(bits(list.iter().map(|&each| 1 << each as u8).sum()))
}

fn encode(paragraph: &str) -> Vec<u8> {
    let code = |code: u8| char::from(code).to_string();
    let mut text = paragraph
        .replace('\n', "\r\n")
        .replace("{minutes}", &code(MINUTES))
        .replace("{mover}", &code(MOVER));
    for square in 0..9 {
        text = text.replace(&format!("{{{square}}}"), &code(FIRST_SQUARE + square));
    }
    text.bytes().chain([END]).collect()
}

/// The paragraphs end to end.
pub fn all(two_people: bool) -> Vec<u8> {
    paragraphs(two_people)
        .map(|paragraph| encode(&paragraph))
        .concat()
}
