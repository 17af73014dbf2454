//! Boards: each is one data file, from which its Verilog, constraints and wiring table are made.

mod constraints;
mod fpga;
mod pins;
mod read;
mod table;
mod top;

use std::collections::BTreeMap;
use std::path::Path;

use include_dir::{Dir, include_dir};
use tttm_hdl::io::Clocking;
use tttm_support::{FormatError, LoadError, document};

pub use self::fpga::{Family, Fpga};
use self::pins::{Pin, Role, Signal};
use crate::FrontEnd;
use crate::flash::Loader;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");

/// Why a board cannot be built for.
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
    /// Its clock does not suit the front end.
    #[error(transparent)]
    Clock(#[from] tttm_hdl::io::ClockError),
    /// Its headers are too small for the front end.
    #[error(
        "{} {} missing: `{front_end}` needs {needed} and {board} has {free}",
        needed - free,
        if needed - free == 1 { "pin is" } else { "pins are" }
    )]
    TooFewPins {
        /// The board's name.
        board: String,
        /// The front end that was asked for.
        front_end: FrontEnd,
        /// The pins that it needs.
        needed: usize,
        /// The pins on the board's headers.
        free: usize,
    },
    /// Its file gives the front end no pins.
    #[error(
        "{} pins are missing: the file of {board} has no [{front_end}] section. \
         Add it, or choose another front end with --io",
        front_end.pins_needed()
    )]
    NoSection {
        /// The board's name.
        board: String,
        /// The front end that was asked for.
        front_end: FrontEnd,
    },
}

/// What a board file says.
#[derive(Clone, Debug)]
pub struct Board {
    /// Its file's name, with nothing in it that a folder or a FuseSoC target cannot be called.
    pub name: String,
    /// What its maker calls it.
    pub title: String,
    /// The FPGA on it.
    pub fpga: Fpga,
    /// The FPGA's package, as nextpnr spells it.
    pub package: String,
    /// An ECP5's speed grade.
    speed: Option<u8>,
    clock: Signal,
    /// Its clock rate, and the times that follow from it.
    pub clocking: Clocking,
    header_pins: Option<usize>,
    pub(crate) loader: Option<Loader>,
    leds: Vec<Signal>,
    tied: Vec<Signal>,
    front_ends: BTreeMap<FrontEnd, Vec<Signal>>,
    /// Where to find each pin on the board.
    labels: BTreeMap<String, String>,
}

impl Board {
    /// The built-in boards, by name.
    pub fn all() -> Vec<Self> {
        Self::names()
            .into_iter()
            .filter_map(Self::built_in)
            .collect()
    }

    /// The built-in board of this name, or else the board file at this path.
    pub fn find(wanted: &Path) -> Result<Self, BoardError> {
        if let Some(board) = wanted.to_str().and_then(Self::built_in) {
            return Ok(board);
        }
        if wanted.extension().is_none() && (wanted.is_dir() || !wanted.exists()) {
            return Err(BoardError::Unknown(wanted.display().to_string()));
        }
        let name = wanted.file_stem().unwrap_or_default().to_string_lossy();
        Ok(document::load(wanted, |bytes| Self::parse(&name, bytes))?)
    }

    /// Reads the contents of a board file.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self, FormatError> {
        let name = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
        document::parse(bytes, |file| read::board(name, file))
    }

    /// The front ends that it has pins for.
    pub fn front_ends(&self) -> impl Iterator<Item = FrontEnd> {
        self.front_ends.keys().copied()
    }

    /// The board with one of its front ends.
    pub fn wiring(&self, front_end: FrontEnd) -> Result<Wiring<'_>, BoardError> {
        if let Some(own) = self.front_ends.get(&front_end) {
            front_end.check_clock(self.clocking)?;
            return Ok(Wiring {
                board: self,
                front_end,
                signals: self.signals_with(own).collect(),
            });
        }
        let (board, needed) = (self.name.clone(), front_end.pins_needed());
        Err(match self.header_pins {
            Some(free) if free < needed => BoardError::TooFewPins {
                board,
                front_end,
                needed,
                free,
            },
            _ => BoardError::NoSection { board, front_end },
        })
    }

    /// The arguments that tell nextpnr which part this is.
    pub(crate) fn part(&self) -> Vec<String> {
        let device = format!("--{}", self.fpga.device);
        let mut args = vec![device, "--package".into(), self.package.clone()];
        if let Some(speed) = self.speed {
            args.extend(["--speed".into(), speed.to_string()]);
        }
        args
    }

    /// Its clock rate in MHz.
    pub fn mhz(&self) -> f64 {
        self.clocking.clock_hz() as f64 / 1e6
    }

    fn signals_with<'a>(&'a self, own: &'a [Signal]) -> impl Iterator<Item = &'a Signal> {
        let clock = std::iter::once(&self.clock);
        clock.chain(own).chain(&self.leds).chain(&self.tied)
    }

    fn names() -> Vec<&'static str> {
        let files = FILES.files();
        let mut names: Vec<_> = files
            .filter_map(|file| file.path().to_str()?.strip_suffix(".toml"))
            .collect();
        names.sort_unstable();
        names
    }

    fn built_in(name: &str) -> Option<Self> {
        let name = name.trim().to_lowercase();
        let file = FILES.get_file(format!("{name}.toml"))?;
        let board = Self::parse(&name, file.contents());
        Some(board.unwrap_or_else(|error| panic!("built-in board {name}, {error}")))
    }
}

/// A board with one front end: every signal of the design, on its pins.
#[derive(Clone, Debug)]
pub struct Wiring<'a> {
    /// The board.
    pub board: &'a Board,
    /// The front end.
    pub front_end: FrontEnd,
    signals: Vec<&'a Signal>,
}

impl Wiring<'_> {
    /// The board's name and the front end's, such as `icestick-console`.
    pub fn name(&self) -> String {
        format!("{}-{}", self.board.name, self.front_end)
    }

    /// Each pin, with its signal and the name of the bit that it carries.
    fn bits(&self) -> impl Iterator<Item = (String, &Pin, &Signal)> {
        self.signals.iter().flat_map(|&signal| {
            let bits = signal.bits();
            bits.map(move |(bit, pin)| (bit, pin, signal))
        })
    }
}
