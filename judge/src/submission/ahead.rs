//! The round at the real minute, begun on another core before the short rounds have ended.
//!
//! It goes as it would after them, provided that they find no breach and the minute can be skipped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use tttm_sim::replay::DESIGN_MINUTE_CYCLES;
use tttm_support::parallel;

use super::deadline::Deadline;
use super::{Specimen, Submission, UserChip};
use crate::trials::{self, Findings, Pace, Plan, QUICK_EFFORT, SHORTEST_MINUTE};
use crate::witness::Start;

type Round = (Arc<Specimen>, Findings);

/// Dropping it ends the round.
pub struct Ahead<'scope> {
    thread: Option<ScopedJoinHandle<'scope, Option<Round>>>,
    is_wanted: Arc<AtomicBool>,
}

impl<'scope> Ahead<'scope> {
    pub fn start(
        scope: &'scope Scope<'scope, '_>,
        of: &'scope Submission,
        limit: Duration,
    ) -> Self {
        let is_wanted = Arc::new(AtomicBool::new(true));
        let flag = is_wanted.clone();
        let thread = scope.spawn(move || {
            let deadline = Deadline::new("", limit);
            round(of, &|_| flag.load(Ordering::Relaxed) && deadline.allows())
        });
        Self {
            thread: Some(thread),
            is_wanted,
        }
    }

    /// Waits for it. If there is none, the round must be run in its turn.
    pub fn finish(mut self) -> Option<Round> {
        parallel::join(self.thread.take()?)
    }
}

impl Drop for Ahead<'_> {
    fn drop(&mut self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }
}

fn round(submission: &Submission, watch: trials::Watch) -> Option<Round> {
    let cycles = submission.minute()?.cycles();
    if !submission.has_parameter || cycles == DESIGN_MINUTE_CYCLES || cycles < SHORTEST_MINUTE {
        return None;
    }
    let real = submission.real.specimen(Start::Zeros, 0..0);
    if let Pace::Slow(_) = trials::measure(&real.design, QUICK_EFFORT, watch).ok()? {
        return None;
    }
    let found = trials::judge(&real.design, Plan::other_minute(cycles), watch);
    Some((real.into(), found.ok().filter(|it| it.are_complete)?))
}
