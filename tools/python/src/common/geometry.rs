//! The class that holds the form of a shape.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use talux::Snapshot;

use super::engine::{self, Rotation};
use super::{DIMENSIONS, Vector, own};
use crate::argument::arguments;
use crate::call::Call;
use crate::error::{Error, Result};
use crate::value::{Value, values, variant_name};

/// A geometry, which never changes.
#[pyclass(frozen, eq, module = "talux._talux")]
#[derive(PartialEq)]
pub(super) struct Geometry(engine::Geometry);

arguments! {
    engine::Geometry => |object| {
        let core = object.getattr("_core").ok();
        match core.as_ref().and_then(|core| core.cast::<Geometry>().ok()) {
            Some(geometry) => Ok(geometry.get().copy()),
            None => {
                let kind = object.get_type().fully_qualified_name()?;
                Err(PyTypeError::new_err(format!("expected a {DIMENSIONS}D Geometry, but got {kind}")))
            }
        }
    };
}

values! {
    engine::Geometry => |geometry| Self::Object(Box::new(move |py| Ok(Py::new(py, Geometry(geometry))?.into_any())));
}

impl Geometry {
    #[allow(clippy::clone_on_copy, reason = "it is `Copy` in two dimensions only")]
    fn copy(&self) -> engine::Geometry {
        self.0.clone()
    }
}

#[pymethods]
impl Geometry {
    /// Calls the constructor of this name.
    #[staticmethod]
    #[pyo3(signature = (name, /, *arguments))]
    fn make(name: &str, arguments: &Bound<'_, PyTuple>) -> Result<Value> {
        own::make_geometry(&mut Call::new(name, arguments, None)?)
    }

    #[pyo3(signature = (name, /, *arguments))]
    fn call(&self, name: &str, arguments: &Bound<'_, PyTuple>) -> Result<Value> {
        let (geometry, call) = (self.copy(), &mut Call::new(name, arguments, None)?);
        Ok(match name {
            "kind" => variant_name(geometry.kind()).into(),
            "center" => geometry.center().into(),
            "radius" => geometry.radius().into(),
            "rounded" => geometry.rounded(call.next("radius")?)?.into(),
            "translated" => geometry.translated(call.next::<Vector>("offset")?)?.into(),
            "rotated" => geometry.rotated(call.next::<Rotation>(own::ROTATION_KEYWORD)?)?.into(),
            _ => return own::call_geometry(geometry, call),
        })
    }

    /// The snapshot of a world that has only this. It keeps every bit, in a format that later releases read.
    fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut world = engine::World::new();
        world.create_shape(world.ground(), self.copy())?;
        Ok(world.snapshot().into_bytes())
    }

    #[staticmethod]
    fn from_bytes(bytes: &[u8]) -> Result<Value> {
        let mut world = engine::World::new();
        world.load(&Snapshot::from_bytes(bytes)?)?;
        let shape = world.shapes().next().ok_or_else(|| Error::invalid("the bytes hold no geometry"))?;
        super::shape::get(&world, shape.id(), "geometry")
    }
}
