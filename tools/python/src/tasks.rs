//! The environments of `talux.envs`.

use numpy::{PyArray1, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use talux::BatchError;
use talux_tasks::{Autoreset, Environments, Lander, PICTURE_SIZE, Random, Task, Walker, Wind};

use crate::error::{Error, Result};
use crate::lock::Locked;

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<Tasks>()
}

/// The state and the increment of a PCG64.
type Seed = (u128, u128);

/// The last transitions, as a row for each environment.
#[derive(Default)]
struct Columns {
    observations: Vec<f32>,
    rewards: Vec<f64>,
    terminated: Vec<bool>,
    truncated: Vec<bool>,
    /// A row only for each environment that has one.
    final_observations: Vec<f32>,
}

/// The [`Environments`] of either task.
trait AnyEnvironments: Send {
    fn reset(&mut self, seeds: &[Option<Random>], mask: &[bool]) -> std::result::Result<(), BatchError>;
    fn step(&mut self, actions: &[f32]) -> std::result::Result<(), BatchError>;
    fn columns(&self) -> Columns;
    fn render(&mut self, index: usize) -> talux::Result<Vec<u8>>;
    fn save(&mut self) -> talux::Result<Vec<Vec<u8>>>;
    fn load(&mut self, saved: Vec<Vec<u8>>) -> talux::Result<()>;
}

impl<T: Task> AnyEnvironments for Environments<T> {
    fn reset(&mut self, seeds: &[Option<Random>], mask: &[bool]) -> std::result::Result<(), BatchError> {
        self.seed(seeds)?;
        self.reset(mask)
    }

    fn step(&mut self, actions: &[f32]) -> std::result::Result<(), BatchError> {
        self.step(actions)
    }

    fn columns(&self) -> Columns {
        let mut columns = Columns {
            rewards: self.transitions().map(|transition| transition.reward).collect(),
            terminated: self.transitions().map(|transition| transition.terminated).collect(),
            truncated: self.transitions().map(|transition| transition.truncated).collect(),
            ..Columns::default()
        };
        columns.observations.reserve(self.transitions().len() * width::<T>());
        for transition in self.transitions() {
            columns.observations.extend(transition.observation.as_ref());
            columns.final_observations.extend(transition.final_observation.iter().flat_map(AsRef::as_ref));
        }
        columns
    }

    fn render(&mut self, index: usize) -> talux::Result<Vec<u8>> {
        self.render(index)
    }

    fn save(&mut self) -> talux::Result<Vec<Vec<u8>>> {
        self.save()
    }

    fn load(&mut self, saved: Vec<Vec<u8>>) -> talux::Result<()> {
        self.load(saved)
    }
}

/// How many numbers an observation has.
fn width<T: Task>() -> usize {
    T::Observation::default().as_ref().len()
}

/// No action can make a world fail, so whatever has, such as a lack of memory, is not a matter of one environment.
fn first_error(error: BatchError) -> Error {
    match error {
        BatchError::Refused(error) => error.into(),
        BatchError::Worlds(mut errors) if !errors.is_empty() => errors.swap_remove(0).1.into(),
        error => Error::invalid(error),
    }
}

/// What the constructors of both tasks take: the count, the value of an `AutoresetMode`, the time limit and the workers.
type Options = (usize, String, Option<u32>, usize);

type Observations<'py> = Bound<'py, PyArray2<f32>>;
type Flags<'py> = Bound<'py, PyArray1<bool>>;
type Step<'py> = (Observations<'py>, Bound<'py, PyArray1<f64>>, Flags<'py>, Flags<'py>, Observations<'py>);

/// Environments of one task.
#[pyclass(frozen, module = "talux._talux")]
struct Tasks {
    environments: Locked<Box<dyn AnyEnvironments>>,
    width: usize,
}

impl Tasks {
    fn of<T: Task + 'static>(task: T, (count, autoreset, time_limit, workers): Options) -> Result<Self> {
        let autoreset = match autoreset.as_str() {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            "Disabled" => Autoreset::Disabled,
            other => return Err(Error::invalid(format!("{other} is not a mode of autoreset that Talux has"))),
        };
        let mut environments = Environments::new(task, count, autoreset, time_limit)?;
        environments.set_workers(workers)?;
        Ok(Self { environments: Locked::new(Box::new(environments)), width: width::<T>() })
    }

    fn rows<'py>(&self, py: Python<'py>, numbers: Vec<f32>) -> PyResult<Observations<'py>> {
        let shape = [numbers.len() / self.width, self.width];
        PyArray1::from_vec(py, numbers).reshape(shape)
    }
}

#[pymethods]
impl Tasks {
    /// `wind` is its power and its turbulence.
    #[staticmethod]
    fn lander(py: Python<'_>, gravity: f32, wind: Option<(f32, f32)>, options: Options) -> Result<Self> {
        let wind = wind.map(|(power, turbulence)| Wind { power, turbulence });
        py.detach(|| Self::of(Lander::new(gravity, wind)?, options))
    }

    #[staticmethod]
    fn walker(py: Python<'_>, hardcore: bool, options: Options) -> Result<Self> {
        py.detach(|| Self::of(Walker::new(hardcore)?, options))
    }

    /// Seeds the environments that are given a seed, resets those of the mask, and returns all observations.
    fn reset<'py>(&self, py: Python<'py>, seeds: Vec<Option<Seed>>, mask: Vec<bool>) -> Result<Observations<'py>> {
        let seeds: Vec<_> =
            seeds.iter().map(|seed| seed.map(|(state, increment)| Random::new(state, increment))).collect();
        let columns = self.environments.detached(py, |environments| {
            environments.reset(&seeds, &mask).map_err(first_error)?;
            Ok(environments.columns())
        })?;
        Ok(self.rows(py, columns.observations)?)
    }

    /// Returns the observations, the rewards, the terminations, the truncations and the final observations.
    fn step<'py>(&self, py: Python<'py>, actions: PyReadonlyArray1<'py, f32>) -> Result<Step<'py>> {
        // Another thread may write the array while this one is without the GIL.
        let actions = actions.as_array().to_vec();
        let columns = self.environments.detached(py, |environments| {
            environments.step(&actions).map_err(first_error)?;
            Ok(environments.columns())
        })?;
        Ok((
            self.rows(py, columns.observations)?,
            PyArray1::from_vec(py, columns.rewards),
            PyArray1::from_vec(py, columns.terminated),
            PyArray1::from_vec(py, columns.truncated),
            self.rows(py, columns.final_observations)?,
        ))
    }

    fn render<'py>(&self, py: Python<'py>, index: usize) -> Result<Bound<'py, PyArray3<u8>>> {
        let pixels = self.environments.detached(py, |environments| Ok(environments.render(index)?))?;
        let [width, height] = PICTURE_SIZE.map(|size| size as usize);
        Ok(PyArray1::from_vec(py, pixels).reshape([height, width, 3])?)
    }

    fn save(&self, py: Python<'_>) -> Result<Vec<Vec<u8>>> {
        self.environments.detached(py, |environments| Ok(environments.save()?))
    }

    fn load(&self, py: Python<'_>, saved: Vec<Vec<u8>>) -> Result<()> {
        self.environments.detached(py, |environments| Ok(environments.load(saved)?))
    }
}
