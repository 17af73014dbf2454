//! Where the tools work, so that nothing half-written ever stands among the results.

use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use tempfile::TempDir;
use tttm_fpga::tools::{Program, ToolError};
use tttm_support::{Error, files};

use crate::BuildError;

/// A scratch folder inside the folder of results. It goes when this value does.
pub(super) struct Workshop {
    scratch: TempDir,
    results: PathBuf,
}

impl Workshop {
    pub fn inside(results: &Path) -> Result<Self, Error> {
        files::create_folder(results)?;
        let scratch = TempDir::with_prefix_in(".tttm-", results);
        Ok(Self {
            // The system's own words, without the random name that tempfile adds to them.
            scratch: scratch.map_err(|error| Error::writing(results)(error.kind().into()))?,
            results: std::path::absolute(results).map_err(Error::writing(results))?,
        })
    }

    /// Writes a file for the tools, and a copy among the results.
    pub fn supply(&self, name: &str, text: &str) -> Result<(), Error> {
        files::write(&self.results.join(name), text)?;
        files::write(&self.scratch.path().join(name), text)
    }

    /// Runs a tool that must write `product`, and returns that. Its log goes among the results.
    pub fn run(
        &self,
        program: &Program,
        args: &[&str],
        log: &str,
        product: &str,
    ) -> Result<Vec<u8>, BuildError> {
        let job = program.job(self.scratch.path()).args(args);
        // yosys cannot give ABC a temporary folder with a space in it, nor tidy up if it is killed.
        let job = job.env("TMPDIR", ".").log(self.results.join(log));
        job.run().map_err(|failure| match &failure {
            ToolError::Failed { log, .. } => BuildError::Step {
                log: log.clone(),
                failure,
            },
            _ => failure.into(),
        })?;
        let made = fs::read(self.scratch.path().join(product)).ok();
        made.filter(|bytes| !bytes.is_empty())
            .ok_or_else(|| no_result(program, product))
    }

    /// [`Self::run`], for a product in JSON.
    pub fn run_for_json<T: DeserializeOwned>(
        &self,
        program: &Program,
        args: &[&str],
        log: &str,
        product: &str,
    ) -> Result<T, BuildError> {
        let bytes = self.run(program, args, log, product)?;
        serde_json::from_slice(&bytes).map_err(|_| no_result(program, product))
    }

    /// Moves a finished file among the results.
    pub fn deliver(&self, name: &str) -> Result<(), Error> {
        let place = self.results.join(name);
        fs::rename(self.scratch.path().join(name), &place).map_err(Error::writing(&place))
    }
}

pub(super) fn no_result(program: &Program, file: &str) -> BuildError {
    BuildError::NoResult {
        tool: program.name.clone(),
        file: file.into(),
    }
}
