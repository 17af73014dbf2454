//! Refuses an output that would land on an input, or on another output.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::{is_standard, is_stream, resolve};
use crate::Error;

/// Fails if an output is also an input or another output, under whatever name or link.
///
/// Call it before anything is written. A stream may be an input and an output.
pub fn ensure_distinct(
    inputs: impl IntoIterator<Item: AsRef<Path>>,
    outputs: impl IntoIterator<Item: AsRef<Path>>,
) -> Result<(), Error> {
    let mut seen = HashMap::new();
    let refuse = |output: &Path, other: &Path, role: &str| {
        let other = other.display();
        let cause = format!("it is also the {role} {other}; they need a file each");
        Err(Error::writing(output)(io::Error::other(cause)))
    };
    let mut streams = HashSet::new();
    for output in outputs {
        let output = output.as_ref();
        if is_stream(output) && !streams.insert(output.to_owned()) {
            let cause = "two results cannot share standard output or a pipe; they need a file each";
            return Err(Error::writing(output)(io::Error::other(cause)));
        }
        if let Some(other) =
            Identity::of(output, "/dev/stdout").and_then(|it| seen.insert(it, output.to_owned()))
            && !(is_stream(output) && is_stream(&other))
        {
            return refuse(output, &other, "output");
        }
    }
    if seen.is_empty() {
        return Ok(());
    }
    for input in inputs {
        let input = input.as_ref();
        if let Some(output) = Identity::of(input, "/dev/stdin").and_then(|it| seen.get(&it)) {
            return refuse(output, input, "input");
        }
    }
    Ok(())
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    /// The disk and the file's number on it, which hard links share.
    #[cfg(unix)]
    Inode(u64, u64),
    Place(PathBuf),
}

impl Identity {
    /// None for what is not a regular file, and will not become one. `-` means `standard`,
    /// which the shell may have joined to a file.
    fn of(path: &Path, standard: &str) -> Option<Self> {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;

        let path = if is_standard(path) {
            Path::new(standard)
        } else {
            path
        };
        match path.metadata() {
            Ok(found) if !found.is_file() => None,
            #[cfg(unix)]
            Ok(found) => Some(Self::Inode(found.dev(), found.ino())),
            _ => Some(Self::Place(resolve(path))),
        }
    }
}
