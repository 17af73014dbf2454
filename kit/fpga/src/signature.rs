//! Tells the source files that we wrote from a user's own of the same name.

use std::fs;
use std::path::Path;

use crate::BuildError;

/// Stands in a comment at the head of each source file that we write.
pub const SIGNATURE: &str = "Written by tttm";

/// Fails if there is a file at `path` that is not ours to replace.
pub(crate) fn ensure_ours(path: &Path) -> Result<(), BuildError> {
    let is_signed = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains(SIGNATURE);
    if path.is_file() && !fs::read(path).is_ok_and(is_signed) {
        return Err(BuildError::NotOurs(path.into()));
    }
    Ok(())
}
