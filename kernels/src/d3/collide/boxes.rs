//! Box against box: the fifteen separating axes (Gottschalk and others 1996).

use super::{Axis, Meeting};
use crate::d3::math::{Vec3, with_sign};
use crate::lanes::Lanes;

/// A later kind of axis must be better by this share of the pair's size, so that a tie does not flicker.
const PREFERENCE: f32 = 3e-4;
/// Two edges with less than this square of a sine between them have no axis of their own.
const PARALLEL: f32 = 1e-4;

/// The best of the faces of two boxes, and its depth. For shapes that are not boxes, it is where to start a search.
#[inline(always)]
pub(super) fn best_face<L: Lanes>(
    Meeting { first, second, size, .. }: &Meeting<'_, L>,
    between: Vec3<L>,
    of_both: bool,
) -> (Vec3<L>, L) {
    let reaches = second.axes.abs();
    let depths = first.half + reaches.apply(second.half) - between.abs();
    let (normal, depth) = ((-depths).major_axis(), depths.least());
    if !of_both {
        return (normal * with_sign(L::one(), normal.dot(between)), depth);
    }
    let depths = second.half + reaches.unapply(first.half) - second.axes.unapply(between).abs();
    let is_better = (depths.least() + *size * L::splat(PREFERENCE)).lt(depth);
    let normal = Vec3::select(is_better, second.axes.apply((-depths).major_axis()), normal);
    (normal * with_sign(L::one(), normal.dot(between)), L::select(is_better, depths.least(), depth))
}

#[inline(always)]
pub(super) fn search<L: Lanes>(meeting @ Meeting { first, second, .. }: &Meeting<'_, L>, shift: Vec3<L>) -> Axis<L> {
    let between = shift - first.center;
    let (face, face_depth) = best_face(meeting, between, true);
    let (own, other, apart) = (first.half.array(), second.half.array(), between.array());
    let turn = [second.axes.x.array(), second.axes.y.array(), second.axes.z.array()];
    let (mut edge, mut depth) = (face, L::splat(f32::MAX));
    for i in 0..3 {
        for j in 0..3 {
            // The axis is the cross product of the first box's edge `i` with the second's edge `j`.
            let ([i1, i2], [j1, j2]) = ([(i + 1) % 3, (i + 2) % 3], [(j + 1) % 3, (j + 2) % 3]);
            let mut axis = [L::zero(); 3];
            (axis[i1], axis[i2]) = (-turn[j][i2], turn[j][i1]);
            let square = axis[i1] * axis[i1] + axis[i2] * axis[i2];
            let reach = (own[i1] * axis[i1].abs() + own[i2] * axis[i2].abs())
                + (other[j1] * turn[j2][i].abs() + other[j2] * turn[j1][i].abs());
            let own_depth = (reach - (apart[i1] * axis[i1] + apart[i2] * axis[i2]).abs()) / square.sqrt();
            let is_better = own_depth.lt(depth) & square.gt(L::splat(PARALLEL));
            (edge, depth) = (Vec3::select(is_better, axis.into(), edge), L::select(is_better, own_depth, depth));
        }
    }
    let is_edge = (depth + meeting.size * L::splat(2.0 * PREFERENCE)).lt(face_depth);
    let normal = Vec3::select(is_edge, edge * (with_sign(L::one(), edge.dot(between)) / edge.length()), face);
    // Clipping finds the points.
    Axis { normal, depth: L::select(is_edge, depth, face_depth), witness: Vec3::zero() }
}

/// Box against sphere.
#[inline(always)]
pub(super) fn search_point<L: Lanes>(Meeting { first, .. }: &Meeting<'_, L>, shift: Vec3<L>) -> Axis<L> {
    let between = shift - first.center;
    let (beyond, outwards) = (between.abs() - first.half, between - between.max(-first.half).min(first.half));
    let face = beyond.major_axis().with_signs(between);
    let depth = L::select(beyond.greatest().gt(L::zero()), -outwards.length(), -beyond.greatest());
    Axis { normal: outwards.direction_or(face), depth, witness: Vec3::zero() }
}

/// A point of the second box that is near the first, for boxes whose faces pass each other by.
#[inline(always)]
pub(super) fn witness<L: Lanes>(
    Meeting { first, second, .. }: &Meeting<'_, L>,
    normal: Vec3<L>,
    shift: Vec3<L>,
) -> Vec3<L> {
    let between = shift - first.center;
    let mut point = second.axes.apply(second.support(second.axes.unapply(-normal)));
    for _ in 0..2 {
        let on_first = (between + point).max(-first.half).min(first.half);
        point = second.axes.apply(second.axes.unapply(on_first - between).max(-second.half).min(second.half));
    }
    point
}
