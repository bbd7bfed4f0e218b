//! Passes motion between the components and the engine: velocities and loads in, and all that a step has moved out.

use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use talux::Result;

use super::super::engine::{BodyMut, Pose, Velocity, World};
use super::super::prelude::*;
use super::super::{Angular, Vector, dim, vector_out};
use super::Editor;
use super::bodies::{Bodies, BodyLink, Course};
use crate::base::error::Errors;
use crate::base::frame::Frame;
use crate::base::interpolation::Easing;

impl Bodies {
    /// Passes on the velocities that have been edited. Returns the slots of the bodies that it visited.
    pub fn speed(&mut self, Editor { world, scene, errors, edited }: &mut Editor) -> Vec<u32> {
        let slots = self.sorted_slots(scene.sped().chain(edited.iter().copied()));
        for &slot in &slots {
            let Some(link) = self.at(slot) else { continue };
            let (linear, angular) = scene.velocities.get(link.entity).unwrap_or_default();
            let was = link.velocity;
            link.velocity = (linear.map_or(was.0, |it| it.0), angular.map_or(was.1, |it| it.0));
            if link.is_simulated()
                && link.is_enabled
                && let Ok(mut body) = world.body_mut(link.id)
            {
                let (is_due, (linear, angular)) = (!std::mem::replace(&mut link.has_velocity, true), link.velocity);
                if is_due || linear != was.0 {
                    errors.check(link.entity, "LinearVelocity", body.set_velocity(linear.to_array()));
                }
                if is_due || angular != was.1 {
                    errors.check(link.entity, "AngularVelocity", body.set_angular_velocity(dim::angular_in(angular)));
                }
            }
        }
        slots
    }

    /// Gives each position-based body the velocity that takes it to its transform in `dt` seconds, or stops it.
    pub fn steer(&mut self, world: &mut World, dt: f32, errors: &Errors) {
        for (slot, course) in std::mem::take(&mut self.courses) {
            let Some(link) = self.at(slot).filter(|link| link.is_steered()) else { continue };
            let (entity, Ok(mut body)) = (link.entity, world.body_mut(link.id)) else { continue };
            match course {
                Course::Set(pose) if body.set_target_pose(pose, dt).is_ok() => {
                    self.courses.insert(slot, Course::Run(pose));
                }
                // It has arrived, or it has farther to go than the world's greatest speed allows.
                Course::Set(pose) | Course::Run(pose) => _ = errors.check(entity, "Transform", halt(&mut body, pose)),
            }
        }
    }
}

fn halt(body: &mut BodyMut, pose: Pose) -> Result<()> {
    body.set_velocity(Vector::ZERO.to_array())?.set_angular_velocity(dim::angular_in(Angular::default()))?;
    body.set_pose(pose).map(drop)
}

#[derive(SystemParam)]
pub struct Loads<'w, 's> {
    forces: Query<'w, 's, (Entity, Ref<'static, ExternalForce>)>,
    impulses: Query<'w, 's, (Entity, &'static mut ExternalImpulse), Changed<ExternalImpulse>>,
}

impl Loads<'_, '_> {
    pub fn apply_impulses(&mut self, bodies: &Bodies, world: &mut World, errors: &Errors) {
        let taken = self
            .impulses
            .iter_mut()
            .filter_map(|(entity, mut impulse)| Some((entity, impulse.replace_if_neq(ExternalImpulse::default())?)));
        for (link, it) in by_slot(bodies, taken) {
            let applied = world.body_mut(link.id).and_then(|mut body| {
                body.apply_impulse(it.impulse.to_array())?;
                body.apply_angular_impulse(dim::angular_in(it.torque_impulse)).map(drop)
            });
            errors.check(link.entity, "ExternalImpulse", applied);
        }
    }

    pub fn apply_forces(&self, bodies: &Bodies, world: &mut World, errors: &Errors) {
        for (link, it) in by_slot(bodies, self.forces.iter().filter(|(_, it)| **it != ExternalForce::default())) {
            let applied = world.body_mut(link.id).and_then(|mut body| {
                body.apply_force(it.force.to_array())?.apply_torque(dim::angular_in(it.torque)).map(drop)
            });
            // A bad force is refused in every step, and reported in the first.
            if it.is_changed() {
                errors.check(link.entity, "ExternalForce", applied);
            }
        }
    }

    /// Takes back the forces of a step that was refused, which would otherwise add up.
    pub fn withdraw_forces(&self, bodies: &Bodies, world: &mut World) {
        for (link, _) in by_slot(bodies, self.forces.iter()) {
            _ = world.body_mut(link.id).and_then(|mut body| body.clear_forces().map(drop));
        }
    }
}

fn by_slot<T>(bodies: &Bodies, loads: impl Iterator<Item = (Entity, T)>) -> Vec<(&BodyLink, T)> {
    let mut loads: Vec<_> = loads.filter_map(|(entity, load)| Some((bodies.get(entity)?, load))).collect();
    loads.sort_unstable_by_key(|(link, _)| link.id.slot());
    loads
}

type Motion = (&'static mut Transform, Option<&'static mut LinearVelocity>, Option<&'static mut AngularVelocity>);

/// The components to which motion is written.
#[derive(SystemParam)]
pub struct Movers<'w, 's> {
    motions: Query<'w, 's, Motion, Allow<Disabled>>,
}

impl Movers<'_, '_> {
    /// Writes to their components the motion of the awake bodies, and of any `others`, which are given by slot.
    pub fn follow(&mut self, mut others: Vec<u32>, bodies: &mut Bodies, world: &World, commands: &mut Commands) {
        let awake = world.body_columns().awake();
        for ((id, pose), velocity) in awake.ids().zip(awake.poses()).zip(awake.velocities()) {
            if let Some(link) = bodies.at(id.slot()).filter(|link| link.id == id) {
                link.record(pose, velocity, true, commands);
            }
        }
        others.retain(|&slot| {
            let Some(link) = bodies.at(slot) else { return false };
            let Some(body) = world.body(link.id).ok().filter(|body| !body.is_awake()) else { return false };
            link.record(body.pose(), Velocity::new(body.velocity(), body.angular_velocity()), false, commands)
        });
        // A second pass, because a processor stalls when it copies a whole transform that it has only just stored in parts.
        for slot in awake.ids().map(|id| id.slot()).chain(others) {
            if let Some(link) = bodies.at(slot) {
                self.write(link);
            }
        }
    }

    /// Writes what a link remembers to the components.
    #[inline]
    fn write(&mut self, link: &BodyLink) {
        let Ok((mut transform, linear, angular)) = self.motions.get_mut(link.entity) else { return };
        transform.set_if_neq(link.transform);
        linear.map(|mut it| it.set_if_neq(LinearVelocity(link.velocity.0)));
        angular.map(|mut it| it.set_if_neq(AngularVelocity(link.velocity.1)));
    }

    /// Puts back the motion that a link remembers, after a rollback.
    pub fn rewind(&mut self, link: &BodyLink, easings: &mut Query<&mut Easing>) {
        self.write(link);
        if let Ok(mut easing) = easings.get_mut(link.entity) {
            easing.forget();
        }
    }

    /// Keeps a body where it is in the world, though its parent is now in another frame.
    pub fn rehang(&mut self, link: &mut BodyLink, parent: Frame, world: &World) {
        let Ok(body) = world.body(link.id) else { return };
        if let Some(transform) = link.transform_under(&parent, body.pose()) {
            (link.transform, link.parent) = (transform, Some(Arc::new(parent)));
            self.write(link);
        }
    }
}

impl BodyLink {
    /// Takes in what the engine has. Returns whether it is a body that can move.
    #[inline(always)]
    fn record(&mut self, pose: Pose, velocity: Velocity, is_awake: bool, commands: &mut Commands) -> bool {
        let moves = self.is_enabled && !matches!(self.kind, None | Some(RigidBody::Static));
        if moves {
            self.velocity = (vector_out(velocity.linear), dim::angular_out(velocity.angular));
        }
        if moves && self.is_simulated() {
            if let Some(parent) = &self.parent {
                self.transform = self.transform_under(parent, pose).unwrap_or(self.transform);
            } else {
                let Transform { translation, rotation, .. } = &mut self.transform;
                *translation = dim::translation_at(pose.position, translation.as_dvec3()).as_vec3();
                *rotation = dim::quaternion_at(pose.rotation, rotation.as_dquat()).as_quat();
            }
        }
        if self.is_sleeping != (moves && !is_awake) {
            self.is_sleeping = !self.is_sleeping;
            self.mark_sleep(commands);
        }
        moves
    }

    /// The transform that puts the entity at a pose, under a parent in this frame.
    fn transform_under(&self, parent: &Frame, pose: Pose) -> Option<Transform> {
        let frame = self.frame();
        let translation = dim::translation_at(pose.position, frame.affine.translation);
        parent.local(translation, dim::quaternion_at(pose.rotation, frame.rotation), &self.transform)
    }
}
