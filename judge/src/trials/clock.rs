//! The referee's rules for the move clock.

use tttm_support::words::counted;
use tttm_testgames::{Button, Expect, Lamp, Square};

use super::breach::{Judged, When, broken, mistimed};
use super::trace::Trace;

/// A turn's first minute may end this many cycles early or late.
pub const SLACK: u64 = 16;
/// It stands for a minute that is not known. At 100 MHz it is a month.
pub const UNKNOWN_MINUTE: u64 = 1 << 48;

/// The cycles between which `time_left` must next fall.
#[derive(Clone, Copy, Debug, Default)]
pub struct Due {
    pub earliest: u64,
    pub latest: u64,
    /// When this minute began.
    began: u64,
}

impl Due {
    /// A turn starts when its lamp lights. A lamp may flicker, or never go out, and then the turn
    /// may have started at any of the moments that the pins suggest.
    pub fn of_new_turn(trace: &Trace, since: u64, minute: u64) -> Self {
        let is_lit = |shown: tttm_sim::Outputs| shown.lamp() == Some(Lamp::YourTurn);
        let (mut lit, mut marked) = (Vec::new(), Vec::new());
        for (cycle, earlier, shown) in trace.steps().filter(|(cycle, ..)| *cycle >= since) {
            lit.extend((is_lit(shown) && !is_lit(earlier)).then_some(cycle));
            marked.extend(shown.changed_since(earlier).next().map(|_| cycle));
        }
        let first = *lit.first().or(marked.first()).unwrap_or(&since);
        let last = *lit.last().max(marked.last()).unwrap_or(&since);
        Self {
            earliest: first + minute - SLACK,
            latest: last + minute + SLACK,
            began: last,
        }
    }

    fn is_exact(self) -> bool {
        self.earliest == self.latest
    }
}

/// The move clock, as it should run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clock {
    /// In cycles.
    pub minute: u64,
    pub due: Due,
    /// When a turn's first minute ended in the latest step, and how many that left.
    pub first_fall: Option<(u64, u8)>,
}

impl Clock {
    /// Follows `time_left` through an act in the user's turn, and says when it reached 0, if it did.
    pub fn check(&mut self, trace: &Trace, taken: Option<Square>) -> Judged<Option<u64>> {
        let marked = taken.and_then(|square| trace.first(|shown| shown.mark(square).is_some()));
        let (mut left, minutes) = (trace.before.time_left(), trace.before.time_set());
        let mut is_reloaded = false;
        for (cycle, earlier, shown) in trace.steps() {
            let now = shown.time_left();
            if now == earlier.time_left() {
                continue;
            }
            if taken.is_some() && now == minutes {
                is_reloaded = true;
                continue;
            }
            let still =
                Expect::TimeLeft(vec![left, minutes][..1 + usize::from(taken.is_some())].into());
            if is_reloaded || marked.is_some_and(|(at, _)| cycle > at + SLACK) {
                let promise =
                    "The clock stops when a move is taken, and the next turn has a fresh minute";
                return broken(
                    When::At(cycle),
                    still,
                    promise,
                    format_args!("time_left became {now}"),
                );
            }
            if now + 1 != left {
                let promise = "Until a move is taken, time_left only ever falls by one";
                return broken(
                    When::At(cycle),
                    still,
                    promise,
                    format_args!("it went from {left} to {now}"),
                );
            }
            if cycle < self.due.earliest {
                let lasted = format!("it fell after {}", cycle.saturating_sub(self.due.began));
                return mistimed(When::At(cycle), still, self.about_the_minute(&lasted));
            }
            if cycle > self.due.latest {
                return self.overdue(cycle - 1, left);
            }
            if !self.due.is_exact() {
                self.first_fall = Some((cycle, now));
            }
            let next = cycle + self.minute;
            left = now;
            self.due = Due {
                earliest: next,
                latest: next,
                began: cycle,
            };
            if left == 0 {
                return Ok(Some(cycle));
            }
        }
        // A move may stop the clock as soon as its press begins.
        let pressed = taken.and(trace.span(|inputs| inputs.is_down(Button::Enter)));
        let ran_until = pressed.map_or(trace.end(), |(down, _)| down);
        if self.due.latest <= ran_until {
            return self.overdue(ran_until, left);
        }
        Ok(None)
    }

    /// `time_left` was still `left` at cycle `until`.
    fn overdue<T>(&self, until: u64, left: u8) -> Judged<T> {
        if self.minute == UNKNOWN_MINUTE {
            return broken(
                When::Ever,
                Expect::TimeLeft(vec![left - 1]),
                "In the user's turn time_left falls by one after each minute",
                "this move clock never moves, however long the user waits",
            );
        }
        // A test game leaves room for a right design whose turn starts later than this one's.
        let room = if self.due.is_exact() { 0 } else { SLACK };
        let cycle = until.min(self.due.latest + room);
        let found = match self.due.is_exact() {
            true if until > self.due.latest + SLACK => "this minute took longer".into(),
            true => format!(
                "this minute took {} or more. A counter that starts at 0 must end at {}",
                self.minute + 1,
                self.minute - 1
            ),
            false => "it had not fallen by then".into(),
        };
        mistimed(
            When::At(cycle),
            Expect::TimeLeft(vec![left - 1]),
            self.about_the_minute(&found),
        )
    }

    fn about_the_minute(&self, found: &str) -> String {
        let minute = counted(self.minute, "cycle");
        match self.due.is_exact() {
            true => format!(
                "After a turn's first minute, time_left falls every {minute} exactly, but {found}."
            ),
            false => format!(
                "time_left first falls {minute} into a turn, give or take {SLACK}, but {found}."
            ),
        }
    }
}
