//! From a board file to a [`Board`].

use std::collections::BTreeMap;

use tttm_support::FormatError;
use tttm_support::document::{Table, Value};
use tttm_support::words::{choose, same};

use super::pins::{Pin, Signal, check_distinct, is_high};
use super::{Board, Clock, Family, Fpga, Loader, Section};
use crate::{FrontEnd, Kind, Port};

const KEYS: [&str; 15] = [
    "like",
    "title",
    "fpga",
    "package",
    "series",
    "speed",
    "clock",
    "header_pins",
    "io",
    "note",
    "loader",
    "leds",
    "tied",
    "standards",
    "labels",
];
pub(crate) const LEDS: [&str; 2] = ["heartbeat", "activity"];
const MOST_TIED: usize = 64;

pub(super) type Read<T> = Result<T, FormatError>;

/// A user's file, which must have a section for one of these front ends. It may have another
/// design's too, if some built-in file does.
pub(super) fn own_board(name: String, file: Table, front_ends: &[FrontEnd]) -> Read<Board> {
    let names: Vec<_> = front_ends.iter().map(|front_end| front_end.name).collect();
    let ours = [&KEYS[..], &names].concat();
    let others = Board::built_in_keys().iter().map(String::as_str);
    let others: Vec<_> = others.filter(|key| !ours.contains(key)).collect();
    file.allow_only(&[&ours[..], &others].concat())?;
    let board = board(name, file, front_ends)?;
    if board.sections.is_empty() {
        let cause = format!(
            "the file has no front end; add one of [{}]",
            names.join("], [")
        );
        return Err(file.error(cause));
    }
    file.optional("io", |value| {
        let mut own: Vec<_> = board.front_ends().collect();
        // The default may be one of another design's sections.
        let is_named = |key: &&str| value.text().is_ok_and(|text| same(text, key));
        own.extend(others.iter().copied().filter(is_named));
        choose(value.text()?, &own, |name| name).map_err(|cause| value.error(cause))
    })?;
    Ok(board)
}

/// Any file. Its sections for other front ends are passed over, since they are another design's.
pub(super) fn board(name: String, file: Table, front_ends: &[FrontEnd]) -> Read<Board> {
    let like = file.optional("like", |value| like(value, front_ends))?;
    let like = like.as_ref();

    let fpga = Fpga::read(file, like.map(|like| &like.fpga))?;
    let family = fpga.family;
    let like_clock = like.map(|like| like.clock.clone());
    let clock = given(file, "clock", |value| Clock::read(value, &fpga), like_clock)?;
    let mut labels = like.map(|like| like.labels.clone()).unwrap_or_default();
    labels.extend(by_pin(file, "labels", printable)?);
    let mut standards = like.map(|like| like.standards.clone()).unwrap_or_default();
    standards.extend(by_pin(file, "standards", |value| standard(value, family))?);
    let mut sections = Vec::new();
    for front_end in front_ends {
        let own = file.optional(front_end.name, |value| Section::read(front_end, value))?;
        sections.extend(own.or_else(|| like?.section(front_end.name).cloned()));
    }

    let board = Board {
        title: (file.optional("title", printable)?)
            .filter(|title| !title.is_empty())
            .or(like.map(|like| like.title.clone()))
            .unwrap_or_else(|| name.clone()),
        given_as: name.clone(),
        name,
        fpga,
        clock,
        header_pins: (file.optional("header_pins", |value| value.number(0..=1000))?)
            .or(like.and_then(|like| like.header_pins)),
        io: (file.optional("io", Value::word)?).or(like.and_then(|like| like.io.clone())),
        note: (file.optional("note", printable)?)
            .or(like.and_then(|like| like.note.clone()))
            .filter(|note| !note.is_empty()),
        loader: (file.optional("loader", |value| Loader::read(value, family))?)
            .or(like.and_then(|like| like.loader.clone())),
        leds: (file.optional("leds", leds)?)
            .or(like.map(|like| like.leds.clone()))
            .unwrap_or_default(),
        tied: (file.optional("tied", tied)?)
            .or(like.map(|like| like.tied.clone()))
            .unwrap_or_default(),
        sections,
        standards,
        labels,
    };
    for section in &board.sections {
        check_distinct(board.signals_with(section))?;
    }
    Ok(board)
}

/// The value of a key that only a file with `like` may leave out.
pub(super) fn given<'a, T>(
    file: Table<'a>,
    key: &str,
    read: impl FnOnce(Value<'a>) -> Read<T>,
    inherited: Option<T>,
) -> Read<T> {
    match inherited {
        Some(inherited) => Ok(file.optional(key, read)?.unwrap_or(inherited)),
        None => file.required(key, read),
    }
}

fn like(value: Value, front_ends: &[FrontEnd]) -> Read<Board> {
    let unknown = || value.expected(format!("one of {}", Board::names().join(", ")));
    let mut board = Board::built_in(value.text()?, front_ends).ok_or_else(unknown)?;
    let sections = board.sections.iter_mut().map(|own| &mut own.signals);
    let signals = sections.chain([&mut board.leds, &mut board.tied]).flatten();
    for signal in signals.chain(&mut board.clock.pin) {
        signal.pins.iter_mut().for_each(|pin| pin.line = 0);
    }
    Ok(board)
}

/// A word that is safe as a tool's argument: it cannot be taken for a flag.
pub(super) fn plain_word(value: Value) -> Read<String> {
    plain(value, "_-", "a name of letters, digits, `_` and `-`")
}

/// Words that are safe between the quotes of a Tcl script.
pub(super) fn plain_text(value: Value) -> Read<String> {
    plain(
        value,
        "_-. ",
        "a name of letters, digits, spaces, `.`, `_` and `-`",
    )
}

fn plain(value: Value, marks: &str, wanted: &str) -> Read<String> {
    let word = value.text()?.trim();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || marks.contains(c);
    let starts_well = word.starts_with(|c: char| c.is_ascii_alphanumeric());
    match starts_well && word.len() <= 64 && word.chars().all(is_plain) {
        true => Ok(word.into()),
        false => Err(value.expected(wanted)),
    }
}

/// Free text, on one line and with nothing that would steer a terminal.
pub(super) fn printable(value: Value) -> Read<String> {
    Ok(value.text()?.replace(char::is_control, " ").trim().into())
}

fn standard(value: Value, family: Family) -> Read<String> {
    let name = match family {
        Family::Ice40 => {
            Err(value.error("an iCE40's pin takes its standard from its bank's supply"))
        }
        Family::Intel => plain_text(value),
        _ => plain_word(value),
    };
    Ok(name?.to_uppercase())
}

fn leds(value: Value) -> Read<Vec<Signal>> {
    let table = value.table()?;
    table.allow_only(&LEDS)?;
    let led = |name: &str| {
        let port = Port {
            name: name.into(),
            width: 1,
            kind: Kind::Lamp,
            is_optional: true,
        };
        table.optional(name, |value| Signal::read(&port, 0, value))
    };
    LEDS.into_iter()
        .filter_map(|name| led(name).transpose())
        .collect()
}

fn tied(value: Value) -> Read<Vec<Signal>> {
    let pins = value.table()?.values();
    if pins.len() > MOST_TIED {
        return Err(value.error(format!("at most {MOST_TIED} pins can be tied")));
    }
    let signal = |value: Value| {
        let pin = Pin::named(value.key(), value)?;
        // It is an output that is never active.
        Ok(Signal {
            active_low: is_high(value)?,
            ..Signal::fixed(format!("tied_{}", pin.name), Kind::Tied, pin)
        })
    };
    pins.into_iter().map(signal).collect()
}

/// A section whose keys are pins.
fn by_pin(
    file: Table,
    key: &str,
    read: impl Fn(Value) -> Read<String>,
) -> Read<BTreeMap<String, String>> {
    let mut texts = BTreeMap::new();
    let table = file.optional(key, Value::table)?;
    for value in table.map(Table::values).unwrap_or_default() {
        let pin = Pin::named(value.key(), value)?;
        if texts.insert(pin.name, read(value)?).is_some() {
            return Err(value.error("this key is given twice"));
        }
    }
    Ok(texts)
}
