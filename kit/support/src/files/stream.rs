//! Standard input and output, devices and pipes: what is read or written through, and may block.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use crate::interrupt::may_block;

/// These may lead to an ordinary file, which the shell has open and means to add to.
const OPEN_FILES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

/// Whether `path` is `-`, the usual name for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Whether `path` is a device, a pipe or the like: written through, once, and never replaced.
pub fn is_stream(path: &Path) -> bool {
    is_standard(path)
        || OPEN_FILES.iter().any(|stream| path.starts_with(stream))
        || fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Opens an input, such that Ctrl-C ends a wait for it. `-` is standard input.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(match is_standard(path) {
        true => Box::new(Blocking(io::stdin())),
        false => Box::new(Blocking(may_block(|| File::open(path))?)),
    })
}

pub(super) fn append(path: &Path) -> io::Result<Box<dyn Write + Send + Sync>> {
    let open = || File::options().append(true).open(path);
    Ok(match is_standard(path) {
        true => Box::new(Blocking(io::stdout())),
        false => Box::new(Blocking(may_block(open)?)),
    })
}

struct Blocking<T>(T);

impl<T: Read> Read for Blocking<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        may_block(|| self.0.read(buffer))
    }
}

impl<T: Write> Write for Blocking<T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(may_block(|| self.0.write(bytes)), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(may_block(|| self.0.flush()), ())
    }
}

/// A reader that has stopped reading, as `head` does, has lost nothing.
fn unless_unread<T>(result: io::Result<T>, done: T) -> io::Result<T> {
    match result {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(done),
        result => result,
    }
}
