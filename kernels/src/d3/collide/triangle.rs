//! Keeps a mesh from catching on its inner edges.
//!
//! Alone, a triangle can push in any direction from its edges. In a mesh, an edge may push only in the directions between
//! its two triangles' normals, and one that is level or in a hollow may not push at all.

use super::{Axis, Meeting, convex};
use crate::d3::math::Vec3;
use crate::lanes::Lanes;

/// A normal whose cosine with the triangle's own is above this is that normal.
const SQUARE: f32 = 1.0 - 1e-6;
/// A point within this share of the pair's size from an edge is on it.
const ON_EDGE: f32 = 4e-3;
/// How far a normal's cosine may fall short of an edge's, so that neighbours leave no crack between them.
pub(super) const SLACK: f32 = 1e-4;

/// Replaces a normal that the mesh does not have with the triangle's own. Returns the axis, whether its witness is still
/// on the triangle, and whether the pair may still touch.
#[inline(always)]
pub(super) fn mend<L: Lanes>(
    meeting: &Meeting<'_, L>,
    axis: Axis<L>,
    shift: Vec3<L>,
    touches: L::Mask,
) -> (Axis<L>, L::Mask, L::Mask) {
    let (triangle, (face, sharp)) = (&meeting.first, meeting.first.triangle_normal());
    let (point, cos) = (shift + axis.witness + axis.normal * axis.depth, axis.normal.dot(face));
    let (mut leans, mut overhangs, mut is_at_rim) = (touches & !touches, touches & !touches, touches & !touches);
    let near = meeting.margin + axis.depth.abs();
    for edge in 0..3 {
        let (from, to) = (triangle.vertices[edge], triangle.vertices[(edge + 1) % 3]);
        let outwards = (to - from).cross(face).direction_or(Vec3::zero());
        let lean = axis.normal.dot(outwards);
        let is_over = lean.gt(L::zero()) & outwards.dot(point - from).gt(meeting.size * L::splat(-ON_EDGE));
        let least = (triangle.bend(edge) - L::splat(SLACK)) * (cos * cos + lean * lean).sqrt();
        (leans, overhangs) = (leans | is_over, overhangs | (is_over & cos.lt(least)));
        is_at_rim = is_at_rim | (sharp.has(1 << edge) & (point - from).square().lt(near * near));
    }
    let (is_square, own) = (cos.gt(L::splat(SQUARE)), convex::along(meeting, shift, face));
    let is_true = leans & !overhangs & !is_square;
    // What only grazes a corner of a rim is not under this triangle. Its neighbours along the rim have the true normal.
    let is_beside = !is_true & is_at_rim & own.depth.gt(axis.depth + meeting.margin);
    let mended = Axis::select(is_square, Axis { normal: face, ..axis }, own);
    (Axis::select(is_true, axis, mended), touches & (is_true | is_square), touches & !is_beside)
}
