//! The choices that are made when a world is created.

use talux_scheduler::FloatMode;

use super::World;
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::d2::def::{Capacities, Settings, setters};
use crate::d2::edit::capacity::{limit_to, take_store_memory};
use crate::d2::edit::lifecycle::new_store;
use crate::d2::math::Vec2;
use crate::d2::step::Stepper;
use crate::host::{Choices, Host, builder_methods};

/// Describes a [`World`].
#[derive(Clone, Default)]
pub struct WorldBuilder {
    choices: Choices<Vec2>,
    capacities: Option<Capacities>,
}

impl WorldBuilder {
    builder_methods!(Vec2);

    setters! {
        /// Fixes the most that the world may hold. It then takes all its memory when it is built, and no step or edit
        /// allocates. Default: it grows as it needs to.
        capacities: Capacities => capacities;
    }

    /// Creates the world.
    pub fn build(self) -> Result<World> {
        let _mode = FloatMode::standard();
        let (settings, memory, host) = self.choices.realize()?;
        World::empty(settings, &memory, host, self.capacities)
    }
}

impl World {
    /// An empty world that is built as this one is.
    pub(super) fn empty_twin(&self) -> Result<Self> {
        let (_mode, memory) = (FloatMode::standard(), self.store.memory.for_another_world());
        Self::empty(self.settings(), &memory, self.host.for_another_world()?, self.built_with)
    }

    fn empty(settings: Settings, memory: &Memory, host: Host, built_with: Option<Capacities>) -> Result<Self> {
        let (store, stepper) = (new_store(memory, settings)?, Stepper::new(memory));
        let mut world = Self { store, stepper, host, recorder: None, built_with };
        if let Some(capacities) = built_with {
            limit_to(&mut world.store, capacities)?;
            take_store_memory(&mut world.store, &capacities)?;
            world.stepper.take_memory(&capacities)?;
        }
        Ok(world)
    }
}
