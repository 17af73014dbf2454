//! The WHYP program that a command is given.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail};
use tttm_support::{document, files};
use tttm_w8y::{Program, SAMPLES, Sample};

#[derive(Debug, clap::Args)]
pub struct Source {
    #[arg(value_name = "FILE", help = format!(
        "A WHYP file, - for standard input, or a built-in program: {} [default: {}]",
        names(),
        SAMPLES[0].name
    ))]
    file: Option<PathBuf>,
}

/// Those of the built-in programs.
pub fn names() -> String {
    SAMPLES.map(|sample| sample.name).join(", ")
}

impl Source {
    /// The built-in program that it names, unless a file has that name.
    pub fn sample(&self) -> Option<Sample> {
        match &self.file {
            None => Some(SAMPLES[0]),
            Some(path) if path.exists() && !path.is_dir() => None,
            Some(path) => Sample::named(path.to_str()?),
        }
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|_| self.sample().is_none())
    }

    /// What stands before the line and the column in a message.
    pub fn shown(&self, program: &Program) -> String {
        (self.path()).map_or(program.name().into(), |path| path.display().to_string())
    }

    pub fn compile(&self) -> anyhow::Result<Program> {
        let Some(path) = self.path() else {
            return Ok(self.sample().unwrap_or(SAMPLES[0]).program());
        };
        let shown = path.display();
        if !files::is_standard(path) && path.extension().is_none() && !path.exists() {
            bail!(
                "{shown} is not a file, nor one of the built-in programs: {}",
                names()
            );
        }
        let bytes = document::load(path, |bytes| Ok(bytes.to_vec()))?;
        // Without its folder, so that a build does not depend on where it was started.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Program::compile(&name, &bytes).map_err(|error| anyhow!("{shown}:{error}"))
    }

    /// Fails if one of `results` would replace the program's file.
    pub fn keep_from(&self, results: impl IntoIterator<Item: AsRef<Path>>) -> anyhow::Result<()> {
        Ok(files::ensure_distinct(self.path(), results)?)
    }
}
