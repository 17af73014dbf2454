//! The commands: one file for each, with its arguments and its `run`.

mod boards;
mod check;
mod completions;
mod diagram;
mod export;
mod flash;
#[cfg(test)]
mod help_tests;
mod lab;
mod man;
mod page;
mod play;
mod prove;
mod replay;
mod synth;
mod tools;
mod verify;
mod verilog;
mod w8y;
mod wave;

use clap::{Parser, Subcommand};

use crate::Verdict;

/// Tic-Tac-Toe Master, a 1997 FPGA design: simulate it, prove it, and put it on a board
#[derive(Debug, Parser)]
#[command(
    name = "tttm",
    version,
    max_term_width = 100,
    after_help = "Example:\n  tttm replay\n\n\
                  Exit status: 0 success, 1 a check failed, 2 bad input or a missing tool, \
                  3 unknown, as when a proof runs out of time, 130 interrupted."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Play(play::Args),
    Page(page::Args),
    Replay(replay::Args),
    Wave(wave::Args),
    Prove(prove::Args),
    Verify(verify::Args),
    Check(check::Args),
    Lab(lab::Args),
    Verilog(verilog::Args),
    Synth(synth::Args),
    Boards(boards::Args),
    Flash(flash::Args),
    Tools(tools::Args),
    Export(export::Args),
    Diagram(diagram::Args),
    W8y(w8y::Args),
    Completions(completions::Args),
    Man(man::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<Verdict> {
        match self {
            Self::Play(args) => play::run(args),
            Self::Page(args) => page::run(args),
            Self::Replay(args) => replay::run(args),
            Self::Wave(args) => wave::run(args),
            Self::Prove(args) => prove::run(args),
            Self::Verify(args) => verify::run(args),
            Self::Check(args) => check::run(args),
            Self::Lab(args) => lab::run(args),
            Self::Verilog(args) => verilog::run(args),
            Self::Synth(args) => synth::run(args),
            Self::Boards(args) => boards::run(args),
            Self::Flash(args) => flash::run(args),
            Self::Tools(args) => tools::run(args),
            Self::Export(args) => export::run(args),
            Self::Diagram(args) => diagram::run(args),
            Self::W8y(args) => w8y::run(args),
            Self::Completions(args) => completions::run(args),
            Self::Man(args) => man::run(args),
        }
    }
}
