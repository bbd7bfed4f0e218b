//! Why a call was refused.

use std::fmt;

/// The result of a call that can be refused.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite, or past a limit.
    #[error("{what} is {}, but must be from {} to {}", Number(*value), Number(*min), Number(*max))]
    #[non_exhaustive]
    OutOfRange {
        /// The name of the argument or field.
        what: &'static str,
        /// The value that was given.
        value: f64,
        /// The least value accepted.
        min: f64,
        /// The greatest value accepted.
        max: f64,
    },
    /// Points or sizes that do not make a shape.
    #[error("degenerate shape: {0}")]
    Degenerate(&'static str),
    /// A triangle of a mesh that cannot be one.
    #[error("triangle {index} {fault}")]
    #[non_exhaustive]
    BadTriangle {
        /// Its place among the triangles, counted from zero.
        index: usize,
        /// What is wrong with it.
        fault: &'static str,
    },
    /// An id that is null, or whose body, shape or joint has been destroyed.
    #[error("the {0} id is null, or its {0} has been destroyed")]
    StaleId(&'static str),
    /// Arguments that are each in range but do not go together.
    #[error("{0}")]
    Invalid(&'static str),
    /// The CPU lacks the instructions of this back end.
    #[error("this CPU cannot run the {0} back end; `auto` and `portable` run everywhere")]
    UnsupportedBackend(talux_kernels::Backend),
    /// A bad worker count, or threads that could not be started.
    #[error(transparent)]
    Threads(#[from] talux_scheduler::Error),
    /// A snapshot or a journal that cannot be read or written.
    #[error(transparent)]
    File(#[from] super::file_error::FileError),
    /// The allocator refused to give more memory.
    #[error("the allocator refused to give more memory")]
    OutOfMemory,
    /// One of the world's fixed [`Capacities`](crate::Capacities) is used up.
    #[error("the world's fixed capacity for {0} is used up")]
    Full(&'static str),
}

/// Prints a number as it was written. One that was widened from 32 bits would otherwise show its rounding as more digits.
struct Number(f64);

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (narrow, is_count) = (self.0 as f32, f64::from(self.0 as u32) == self.0);
        let shown: &dyn fmt::Debug = if f64::from(narrow) == self.0 && !is_count { &narrow } else { &self.0 };
        shown.fmt(formatter)
    }
}

/// Accepts `value` if it lies in `min..=max`, which NaN never does.
#[inline]
pub(crate) fn check<T: Into<f64> + PartialOrd + Copy>(what: &'static str, value: T, min: T, max: T) -> Result<T> {
    if min <= value && value <= max {
        Ok(value)
    } else {
        Err(Error::OutOfRange { what, value: value.into(), min: min.into(), max: max.into() })
    }
}
