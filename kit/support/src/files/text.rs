//! Text as editors save it.

/// UTF-8, or UTF-16 with a byte-order mark, with `\n` for every line end. It also says whether
/// some bytes were neither, and so became U+FFFD.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), malformed)
}
