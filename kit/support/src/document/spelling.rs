//! Evens out letter case where TOML would trip over it. No byte moves, so lines keep their numbers.

use std::collections::HashMap;

use toml_parser::lexer::TokenKind;

/// Puts `True` and `FALSE` in lower case, and spells each name in a `[[heading]]` as it first was.
///
/// To TOML, `[[game]]` and `[[Game]]` are two lists, and `[[game.turns]]` belongs to the last
/// table of the first, even if a table of the second stands between them.
pub fn unify(text: &str) -> String {
    let mut unified = String::with_capacity(text.len());
    let mut spellings: HashMap<String, &str> = HashMap::new();
    let (mut depth, mut in_value) = (0usize, false);
    for token in toml_parser::Source::new(text).lex() {
        let span = token.span();
        let mut written = &text[span.start()..span.end()];
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => depth += 1,
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                depth = depth.saturating_sub(1);
            }
            TokenKind::Equals => in_value = true,
            TokenKind::Newline if depth == 0 => in_value = false,
            TokenKind::Atom if in_value => {
                let is_written = |word: &&str| word.eq_ignore_ascii_case(written);
                written = ["true", "false"]
                    .into_iter()
                    .find(is_written)
                    .unwrap_or(written);
            }
            TokenKind::Atom if depth == 2 => {
                written = spellings
                    .entry(written.to_ascii_lowercase())
                    .or_insert(written);
            }
            _ => {}
        }
        unified.push_str(written);
    }
    unified
}
