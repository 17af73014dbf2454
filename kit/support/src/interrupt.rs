//! Ctrl-C as a flag. Long jobs poll it and unwind, which removes their unfinished files.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::Error;

static REQUESTED: AtomicBool = AtomicBool::new(false);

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
