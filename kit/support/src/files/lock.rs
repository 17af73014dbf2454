//! Keeps two runs from mixing their files in one folder.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;
use std::{io, thread};

use super::notice::tell;
use crate::{Error, interrupt};

/// The sole use of a folder, until this is dropped or the program ends in any way.
#[must_use]
pub struct FolderLock {
    _held: File,
}

impl FolderLock {
    /// Makes the folder, and waits until no other lock on it is held, in this program or another.
    pub fn take(folder: &Path) -> Result<Self, Error> {
        super::create_folder(folder)?;
        let file = lockable(folder).map_err(Error::writing(folder))?;
        // A disk that cannot lock, as on some networks, must still take a build.
        let is_busy = || matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        if is_busy() {
            let folder = folder.display();
            tell(&format!("Waiting for another run that is using {folder}"));
            while is_busy() {
                interrupt::check()?;
                thread::sleep(Duration::from_millis(50));
            }
        }
        Ok(Self { _held: file })
    }
}

/// Unix can lock the folder itself, which leaves nothing behind.
fn lockable(folder: &Path) -> io::Result<File> {
    if cfg!(unix) {
        return File::open(folder);
    }
    let mut options = File::options();
    options.create(true).write(true).truncate(false);
    options.open(folder.join(".tttm-lock"))
}
