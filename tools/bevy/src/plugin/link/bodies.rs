//! Creates, places and destroys bodies.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bevy_ecs::entity::{Entity, EntityHashMap};
use bevy_ecs::system::Commands;
use bevy_math::DMat3;
use bevy_transform::components::Transform;
use talux::{BodyId, BodyType, Error, Result};

use super::super::engine::{BodyDef, Pose, World};
use super::super::prelude::RigidBody;
use super::super::scene::{BodyComponentsItem, Tree};
use super::super::{Angular, Vector, dim};
use super::{BAD_TRANSFORM, Editor};
use crate::base::components::Sleeping;
use crate::base::entity_of;
use crate::base::frame::Frame;

/// Where a position-based kinematic body is going.
#[derive(Clone, Copy)]
pub enum Course {
    /// It is to go there in the next step.
    Set(Pose),
    /// It went there in the last.
    Run(Pose),
}

#[derive(Clone)]
pub struct BodyLink {
    pub entity: Entity,
    pub id: BodyId,
    /// `None` for the static body of a collider that has no `RigidBody`.
    pub kind: Option<RigidBody>,
    pub is_enabled: bool,
    /// Whether the entity has `Sleeping`.
    pub is_sleeping: bool,
    pub transform: Transform,
    pub parent: Option<Arc<Frame>>,
    /// From the entity's own space to the body's, which has no scale. Only an edit changes it, and never a step.
    pub stretch: DMat3,
    /// What the components hold.
    pub velocity: (Vector, Angular),
    /// Whether the body has that velocity too. One that is static or disabled has none.
    pub has_velocity: bool,
    /// How many of its ancestors the simulation moves.
    depth: u32,
    /// The `Mass` and the `CenterOfMass` that it has been given, or `None` if its mass must be worked out again.
    pub mass: Option<(Option<f32>, Option<Vector>)>,
}

impl BodyLink {
    pub fn frame(&self) -> Frame {
        self.parent.as_deref().unwrap_or(&Frame::WORLD).then(&self.transform)
    }

    /// Whether the simulation writes its `Transform`.
    pub fn is_simulated(&self) -> bool {
        is_simulated(self.kind)
    }

    /// Whether it goes after its `Transform`.
    pub fn is_steered(&self) -> bool {
        self.kind == Some(RigidBody::KinematicPositionBased)
    }

    /// Makes the entity's `Sleeping` agree with the link.
    pub fn mark_sleep(&self, commands: &mut Commands) {
        let mut entity = commands.entity(self.entity);
        _ = if self.is_sleeping { entity.try_insert(Sleeping) } else { entity.try_remove::<Sleeping>() };
    }
}

fn is_simulated(kind: Option<RigidBody>) -> bool {
    matches!(kind, Some(RigidBody::Dynamic | RigidBody::Kinematic))
}

pub fn type_of(kind: Option<RigidBody>) -> BodyType {
    match kind {
        Some(RigidBody::Dynamic) => BodyType::Dynamic,
        Some(RigidBody::Kinematic | RigidBody::KinematicPositionBased) => BodyType::Kinematic,
        Some(RigidBody::Static) | None => BodyType::Static,
    }
}

fn stretch_of(frame: &Frame) -> DMat3 {
    DMat3::from_quat(dim::simulated(frame.rotation).conjugate()) * frame.affine.matrix3
}

fn pose_of(frame: &Frame) -> Result<Pose> {
    let pose = || Pose::new(dim::position_of(frame.affine.translation), dim::rotation_of(frame.rotation));
    frame.affine.is_finite().then(pose).ok_or(Error::Invalid(BAD_TRANSFORM))
}

#[derive(Clone, Default)]
pub struct Bodies {
    ids: EntityHashMap<BodyId>,
    by_slot: Vec<Option<BodyLink>>,
    /// The depths and slots of the bodies that have an ancestor which the simulation moves.
    riders: BTreeSet<(u32, u32)>,
    pub courses: BTreeMap<u32, Course>,
}

impl Bodies {
    pub fn get(&self, entity: Entity) -> Option<&BodyLink> {
        self.by_slot[self.slot(entity)? as usize].as_ref()
    }

    pub fn slot(&self, entity: Entity) -> Option<u32> {
        self.ids.get(&entity).map(|id| id.slot())
    }

    pub fn at(&mut self, slot: u32) -> Option<&mut BodyLink> {
        self.by_slot.get_mut(slot as usize)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = &BodyLink> {
        self.by_slot.iter().flatten()
    }

    /// The slots of the bodies that have an ancestor which the simulation moves, from the top down.
    pub fn riders(&self) -> Vec<u32> {
        self.riders.iter().map(|&(_, slot)| slot).collect()
    }

    /// Has the mass of an entity's body worked out again, since its shapes have changed.
    pub fn reweigh(&mut self, entity: Entity, editor: &mut Editor) {
        if let Some(link) = self.slot(entity).and_then(|slot| self.at(slot))
            && link.mass != Some((None, None))
        {
            link.mass = None;
            editor.edited.insert(entity);
        }
    }

    /// Makes, moves and destroys the bodies of the edited entities. Returns whether it made any.
    pub fn place(&mut self, editor: &mut Editor, teleported: &mut Vec<Entity>) -> bool {
        let (scene, mut has_made) = (editor.scene, false);
        for entity in editor.in_order(|entity| self.slot(entity)) {
            let is_body = |body: &BodyComponentsItem| body.kind.is_some() || scene.tree.body_of(entity).is_none();
            let Some(body) = scene.bodies.get(entity).ok().filter(is_body) else {
                self.destroy(entity, editor);
                continue;
            };
            let parent = scene.tree.parent_frame(entity).map(Arc::new);
            let frame = parent.as_deref().unwrap_or(&Frame::WORLD).then(body.transform);
            let placed = pose_of(&frame).and_then(|pose| match self.slot(entity) {
                Some(slot) => self.shift(slot, pose, &body, editor.world, teleported).map(|()| slot),
                None => self.create(entity, &frame, pose, &body, editor.world).inspect(|_| has_made = true),
            });
            if let Some(slot) = editor.errors.check(entity, "Transform", placed) {
                self.hang(slot, *body.transform, parent, &scene.tree);
            }
        }
        has_made
    }

    fn create(
        &mut self,
        entity: Entity,
        frame: &Frame,
        pose: Pose,
        body: &BodyComponentsItem,
        world: &mut World,
    ) -> Result<u32> {
        let kind = body.kind.copied();
        let def = BodyDef::new(type_of(kind)).position(pose.position).rotation(pose.rotation);
        let id = world.create_body(def.user_data(entity.to_bits()))?;
        let slot = id.slot() as usize;
        self.by_slot.resize(self.by_slot.len().max(slot + 1), None);
        // A link is still in this slot if its body was destroyed through the engine's own API.
        if let Some(orphan) = self.by_slot[slot].as_ref().map(|link| link.entity) {
            self.unlink(orphan);
        }
        self.ids.insert(entity, id);
        self.by_slot[slot] = Some(BodyLink {
            entity,
            id,
            kind,
            is_enabled: true,
            is_sleeping: false,
            transform: *body.transform,
            parent: None,
            stretch: stretch_of(frame),
            velocity: Default::default(),
            has_velocity: false,
            depth: 0,
            mass: Some((None, None)),
        });
        Ok(id.slot())
    }

    /// Passes on the parts of a pose that have been edited. The others keep the precision that they have in the engine.
    fn shift(
        &mut self,
        slot: u32,
        pose: Pose,
        components: &BodyComponentsItem,
        world: &mut World,
        teleported: &mut Vec<Entity>,
    ) -> Result<()> {
        let Some(link) = &self.by_slot[slot as usize] else { return Ok(()) };
        let (was, mut body) = (pose_of(&link.frame())?, world.body_mut(link.id)?);
        if pose == was {
            return Ok(());
        }
        if components.kind == Some(&RigidBody::KinematicPositionBased) && !components.is_disabled {
            self.courses.insert(slot, Course::Set(pose));
            return Ok(());
        }
        if pose.position != was.position {
            body.set_position(pose.position)?;
            teleported.extend(link.is_simulated().then_some(link.entity));
        }
        if pose.rotation != was.rotation {
            body.set_rotation(pose.rotation)?;
        }
        self.courses.remove(&slot);
        Ok(())
    }

    /// Records where a body hangs in its hierarchy.
    fn hang(&mut self, slot: u32, transform: Transform, parent: Option<Arc<Frame>>, tree: &Tree) {
        let Some(link) = &mut self.by_slot[slot as usize] else { return };
        let depth = tree.lineage(link.entity).skip(1).filter(|&(.., kind)| is_simulated(kind)).count() as u32;
        self.riders.remove(&(link.depth, slot));
        self.riders.extend((depth > 0).then_some((depth, slot)));
        link.depth = depth;
        if link.transform != transform || link.parent != parent {
            (link.transform, link.parent) = (transform, parent);
            link.stretch = stretch_of(&link.frame());
        }
    }

    fn unlink(&mut self, entity: Entity) -> Option<BodyId> {
        let id = self.ids.remove(&entity)?;
        let link = self.by_slot[id.slot() as usize].take()?;
        self.riders.remove(&(link.depth, id.slot()));
        self.courses.remove(&id.slot());
        Some(id)
    }

    fn destroy(&mut self, entity: Entity, Editor { world, edited, errors, .. }: &mut Editor) {
        let Some(body) = self.unlink(entity).and_then(|id| world.body(id).ok()) else { return };
        // Its shapes and joints go with it, so their entities need a visit.
        let shapes = body.shapes().filter_map(|id| Some(world.shape(id).ok()?.user_data()));
        let joints = body.joints().filter_map(|id| Some(world.joint(id).ok()?.user_data()));
        edited.extend(shapes.chain(joints).filter_map(entity_of));
        errors.check(entity, "removal", world.destroy_body(body.id()));
    }

    /// The slots of those of these entities that have bodies, in order and once each.
    pub fn sorted_slots(&self, entities: impl Iterator<Item = Entity>) -> Vec<u32> {
        let mut slots: Vec<_> = entities.filter_map(|entity| self.slot(entity)).collect();
        slots.sort_unstable();
        slots.dedup();
        slots
    }
}
