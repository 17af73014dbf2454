//! The file for `--junit` or `--csv`, which must never show the verdict of an earlier run.

use std::fs::{self, Permissions};
use std::path::Path;

use tttm_support::files::{self, NewFile};
use tttm_support::{Error, interrupt};

use crate::games::is_game_name;
use crate::output::harmless;

pub struct ReportFile<'a> {
    path: &'a Path,
    /// Those of the old report, for the new one.
    permissions: Option<Permissions>,
}

impl<'a> ReportFile<'a> {
    /// Takes the old report away now, since this run may not live to write its own.
    pub fn clear(path: &'a Path) -> Result<Self, Error> {
        let mut permissions = None;
        if !files::is_stream(path) {
            // Fails now, not after the work, if the file cannot be written.
            NewFile::create(path)?;
            let real_path = files::resolve(path);
            if is_game_name(&real_path) {
                // A search that was cut short may have missed that this is one of the inputs.
                interrupt::check()?;
            }
            permissions = fs::metadata(&real_path).ok().map(|old| old.permissions());
            files::remove(&real_path)?;
        }
        Ok(Self { path, permissions })
    }

    pub fn write(self, text: &str) -> Result<(), Error> {
        files::write(self.path, text)?;
        if let Some(permissions) = self.permissions {
            // Some disks have none to set.
            _ = fs::set_permissions(self.path, permissions);
        }
        Ok(())
    }
}

/// XML has no way at all to write these two characters, or most control codes.
pub fn xml_text(text: &str) -> String {
    harmless(text).replace(['\u{fffe}', '\u{ffff}'], " ")
}
