//! `tttm export`

use std::path::PathBuf;

use tttm_hdl::Minute;
use tttm_sim::CLOCK_HZ;
use tttm_support::words::hertz;
use tttm_synth::board::Board;
use tttm_synth::{FrontEnd, export};

use super::synth::front_ends;
use super::verilog::warn_unless_expert;
use crate::Verdict;
use crate::args::ChipArgs;
use crate::output::harmless;

/// Write the Verilog, the testbench, the constraints and a FuseSoC core, for use without Rust
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  \
    tttm export tttm-core\n  \
    fusesoc --cores-root tttm-core run --target sim tttm")]
pub struct Args {
    /// The folder to write into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only for this board, or board file [default: every board with pins for the front end]
    #[arg(long, value_name = "NAME")]
    board: Option<PathBuf>,
    /// The boards' front end
    #[arg(long, value_name = "NAME", default_value_t, ignore_case = true, value_parser = front_ends())]
    io: FrontEnd,
    /// The clock rate of the bare core, which sets its minute
    #[arg(long, value_name = "N", default_value_t = CLOCK_HZ, value_parser = hertz)]
    clock_hz: u64,
    #[command(flatten)]
    chip: ChipArgs,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let (opponent, minute) = (args.chip.opponent()?, Minute::at_clock_hz(args.clock_hz)?);
    let has_the_pins = |board: &Board| board.front_ends().any(|front_end| front_end == args.io);
    let boards = match &args.board {
        Some(board) => vec![Board::find(board)?],
        None => Board::all().into_iter().filter(has_the_pins).collect(),
    };
    let wirings = boards.iter().map(|board| board.wiring(args.io));
    let wirings = wirings.collect::<Result<Vec<_>, _>>()?;
    for path in export(&args.folder, &opponent, minute, &wirings)? {
        say!("{}", harmless(path.display()));
    }
    warn_unless_expert(&opponent);
    Ok(Verdict::Pass)
}
