//! What a world takes from its host: the instruction set, the threads and the memory. None of it reaches a result.

use std::alloc::GlobalAlloc;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use talux_kernels::{Backend, Isa};
use talux_scheduler::{Crew, Executor, FloatMode, Pool, Stage};

use crate::base::buffer::Memory;
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_SUBSTEPS, MAX_TIME_STEP, MIN_TIME_STEP};
use crate::counters::Counters;
use crate::def::{Settings, Vector};
use crate::step::Context;

/// A step with less to share than this many grains, each about a third of a microsecond, is quicker alone than the
/// waking of its helpers.
const WORTH_WAKING: usize = 200;
/// The queries that a worker takes at a time: tens of microseconds of work, beside which taking them costs nothing.
const QUERIES_PER_BLOCK: usize = 64;

pub(crate) struct Host {
    pub isa: Isa,
    pub crew: Crew,
    pub threads: Threads,
}

/// Who lends a world its workers.
#[derive(Clone)]
pub(crate) enum Threads {
    None,
    /// Started by the world, or by one that it is a clone of.
    Own(Arc<Pool>),
    Lent(Arc<dyn Executor>),
}

impl Threads {
    pub fn executor(&self) -> Option<&dyn Executor> {
        match self {
            Self::None => None,
            Self::Own(pool) => Some(&**pool),
            Self::Lent(executor) => Some(&**executor),
        }
    }
}

impl Host {
    fn new(isa: Isa, workers: usize, threads: Threads) -> Result<Self> {
        let mut crew = Crew::new(workers)?;
        crew.set_wake_threshold(WORTH_WAKING);
        Ok(Self { isa, crew, threads })
    }

    /// The same back end and threads, with no profile.
    pub fn for_another_world(&self) -> Result<Self> {
        Self::new(self.isa, self.crew.workers(), self.threads.clone())
    }

    /// Gives `step` the workers for one step.
    pub fn run(
        &mut self,
        dt: f32,
        substeps: u32,
        frozen: bool,
        step: impl FnOnce(&mut Context<'_, '_>) -> Result<()> + Send,
    ) -> Result<()> {
        self.crew.run(self.threads.executor(), |team| step(&mut Context { isa: self.isa, team, dt, substeps, frozen }))
    }

    /// Has the workers `answer` each query into the place of the same index.
    pub fn answer_all<Q: Sync, A: Send>(
        &self,
        queries: &[Q],
        places: &mut [A],
        answer: impl Fn(&Q, &mut A) + Sync,
    ) -> Result<()> {
        let stage = Stage { blocks: queries.len().div_ceil(QUERIES_PER_BLOCK), grain: 1 };
        let executor = self.threads.executor().filter(|_| stage.is_shareable());
        let _mode = FloatMode::standard();
        if executor.is_none() {
            queries.iter().zip(places).for_each(|(query, place)| answer(query, place));
            return Ok(());
        }
        // The blocks are alike, so a worker takes the next one whichever number it was given.
        let blocks = Mutex::new(queries.chunks(QUERIES_PER_BLOCK).zip(places.chunks_mut(QUERIES_PER_BLOCK)));
        let next = || blocks.lock().unwrap_or_else(PoisonError::into_inner).next();
        // A crew of its own, because several threads may be asking at once.
        Crew::new(self.crew.workers())?.run(executor, |team| {
            team.for_each(stage, |numbers, _| {
                for (queries, places) in numbers.filter_map(|_| next()) {
                    queries.iter().zip(places).for_each(|(query, place)| answer(query, place));
                }
            });
        });
        Ok(())
    }

    /// Formats a world for debugging.
    pub fn describe(&self, counters: Counters, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut world = formatter.debug_struct("World");
        world.field("backend", &self.isa.backend()).field("workers", &self.crew.workers()).field("counters", &counters);
        world.finish_non_exhaustive()
    }

    pub fn set_workers(&mut self, workers: usize) -> Result<()> {
        Crew::new(workers)?;
        match &self.threads {
            Threads::Lent(_) => {}
            Threads::Own(pool) if workers > 1 && pool.threads() >= workers - 1 && !pool.is_inherited() => {}
            _ if workers == 1 => self.threads = Threads::None,
            _ => self.threads = Threads::Own(Arc::new(Pool::new(workers - 1)?)),
        }
        Ok(self.crew.set_workers(workers)?)
    }
}

pub(crate) fn isa_of(backend: Backend) -> Result<Isa> {
    Isa::new(backend).ok_or(Error::UnsupportedBackend(backend))
}

pub(crate) fn check_step(dt: f32, substeps: u32) -> Result<()> {
    check("the time step", dt, MIN_TIME_STEP, MAX_TIME_STEP)?;
    check("the number of substeps", substeps, 1, MAX_SUBSTEPS).map(drop)
}

/// What a world's builder has been told, with `V` as its vector.
#[derive(Clone, Default)]
pub(crate) struct Choices<V> {
    pub length_unit: Option<f32>,
    pub settings: Option<Settings<V>>,
    pub gravity: Option<V>,
    pub sleep: Option<bool>,
    pub backend: Backend,
    pub workers: Option<usize>,
    pub executor: Option<Arc<dyn Executor>>,
    pub allocator: Option<Arc<dyn GlobalAlloc + Send + Sync>>,
}

impl<V: Vector> Choices<V> {
    /// Checks them, and starts the threads.
    pub fn realize(self) -> Result<(Settings<V>, Memory, Host)> {
        let (settings, isa) = (self.chosen_settings()?, isa_of(self.backend)?);
        let mut host = Host::new(isa, 1, self.executor.map_or(Threads::None, Threads::Lent))?;
        host.set_workers(self.workers.unwrap_or(1))?;
        Ok((settings, Memory::new(self.allocator), host))
    }

    fn chosen_settings(&self) -> Result<Settings<V>> {
        let mut settings = self.settings.unwrap_or(Settings::for_length_unit(self.length_unit.unwrap_or(1.0)));
        settings.gravity = self.gravity.unwrap_or(settings.gravity);
        settings.sleep = self.sleep.unwrap_or(settings.sleep);
        settings.check()?;
        if self.length_unit.is_some_and(|unit| unit != settings.length_unit) {
            return Err(Error::Invalid(
                "the settings are for another length unit; start from `Settings::for_length_unit`",
            ));
        }
        Ok(settings)
    }
}

/// Defines the methods of a builder that keeps its [`Choices`] in a field of that name.
macro_rules! builder_methods {
    ($vector:ty) => {
        /// Sets all the [`Settings`].
        #[must_use]
        pub fn settings(mut self, settings: Settings) -> Self {
            (self.choices.settings, self.choices.gravity, self.choices.sleep) = (Some(settings), None, None);
            self
        }

        /// Sets [`Settings::gravity`].
        #[must_use]
        pub fn gravity(mut self, gravity: impl Into<$vector>) -> Self {
            self.choices.gravity = Some(gravity.into());
            self
        }

        $crate::def::setters! {
            /// How many of the world's units of length make a metre, from 0.001 to 1000: 100 for centimetres, or for pixels
            /// of that size. Default: 1.
            ///
            /// Every length that goes in or comes out is then in that unit, and so is that of densities. Gravity and
            /// the other defaults, the tolerances and the caps keep their size in metres.
            length_unit: f32 => choices.length_unit;
            /// Sets [`Settings::sleep`].
            sleep: bool => choices.sleep;
            /// The instruction set to run on. Default: the fastest that the CPU has.
            backend: $crate::Backend => choices.backend;
            /// How many threads a step may keep busy, the caller's included. Default: 1, which starts no thread.
            workers: usize => choices.workers;
        }

        /// Takes the workers from a [`Pool`](crate::Pool) that other worlds may share, or from the host's job system, in
        /// place of a pool of the world's own.
        #[must_use]
        pub fn executor(mut self, executor: std::sync::Arc<dyn $crate::Executor>) -> Self {
            self.choices.executor = Some(executor);
            self
        }

        /// Takes the world's memory, and that of its checkpoints, from `allocator` in place of the global one.
        ///
        /// It may be called on any thread that works on a step. It may refuse at any time, by returning null: the call
        /// that needed the memory then gives [`Error::OutOfMemory`](crate::Error::OutOfMemory), and the world stays usable.
        #[must_use]
        pub fn allocator(mut self, allocator: std::sync::Arc<dyn std::alloc::GlobalAlloc + Send + Sync>) -> Self {
            self.choices.allocator = Some(allocator);
            self
        }
    };
}
pub(crate) use builder_methods;

/// Defines the methods of a world that keeps its [`Host`] in a field of that name.
macro_rules! host_methods {
    () => {
        /// The back end that runs, which is never [`Backend::Auto`](crate::Backend::Auto).
        pub fn backend(&self) -> $crate::Backend {
            self.host.isa.backend()
        }

        /// Switches to another back end. No result changes.
        pub fn set_backend(&mut self, backend: $crate::Backend) -> $crate::Result<()> {
            self.host.isa = $crate::host::isa_of(backend)?;
            Ok(())
        }

        /// How many threads a step may keep busy, the caller's included.
        pub fn workers(&self) -> usize {
            self.host.crew.workers()
        }

        /// Changes the number of workers, from 1 to [`MAX_WORKERS`](crate::limits::MAX_WORKERS). No result changes.
        ///
        /// Unless the world was given an [executor](WorldBuilder::executor), it starts a pool that is large enough.
        /// A child of `fork` has none of its parent's threads, and steps alone until it calls this.
        pub fn set_workers(&mut self, workers: usize) -> $crate::Result<()> {
            self.host.set_workers(workers)
        }

        /// Chooses what later steps measure, and clears the profile. By default a step on one worker reads no clock.
        pub fn set_profiling(&mut self, level: $crate::Profiling) {
            self.host.crew.set_profiling(level);
        }

        /// What has been measured since the profile was last cleared. Index its phases by
        /// [`Phase::index`](crate::Phase::index).
        pub fn profile(&self) -> &$crate::Profile {
            self.host.crew.profile()
        }

        /// Forgets what has been measured.
        pub fn clear_profile(&mut self) {
            self.host.crew.clear_profile();
        }
    };
}
pub(crate) use host_methods;
