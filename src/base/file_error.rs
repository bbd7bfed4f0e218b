//! Why a file was refused.

use std::fmt::Display;
use std::io;

use super::error::Error;

/// The format that this release writes snapshots and journals in. It reads every earlier one too.
pub(crate) const VERSION: u32 = 4;

/// Why a snapshot or a journal could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The bytes do not start as this kind of file does.
    #[error("this is not a Talux {0}")]
    WrongKind(&'static str),
    /// It holds a world of other dimensions than the one that it was given to.
    #[error("the file holds a {file}D world, which a {world}D world cannot load")]
    #[non_exhaustive]
    WrongDimensions {
        /// How many the file's world has.
        file: u8,
        /// How many were wanted.
        world: u8,
    },
    /// The end is missing.
    #[error("the file is cut short")]
    Cut,
    /// A checksum does not match, or the contents are none that a world can have.
    #[error("the file is corrupt: {0}")]
    Corrupt(String),
    /// A later release wrote it, in the format of this number.
    #[error("the file is of format {0}, newer than this release, which reads up to format {VERSION}")]
    Newer(u32),
    /// The file system or a writer refused.
    #[error("{1}")]
    Io(io::ErrorKind, String),
}

impl FileError {
    pub(crate) fn corrupt(cause: impl Display) -> Error {
        Self::Corrupt(cause.to_string()).into()
    }

    /// Puts an error down to the contents of a file at `place`, unless it is a want of memory.
    pub(crate) fn blame(error: Error, place: impl Display) -> Error {
        match error {
            Error::OutOfMemory => error,
            _ => Self::corrupt(format_args!("{place}: {error}")),
        }
    }

    pub(crate) fn io(error: &io::Error, action: impl Display) -> Error {
        Self::Io(error.kind(), format!("cannot {action}: {error}")).into()
    }
}
