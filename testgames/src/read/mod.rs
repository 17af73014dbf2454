//! From a file to a [`Sitting`].

mod expect;
mod turn;

use std::path::Path;

use tttm_support::document::{self, Table, Value};

use crate::sitting::SourceLine;
use crate::{Colour, FormatError, Game, LoadError, Sitting, Square};

impl Sitting {
    /// Reads a test game from a file.
    ///
    /// # Errors
    /// If the file cannot be read, is over 1 MiB or is not a test game.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        document::load(path.as_ref(), Self::parse)
    }

    /// Reads a test game from a file's contents: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// The names of opponents and rules belong to the hardware, and are not checked here.
    ///
    /// # Errors
    /// If the bytes are not a test game. The error gives the line and the cause.
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        document::parse(bytes, sitting)
    }
}

fn sitting(file: Table) -> Result<Sitting, FormatError> {
    if let Some(turns) = file.optional("turns", Ok)? {
        return Err(turns.error("turns belong to a game; put a line `[[game]]` above them"));
    }
    file.allow_only(&[
        "title",
        "symbol",
        "colour",
        "first",
        "minutes",
        "opponent",
        "order",
        "minute_cycles",
        "always",
        "steps",
        "game",
    ])?;
    let default = Sitting::default();
    let sitting = Sitting {
        title: file
            .optional("title", Value::text)?
            .unwrap_or_default()
            .to_owned(),
        symbol: symbol(file)?.unwrap_or(default.symbol),
        first: file
            .optional("first", Value::word)?
            .unwrap_or(default.first),
        minutes: file
            .optional("minutes", |value| value.number(1..=9))?
            .unwrap_or(default.minutes),
        opponent: file.optional("opponent", Value::word)?,
        opponent_line: SourceLine(file.optional("opponent", |value| Ok(value.line()))?),
        order: file.optional("order", order)?,
        minute_cycles: file.optional("minute_cycles", |value| value.number(2..=u32::MAX))?,
        always: file.optional("always", expect::table)?.unwrap_or_default(),
        steps: (file.optional("steps", |steps| steps.list(turn::step))?).unwrap_or_default(),
        games: file
            .sections("game")?
            .into_iter()
            .map(game)
            .collect::<Result<_, _>>()?,
    };
    if sitting.games.is_empty() && sitting.steps.is_empty() {
        return Err(file.error("the file has no game; start one with `[[game]]`"));
    }
    Ok(sitting)
}

fn symbol(file: Table) -> Result<Option<Colour>, FormatError> {
    match (file.optional("symbol", Ok)?, file.optional("colour", Ok)?) {
        (Some(_), Some(second)) => Err(second.error("this means the same as `symbol`; keep one")),
        (symbol, colour) => symbol.or(colour).map(Value::word).transpose(),
    }
}

fn game(table: Table) -> Result<Game, FormatError> {
    table.allow_only(&["mode", "result", "turns"])?;
    Ok(Game {
        mode: table.optional("mode", Value::word)?,
        result: table.optional("result", Value::word)?,
        turns: table
            .optional("turns", |turns| turns.list(turn::turn))?
            .unwrap_or_default(),
        line: SourceLine(Some(table.line())),
    })
}

fn square(value: Value) -> Result<Square, FormatError> {
    let number = value.number(u8::MIN..=u8::MAX).ok();
    number
        .and_then(Square::new)
        .ok_or_else(|| value.expected("a square from 0 to 8"))
}

fn distinct_squares(list: Value) -> Result<Vec<Square>, FormatError> {
    let mut seen = [false; 9];
    list.one_or_more(|item| {
        let square = square(item)?;
        if std::mem::replace(&mut seen[square.index()], true) {
            return Err(item.error(format!("square {square} is listed twice")));
        }
        Ok(square)
    })
}

fn order(list: Value) -> Result<Vec<Square>, FormatError> {
    list.list(Ok)?;
    let order = distinct_squares(list)?;
    match Square::ALL.iter().find(|square| !order.contains(square)) {
        Some(missing) => Err(list.error(format!("square {missing} is missing; list all nine"))),
        None => Ok(order),
    }
}
