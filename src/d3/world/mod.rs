//! The public API, a file per noun.

mod batch;
mod bodies;
mod bodies_edit;
mod bulk;
mod casts;
mod characters;
mod columns;
mod contacts;
mod controls;
mod drives;
mod edit;
mod events;
mod fixed_step;
mod joints;
mod joints_edit;
mod journal;
mod overlaps;
mod saving;
mod shapes;

use std::fmt;

use talux_scheduler::FloatMode;

use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::base::id::{BodyId, JointId, ShapeId};
use crate::counters::Counters;
use crate::d3::def::Settings;
use crate::d3::edit::lifecycle::new_store;
use crate::d3::math::Vec3;
use crate::d3::step::Stepper;
use crate::d3::store::Store;
use crate::host::{Choices, Host, builder_methods, check_step, host_methods};
use crate::saving::journal::{Recorder, record_jump, record_step};
pub use batch::{Member, WorldBatch};
pub use bodies::Body;
pub use bodies_edit::BodyMut;
pub use bulk::Velocity;
pub use casts::CastHit;
pub use characters::{Character, CharacterMut};
pub use columns::{BodyColumns, ContactColumns, JointColumns};
pub use contacts::{Contact, ContactPoint};
use edit::Edit;
pub use events::{Event, Hit};
pub use fixed_step::FixedStep;
pub use joints::Joint;
pub use joints_edit::JointMut;
pub use overlaps::ClosestPoint;
pub use saving::{Checkpoint, CheckpointRing, Journal, Replay};
pub use shapes::{Shape, ShapeMut};

/// Bodies in three dimensions, their shapes and joints, and all that is needed to step them.
///
/// ```
/// use talux::d3::{BodyDef, Geometry, World};
///
/// let mut world = World::new();
/// world.create_shape(world.ground(), Geometry::cuboid(10.0, 1.0, 10.0)?.translated([0.0, -1.0, 0.0])?)?;
/// let ball = world.create_body(BodyDef::dynamic().position([0.0, 4.0, 0.0]))?;
/// world.create_shape(ball, Geometry::sphere(0.5)?)?;
/// for _ in 0..120 {
///     world.step(1.0 / 60.0, 4)?;
/// }
/// assert!((world.body(ball)?.position().y - 0.5).abs() < 0.001);
/// # Ok::<(), talux::Error>(())
/// ```
pub struct World {
    store: Store,
    stepper: Stepper,
    host: Host,
    recorder: Option<Recorder<Self>>,
}

/// Describes a [`World`].
#[derive(Clone, Default)]
pub struct WorldBuilder {
    choices: Choices<Vec3>,
}

impl WorldBuilder {
    builder_methods!(Vec3);

    /// Creates the world.
    pub fn build(self) -> Result<World> {
        let _mode = FloatMode::standard();
        let (settings, memory, host) = self.choices.realize()?;
        World::empty(settings, &memory, host)
    }
}

impl World {
    fn empty(settings: Settings, memory: &Memory, host: Host) -> Result<Self> {
        Ok(Self { store: new_store(memory, settings)?, stepper: Stepper::new(memory), host, recorder: None })
    }

    /// An empty world that is built as this one is.
    fn empty_twin(&self) -> Result<Self> {
        let (_mode, memory) = (FloatMode::standard(), self.store.memory.for_another_world());
        Self::empty(self.settings(), &memory, self.host.for_another_world()?)
    }

    /// An empty world with default [`Settings`], on the fastest back end and on the caller's thread alone.
    pub fn new() -> Self {
        Self::builder().build().expect("the defaults are valid, and the global allocator has a few kilobytes")
    }

    /// Starts to describe a world.
    pub fn builder() -> WorldBuilder {
        WorldBuilder::default()
    }

    /// Advances the world by `dt` seconds, in `substeps` equal parts. Four substeps at 60 Hz suit most games.
    ///
    /// # Errors
    /// `dt` must be from 1e-6 to 10, and `substeps` from 1 to 64. If the allocator refuses, no body has moved.
    pub fn step(&mut self, dt: f32, substeps: u32) -> Result<()> {
        self.run_step(dt, substeps, false)?;
        record_step(self, dt, substeps);
        Ok(())
    }

    fn run_step(&mut self, dt: f32, substeps: u32, frozen: bool) -> Result<()> {
        check_step(dt, substeps)?;
        self.run_phases(dt, substeps, frozen)
    }

    fn run_phases(&mut self, dt: f32, substeps: u32, frozen: bool) -> Result<()> {
        let outcome = self.host.run(dt, substeps, frozen, |step| self.stepper.step(&mut self.store, step));
        // Contacts may have begun or ended before memory ran out, and a replay would not stop there.
        outcome.inspect_err(|_| record_jump(self))
    }

    /// How the world behaves.
    pub fn settings(&self) -> Settings {
        self.store.settings
    }

    /// Changes how the world behaves. A change of gravity wakes the bodies that feel it.
    pub fn set_settings(&mut self, settings: Settings) -> Result<()> {
        self.apply(Edit::Settings(settings)).map(drop)
    }

    /// Changes [`Settings::gravity`].
    pub fn set_gravity(&mut self, gravity: impl Into<Vec3>) -> Result<()> {
        self.set_settings(Settings { gravity: gravity.into(), ..self.settings() })
    }

    /// Destroys every body, shape and joint. The ground, the settings and the memory stay.
    ///
    /// Old ids stay stale, and the next step reports the end of each contact.
    pub fn clear(&mut self) -> Result<()> {
        self.apply(Edit::Clear).map(drop)
    }

    /// Whether `id` names a body of this world that has not been destroyed.
    pub fn contains_body(&self, id: BodyId) -> bool {
        self.body(id).is_ok()
    }

    /// Whether `id` names a shape of this world that has not been destroyed.
    pub fn contains_shape(&self, id: ShapeId) -> bool {
        self.shape(id).is_ok()
    }

    /// Whether `id` names a joint of this world that has not been destroyed.
    pub fn contains_joint(&self, id: JointId) -> bool {
        self.joint(id).is_ok()
    }

    /// Counts what the world holds. It walks every body and contact to find the islands, so it is not for hot loops.
    pub fn counters(&self) -> Counters {
        let (candidate_pairs, refined_bodies) = (self.stepper.candidate_pairs(), self.stepper.refined_bodies());
        let (characters, bytes) = (self.store.characters.walkers.len(), self.store.memory.bytes());
        Counters { characters, candidate_pairs, refined_bodies, bytes, ..Counters::of(&self.store) }
    }

    host_methods!();
}

impl Default for World {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for World {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.host.describe(self.counters(), formatter)
    }
}
