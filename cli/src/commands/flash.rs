//! `tttm flash`

use std::path::PathBuf;

use tttm_fpga::tools::Tool;
use tttm_synth::FrontEnd;
use tttm_synth::board::Board;
use tttm_synth::build::{self, Status};
use tttm_synth::flash::{Load, Loaded, Memory};

use super::synth::{build_and_show, folder, front_ends};
use crate::Verdict;
use crate::args::ChipArgs;
use crate::output::{BAD, GOOD, harmless};

/// Build a bitstream if need be, and load it into a board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm flash --board icestick\n  \
    tttm flash --board ulx3s-12f --io matrix --persist")]
pub struct Args {
    /// A board that `tttm boards` lists, or a board file
    #[arg(long, value_name = "NAME")]
    board: PathBuf,
    /// The front end
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true, value_parser = front_ends())]
    io: FrontEnd,
    /// The folder of the build [default: build/BOARD-IO]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Load into flash, which keeps it without power: the default on the iCE40 boards
    #[arg(long, conflicts_with = "ram")]
    persist: bool,
    /// Load into RAM, which leaves the flash as it is: the default on the ULX3S
    #[arg(long)]
    ram: bool,
    /// Print the loader's command, and neither build nor load
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    chip: ChipArgs,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let (opponent, board) = (args.chip.opponent()?, Board::find(&args.board)?);
    let wiring = board.wiring(args.io)?;
    let folder = folder(args.out, &wiring);
    let wanted = (args.persist.then_some(Memory::Flash)).or(args.ram.then_some(Memory::Ram));
    let load = Load::new(&board, wanted, &folder)?;
    let place = match load.memory {
        Memory::Ram => "RAM, where it lasts until the power goes",
        Memory::Flash => "flash, where it replaces what the board starts with",
    };
    let status = build::status(&wiring, &opponent, &folder)?;
    if status == Status::Rejected {
        say!(
            "{BAD}Not loaded:{BAD:#} this design failed `synth --check`. Run `synth` again first."
        );
        return Ok(Verdict::Fail);
    }
    let is_built = status == Status::Built;
    if args.dry_run {
        let first = if is_built { "" } else { "build it first, and " };
        say!("# Would {first}load it into {place}:");
        say!("{}", harmless(load.command_line()));
        return Ok(Verdict::Pass);
    }

    let loader = Tool::LOADER.find()?;
    if is_built {
        say!(
            "The bitstream in {} is up to date",
            harmless(folder.display())
        );
    } else if !build_and_show(&wiring, &opponent, &folder)?.timing_met {
        return Ok(Verdict::Fail);
    }
    say!("Loading it into {place}");
    Ok(match load.run(&loader)? {
        Loaded::Done => {
            say!("{GOOD}Loaded{GOOD:#} into {}", load.memory);
            if args.io == FrontEnd::Console {
                say!("Open the board's serial port at 115200 8N1, and press ?");
            }
            Verdict::Pass
        }
        Loaded::Failed(last_words) => {
            say!("{BAD}The load failed.{BAD:#} openFPGALoader said:\n{last_words}");
            Verdict::Fail
        }
        Loaded::Unconfirmed(last_words) => {
            say!("openFPGALoader did not say whether the FPGA started. It said:\n{last_words}");
            Verdict::Unknown
        }
    })
}
