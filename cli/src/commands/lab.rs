//! `tttm lab`

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use clap::ValueEnum;
use tttm_judge::lab::{Block, Lab, Language, Wheel, autograder};
use tttm_judge::rubric::Rubric;
use tttm_judge::submission::may_hold_design;
use tttm_support::files;
use tttm_tools::Tool;

use crate::Verdict;
use crate::args::has_ending;
use crate::output::harmless;

/// Start a design: write a handout, a skeleton with the ports, and the testbench
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  \
    tttm lab my-chip\n  \
    tttm lab my-chip --language vhdl\n  \
    tttm lab week-1 --block finished-checker\n  \
    tttm lab --autograder autograder.zip --wheel https://example.org/tttm.whl")]
pub struct Args {
    /// The folder to write into. A file that is already there is never replaced [default with
    /// --block: this folder]
    #[arg(value_name = "DIR", required_unless_present_any = ["block", "autograder"])]
    folder: Option<PathBuf>,
    /// The skeleton's language
    #[arg(long, value_enum, ignore_case = true, default_value_t = LanguageName::Verilog)]
    language: LanguageName,
    #[arg(long, value_name = "NAME", help = block_help("Only this block of the chip"))]
    block: Option<Block>,
    /// The points for each part, as a TOML file [default: those in the handout]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Write the zip that makes Gradescope mark this lab. Without DIR, write only that
    #[arg(long, value_name = "FILE.zip")]
    autograder: Option<PathBuf>,
    /// tttm's Linux wheel, or its address, for Gradescope and GitHub to install
    #[arg(long, value_name = "FILE|URL")]
    wheel: Option<String>,
    /// Let the autograder run tools even where Gradescope cannot confine them
    #[arg(long, requires = "autograder")]
    trust: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum LanguageName {
    #[value(alias = "v")]
    Verilog,
    #[value(name = "systemverilog", alias = "sv")]
    SystemVerilog,
    #[value(alias = "vhd")]
    Vhdl,
}

/// The help of a `--block`, with the names that it takes.
pub fn block_help(meaning: &str) -> String {
    format!("{meaning}: {}", Block::ALL.map(Block::name).join(", "))
}

/// The rubric in a file, or else the usual one.
pub fn rubric(path: Option<&Path>, block: Option<Block>) -> anyhow::Result<Rubric> {
    let rubric = path.map(Rubric::load).transpose()?.unwrap_or_default();
    if let Some(block) = block {
        let items = rubric.clone().of_block(block).items();
        ensure!(
            !items.is_empty(),
            "the rubric has no points for the block {block}"
        );
    }
    Ok(rubric)
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let rubric = rubric(args.rubric.as_deref(), args.block)?;
    let find = |place| Wheel::find(place).with_context(|| format!("cannot use the wheel {place}"));
    let wheel = args.wheel.as_deref().map(find).transpose()?;
    if let Some(path) = &args.autograder {
        ensure!(
            has_ending(path, "zip"),
            "the autograder's name must end in .zip"
        );
        files::write(
            path,
            autograder(args.block, &rubric, wheel.as_ref(), args.trust)?,
        )?;
        say!("{}", harmless(path.display()));
        if wheel.is_none() {
            note!("Before you upload it, add tttm's Linux wheel to it, or run this with --wheel.");
        }
    }
    if args.folder.is_some() || args.autograder.is_none() {
        write_folder(&args, &rubric, wheel)?;
    }
    Ok(Verdict::Pass)
}

fn write_folder(args: &Args, rubric: &Rubric, wheel: Option<Wheel>) -> anyhow::Result<()> {
    let folder = args.folder.clone().unwrap_or_default();
    ensure!(
        !files::is_standard(&folder) && (folder.is_dir() || !may_hold_design(&folder)),
        "lab writes a whole folder, and {} is the name of a file",
        harmless(folder.display())
    );
    let language = match args.language {
        LanguageName::Verilog => Language::Verilog,
        LanguageName::SystemVerilog => Language::SystemVerilog,
        LanguageName::Vhdl => Language::Vhdl,
    };
    let lab = match args.block {
        Some(block) => Lab::of_block(block, language, rubric),
        None => Lab::of_chip(language, rubric),
    };
    let texts = lab
        .files
        .iter()
        .map(|(name, text)| (name.clone(), text.as_bytes()));
    let wheel = wheel
        .as_ref()
        .map(|it| (format!(".github/{}", it.name), &*it.bytes));
    for (name, contents) in texts.chain(wheel) {
        let path = folder.join(name);
        let shown = harmless(path.display());
        if path.symlink_metadata().is_ok() {
            note!("{shown} is already there, and was left as it is.");
        } else {
            files::create_folder(path.parent().unwrap_or(&folder))?;
            files::write(&path, contents)?;
            say!("{shown}");
        }
    }
    let place = if folder.as_os_str().is_empty() {
        ""
    } else {
        " in that folder"
    };
    note!(
        "Read {}, and then run this{place}:\n  {}",
        lab.files[0].0,
        lab.check
    );
    if let (LanguageName::Vhdl, Err(missing)) = (args.language, Tool::GHDL.find()) {
        note!("To check VHDL you need GHDL, but {missing}");
    }
    Ok(())
}
