//! Turns the engine's errors into the exceptions of `talux.errors`.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::PyMemoryError;
use pyo3::{PyErr, import_exception};

import_exception!(talux.errors, TaluxError);
import_exception!(talux.errors, InvalidArgumentError);
import_exception!(talux.errors, StaleIdError);
import_exception!(talux.errors, FileError);
import_exception!(talux.errors, SceneError);

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// An exception that `?` makes of any error here. Making one needs no GIL.
pub(crate) struct Error(PyErr);

impl Error {
    /// An argument of the right type whose value is refused.
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self(InvalidArgumentError::new_err(cause.to_string()))
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<talux::Error> for Error {
    fn from(error: talux::Error) -> Self {
        let text = error.to_string();
        Self(match error {
            talux::Error::StaleId(noun) => {
                StaleIdError::new_err(format!("the {noun} has been destroyed, or was never in this world"))
            }
            talux::Error::File(talux::FileError::Io(kind, _)) => io::Error::new(kind, text).into(),
            talux::Error::File(_) => FileError::new_err(text),
            talux::Error::OutOfMemory => PyMemoryError::new_err(text),
            talux::Error::Full(_) => TaluxError::new_err(text),
            _ => InvalidArgumentError::new_err(text),
        })
    }
}

impl From<talux_scenes::Error> for Error {
    fn from(error: talux_scenes::Error) -> Self {
        Self(SceneError::new_err(error.to_string()))
    }
}

impl From<talux_render::Error> for Error {
    fn from(error: talux_render::Error) -> Self {
        Self::invalid(error)
    }
}
