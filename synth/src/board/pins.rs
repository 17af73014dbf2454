//! Signals and their pins, as a board file gives them.

use tttm_support::document::Value;
use tttm_support::words::choose;
use tttm_testgames::FormatError;

/// One pin of the FPGA.
#[derive(Clone, Debug)]
pub(super) struct Pin {
    /// A number, or a ball such as `J3`: nothing that could be a constraint of its own.
    pub name: String,
    /// Where the file gives it; 0 if it comes from the board that the file is `like`.
    pub line: usize,
}

impl Pin {
    pub fn read(value: Value) -> Result<Self, FormatError> {
        match (value.text(), value.number(0..=i64::MAX)) {
            (Ok(text), _) => Self::named(text, value),
            (_, Ok(number)) => Self::named(&number.to_string(), value),
            _ => Err(value.expected("a pin, such as 21 or \"J3\"")),
        }
    }

    /// The pin that `text` names, where `value` stands.
    pub fn named(text: &str, value: Value) -> Result<Self, FormatError> {
        let name = text.trim().to_ascii_uppercase();
        let digits = name.trim_start_matches(|c: char| c.is_ascii_uppercase());
        let row = &name[..name.len() - digits.len()];
        match digits.parse::<u16>() {
            Ok(number @ 1..1000) if row.len() <= 2 && !digits.starts_with('+') => Ok(Self {
                name: format!("{row}{number}"),
                line: value.line(),
            }),
            _ => Err(value.error(format!(
                "expected a pin, such as 21 or \"J3\", found {text:?}"
            ))),
        }
    }
}

/// What a signal is to the design.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Clock,
    /// An input of the front end.
    Input,
    /// An output of the front end.
    Output,
    /// A sign of life.
    Led,
    /// An output that is never active.
    Tied,
}

/// One port of the board's top module.
#[derive(Clone, Debug)]
pub(super) struct Signal {
    pub name: String,
    pub role: Role,
    /// From bit 0 up.
    pub pins: Vec<Pin>,
    pub active_low: bool,
    /// Whether the board itself has the LED, button or serial port.
    pub on_board: bool,
}

impl Signal {
    /// A signal that needs no wire.
    pub fn fixed(name: String, role: Role, pin: Pin) -> Self {
        Self {
            name,
            role,
            pins: vec![pin],
            active_low: false,
            on_board: true,
        }
    }

    /// Reads `PINS` or `{ pin = PINS, active = "low", on_board = true }`.
    pub fn read(name: &str, role: Role, width: usize, value: Value) -> Result<Self, FormatError> {
        let (mut pins, mut active_low, mut on_board) = (value, false, false);
        if let Ok(table) = value.table() {
            table.allow_only(&["pin", "active", "on_board"])?;
            pins = table.required("pin", Ok)?;
            active_low = table.optional("active", is_high)? == Some(false);
            on_board = table.optional("on_board", Value::boolean)? == Some(true);
        }
        let pins = pins.list(Ok).unwrap_or_else(|_| vec![pins]);
        if pins.len() != width {
            let unit = if width == 1 { "pin" } else { "pins" };
            return Err(value.error(format!("expected {width} {unit}, found {}", pins.len())));
        }
        Ok(Self {
            name: name.into(),
            role,
            pins: pins.into_iter().map(Pin::read).collect::<Result<_, _>>()?,
            active_low,
            on_board,
        })
    }

    /// Each pin with the name of its bit: `tx`, or `s[0]`.
    pub fn bits(&self) -> impl Iterator<Item = (String, &Pin)> {
        let name = |bit| match self.pins.len() {
            1 => self.name.clone(),
            _ => format!("{}[{bit}]", self.name),
        };
        self.pins
            .iter()
            .enumerate()
            .map(move |(bit, pin)| (name(bit), pin))
    }

    /// For an input, whether its pin rests high. A serial line rests at its active level.
    pub fn rests_high(&self) -> Option<bool> {
        (self.role == Role::Input).then(|| self.active_low != (self.name == "rx"))
    }
}

/// Reads `"high"` or `"low"`.
pub(super) fn is_high(value: Value) -> Result<bool, FormatError> {
    let word = |high| if high { "high" } else { "low" };
    choose(value.text()?, &[true, false], word).map_err(|cause| value.error(cause))
}

/// Refuses a pin that two of these signals share, at the later of the two lines.
pub(super) fn check_distinct<'a>(
    signals: impl Iterator<Item = &'a Signal>,
) -> Result<(), FormatError> {
    let mut bits: Vec<_> = signals.flat_map(Signal::bits).collect();
    bits.sort_by_key(|(_, pin)| pin.line);
    for (index, (bit, pin)) in bits.iter().enumerate() {
        if let Some((other, first)) = bits[..index].iter().find(|(_, p)| p.name == pin.name) {
            let place = match first.line {
                0 => "in the board that this one is like".into(),
                line => format!("on line {line}"),
            };
            let cause = format!(
                "pin {} is used twice: by `{bit}` here, and by `{other}` {place}",
                pin.name
            );
            return Err(FormatError::new(pin.line, cause));
        }
    }
    Ok(())
}
