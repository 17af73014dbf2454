//! Whole processes: the `tttm` program against Icarus, on the same games.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use tttm_fpga::tools::Tool;
use tttm_hdl::{Minute, Opponent};
use tttm_synth::Verilog;
use tttm_synth::testbench::testbench_of;
use tttm_testgames::model::{Position, Strategy};
use tttm_testgames::{Action, Game, Side, Sitting, Turn};

use crate::Outcome;

/// Builds the program, which is another package's, and says where it is.
pub fn build_tttm() -> Outcome<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet", "--bin", "tttm"]);
    seconds(cargo.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")))?;
    let this = env::current_exe()?;
    let release = this.ancestors().nth(2).ok_or("no release folder")?;
    Ok(release.join(format!("tttm{}", env::consts::EXE_SUFFIX)))
}

/// How long a command takes to succeed.
pub fn seconds(command: &mut Command) -> Outcome<f64> {
    let start = Instant::now();
    match command.stdout(Stdio::null()).status()? {
        status if status.success() => Ok(start.elapsed().as_secs_f64()),
        status => Err(format!("{command:?}: {status}").into()),
    }
}

/// How long Icarus takes to compile and pass a self-checking bench of `games`.
pub fn icarus(folder: &Path, games: &[(&str, Sitting)], minute: Minute) -> Outcome<f64> {
    let verilog = Verilog::chip(&Opponent::default(), minute)?;
    fs::write(folder.join("short.v"), verilog.text())?;
    fs::write(folder.join("bench.v"), testbench_of(games, minute)?)?;
    let run = |tool: Tool, args: &[&str]| {
        seconds(
            Command::new(tool.find()?.path)
                .args(args)
                .current_dir(folder),
        )
    };
    Ok(run(Tool::IVERILOG, &["-o", "bench", "bench.v", "short.v"])? + run(Tool::VVP, &["bench"])?)
}

/// Every game against the expert for a red user: under a quarter of what `verify` plays.
pub fn expert_games() -> Vec<(&'static str, Sitting)> {
    let mut sittings = Vec::new();
    for first in [Side::User, Side::Machine] {
        let mut games = Vec::new();
        let (mut opening, mut position) = (Game::default(), Position::default());
        if first == Side::Machine {
            let mut turn = Turn::default();
            position = reply(position, &mut turn);
            opening.turns.push(turn);
        }
        play_on(&opening, position, &mut games);
        // The mode holds for three games at least, so three can share the questions.
        for three in games.chunks(3) {
            let mut sitting = Sitting::default();
            (sitting.first, sitting.games) = (first, three.into());
            sittings.push(("expert", sitting));
        }
    }
    sittings
}

fn play_on(game: &Game, position: Position, finished: &mut Vec<Game>) {
    if position.outcome().is_some() {
        return finished.push(game.clone());
    }
    for square in position.empty_squares() {
        let (mut game, mut turn) = (game.clone(), Turn::default());
        turn.action = Some(Action::User(square));
        let position = reply(position.with(square, Side::User), &mut turn);
        game.turns.push(turn);
        play_on(&game, position, finished);
    }
}

fn reply(position: Position, turn: &mut Turn) -> Position {
    if position.outcome().is_some() {
        return position;
    }
    let square = Strategy::Expert.choices(position)[0].0;
    turn.machine = Some(square);
    position.with(square, Side::Machine)
}
