//! Finds the test games that the command line names, and runs one.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use tttm_sim::replay::{self, Chips, Report};
use tttm_sim::waveform::{self, Files};
use tttm_sim::{Design, EngineKind, Keep};
use tttm_testgames::{Sitting, find_builtin};
use walkdir::{DirEntry, WalkDir};

use crate::args::has_ending;
use crate::output::harmless;
use crate::progress::Progress;

/// A test game that is yet to be read.
pub struct Source {
    /// The file's name without its ending.
    pub name: String,
    pub origin: Origin,
}

pub enum Origin {
    File(PathBuf),
    Memory(Box<Sitting>),
    /// A folder that gave no games, and why.
    Nowhere(String),
}

impl Source {
    pub fn in_memory(name: &str, sitting: Sitting) -> Self {
        Self {
            name: name.into(),
            origin: Origin::Memory(sitting.into()),
        }
    }

    /// The file at `path` or, failing that, the built-in game of that name or number.
    pub fn named(path: &Path) -> Self {
        match path.to_str().and_then(find_builtin) {
            Some((name, sitting)) if !path.exists() => Self::in_memory(name, sitting),
            _ => Self {
                name: (path.file_stem().unwrap_or_default().to_string_lossy()).into(),
                origin: Origin::File(path.into()),
            },
        }
    }

    /// The same, or every `.toml` file in and below the folder at `path`.
    pub fn all_at(path: &Path) -> Vec<Self> {
        if !path.is_dir() {
            return vec![Self::named(path)];
        }
        let fault = |cause| Self {
            name: path.display().to_string(),
            origin: Origin::Nowhere(cause),
        };
        let visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let mut sources = Vec::new();
        let walk = WalkDir::new(path).min_depth(1).sort_by_file_name();
        for entry in walk.into_iter().filter_entry(visible) {
            match entry.map(DirEntry::into_path) {
                Ok(path) if has_ending(&path, "toml") && !path.is_dir() => {
                    sources.push(Self::named(&path));
                }
                Ok(_) => {}
                Err(cause) => sources.push(fault(cause.to_string())),
            }
        }
        if sources.is_empty() {
            let folder = path.display();
            sources.push(fault(format!("{folder}: the folder holds no .toml file")));
        }
        sources
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) => Some(path),
            Origin::Memory(_) | Origin::Nowhere(_) => None,
        }
    }

    /// `file:line`, as far as each is known.
    pub fn place(&self, line: Option<usize>) -> String {
        match (self.path(), line) {
            (Some(path), Some(line)) => format!("{}:{line}", path.display()),
            (Some(path), None) => path.display().to_string(),
            (None, _) => self.name.clone(),
        }
    }

    pub fn load(&self) -> anyhow::Result<Sitting> {
        Ok(match &self.origin {
            Origin::File(path) => Sitting::load(path)?,
            Origin::Memory(sitting) => (**sitting).clone(),
            Origin::Nowhere(cause) => bail!("{cause}"),
        })
    }

    /// Replays `sitting`, which came from here, and records it if `waveform` is given.
    pub fn replay(
        &self,
        sitting: &Sitting,
        chips: &mut Chips,
        engine: EngineKind,
        waveform: Option<&Files>,
    ) -> anyhow::Result<Report> {
        self.simulate(sitting, chips, |design, progress| match waveform {
            Some(files) => {
                Ok(waveform::replay(design, engine, sitting, files, None, progress)?.report)
            }
            None => replay::replay(
                design,
                design.engine(engine, Keep::Pins)?,
                sitting,
                progress,
            ),
        })
    }

    /// Gives `run` the chip that `sitting` asks for, and a progress bar to tell of its cycles.
    pub fn simulate<T>(
        &self,
        sitting: &Sitting,
        chips: &mut Chips,
        run: impl FnOnce(&Design, &dyn Fn(u64)) -> Result<T, tttm_sim::Error>,
    ) -> anyhow::Result<T> {
        let design = chips
            .for_sitting(sitting)
            .map_err(|misfit| anyhow!("{}: {misfit}", self.place(misfit.line)))?;
        let progress = Progress::new(&harmless(&self.name), replay::cycles(&design, sitting));
        run(&design, &|cycles| progress.reach(cycles)).with_context(|| self.place(None))
    }
}
