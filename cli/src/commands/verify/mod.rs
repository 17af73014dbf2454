//! `tttm verify`

mod json;
mod soak;
mod text;

use std::path::{Path, PathBuf};

use tttm_hdl::{Minute, Opponent};
use tttm_sim::replay::MINUTE_CYCLES;
use tttm_sim::verify::{PROGRESS_STEPS, Verification, verify};
use tttm_sim::{Design, EngineKind};
use tttm_support::files;

use crate::Verdict;
use crate::args::{ChipArgs, EngineArgs};
use crate::output::harmless;
use crate::progress::Progress;

/// Play every possible game on the simulated chip, and see whether it can lose
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm verify\n  \
    tttm verify --opponent original --save-losses losses\n  \
    tttm verify --all\n  \
    tttm verify --soak 1000000000")]
pub struct Args {
    #[command(flatten)]
    chip: ChipArgs,
    /// Print the league table of all the opponents; a loss is then no failure
    #[arg(long, conflicts_with_all = ["opponent", "order", "soak"])]
    all: bool,
    /// Write each lost game into this folder, as a test game
    #[arg(long, value_name = "DIR", conflicts_with = "soak")]
    save_losses: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    soak: soak::Args,
    #[command(flatten)]
    engine: EngineArgs,
}

/// An opponent, and how it fared.
struct Entry {
    opponent: Opponent,
    found: Verification,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let engine = args.engine.kind();
    if let Some(cycles) = args.soak.cycles() {
        anyhow::ensure!(
            engine == EngineKind::Compiled,
            "a soak needs the compiled engine"
        );
        return soak::run(&args.soak, cycles, &args.chip.opponent()?, args.json);
    }
    let opponents = if args.all {
        Opponent::all().collect()
    } else {
        vec![args.chip.opponent()?]
    };
    let mut entries = Vec::new();
    for opponent in opponents {
        let design = Design::chip(&opponent, Minute::from_cycles(MINUTE_CYCLES)?);
        let progress = Progress::new(opponent.name(), PROGRESS_STEPS);
        let found = verify(&design, engine, &|steps| progress.advance(steps))?;
        entries.push(Entry { opponent, found });
    }

    match (args.all, args.json) {
        (true, true) => say!("{}", json::league(&entries)?),
        (true, false) => text::league(&entries),
        (false, true) => say!("{}", json::one(&entries[0])?),
        (false, false) => text::one(&entries[0]),
    }
    if let Some(folder) = &args.save_losses {
        save_losses(&entries, folder)?;
    }
    let passed = |entry: &Entry| match args.all {
        true => entry.found.kept_the_rules(),
        false => entry.found.passed(),
    };
    Ok(Verdict::of(entries.iter().all(passed)))
}

/// A file is named after its moves. One that is there already may have been edited, so it stays.
fn save_losses(entries: &[Entry], folder: &Path) -> anyhow::Result<()> {
    files::create_folder(folder)?;
    let (mut saved, mut kept) = (0, 0);
    for Entry { opponent, found } in entries {
        for loss in &found.losses {
            let moves = loss.to_string().replace(' ', "");
            let path = folder.join(format!("{}-{moves}.toml", opponent.name()));
            let text = loss.as_loss(opponent).to_toml();
            if std::fs::read(&path).is_ok_and(|old| old != text.as_bytes()) {
                kept += 1;
            } else {
                files::write(&path, text)?;
                saved += 1;
            }
        }
    }
    note!(
        "lost games saved in {}: {saved}",
        harmless(folder.display())
    );
    if kept > 0 {
        note!("files there that differ, and were left as they are: {kept}");
    }
    Ok(())
}
