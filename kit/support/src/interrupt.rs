//! Ctrl-C as a flag. Long jobs poll it and unwind, which removes their unfinished files.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::Error;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static BLOCKED: AtomicUsize = AtomicUsize::new(0);

/// Asks every job to stop.
pub fn request() {
    REQUESTED.store(true, Ordering::Relaxed);
}

/// Whether jobs have been asked to stop.
pub fn requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Fails once jobs have been asked to stop.
pub fn check() -> Result<(), Error> {
    if requested() {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}

/// Makes a call that may wait for ever on a pipe, and cannot poll meanwhile.
pub fn may_block<T>(call: impl FnOnce() -> T) -> T {
    BLOCKED.fetch_add(1, Ordering::Relaxed);
    let result = call();
    BLOCKED.fetch_sub(1, Ordering::Relaxed);
    result
}

/// Whether a job is inside [`may_block`]. If it stays there, only an exit can end it.
pub fn is_blocked() -> bool {
    BLOCKED.load(Ordering::Relaxed) > 0
}
