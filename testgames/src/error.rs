//! What can be wrong with a word.

use thiserror::Error;

/// A word that is not one of those allowed in its place.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("expected {expected}, found {found:?}")]
pub struct WordError {
    pub(crate) expected: String,
    pub(crate) found: String,
}
