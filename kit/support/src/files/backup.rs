//! Moves someone's file out of harm's way.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::notice::tell;

/// Renames `a.v` to `a.v.1.bak`, or the first such name that is free, and says so.
pub(super) fn make(path: &Path) -> io::Result<()> {
    let backup = reserve(path)?;
    fs::rename(path, &backup).inspect_err(|_| _ = fs::remove_file(&backup))?;
    tell(&format!(
        "Moved {} to the backup {}, since tttm did not write it, or it has been changed.",
        short(path).display(),
        short(&backup).display()
    ));
    Ok(())
}

/// Making the file claims its name, even against another run at the same moment.
fn reserve(path: &Path) -> io::Result<PathBuf> {
    let mut number = 0_u64;
    loop {
        number += 1;
        let backup = path.with_added_extension(format!("{number}.bak"));
        match File::create_new(&backup) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            made => return made.map(|_| backup),
        }
    }
}

fn short(path: &Path) -> &Path {
    let here = fs::canonicalize(".").unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path)
}
