//! The `tttm` program: arguments and presentation.

#[macro_use]
mod output;

mod args;
mod board;
mod commands;
mod games;
mod progress;

use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use tttm_support::interrupt;

use commands::Cli;

const BAD_INPUT: u8 = 2;
/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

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
    let command = Cli::parse().command;
    let result = catch_ctrl_c().and_then(|()| command.run());
    ExitCode::from(match output::finish().and(result) {
        Ok(verdict) => verdict as u8,
        Err(_) if interrupt::requested() => {
            note!("interrupted");
            INTERRUPTED
        }
        Err(error) => {
            output::error(format_args!("{error:#}"));
            BAD_INPUT
        }
    })
}

/// The first Ctrl-C lets the work clean up after itself. A second gives it only a moment, and not
/// none, since a window that closes can send two signals at once.
fn catch_ctrl_c() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        if interrupt::requested() {
            std::thread::sleep(Duration::from_secs(2));
            std::process::exit(INTERRUPTED.into());
        }
        interrupt::request();
    })?)
}
