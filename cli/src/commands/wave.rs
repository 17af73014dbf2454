//! `tttm wave`

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use tttm_sim::waveform::{self, Files, Layout};
use tttm_support::{files, interrupt};

use super::replay::text;
use crate::Verdict;
use crate::args::{ReplayArgs, VcdArgs};
use crate::games::Source;
use crate::output::harmless;

/// Replay one test game, and open its waveform in GTKWave
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm wave 8\n  \
    tttm wave impose-side --turn 3\n  \
    tttm wave my-game.toml --viewer surfer")]
pub struct Args {
    /// A test game file, a built-in game by number or name, or - for standard input
    game: PathBuf,
    /// Open on this turn, counted from 1 through the file [default: the one that it is about]
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Open it with this program instead of GTKWave
    #[arg(long, value_name = "PROGRAM")]
    viewer: Option<OsString>,
    /// The folder for NAME.vcd and NAME.gtkw
    #[arg(long, value_name = "DIR", default_value = "waves")]
    out: PathBuf,
    #[command(flatten)]
    format: VcdArgs,
    #[command(flatten)]
    simulation: ReplayArgs,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let simulation = &args.simulation;
    let (mut chips, own) = simulation.chips()?;
    let source = Source::named(&args.game);
    let sitting = source.load()?;
    if let Some(cause) = own.as_ref().and_then(|own| own.misfit(&sitting)) {
        bail!("{}: {cause}", source.place(None));
    }
    if let Some(turn) = args.turn {
        let (name, turns) = (harmless(&source.name), waveform::turn_count(&sitting));
        ensure!(
            (1..=turns).contains(&turn),
            "there is no turn {turn}: {name} has {turns}, counted from 1"
        );
    }
    files::create_folder(&args.out)?;
    let files = args
        .format
        .files(&args.out.join(format!("{}.vcd", source.name)));
    let designs = own.iter().flat_map(|own| own.sources());
    files::ensure_distinct(designs.chain(source.path()), [&files.vcd, &files.gtkw])?;
    let recorded = source.simulate(&sitting, &mut chips, |design, progress| {
        let engine = simulation.engine.kind();
        waveform::replay(design, engine, &sitting, &files, args.turn, progress)
    })?;
    let report = recorded.report;

    text::show(&source, 0, &sitting, &report, false);
    match (recorded.layout, recorded.shown) {
        (Layout::Written, Some(turn)) => say!("It opens on {turn}."),
        (Layout::Kept, _) => note!(
            "{} has been changed, so it was kept, and may not suit this run: its turn and its names for \
             values are those that it was saved with. Delete it to get a new one.",
            harmless(files.gtkw.display())
        ),
        _ => {}
    }
    say!("{}", harmless(files.vcd.display()));
    say!("{}", harmless(files.gtkw.display()));
    view(args.viewer, &files)?;
    Ok(Verdict::of(report.failure.is_none()))
}

/// Runs the viewer until it is closed.
///
/// The files are a result in themselves, so only a viewer that the user has `chosen` must work.
fn view(chosen: Option<OsString>, files: &Files) -> anyhow::Result<()> {
    let is_chosen = chosen.is_some();
    if !is_chosen && !has_screen() {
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
    let name = harmless(program.display());
    let trouble = match viewer.status() {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("{name} ended with {status}"),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            format!("{name} is not installed, or not on PATH; the files open in any VCD viewer")
        }
        Err(cause) => return Err(cause).context(format!("cannot run {name}")),
    };
    // Ctrl-C reaches the viewer too.
    interrupt::check()?;
    if is_chosen {
        bail!(trouble);
    }
    note!("{trouble}.");
    Ok(())
}

fn has_screen() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
