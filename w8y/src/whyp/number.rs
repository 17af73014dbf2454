//! Numbers: hex, or decimal after `#`.

use super::CompileError;
use super::tokens::Token;

/// The word that a token stands for, or None if it is not written as a number.
pub fn read(token: &Token) -> Result<Option<u16>, CompileError> {
    let (radix, signed) = match token.text.strip_prefix('#') {
        Some(rest) => (10, rest),
        None => (16, token.text.strip_prefix('$').unwrap_or(&token.text)),
    };
    let digits = signed.strip_prefix('-').unwrap_or(signed);
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Ok(None);
    }
    if let Ok(value @ -0x800..=0xfff) = i32::from_str_radix(signed, radix) {
        return Ok(Some(value as u16 & 0xfff));
    }
    let range = "the range is -800 to FFF in hex, or #-2048 to #4095";
    let cause = match token.text.starts_with(char::is_alphabetic) {
        true => format!("{token} is not defined, and as a number it is too wide for 12 bits"),
        false => format!("the number {token} is too wide for 12 bits"),
    };
    Err(token.place.error(format!("{cause}: {range}")))
}
