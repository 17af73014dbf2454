//! Judges any design against the contract, by its pins alone.
//!
//! Trials choose what to do to the inputs. A referee, which knows only the contract, holds each
//! answer to it. Every function here takes a design that [`prepare`] has made.

mod blame;
mod breach;
mod buttons;
mod clock;
mod failure;
mod games;
mod minutes;
mod pace;
mod random;
mod record;
mod referee;
mod rests;
mod runner;
mod saved;
mod trace;
mod turn;

use tttm_testgames::{Button, Inputs, Lamp, Mode, Step};

pub use self::failure::Failure;
pub use self::minutes::slow_cycles;
pub use self::pace::{Pace, QUICK_EFFORT, measure, measure_minute};
pub use self::record::Beginner;
use self::referee::Referee;
pub use self::runner::Waits;
use self::runner::{Stop, Trials, Tried};
use self::trace::Chip;
pub use self::trace::{Watch, prepare};
use crate::{Part, Parts};
use tttm_sim::{Design, Error};
use tttm_testgames::step::SETTLE_CYCLES;

/// With a shorter minute, a turn's time would run out during the presses of a trial.
pub const SHORTEST_MINUTE: u64 = 240;
const RANDOM_SITTINGS: usize = 120;

/// What the trials found.
#[derive(Debug, Default)]
pub struct Findings {
    /// The first fault of each part that has one.
    pub failures: Vec<(Part, Failure)>,
    /// Whether the watch let them run to their end. If not, they say nothing more.
    pub are_complete: bool,
    /// The parts whose trials were reached, but for the modes.
    pub reached: Parts,
    /// How the beginner fared.
    pub beginner: Beginner,
    /// Whether the expert loses only in later games, and by its beginner's moves.
    pub loses_as_beginner: bool,
}

/// Which trials to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// All of them.
    Everything,
    /// The games and the clock, for a design that has passed with another minute.
    OtherMinute,
    /// A first sitting and some random ones, for a design that has passed from another power-up.
    OtherStart,
}

/// How to try a design.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// In cycles, if it is known. It must be at least [`SHORTEST_MINUTE`].
    pub minute: Option<u64>,
    /// How the minute is waited for.
    pub waits: Waits,
    /// Which trials are run.
    pub scope: Scope,
    /// The parts that have failed already.
    pub waived: Parts,
}

impl Plan {
    /// Every trial, at a minute of this many cycles.
    pub fn full(minute: u64) -> Self {
        Self {
            minute: Some(minute),
            waits: Waits::Freely,
            scope: Scope::Everything,
            waived: Parts::default(),
        }
    }

    /// Those of [`Scope::OtherMinute`].
    pub fn other_minute(minute: u64) -> Self {
        Self {
            scope: Scope::OtherMinute,
            ..Self::full(minute)
        }
    }
}

/// Runs the trials. Each breach starts them again, with its part waived.
pub fn judge(design: &Design, mut plan: Plan, watch: Watch) -> Result<Findings, Error> {
    let (chip, mut findings) = (Chip::power_up(design)?, Findings::default());
    // A test game for a design whose minute is not known needs a long one on any other chip.
    let minute = plan.minute.unwrap_or(design.minute().cycles());
    loop {
        if plan.waived.has(Part::Clock) {
            plan.waits = Waits::Never;
        }
        let cold = Referee::new(chip.clone(), plan.minute, plan.waived);
        let mut trials = Trials::new(cold, plan.waits, watch);
        let (part, script) = match trials.run(plan.scope) {
            Err(Stop::Breach(part, script)) => (part, script),
            Err(Stop::Cancelled) => return Ok(findings),
            Ok(()) => return Ok(trials.conclude(findings, minute)),
        };
        let failure = Failure::of(&trials.cold, &script, part, minute, watch);
        let Some(failure) = failure.filter(|_| watch(0)) else {
            return Ok(findings);
        };
        // What goes wrong only after a RESET, or from other first values, RESET should have set.
        let is_resets = failure.follows_reset || plan.scope == Scope::OtherStart;
        let part = match is_resets && !plan.waived.has(Part::Reset) {
            true => Part::Reset,
            false => part,
        };
        findings.failures.push((part, failure));
        plan.waived.add(part);
        if plan.scope == Scope::OtherStart {
            findings.are_complete = true;
            return Ok(findings);
        }
    }
}

impl Trials<'_> {
    /// Adds what a run without a breach has shown.
    fn conclude(&self, mut findings: Findings, minute: u64) -> Findings {
        let scripts = [
            (Part::Unbeatable, &self.loss),
            (Part::SameMoves, &self.other_move),
        ];
        let failures = scripts.into_iter().filter_map(|(part, script)| {
            let failure = Failure::of(&self.cold, script.as_ref()?, part, minute, self.watch);
            Some((part, failure?))
        });
        let failures = Vec::from_iter(failures);
        if !(self.watch)(0) {
            return findings;
        }
        findings.failures.extend(failures);
        findings.are_complete = true;
        findings.reached = self.reached;
        if self.record.is_played_out(Mode::Expert) {
            findings.reached.add(Part::Unbeatable);
            if self.record.is_played_out(Mode::Beginner) {
                findings.reached.add(Part::SameMoves);
            }
        }
        findings.beginner = self.record.beginner();
        let later_loss = self.loss.as_ref().filter(|_| !self.loses_first_game);
        findings.loses_as_beginner = later_loss.is_some_and(|it| self.ends_as_beginner(it));
        findings
    }

    /// Whether every reply in the last game of `script` is one that it makes as a beginner.
    fn ends_as_beginner(&self, script: &[Step]) -> bool {
        let (mut referee, mut is_beginner) = (self.cold.clone(), true);
        for act in script {
            is_beginner |= referee.game.stage != Lamp::YourTurn;
            _ = referee.act(*act, self.watch);
            let user = referee.game.answers.symbol;
            is_beginner &= (referee.reply).is_none_or(|it| self.record.is_a_beginners(it, user));
        }
        is_beginner
    }

    /// The plainest trials come first, so that a failure is told as plainly as it can be.
    fn run(&mut self, scope: Scope) -> Tried {
        self.first_games()?;
        self.loses_first_game = self.loss.is_some();
        self.arrows()?;
        match self.waits {
            Waits::Freely => self.countdowns()?,
            Waits::Once => self.one_countdown()?,
            Waits::ForEver => self.endless_turn()?,
            Waits::Never => {}
        }
        if scope == Scope::OtherStart {
            return self.random_sittings(RANDOM_SITTINGS / 8);
        }
        if scope == Scope::Everything {
            self.presses()?;
        }
        self.campaigns()?;
        if self.waits == Waits::Freely {
            self.races()?;
        }
        if scope == Scope::Everything {
            self.random_sittings(RANDOM_SITTINGS)?;
        }
        self.rests()
    }
}

/// Whether the design is as if reset at power-up, with ENTER up or held down.
pub fn powers_up_reset(design: &Design) -> Result<bool, Error> {
    let cold = Chip::power_up(design)?;
    let mut reset = Referee::new(cold.clone(), None, Parts::default());
    _ = reset.act(Step::press(Button::Reset, &[]), &|_| true);
    let held = Inputs::new(&[Button::Enter], &[]);
    Ok([Inputs::default(), held].into_iter().all(|inputs| {
        let (mut chip, mut trace) = (cold.clone(), cold.trace());
        for segment in [(inputs, SETTLE_CYCLES), (Inputs::default(), SETTLE_CYCLES)] {
            chip.run(segment, &mut trace, &|_| true);
        }
        chip.shown == reset.chip.shown && chip.shown.lamp() == Some(Lamp::Q1)
    }))
}
