//! Results that appear on disk whole, or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// These may lead to an ordinary file, which the shell has open and means to add to.
const STREAMS: [&str; 3] = ["/dev/stdout", "/dev/stderr", "/dev/fd"];

/// Replaces the file at `path` with `contents`.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Error> {
    let mut file = NewFile::create(path)?;
    file.write_all(contents.as_ref())
        .map_err(Error::writing(path))?;
    file.finish()
}

/// Makes a folder, and those above it.
pub fn create_folder(path: &Path) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(Error::writing(path))
}

/// Where `path` really leads, whether or not there is a file there yet.
pub fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || {
        let folder = Path::new(".").join(path.parent()?);
        Some(fs::canonicalize(folder).ok()?.join(path.file_name()?))
    };
    let real = fs::canonicalize(path).ok().or_else(in_real_folder);
    real.unwrap_or_else(|| path.into())
}

/// A file written under a temporary name. Dropped before [`Self::finish`], it leaves nothing.
pub struct NewFile {
    file: BufWriter<File>,
    /// None for a device or a pipe, such as `/dev/stdout`, which must not be renamed over.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl NewFile {
    /// Starts the file that will be at `path`.
    pub fn create(path: &Path) -> Result<Self, Error> {
        Self::open(path).map_err(Error::writing(path))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        // A link keeps pointing at the file that it named.
        let real_path = resolve(path);
        let is_stream = STREAMS.iter().any(|stream| path.starts_with(stream));
        let (file, temporary) = if is_stream || path.exists() && !real_path.is_file() {
            (File::options().append(true).open(path)?, None)
        } else {
            let (file, temporary) = tempfile::Builder::new()
                .prefix(".tttm-")
                .make_in(real_path.parent().unwrap_or(path), |name| {
                    File::create_new(name)
                })?
                .into_parts();
            if let Ok(old) = fs::metadata(&real_path) {
                if old.permissions().readonly() {
                    return Err(io::ErrorKind::PermissionDenied.into());
                }
                file.set_permissions(old.permissions())?;
            }
            (file, Some(temporary))
        };
        Ok(Self {
            file: BufWriter::with_capacity(1 << 16, file),
            temporary,
            path: real_path,
        })
    }

    /// Gives the file its name.
    pub fn finish(mut self) -> Result<(), Error> {
        let failed = Error::writing(&self.path);
        self.file.flush().map_err(&failed)?;
        drop(self.file);
        match self.temporary {
            Some(temporary) => temporary.persist(&self.path).map_err(|e| failed(e.error)),
            None => Ok(()),
        }
    }
}

impl Write for NewFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
