//! What is kept, in the user's cache folder, for each build of a tool.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{env, fs, io};

use crate::environment::PLACES;
use crate::error::ToolError;
use crate::places;
use crate::program::Program;
use crate::scratch::scratch;

impl Program {
    /// Tells this build from others. Installing or upgrading a tool writes its file anew.
    pub(crate) fn stamp(&self) -> String {
        let written = fs::metadata(&self.path).and_then(|file| file.modified());
        let build = (&self.path, written.ok(), env::consts::ARCH);
        format!("{:x}", digest((build, PLACES.map(env::var_os))))
    }

    /// Puts these files into the folder `to`, or as many of them as `make` writes.
    ///
    /// `make` works in an empty folder, once for each build of the tool. What it writes goes into
    /// every later job, so it must never be given anyone's design.
    pub fn supply_once_made<E: From<ToolError>>(
        &self,
        files: &[&str],
        to: &Path,
        make: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<(), E> {
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let cache = places::cache().map(|it| it.join(format!("{}-{}", self.name, self.stamp())));
        let put =
            |file: &str, bytes: &[u8]| fs::write(to.join(file), bytes).map_err(self.fault(to));
        fs::create_dir_all(to).map_err(self.fault(to))?;
        let kept = files.iter().map(|file| recall(&cache.as_ref()?.join(file)));
        if let Some(kept) = kept.collect::<Option<Vec<_>>>() {
            return Ok((files.iter().zip(kept)).try_for_each(|(file, bytes)| put(file, &bytes))?);
        }
        let made = scratch()?;
        make(made.path())?;
        for file in files {
            if let Ok(bytes) = fs::read(made.path().join(file)) {
                put(file, &bytes)?;
                // If it cannot be kept, it is only made again.
                let _ = cache.as_ref().map(|cache| keep(cache, file, &bytes));
            }
        }
        Ok(())
    }
}

/// A checksum goes at the end, so a file that is damaged or half written is never used.
fn keep(cache: &Path, file: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(cache)?;
    fs::write(
        cache.join(file),
        [bytes, &digest(bytes).to_le_bytes()].concat(),
    )
}

fn recall(path: &Path) -> Option<Vec<u8>> {
    let kept = fs::read(path).ok()?;
    let (bytes, checksum) = kept.split_last_chunk()?;
    (digest(bytes).to_le_bytes() == *checksum).then(|| bytes.into())
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
