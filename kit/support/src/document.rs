//! TOML files as people save them.
//!
//! A byte-order mark, any line ends and keys in any letter case are accepted, and each value
//! knows its line, so that every fault can be reported as `file:line: cause`.

use std::fmt::Display;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::words::one_of;
use crate::{FormatError, LoadError};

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
    crate::files::open(path)?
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
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());

    // UTF-16 without a byte-order mark passes for UTF-8, but is full of zero bytes.
    let undecoded = |c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some(offset) = text.find(undecoded) {
        let cause = "this is not UTF-8 text; save the file as UTF-8".to_owned();
        return Err(FormatError {
            line: lines.at(offset),
            cause,
        });
    }

    // TOML objects to `True` and `FALSE`, but recovers with the value that was meant.
    let (root, errors) = DeTable::parse_recoverable(&text);
    let is_boolean = |word: &str| word.to_lowercase().parse::<bool>().is_ok();
    for error in errors {
        let span = error.span().unwrap_or_default();
        if !text.get(span.clone()).is_some_and(is_boolean) {
            let line = lines.at(span.start);
            let written = text.lines().nth(line - 1).unwrap_or_default();
            let cause = format!("{}{}", error.message(), typography_hint(written));
            return Err(FormatError { line, cause });
        }
    }
    read(Table {
        entries: root.get_ref(),
        line: 1,
        lines: &lines,
    })
}

/// Word processors and web pages swap in characters that look right and are not.
fn typography_hint(line: &str) -> &'static str {
    if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        "; the line holds a no-break or other special space, so type a plain one"
    } else if line.contains(['\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}']) {
        "; the line holds curly quotes, so type straight ones"
    } else {
        ""
    }
}

/// The offset of each line end.
struct Lines(Vec<usize>);

impl Lines {
    fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

/// A table whose keys match in any letter case.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    line: usize,
    lines: &'a Lines,
}

impl<'a> Table<'a> {
    /// The line where the table starts.
    pub fn line(self) -> usize {
        self.line
    }

    /// A fault of the table as a whole.
    pub fn error(self, cause: impl Display) -> FormatError {
        FormatError {
            line: self.line,
            cause: cause.to_string(),
        }
    }

    /// Every value, in the file's order.
    pub fn values(self) -> Vec<Value<'a>> {
        let lines = self.lines;
        let entries = self.entries.iter();
        let mut values: Vec<_> = entries
            .map(|(key, value)| Value {
                key: key.get_ref(),
                value,
                lines,
            })
            .collect();
        values.sort_by_key(|value| value.value.span().start);
        values
    }

    /// Refuses any key but these.
    pub fn allow_only(self, keys: &[&str]) -> Result<(), FormatError> {
        match self
            .values()
            .iter()
            .find(|value| !keys.iter().any(|key| value.has_key(key)))
        {
            None => Ok(()),
            Some(value) => Err(FormatError {
                line: value.line(),
                cause: format!(
                    "unknown key `{}`; expected {}",
                    value.key.escape_debug(),
                    one_of(keys)
                ),
            }),
        }
    }

    /// Reads the value of `key`, if it is given.
    pub fn optional<T>(
        self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, FormatError>,
    ) -> Result<Option<T>, FormatError> {
        let mut spellings = self.values().into_iter().filter(|value| value.has_key(key));
        let first = spellings.next();
        match spellings.next() {
            Some(second) => Err(second.error("this key is given twice")),
            None => first.map(read).transpose(),
        }
    }

    /// Reads the value of `key`, which must be given.
    pub fn required<T>(
        self,
        key: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        self.optional(key, read)?
            .ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// The tables headed `[[key]]` in the file's order, even if their headings differ in case.
    pub fn sections(self, key: &str) -> Result<Vec<Table<'a>>, FormatError> {
        let mut sections = Vec::new();
        for value in self.values().into_iter().filter(|value| value.has_key(key)) {
            if !value.value.get_ref().is_array() {
                return Err(value.error(format!("write `[[{key}]]`, with double brackets")));
            }
            sections.extend(value.list(Value::table)?);
        }
        sections.sort_by_key(|section| section.line);
        Ok(sections)
    }
}

/// A value, with the key and the line that a message about it needs.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
    lines: &'a Lines,
}

impl<'a> Value<'a> {
    /// The key as the file spells it. An item of a list has the list's key.
    pub fn key(self) -> &'a str {
        self.key
    }

    /// The line where the value starts.
    pub fn line(self) -> usize {
        self.lines.at(self.value.span().start)
    }

    /// A fault of this value.
    pub fn error(self, cause: impl Display) -> FormatError {
        FormatError {
            line: self.line(),
            cause: format!("`{}`: {cause}", self.key.escape_debug()),
        }
    }

    /// The fault of being something other than `wanted`.
    pub fn expected(self, wanted: impl Display) -> FormatError {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text {text:?}"),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.to_string(),
            DeValue::Boolean(flag) => flag.to_string(),
            DeValue::Datetime(time) => time.to_string(),
            DeValue::Array(_) => "a list".to_owned(),
            DeValue::Table(_) => "a table".to_owned(),
        };
        self.error(format!("expected {wanted}, found {found}"))
    }

    /// Text, exactly as written.
    pub fn text(self) -> Result<&'a str, FormatError> {
        self.value
            .get_ref()
            .as_str()
            .ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text that is trimmed, put in lower case and parsed.
    pub fn word<T: FromStr<Err: Display>>(self) -> Result<T, FormatError> {
        self.text()?
            .trim()
            .to_lowercase()
            .parse()
            .map_err(|cause| self.error(cause))
    }

    /// `true` or `false`.
    pub fn boolean(self) -> Result<bool, FormatError> {
        self.value
            .get_ref()
            .as_bool()
            .ok_or_else(|| self.expected("true or false"))
    }

    /// A whole number within `range`.
    pub fn number<T>(self, range: RangeInclusive<T>) -> Result<T, FormatError>
    where
        T: TryFrom<i64> + PartialOrd + Display,
    {
        let digits = self.value.get_ref().as_integer();
        digits
            .and_then(|digits| i64::from_str_radix(digits.as_str(), digits.radix()).ok())
            .and_then(|number| T::try_from(number).ok())
            .filter(|number| range.contains(number))
            .ok_or_else(|| {
                self.expected(format!(
                    "a whole number from {} to {}",
                    range.start(),
                    range.end()
                ))
            })
    }

    /// A list, with each item read by `read`.
    pub fn list<T>(
        self,
        read: impl FnMut(Value<'a>) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FormatError> {
        let items = self.value.get_ref().as_array();
        let items = items.ok_or_else(|| self.expected("a list in [ ]"))?;
        items
            .iter()
            .map(|value| Value { value, ..self })
            .map(read)
            .collect()
    }

    /// A list, or a single item without the brackets.
    pub fn one_or_more<T>(
        self,
        mut read: impl FnMut(Value<'a>) -> Result<T, FormatError>,
    ) -> Result<Vec<T>, FormatError> {
        match self.value.get_ref().is_array() {
            true => self.list(read),
            false => Ok(vec![read(self)?]),
        }
    }

    /// A table, inline or under a heading.
    pub fn table(self) -> Result<Table<'a>, FormatError> {
        let entries = self.value.get_ref().as_table();
        let entries = entries.ok_or_else(|| self.expected("a table in { }"))?;
        Ok(Table {
            entries,
            line: self.line(),
            lines: self.lines,
        })
    }

    /// Whether its key is this one.
    pub fn has_key(self, key: &str) -> bool {
        self.key.eq_ignore_ascii_case(key)
    }
}
