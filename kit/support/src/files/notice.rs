//! Tells the user of a backup or a wait, which no caller can then forget to do.

use std::io::{self, Write};
use std::sync::OnceLock;

static PRINTER: OnceLock<fn(&str)> = OnceLock::new();

/// Sends each notice to `print` in place of standard error, for a program that draws there.
pub fn send_notices_to(print: fn(&str)) {
    PRINTER.get_or_init(|| print);
}

/// Prints a line, with nothing in it that a terminal would obey.
pub(super) fn tell(text: &str) {
    let text = text.replace(char::is_control, " ");
    match PRINTER.get() {
        Some(print) => print(&text),
        None => _ = writeln!(io::stderr(), "{text}"),
    }
}
