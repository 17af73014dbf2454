//! The `tttm` program: arguments and presentation.

#[macro_use]
mod output;

mod args;
mod board;
mod commands;
mod design;
mod games;
mod overview;
mod progress;
mod report;
mod signals;

use std::process::ExitCode;

use clap::FromArgMatches;
use tttm_support::{files, interrupt};

use commands::Cli;

const BAD_INPUT: u8 = 2;

/// How a command that ran to its end came out. The number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Pass = 0,
    Fail = 1,
    Unknown = 3,
}

impl Verdict {
    fn of(passed: bool) -> Self {
        if passed { Self::Pass } else { Self::Fail }
    }
}

fn main() -> ExitCode {
    let cli = Cli::from_arg_matches(&overview::command_line().get_matches());
    let command = cli.unwrap_or_else(|error| error.exit()).command;
    files::send_notices_to(|notice| note!("{notice}"));
    let result = signals::catch().and_then(|()| command.run());
    ExitCode::from(match output::finish().and(result) {
        Ok(verdict) => verdict as u8,
        Err(_) if interrupt::requested() => {
            note!("interrupted");
            signals::INTERRUPTED
        }
        Err(error) => {
            output::error(format_args!("{error:#}"));
            BAD_INPUT
        }
    })
}
