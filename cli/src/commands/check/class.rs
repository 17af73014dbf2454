//! Marks a folder of students' designs, on all cores.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::{fs, slice};

use anyhow::{Context, ensure};
use tttm_support::{files, parallel};
use tttm_synth::submission::{CheckError, SourceError, Verdicts, may_hold_design};

use super::reports::Marked;
use super::{Args, evidence};
use crate::output::harmless;
use crate::progress::Progress;

/// Each student's file or subfolder, in the order of their names.
pub fn list(folder: &Path, out: Option<&Path>) -> anyhow::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> =
        entries.with_context(|| format!("cannot read {}", folder.display()))?;
    paths.sort();
    paths.retain(|path| Some(files::resolve(path)) != out.map(files::resolve));
    let (designs, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| may_hold_design(path));
    for other in others
        .iter()
        .filter(|path| !name_of(path).starts_with(['.', '_']))
    {
        note!(
            "{} is neither a source file nor a folder, so it is not marked",
            harmless(other.display())
        );
    }
    ensure!(
        !designs.is_empty(),
        "{} holds no Verilog or VHDL file, and no subfolder",
        folder.display()
    );
    Ok(designs)
}

fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

pub fn mark(args: &Args, designs: &[PathBuf]) -> anyhow::Result<Vec<Marked>> {
    let progress = Progress::new("marking", designs.len() as u64);
    parallel::map(designs, |path| {
        let mut marked = Marked::new(name_of(path), verdicts(args, path)?);
        if let Some(out) = &args.out {
            evidence::save(&mut marked, out, &name_of(path), &args.format)?;
        }
        marked.forget_designs();
        progress.advance(1);
        Ok(marked)
    })
}

/// Whatever is wrong with one submission, the others must still be marked.
fn verdicts(args: &Args, path: &PathBuf) -> anyhow::Result<Verdicts> {
    let check = || args.check(slice::from_ref(path), &|_, _| ());
    let cause = match catch_unwind(AssertUnwindSafe(check)) {
        Ok(Ok(verdicts)) => return Ok(verdicts),
        Ok(Err(error)) => match error.downcast_ref() {
            Some(CheckError::Source(SourceError::Io { .. })) => error.to_string(),
            _ => return Err(error),
        },
        Err(_) => "tttm itself failed on this design".into(),
    };
    Ok(Verdicts::of_unread(SourceError::unknown(None, cause))?)
}
