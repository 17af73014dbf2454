//! Splits a source file, as people save it, into tokens.

use std::fmt;

use super::{CompileError, Place};

const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";
/// A message quotes no more of a token than this.
const LONGEST_QUOTED: usize = 40;

/// A run of characters between white space. It displays in quotes.
#[derive(Clone, Debug)]
pub struct Token {
    /// As it was written.
    pub text: String,
    /// In capitals, since letter case never matters.
    pub key: String,
    pub place: Place,
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let start: String = self.text.chars().take(LONGEST_QUOTED).collect();
        let more = if start == self.text { "" } else { "…" };
        write!(f, "`{start}{more}`")
    }
}

/// Every token outside the comments. A comment may be in any encoding that keeps ASCII.
pub fn split(bytes: &[u8]) -> Result<Vec<Token>, CompileError> {
    // This follows a byte-order mark, to UTF-16 too.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let placed = text.chars().scan(Place::START, |next, character| {
        let place = *next;
        match character {
            '\n' => (next.line, next.column) = (place.line + 1, 1),
            _ => next.column += 1,
        }
        Some((character, place))
    });
    // UTF-16 without the mark passes for UTF-8, but is full of zero bytes.
    if let Some((_, place)) = placed.clone().find(|&(character, _)| character == '\0') {
        return Err(place.error(NOT_TEXT));
    }

    let (mut rest, mut tokens) = (placed.peekable(), Vec::new());
    while let Some((first, place)) = rest.find(|&(character, _)| !is_space(character)) {
        let mut text = String::from(first);
        while let Some((character, _)) = rest.next_if(|&(character, _)| !is_space(character)) {
            text.push(character);
        }
        let mut skip_to = |end| rest.any(|(character, _)| character == end);
        match text.as_str() {
            "\\" => _ = skip_to('\n'),
            "(" if skip_to(')') => {}
            "(" => return Err(place.error("this comment has no `)`")),
            _ if text.contains(char::REPLACEMENT_CHARACTER) => return Err(place.error(NOT_TEXT)),
            _ => {
                let key = text.to_uppercase();
                tokens.push(Token { text, key, place });
            }
        }
    }
    Ok(tokens)
}

/// Joining two files leaves a byte-order mark in the middle, and DOS ends one with Ctrl-Z.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
