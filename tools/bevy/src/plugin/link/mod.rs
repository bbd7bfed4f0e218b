//! Ties entities to the engine's bodies, shapes and joints, and brings those into line with the components.
//!
//! A link remembers what it last gave the engine or took from it, and passes on only what differs. So visiting an entity that
//! has not changed alters no bit, which is what lets a rollback visit them all.

mod bodies;
mod colliders;
mod joints;
mod motion;
mod tuning;

use bevy_ecs::entity::{Entity, EntityIndexSet};

pub use self::bodies::Bodies;
use self::colliders::Colliders;
use self::joints::Joints;
pub use self::motion::{Loads, Movers};
use super::engine;
use super::scene::Scene;
use crate::base::collisions::Collisions;
use crate::base::error::Errors;

pub const BAD_TRANSFORM: &str = "its transform and its ancestors' must be finite, and their rotations not zero";

#[derive(Clone, Default)]
pub struct Links {
    pub bodies: Bodies,
    pub colliders: Colliders,
    pub joints: Joints,
    pub collisions: Collisions,
}

/// What is at hand while edits are passed on.
pub struct Editor<'a, 'w, 's> {
    pub world: &'a mut engine::World,
    pub scene: &'a Scene<'w, 's>,
    pub errors: &'a Errors,
    /// The entities to visit. A stage may add to them, for the stages after it.
    pub edited: EntityIndexSet,
}

impl Editor<'_, '_, '_> {
    /// The edited entities: first those that have a slot in the engine, by that, and then the new ones as they came.
    ///
    /// The order of a query depends on the history of the archetypes, which a rollback does not restore.
    fn in_order(&self, slot: impl Fn(Entity) -> Option<u32>) -> Vec<Entity> {
        let mut entities: Vec<_> = self.edited.iter().copied().collect();
        entities.sort_by_cached_key(|&entity| slot(entity).unwrap_or(u32::MAX));
        entities
    }
}

impl Links {
    /// Every entity that has something in the engine, in the order of the slots.
    pub fn entities<'a>(&'a self, world: &'a engine::World) -> impl Iterator<Item = Entity> {
        let bodies = world.bodies().map(|body| body.user_data());
        let parts = world.shapes().map(|shape| shape.user_data()).chain(world.joints().map(|joint| joint.user_data()));
        bodies.chain(parts).filter_map(crate::base::entity_of).chain(self.joints.waiting())
    }
}
