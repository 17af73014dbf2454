//! The steps of a check: the circuit's trials beside the source's hearing, and then the area.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use tttm_sim::replay::DESIGN_MINUTE_CYCLES;
use tttm_support::parallel;
use tttm_synth::minutes::usual_minute;

use super::ahead::Ahead;
use super::rounds::Rounds;
use super::{CheckError, Finding, Submission, Verdicts};
use crate::Part;
use crate::witness::Start;

/// How much of a check to do.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// Whether to run the design's real minute even if it cannot be skipped.
    pub real_minute: bool,
    /// Whether to count its look-up tables, unless it has failed.
    pub area: bool,
    /// The trials may take four times this, and the real minute ten times.
    pub time_limit: Duration,
}

/// Hears how many cycles of a slow real minute have passed, and how many there are.
pub type Progress<'a> = &'a dyn Fn(u64, u64);

impl Submission {
    /// Judges it. `announce` hears the verdicts as soon as they are known, which is before the area is.
    pub fn check(
        &self,
        effort: Effort,
        progress: Progress,
        announce: impl FnOnce(&Verdicts),
    ) -> Result<Verdicts, CheckError> {
        thread::scope(|scope| {
            let ahead = Ahead::start(scope, self, effort.time_limit);
            let mut area = None;
            let mut count_unless_failed = |verdicts: &mut Verdicts| {
                if let Some(guest) = &self.block {
                    guest.charge(verdicts);
                }
                let is_due = effort.area && verdicts.passes() != Some(false);
                if is_due && area.is_none() {
                    area = Some(scope.spawn(|| self.count_lut4(effort.time_limit)));
                }
                is_due
            };
            // A simulator that must compile the source ends long after the trials.
            let after_trials = |so_far: &Verdicts| _ = count_unless_failed(&mut so_far.clone());
            let mut verdicts = self.judge(effort, progress, ahead, after_trials)?;
            tttm_sim::Error::if_interrupted()?;
            let is_due = count_unless_failed(&mut verdicts);
            announce(&verdicts);
            match area.map(parallel::join).filter(|_| is_due) {
                Some(Ok(lut4)) => verdicts.lut4 = Some(lut4),
                Some(Err(cause)) => verdicts.note(format!("its LUT4s were not counted: {cause}")),
                None => {}
            }
            tttm_sim::Error::if_interrupted()?;
            Ok(verdicts)
        })
    }

    fn judge(
        &self,
        effort: Effort,
        progress: Progress,
        ahead: Ahead,
        after_trials: impl FnOnce(&Verdicts),
    ) -> Result<Verdicts, CheckError> {
        let mut verdicts = Verdicts {
            notes: self.real.notes().into(),
            ..Verdicts::default()
        };
        let build = match self.short() {
            Ok(short) => short,
            Err(error) => {
                let mut verdicts = Verdicts::of_unread(error)?;
                verdicts.note(format!(
                    "that is with MINUTE set to {DESIGN_MINUTE_CYCLES}; \
                     it builds with its own minute"
                ));
                return Ok(verdicts);
            }
        };
        if let Some(cycles) = self.toy_minute {
            verdicts.note(format!(
                "its MINUTE is only {cycles} cycles, so no real minute was tried; \
                 --minute-cycles {} tries one",
                usual_minute().cycles()
            ));
        }
        verdicts.set(Part::Builds, Finding::Holds);
        let specimen = Arc::new(build.specimen(Start::Zeros, 0..0));
        let general = thread::scope(|scope| {
            let general = scope.spawn(|| self.hear(build, &specimen.design));
            let mut rounds = Rounds {
                submission: self,
                verdicts: &mut verdicts,
                runs_slow_minute: effort.real_minute,
                time_limit: effort.time_limit,
                progress,
                has_waited: false,
            };
            rounds.run(build, &specimen, ahead)?;
            after_trials(&verdicts);
            parallel::join(general)
        })?;
        if verdicts.holds(Part::Builds) {
            self.cross_examine(&mut verdicts, build, general)?;
        }
        Ok(verdicts)
    }
}
