//! Somebody's own `tttm`, in Verilog, SystemVerilog or VHDL.

mod ahead;
mod block;
mod build;
mod compare;
mod deadline;
mod examine;
mod hosted;
mod judge;
mod ports;
mod rounds;
mod tally;
mod verdicts;

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use tttm_hdl::Minute;
use tttm_hdl::io::{Clocking, FrontEnd};
use tttm_import::{Request, Source};
pub use tttm_import::{SourceError, may_hold_design};
use tttm_sim::Design;
pub use tttm_synth::UserChip;

use self::block::Guest;
pub use self::build::{Build, Specimen};
pub use self::compare::Mismatch;
pub use self::judge::Effort;
pub use self::verdicts::{CheckError, Claim, Finding, Verdicts};
use crate::copies::Fingerprint;
use crate::lab::Block;
use crate::lab::interface::Interface;
use crate::pins::{CLOCK, NAME, SWITCHES};
use tttm_synth::minutes::{trial_minute, usual_minute};

/// That of a clock of 1 kHz.
const SHORTEST_REAL_MINUTE: u64 = 60_000;

/// How to read a design.
#[derive(Clone, Debug)]
pub struct Options {
    /// The top module or entity.
    pub top: String,
    /// The block that it is, if it is not the whole chip. It then stands in our chip.
    pub block: Option<Block>,
    /// The real minute. For a design with no `MINUTE`, this only says what it is.
    pub minute: Option<Minute>,
    /// Whether it is one of many in a folder, so that the files beside it are not its own.
    pub alone: bool,
    /// The processor time that each run of a tool may take.
    pub time_limit: Duration,
}

impl Options {
    /// The names that the top may have, the likeliest first.
    pub fn tops(&self) -> Vec<String> {
        match self.block {
            Some(block) if self.top == NAME => vec![block.module(), block.instance()],
            _ => vec![self.top.clone()],
        }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            top: NAME.into(),
            block: None,
            minute: None,
            alone: false,
            time_limit: Duration::from_secs(30),
        }
    }
}

/// A design that builds: it has the chip's pins, one clock, and no latch or logic loop.
pub struct Submission {
    source: Source,
    block: Option<Guest>,
    real: Build,
    short: OnceLock<Build>,
    has_parameter: bool,
    is_minute_known: bool,
    /// The default of its `MINUTE`, if that is in force and too short to be meant for a board.
    toy_minute: Option<u64>,
}

impl Submission {
    /// Reads these files and folders. [`SourceError::Fault`] means that the design does not build.
    pub fn read(paths: &[PathBuf], options: &Options) -> Result<Self, SourceError> {
        if let Some(block) = options.block {
            return Self::read_block(paths, options, block);
        }
        let minute = options.minute;
        let source = open(paths, options, &options.top)
            .map_err(|error| block::suggest(error, paths, options))?;
        let mut given = source
            .needs_value()
            .then(|| minute.unwrap_or_else(usual_minute).cycles());
        let mut flat = (source.flatten(given))
            .map_err(|error| ports::or_missing(error, &source, &Interface::of_chip()))?;
        let has_parameter = flat.parameter.is_some();
        if let Some(minute) =
            minute.filter(|minute| has_parameter && flat.parameter != Some(minute.cycles()))
        {
            given = Some(minute.cycles());
            flat = source.flatten(given)?;
        }
        let minute = minute.or(flat
            .parameter
            .and_then(|cycles| Minute::from_cycles(cycles).ok()));
        let toy_minute = (minute.filter(|_| options.minute.is_none()))
            .map(Minute::cycles)
            .filter(|cycles| *cycles < SHORTEST_REAL_MINUTE);
        let real = Build::new(
            &source,
            flat.module,
            given,
            minute.unwrap_or_else(usual_minute),
        )?;
        Ok(Self {
            source,
            block: None,
            real,
            short: OnceLock::new(),
            has_parameter,
            is_minute_known: minute.is_some(),
            toy_minute,
        })
    }

    /// Its source files, which no result may replace.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.source.paths().map(Into::into).collect()
    }

    /// It at its real minute.
    pub fn real(&self) -> &Build {
        &self.real
    }

    /// It with this `MINUTE`. A design without the parameter keeps its own minute.
    pub fn build(&self, minute: Minute) -> Result<Build, SourceError> {
        let flat = self.source.flatten(self.value(minute))?;
        Build::new(
            &self.source,
            flat.module,
            self.value(minute),
            if self.has_parameter {
                minute
            } else {
                self.real.minute
            },
        )
    }

    /// It at the minute of the trials, if it has the parameter.
    pub fn short(&self) -> Result<&Build, SourceError> {
        if !self.has_parameter || self.real.minute == trial_minute() {
            return Ok(&self.real);
        }
        if let Some(short) = self.short.get() {
            return Ok(short);
        }
        let short = self.build(trial_minute())?;
        Ok(self.short.get_or_init(|| short))
    }

    /// What tells its circuit from others, unless it is so small that two people might write the same.
    pub fn fingerprint(&self) -> Option<Fingerprint> {
        let module = match &self.block {
            Some(guest) if guest.block != Block::Decision => return None,
            Some(guest) => &guest.module,
            None => &self.short().ok()?.module,
        };
        let lowered = module.lower(NAME, CLOCK).ok()?;
        Fingerprint::of(&lowered.hierarchy, &lowered.netlist)
    }

    /// It with this `MINUTE`, ready to be simulated. [`Design::minute`] tells which minute it got.
    pub fn design(&self, minute: Minute) -> Result<Design, SourceError> {
        Ok(match minute {
            _ if !self.has_parameter || minute == self.real.minute => self.real.design(),
            _ if minute == trial_minute() => self.short()?.design(),
            _ => self.build(minute)?.design(),
        })
    }

    /// How many look-up tables it takes on an iCE40, at its real minute.
    fn count_lut4(&self, limit: Duration) -> Result<usize, SourceError> {
        self.source.count_lut4(self.real.value, limit)
    }

    fn value(&self, minute: Minute) -> Option<u64> {
        self.has_parameter.then_some(minute.cycles())
    }
}

fn open(paths: &[PathBuf], options: &Options, top: &str) -> Result<Source, SourceError> {
    let request = Request {
        top,
        parameter: "MINUTE",
        alone: options.alone,
        time_limit: options.time_limit,
    };
    Source::open(paths, &request)
}

impl UserChip for Submission {
    fn has_parameter(&self) -> bool {
        self.has_parameter
    }

    fn minute(&self) -> Option<Minute> {
        self.is_minute_known.then_some(self.real.minute)
    }

    fn verilog(&self, minute: Minute) -> Result<String, SourceError> {
        if !self.real.module.ascends(SWITCHES) {
            return self.source.verilog(self.value(minute), NAME);
        }
        let inner = format!("{NAME}_ascending");
        let outer = Interface {
            has_minute: false,
            ..Interface::of_chip()
        };
        let outer = outer.wrapper(NAME, &inner, "", &[(SWITCHES, &ports::reversed_switches())]);
        Ok(self.source.verilog(self.value(minute), &inner)? + "\n" + &outer)
    }

    fn modules_behind(
        &self,
        front_end: FrontEnd,
        clocking: Clocking,
    ) -> Result<String, SourceError> {
        let own = self
            .source
            .verilog(self.value(clocking.minute()), hosted::GUEST)?;
        Ok(self.host(front_end, clocking) + "\n" + &own)
    }
}
