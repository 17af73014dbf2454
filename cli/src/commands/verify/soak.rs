//! `tttm verify --soak`

use std::path::PathBuf;

use tttm_sim::Design;
use tttm_sim::soak::{LANES, Soak};
use tttm_support::files;

use crate::Verdict;
use crate::args::{VcdArgs, number};
use crate::output::{BAD, GOOD, count, harmless};
use crate::progress::Progress;

#[derive(Debug, clap::Args)]
#[group(id = "soak_args")]
#[command(mut_arg("standard_vcd", |flag| flag.requires("soak")))]
pub struct Args {
    /// Instead, throw random input at the pins for this many cycles in all
    #[arg(long, value_name = "CYCLES", value_parser = soak_cycles)]
    soak: Option<u64>,
    /// With --soak, which random input
    #[arg(long, value_name = "N", default_value_t = 1, requires = "soak", value_parser = number)]
    seed: u64,
    /// With --soak, the folder for a failure's waveform
    #[arg(long, value_name = "DIR", default_value = "waves", requires = "soak")]
    out: PathBuf,
    #[command(flatten)]
    format: VcdArgs,
}

fn soak_cycles(text: &str) -> Result<u64, String> {
    const LIMIT: u64 = 1 << 62;
    match number(text)? {
        cycles @ ..LIMIT => Ok(cycles),
        _ => Err(format!("a soak takes fewer than {LIMIT} cycles")),
    }
}

impl Args {
    pub fn cycles(&self) -> Option<u64> {
        self.soak
    }
}

pub fn run(
    args: &Args,
    cycles: u64,
    name: &str,
    design: &Design,
    json: bool,
) -> anyhow::Result<Verdict> {
    let seed = args.seed;
    let soak = Soak::new(design, seed)?;
    let threads = tttm_support::parallel::cores();
    let soaked = {
        let progress = Progress::new("soak", cycles);
        soak.run(cycles, threads, &|cycles| progress.advance(cycles))?
    };
    let passed = soaked.failure.is_none() && soaked.games > 0;
    let waveform = args
        .format
        .files(&args.out.join(format!("soak-{name}-{seed}.vcd")));

    if json {
        let failure = soaked.failure.map(|failure| {
            serde_json::json!({
                "property": failure.property.to_string(),
                "cycle": failure.cycle,
                "waveform": waveform.vcd.display().to_string(),
            })
        });
        let results = serde_json::json!({
            "opponent": name,
            "passed": passed,
            "seed": seed,
            "cycles": soaked.cycles,
            "games": soaked.games,
            "failure": failure,
        });
        say!("{results:#}");
    } else {
        let (cycles, games) = (count(soaked.cycles), count(soaked.games));
        say!("{name}, seed {seed}: {cycles} cycles over {LANES} lanes, {games} games finished");
        match soaked.failure {
            Some(failure) => {
                say!("{BAD}FAIL{BAD:#}  this did not hold: {}", failure.property);
                say!("      repeat it with --seed {seed}");
                say!(
                    "      it is the last cycle of {}",
                    harmless(waveform.vcd.display())
                );
            }
            None if passed => say!("{GOOD}pass{GOOD:#}  every check held on every cycle"),
            None => say!("{BAD}FAIL{BAD:#}  no game was finished; give it more cycles"),
        }
    }
    if let Some(failure) = soaked.failure {
        files::create_folder(&args.out)?;
        soak.record(failure, &waveform)?;
    }
    Ok(Verdict::of(passed))
}
