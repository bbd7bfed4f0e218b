//! The resources: the engine's world, and gravity.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use talux::ShapeId;

use super::link::Links;
use super::{Vector, engine};
use crate::base::entity_of;
use crate::base::error::Errors;
use crate::base::executor::ComputeThreads;

/// The acceleration of free fall. Default: 9.81 m/s² down y, in the plugin's unit of length.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource)]
pub struct Gravity(pub Vector);

/// The engine's world, and which of its things each entity is. It has the components as the last step read them.
#[derive(Resource)]
pub struct Physics {
    pub(super) world: engine::World,
    pub(super) links: Links,
    pub(super) errors: Errors,
    /// The entities that have gained or lost a component since the last step, in the order in which they did.
    pub(super) pending: Vec<Entity>,
}

impl Physics {
    pub(super) fn new(length_unit: f32) -> Self {
        let builder = engine::World::builder().executor(Arc::new(ComputeThreads));
        let world = builder.workers(ComputeThreads::most_workers()).length_unit(length_unit).build();
        let errors = Errors::default();
        let world = errors.check(None, "length unit", world).unwrap_or_default();
        Self { world, links: Links::default(), errors, pending: Vec::new() }
    }

    /// The engine's world, for its hash, contacts, counters and all else that has no component.
    pub fn world(&self) -> &engine::World {
        &self.world
    }

    /// The same, for its settings, explosions and the like. The next step writes what moves to the components.
    ///
    /// Leave stepping and restoring to [`PhysicsWorldExt`](super::checkpoint::PhysicsWorldExt). The user data of bodies,
    /// shapes and joints holds their entities, so leave it zero on any that you make here.
    pub fn world_mut(&mut self) -> &mut engine::World {
        &mut self.world
    }

    /// An entity's body, for its mass, centre of mass and contacts.
    pub fn body(&self, entity: Entity) -> Option<engine::Body<'_>> {
        self.world.body(self.links.bodies.get(entity)?.id).ok()
    }

    /// The shapes of an entity's collider.
    pub fn shapes(&self, entity: Entity) -> &[ShapeId] {
        self.links.colliders.shapes(entity)
    }

    /// An entity's joint, for its angle, speed and forces.
    pub fn joint(&self, entity: Entity) -> Option<engine::Joint<'_>> {
        self.world.joint(self.links.joints.id(entity)?).ok()
    }

    /// The entity whose collider a shape belongs to.
    pub fn collider_of(&self, shape: ShapeId) -> Option<Entity> {
        entity_of(self.world.shape(shape).ok()?.user_data())
    }
}
