//! `tttm export`

use std::path::{Path, PathBuf};

use tttm_fpga::export::vendor_command;
use tttm_fpga::{Board, Wiring};
use tttm_hdl::Minute;
use tttm_sim::CLOCK_HZ;
use tttm_support::words::hertz;
use tttm_synth::{FrontEnd, board, export};

use super::synth::{core, front_ends, keep_sources, warn};
use super::verilog::warn_unless_expert;
use crate::Verdict;
use crate::args::{ChipArgs, has_ending};
use crate::design::DesignArgs;
use crate::output::harmless;

const FILE_ENDINGS: [&str; 6] = ["v", "sv", "vhd", "vhdl", "core", "toml"];

/// Write all that FuseSoC, Vivado or Quartus needs, for use without Rust
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm export tttm-core\n  \
    fusesoc --cores-root tttm-core run --target sim tttm\n  \
    tttm export lab --board basys3")]
#[command(mut_arg("minute_cycles", |flag| flag.requires("design")))]
pub struct Args {
    /// The folder to write into
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Only for this board, or board file [default: every board with pins for the front end]
    #[arg(long, value_name = "NAME")]
    board: Option<PathBuf>,
    /// The boards' front end [default: console, or on a lab board trainer]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = front_ends())]
    io: Option<FrontEnd>,
    /// The clock rate of the bare core, which sets its minute
    #[arg(long, value_name = "N", default_value_t = CLOCK_HZ, value_parser = hertz)]
    clock_hz: u64,
    #[command(flatten)]
    chip: ChipArgs,
    #[command(flatten)]
    own: DesignArgs,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let (opponent, minute) = (args.chip.opponent()?, Minute::at_clock_hz(args.clock_hz)?);
    let folder = &args.folder;
    refuse_a_file_name(folder, "tttm verilog")?;
    let has_the_pins = |board: &Board| board::wiring(board, args.io).is_ok();
    let boards = match &args.board {
        Some(board) => vec![board::find(board)?],
        None => board::all().into_iter().filter(has_the_pins).collect(),
    };
    let wirings = boards.iter().map(|board| board::wiring(board, args.io));
    let wirings = wirings.collect::<Result<Vec<_>, _>>()?;
    wirings.iter().for_each(warn);
    let own = args.own.read()?;
    let places = wirings
        .iter()
        .map(|wiring| folder.join("boards").join(wiring.name()));
    for place in places.chain([folder.clone(), folder.join("sim")]) {
        keep_sources(own.as_ref(), &place)?;
    }
    // The fastest clock asks the most of a timer.
    let clocks = wirings.iter().map(|wiring| wiring.rate.clock_hz());
    let fastest = clocks.max().unwrap_or(args.clock_hz);
    own.iter().for_each(|own| own.warn_of_minute(fastest));
    let paths = export(folder, core(&opponent, own.as_ref()), minute, &wirings)?;
    show_export(&paths, folder, &wirings);
    warn_unless_expert(&opponent);
    Ok(Verdict::Pass)
}

/// Fails if `folder` looks like the name of a file, which the command `instead` would write.
pub fn refuse_a_file_name(folder: &Path, instead: &str) -> anyhow::Result<()> {
    let is_a_file_name = FILE_ENDINGS.iter().any(|ending| has_ending(folder, ending));
    if (is_a_file_name && !folder.is_dir()) || folder.as_os_str() == "-" {
        anyhow::bail!(
            "export writes a whole folder, and {} is the name of a file. \
             For the Verilog alone, use `{instead} -o FILE`",
            harmless(folder.display())
        );
    }
    Ok(())
}

/// Lists what was written, and says how to go on with a maker's tool.
pub fn show_export(paths: &[PathBuf], folder: &Path, wirings: &[Wiring]) {
    for path in paths {
        say!("{}", harmless(path.display()));
    }
    if let [wiring] = wirings
        && let Some(command) = vendor_command(wiring.board.fpga.family)
    {
        let place = harmless(folder.join("boards").join(wiring.name()).display());
        note!("To build the bitstream, run this in {place}:\n  {command}");
    }
}
