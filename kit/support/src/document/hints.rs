//! Causes and cures for the usual slips, which TOML's own messages do not name.

use super::{Table, Value};
use crate::FormatError;
use crate::words::{NO_GROUPS, same};

/// What to do about a `line` that TOML refused with `message`.
pub fn for_syntax(message: &str, line: &str) -> Option<String> {
    let code = line.split('#').next().unwrap_or_default().trim();
    let heading = code.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
    let name = heading.map(|name| name.trim_matches(['[', ']']).escape_debug());
    let packed: String = code.split_whitespace().collect();
    Some(match name {
        Some(name) if message.contains("duplicate") => format!(
            "`[{name}]` can be written only once. For a list of them write `[[{name}]]`, with \
             double brackets, every time; otherwise put all its keys under one heading"
        ),
        _ if code.starts_with("```") => {
            "the line is a Markdown fence, so delete it and the one at the end".into()
        }
        // Word processors and web pages swap in characters that look right and are not.
        _ if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) => {
            "the line holds a no-break or other special space, so type a plain one".into()
        }
        _ if line.contains(['\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}']) => {
            "the line holds curly quotes, so type straight ones".into()
        }
        _ if line.contains('\\') => {
            "between double quotes a backslash starts an escape, so write it twice, as \\\\, \
             or put the text in 'single quotes'"
                .into()
        }
        _ if code.split('=').skip(1).any(has_grouped_digits) => {
            format!("write a number as 100000 or 100_000, {NO_GROUPS}")
        }
        _ if packed.contains("},{")
            && packed
                .split_once('=')
                .is_some_and(|(key, value)| !key.contains('{') && value.starts_with('{')) =>
        {
            "put several tables in a list, as [{ … }, { … }]".into()
        }
        _ => return None,
    })
}

/// Whether `value` starts like `100,000`, `12 000` or `12.000.000`.
fn has_grouped_digits(value: &str) -> bool {
    let value = value.trim_start();
    let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let group = rest
        .strip_prefix([',', ' ', '.', '\''])
        .and_then(|rest| rest.get(..3));
    rest.len() < value.len() && group.is_some_and(|it| it.bytes().all(|b| b.is_ascii_digit()))
}

/// A better message, if `error` is due to a key of the file's top that stands under a heading.
pub fn stray_key(root: Table, error: &FormatError) -> Option<FormatError> {
    let top_keys = root.source.top_keys.get()?;
    let mut accepted = root.source.accepted.take();
    accepted.sort_unstable();
    let mut tables = vec![root];
    while let Some(table) = tables.pop() {
        let heading = table.heading();
        let is_accepted = table
            .start
            .is_some_and(|at| accepted.binary_search(&at).is_ok());
        for value in table.values() {
            let inner = value.one_or_more(Value::table).unwrap_or_default();
            tables.extend(inner.into_iter().filter(|table| table.heading().is_some()));
            let key = top_keys.iter().find(|key| same(key, value.key()));
            if let (Some(heading), Some(key), false) = (heading, key, is_accepted)
                && (error.line == value.line() || *error == root.missing(key))
            {
                let cause = format!(
                    "`{key}` stands after `{}`, so it counts as part of that; move it to the top \
                     of the file, before the first heading",
                    heading.escape_debug()
                );
                return Some(FormatError {
                    line: value.line(),
                    cause,
                });
            }
        }
    }
    None
}
