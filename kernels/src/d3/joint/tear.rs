//! How the sweeps mend a joint that an edit has [torn](Joint::tear).

use super::{Joint, Params};
use crate::lanes::{Ids, Lanes};
use crate::view::ViewMut;

/// A torn joint heeds no more of a wrong angle than this, in radians.
const MENDED_ANGLE: f32 = 0.05;
/// One whose error grows this many times over is under a load, and is held with full strength again.
const MOST_WIDENING: f32 = 8.0;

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
