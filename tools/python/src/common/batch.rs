//! The class that owns a batch of worlds.
//!
//! A call that some worlds refuse goes on for the others. It returns the index and the exception of each that did, and
//! the Python side raises them as one.

use std::collections::BTreeMap;

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyTuple};
use talux::{BatchError, Snapshot};

use super::engine::{self, Member, WorldBatch};
use super::{World, batch_arrays};
use crate::argument::{Items, named};
use crate::call::Call;
use crate::error::{Error, Result};
use crate::lock::{Locked, abandonable};
use crate::value::Value;

/// The first error of each world that failed, by its index.
#[derive(Default)]
pub(super) struct Failures(BTreeMap<usize, talux::Error>);

impl Failures {
    /// Notes the worlds that failed in a call. If the whole call was refused, that is the error.
    pub(super) fn note(&mut self, outcome: std::result::Result<(), BatchError>) -> Result<()> {
        match outcome {
            Ok(()) => {}
            Err(BatchError::Worlds(errors)) => {
                for (index, error) in errors {
                    self.0.entry(index).or_insert(error);
                }
            }
            Err(BatchError::Refused(error)) => return Err(error.into()),
            Err(error) => return Err(Error::invalid(error)),
        }
        Ok(())
    }

    pub(super) fn of(outcome: std::result::Result<(), BatchError>) -> Result<Self> {
        let mut failures = Self::default();
        failures.note(outcome).map(|()| failures)
    }
}

impl<'py> IntoPyObject<'py> for Failures {
    type Target = PyDict;
    type Output = Bound<'py, PyDict>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let exceptions = PyDict::new(py);
        for (index, error) in self.0 {
            exceptions.set_item(index, PyErr::from(Error::from(error)).into_value(py))?;
        }
        Ok(exceptions)
    }
}

/// A batch that any thread may use.
#[pyclass(frozen, module = "talux._talux")]
pub(super) struct Batch(Locked<WorldBatch>);

#[pymethods]
impl Batch {
    /// A batch of copies of these worlds.
    #[new]
    fn new(py: Python<'_>, worlds: Vec<Py<World>>) -> Result<Self> {
        let worlds = copies_of(py, &worlds)?;
        Ok(Self(Locked::new(abandonable(py, || WorldBatch::new(worlds))?)))
    }

    #[staticmethod]
    fn copies(py: Python<'_>, world: &World, count: &Bound<'_, PyAny>) -> Result<Self> {
        let (count, world): (u32, _) = (named("count", count)?, copy_of(py, world)?);
        // Asked for in one piece, far too much memory is refused. In small ones, it gets the process killed.
        let bytes = (world.counters().bytes + size_of_val(&world)).saturating_mul(count as usize);
        let mut trial = Vec::<u8>::new();
        trial.try_reserve_exact(bytes).map_err(|_| talux::Error::OutOfMemory)?;
        drop(std::hint::black_box(trial));
        Ok(Self(Locked::new(abandonable(py, move || WorldBatch::copies(&world, count as usize))?)))
    }

    /// The snapshots of each world's start and of its present state.
    fn snapshots(&self, py: Python<'_>) -> Result<Vec<(Vec<u8>, Vec<u8>)>> {
        let mut start = engine::World::new();
        self.of_each(py, |mut member| {
            start.restore(member.start())?;
            Ok((start.snapshot().into_bytes(), member.world_mut()?.snapshot().into_bytes()))
        })
    }

    #[staticmethod]
    fn from_snapshots(py: Python<'_>, snapshots: Vec<(PyBackedBytes, PyBackedBytes)>) -> Result<Self> {
        let load = |bytes: &[u8]| -> talux::Result<engine::World> {
            let mut world = engine::World::new();
            world.load(&Snapshot::from_bytes(bytes)?).map(|()| world)
        };
        let batch = abandonable(py, move || {
            let mut batch = match &snapshots[..] {
                // Copies share one start, which saves half of the memory.
                [(first, _), rest @ ..] if rest.iter().all(|(start, _)| start[..] == first[..]) => {
                    WorldBatch::copies(&load(first)?, snapshots.len())?
                }
                all => WorldBatch::new(all.iter().map(|(start, _)| load(start)).collect::<talux::Result<Vec<_>>>()?)?,
            };
            for (index, (_, present)) in snapshots.iter().enumerate() {
                batch.member(index)?.replace(load(present)?)?;
            }
            Ok(batch)
        });
        Ok(Self(Locked::new(batch?)))
    }

    fn workers(&self, py: Python<'_>) -> Result<usize> {
        Ok(self.0.lock(py)?.workers())
    }

    fn set_workers(&self, workers: &Bound<'_, PyAny>) -> Result<()> {
        let (py, workers) = (workers.py(), named("workers", workers)?);
        Ok(self.0.lock(py)?.set_workers(workers)?)
    }

    fn step(&self, dt: &Bound<'_, PyAny>, substeps: &Bound<'_, PyAny>, steps: &Bound<'_, PyAny>) -> Result<Failures> {
        let (py, dt, substeps) = (dt.py(), named("dt", dt)?, named("substeps", substeps)?);
        let mut failures = Failures::default();
        self.0.repeat(py, named("steps", steps)?, |batch| failures.note(batch.step(dt, substeps)))?;
        Ok(failures)
    }

    /// A copy of one world.
    fn world(&self, py: Python<'_>, index: usize) -> Result<World> {
        self.0.detached(py, |batch| Ok(batch.world_mut(index)?.try_clone()?.into()))
    }

    /// Puts copies of `worlds` at `indices`, and if told to, makes them the starts there.
    fn replace(&self, py: Python<'_>, indices: Vec<usize>, worlds: Vec<Py<World>>, as_starts: bool) -> Result<()> {
        let worlds = copies_of(py, &worlds)?;
        self.0.detached(py, move |batch| {
            for (index, world) in indices.into_iter().zip(worlds) {
                let mut member = batch.member(index)?;
                member.replace(world)?;
                if as_starts {
                    member.keep_as_start()?;
                }
            }
            Ok(())
        })
    }

    fn reset(&self, mask: &Bound<'_, PyAny>) -> Result<Failures> {
        let (py, Items(mask)) = (mask.py(), named::<Items<u8>>("mask", mask)?);
        let mask: Vec<_> = mask.into_iter().map(|byte| byte != 0).collect();
        self.0.detached(py, |batch| Failures::of(batch.reset(&mask)))
    }

    fn hashes(&self, py: Python<'_>) -> Result<(Value, Failures)> {
        let mut failures = Failures::default();
        let hashes = self.of_each(py, |mut member| {
            let hash = member.world_mut().map(|world| world.hash());
            Ok(hash.unwrap_or_else(|error| {
                failures.0.insert(member.index(), error);
                0
            }))
        })?;
        Ok((Value::Ids(hashes), failures))
    }

    fn sharing_lanes(&self, py: Python<'_>) -> Result<usize> {
        Ok(self.0.lock(py)?.sharing_lanes())
    }

    /// Takes the action of this name.
    #[pyo3(signature = (name, /, *arguments))]
    fn act(&self, name: &str, arguments: &Bound<'_, PyTuple>) -> Result<Failures> {
        batch_arrays::act(&self.0, &mut Call::new(name, arguments, None)?)
    }

    /// The observation of this name, as one flat array.
    #[pyo3(signature = (name, /, *arguments, **options))]
    fn observe<'py>(
        &self,
        name: &str,
        arguments: &Bound<'py, PyTuple>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> Result<(Bound<'py, PyArray1<f64>>, Failures)> {
        let (table, failures) = batch_arrays::observe(&self.0, &mut Call::new(name, arguments, options)?)?;
        Ok((PyArray1::from_vec(arguments.py(), table), failures))
    }
}

impl Batch {
    /// Reads the worlds one after another, with an eye on Ctrl-C.
    fn of_each<R: Send>(&self, py: Python<'_>, mut read: impl FnMut(Member<'_>) -> Result<R> + Send) -> Result<Vec<R>> {
        let (count, mut items) = (self.0.lock(py)?.len(), Vec::new());
        self.0.repeat(py, count as u64, |batch| {
            items.push(read(batch.member(items.len())?)?);
            Ok(())
        })?;
        Ok(items)
    }
}

/// A copy for a batch, whose workers take the place of its own.
fn copy_of(py: Python<'_>, world: &World) -> Result<engine::World> {
    let mut copy = world.lock(py)?.try_clone()?;
    copy.set_workers(1)?;
    Ok(copy)
}

fn copies_of(py: Python<'_>, worlds: &[Py<World>]) -> Result<Vec<engine::World>> {
    worlds.iter().map(|world| py.check_signals().map_err(Error::from).and_then(|()| copy_of(py, world.get()))).collect()
}
