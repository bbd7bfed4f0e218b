//! The public API, a file per noun.

mod batch;
mod bodies;
mod bodies_edit;
mod builder;
mod bulk;
mod chains;
mod characters;
mod columns;
mod contacts;
mod controls;
mod draw;
mod drives;
pub(crate) mod edit;
mod events;
mod fan;
mod fixed_step;
mod joints;
mod joints_edit;
mod journal;
mod particles;
pub(crate) mod particles_edit;
mod queries;
mod saving;
mod shapes;
mod shapes_edit;
mod stats;
mod water;

use std::fmt;

use crate::base::error::Result;
use crate::d2::def::{Capacities, Settings};
use crate::d2::math::Vec2;
use crate::d2::step::Stepper;
use crate::d2::store::Store;
use crate::host::{Host, check_step, host_methods};
use crate::saving::journal::{Recorder, record_jump, record_step};
pub use batch::{Member, WorldBatch};
pub use bodies::Body;
pub use bodies_edit::BodyMut;
pub use builder::WorldBuilder;
pub use bulk::Velocity;
pub use characters::{Character, CharacterMut};
pub use columns::{BodyColumns, ContactColumns, JointColumns};
pub use contacts::{Contact, ContactPoint};
pub use draw::{BodyState, Draw, DrawLayers, DrawnContact, DrawnJoint, DrawnShape};
pub use draw::{DrawnCharacter, DrawnParticle, DrawnWater};
use edit::Edit;
pub use events::{Event, Hit};
pub use fixed_step::FixedStep;
pub use joints::Joint;
pub use joints_edit::JointMut;
pub use particles::Particle;
pub use queries::CastHit;
pub use saving::{Checkpoint, CheckpointRing, Journal, Replay};
pub use shapes::Shape;
pub use shapes_edit::ShapeMut;
pub use water::{Water, WaterMut};

/// Bodies, their shapes and joints, and all that is needed to step them.
///
/// ```
/// use talux::{BodyDef, Geometry, World};
///
/// let mut world = World::new();
/// world.create_shape(world.ground(), Geometry::segment([-10.0, 0.0], [10.0, 0.0])?)?;
/// let ball = world.create_body(BodyDef::dynamic().position([0.0, 4.0]))?;
/// world.create_shape(ball, Geometry::circle(0.5)?)?;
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
    /// The capacities that it took all the memory for.
    built_with: Option<Capacities>,
}

impl World {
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
        self.apply(&Edit::Settings(settings)).map(drop)
    }

    /// Changes [`Settings::gravity`].
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) -> Result<()> {
        self.set_settings(Settings { gravity: gravity.into(), ..self.settings() })
    }

    /// The most that the world may hold, if it was built with capacities or has loaded a state that has them.
    pub fn capacities(&self) -> Option<Capacities> {
        self.store.capacities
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
