//! `tttm wave`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail};
use tttm_sim::replay::Chips;
use tttm_sim::waveform::Files;
use tttm_support::files;

use super::replay::text;
use crate::Verdict;
use crate::args::ReplayArgs;
use crate::games::Source;
use crate::output::harmless;

/// Replay one test game, and open its waveform in GTKWave
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm wave 8\n  \
    tttm wave my-game.toml --viewer surfer")]
pub struct Args {
    /// A test game file, or a built-in game by number or name
    game: PathBuf,
    /// Open it with this program instead of GTKWave
    #[arg(long, value_name = "PROGRAM")]
    viewer: Option<OsString>,
    /// The folder for NAME.vcd and NAME.gtkw
    #[arg(long, value_name = "DIR", default_value = "waves")]
    out: PathBuf,
    #[command(flatten)]
    simulation: ReplayArgs,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let simulation = &args.simulation;
    let mut chips = Chips::new(simulation.chip.opponent_if_given()?, simulation.minute()?);
    let source = Source::named(&args.game);
    if source.path().is_some_and(|path| !path.exists()) {
        let game = args.game.display();
        bail!("{game} is neither a file nor a built-in game; `tttm replay` lists those");
    }
    let sitting = source.load()?;
    files::create_folder(&args.out)?;
    let files = Files::at(&args.out.join(format!("{}.vcd", source.name)));
    let report = source.replay(&sitting, &mut chips, simulation.engine.kind(), Some(&files))?;

    text::show(&source, 0, &sitting, &report, false);
    say!("{}", harmless(files.vcd.display()));
    say!("{}", harmless(files.gtkw.display()));
    view(args.viewer, &files)?;
    Ok(Verdict::of(report.failure.is_none()))
}

/// Runs the viewer until it is closed. The files are the result, so having none is no error.
fn view(chosen: Option<OsString>, files: &Files) -> anyhow::Result<()> {
    if chosen.is_none() && !has_screen() {
        note!("There is no screen, so GTKWave was not started.");
        return Ok(());
    }
    let program = PathBuf::from(chosen.unwrap_or("gtkwave".into()));
    let mut viewer = Command::new(&program);
    // Behind `./`, no name can pass for an option.
    viewer.arg(Path::new(".").join(&files.vcd));
    if (program.file_stem()).is_some_and(|name| name.eq_ignore_ascii_case("gtkwave")) {
        viewer.arg(Path::new(".").join(&files.gtkw));
    }
    let name = program.display();
    match viewer.status() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            note!("{name} is not installed, or not on PATH. Open the files in any VCD viewer.");
        }
        Ok(status) if !status.success() => note!("{name} ended with {status}."),
        ended => _ = ended.with_context(|| format!("cannot run {name}"))?,
    }
    Ok(())
}

fn has_screen() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
