//! How a joint that an edit has [torn](Joint::tear) is mended.

use std::mem::offset_of;

use super::{Joint, Params, UNLIMITED};
use crate::d3::math::Vec3;
use crate::lanes::{Ids, Lanes, Mask};
use crate::view::ViewMut;

/// A torn joint heeds no more of a wrong angle than this, in radians.
const MENDED_ANGLE: f32 = 0.05;
/// One whose error grows this many times over is under a load, and is held with full strength again.
const MOST_WIDENING: f32 = 8.0;
/// To the direct solver, a joint is nearly closed once this many substeps would close it, and it heeds all of its wrong angle.
const NEAR: f32 = 4.0;
/// It is whole at this share of that.
const WHOLE: f32 = 0.01;
/// Or after this many steps of being nearly closed, since joints that contradict each other get no nearer.
const LAST_STEPS: f32 = 4.0;

/// How many times as great a wrong `length` or `angle` is as what a torn joint heeds.
#[inline(always)]
pub(super) fn excess<L: Lanes>(length: L, angle: L, params: &Params) -> L {
    (angle * L::splat(1.0 / MENDED_ANGLE)).max(length * L::splat(params.softness.rate / params.push_speed))
}

/// The share of its error that a joint takes out in a second.
#[inline(always)]
pub(super) fn mending_rate<L: Lanes>(tear: L, excess: L, params: &Params) -> L {
    L::splat(params.softness.rate) / excess.only(tear.gt(L::zero())).max(L::one())
}

#[inline(always)]
pub(super) fn store_tear<L: Lanes>(joints: ViewMut<'_, Joint>, ids: &Ids, excess: L, at: usize) {
    let [a, b, tear, unused] = joints.gather::<L>(ids, at);
    let is_torn = excess.gt(L::one()) & excess.lt(tear);
    joints.scatter(ids, at, [a, b, tear.min(excess * L::splat(MOST_WIDENING)).only(is_torn), unused]);
}

/// The same for the direct solver, which takes a joint's errors and has no need to let go under a load.
#[inline(always)]
pub(super) fn heal<L: Lanes>(
    joints: ViewMut<'_, Joint>,
    (ids, at): (&Ids, usize),
    errors: [Vec3<L>; 2],
    params: &Params,
) {
    // The slots before it are no floats, and must not be widened.
    let [tear, rest @ ..] = joints.read().gather_field::<L>(offset_of!(Joint, tear), ids, at);
    let is_torn = tear.gt(L::zero());
    if is_torn.any() {
        let excess = (errors[0].length() * L::splat(1.0 / (NEAR * params.push_speed * params.h)))
            .max(errors[1].length() * L::splat(1.0 / MENDED_ANGLE));
        let steps = (tear.min(L::splat(LAST_STEPS)) - L::one()).max(L::zero());
        let tear =
            L::select(excess.gt(L::one()), L::splat(UNLIMITED), steps).only(is_torn & excess.gt(L::splat(WHOLE)));
        joints.scatter_field(offset_of!(Joint, tear), ids, at, [tear, rest[0], rest[1], rest[2]]);
    }
}
