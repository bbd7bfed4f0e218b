//! The plugin, written once for whichever dimension includes it. `sync.rs` reads as the list of what a step does.

mod body;
mod checkpoint;
mod collider;
mod debug;
mod events;
mod joint;
mod link;
mod physics;
mod query;
mod scene;
mod sync;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy_time::{Time, Virtual};

use super::dim::{self, Angular, Direction, Orientation, Vector, engine};
use crate::base::interpolation::{EasingSystems, InterpolationPlugin};
use crate::base::prelude::*;

pub mod prelude {
    pub use super::PhysicsPlugin;
    pub use super::body::*;
    pub use super::checkpoint::{PhysicsCheckpoint, PhysicsWorldExt};
    pub use super::collider::Collider;
    #[cfg(feature = "gizmos")]
    pub use super::debug::PhysicsDebugPlugin;
    pub use super::events::CollisionHit;
    pub use super::joint::Joint;
    pub use super::physics::{Gravity, Physics};
    pub use super::query::{QueryHit, SpatialQuery, SpatialQueryFilter};
}

/// The acceleration of free fall on Earth, in m/s².
const EARTH_GRAVITY: f32 = 9.81;

fn vector_out(vector: dim::EngineVector) -> Vector {
    Vector::from_array(vector.into())
}

/// Simulates every entity that has a [`RigidBody`](body::RigidBody), a [`Collider`](collider::Collider) or a
/// [`Joint`](joint::Joint).
///
/// It needs Bevy's `TimePlugin`, and shares each step among the threads of the `ComputeTaskPool`.
#[derive(Clone, Debug)]
pub struct PhysicsPlugin {
    schedule: InternedScheduleLabel,
    length_unit: f32,
    interpolates_all: bool,
}

impl Default for PhysicsPlugin {
    /// Takes a step in `FixedUpdate`.
    fn default() -> Self {
        Self::new(FixedUpdate)
    }
}

impl PhysicsPlugin {
    /// Takes a step whenever `schedule` runs, for as long as the `Time` resource then says.
    pub fn new(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), length_unit: 1.0, interpolates_all: false }
    }

    /// How many of your units make a metre, from 0.001 to 1000: 100 for pixels of a centimetre. The default gravity and
    /// the engine's tolerances follow it. Default: 1.
    #[must_use]
    pub fn with_length_unit(self, length_unit: f32) -> Self {
        Self { length_unit, ..self }
    }

    /// Gives every rigid body a [`TransformInterpolation`].
    #[must_use]
    pub fn interpolate_all(self) -> Self {
        Self { interpolates_all: true, ..self }
    }
}

impl Plugin for PhysicsPlugin {
    fn build(&self, app: &mut App) {
        let physics = physics::Physics::new(self.length_unit);
        if !app.world().contains_resource::<physics::Gravity>() {
            let strength = EARTH_GRAVITY * physics.world().settings().length_unit();
            app.insert_resource(physics::Gravity(Vector::NEG_Y * strength));
        }
        if self.interpolates_all {
            let added = app.try_register_required_components::<body::RigidBody, TransformInterpolation>();
            added.unwrap_or_else(|error| log::error!("`interpolate_all` has no effect: {error}"));
        }
        if !app.is_plugin_added::<InterpolationPlugin>() {
            app.add_plugins(InterpolationPlugin);
        }
        let is_paused = |time: Option<Res<Time<Virtual>>>| time.is_some_and(|time| time.is_paused());
        let while_paused = follow_edits.run_if(is_paused).before(EasingSystems);
        app.insert_resource(physics)
            .init_resource::<SubstepCount>()
            .add_message::<CollisionStart>()
            .add_message::<CollisionEnd>()
            .add_message::<events::CollisionHit>()
            .add_message::<JointBreak>()
            .add_message::<PhysicsError>()
            .add_observer(scene::note_addition)
            .add_observer(scene::note_removal)
            .add_systems(self.schedule, step.in_set(PhysicsSystems))
            .add_systems(RunFixedMainLoop, while_paused.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop));
    }
}

/// One exclusive system does it all. So no other can write between the reading and the writing back, and lose its edit.
fn step(world: &mut World) {
    let dt = world.get_resource::<Time>().map(Time::delta_secs);
    sync::run(world, dt);
}

/// No fixed step is taken while time is paused, but queries must still find what is spawned and moved.
fn follow_edits(world: &mut World) {
    sync::run(world, None);
}
