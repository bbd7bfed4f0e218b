//! Reading and writing many bodies in one call.

use bytemuck::{Pod, Zeroable};
use talux_scheduler::FloatMode;

use super::World;
use super::bodies_edit::BodyEdit;
use super::edit::Edit;
use crate::base::error::{Result, check};
use crate::base::id::BodyId;
use crate::base::limits::{MAX_TIME_STEP, MIN_TIME_STEP};
use crate::d2::def::{BodyDef, ShapeDef};
use crate::d2::edit::bodies::{teleport, teleport_quiet_run};
use crate::d2::edit::forces::set_velocity;
use crate::d2::edit::lifecycle::{reserve_bodies, reserve_shapes};
use crate::d2::edit::placement::place_shape;
use crate::d2::edit::targets::aim_all;
use crate::d2::math::{Pose, Vec2};
use crate::d2::store::{GROUND, Store};
use crate::edit::for_each_shape;
use crate::world::bulk::{LONE_FIT_COST, bulk_reads, check_lengths};

/// How a body moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Velocity {
    /// Of the centre of mass, in m/s.
    pub linear: Vec2,
    /// Counter-clockwise, in rad/s.
    pub angular: f32,
}

impl Velocity {
    /// A velocity from its two parts.
    pub fn new(linear: impl Into<Vec2>, angular: f32) -> Self {
        Self { linear: linear.into(), angular }
    }
}

/// The slot of a body, unless it is stale or the ground.
#[inline(always)]
fn writable(store: &Store, id: &BodyId) -> Option<u32> {
    store.bodies.slots.find(id.to_bits()).filter(|&slot| slot != GROUND)
}

impl World {
    bulk_reads!(|bodies| bodies.poses());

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
        check_lengths(ids.len(), poses.len())?;
        poses.iter().try_for_each(|&pose| BodyDef { pose, ..def }.check(&self.store.settings))?;
        shapes.iter().try_for_each(ShapeDef::check)?;
        reserve_bodies(&mut self.store, poses.len())?;
        reserve_shapes(&mut self.store, poses.len().saturating_mul(shapes.len()), def.traits.kind)?;
        self.store.shapes.hulls.reserve(poses.len().saturating_mul(shapes.len()))?;
        self.store.reserve_edit_series(poses.len())?;
        for (&pose, id) in poses.iter().zip(ids) {
            *id = self.create_body(BodyDef { pose, ..def })?;
            shapes.iter().try_for_each(|&shape| self.create_shape(*id, shape).map(drop))?;
        }
        Ok(())
    }

    /// [Teleports](crate::BodyMut::set_pose) each body in `ids` to the pose in the same place, in order.
    ///
    /// Returns how many ids were skipped because they are stale or the ground's. Writing back what was read changes no
    /// bit, wakes nothing and keeps every contact.
    ///
    /// # Errors
    /// If the slices differ in length, or a pose that is not skipped is out of range. Then no body has changed.
    pub fn write_poses(&mut self, ids: &[BodyId], poses: &[Pose]) -> Result<usize> {
        let (fit_all, mut moved) = (ids.len() * LONE_FIT_COST > self.store.broad.awake.len(), false);
        let skipped = self.write_all(ids, poses, BodyEdit::Pose, |store| {
            let (mut next, mut skipped) = (0, 0);
            loop {
                if fit_all {
                    let (taken, any_moved) = teleport_quiet_run(store, &ids[next..], &poses[next..]);
                    (next, moved) = (next + taken, moved | any_moved);
                }
                let Some(id) = ids.get(next) else { return skipped };
                match writable(store, id) {
                    Some(slot) if teleport(store, slot, poses[next]) => {
                        moved = true;
                        if !fit_all {
                            for_each_shape(store, slot, place_shape);
                        }
                    }
                    Some(_) => {}
                    None => skipped += 1,
                }
                next += 1;
            }
        })?;
        if moved && fit_all {
            let _mode = FloatMode::standard();
            self.stepper.fit_awake_boxes(&mut self.store, self.host.isa);
        }
        Ok(skipped)
    }

    /// Like [`write_poses`](Self::write_poses), but sets each body's [target pose](crate::BodyMut::set_target_pose) for a
    /// step of `dt` seconds.
    pub fn write_target_poses(&mut self, ids: &[BodyId], targets: &[Pose], dt: f32) -> Result<usize> {
        check("the time step", dt, MIN_TIME_STEP, MAX_TIME_STEP)?;
        let (edit, isa) = (|pose| BodyEdit::Target(pose, dt), self.host.isa);
        self.write_all(ids, targets, edit, |store| aim_all(store, isa, ids, targets, dt))
    }

    /// Like [`write_poses`](Self::write_poses), for velocities.
    pub fn write_velocities(&mut self, ids: &[BodyId], velocities: &[Velocity]) -> Result<usize> {
        let edit = |velocity: Velocity| BodyEdit::Velocity(velocity.linear, velocity.angular);
        self.write_all(ids, velocities, edit, |store| {
            let mut skipped = 0;
            for (id, new) in ids.iter().zip(velocities) {
                match writable(store, id) {
                    Some(slot) => set_velocity(store, slot, new.linear, new.angular),
                    None => skipped += 1,
                }
            }
            skipped
        })
    }

    /// Does what applying `edit` of each value to its body would, but checks them all first. `write` is the effect of those
    /// edits, without the dispatch, and returns how many it skipped.
    #[inline(always)]
    fn write_all<T: Copy>(
        &mut self,
        ids: &[BodyId],
        values: &[T],
        edit: impl Fn(T) -> BodyEdit,
        write: impl FnOnce(&mut Store) -> usize,
    ) -> Result<usize> {
        let _mode = FloatMode::standard();
        let store = &mut self.store;
        check_lengths(ids.len(), values.len())?;
        let speed_limit = store.settings.speed_limit();
        if !values.iter().fold(true, |all, &value| all & edit(value).is_surely_valid(speed_limit)) {
            let mut written = ids.iter().zip(values).filter(|(id, _)| writable(store, id).is_some());
            written.try_for_each(|(_, &value)| edit(value).check(speed_limit))?;
        }
        // No sleeper wakes twice, so the room for one edit is enough for all.
        store.reserve_edit()?;
        let skipped = write(store);
        if let Some(recorder) = &mut self.recorder {
            for (&id, &value) in ids.iter().zip(values).filter(|(id, _)| writable(store, id).is_some()) {
                recorder.edit(&Edit::Body(id, edit(value)));
            }
        }
        Ok(skipped)
    }
}
