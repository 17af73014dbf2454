//! `tttm w8y`: the commands of the second chip.

mod boards;
mod play;
mod run;
mod screen;
mod source;

use std::path::{Path, PathBuf};

use tttm_support::files;
use tttm_support::words::{hertz, number_in};
use tttm_w8y::{Slot, verilog};

use self::source::Source;
use crate::args::result_file;
use crate::{Verdict, output};

/// The W8Y stack processor: play its BlackJack, or run your own WHYP program
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y play\n  \
    tttm w8y run my.whyp --press 4,2,3 --vcd my.vcd\n  \
    tttm w8y flash --board icestick")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    Play(play::Args),
    Run(run::Args),
    List(ListArgs),
    Verilog(VerilogArgs),
    Boards(boards::BoardsArgs),
    Synth(boards::SynthArgs),
    Flash(boards::FlashArgs),
    Export(boards::ExportArgs),
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    match args.command {
        Command::Play(args) => play::run(args),
        Command::Run(args) => run::run(args),
        Command::List(args) => list(args),
        Command::Verilog(args) => write_verilog(args),
        Command::Boards(args) => boards::boards(args),
        Command::Synth(args) => boards::synth(args),
        Command::Flash(args) => boards::flash(args),
        Command::Export(args) => boards::export(args),
    }
}

/// Compile a program, and show each word beside its code
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y list my.whyp\n  \
    tttm w8y list blackjack --source > my.whyp")]
struct ListArgs {
    #[command(flatten)]
    program: Source,
    /// Print a built-in program's WHYP instead, to start your own from
    #[arg(long)]
    source: bool,
}

fn list(args: ListArgs) -> anyhow::Result<Verdict> {
    match (args.source, args.program.sample()) {
        (true, Some(sample)) => output::bytes(sample.source),
        (true, None) => anyhow::bail!("--source is for the built-in programs: {}", source::names()),
        (false, _) => say!("{}", args.program.compile()?.listing()),
    }
    Ok(Verdict::Pass)
}

/// Write the chip as one Verilog-2005 file, with the program in its ROM
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm w8y verilog -o w8y.v --clock-hz 25000000\n  \
    tttm w8y verilog my.whyp -o w8y.v --slot-cycles 4")]
struct VerilogArgs {
    #[command(flatten)]
    program: Source,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE", value_parser = result_file())]
    output: Option<PathBuf>,
    #[command(flatten)]
    clock: ClockArgs,
}

fn write_verilog(args: VerilogArgs) -> anyhow::Result<Verdict> {
    let output = args.output.as_deref().unwrap_or(Path::new("-"));
    args.program.keep_from([output])?;
    let text = verilog::chip(&args.program.compile()?, args.clock.slot());
    match files::is_standard(output) {
        true => output::bytes(text),
        false => files::write(output, text)?,
    }
    Ok(Verdict::Pass)
}

/// The slot of a bare chip.
#[derive(Debug, clap::Args)]
struct ClockArgs {
    /// The clock rate, of which a millisecond is the slot
    #[arg(long, value_name = "N", default_value = "12000000", value_parser = millisecond)]
    clock_hz: Slot,
    /// The slot, in clock cycles: one digit's turn, and the unit of MS
    #[arg(long, alias = "slot", value_name = "N", value_parser = slot, conflicts_with = "clock_hz")]
    slot_cycles: Option<Slot>,
}

impl ClockArgs {
    fn slot(&self) -> Slot {
        self.slot_cycles.unwrap_or(self.clock_hz)
    }
}

fn slot(text: &str) -> Result<Slot, String> {
    let cycles = number_in(Slot::CYCLES)(text)?;
    Ok(Slot::of(cycles).expect("it is within the range"))
}

fn millisecond(text: &str) -> Result<Slot, String> {
    let most = Slot::CYCLES.end();
    Slot::of(hertz(text)? / 1000).ok_or(format!("expected a clock from 1 kHz to {most} kHz"))
}
