//! The spin that contacts see of a body whose moments of inertia differ.
//!
//! Contacts keep the lever arms and the inertias that the step began with. Once a stick has turned, they would take a harmless
//! spin about its length for a violent one about its old length, and answer it with impulses that throw it at any speed.
//!
//! So during the substeps such a body has an *apparent spin*. With I₀ for its inertia at the start of the step and I for that
//! now, both in the world's axes, it is I₀^(−½) I^(½) ω. That has the true energy under the inertia that the contacts use, so they
//! can only take energy out. It is the true spin for as long as the inertia has not changed, as that of a wheel does not.
//! Joints follow the turning by themselves, and need the true spin. So a jointed body keeps that, unless it is slender enough
//! to be worth converting around each pass of the direct solver.

use super::body::{Bodies, SECOND, has_turn_lock};
use super::math::{Quat, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{Ids, Index, Lanes, Mask, Quad, live_parts};

/// A body has an apparent spin if one of its moments of inertia is this many times another.
const RATIO: f32 = 1.05;

/// Which bodies have an apparent spin.
#[inline(always)]
pub(super) fn has_apparent_spin<L: Lanes>(bodies: &Bodies<'_>, rows: &impl Index, at: usize) -> L::Mask {
    let [first, _, last, _] = bodies.masses.gather::<L>(rows, at);
    let is_uneven = first.max(last).gt(first.min(last) * L::splat(RATIO));
    if !is_uneven.any() {
        return is_uneven;
    }
    let [.., locks] = bodies.velocities.read().gather_field::<L>(SECOND, rows, at);
    let [.., keeps_spin] = bodies.thresholds.gather::<L>(rows, at);
    is_uneven & !has_turn_lock(locks) & !keeps_spin.gt(L::zero())
}

/// The spin that has the same I^(½) ω with the principal axes turned by `to`, as `spin` has with them turned by `from`.
#[inline(always)]
fn carry<L: Lanes>(spin: Vec3<L>, [from, to]: [Quat<L>; 2], inverse_moments: Vec3<L>) -> Vec3<L> {
    to.rotate(carry_own(from.unrotate(spin), to.inverse() * from, roots_of(inverse_moments)))
}

/// The same for a spin in the old principal axes, which `turn` takes into the new. It gives one in those.
#[inline(always)]
pub(super) fn carry_own<L: Lanes>(own: Vec3<L>, turn: Quat<L>, roots: Vec3<L>) -> Vec3<L> {
    turn.rotate(Vec3::new(own.x / roots.x, own.y / roots.y, own.z / roots.z)).scale(roots)
}

/// The square roots of a body's inverse moments.
#[inline(always)]
pub(super) fn roots_of<L: Lanes>(Vec3 { x, y, z }: Vec3<L>) -> Vec3<L> {
    Vec3::new(x.sqrt(), y.sqrt(), z.sqrt())
}

/// The true spin of the body in `row` if it is `turned` so and has this apparent one. With `back`, it is the other way round.
pub fn true_spin(bodies: &Bodies<'_>, row: u32, (spin, turned): ([f32; 3], Quad), back: bool) -> [f32; 3] {
    if !has_apparent_spin::<f32>(bodies, &Ids([row; _]), 0).any() {
        return spin;
    }
    let principal = Quat::from(*bodies.principals.get(row));
    let [first, now] = [*bodies.rotations.read().get(row), turned].map(|rotation| Quat::from(rotation) * principal);
    carry(spin.into(), if back { [now, first] } else { [first, now] }, bodies.masses.get(row).inverse_moments.into())
        .array()
}

kernel! {
    /// Gives the bodies in the first `len` of `rows` their true spin, or with `back` their apparent one. It writes to no other body.
    pub fn convert_spins<L>(bodies: &'a Bodies<'a>, rows: &'a Ids, len: usize, back: bool) {
        for at in live_parts::<L>(len) {
            let converts = has_apparent_spin::<L>(bodies, rows, at);
            if converts.any() {
                let (spin, locks) = Vec3::<L>::split(bodies.velocities.read().gather_field(SECOND, rows, at));
                let (own_axes, inverse) = (bodies.principals.gather(rows, at).into(), Vec3::split(bodies.masses.gather(rows, at)).0);
                let [first, now] = [bodies.poses().rotation::<L>(rows, at) * own_axes, Quat::from(bodies.turned.gather(rows, at)) * own_axes];
                let spin = carry(spin, if back { [now, first] } else { [first, now] }, inverse);
                bodies.velocities.scatter_fields_where(converts, SECOND, rows, at, [spin.quad(locks)]);
            }
        }
    }
}
