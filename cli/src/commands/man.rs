//! `tttm man`

use std::path::PathBuf;

use anyhow::Context;
use clap::{Command, CommandFactory};
use clap_mangen::Man;
use tttm_support::files;

use super::Cli;
use crate::{Verdict, output};

/// Print a man page, or write them all into a folder
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm man replay | man -l -\n  \
    tttm man --out ~/.local/share/man/man1")]
pub struct Args {
    /// The command whose page to print [default: the page of tttm itself]
    command: Option<String>,
    /// Write tttm.1, and a page for each command, into this folder
    #[arg(long, value_name = "DIR", conflicts_with = "command")]
    out: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let mut tttm = Cli::command().disable_help_subcommand(true);
    // This gives each command its full name, such as `tttm-replay`.
    tttm.build();
    if let Some(folder) = args.out {
        let inner = tttm.get_subcommands().flat_map(Command::get_subcommands);
        let commands = tttm.get_subcommands().chain(inner).chain([&tttm]);
        let pages = commands.map(page).collect::<Result<Vec<_>, _>>()?;
        let paths = pages.iter().map(|(name, _)| folder.join(name));
        files::ensure_distinct(None::<PathBuf>, paths.clone())?;
        files::create_folder(&folder)?;
        for (path, (_, text)) in paths.zip(&pages) {
            files::write(&path, text)?;
        }
    } else {
        let command = match args.command {
            Some(name) => (tttm.find_subcommand(name.to_lowercase())).with_context(|| {
                format!("there is no command `{name}`; `tttm --help` lists them")
            })?,
            None => &tttm,
        };
        output::bytes(page(command)?.1);
    }
    Ok(Verdict::Pass)
}

/// A page's file name and its text.
fn page(command: &Command) -> anyhow::Result<(String, Vec<u8>)> {
    let man = Man::new(command.clone()).source(concat!("tttm ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    man.render(&mut text)?;
    Ok((man.get_filename(), text))
}
