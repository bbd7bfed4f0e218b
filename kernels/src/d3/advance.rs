//! The pass that ends a step.

#![allow(unsafe_code, reason = "a pass borrows its own range of rows")]

use std::ops::Range;

use super::body::{Bodies, Foresight, Motion, Motions, for_each_vector, gather_twist};
use super::math::{Quat, Twist, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{Floats, Ids, Lanes, Mask};
use crate::motion::{Advance, Advanced, NEGLIGIBLE_SPEED};

/// A speed or a move beyond this, in any unit, is the solver's divergence. Accepted values can still make a ratio of
/// masses of 10²⁴, or joints that contradict each other with great force.
const RUNAWAY: f32 = 2e7;

kernel! {
    /// Stops each body for which the solver has diverged where the step found it, before that can reach a pose.
    pub fn stop_runaways<L>(bodies: &'a Bodies<'a>, rows: Range<usize>) {
        let is_sound = |motion: &Motion| motion.linear.iter().chain(&motion.angular).fold(true, |all, part| all & (part.abs() <= RUNAWAY));
        for row in rows.start as u32..rows.end as u32 {
            if !(is_sound(bodies.velocities.read().get(row)) & is_sound(bodies.displacements.read().get(row))) {
                // SAFETY: the views' creator gives these rows to this call alone.
                unsafe {
                    let velocity = bodies.velocities.get_mut(row);
                    (velocity.linear, velocity.angular) = Default::default();
                    *bodies.displacements.get_mut(row) = Motion::default();
                    *bodies.turned.get_mut(row) = *bodies.rotations.read().get(row);
                }
            }
        }
    }
}

kernel! {
    /// Ends a step: writes the poses and clears the displacements, caps speeds, and runs the sleep timers.
    ///
    /// If a move is foreseen for any body in the next step, the travel is infinite, since no skin covers that.
    pub fn advance_3d<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, step: &'a Advance, foresight: Foresight) -> Advanced {
        let (bodies, step) = (&{ *bodies }, &{ *step });
        let (mut farthest, mut drowsy) = (L::zero(), false);
        for_each_vector!(L, rows.clone(), |ids, at| {
            let (distance, rested) = advance_part::<L>(bodies, step, foresight, ids, at);
            (farthest, drowsy) = (farthest.max(distance), drowsy | rested);
        });
        // SAFETY: the views' creator gives these rows to this call alone, and it borrows each column once.
        let (centers, displacements) = unsafe { (bodies.centers.slice_mut(rows.clone()), bodies.displacements.slice_mut(rows)) };
        for (center, moved) in centers.iter_mut().zip(displacements) {
            center.iter_mut().zip(moved.linear).for_each(|(center, moved)| *center += f64::from(moved));
            *moved = Motion::default();
        }
        let mut lanes = Floats::default();
        farthest.store(&mut lanes, 0);
        Advanced { travel: lanes.iter().copied().fold(0.0, Lanes::max), drowsy }
    }
}

/// A velocity within a cap, and its speed before that.
#[inline(always)]
fn capped<L: Lanes>(velocity: Vec3<L>, cap: f32) -> (Vec3<L>, L) {
    let (speed, negligible) = (velocity.length(), L::splat(NEGLIGIBLE_SPEED));
    let Vec3 { x, y, z } = velocity * (L::splat(cap) / speed).min(L::one());
    (Vec3::new(x.only(x.abs().gt(negligible)), y.only(y.abs().gt(negligible)), z.only(z.abs().gt(negligible))), speed)
}

/// All of [`advance_3d`](crate::Isa::advance_3d) but the centres. Returns how far each body went, and whether any may sleep.
#[inline(always)]
fn advance_part<L: Lanes>(
    bodies: &Bodies<'_>,
    step: &Advance,
    foresight: Foresight,
    ids: &Ids,
    at: usize,
) -> (L, bool) {
    let moved = gather_twist::<L>(bodies.displacements.read(), ids, at);
    let (before, Quat { v, w }) =
        (bodies.poses().rotation::<L>(ids, at), Quat::<L>::from(bodies.turned.gather(ids, at)));
    // One Newton step back to unit length. A body that has not turned keeps its bits.
    let unit = L::splat(1.5) - L::splat(0.5) * (v.square() + w * w);
    let has_turned = ((v - before.v).abs().sum() + (w - before.w).abs()).gt(L::zero());
    let rotation = Quat::select(has_turned, Quat { v: v * unit, w: w * unit }, before).quad();
    bodies.rotations.scatter(ids, at, rotation);
    bodies.turned.scatter(ids, at, rotation);

    let velocity = Motions::<L>::gather(bodies.velocities.read(), ids, at);
    let ((linear, speed), (angular, spin)) =
        (capped(velocity.twist.linear, step.max_speed), capped(velocity.twist.angular, step.max_spin));
    Motions { twist: Twist { linear, angular }, ..velocity }.scatter(bodies.velocities, ids, at);

    // Being pushed out of an overlap moves a body without giving it velocity, and counts for half.
    let ((_, reach), [slow, ..]) = (bodies.poses().extent::<L>(ids, at), bodies.thresholds.gather::<L>(ids, at));
    let swing = (Quat { v, w } * before.inverse()).v.length();
    let distance = moved.linear.length() + (swing + swing) * reach;
    let unrest = (speed + spin * reach).max(distance * L::splat(0.5 / step.dt));
    let (earlier, time) = Vec3::<L>::split(bodies.rest.gather(ids, at));
    let time = (time + L::splat(step.dt)).only(unrest.le(slow));
    let is_late = time.gt(L::splat(Lanes::max(step.time_to_sleep - step.look_back, 0.0)));
    bodies.rest.scatter(ids, at, Vec3::select(is_late, earlier, linear).quad(time));
    let drowsy = (L::splat(step.time_to_sleep).le(time) & time.gt(L::zero())).any();
    (L::select(foresight.of(linear).1, L::splat(f32::INFINITY), distance), drowsy)
}
