//! Plays every possible game on the chip, through its pins.

mod coverage;
mod explorer;
mod line;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use tttm_support::parallel;
use tttm_testgames::model::{Minimax, Position};
use tttm_testgames::{Colour, Mode, Side, Square};

pub use coverage::{Coverage, Log};
pub use line::{Fault, Line};

use crate::{Design, EngineKind, Error, Keep};
use explorer::{Findings, explore};

/// What `progress` adds up to.
pub const PROGRESS_STEPS: u64 = 8000;

/// How the machine's games ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// The machine won.
    pub wins: u64,
    /// Nobody won.
    pub draws: u64,
    /// The user won.
    pub losses: u64,
}

/// All the games of one mode, for one colour.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct ModeReport {
    /// The games that the user opens.
    pub user_first: Tally,
    /// The games that the machine opens.
    pub machine_first: Tally,
    /// How often each rule fired. Games that begin alike share their first moves.
    pub rules: BTreeMap<String, u64>,
    /// The machine's different moves: pairs of a position and a square.
    pub moves: u64,
    /// How many of them minimax calls optimal.
    pub optimal_moves: u64,
}

/// All that was found.
#[derive(Clone, Debug)]
pub struct Verification {
    /// The opponent at its best.
    pub expert: ModeReport,
    /// Beginner mode, which two people do not have.
    pub beginner: Option<ModeReport>,
    /// The controller's paths that were taken, if the design has probes.
    pub coverage: Option<Coverage>,
    /// Each game that a machine lost outside beginner mode, the shortest first.
    pub losses: Vec<Line>,
    /// The shortest game in which the chip broke a rule.
    pub fault: Option<Fault>,
    /// Whether the games came out the same for a green user as for a red one.
    pub colours_agree: bool,
}

impl Verification {
    /// Whether the chip kept to the rules, and no machine could be beaten.
    pub fn passed(&self) -> bool {
        self.kept_the_rules() && self.losses.is_empty()
    }

    /// Whether every move was legal, and every result right.
    pub fn kept_the_rules(&self) -> bool {
        self.fault.is_none() && self.colours_agree
    }
}

/// Plays both starters, both colours and both modes. `progress` hears of each few steps done.
pub fn verify(
    design: &Design,
    kind: EngineKind,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Verification, Error> {
    let modes: &[Mode] = if design.has_two_people() {
        &[Mode::Expert]
    } else {
        &[Mode::Expert, Mode::Beginner]
    };
    let mut starts = Vec::new();
    for &mode in modes {
        for colour in [Colour::Red, Colour::Green] {
            starts.extend([Side::User, Side::Machine].map(|first| Line::new(mode, colour, first)));
        }
    }

    let log = Log::new(design);
    let engine = design.engine(kind, Keep::Pins)?;
    let share = PROGRESS_STEPS / starts.len() as u64;
    let engines: Vec<_> = (starts.iter())
        .map(|_| match &log {
            Some(log) => log.watch(engine.snapshot()),
            None => engine.snapshot(),
        })
        .collect();
    let findings = parallel::map(starts.into_iter().zip(engines), |(start, engine)| {
        explore(design, engine, start, share, progress)
    })?;

    // By mode, and then by colour.
    let minimax = Minimax::new();
    let reports: Vec<_> = (findings.chunks(2).map(|both| report(both, &minimax))).collect();
    let mut seen = HashSet::new();
    let losses = findings.iter().flat_map(|found| &found.losses);
    let mut losses: Vec<_> =
        (losses.filter(|loss| seen.insert(loss.to_string())).cloned()).collect();
    losses.sort_by_key(|loss| loss.moves().count());
    let faults = findings.iter().filter_map(|found| found.fault.clone());
    Ok(Verification {
        expert: reports[0].clone(),
        beginner: reports.get(2).cloned(),
        coverage: log.map(|log| log.coverage(design)),
        losses,
        fault: faults.min_by_key(|fault| fault.line.moves().count()),
        colours_agree: reports.chunks(2).all(|both| both[0] == both[1]),
    })
}

fn report(by_starter: &[Findings], minimax: &Minimax) -> ModeReport {
    let mut rules = BTreeMap::new();
    for (rule, count) in by_starter.iter().flat_map(|found| &found.rules) {
        *rules.entry(rule.clone()).or_default() += count;
    }
    let moves = by_starter.iter().flat_map(|found| &found.moves);
    let optimal = |&&(position, square): &&(Position, Square)| {
        minimax.is_optimal(position, Side::Machine, square)
    };
    ModeReport {
        user_first: by_starter[0].tally,
        machine_first: by_starter[1].tally,
        rules,
        moves: moves.clone().count() as u64,
        optimal_moves: moves.filter(optimal).count() as u64,
    }
}
