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
use crate::design::DesignArgs;
use crate::output::harmless;
use crate::progress::Progress;

/// Play every possible game on the simulated chip, and see whether it can lose
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm verify\n  \
    tttm verify --opponent original --save-losses losses\n  \
    tttm verify --design my-chip.v\n  \
    tttm verify --all\n  \
    tttm verify --soak 1000000000")]
#[command(mut_arg("minute_cycles", |flag| flag.requires("design")))]
pub struct Args {
    #[command(flatten)]
    chip: ChipArgs,
    #[command(flatten)]
    own: DesignArgs,
    /// Print the league table of all the opponents; a loss is then no failure
    #[arg(long, conflicts_with_all = ["opponent", "order", "soak", "design"])]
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

/// An opponent or a user's design, and how it fared.
struct Entry {
    name: String,
    opponent: Option<Opponent>,
    found: Verification,
}

impl Entry {
    fn is_person(&self) -> bool {
        self.opponent.as_ref().is_some_and(Opponent::is_person)
    }
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let (engine, opponent) = (args.engine.kind(), args.chip.opponent()?);
    let own = match args.own.read()? {
        Some(own) => Some((own.name.clone(), own.design()?)),
        None => None,
    };
    let ours =
        |opponent: Opponent, minute| (opponent.name().into(), Design::chip(&opponent, minute));
    if let Some(cycles) = args.soak.cycles() {
        anyhow::ensure!(
            engine == EngineKind::Compiled,
            "a soak needs the compiled engine"
        );
        let minute = Minute::from_cycles(tttm_sim::soak::MINUTE_CYCLES)?;
        let (name, design) = own.unwrap_or_else(|| ours(opponent, minute));
        return soak::run(&args.soak, cycles, &name, &design, args.json);
    }
    let minute = Minute::from_cycles(MINUTE_CYCLES)?;
    let chips = match own {
        Some(own) => vec![own],
        None if args.all => Opponent::all().map(|it| ours(it, minute)).collect(),
        None => vec![ours(opponent, minute)],
    };
    let mut entries = Vec::new();
    for (name, design) in chips {
        let progress = Progress::new(&name, PROGRESS_STEPS);
        let found = verify(&design, engine, &|steps| progress.advance(steps))?;
        let opponent = design.opponent().cloned();
        entries.push(Entry {
            name,
            opponent,
            found,
        });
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
    for Entry {
        name,
        opponent,
        found,
    } in entries
    {
        for loss in &found.losses {
            let moves = loss.to_string().replace(' ', "");
            let path = folder.join(format!("{name}-{moves}.toml"));
            let text = loss.as_loss(opponent.as_ref()).to_toml();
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
