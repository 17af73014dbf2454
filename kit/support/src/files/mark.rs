//! Tells the files that we wrote from all others, with nothing added to their contents.
//!
//! A file's mark is its length and checksum when we finished it. The mark is kept in an extended
//! attribute, which follows the file and goes when it does. A disk that has none, such as a memory
//! stick, gets a hidden folder of marks. A mark that is lost costs only a needless backup.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

const FOLDER: &str = ".tttm-written";

/// A file's length and CRC-32, as text.
#[derive(PartialEq, Eq)]
pub(super) struct Checksum(Vec<u8>);

impl Checksum {
    pub fn of(path: &Path) -> io::Result<Self> {
        let mut file = File::open(path)?;
        let (mut length, mut crc) = (0_u64, crc32fast::Hasher::new());
        let mut buffer = vec![0; 1 << 16];
        while let count @ 1.. = file.read(&mut buffer)? {
            length += count as u64;
            crc.update(&buffer[..count]);
        }
        Ok(Self(format!("{length} {:08x}", crc.finalize()).into()))
    }

    pub fn fits(&self, path: &Path) -> bool {
        // The length alone settles most cases, without reading a large file.
        let length = fs::metadata(path).map(|found| format!("{} ", found.len()));
        length.is_ok_and(|length| self.0.starts_with(length.as_bytes()))
            && Self::of(path).is_ok_and(|found| found == *self)
    }
}

/// Marks `new`, which is about to become `path`.
pub(super) fn put(new: &Path, path: &Path, checksum: Checksum) {
    if attribute::set(new, &checksum.0).is_err() {
        _ = put_beside(path, &checksum);
    }
}

fn put_beside(path: &Path, checksum: &Checksum) -> io::Result<()> {
    fs::create_dir_all(path.with_file_name(FOLDER))?;
    forget_only(path);
    io::Write::write_all(&mut File::create_new(beside(path))?, &checksum.0)
}

/// Whether the file at `path` is still as it was marked.
pub(super) fn holds(path: &Path) -> bool {
    let mark = attribute::get(path).or_else(|_| fs::read(beside(path)));
    mark.is_ok_and(|mark| Checksum(mark).fits(path))
}

/// Tidies up after a file that is gone.
pub(super) fn forget(path: &Path) {
    forget_only(path);
    // This fails, as it should, while other marks remain.
    _ = fs::remove_dir(path.with_file_name(FOLDER));
}

fn forget_only(path: &Path) {
    _ = fs::remove_file(beside(path));
}

/// The ending keeps a search for `*.v` from finding the mark of `tttm.v`.
fn beside(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    (path.with_file_name(FOLDER).join(name)).with_added_extension("crc")
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
mod attribute {
    use std::io;
    use std::path::Path;

    use rustix::fs::{XattrFlags, getxattr, setxattr};

    const NAME: &str = "user.tttm.written";

    pub fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        Ok(setxattr(path, NAME, value, XattrFlags::empty())?)
    }

    pub fn get(path: &Path) -> io::Result<Vec<u8>> {
        let mut value = [0_u8; 64];
        let length = getxattr(path, NAME, &mut value[..])?;
        Ok(value[..length].into())
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod attribute {
    use std::path::{Path, PathBuf};
    use std::{fs, io};

    /// Windows calls it an alternate data stream.
    fn stream(path: &Path) -> io::Result<PathBuf> {
        let mut name = path.as_os_str().to_owned();
        name.push(":tttm.written");
        (cfg!(windows).then(|| name.into())).ok_or(io::ErrorKind::Unsupported.into())
    }

    pub fn set(path: &Path, value: &[u8]) -> io::Result<()> {
        fs::write(stream(path)?, value)
    }

    pub fn get(path: &Path) -> io::Result<Vec<u8>> {
        fs::read(stream(path)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_without_attributes_keeps_its_marks_in_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.bit");
        for contents in ["one", "two"] {
            fs::write(&path, contents).unwrap();
            assert!(!holds(&path));
            put_beside(&path, &Checksum::of(&path).unwrap()).unwrap();
            assert!(holds(&path));
        }
        crate::files::remove(&path).unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
