//! Plays a test game through the chip's pins, and checks what it expects.

mod chips;
mod player;
mod report;

pub(crate) use chips::name_opponent;
pub use chips::{Chips, Misfit};
pub use report::{Failure, GameLog, Reply, Report, Step, ending};

use tttm_testgames::{Action, Sitting};
use tttm_waveform::Recorder;

use crate::bench::PRESS_CYCLES;
use crate::waveform::Files;
use crate::{Bench, CLOCK_HZ, Design, Engine, EngineKind, Error, Keep};

/// The simulated minute unless another is asked for. A move takes 22 cycles, so there is time for
/// a dozen tries, and a forfeit still fits on a screen.
pub const MINUTE_CYCLES: u64 = 300;

/// Plays `sitting` on an engine that has just been made from the chip `design`.
///
/// `progress` hears how many cycles have passed.
pub fn replay(
    design: &Design,
    engine: impl Engine,
    sitting: &Sitting,
    progress: &dyn Fn(u64),
) -> Result<Report, Error> {
    player::play(design, Bench::on(design, engine)?, sitting, progress)
}

/// The same, and writes the waveform and its GTKWave layout.
pub fn replay_recorded(
    design: &Design,
    kind: EngineKind,
    sitting: &Sitting,
    files: &Files,
    progress: &dyn Fn(u64),
) -> Result<Report, Error> {
    tttm_waveform::check_length(cycles(design, sitting))?;
    let engine = design.engine(kind, Keep::All)?;
    // Only a run can tell the size, so the first is thrown away.
    let mut trial = Recorder::new(design, engine.snapshot(), std::io::sink(), "", CLOCK_HZ);
    replay(design, &mut trial, sitting, progress)?;
    trial.finish().map_err(tttm_waveform::failure(&files.vcd))?;

    files.record(design, engine, &sitting.title, |recorder| {
        replay(design, recorder, sitting, progress)
    })
}

/// The cycles that the turns of `sitting` take. The questions and each game's start come on top.
pub fn cycles(design: &Design, sitting: &Sitting) -> u64 {
    let turns = sitting.games.iter().flat_map(|game| &game.turns);
    let actions = turns.filter_map(|turn| turn.action.as_ref());
    let lengths = actions.map(|action| idle_cycles(design, action).unwrap_or(PRESS_CYCLES));
    lengths.fold(0, u64::saturating_add)
}

fn idle_cycles(design: &Design, action: &Action) -> Option<u64> {
    match *action {
        Action::Wait(minutes) => Some(u64::from(minutes) * design.minute().cycles()),
        Action::Cycles(cycles) => Some(cycles.into()),
        Action::User(_) | Action::Switches(_) => None,
    }
}
