//! A class's work as it is downloaded, sorted into one hand-in for each student.
//!
//! Canvas, Moodle and Blackboard put the student into each file's name, and Gradescope into a list.
//! Anything else is a student by itself, so that no two are ever merged by a guess.

mod blackboard;
mod canvas;
mod folders;
mod gradescope;
mod hand_in;
mod loose;
mod moodle;
mod unpack;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tttm_import::{SourceError, is_litter};
use tttm_support::files;

use self::folders::Shape;
pub use self::hand_in::HandIn;
use self::unpack::{Limits, Unpacker};

/// For the zip of a whole class.
const LIMITS: Limits = Limits {
    files: 200_000,
    bytes: 4 << 30,
};

/// The students of a download, in the order of their names.
pub struct Class {
    /// Each has exactly one entry.
    pub students: Vec<Student>,
    /// A sentence on each file that is nobody's work, and on folders that may be sections.
    pub left_out: Vec<String>,
    _unpacked: Option<TempDir>,
}

/// One student, and where their latest attempt is.
#[derive(Clone, Debug, Default)]
pub struct Student {
    /// As the system gives it, or else that of their file or folder.
    pub name: String,
    /// The system's own, or empty.
    pub id: String,
    /// What the lecturer should know of their hand-in.
    pub notes: Vec<String>,
    /// Each file, with its own name; or a folder, with none.
    files: Vec<(PathBuf, String)>,
}

/// A file or folder of the download, and its name there.
type Entry = (PathBuf, String);

impl Student {
    /// The one whose work is this file, zip or folder.
    pub fn of(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let own = if path.is_dir() { "" } else { &name };
        Self {
            files: vec![(path.into(), own.into())],
            name: name.into(),
            ..Self::default()
        }
    }

    /// Whether the two handed in one piece of work together.
    pub fn is_partner_of(&self, other: &Self) -> bool {
        !self.files.is_empty() && self.files == other.files
    }
}

impl Class {
    /// Reads a folder or a zip. `tops` are the names that a design may have, and `results` are
    /// the paths that this run will write.
    pub fn open(path: &Path, tops: &[String], results: &[&Path]) -> Result<Self, SourceError> {
        let unpacked = path.is_file().then(tttm_tools::scratch).transpose()?;
        if let Some(folder) = &unpacked {
            let name = path.display().to_string();
            Unpacker::new(LIMITS).unzip(path, &name, folder.path())?;
        }
        let results = Vec::from_iter(results.iter().map(|path| files::resolve(path)));
        let mut entries = list(unpacked.as_ref().map_or(path, TempDir::path))?;
        entries.retain(|(path, _)| !results.contains(&files::resolve(path)));
        let (mut students, left_out) = sort(entries, tops, unpacked.is_some())?;
        students.sort_by(|one, other| (&one.name, &one.id).cmp(&(&other.name, &other.id)));
        Ok(Self {
            students,
            left_out,
            _unpacked: unpacked,
        })
    }
}

/// The students among `entries`, and a sentence on each entry that is none.
fn sort(
    mut entries: Vec<Entry>,
    tops: &[String],
    is_zipped: bool,
) -> Result<(Vec<Student>, Vec<String>), SourceError> {
    let (mut students, mut left_out) = (Vec::new(), Vec::new());
    let is_export = match folders::shape(&entries, tops, is_zipped)? {
        Shape::Groups(groups) => {
            entries.retain(|(path, _)| !path.is_dir());
            for group in groups {
                let (more, sentences) = sort(group, tops, is_zipped)?;
                students.extend(more);
                left_out.extend(sentences);
            }
            true
        }
        Shape::Unclear => {
            let sentence = "each folder is taken for one student, even if it holds several designs; \
                            if they are sections of a class, mark each by itself";
            left_out.push(sentence.into());
            false
        }
        Shape::Students => {
            students.extend(gradescope::take(&mut entries)?);
            students.extend(moodle::take(&mut entries));
            students.extend(blackboard::take(&mut entries));
            students.extend(canvas::take(&mut entries, tops));
            !students.is_empty()
        }
    };
    let (others, sentences) = loose::sort(entries, tops, is_export);
    students.extend(others);
    left_out.extend(sentences);
    Ok((students, left_out))
}

/// What a folder holds, but for hidden files and what archivers add.
fn list(folder: &Path) -> Result<Vec<Entry>, SourceError> {
    let failed = |cause| SourceError::Io {
        path: folder.into(),
        cause,
    };
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        if !is_litter(&entry.path()) {
            entries.push((entry.path(), entry.file_name().to_string_lossy().into()));
        }
    }
    entries.sort();
    Ok(entries)
}

/// A small file as text. One that cannot be read is met again when it is judged.
fn text_of(path: &Path) -> String {
    let is_small = path.symlink_metadata();
    let is_small =
        is_small.is_ok_and(|it| it.is_file() && it.len() <= tttm_import::MOST_SOURCE_BYTES);
    let bytes = is_small.then(|| fs::read(path).ok()).flatten();
    files::decode(&bytes.unwrap_or_default()).0
}

/// The modules, entities and packages that a source seems to define, in lower case.
fn units_of(path: &Path) -> Vec<String> {
    let unit = |line: &str| {
        let line = line.to_lowercase();
        let (word, rest) = line.trim_start().split_once(char::is_whitespace)?;
        let name = rest
            .trim_start()
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .next()?;
        let is_unit = ["module", "entity", "package", "interface"].contains(&word);
        (is_unit && !["", "work", "body"].contains(&name)).then(|| name.to_owned())
    };
    match tttm_import::is_source_name(path) {
        true => text_of(path).lines().filter_map(unit).collect(),
        false => Vec::new(),
    }
}

fn defines_any(path: &Path, names: &[String]) -> bool {
    let is_named = |unit: &String| names.iter().any(|name| name.eq_ignore_ascii_case(unit));
    units_of(path).iter().any(is_named)
}

fn ends_in(path: &Path, endings: &[&str]) -> bool {
    let ending = path.extension().unwrap_or_default();
    endings.iter().any(|it| ending.eq_ignore_ascii_case(it))
}
