//! Reading and writing many bodies in one call.

use bytemuck::{Pod, Zeroable};
use talux_scheduler::FloatMode;

use super::World;
use super::bodies_edit::BodyEdit;
use super::edit::Edit;
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_TIME_STEP, MIN_TIME_STEP};
use crate::d3::def::{BodyDef, ShapeDef, check_pose, check_velocity};
use crate::d3::edit::bodies::{Placer, set_velocity_with, teleport_with, velocity_to};
use crate::d3::edit::lifecycle::{check_carrier, check_sensor};
use crate::d3::edit::placement::place_shape;
use crate::d3::math::{Pose, Vec3};
use crate::d3::store::{GROUND, Store};
use crate::def::BodyType;
use crate::world::bulk::{LONE_FIT_COST, bulk_reads, check_lengths};

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Velocity {
    /// Of the centre of mass, in m/s.
    pub linear: Vec3,
    /// About the world's axes, by the right hand, in rad/s.
    pub angular: Vec3,
}

impl Velocity {
    /// A velocity from its two parts.
    pub fn new(linear: impl Into<Vec3>, angular: impl Into<Vec3>) -> Self {
        Self { linear: linear.into(), angular: angular.into() }
    }
}

impl World {
    bulk_reads!(|bodies| |slot| bodies.pose(slot));

    /// Adds a body like `def` at each of `poses`, gives each one all of `shapes`, and writes their ids to `ids`.
    ///
    /// The result is that of [`create_body`](Self::create_body) and [`create_shape`](Self::create_shape) in a loop.
    ///
    /// # Errors
    /// If `poses` and `ids` differ in length, or any of those calls would be refused. Then nothing is added.
    pub fn create_bodies(
        &mut self,
        def: BodyDef,
        shapes: &[ShapeDef],
        poses: &[Pose],
        ids: &mut [BodyId],
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        let at = |pose: Pose| def.position(pose.position).rotation(pose.rotation);
        check_lengths(ids.len(), poses.len())?;
        poses.iter().try_for_each(|&pose| at(pose).checked(&self.store.settings).map(drop))?;
        for shape in shapes {
            shape.material.check()?;
            check_carrier(&shape.geometry, def.traits.kind)?;
            check_sensor(&shape.geometry, shape.sensor)?;
        }
        reserve(&mut self.store, &def, poses.len(), poses.len().saturating_mul(shapes.len()))?;
        for (&pose, id) in poses.iter().zip(ids) {
            *id = self.create_body(at(pose))?;
            shapes.iter().try_for_each(|shape| self.create_shape(*id, shape.clone()).map(drop))?;
        }
        Ok(())
    }

    /// [Teleports](super::BodyMut::set_pose) each body in `ids` to the pose in the same place, in order.
    ///
    /// Returns how many ids were skipped because they are stale or the ground's. Writing back what was read changes no
    /// bit, wakes nothing and keeps every contact.
    ///
    /// # Errors
    /// If the slices differ in length, or a pose that is not skipped is out of range. Then no body has changed.
    pub fn write_poses(&mut self, ids: &[BodyId], poses: &[Pose]) -> Result<usize> {
        self.write_all((ids, poses), BodyEdit::Pose, |_, _, pose| check_pose(pose), teleport_with)
    }

    /// Like [`write_poses`](Self::write_poses), but sets each body's [target pose](super::BodyMut::set_target_pose) for a
    /// step of `dt` seconds. A target that would take more than the world's greatest speed is out of range.
    pub fn write_target_poses(&mut self, ids: &[BodyId], targets: &[Pose], dt: f32) -> Result<usize> {
        check("the time step", dt, MIN_TIME_STEP, MAX_TIME_STEP)?;
        let checked = |store: &Store, slot, target| {
            let (linear, angular) = velocity_to(store, slot, check_pose(target)?, dt);
            checked_velocity(store, slot, Velocity { linear, angular })
        };
        self.write_all((ids, targets), |target| BodyEdit::Target(target, dt), checked, write_velocity)
    }

    /// Like [`write_poses`](Self::write_poses), for velocities.
    pub fn write_velocities(&mut self, ids: &[BodyId], velocities: &[Velocity]) -> Result<usize> {
        let edit = |Velocity { linear, angular }| BodyEdit::Velocity(linear, angular);
        self.write_all((ids, velocities), edit, checked_velocity, write_velocity)
    }

    /// Does what applying the `edit` of each value to its body would, but checks them all first. That effect is to `write` what
    /// has been `checked`, and no write may make a later check fail.
    #[inline(always)]
    fn write_all<T: Copy, U>(
        &mut self,
        (ids, values): (&[BodyId], &[T]),
        edit: impl Fn(T) -> BodyEdit,
        checked: impl Fn(&Store, u32, T) -> Result<U>,
        write: impl Fn(&mut Store, u32, U, Placer) -> bool,
    ) -> Result<usize> {
        let (_mode, store) = (FloatMode::standard(), &mut self.store);
        check_lengths(ids.len(), values.len())?;
        for (&id, &value) in ids.iter().zip(values) {
            writable(store, id).map(|slot| checked(store, slot, value)).transpose()?;
        }
        // No sleeper wakes twice, so the room for one edit is enough for all.
        store.events.reserve(store.graph.contacts.len() + store.bodies.asleep)?;

        let fits_all = ids.len() * LONE_FIT_COST > store.broad.awake.len();
        let (place, mut skipped, mut changed) = (if fits_all { place_mesh } else { place_shape }, 0, false);
        for (&id, &value) in ids.iter().zip(values) {
            let Some(slot) = writable(store, id) else {
                skipped += 1;
                continue;
            };
            changed |= write(store, slot, checked(store, slot, value)?, place);
            if let Some(recorder) = &mut self.recorder {
                recorder.edit(&Edit::Body(id, edit(value)));
            }
        }
        if changed && fits_all {
            self.stepper.fit_awake_boxes(store, self.host.isa);
        }
        Ok(skipped)
    }
}

/// The slot of a body, unless it is stale or the ground.
#[inline(always)]
fn writable(store: &Store, id: BodyId) -> Option<u32> {
    store.bodies.slots.find(id.to_bits()).filter(|&slot| slot != GROUND)
}

#[inline(always)]
fn checked_velocity(store: &Store, _: u32, velocity: Velocity) -> Result<Velocity> {
    check_velocity(velocity.linear, velocity.angular, &store.settings).map(|()| velocity)
}

#[inline(always)]
fn write_velocity(store: &mut Store, slot: u32, Velocity { linear, angular }: Velocity, place: Placer) -> bool {
    set_velocity_with(store, slot, (linear, angular), place)
}

/// Places only what the wide pass cannot: how a mesh's box is fitted depends on whether it turns.
fn place_mesh(store: &mut Store, shape: u32) {
    if store.shapes.is_mesh(shape) {
        place_shape(store, shape);
    }
}

/// Takes all the memory for so many more `bodies` like `def`, which have so many `shapes` between them.
fn reserve(store: &mut Store, def: &BodyDef, bodies: usize, shapes: usize) -> Result<()> {
    let slots = store.bodies.reserve(bodies)?;
    store.graph.reserve_bodies(slots)?;
    store.walks.reserve(slots)?;
    store.disturbed.reserve(slots)?;
    let slots = store.shapes.reserve(shapes)?;
    store.graph.reserve_shapes(slots)?;
    let fixed = store.shapes.fixed + if def.traits.kind == BodyType::Static { shapes } else { 0 };
    store.broad.reserve(fixed, store.shapes.slots.live + shapes - fixed, def.asleep || store.bodies.asleep > 0)?;
    store.events.reserve(store.graph.contacts.len() + store.bodies.asleep + bodies)
}
