//! From a board file to a [`Board`].

use std::collections::BTreeMap;

use tttm_hdl::Minute;
use tttm_hdl::io::{Clocking, Wrapper};
use tttm_support::document::{Table, Value};
use tttm_testgames::FormatError;

use super::pins::{Pin, Role, Signal, check_distinct, is_high};
use super::{Board, Family, Fpga};
use crate::FrontEnd;
use crate::flash::{Loader, Memory};

const KEYS: [&str; 11] = [
    "like",
    "title",
    "fpga",
    "package",
    "speed",
    "clock",
    "header_pins",
    "loader",
    "leds",
    "tied",
    "labels",
];
pub(super) const LEDS: [&str; 2] = ["heartbeat", "activity"];
/// The wrapper has room for these beside the widest front end.
const MOST_TIED: usize = Wrapper::OUTPUTS / 4;

type Read<T> = Result<T, FormatError>;

pub(super) fn board(name: String, file: Table) -> Read<Board> {
    file.allow_only(&[&KEYS[..], &FrontEnd::ALL.map(FrontEnd::name)].concat())?;
    let like = file.optional("like", like)?;
    let like = like.as_ref();

    let fpga: Fpga = given(file, "fpga", Value::word, like.map(|like| like.fpga))?;
    let like_package = like.map(|like| like.package.clone());
    let package = given(file, "package", plain_word, like_package)?;
    let like_clock = like.map(|like| (like.clock.clone(), like.clocking));
    let (clock, clocking) = given(file, "clock", clock, like_clock)?;
    let speed = file.optional("speed", |value| match fpga.family {
        Family::Ice40 => Err(value.error("only an ECP5 has a speed grade")),
        Family::Ecp5 => value.number(6..=8),
    })?;
    let mut board = Board {
        title: (file.optional("title", printable)?)
            .filter(|title| !title.is_empty())
            .or(like.map(|like| like.title.clone()))
            .unwrap_or_else(|| name.clone()),
        name,
        fpga,
        package: match fpga.family {
            Family::Ice40 => package.to_lowercase(),
            Family::Ecp5 => package.to_uppercase(),
        },
        speed: speed.or(like
            .and_then(|like| like.speed)
            .filter(|_| fpga.family == Family::Ecp5)),
        clock,
        clocking,
        header_pins: (file.optional("header_pins", |value| value.number(0..=1000))?)
            .or(like.and_then(|like| like.header_pins)),
        loader: (file.optional("loader", loader)?).or(like.and_then(|like| like.loader.clone())),
        leds: (file.optional("leds", leds)?)
            .or(like.map(|like| like.leds.clone()))
            .unwrap_or_default(),
        tied: (file.optional("tied", tied)?)
            .or(like.map(|like| like.tied.clone()))
            .unwrap_or_default(),
        front_ends: like.map(|like| like.front_ends.clone()).unwrap_or_default(),
        labels: like.map(|like| like.labels.clone()).unwrap_or_default(),
    };
    board
        .labels
        .extend(file.optional("labels", labels)?.unwrap_or_default());
    for front_end in FrontEnd::ALL {
        let section = file.optional(front_end.name(), |value| section(front_end, value))?;
        board
            .front_ends
            .extend(section.map(|signals| (front_end, signals)));
    }

    if board.front_ends.is_empty() {
        return Err(file.error("the file has no front end; add [console], [matrix] or [panel]"));
    }
    for own in board.front_ends.values() {
        check_distinct(board.signals_with(own))?;
    }
    Ok(board)
}

/// The value of a key that only a file with `like` may leave out.
fn given<'a, T>(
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

fn like(value: Value) -> Read<Board> {
    let name = value.text()?;
    let unknown = || value.expected(format!("one of {}", Board::names().join(", ")));
    let mut board = Board::built_in(name).ok_or_else(unknown)?;
    let sections = board.front_ends.values_mut();
    let signals = sections.chain([&mut board.leds, &mut board.tied]).flatten();
    for signal in signals.chain([&mut board.clock]) {
        signal.pins.iter_mut().for_each(|pin| pin.line = 0);
    }
    Ok(board)
}

/// A word that is safe as a tool's argument: it cannot be taken for a flag.
fn plain_word(value: Value) -> Read<String> {
    let word = value.text()?.trim();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_' || c == '-';
    let starts_well = word.starts_with(|c: char| c.is_ascii_alphanumeric());
    match starts_well && word.len() <= 64 && word.chars().all(is_plain) {
        true => Ok(word.into()),
        false => Err(value.expected("a name of letters, digits, `_` and `-`")),
    }
}

/// Free text, on one line and with nothing that would steer a terminal.
fn printable(value: Value) -> Read<String> {
    Ok(value.text()?.replace(char::is_control, " ").trim().into())
}

fn clock(value: Value) -> Read<(Signal, Clocking)> {
    let table = value.table()?;
    table.allow_only(&["pin", "hz"])?;
    let pin = table.required("pin", Pin::read)?;
    let clocking = table.required("hz", |value| {
        let hz = value.hertz(1..=u32::MAX.into())?;
        let minute = Minute::at_clock_hz(hz).map_err(|cause| value.error(cause))?;
        Clocking::new(hz, minute).map_err(|cause| value.error(cause))
    })?;
    Ok((Signal::fixed("clk".into(), Role::Clock, pin), clocking))
}

fn loader(value: Value) -> Read<Loader> {
    let table = value.table()?;
    table.allow_only(&["board", "into"])?;
    Ok(Loader {
        board: table.required("board", plain_word)?,
        memories: table.required("into", |value| match value.list(Value::word::<Memory>)? {
            memories if memories.is_empty() => Err(value.error("list \"ram\", \"flash\" or both")),
            memories => Ok(memories),
        })?,
    })
}

fn leds(value: Value) -> Read<Vec<Signal>> {
    let table = value.table()?;
    table.allow_only(&LEDS)?;
    let led = |name| table.optional(name, |value| Signal::read(name, Role::Led, 1, value));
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
        Ok(Signal {
            active_low: is_high(value)?,
            ..Signal::fixed(format!("tied_{}", pin.name), Role::Tied, pin)
        })
    };
    pins.into_iter().map(signal).collect()
}

fn labels(value: Value) -> Read<BTreeMap<String, String>> {
    let mut labels = BTreeMap::new();
    for value in value.table()?.values() {
        let pin = Pin::named(value.key(), value)?;
        if labels.insert(pin.name, printable(value)?).is_some() {
            return Err(value.error("this key is given twice"));
        }
    }
    Ok(labels)
}

fn section(front_end: FrontEnd, value: Value) -> Read<Vec<Signal>> {
    let (table, ports) = (value.table()?, front_end.ports());
    table.allow_only(
        &ports
            .iter()
            .map(|port| port.name.as_str())
            .collect::<Vec<_>>(),
    )?;

    let (mut signals, mut missing) = (Vec::new(), Vec::new());
    for port in &ports {
        let role = if port.is_input {
            Role::Input
        } else {
            Role::Output
        };
        let read = |value| Signal::read(&port.name, role, port.width, value);
        match table.optional(&port.name, read)? {
            Some(signal) => signals.push(signal),
            None => missing.push(port),
        }
    }
    let is_optional = |name: &str| front_end.optional_ports().contains(&name);
    if !signals.iter().any(|signal| is_optional(&signal.name)) {
        missing.retain(|port| !is_optional(&port.name));
    }
    let names: Vec<_> = missing.iter().map(|port| port.name.as_str()).collect();
    let names = names.join("`, `");
    match missing.iter().map(|port| port.width).sum() {
        0usize => Ok(signals),
        1 => Err(value.error(format!("1 pin is missing, for `{names}`"))),
        count => Err(value.error(format!("{count} pins are missing, for `{names}`"))),
    }
}
