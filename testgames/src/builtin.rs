//! The test games that are built in: the files of this crate's `games` folder.

use include_dir::{Dir, include_dir};

use crate::Sitting;

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/games");

/// The built-in test games in order, each with its name, such as `01-centre-first`.
pub fn builtin() -> Vec<(&'static str, Sitting)> {
    let mut games: Vec<_> = files().map(parse).collect();
    games.sort_by_key(|&(name, _)| name);
    games
}

fn files() -> impl Iterator<Item = (&'static str, &'static [u8])> {
    GAMES.files().filter_map(|file| {
        let name = file.path().to_str()?.strip_suffix(".toml")?;
        Some((name, file.contents()))
    })
}

fn parse((name, contents): (&'static str, &[u8])) -> (&'static str, Sitting) {
    let sitting =
        Sitting::parse(contents).unwrap_or_else(|error| panic!("built-in game {name}, {error}"));
    (name, sitting)
}

/// The built-in test game that `wanted` names, in any letter case.
///
/// `1`, `01`, `centre-first` and `01-centre-first` all name the first.
pub fn find_builtin(wanted: &str) -> Option<(&'static str, Sitting)> {
    let wanted = wanted.trim().to_lowercase();
    let found = files().find(|(name, _)| {
        let words = name.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let number = name
            .split('-')
            .next()
            .and_then(|digits| digits.parse::<u8>().ok());
        wanted == *name || wanted == words || wanted.parse().is_ok_and(|n| Some(n) == number)
    });
    found.map(parse)
}
