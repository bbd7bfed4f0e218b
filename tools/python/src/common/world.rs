//! The class that owns a world.

use std::ops::Deref;
use std::path::PathBuf;

use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use talux::{BodyId, CharacterId, JointId, ShapeId, Snapshot};
use talux_render::{Overlay, Picture, Renderer};

use super::{body, character, engine, joint, own, queries, shape, whole};
use crate::argument::named;
use crate::call::Call;
use crate::error::Result;
use crate::lock::Locked;
use crate::options::Options;
use crate::value::{Value, values};

/// A world that any thread may use.
#[pyclass(frozen, module = "talux._talux")]
pub(crate) struct World(Locked<engine::World>);

impl From<engine::World> for World {
    fn from(world: engine::World) -> Self {
        Self(Locked::new(world))
    }
}

impl Deref for World {
    type Target = Locked<engine::World>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

values! {
    engine::World => |world| {
        let world = World::from(world);
        Self::Object(Box::new(move |py| Ok(Py::new(py, world)?.into_any())))
    };
}

#[pymethods]
impl World {
    #[new]
    fn new(length_unit: &Bound<'_, PyAny>) -> Result<Self> {
        Ok(engine::World::builder().length_unit(named("length_unit", length_unit)?).build()?.into())
    }

    /// Reads a property of the body, shape or other `noun` that has this id.
    fn get(&self, py: Python<'_>, noun: &str, id: u64, name: &str) -> Result<Value> {
        let world = self.lock(py)?;
        match noun {
            "body" => body::get(&world, BodyId::from_bits(id), name),
            "shape" => shape::get(&world, ShapeId::from_bits(id), name),
            "joint" => joint::get(&world, JointId::from_bits(id), name),
            "character" => character::get(&world, CharacterId::from_bits(id), name),
            "world" => whole::get(&world, name),
            _ => own::get(&world, noun, id, name),
        }
    }

    /// Calls a method of one.
    #[pyo3(signature = (noun, id, name, /, *arguments, **options))]
    fn call<'py>(
        &self,
        noun: &str,
        id: u64,
        name: &str,
        arguments: &Bound<'py, PyTuple>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<Value> {
        let call = &mut Call::new(name, arguments, options)?;
        match noun {
            "body" => body::call(self, BodyId::from_bits(id), call),
            "shape" => shape::call(self, ShapeId::from_bits(id), call),
            "joint" => joint::call(self, JointId::from_bits(id), call),
            "character" => character::call(self, CharacterId::from_bits(id), call),
            "world" => whole::call(self, call),
            "query" => queries::call(self, call),
            "new_joint" => joint::create(self, call),
            _ => own::call(self, noun, id, call),
        }
    }

    fn step(&self, dt: &Bound<'_, PyAny>, substeps: &Bound<'_, PyAny>, steps: &Bound<'_, PyAny>) -> Result<()> {
        let (py, dt, substeps) = (dt.py(), named("dt", dt)?, named("substeps", substeps)?);
        self.repeat(py, named("steps", steps)?, |world| Ok(world.step(dt, substeps)?))
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.detached(py, |world| Ok(world.try_clone()?.into()))
    }

    /// The first difference from `other` in each part of the state.
    fn diff(&self, py: Python<'_>, other: &Self) -> Result<Vec<String>> {
        // With a copy, no thread holds two locks, so none can deadlock.
        let other = other.detached(py, |other| Ok(other.try_clone()?))?;
        self.detached(py, move |world| Ok(world.diff(&other).iter().map(ToString::to_string).collect()))
    }

    fn snapshot(&self, py: Python<'_>, attachment: &[u8]) -> Result<Vec<u8>> {
        self.detached(py, |world| Ok(attached(world, attachment).into_bytes()))
    }

    fn save(&self, py: Python<'_>, path: PathBuf, attachment: &[u8]) -> Result<()> {
        let snapshot = self.detached(py, |world| Ok(attached(world, attachment)))?;
        Ok(py.detach(|| snapshot.write(path))?)
    }

    /// Goes on from a snapshot, and returns what was attached to it.
    fn restore(&self, py: Python<'_>, snapshot: &[u8]) -> Result<Vec<u8>> {
        self.detached(py, |world| {
            let snapshot = Snapshot::from_bytes(snapshot)?;
            world.load(&snapshot)?;
            Ok(snapshot.attachment().to_vec())
        })
    }

    /// A picture, by rows, columns and colours.
    #[pyo3(signature = (**options))]
    fn render<'py>(&self, py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> Result<Bound<'py, PyArray3<u8>>> {
        let pixels = |picture: &Picture| (picture.rgb(), [picture.height() as usize, picture.width() as usize, 3]);
        let (pixels, shape) = self.draw(py, options, pixels)?;
        Ok(PyArray1::from_vec(py, pixels).reshape(shape)?)
    }

    /// The same picture, as a PNG file.
    #[pyo3(signature = (**options))]
    fn png<'py>(&self, py: Python<'py>, options: Option<&Bound<'py, PyDict>>) -> Result<Vec<u8>> {
        self.draw(py, options, Picture::png)
    }
}

/// The width and the height of a picture, unless they are given.
const USUAL_SIZE: [u32; 2] = [640, 480];

impl World {
    fn draw<R: Send>(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>, read: fn(&Picture) -> R) -> Result<R> {
        let options = &mut Options::new(options)?;
        let size = [options.take("width")?.unwrap_or(USUAL_SIZE[0]), options.take("height")?.unwrap_or(USUAL_SIZE[1])];
        let camera = own::camera(options)?;
        let overlays = options.take::<Vec<String>>("overlays")?.unwrap_or_default();
        let overlays = overlays.iter().map(|name| Ok(name.parse::<Overlay>()?)).collect::<Result<Vec<_>>>()?;
        options.finish()?;
        self.detached(py, |world| {
            let mut renderer = Renderer::<engine::World>::new(size)?;
            renderer.set_camera(camera);
            renderer.set_overlays(&overlays);
            Ok(read(renderer.draw(world)))
        })
    }
}

fn attached(world: &engine::World, attachment: &[u8]) -> Snapshot {
    let snapshot = world.snapshot();
    if attachment.is_empty() { snapshot } else { snapshot.with_attachment(attachment) }
}
