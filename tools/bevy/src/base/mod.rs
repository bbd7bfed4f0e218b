//! What no dimension changes.

pub mod collisions;
pub mod components;
pub mod error;
pub mod executor;
pub mod frame;
pub mod interpolation;
pub mod lines;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;

/// What both dimensions export.
pub mod prelude {
    pub use talux::{CombineRule, Motor, Spring};

    pub use super::collisions::{CollidingEntities, CollisionEnd, CollisionEventsEnabled, CollisionStart};
    pub use super::components::*;
    pub use super::error::PhysicsError;
    pub use super::interpolation::TransformInterpolation;
    pub use super::lines::Depicted;
    #[cfg(feature = "gizmos")]
    pub use super::lines::PhysicsGizmos;
    pub use super::{JointBreak, PhysicsSystems, SubstepCount};
}

/// The set of the one system that reads the components, takes a step and writes the results back.
///
/// Order a system before it to act on this step, or after it to see this step's results. Give it a run condition to pause
/// physics alone.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PhysicsSystems;

/// The number of equal parts in which a step is solved, from 1 to 64. Default: 4.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Resource)]
pub struct SubstepCount(pub u32);

impl Default for SubstepCount {
    fn default() -> Self {
        Self(4)
    }
}

/// A joint's load has passed its threshold. It is written as a message, and triggered on the joint's entity.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq, Eq)]
pub struct JointBreak {
    /// The entity that has the joint, and now [`JointBroken`](components::JointBroken) too.
    pub entity: Entity,
}

/// The entity that a body, a shape or a joint stands for, from its user data.
pub fn entity_of(user_data: u64) -> Option<Entity> {
    Entity::try_from_bits(user_data)
}
