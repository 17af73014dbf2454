//! The four verdicts on a design.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use tttm_hdl::Minute;
use tttm_sim::Design;
use tttm_sim::check::{self, Dice, Failure, SHORTEST_MINUTE, Scope};
use tttm_support::interrupt;

use super::{Build, SourceError, Submission};

/// A multiple of 60, since a design may count seconds, and long enough for many presses in a turn.
const SHORT_MINUTE: u64 = 600;
/// From how many random states a design is started, if it has registers with no first value.
const RANDOM_STARTS: u64 = 2;

/// What is claimed of a design, in the order in which it is tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    /// It can be synthesized, has the chip's pins and one clock, and has no latch or logic loop.
    Builds,
    /// It keeps the contract at its pins.
    Contract,
    /// As an expert, it never loses.
    Unbeatable,
    /// It makes the same moves as our chip.
    SameMoves,
}

impl Claim {
    /// All four.
    pub const ALL: [Self; 4] = [
        Self::Builds,
        Self::Contract,
        Self::Unbeatable,
        Self::SameMoves,
    ];

    /// Its name in reports.
    pub fn name(self) -> &'static str {
        ["builds", "contract", "unbeatable", "same_moves"][self as usize]
    }
}

/// What became of one claim.
#[derive(Clone, Default)]
pub enum Finding {
    /// It holds.
    Holds,
    /// It does not, because of this fault in the source.
    Fault(String),
    /// It does not, as this sitting shows on this build of the design.
    Disproved(Box<Failure>, Arc<Design>),
    /// It could not be decided, for this reason.
    Unknown(String),
    /// An earlier claim did not hold, or could not be decided.
    #[default]
    NotReached,
}

impl Finding {
    /// Whether the claim holds, if that is known.
    pub fn verdict(&self) -> Option<bool> {
        match self {
            Self::Holds => Some(true),
            Self::Fault(_) | Self::Disproved(..) => Some(false),
            Self::Unknown(_) | Self::NotReached => None,
        }
    }

    /// Why it does not hold, or is not known.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Fault(reason) | Self::Unknown(reason) => Some(reason),
            Self::Disproved(failure, _) => Some(&failure.sentence),
            Self::Holds | Self::NotReached => None,
        }
    }

    fn of(failure: Option<Failure>, design: &Arc<Design>) -> Self {
        failure.map_or(Self::Holds, |failure| {
            Self::Disproved(Box::new(failure), design.clone())
        })
    }
}

/// All that a check found.
#[derive(Clone, Default)]
pub struct Verdicts {
    /// In the order of [`Claim::ALL`].
    pub findings: [Finding; 4],
    /// What is allowed but worth knowing, and what was left out.
    pub notes: Vec<String>,
    /// Its look-up tables on an iCE40, if they were counted.
    pub lut4: Option<usize>,
}

/// How much of a check to do.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Whether to run the design's real minute.
    pub real_minute: bool,
    /// How long may go into counting its look-up tables, if they are to be counted.
    pub area: Option<Duration>,
    /// The trials may take four times this, and the real minute ten times.
    pub time_limit: Duration,
}

/// Why a check has no verdicts at all.
#[derive(Debug, thiserror::Error)]
pub enum CheckError {
    /// A file or a tool is missing.
    #[error(transparent)]
    Source(SourceError),
    /// The simulator cannot run here, or was interrupted.
    #[error(transparent)]
    Simulation(#[from] tttm_sim::Error),
}

/// Hears how many cycles of the real minute have passed, and how many there are.
pub type Progress<'a> = &'a dyn Fn(u64, u64);

impl Verdicts {
    /// Those of a design that could not be read.
    pub fn of_unread(error: SourceError) -> Result<Self, CheckError> {
        let mut verdicts = Self::default();
        verdicts.set(
            Claim::Builds,
            match error {
                SourceError::Fault { .. } => Finding::Fault(error.to_string()),
                SourceError::Unknown { .. } => Finding::Unknown(error.to_string()),
                other => return Err(CheckError::Source(other)),
            },
        );
        Ok(verdicts)
    }

    /// What became of a claim.
    pub fn finding(&self, claim: Claim) -> &Finding {
        &self.findings[claim as usize]
    }

    /// Whether the first three claims hold, if that is known. A good design may fail the fourth.
    pub fn passes(&self) -> Option<bool> {
        let required = self.findings[..Claim::SameMoves as usize]
            .iter()
            .map(Finding::verdict);
        match required.clone().any(|verdict| verdict == Some(false)) {
            true => Some(false),
            false => required.flatten().nth(Claim::Unbeatable as usize),
        }
    }

    fn set(&mut self, claim: Claim, finding: Finding) {
        self.findings[claim as usize] = finding;
    }

    fn holds(&self, claim: Claim) -> bool {
        self.finding(claim).verdict() == Some(true)
    }

    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

/// A step that may take only so long.
struct Deadline(Instant, Duration);

impl Deadline {
    fn after(limit: Duration) -> Self {
        Self(Instant::now(), limit)
    }

    fn allows(&self) -> bool {
        !interrupt::requested() && self.0.elapsed() < self.1
    }

    fn missed(&self, step: &str) -> Finding {
        Finding::Unknown(format!(
            "{step} took more than {} s, which is the limit",
            self.1.as_secs()
        ))
    }
}

impl Submission {
    /// Judges it.
    pub fn check(&self, effort: Effort, progress: Progress) -> Result<Verdicts, CheckError> {
        thread::scope(|scope| {
            let area = effort
                .area
                .map(|limit| scope.spawn(move || self.count_lut4(limit)));
            let mut verdicts = self.judge(effort, progress)?;
            match area.map(|area| area.join().expect("counting does not panic")) {
                Some(Ok(lut4)) => verdicts.lut4 = Some(lut4),
                Some(Err(cause)) => verdicts.note(format!("its LUT4s were not counted: {cause}")),
                None => {}
            }
            interrupt::check().map_err(tttm_sim::Error::from)?;
            Ok(verdicts)
        })
    }

    fn judge(&self, effort: Effort, progress: Progress) -> Result<Verdicts, CheckError> {
        let mut verdicts = Verdicts {
            notes: self.real.notes().into(),
            ..Verdicts::default()
        };
        let short = Minute::from_cycles(SHORT_MINUTE).expect("the timer holds it");
        let short = match self.has_parameter.then(|| self.build(short)).transpose() {
            Ok(short) => short,
            Err(error) => {
                let mut verdicts = Verdicts::of_unread(error)?;
                verdicts.note(format!(
                    "that is with MINUTE set to {SHORT_MINUTE}; it builds with its own minute"
                ));
                return Ok(verdicts);
            }
        };
        verdicts.set(Claim::Builds, Finding::Holds);
        let build = short.as_ref().unwrap_or(&self.real);
        let design = Arc::new(build.design());
        let minute = match (&short, self.minute()) {
            (Some(_), _) => Some(SHORT_MINUTE),
            (None, Some(stated)) => Some(stated.cycles()),
            (None, None) => check::measure_minute(&design)?.inspect(|cycles| {
                verdicts.note(format!(
                    "it has no MINUTE parameter, and its minute was measured as {cycles} cycles"
                ));
            }),
        };
        if let Some(cycles) = minute.filter(|cycles| *cycles < SHORTEST_MINUTE) {
            let reason = format!(
                "a minute of {cycles} cycles is too short to play in; give the design a MINUTE parameter"
            );
            verdicts.set(Claim::Contract, Finding::Unknown(reason));
            return Ok(verdicts);
        }
        if !check::tries_the_clock(minute) {
            verdicts.note(match minute {
                Some(_) => "it has no MINUTE parameter, so the trials of the move clock that need a short minute were left out",
                None => "it has no MINUTE parameter, so the move clock was not tried; --minute-cycles can state its minute",
            });
        }
        verdicts.run_trials(
            build,
            design,
            minute,
            &Deadline::after(effort.time_limit.saturating_mul(4)),
        )?;
        if verdicts.holds(Claim::Contract)
            && (self.has_parameter || !check::tries_the_clock(minute))
        {
            self.run_real_minute(&mut verdicts, effort, progress)?;
        }
        Ok(verdicts)
    }

    fn run_real_minute(
        &self,
        verdicts: &mut Verdicts,
        effort: Effort,
        progress: Progress,
    ) -> Result<(), CheckError> {
        match self.minute().map(Minute::cycles) {
            None if !self.has_parameter => {}
            _ if !effort.real_minute => verdicts.note("the real minute was not run, so a timer that is too narrow for it would pass"),
            Some(SHORT_MINUTE) => {}
            Some(cycles @ SHORTEST_MINUTE..) => {
                let (design, deadline) = (Arc::new(self.real.design()), Deadline::after(effort.time_limit.saturating_mul(10)));
                let is_cut_short = std::cell::Cell::new(false);
                let watch = |now| {
                    progress(now, check::real_minute_cycles(cycles));
                    is_cut_short.set(is_cut_short.get() || !deadline.allows());
                    !is_cut_short.get()
                };
                let failure = check::judge_real_minute(&design, &watch)?;
                verdicts.set(Claim::Contract, match is_cut_short.get() {
                    true => deadline.missed("the real minute"),
                    false => Finding::of(failure, &design),
                });
            }
            _ => verdicts.note(format!("the default of MINUTE is not from {SHORTEST_MINUTE} to {}, so no real minute was run", u32::MAX)),
        }
        Ok(())
    }
}

impl Verdicts {
    fn run_trials(
        &mut self,
        build: &Build,
        design: Arc<Design>,
        minute: Option<u64>,
        deadline: &Deadline,
    ) -> Result<(), CheckError> {
        // A register with no first value starts at 0, then at all ones, and then at random.
        let seeds = (0..=RANDOM_STARTS).filter(|_| build.has_unset_registers());
        let other_starts = seeds.map(|seed| {
            let mut dice = Dice::new(seed);
            (
                Arc::new(build.design_from(|| if seed == 0 { u64::MAX } else { dice.bits() })),
                Scope::Start,
            )
        });
        let mut powers_up = true;
        for (design, scope) in [(design, Scope::Everything)]
            .into_iter()
            .chain(other_starts)
        {
            let Some(found) = check::judge(&design, minute, scope, &|_| deadline.allows())? else {
                self.findings[Claim::Contract as usize..].fill(Finding::NotReached);
                self.set(Claim::Contract, deadline.missed("the trials"));
                return Ok(());
            };
            if scope == Scope::Everything && found.reads_switches_late {
                self.note("it reads the switches on the cycle after a press ends, when `replay` and `play` have lowered them");
            }
            let is_broken = found.contract.is_some();
            for (claim, failure) in
                Claim::ALL[1..]
                    .iter()
                    .zip([found.contract, found.unbeatable, found.same_moves])
            {
                if is_broken && *claim != Claim::Contract {
                    self.set(*claim, Finding::NotReached);
                } else if scope == Scope::Everything || self.holds(*claim) {
                    if scope == Scope::Start && failure.is_some() {
                        self.note(format!("`{}` fails only if registers with no first value do not start at 0; RESET must set them", claim.name()));
                    }
                    self.set(*claim, Finding::of(failure, &design));
                }
            }
            if is_broken {
                return Ok(());
            }
            powers_up &= check::powers_up_reset(&design)?;
        }
        if !powers_up {
            self.note("it does not power up as if it were reset, so press RESET first");
        }
        Ok(())
    }
}
