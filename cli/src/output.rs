//! Printing that never panics. Colour follows the terminal and `NO_COLOR`.

use std::fmt::{Arguments, Display};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock};

use anstyle::{AnsiColor, Style};
use tttm_support::files::is_standard;
use tttm_support::interrupt::may_block;

use crate::progress::above_bars;

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const STRONG: Style = Style::new().bold();

/// Prints a line of the result.
macro_rules! say {
    () => { say!("") };
    ($($text:tt)*) => { $crate::output::line(format_args!($($text)*)) };
}

/// Prints a line that is not part of the result, on standard error.
macro_rules! note {
    ($($text:tt)*) => { $crate::output::aside(format_args!($($text)*)) };
}

static FIRST_FAILURE: OnceLock<io::Error> = OnceLock::new();
static DIVERTED: AtomicBool = AtomicBool::new(false);
/// Some while notes are held back.
static HELD: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Leaves standard output to one of `files`, if the user has sent it there with `-`, and says
/// whether that is so. The lines of the result then go to standard error.
pub fn make_way_for<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> bool {
    let is_taken = files.into_iter().any(|path| is_standard(path));
    DIVERTED.store(is_taken, Ordering::Relaxed);
    is_taken
}

/// Where the lines of the result go.
pub fn stream() -> Box<dyn Write> {
    match DIVERTED.load(Ordering::Relaxed) {
        true => Box::new(anstream::stderr()),
        false => Box::new(anstream::stdout()),
    }
}

pub fn line(text: Arguments) {
    remember(may_block(|| above_bars(|| writeln!(stream(), "{text}"))));
}

/// Prints a file's contents exactly as they are.
pub fn bytes(contents: impl AsRef<[u8]>) {
    let mut out = io::stdout();
    remember(may_block(|| {
        out.write_all(contents.as_ref()).and_then(|()| out.flush())
    }));
}

pub fn aside(text: Arguments) {
    if let Ok(Some(held)) = HELD.lock().as_deref_mut() {
        return held.push(text.to_string());
    }
    // There is nowhere left to report that this failed.
    let _ = may_block(|| above_bars(|| writeln!(anstream::stderr(), "{text}")));
}

/// Keeps all notes until `work` is done, since it has the whole screen and would wipe them out.
pub fn holding_notes<T>(work: impl FnOnce() -> T) -> T {
    _ = HELD.lock().map(|mut held| held.replace(Vec::new()));
    let result = work();
    let held = HELD.lock().ok().and_then(|mut held| held.take());
    held.iter().flatten().for_each(|text| note!("{text}"));
    result
}

pub fn error(cause: impl Display) {
    let lines: Vec<_> = cause.to_string().lines().map(harmless).collect();
    note!("{BAD}error:{BAD:#} {}", lines.join("\n"));
}

/// A user's text with nothing in it that a terminal would obey.
pub fn harmless(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

/// `1234567` as `1,234,567`.
pub fn count(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Fails if some of the result was lost. A reader that has stopped reading has lost nothing.
pub fn finish() -> anyhow::Result<()> {
    match FIRST_FAILURE.get() {
        Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to standard output: {cause}")
        }
        _ => Ok(()),
    }
}

fn remember(result: io::Result<()>) {
    if let Err(cause) = result {
        FIRST_FAILURE.get_or_init(|| cause);
    }
}
