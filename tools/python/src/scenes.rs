//! Scenes and snapshots, whose dimensions are not known until they are read.

use std::path::PathBuf;

use pyo3::prelude::*;
use talux::{Backend, BodyId, Snapshot};
use talux_scenes::{AnyBuiltIn, AnyScene};

use crate::argument::named;
use crate::error::{Result, SceneError};
use crate::value::{Value, record};
use crate::{d2, d3};

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("MAX_SCENE_BYTES", talux_scenes::MAX_FILE_BYTES)?;
    module.add_class::<Scene>()?;
    module.add_function(wrap_pyfunction!(built_in_scenes, module)?)?;
    module.add_function(wrap_pyfunction!(check_step, module)?)?;
    module.add_function(wrap_pyfunction!(read_snapshot, module)?)
}

/// A scene of either dimensions.
#[pyclass(frozen, module = "talux._talux")]
struct Scene {
    scene: AnyScene,
    /// What an error names.
    file: Option<PathBuf>,
}

#[pymethods]
impl Scene {
    /// Reads the contents of a scene file. The names of its models count from `folder`.
    #[staticmethod]
    fn parse(py: Python<'_>, contents: &[u8], file: Option<PathBuf>, folder: PathBuf) -> Result<Self> {
        if Snapshot::from_bytes(contents).is_ok() {
            return Err(SceneError::new_err("this is a snapshot and not a scene; World.load opens it").into());
        }
        let mut scene = py.detach(|| AnyScene::from_bytes(contents)).map_err(|error| located(error, &file))?;
        if let AnyScene::D3(scene) = &mut scene {
            scene.folder = folder;
        }
        Ok(Self { scene, file })
    }

    #[staticmethod]
    fn built_in(py: Python<'_>, name: &str, bodies: &Bound<'_, PyAny>) -> Result<Self> {
        let (entry, bodies): (_, Option<usize>) = (AnyBuiltIn::named(name)?, named("bodies", bodies)?);
        let scene = py.detach(|| bodies.map_or_else(|| Ok(entry.scene()), |bodies| entry.scaled(bodies)))?;
        Ok(Self { scene, file: None })
    }

    fn dimensions(&self) -> u32 {
        self.scene.dimensions()
    }

    fn to_json(&self) -> String {
        self.scene.to_json()
    }

    /// Its gravity, which [`to_json`](Self::to_json) leaves out if it is the default.
    fn gravity(&self) -> Vec<f32> {
        match &self.scene {
            AnyScene::D2(scene) => scene.gravity.into(),
            AnyScene::D3(scene) => scene.gravity.into(),
        }
    }

    /// A world of it, with its time step, its substeps, and the id and name of each body that has a name.
    fn build(&self, py: Python<'_>, workers: &Bound<'_, PyAny>, backend: &Bound<'_, PyAny>) -> Result<Value> {
        let (workers, backend): (usize, Backend) = (named("workers", workers)?, named("backend", backend)?);
        macro_rules! built {
            ($scene:ident, $dimension:ident) => {{
                let builder = $dimension::engine::World::builder();
                let (mut world, ids) = $scene.build(builder).map_err(|error| located(error, &self.file))?;
                // These are set afterwards so that a refusal does not blame the scene.
                world.set_workers(workers)?;
                world.set_backend(backend)?;
                let names = names(ids, $scene.bodies.iter().map(|body| body.name.as_deref()));
                Ok(record![world, $scene.dt, $scene.substeps, names])
            }};
        }
        py.detach(|| match &self.scene {
            AnyScene::D2(scene) => built!(scene, d2),
            AnyScene::D3(scene) => built!(scene, d3),
        })
    }
}

fn names<'a>(ids: Vec<BodyId>, names: impl Iterator<Item = Option<&'a str>>) -> Value {
    ids.into_iter().zip(names).filter_map(|(id, name)| Some(record![id, name?])).collect()
}

fn located(error: talux_scenes::Error, file: &Option<PathBuf>) -> talux_scenes::Error {
    file.iter().fold(error, talux_scenes::Error::in_file)
}

/// The name and the description of each built-in scene.
#[pyfunction]
fn built_in_scenes() -> Vec<(&'static str, &'static str)> {
    AnyBuiltIn::all().iter().map(|scene| (scene.name, scene.description)).collect()
}

/// The bytes of a snapshot's file.
#[pyfunction]
fn read_snapshot(py: Python<'_>, path: PathBuf) -> Result<Vec<u8>> {
    Ok(py.detach(|| Snapshot::read(path))?.into_bytes())
}

/// Refuses what a step would, in the same words.
#[pyfunction]
fn check_step(dt: &Bound<'_, PyAny>, substeps: &Bound<'_, PyAny>) -> Result<()> {
    Ok(talux::World::new().step(named("dt", dt)?, named("substeps", substeps)?)?)
}
