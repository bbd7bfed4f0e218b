//! Passes motion between the components and the engine: velocities and loads in, and all that a step has moved out.

use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_transform::components::Transform;
use talux::Result;

use super::super::engine::{Body, BodyMut, Pose, World};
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
    /// Writes the motion of the bodies in these slots to their components.
    pub fn follow(
        &mut self,
        slots: impl Iterator<Item = u32>,
        bodies: &mut Bodies,
        world: &World,
        commands: &mut Commands,
    ) {
        for slot in slots {
            let Some(link) = bodies.at(slot) else { continue };
            let Ok(body) = world.body(link.id) else { continue };
            let moves = link.is_enabled && !matches!(link.kind, None | Some(RigidBody::Static));
            if moves {
                link.velocity = (vector_out(body.velocity()), dim::angular_out(body.angular_velocity()));
                if link.is_simulated() {
                    link.transform = local_transform(link, body, link.parent.as_deref()).unwrap_or(link.transform);
                }
                self.write(link);
            }
            if link.is_sleeping != (moves && !body.is_awake()) {
                link.is_sleeping = !link.is_sleeping;
                link.mark_sleep(commands);
            }
        }
    }

    /// Writes what a link remembers to the components.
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
    pub fn rehang(&mut self, link: &mut BodyLink, parent: Option<Frame>, world: &World) {
        let Ok(body) = world.body(link.id) else { return };
        if let Some(transform) = local_transform(link, body, parent.as_ref()) {
            (link.transform, link.parent) = (transform, parent.map(Arc::new));
            self.write(link);
        }
    }
}

/// The transform that puts a link's entity where its body is, under a parent in this frame.
#[inline]
fn local_transform(link: &BodyLink, body: Body, parent: Option<&Frame>) -> Option<Transform> {
    let (pose, was) = (body.pose(), &link.transform);
    let Some(parent) = parent else {
        let translation = dim::translation_at(pose.position, was.translation.as_dvec3()).as_vec3();
        let rotation = dim::quaternion_at(pose.rotation, was.rotation.as_dquat()).as_quat();
        return Some(Transform { translation, rotation, ..*was });
    };
    let frame = link.frame();
    let translation = dim::translation_at(pose.position, frame.affine.translation);
    parent.local(translation, dim::quaternion_at(pose.rotation, frame.rotation), was)
}
