//! What a design wants its reader to see, as data that any viewer can draw.

use std::sync::Arc;

use tttm_engine::{Engine, SignalId};

/// Rows that belong together.
#[derive(Clone)]
pub struct Group {
    /// Its heading.
    pub name: String,
    /// Whether its rows show at first.
    pub open: bool,
    /// Lines on how to read the rows. Like a label, each has room for 24 letters.
    pub notes: Vec<String>,
    /// Its rows, from the top.
    pub rows: Vec<Row>,
}

impl Group {
    /// A group whose rows show at first.
    pub fn open(name: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self {
            name: name.into(),
            open: true,
            notes: Vec::new(),
            rows: rows.into_iter().collect(),
        }
    }

    /// A group that shows only its heading until it is opened.
    pub fn closed(name: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self {
            open: false,
            ..Self::open(name, rows)
        }
    }
}

/// One line of a waveform.
#[derive(Clone)]
pub struct Row {
    /// What it is called, in plain words.
    pub label: String,
    /// What it shows.
    pub source: Source,
}

impl Row {
    /// A signal of the design.
    pub fn signal(label: &str, signal: SignalId, radix: Radix) -> Self {
        Self {
            label: label.into(),
            source: Source::Signal(signal, radix),
        }
    }

    /// A value that is computed from signals.
    pub fn derived(label: &str, derived: Derived) -> Self {
        Self {
            label: label.into(),
            source: Source::Derived(derived),
        }
    }
}

/// Where a row's value comes from.
#[derive(Clone)]
pub enum Source {
    /// A signal. If its values have names, they are shown in place of numbers.
    Signal(SignalId, Radix),
    /// No wire carries it, so the recorder adds it to the VCD, in the scope `derived`.
    Derived(Derived),
}

/// How a number is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Radix {
    /// Bit by bit.
    Binary,
    /// In base 10.
    Decimal,
    /// In base 16.
    Hex,
}

type Update = dyn Fn(u64, &[u64]) -> u64 + Send + Sync;

/// A number that is computed from signals, and is shown as text.
#[derive(Clone)]
pub struct Derived {
    pub(crate) inputs: Vec<SignalId>,
    pub(crate) width: usize,
    pub(crate) is_logged: bool,
    update: Arc<Update>,
    text: Arc<dyn Fn(u64) -> String + Send + Sync>,
}

impl Derived {
    /// `update` makes a value of `width` bits from the one before, which starts as 0, and from
    /// the values of `inputs`. It is called only when one of those may have changed, so calling it
    /// twice must be as good as once. `text` names a value; a space in it becomes `_`.
    pub fn new(
        inputs: impl IntoIterator<Item = SignalId>,
        width: usize,
        update: impl Fn(u64, &[u64]) -> u64 + Send + Sync + 'static,
        text: impl Fn(u64) -> String + Send + Sync + 'static,
    ) -> Self {
        Self {
            inputs: inputs.into_iter().collect(),
            width,
            is_logged: false,
            update: Arc::new(update),
            text: Arc::new(text),
        }
    }

    /// Has the recorder list this row's changes, for placing markers by.
    pub fn logged(self) -> Self {
        Self {
            is_logged: true,
            ..self
        }
    }

    /// The value that follows `previous`, with `engine` as it is now. `scratch` saves allocating.
    pub fn next(&self, previous: u64, engine: &mut impl Engine, scratch: &mut Vec<u64>) -> u64 {
        scratch.resize(self.inputs.len(), 0);
        engine.read_many(&self.inputs, scratch);
        (self.update)(previous, scratch)
    }

    /// What a value reads as.
    pub fn text(&self, value: u64) -> String {
        (self.text)(value)
    }
}

/// A new value of a [logged](Derived::logged) row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    /// How many rising edges the clock had had.
    pub cycle: u64,
    /// The value.
    pub value: u64,
}

/// The derived rows of `groups` with their labels, in order.
pub(crate) fn derived(groups: &[Group]) -> impl Iterator<Item = (&str, &Derived)> {
    let rows = groups.iter().flat_map(|group| &group.rows);
    rows.filter_map(|row| match &row.source {
        Source::Derived(derived) => Some((&*row.label, derived)),
        Source::Signal(..) => None,
    })
}
