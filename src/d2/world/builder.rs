//! The choices that are made when a world is created.

use std::alloc::GlobalAlloc;
use std::sync::Arc;

use talux_kernels::{Backend, Isa};
use talux_scheduler::{Crew, Executor};

use super::{Threads, World};
use crate::base::buffer::Memory;
use crate::base::error::{Error, Result};
use crate::d2::def::{Capacities, Settings, setters};
use crate::d2::edit::capacity::{limit_to, take_store_memory};
use crate::d2::edit::lifecycle::new_store;
use crate::d2::math::Vec2;
use crate::d2::step::Stepper;

/// A step with less to share than this many grains, each about a third of a microsecond, is quicker alone than the
/// waking of its helpers.
const WORTH_WAKING: usize = 200;

/// Describes a [`World`].
#[derive(Clone)]
pub struct WorldBuilder {
    length_unit: Option<f32>,
    settings: Option<Settings>,
    gravity: Option<Vec2>,
    sleep: Option<bool>,
    backend: Backend,
    workers: usize,
    capacities: Option<Capacities>,
    executor: Option<Arc<dyn Executor>>,
    allocator: Option<Arc<dyn GlobalAlloc + Send + Sync>>,
}

impl WorldBuilder {
    /// Sets all the [`Settings`].
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings: Some(settings), gravity: None, sleep: None, ..self }
    }

    /// Sets [`Settings::gravity`].
    #[must_use]
    pub fn gravity(self, gravity: impl Into<Vec2>) -> Self {
        Self { gravity: Some(gravity.into()), ..self }
    }

    setters! {
        /// How many of the world's units of length make a metre, from 0.001 to 1000: 100 for centimetres, or for pixels
        /// of that size. Default: 1.
        ///
        /// Every length that goes in or comes out is then in that unit, and densities are per square unit. Gravity and
        /// the other defaults, the tolerances and the caps keep their size in metres.
        length_unit: f32 => length_unit;
        /// Sets [`Settings::sleep`].
        sleep: bool => sleep;
        /// The instruction set to run on. Default: the fastest that the CPU has.
        backend: Backend => backend;
        /// How many threads a step may keep busy, the caller's included. Default: 1, which starts no thread.
        workers: usize => workers;
        /// Fixes the most that the world may hold. It then takes all its memory when it is built, and no step or edit
        /// allocates. Default: it grows as it needs to.
        capacities: Capacities => capacities;
    }

    /// Takes the workers from a [`Pool`](crate::Pool) that other worlds may share, or from the host's job system, in
    /// place of a pool of the world's own.
    #[must_use]
    pub fn executor(mut self, executor: Arc<dyn Executor>) -> Self {
        self.executor = Some(executor);
        self
    }

    /// Takes the world's memory, and that of its checkpoints, from `allocator` in place of the global one.
    ///
    /// It may be called on any thread that works on a step. It may refuse at any time, by returning null: the call
    /// that needed the memory then gives [`Error::OutOfMemory`], and the world stays usable.
    #[must_use]
    pub fn allocator(mut self, allocator: Arc<dyn GlobalAlloc + Send + Sync>) -> Self {
        self.allocator = Some(allocator);
        self
    }

    fn chosen_settings(&self) -> Result<Settings> {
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

    /// Creates the world.
    pub fn build(self) -> Result<World> {
        let settings = self.chosen_settings()?;
        let isa = Isa::new(self.backend).ok_or(Error::UnsupportedBackend(self.backend))?;
        let (memory, mut crew) = (Memory::new(self.allocator), Crew::new(1)?);
        crew.set_wake_threshold(WORTH_WAKING);
        let threads = self.executor.map_or(Threads::None, Threads::Lent);
        let mut world = World {
            store: new_store(&memory, settings)?,
            stepper: Stepper::new(&memory),
            isa,
            crew,
            threads,
            recorder: None,
            built_with: self.capacities,
        };
        if let Some(capacities) = self.capacities {
            limit_to(&mut world.store, capacities)?;
            take_store_memory(&mut world.store, &capacities)?;
            world.stepper.take_memory(&capacities)?;
        }
        world.set_workers(self.workers)?;
        Ok(world)
    }
}

impl Default for WorldBuilder {
    fn default() -> Self {
        Self {
            length_unit: None,
            settings: None,
            gravity: None,
            sleep: None,
            backend: Backend::Auto,
            workers: 1,
            capacities: None,
            executor: None,
            allocator: None,
        }
    }
}
