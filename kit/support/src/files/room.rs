//! Finds out that a disk is full, which many tools do not notice: they just write less.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

/// Fails if the disk that holds `folder` has next to no room left.
pub fn ensure_room(folder: &Path) -> io::Result<()> {
    probe(tempfile::tempfile_in(folder))
}

fn probe(file: io::Result<impl Write>) -> io::Result<()> {
    let written = file.and_then(|mut file| file.write_all(&[1; 1 << 14]));
    match written.map_err(|cause| cause.kind()) {
        Err(kind @ (ErrorKind::StorageFull | ErrorKind::QuotaExceeded)) => Err(io::Error::new(
            kind,
            "no space is left on the disk; free some, or choose another disk \
             (TMPDIR names the temporary folder)",
        )),
        _ => Ok(()),
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_full_disk_is_a_fault() {
        let fault = probe(std::fs::File::create("/dev/full")).unwrap_err();
        assert!(fault.to_string().contains("no space is left"));
        ensure_room(&std::env::temp_dir()).unwrap();
        ensure_room(Path::new("/no/such/folder")).unwrap();
    }
}
