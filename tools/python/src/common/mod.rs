//! What the two dimensions share. The module that includes it gives it `engine`, the types `Vector` and `Turn`, and
//! `own`, which has the tables of what that dimension alone can do.

mod batch;
mod batch_arrays;
mod body;
mod character;
mod events;
mod geometry;
mod joint;
pub(super) mod queries;
pub(super) mod shape;
mod whole;
mod world;

use pyo3::prelude::*;

pub(crate) use world::World;

use super::{DIMENSIONS, Turn, Vector, engine, own};

/// Adds the dimension's classes, as `World2` and so on.
pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    module.add(format!("World{DIMENSIONS}"), py.get_type::<World>())?;
    module.add(format!("Geometry{DIMENSIONS}"), py.get_type::<geometry::Geometry>())?;
    module.add(format!("Batch{DIMENSIONS}"), py.get_type::<batch::Batch>())
}
