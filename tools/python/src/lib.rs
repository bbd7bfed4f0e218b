//! The extension module `talux._talux`, on which the Python package `talux` stands.
//!
//! The classes that users see, with their names, types and documents, are Python, in `python/talux`. This module owns
//! the worlds, checks every argument, and runs the engine without the GIL. It speaks in plain numbers, tuples and
//! arrays. The files in `common` are compiled once for each dimension.

#![cfg(feature = "extension")]
#![expect(clippy::duplicate_mod, reason = "`common` is written once for both dimensions")]

mod argument;
mod call;
mod d2;
mod d3;
mod error;
mod lock;
mod options;
mod scenes;
mod tasks;
mod value;

use pyo3::prelude::*;

/// The lock of a world relies on the GIL to order its first use after `fork`.
#[pymodule(gil_used = true)]
fn _talux(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    lock::watch_forks(module)?;
    scenes::register(module)?;
    tasks::register(module)?;
    d2::register(module)?;
    d3::register(module)
}
