//! The choices that are made when a world is created.

use std::sync::Arc;

use talux_kernels::{Backend, Isa};
use talux_scheduler::{Crew, Executor};

use super::{Threads, World};
use crate::buffer::Memory;
use crate::def::{Settings, setters};
use crate::error::{Error, Result};
use crate::math::Vec2;
use crate::step::Stepper;
use crate::store::Store;

/// A step with less to share than this many grains, each about a third of a microsecond, is quicker alone than the
/// waking of its helpers.
const WORTH_WAKING: usize = 200;

/// Describes a [`World`].
#[derive(Clone)]
pub struct WorldBuilder {
    settings: Settings,
    backend: Backend,
    workers: usize,
    executor: Option<Arc<dyn Executor>>,
}

impl WorldBuilder {
    setters! {
        /// Sets all the [`Settings`].
        settings: Settings => settings;
        /// Sets [`Settings::gravity`].
        gravity: impl Into<Vec2> => settings.gravity;
        /// Sets [`Settings::sleep`].
        sleep: bool => settings.sleep;
        /// The instruction set to run on. Default: the fastest that the CPU has.
        backend: Backend => backend;
        /// How many threads a step may keep busy, the caller's included. Default: 1, which starts no thread.
        workers: usize => workers;
    }

    /// Takes the workers from a [`Pool`](crate::Pool) that other worlds may share, or from the host's job system, in
    /// place of a pool of the world's own.
    #[must_use]
    pub fn executor(mut self, executor: Arc<dyn Executor>) -> Self {
        self.executor = Some(executor);
        self
    }

    /// Creates the world.
    pub fn build(self) -> Result<World> {
        self.settings.check()?;
        let isa = Isa::new(self.backend).ok_or(Error::UnsupportedBackend(self.backend))?;
        let (memory, mut crew) = (Memory::default(), Crew::new(1)?);
        crew.set_wake_threshold(WORTH_WAKING);
        let threads = self.executor.map_or(Threads::None, Threads::Lent);
        let mut world = World {
            store: Store::new(&memory, self.settings)?,
            stepper: Stepper::new(&memory),
            isa,
            crew,
            threads,
            recorder: None,
        };
        world.set_workers(self.workers)?;
        Ok(world)
    }
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self { settings: Settings::default(), backend: Backend::Auto, workers: 1, executor: None }
    }
}
