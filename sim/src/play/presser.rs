//! Presses the bare chip's buttons as a [`Bench`](crate::Bench) does, but a cycle at a time.

use tttm_hdl::State;
use tttm_testgames::Square;

use super::monitored::MonitoredEngine;
use crate::bench::{HOLD_CYCLES, PRESS_CYCLES, SWITCH_CYCLES, switch_bits};
use crate::{Button, Engine};

/// When the button comes up. The rest of a press is the chip's time to answer.
const RELEASE: u64 = SWITCH_CYCLES + HOLD_CYCLES;

pub struct Presser {
    pub chip: MonitoredEngine,
    button: Button,
    /// How far the latest press has got, in cycles.
    elapsed: u64,
}

impl Presser {
    pub fn new(chip: MonitoredEngine) -> Self {
        Self {
            chip,
            button: Button::Enter,
            elapsed: RELEASE,
        }
    }

    pub fn press(&mut self, button: Button, switches: &[Square]) {
        (self.button, self.elapsed) = (button, 0);
        let pin = self.chip.monitor().pins.switches;
        let raised = switch_bits(switches);
        self.chip.set(pin, raised);
    }

    pub fn is_settled(&self) -> bool {
        self.elapsed >= PRESS_CYCLES
    }

    pub fn step(&mut self) {
        self.chip.step();
        self.elapsed += 1;
        // A move that comes too late must not start the next game.
        if self.chip.monitor().is_in(State::TimedOut) && self.button != Button::Reset {
            self.elapsed = RELEASE;
        }

        let pins = self.chip.monitor().pins;
        let button = pins.buttons[self.button as usize];
        if self.elapsed == SWITCH_CYCLES {
            self.chip.set(button, 1);
        } else if self.elapsed == RELEASE {
            self.chip.set(button, 0);
            self.chip.set(pins.switches, 0);
        }
    }
}
