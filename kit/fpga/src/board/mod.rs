//! Boards: each is one data file, from which its Verilog, constraints and wiring table are made.

mod clock;
mod fpga;
mod loader;
mod pins;
mod read;
mod section;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::OnceLock;

use include_dir::{Dir, include_dir};
use tttm_support::{FormatError, LoadError, document, files};

use self::clock::Clock;
pub use self::fpga::{Family, Fpga};
pub(crate) use self::loader::Loader;
pub use self::loader::Memory;
pub(crate) use self::pins::{Pin, Signal};
pub(crate) use self::read::LEDS;
pub(crate) use self::section::Section;
use crate::FrontEnd;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");

/// Why there is no board.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    /// It is neither built in nor a file.
    #[error(
        "there is no board {0:?}; choose from {names}, or give a board file",
        names = Board::names().join(", ")
    )]
    Unknown(String),
    /// Its file cannot be read, or has a fault.
    #[error(transparent)]
    File(#[from] LoadError),
}

/// What a board file says of the board, and of the front ends that it was read for.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its file's name, with nothing in it that a folder or a FuseSoC target cannot be called.
    pub name: String,
    /// What its maker calls it.
    pub title: String,
    /// The FPGA on it.
    pub fpga: Fpga,
    /// Its name or its file's path, as one would type it in a shell.
    pub(crate) given_as: String,
    pub(crate) clock: Clock,
    pub(crate) header_pins: Option<usize>,
    io: Option<String>,
    pub(crate) note: Option<String>,
    pub(crate) loader: Option<Loader>,
    pub(crate) leds: Vec<Signal>,
    pub(crate) tied: Vec<Signal>,
    pub(crate) sections: Vec<Section>,
    /// The I/O standard of each pin that does not have the family's usual one.
    pub(crate) standards: BTreeMap<String, String>,
    /// Where to find each pin on the board.
    pub(crate) labels: BTreeMap<String, String>,
}

impl Board {
    /// The built-in boards, by name.
    pub fn all(front_ends: &[FrontEnd]) -> Vec<Self> {
        let names = Self::names().into_iter();
        (names.filter_map(|name| Self::built_in(name, front_ends))).collect()
    }

    /// The built-in board of this name, or else the board file at this path.
    pub fn find(wanted: &Path, front_ends: &[FrontEnd]) -> Result<Self, BoardError> {
        let text = wanted.to_string_lossy();
        if let Some(board) = Self::built_in(&text, front_ends) {
            return Ok(board);
        }
        let is_input = files::is_standard(wanted);
        if !is_input && wanted.extension().is_none() && (wanted.is_dir() || !wanted.exists()) {
            return Err(BoardError::Unknown(text.into()));
        }
        let name = wanted.file_stem().unwrap_or_default().to_string_lossy();
        let name = if is_input { "stdin" } else { &name };
        Ok(Self {
            given_as: shell_words::quote(&text).into(),
            ..document::load(wanted, |bytes| Self::parse(name, bytes, front_ends))?
        })
    }

    /// Reads the contents of a user's board file. A section that no design has is a fault.
    pub fn parse(name: &str, bytes: &[u8], front_ends: &[FrontEnd]) -> Result<Self, FormatError> {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        document::parse(bytes, |file| read::own_board(name, file, front_ends))
    }

    /// The front ends that it has pins for.
    pub fn front_ends(&self) -> impl Iterator<Item = &'static str> {
        self.sections.iter().map(|section| section.front_end)
    }

    /// The one of them that its file makes the default, if it names one.
    pub fn usual_front_end(&self) -> Option<&'static str> {
        (self.front_ends()).find(|&name| Some(name) == self.io.as_deref())
    }

    /// The rate of its own clock in MHz.
    pub fn mhz(&self) -> f64 {
        self.clock.hz as f64 / 1e6
    }

    pub(crate) fn section(&self, front_end: &str) -> Option<&Section> {
        self.sections.iter().find(|own| own.front_end == front_end)
    }

    pub(crate) fn signals_with<'a>(&'a self, own: &'a Section) -> impl Iterator<Item = &'a Signal> {
        let clock = self.clock.pin.iter();
        clock
            .chain(&own.signals)
            .chain(&self.leds)
            .chain(&self.tied)
    }

    pub(crate) fn standard(&self, pin: &Pin) -> &str {
        let usual = self.fpga.family.usual_standard();
        self.standards.get(&pin.name).map_or(usual, String::as_str)
    }

    fn names() -> Vec<&'static str> {
        let files = FILES.files();
        let mut names: Vec<_> = files
            .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
            .collect();
        names.sort_unstable();
        names
    }

    /// The keys and the headings of all the built-in files.
    fn built_in_keys() -> &'static BTreeSet<String> {
        static KEYS: OnceLock<BTreeSet<String>> = OnceLock::new();
        let keys = |file: &include_dir::File| {
            document::parse(file.contents(), |table| {
                Ok(Vec::from_iter(
                    table.values().iter().map(|it| it.key().to_owned()),
                ))
            })
        };
        KEYS.get_or_init(|| FILES.files().flat_map(keys).flatten().collect())
    }

    fn built_in(name: &str, front_ends: &[FrontEnd]) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let file = FILES.get_file(format!("{name}.toml"))?;
        let read = |file: document::Table| read::board(name.clone(), file, front_ends);
        let board = document::parse(file.contents(), read);
        Some(board.unwrap_or_else(|error| panic!("built-in board {name}, {error}")))
    }
}
