//! The passes over the bodies in each substep.

#![allow(unsafe_code, reason = "a pass borrows its own range of rows")]

use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use super::apparent::{carry_own, has_apparent_spin, roots_of};
use super::body::{Bodies, SECOND, for_each_vector, has_one_turn_lock, has_turn_lock, inverse_inertia};
use super::math::{Quat, Vec3, settle};
use crate::dispatch::kernel;
use crate::lanes::{Ids, Lanes, Mask};
use crate::motion::{add_displacements, advance_velocities};
use crate::trig::cos_sin;

/// Moments of inertia that differ by less than this share are those of a ball.
const ROUND: f32 = 1e-5;

kernel! {
    /// Turns the bodies' inertias into the world's axes, for the step.
    pub fn turn_inertias<L>(bodies: &'a Bodies<'a>, rows: Range<usize>) {
        let bodies = *bodies;
        for_each_vector!(L, rows, |ids, at| {
            let rotation = bodies.poses().rotation::<L>(ids, at) * bodies.principals.gather(ids, at).into();
            let [.., locks] = bodies.velocities.read().gather_field::<L>(SECOND, ids, at);
            let inertia = inverse_inertia(rotation, Vec3::split(bodies.masses.gather(ids, at)).0, locks);
            bodies.inertias.scatter(ids, at, inertia.diagonal.quad(L::zero()));
            bodies.inertias.scatter_field(SECOND, ids, at, inertia.opposite.quad(L::zero()));
        });
    }
}

kernel! {
    /// Applies gravity, forces and damping for a substep of `h` seconds, and with `warm` the warm start.
    pub fn integrate_velocities_3d<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, h: f32, warm: bool) {
        // SAFETY: the views' creator gives these rows to this call alone, and it borrows each column once.
        let columns = unsafe { [bodies.velocities.slice_mut(rows.clone()), bodies.coasting.slice_mut(rows.clone())] };
        let drives = [bodies.accelerations.slice(rows.clone()), bodies.damping.slice(rows)];
        advance_velocities::<f32>(columns.map(cast_slice_mut), drives.map(cast_slice), h, warm);
    }
}

kernel! {
    /// Moves and turns the bodies through a substep of `h` seconds, as they would go if nothing acted on them.
    pub fn integrate_positions_3d<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, h: f32) {
        let bodies = *bodies;
        // SAFETY: the view's creator gives these rows to this call alone.
        let displacements = unsafe { bodies.displacements.slice_mut(rows.clone()) };
        add_displacements::<f32>(cast_slice_mut(displacements), cast_slice(bodies.velocities.read().slice(rows.clone())), h);
        for_each_vector!(L, rows, |ids, at| turn::<L>(&bodies, ids, at, h));
    }
}

#[inline(always)]
fn turn<L: Lanes>(bodies: &Bodies<'_>, ids: &Ids, at: usize, h: f32) {
    let (spin, locks) = Vec3::<L>::split(bodies.velocities.read().gather_field(SECOND, ids, at));
    let (rotation, inverse) =
        (Quat::from(bodies.turned.gather(ids, at)), Vec3::<L>::split(bodies.masses.gather(ids, at)).0);
    let mut turn = Quat::exp(spin * L::splat(h));
    let is_lopsided = (inverse.x - inverse.z).abs().gt(inverse.y * L::splat(ROUND));
    let (tumbles, is_guided) = (is_lopsided & !has_turn_lock(locks), is_lopsided & has_one_turn_lock(locks));
    if (tumbles | is_guided).any() {
        let (own_axes, is_apparent) =
            (bodies.principals.gather(ids, at).into(), has_apparent_spin::<L>(bodies, ids, at));
        let (principal, mut new_spin) = (rotation * own_axes, spin);
        if is_guided.any() {
            new_spin = Vec3::select(is_guided, guided_spin([principal, turn * principal], inverse, spin, locks), spin);
        }
        // An apparent spin is in the principal axes of the start of the step, which are `since` behind the present ones.
        let (mut frame, mut since, mut roots) = (principal, principal, inverse);
        if is_apparent.any() {
            frame = Quat::select(is_apparent, bodies.poses().rotation::<L>(ids, at) * own_axes, principal);
            (since, roots) = (frame.inverse() * principal, roots_of(inverse));
        }
        let mut own = frame.unrotate(spin);
        if is_apparent.any() {
            own = Vec3::select(is_apparent, carry_own(own, since.inverse(), roots), own);
        }
        let (own_turn, own) = tumble(inverse, own, h);
        let mut free_spin = own_turn.rotate(own);
        if is_apparent.any() {
            free_spin = Vec3::select(is_apparent, carry_own(own, since * own_turn, roots), free_spin);
        }
        turn = Quat::select(tumbles, Quat { v: principal.rotate(own_turn.v), ..own_turn }, turn);
        let new_spin = Vec3::select(tumbles, frame.rotate(free_spin), new_spin);
        // The coasting velocity changes alike, or the warm start would repeat this as the constraints' work.
        let (coasting, _) = Vec3::<L>::split(bodies.coasting.read().gather_field(SECOND, ids, at));
        let coasting = Vec3::select(tumbles | is_guided, coasting + (new_spin - spin), coasting);
        bodies.coasting.scatter_field(SECOND, ids, at, coasting.quad(locks));
        bodies.velocities.scatter_field(SECOND, ids, at, new_spin.quad(locks));
    }
    let turned = turn * rotation;
    bodies.turned.scatter(ids, at, turned.v.settled().quad(settle(turned.w)));
}

/// The spin of a body that is locked about one axis, once its principal axes have turned from `before` to `after`.
///
/// The lock gives a torque only about its own axis and does no work, so the body keeps the rest of its angular momentum, and
/// its energy. If it kept its spin instead, its energy would rise and fall with its inertia, and joints could pump that up.
#[inline(always)]
fn guided_spin<L: Lanes>([before, after]: [Quat<L>; 2], inverse: Vec3<L>, spin: Vec3<L>, locks: L) -> Vec3<L> {
    let own = before.unrotate(spin);
    let momentum = before.rotate(Vec3::new(own.x / inverse.x, own.y / inverse.y, own.z / inverse.z));
    let new = inverse_inertia(after, inverse, locks).apply(momentum);
    (new * (spin.dot(momentum).max(L::zero()) * new.dot(momentum).inverse_or_zero()).sqrt()).settled()
}

/// The turn of a free body in `h` seconds, in its principal axes, and its spin in those that it has after that.
///
/// With inverse moments a, b and c, the energy is ½ (b |L|² + (a − b) Lx² + (c − b) Lz²). Each term alone turns the body
/// steadily about one axis, and the three turns are taken one after another (McLachlan 1993). That keeps the angular
/// momentum exactly, lets the energy only waver, and is exact for a body that has two equal moments.
#[inline(always)]
fn tumble<L: Lanes>(inverse: Vec3<L>, own: Vec3<L>, h: f32) -> (Quat<L>, Vec3<L>) {
    let h = L::splat(h);
    let Vec3 { x, y, z } = Vec3::new(own.x / inverse.x, own.y / inverse.y, own.z / inverse.z);
    let rates = [(inverse.x - inverse.y) * h * L::splat(0.5), (inverse.z - inverse.y) * h];
    let (first, [y, z]) = turn_about(x * rates[0], [y, z]);
    let (second, [x, y]) = turn_about(z * rates[1], [x, y]);
    let (third, [y, z]) = turn_about(x * rates[0], [y, z]);

    // The product of those turns about x, z and x.
    let (sum, difference) = (first[0] * third[0] - first[1] * third[1], first[0] * third[0] + first[1] * third[1]);
    let (ahead, behind) = (first[0] * third[1], first[1] * third[0]);
    let v = Vec3::new(second[0] * (ahead + behind), second[1] * (ahead - behind), second[1] * difference);
    let momentum = Vec3::new(x, y, z);
    let turn = Quat { v, w: second[0] * sum } * Quat::exp(momentum * (inverse.y * h));
    (turn, momentum.scale(inverse))
}

/// Turns a body about one of its axes. Returns the cosine and sine of half the angle, and how the other two components of
/// a vector that stays put in the world then look.
#[inline(always)]
fn turn_about<L: Lanes>(angle: L, [next, last]: [L; 2]) -> ([L; 2], [L; 2]) {
    let half @ [c, s] = cos_sin(angle * L::splat(0.5));
    let (versine, sin) = ((s + s) * s, (s + s) * c);
    (half, [next + (sin * last - versine * next), last - (sin * next + versine * last)])
}
