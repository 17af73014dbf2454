//! The simulator, tried on the chip.

mod contract;
mod diagram;
mod engines;
mod play;
mod replay;
mod soak;
mod story;
mod verify;
mod waveform;

use tttm_hdl::{Minute, Opponent};
use tttm_sim::Design;
use tttm_sim::replay::MINUTE_CYCLES;

fn chip(opponent: &str) -> Design {
    chip_with_minute(opponent, MINUTE_CYCLES)
}

fn chip_with_minute(opponent: &str, cycles: u64) -> Design {
    let opponent = Opponent::named(opponent).unwrap();
    Design::chip(&opponent, Minute::from_cycles(cycles).unwrap())
}
