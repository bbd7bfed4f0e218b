//! What lets a cylinder or a cone roll true.
//!
//! A point of contact that is a little ahead of a wheel's axle moves down as the wheel turns, and the solver then feels a
//! bump. So the normal must be exact, and the points must be found again in every step.

use super::revolved::{Revolved, end_normal};
use super::{Axis, Class, Meeting, convex, round};
use crate::d3::math::{Quat, Vec3};
use crate::lanes::Lanes;

/// An exact normal is taken for the one that a search has found if their cosine is above this, and its depth is as good.
const ALIKE: f32 = 0.999;
/// An end whose normal has a greater cosine than this with the contact's lies flat, and stays in contact as it turns.
const FLAT: f32 = 0.9999;
/// A manifold on such an end is kept through this many times less of a turn than others are. Its body can tip between two
/// of its four points, and must be caught before it has gained speed.
pub(super) const WARINESS: f32 = 32.0;
/// On a slope, a round end counts as tilted downhill by this share of the slope's sine more than it is.
pub(super) const LEAN: f32 = 0.01;
/// That fades out by the time that it is truly tilted by this sine.
const ROCKING: f32 = 0.03;

/// The tilt that is added to that of a round end, to choose where on its rim the first point is.
///
/// Four points hold a load that is near the rim only if one of them is on its side. An end that lies level has no lowest point
/// to say which side that is, and would tip between two points each time that it rocked through there.
#[inline(always)]
pub(super) fn lean<L: Lanes>(meeting: &Meeting<'_, L>, normal: Vec3<L>, first: Quat<L>, down: [f32; 3]) -> Vec3<L> {
    let cos = match (meeting.first.class.is_revolved(), meeting.second.class.is_revolved()) {
        (_, true) => normal.dot(meeting.second.axes.x),
        (true, _) => normal.x,
        _ => return Vec3::zero(),
    };
    let down = first.unrotate(Vec3::new(L::splat(down[0]), L::splat(down[1]), L::splat(down[2])));
    let fade = (L::one() - (L::one() - cos * cos) * L::splat(1.0 / (ROCKING * ROCKING))).max(L::zero());
    (down - normal * normal.dot(down)) * (fade * L::splat(LEAN))
}

/// Against a sphere.
#[inline(always)]
pub(super) fn search_point<L: Lanes>(first: &Revolved<L>, between: Vec3<L>) -> Axis<L> {
    let (normal, distance) = first.nearest(between);
    Axis { normal, depth: -distance, witness: Vec3::zero() }
}

/// Replaces a normal with that of the features which it was found near.
///
/// On a curved surface the depth changes only with the square of the normal's error, so a search that stops at a good depth
/// may still be half a degree out.
#[inline(always)]
pub(super) fn sharpen<L: Lanes>(meeting: &Meeting<'_, L>, found: Axis<L>, shift: Vec3<L>) -> Axis<L> {
    let (Meeting { first, second, .. }, Axis { normal, depth, witness }) = (meeting, found);
    // The surest come last: a point and a curved surface, the sides of two cylinders, and then flat faces.
    let mut exact = [normal, normal, normal, first.flat_normal(normal)];
    if let Some(revolved) = second.revolved() {
        exact[0] = -second.axes.apply(revolved.nearest(second.axes.unapply(witness + normal * depth)).0);
        exact[2] = second.axes.apply(end_normal(second.axes.unapply(normal)));
    } else if let Some(revolved) = first.revolved() {
        exact[0] = revolved.nearest(witness + shift - first.center).0;
    }
    if first.class == Class::Cylinder {
        let between_axes = round::search(meeting, shift).normal;
        exact[1] = Vec3::select(between_axes.dot(normal).gt(L::zero()), between_axes, -between_axes);
    }
    let girth = if second.class.is_revolved() { second.half.y.min(meeting.size) } else { meeting.size };
    let (mut best, allowed) = (found, depth + girth * L::splat(convex::TOLERANCE));
    for candidate in exact {
        let own = convex::along(meeting, shift, candidate);
        let is_good = own.depth.le(allowed) & candidate.dot(normal).gt(L::splat(ALIKE));
        best = Axis::select(is_good, Axis { witness, ..own }, best);
    }
    best
}

/// Whether a shape touches with a curved surface. Its manifold must not be kept, since that would turn with the body.
#[inline(always)]
pub(super) fn rolls<L: Lanes>(Meeting { first, second, .. }: &Meeting<'_, L>, normal: Vec3<L>) -> L::Mask {
    let own = if first.class.is_revolved() { normal.x.abs() } else { L::one() };
    let other = if second.class.is_revolved() { normal.dot(second.axes.x).abs() } else { L::one() };
    own.min(other).lt(L::splat(FLAT))
}
