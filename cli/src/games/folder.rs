//! Searches a folder for test games, and says so when it passes over something that could be one.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use tttm_support::document::{self, Table, Value};
use tttm_support::interrupt;

use super::{Source, is_game_name};
use crate::args::has_ending;
use crate::output::harmless;

/// A file with any of these keys was meant as a game, however wrong the rest of it is.
const GAME_KEYS: [&str; 9] = [
    "game",
    "games",
    "turns",
    "symbol",
    "first",
    "minutes",
    "opponent",
    "steps",
    "minute_cycles",
];

/// The games in and below `folder`, by name. What cannot be searched gives a source that fails.
pub fn search(folder: &Path) -> Vec<Source> {
    let mut search = Search::default();
    // A link that leads upwards is a loop too, since the way down comes back here.
    let real = fs::canonicalize(folder).unwrap_or_default();
    search.seen.extend(real.ancestors().skip(1).map(Into::into));
    search.enter(folder);
    if search.found.is_empty() {
        let cause = "the folder holds no .toml file that is a test game";
        search.found.push(Source::missing(folder, cause));
    }
    search.found
}

#[derive(Default)]
struct Search {
    found: Vec<Source>,
    seen: HashSet<PathBuf>,
}

impl Search {
    fn enter(&mut self, folder: &Path) {
        if let Err(cause) = self.list(folder) {
            self.found.push(Source::missing(folder, cause));
        }
    }

    fn list(&mut self, folder: &Path) -> io::Result<()> {
        if !self.seen.insert(fs::canonicalize(folder)?) {
            skip(
                folder,
                "a link leads back to a folder that is already being searched",
            );
            return Ok(());
        }
        let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name()));
        let mut names = names.collect::<io::Result<Vec<_>>>()?;
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        for name in names.iter().take_while(|_| !interrupt::requested()) {
            self.visit(&folder.join(name));
        }
        Ok(())
    }

    fn visit(&mut self, path: &Path) {
        if path.is_dir() {
            self.enter(path);
        } else if is_game_name(path) {
            match is_other_toml(path) {
                true => skip(path, "it is TOML, but not a test game"),
                false => self.found.push(Source::file(path)),
            }
        } else if !path.exists() {
            skip(path, "the link leads nowhere");
        } else if is_misnamed(path) {
            skip(
                path,
                "if it is a test game, save it as plain text, with the ending .toml",
            );
        }
    }
}

fn skip(path: &Path, why: &str) {
    note!("skipped {}: {why}", harmless(path.display()));
}

/// Such as `Cargo.toml` or a board file. In any doubt the file counts as a game, and so is judged.
fn is_other_toml(path: &Path) -> bool {
    let is_other =
        |bytes: &[u8]| Ok(!has_game_heading(bytes) && document::parse(bytes, has_other_keys)?);
    // A pipe can be read only once.
    path.is_file() && document::load(path, is_other).unwrap_or(false)
}

fn has_other_keys(file: Table) -> Result<bool, tttm_support::FormatError> {
    let has = |table: Table, key| !matches!(table.optional(key, |_| Ok(())), Ok(None));
    let has_turns = |value: Value| {
        let tables = (value.table().map(|table| vec![table])).or_else(|_| value.list(Value::table));
        tables.is_ok_and(|tables| tables.into_iter().any(|table| has(table, "turns")))
    };
    Ok(file.values().len() > usize::from(has(file, "title"))
        && !GAME_KEYS.iter().any(|key| has(file, key))
        && !file.values().into_iter().any(has_turns))
}

/// Such as `game.toml.rtf`, or a `game.txt` that holds a game. Backups are no surprise.
fn is_misnamed(path: &Path) -> bool {
    let holds_a_game =
        || document::load(path, |bytes| Ok(has_game_heading(bytes))).unwrap_or(false);
    let may_be_text =
        path.extension().is_none() || ["txt", "tml", "tom"].iter().any(|it| has_ending(path, it));
    has_ending(&path.with_extension(""), "toml") && !has_ending(path, "bak")
        || may_be_text && path.is_file() && holds_a_game()
}

/// Far quicker than parsing, and true of nearly every game.
fn has_game_heading(bytes: &[u8]) -> bool {
    let is_heading = |line: &[u8]| line.trim_ascii().eq_ignore_ascii_case(b"[[game]]");
    bytes.split(|&byte| byte == b'\n').any(is_heading)
}
