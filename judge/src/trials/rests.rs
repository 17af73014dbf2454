//! Trials that leave the chip alone for minutes where no clock runs.
//!
//! They bring out what is timed for a person's eye: a lamp that blinks, a question that gives up
//! waiting, or a button that repeats while it is held.

use tttm_testgames::step::SETTLE_CYCLES;
use tttm_testgames::{Button, Colour, Inputs, Side, Step};

use super::pace::QUICK_EFFORT;
use super::referee::Referee;
use super::runner::{Trials, Tried, Waits, opening};

/// Any counter of 32 bits wraps within this, which is six minutes at 12 MHz.
const REST_CYCLES: u64 = 1 << 32;
/// It ends a rest that cannot be skipped, unless there is time for slow waits.
const REST_EFFORT: u64 = 1 << 20;

impl Trials<'_> {
    /// At each question, and at each result that the games have reached.
    pub fn rests(&mut self) -> Tried {
        let opening = opening(Colour::Red, Side::User, 5);
        let (q3, q4) = (opening.len() - 1, opening.len());
        for (steps, held) in [
            (1, None),
            (2, None),
            (q3, None),
            (q4, None),
            (1, Some(Button::Enter)),
            (q3, Some(Button::Up)),
            (q3, Some(Button::Down)),
        ] {
            let question = self.branch(&self.cold.clone(), &opening[..steps])?;
            self.rest(&question, held)?;
        }
        (self.results.clone().iter()).try_for_each(|result| self.rest(result, None))
    }

    /// Looks ahead for a change, and has the referee judge any that comes.
    fn rest(&mut self, from: &Referee, held: Option<Button>) -> Tried {
        let effort = match self.waits {
            Waits::Once => QUICK_EFFORT,
            _ => REST_EFFORT,
        };
        let (inputs, mut chip) = (Inputs::new(held.as_slice(), &[]), from.chip.clone());
        chip.run((inputs, SETTLE_CYCLES), &mut from.chip.trace(), self.watch);
        let Some(change) = chip.next_change(REST_CYCLES, effort) else {
            return Ok(());
        };
        let cycles = change + 2 * SETTLE_CYCLES;
        let step = held.map_or(Step::idle(cycles), |_| Step::Press(inputs, cycles));
        self.branch(from, &[step]).map(drop)
    }
}
