//! Reads a 7-segment digit as a person would.

/// By the segments' letters, so that a slip in the hardware's font is not repeated here.
const SHAPES: [&str; 18] = [
    "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg",
    "abcefg", "cdefg", "adef", "bcdeg", "adefg", "aefg", "eg", "g",
];

/// The character that these segments draw, with a in bit 0 and g in bit 6: a space for a dark
/// digit, and `?` for no known shape.
pub fn read_digit(lit: u8) -> char {
    let bits = |shape: &str| shape.bytes().map(|s| 1 << (s - b'a')).sum::<u8>();
    let mut known = "0123456789ABCDEFr-".chars().zip(SHAPES);
    match known.find(|(_, shape)| bits(shape) == lit) {
        Some((digit, _)) => digit,
        None if lit == 0 => ' ',
        None => '?',
    }
}
