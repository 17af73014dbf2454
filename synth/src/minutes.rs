//! The two lengths of the minute that a design is built with when the user names none.

use tttm_hdl::Minute;
use tttm_sim::CLOCK_HZ;
use tttm_sim::replay::DESIGN_MINUTE_CYCLES;

/// A real minute at the usual clock.
pub fn usual_minute() -> Minute {
    Minute::at_clock_hz(CLOCK_HZ).expect("the timer holds a minute at 12 MHz")
}

/// The minute at which a user's design is tried. It is a multiple of 60, since a design may count
/// seconds, and long enough for many presses in a turn.
pub fn trial_minute() -> Minute {
    Minute::from_cycles(DESIGN_MINUTE_CYCLES).expect("the timer holds it")
}
