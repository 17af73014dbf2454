//! The rounds of trials on a circuit: at a short minute, from other first values, and at the real minute.

use std::sync::Arc;
use std::time::Duration;

use tttm_sim::replay::DESIGN_MINUTE_CYCLES;

use super::ahead::Ahead;
use super::deadline::Deadline;
use super::{Build, CheckError, Finding, Specimen, Submission, UserChip, Verdicts};
use crate::trials::{self, Findings, Pace, Plan, QUICK_EFFORT, SHORTEST_MINUTE, Scope, Waits};
use crate::witness::Start;
use crate::{Part, Parts};

/// Registers with no first value start at 0, and then at each of these.
const OTHER_STARTS: [Start; 3] = [Start::Ones, Start::Random(1), Start::Random(2)];
const LONGEST_MINUTE: u64 = u32::MAX as u64;

/// Why no more rounds are run.
enum Stop {
    /// No part that has not failed can be decided.
    CannotTell(String),
    Error(CheckError),
}

impl<E: Into<CheckError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

pub struct Rounds<'a> {
    pub submission: &'a Submission,
    pub verdicts: &'a mut Verdicts,
    /// Whether to run a minute that cannot be skipped.
    pub runs_slow_minute: bool,
    pub time_limit: Duration,
    pub progress: &'a dyn Fn(u64, u64),
    /// Whether any round has been allowed to wait for a minute.
    pub has_waited: bool,
}

impl Rounds<'_> {
    /// Settles every part but the first. `first` is `build`, with 0 for all that has no value.
    pub fn run(
        &mut self,
        build: &Build,
        first: &Arc<Specimen>,
        ahead: Ahead,
    ) -> Result<(), CheckError> {
        let ended = match self.submission.has_parameter {
            true => (self.at_short_minute(build, first)).and_then(|()| self.at_real_minute(ahead)),
            false => self.at_own_minute(build, first),
        };
        match ended {
            Ok(()) => self.excuse_the_unreached(),
            Err(Stop::CannotTell(cause)) => self.verdicts.doubt(&Part::ALL[1..], &cause),
            Err(Stop::Error(error)) => return Err(error),
        }
        Ok(())
    }

    /// With no fault in the way, only a wait that was left out keeps a part from being reached.
    fn excuse_the_unreached(&mut self) {
        let verdicts = &mut *self.verdicts;
        let has_breach = verdicts.has_breach();
        for part in Part::ALL {
            let is_left_out = part == Part::Clock && verdicts.holds(Part::Moves);
            let is_unreached = matches!(verdicts.part(part), Finding::NotReached);
            if is_unreached && (!has_breach || is_left_out && !self.has_waited) {
                verdicts.doubt(&[part], "it was not tried, since no minute was waited for");
                verdicts.spared.add(part);
            }
        }
    }

    fn at_short_minute(&mut self, build: &Build, first: &Arc<Specimen>) -> Result<(), Stop> {
        let deadline = self.deadline("the trials", 4);
        let ended = self.every_round(build, first, Plan::full(DESIGN_MINUTE_CYCLES), &deadline);
        if matches!(self.verdicts.part(Part::Clock), Finding::Disproved(it, _) if it.is_mistimed) {
            self.verdicts.note(format!(
                "the trials set MINUTE to {DESIGN_MINUTE_CYCLES}, \
                 so a minute must then take that many cycles"
            ));
        }
        ended
    }

    fn at_real_minute(&mut self, ahead: Ahead) -> Result<(), Stop> {
        let cycles = match self.submission.minute().map(|minute| minute.cycles()) {
            Some(DESIGN_MINUTE_CYCLES) => return Ok(()),
            Some(cycles @ SHORTEST_MINUTE..) => cycles,
            _ => {
                let cause = format!(
                    "its real minute cannot be tried, since MINUTE is not from {SHORTEST_MINUTE} \
                     to {LONGEST_MINUTE}; change its default, or give --minute-cycles"
                );
                let mut parts = vec![Part::Clock, Part::Unbeatable, Part::SameMoves];
                parts.retain(|part| self.verdicts.holds(*part));
                self.verdicts.doubt(&parts, &cause);
                return Ok(());
            }
        };
        let only = format!("at the real minute of {cycles} cycles");
        if !self.verdicts.has_breach()
            && let Some((real, found)) = ahead.finish()
        {
            self.verdicts
                .take_down(found, &real, Scope::OtherMinute, Some(&only));
            return Ok(());
        }
        let deadline = self.deadline("the trials at the real minute", 10);
        let real = Arc::new(self.submission.real.specimen(Start::Zeros, 0..0));
        let pace = (!self.verdicts.fails(Part::Clock))
            .then(|| trials::measure(&real.design, QUICK_EFFORT, &|_| true));
        let waits = match pace.transpose()? {
            None => Waits::Never,
            Some(Pace::Quick(_) | Pace::Still) => Waits::Freely,
            Some(Pace::Slow(_)) if self.runs_slow_minute => Waits::Once,
            Some(Pace::Slow(_)) => self.leave_out_the_minute(),
        };
        if waits == Waits::Once {
            let note = "its real minute cannot be skipped, so it was run in only one turn";
            self.verdicts.note(note);
        }
        let plan = Plan {
            waits,
            ..Plan::other_minute(cycles)
        };
        self.round(&real, plan, &deadline, Some(&only))
    }

    /// For a design that has no `MINUTE`.
    fn at_own_minute(&mut self, build: &Build, first: &Arc<Specimen>) -> Result<(), Stop> {
        let deadline = self.deadline("without a MINUTE parameter, the trials", 10);
        let stated = self.submission.minute().map(|minute| minute.cycles());
        let effort = match stated {
            None if self.runs_slow_minute => 2 * LONGEST_MINUTE + QUICK_EFFORT,
            _ => QUICK_EFFORT,
        };
        // Half the time is kept for the trials that need no minute.
        let measuring = self.deadline("", 5);
        let pace = trials::measure(&first.design, effort, &|_| measuring.allows())?;
        let minute = stated.or(pace.minute());
        if let (None, Some(cycles)) = (stated, minute) {
            self.verdicts.note(format!(
                "it has no MINUTE parameter, and its minute was measured as {cycles} cycles"
            ));
        }
        let advice = "give the design a MINUTE parameter";
        if let Some(cycles) = minute.filter(|cycles| *cycles < SHORTEST_MINUTE) {
            let cause = format!("a minute of {cycles} cycles is too short to play in; {advice}");
            return Err(Stop::CannotTell(cause));
        }
        let minute = minute.filter(|cycles| *cycles <= LONGEST_MINUTE);
        let is_left_out = matches!(pace, Pace::Slow(_)) && !self.runs_slow_minute;
        let waits = match minute {
            _ if is_left_out => self.leave_out_the_minute(),
            Some(_) => Waits::Freely,
            None if pace == Pace::Still => Waits::ForEver,
            None => Waits::Never,
        };
        let plan = Plan {
            minute,
            waits,
            scope: Scope::Everything,
            waived: Parts::default(),
        };
        self.every_round(build, first, plan, &deadline)?;
        if minute.is_none() && !is_left_out && self.verdicts.holds(Part::Moves) {
            let cause = format!(
                "the move clock was not tried, since no minute of up to {LONGEST_MINUTE} cycles \
                 was found; {advice}"
            );
            self.verdicts.doubt(&[Part::Clock], &cause);
        }
        Ok(())
    }

    fn leave_out_the_minute(&mut self) -> Waits {
        let note = "its real minute cannot be skipped, and was left out as asked";
        self.verdicts.note(note);
        Waits::Never
    }

    fn deadline(&self, step: &'static str, times: u32) -> Deadline {
        Deadline::new(step, self.time_limit.saturating_mul(times))
    }

    /// From each start, and with each value for its `x` and `z`.
    fn every_round(
        &mut self,
        build: &Build,
        first: &Arc<Specimen>,
        plan: Plan,
        deadline: &Deadline,
    ) -> Result<(), Stop> {
        self.round(first, plan, deadline, None)?;
        let mut powers_up = trials::powers_up_reset(&first.design)?;
        for start in OTHER_STARTS {
            if !build.has_unset_registers || !self.verdicts.holds(Part::Reset) {
                break;
            }
            let (specimen, scope) = (Arc::new(build.specimen(start, 0..0)), Scope::OtherStart);
            let only = "if registers with no first value do not start at 0; RESET must set them. \
                        The waveform shows how they started; `tttm replay` starts them at 0, \
                        so there the test game may pass";
            self.round(&specimen, Plan { scope, ..plan }, deadline, Some(only))?;
            powers_up &= trials::powers_up_reset(&specimen.design)?;
        }
        if !powers_up && self.verdicts.holds(Part::Reset) {
            let note = "it does not power up as if it were reset, so press RESET first";
            self.verdicts.note(note);
        }
        if self.verdicts.passes() == Some(true) && build.unknowns > 0 {
            self.try_unknowns(build, plan, deadline)?;
        }
        Ok(())
    }

    /// Runs the trials once. `only` says how this round differs from the first.
    fn round(
        &mut self,
        specimen: &Arc<Specimen>,
        mut plan: Plan,
        deadline: &Deadline,
        only: Option<&str>,
    ) -> Result<(), Stop> {
        plan.waived = (Part::ALL.into_iter())
            .filter(|it| self.verdicts.fails(*it))
            .collect();
        self.has_waited |= plan.waits != Waits::Never;
        let watch = |now| {
            if let (Waits::Once, Some(minute)) = (plan.waits, plan.minute) {
                (self.progress)(now, trials::slow_cycles(minute));
            }
            deadline.allows()
        };
        let found = trials::judge(&specimen.design, plan, &watch)?;
        let Findings { are_complete, .. } = found;
        self.verdicts.take_down(found, specimen, plan.scope, only);
        are_complete
            .then_some(())
            .ok_or_else(|| Stop::CannotTell(deadline.missed()))
    }

    /// The trials have passed with 0 for every `x`. If they fail with 1, an `x` reaches a pin.
    fn try_unknowns(&mut self, build: &Build, plan: Plan, deadline: &Deadline) -> Result<(), Stop> {
        let ones = Arc::new(build.specimen(Start::Zeros, 0..build.unknowns));
        let found = trials::judge(&ones.design, plan, &|_| deadline.allows())?;
        for (part, failure) in found.failures {
            let finding = Finding::of(failure, &ones);
            if let Some(cause) = self.submission.unknown_on_a_pin(build, &finding)? {
                for part in [Part::Builds, part] {
                    self.verdicts.set(part, Finding::Fault(cause.clone()));
                }
            }
        }
        found
            .are_complete
            .then_some(())
            .ok_or_else(|| Stop::CannotTell(deadline.missed()))
    }
}
