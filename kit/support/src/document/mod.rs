//! TOML files as people save them.
//!
//! What has one meaning is accepted: a byte-order mark, any line ends, a key in any letter case,
//! a number in quotes. Each value knows its line, so that a fault reads `file:line: cause`.

mod hints;
mod spelling;
mod table;
mod value;

use std::cell::{OnceCell, RefCell};
use std::io::{self, Read};
use std::path::Path;

use toml::de::DeTable;

pub use table::Table;
pub use value::Value;

use crate::{FormatError, LoadError, files};

const MAX_BYTES: usize = 1 << 20;
const TOO_LARGE: &str = "the file is larger than the limit of 1 MiB";

/// Reads a file of at most 1 MiB and hands its bytes to `parse`.
pub fn load<T>(
    path: &Path,
    parse: impl FnOnce(&[u8]) -> Result<T, FormatError>,
) -> Result<T, LoadError> {
    let bytes = read_limited(path).map_err(|error| LoadError::Read {
        path: path.into(),
        error,
    })?;
    parse(&bytes).map_err(|error| LoadError::Format {
        path: path.into(),
        error,
    })
}

/// Counts what it reads rather than asking for the size, which a pipe or a device does not know.
fn read_limited(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, TOO_LARGE));
    }
    Ok(bytes)
}

/// Decodes and parses `bytes`, and hands the top-level table to `read`.
pub fn parse<T>(
    bytes: &[u8],
    read: impl FnOnce(Table<'_>) -> Result<T, FormatError>,
) -> Result<T, FormatError> {
    if bytes.len() > MAX_BYTES {
        return Err(FormatError {
            line: 1,
            cause: TOO_LARGE.to_owned(),
        });
    }
    let (text, malformed) = files::decode(bytes);
    let text = spelling::unify(&text);
    let source = Source {
        text: &text,
        line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect(),
        top_keys: OnceCell::new(),
        accepted: RefCell::default(),
    };

    // UTF-16 without a byte-order mark passes for UTF-8, but is full of zero bytes.
    let undecoded = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(undecoded) {
        let cause = "this is not UTF-8 text; save the file as UTF-8".to_owned();
        return Err(FormatError {
            line: source.line_at(offset),
            cause,
        });
    }

    let root = DeTable::parse(&text).map_err(|error| {
        let line = source.line_at(error.span().unwrap_or_default().start);
        let written = text.lines().nth(line - 1).unwrap_or_default();
        let cause = match hints::for_syntax(error.message(), written) {
            Some(hint) => format!("{}; {hint}", error.message()),
            None => error.message().to_owned(),
        };
        FormatError { line, cause }
    })?;
    let root = Table {
        entries: root.get_ref(),
        start: None,
        source: &source,
    };
    read(root).map_err(|error| hints::stray_key(root, &error).unwrap_or(error))
}

/// The text of a file, and what its reader has said of it so far.
struct Source<'a> {
    text: &'a str,
    /// The offset of each.
    line_ends: Vec<usize>,
    /// The keys that are allowed before the first heading.
    top_keys: OnceCell<Vec<String>>,
    /// Where each table starts whose keys were all allowed.
    accepted: RefCell<Vec<usize>>,
}

impl Source<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }
}
