//! `tttm w8y boards`, `synth`, `flash` and `export`: the first chip's flow, with this design.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use tttm_fpga::build::{Flow, NETLIST};
use tttm_fpga::{Board, Wiring, WiringError, check};
use tttm_support::words::columns;
use tttm_w8y::board;

use super::{ClockArgs, Source};
use crate::Verdict;
use crate::args::number;
use crate::commands::export::{refuse_a_file_name, show_export};
use crate::commands::flash::{LoadArgs, build_and_load};
use crate::commands::synth::{build_and_check, folder, warn};

/// List the boards that have pins for the W8Y, or print how to wire one
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y boards\n  \
    tttm w8y boards icestick")]
pub struct BoardsArgs {
    /// Print the wiring of this board, or of this board file
    #[arg(value_name = "NAME")]
    board: Option<PathBuf>,
}

pub fn boards(args: BoardsArgs) -> anyhow::Result<Verdict> {
    if let Some(board) = args.board {
        let board = board::find(board)?;
        let wiring = wiring(&board)?;
        warn(&wiring);
        say!("{}", wiring.table().trim_end());
    } else {
        let row = |board: Board| [board.name, board.fpga.to_string(), board.title];
        let mut rows = vec![["Board", "FPGA", "Title"].map(String::from)];
        rows.extend(board::all().into_iter().map(row));
        say!("{}", columns(&rows));
    }
    Ok(Verdict::Pass)
}

/// What `synth` and `flash` build.
#[derive(Debug, clap::Args)]
struct BuildArgs {
    #[command(flatten)]
    program: Source,
    /// A board that `tttm w8y boards` lists, or a board file
    #[arg(long, value_name = "NAME")]
    board: PathBuf,
    /// The folder of the build [default: build/BOARD-w8y]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl BuildArgs {
    fn build(
        self,
        work: impl FnOnce(&tttm_fpga::Design, &Path) -> anyhow::Result<Verdict>,
    ) -> anyhow::Result<Verdict> {
        let (program, board) = (self.program.compile()?, board::find(&self.board)?);
        Flow::of(&board).map_err(|error| {
            anyhow!(
                error
                    .to_string()
                    .replace("tttm export DIR", "tttm w8y export")
            )
        })?;
        let wiring = wiring(&board)?;
        let (design, folder) = (board::design(&wiring, &program), folder(self.out, &wiring));
        let results = [folder.join(design.file("v")), folder.join(NETLIST)];
        self.program.keep_from(results)?;
        work(&design, &folder)
    }
}

/// Build a bitstream for a board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y synth --board icestick\n  \
    tttm w8y synth my.whyp --board ulx3s-85f --out build")]
pub struct SynthArgs {
    #[command(flatten)]
    build: BuildArgs,
    /// Prove the result equal to the Verilog: on iCE40 the bitstream, elsewhere the netlist
    #[arg(long)]
    check: bool,
    /// Call that proof unknown after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 300, requires = "check", value_parser = number)]
    time_limit: u64,
}

pub fn synth(args: SynthArgs) -> anyhow::Result<Verdict> {
    args.build.build(|design, folder| {
        if args.check {
            check::find_tools(design.wiring)?;
        }
        build_and_check(design, folder, args.check.then_some(args.time_limit))
    })
}

/// Build a bitstream if need be, and load it into a board
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y flash --board icestick\n  \
    tttm w8y flash my.whyp --board ulx3s-12f --persist")]
pub struct FlashArgs {
    #[command(flatten)]
    build: BuildArgs,
    #[command(flatten)]
    load: LoadArgs,
}

pub fn flash(args: FlashArgs) -> anyhow::Result<Verdict> {
    (args.build).build(|design, folder| build_and_load(design, folder, &args.load))
}

/// Write all that FuseSoC, Vivado or Quartus needs, for use without Rust
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y export --board basys3\n  \
    tttm w8y export my.whyp --board de10-lite --out lab")]
pub struct ExportArgs {
    #[command(flatten)]
    program: Source,
    /// Only for this board, or board file [default: every board with pins for the W8Y]
    #[arg(long, value_name = "NAME")]
    board: Option<PathBuf>,
    /// The folder to write into
    #[arg(short, long, value_name = "DIR", default_value = "w8y-export")]
    out: PathBuf,
    #[command(flatten)]
    clock: ClockArgs,
}

pub fn export(args: ExportArgs) -> anyhow::Result<Verdict> {
    let folder = &args.out;
    refuse_a_file_name(folder, "tttm w8y verilog")?;
    let program = args.program.compile()?;
    let boards = match &args.board {
        Some(board) => vec![board::find(board)?],
        None => board::all(),
    };
    let wirings = boards.iter().map(wiring).collect::<Result<Vec<_>, _>>()?;
    wirings.iter().for_each(warn);
    let paths = board::export(folder, &program, args.clock.slot(), &wirings)?;
    show_export(&paths, folder, &wirings);
    Ok(Verdict::Pass)
}

/// The kit's advice to choose another front end is no use here, since there is only one.
fn wiring(board: &Board) -> anyhow::Result<Wiring<'_>> {
    board::wiring(board).map_err(|error| match error {
        WiringError::NoSection { board, needed, .. } => anyhow!(
            "{needed} pins are missing: the file of {board} has no [w8y] section. \
             Add one, or choose a board that `tttm w8y boards` lists"
        ),
        other => other.into(),
    })
}
