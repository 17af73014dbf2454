//! The times that the front ends keep, counted in cycles of a board's clock.

use std::ops::Deref;

use tttm_blocks::{ClockError, ClockRate};

use crate::options::Minute;

/// The bit of a count of milliseconds that blinks: 128 ms on, 128 ms off.
pub(super) const BLINK_BITS: usize = 7;
/// Both buttons reset after 512 ms.
pub(super) const HOLD_BITS: usize = 9;
/// A long silence is eight short ones, or 320 ms. That outlasts the pauses in a modem command, of
/// 100 ms, and those in an echo: a USB serial chip can be set to hold bytes back for 255 ms.
pub(super) const LONG_SILENCE_BITS: usize = 3;

/// A front end's [`ClockRate`], with the minute of the chip behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Clocking {
    rate: ClockRate,
    minute: Minute,
}

impl Clocking {
    /// The clock of [`Self::scaled`].
    pub const SCALED_HZ: u64 = ClockRate::SCALED.clock_hz();

    /// For a board whose clock runs at `clock_hz`. The console asks more of a clock than this
    /// does: see [`FrontEnd::check_clock`](super::FrontEnd::check_clock).
    pub fn new(clock_hz: u64, minute: Minute) -> Result<Self, ClockError> {
        let rate = ClockRate::new(clock_hz)?;
        Ok(Self { rate, minute })
    }

    /// For simulation, at [`ClockRate::SCALED`].
    pub fn scaled(minute: Minute) -> Self {
        let rate = ClockRate::SCALED;
        Self { rate, minute }
    }

    /// The move clock's minute.
    pub fn minute(self) -> Minute {
        self.minute
    }

    /// Cycles for which a blinking light is on, and then off.
    pub fn blink_cycles(self) -> u64 {
        self.millisecond() << BLINK_BITS
    }

    /// Cycles for which both buttons must be held to reset.
    pub fn hold_cycles(self) -> u64 {
        self.millisecond() << HOLD_BITS
    }

    /// After this many cycles without a byte, the console takes a paste or an escape sequence to
    /// be over.
    pub fn silence_cycles(self) -> u64 {
        self.millisecond() * 40
    }

    /// After this many, it takes an unfinished echo or modem command to be over.
    pub fn long_silence_cycles(self) -> u64 {
        self.silence_cycles() << LONG_SILENCE_BITS
    }
}

impl Deref for Clocking {
    type Target = ClockRate;

    fn deref(&self) -> &ClockRate {
        &self.rate
    }
}
