//! The extension module `talux._talux`.

#![cfg(feature = "extension")]

use pyo3::prelude::*;

#[pymodule]
fn _talux(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))
}
