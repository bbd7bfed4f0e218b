//! Why a call on a batch did not do all that it was asked to.

use std::fmt;

use crate::base::error::Error;

/// Why a call on a [`WorldBatch`](crate::WorldBatch) did not do all that it was asked to.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BatchError {
    /// The call was refused as a whole, and has changed nothing.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The index and the error of each world that failed, in order. All the others have done what they were asked to.
    #[error("{}", Summary(.0))]
    Worlds(Vec<(usize, Error)>),
}

struct Summary<'a>(&'a [(usize, Error)]);

impl fmt::Display for Summary<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [] => write!(formatter, "no world failed"),
            [(index, error)] => write!(formatter, "world {index}: {error}"),
            [(index, error), ..] => {
                write!(formatter, "world {index}, the first of {} that failed: {error}", self.0.len())
            }
        }
    }
}
