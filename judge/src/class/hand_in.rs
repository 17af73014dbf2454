//! One student's files under their own names, with their zips opened.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tttm_import::{MOST_FILES, SourceError, is_litter, is_source_name};
use tttm_support::words::series;
use walkdir::WalkDir;

use super::unpack::{Limits, Unpacker};
use super::{Student, defines_any, ends_in, text_of, units_of};

pub const ARCHIVES: [&str; 7] = ["zip", "7z", "rar", "tar", "gz", "tgz", "xz"];
/// For all the zips of one student.
const LIMITS: Limits = Limits {
    files: MOST_FILES,
    bytes: 256 << 20,
};
/// A zip in a zip is opened, and no more.
const DEEPEST: usize = 2;
/// A message names this many files.
const MOST_NAMED: usize = 5;

/// What there is to judge of one student.
pub struct HandIn {
    /// Its file or folder.
    pub path: PathBuf,
    /// A sentence on each file that is not judged, but may hold a part of the design.
    pub left_out: Vec<String>,
    _copy: Option<TempDir>,
}

impl Student {
    /// Gets their work ready to be read. `tops` are the names that its design may have.
    pub fn hand_in(&self, tops: &[String]) -> Result<HandIn, SourceError> {
        let has_zip = |path: &Path| files_in(path).iter().any(|it| ends_in(it, &["zip"]));
        let (path, copy, mut left_out) = match &self.files[..] {
            [] => return Err(SourceError::unknown(None, "no file was handed in")),
            [(path, name)] if (name.is_empty() || path.ends_with(name)) && !has_zip(path) => {
                (path.clone(), None, Vec::new())
            }
            _ => {
                let copy = tttm_tools::scratch()?;
                let notes = self.copy_to(copy.path(), tops)?;
                (copy.path().into(), Some(copy), notes)
            }
        };
        let held = files_in(&path);
        ensure_source(&held)?;
        let unopened = held.iter().filter(|it| ends_in(it, &ARCHIVES));
        let names = unopened.map(|it| it.file_name().unwrap_or_default().to_owned());
        left_out.extend(names.map(|it| format!("{} was not opened", it.display())));
        Ok(HandIn {
            path,
            left_out,
            _copy: copy,
        })
    }

    fn copy_to(&self, folder: &Path, tops: &[String]) -> Result<Vec<String>, SourceError> {
        let (mut unpacker, mut notes) = (Unpacker::new(LIMITS), Vec::new());
        let name_of = |path: &Path| {
            path.strip_prefix(folder)
                .unwrap_or(path)
                .display()
                .to_string()
        };
        for (path, name) in &self.files {
            // A name that is cut from a longer one may be `..`.
            let base = folder.join(Path::new(name).file_name().unwrap_or_default());
            for file in files_in(path).iter().filter(|it| !it.is_symlink()) {
                let to = PathBuf::from_iter([&*base, file.strip_prefix(path).unwrap_or(file)]);
                let to = PathBuf::from_iter(to.components());
                unpacker.copy(file, &name_of(&to), &to)?;
            }
        }
        for _ in 0..DEEPEST {
            let held = files_in(folder);
            let own = Vec::from_iter(held.iter().flat_map(|path| units_of(path)));
            let has_design = held.iter().any(|path| defines_any(path, tops));
            let sources = held.iter().filter(|it| is_source_name(it));
            let texts = HashSet::<_>::from_iter(sources.map(|it| text_of(it)));
            for zip in held.iter().filter(|it| ends_in(it, &["zip"])) {
                // The folder takes the zip's name, so that a message says where a file was.
                let aside = zip.with_added_extension("packed");
                let moved = fs::rename(zip, &aside).and_then(|()| fs::create_dir(zip));
                moved.map_err(scratch_failure(zip))?;
                match unpacker.unzip(&aside, &name_of(zip), zip) {
                    Err(cause @ SourceError::Unknown { .. }) if has_design => {
                        notes.push(cause.to_string());
                        fs::remove_dir_all(zip).map_err(scratch_failure(zip))?;
                    }
                    other => other?,
                }
                fs::remove_file(&aside).map_err(scratch_failure(&aside))?;
                // A zip beside the design is often a backup of it.
                for old in files_in(zip)
                    .iter()
                    .filter(|it| has_design && defines_any(it, &own))
                {
                    if !texts.contains(&text_of(old)) {
                        let name = name_of(old);
                        notes.push(format!("{name} was left out, for the file beside the zip"));
                    }
                    fs::remove_file(old).map_err(scratch_failure(old))?;
                }
            }
        }
        Ok(notes)
    }
}

fn scratch_failure(path: &Path) -> impl Fn(std::io::Error) -> SourceError {
    |cause| SourceError::Scratch {
        path: path.into(),
        cause,
    }
}

/// The files and links at or under `path`, up to just past the limit.
pub fn files_in(path: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(path)
        .follow_root_links(false)
        .sort_by_file_name();
    let walk = walk
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !is_litter(it.path()));
    let files = walk
        .flatten()
        .filter(|it| it.file_type().is_file() || it.path_is_symlink());
    files
        .take(MOST_FILES + 1)
        .map(|it| it.into_path())
        .collect()
}

/// Files that are no sources may be the wrong ones by mistake, so the lecturer must decide.
fn ensure_source(held: &[PathBuf]) -> Result<(), SourceError> {
    let may_be_judged = |path: &PathBuf| is_source_name(path) || path.is_symlink();
    if held.is_empty() {
        return Err(SourceError::unknown(None, "no file was handed in"));
    }
    if held.len() > MOST_FILES || held.iter().any(may_be_judged) {
        return Ok(());
    }
    let has = |endings: &[&str]| held.iter().any(|path| ends_in(path, endings));
    let advice = match (has(&ARCHIVES), has(&["xpr", "qsf"])) {
        (true, _) => "only a zip is opened, so unpack the archive",
        (_, true) => "the sources that the project names are missing",
        _ => "a source's name must end in .v, .sv, .vhd or .vhdl",
    };
    let names = held.iter().take(MOST_NAMED);
    let names = names.map(|it| it.file_name().unwrap_or_default().display().to_string());
    let more = held.len().checked_sub(MOST_NAMED + 1);
    let names = series(
        names.chain(more.map(|more| format!("{} more", more + 1))),
        "and",
    );
    let verb = if held.len() == 1 { "is" } else { "are" };
    Err(SourceError::unknown(
        None,
        format!("only {names} {verb} here: {advice}"),
    ))
}
