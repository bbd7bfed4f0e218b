//! Mends the manifolds of the links of a chain.
//!
//! A link on its own has normals that its chain does not: those of its ends, where the next link runs on. Such a manifold
//! is made again on the link's front, or dropped. The rare cases, which need more than the pair, are left to the caller:
//! a visitor behind the link, and the free end of a chain.

use super::hulls::clip;
use super::{Edge, Touch};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

/// Shapes that are this near, in metres, are flush: the gap or the lip between them does not count.
pub const SEAM: f32 = 2e-3;
/// Directions that are this near, in radians, to a right angle count as one.
pub const SQUARE: f32 = 1e-3;
/// A flat contact whose normal has at least this cosine with a face's, about 1°, is on that face.
pub const ALIGNED: f32 = 0.9999;
/// A hidden normal gives way to a face with at least this cosine, about 30°. A face at a greater angle is round a
/// corner, and would pull in a body that slides past.
pub const SIMILAR: f32 = 0.85;

/// A chain that goes on at a greater sine than this to a link's front has not turned away by 30°. Short of that, the
/// front also stands in for any normal if the visitor's deepest vertex is over it, or in the wedge under its end.
pub const GENTLE: f32 = -0.5;

/// A link and the shape that visits it, in the first shape's frame.
pub(super) struct Visit<L: Lanes> {
    /// Whether the link is the second shape.
    pub is_second: bool,
    /// The link's face that the visitor stands higher above, and the visitor's edge that faces it.
    pub facing: [Edge<L>; 2],
    /// The normal of the link's front.
    pub front: Vec2<L>,
    /// The directions in which the chain goes on from the link's start and from its end, or zero.
    pub onward: [Vec2<L>; 2],
    /// The visitor's centre.
    pub center: Vec2<L>,
    pub radii: L,
}

impl<L: Lanes> Visit<L> {
    /// Mends `touch` in the lanes that have `links`, and returns those in which nothing is left to do.
    #[inline(always)]
    pub fn mend(&self, touch: &mut Touch<L>, links: L::Mask, metre: f32) -> L::Mask {
        let Self { facing: [face, incident], front, center, radii, .. } = *self;
        let is_reference = if self.is_second { touch.second } else { !touch.second };
        let normal = Vec2::select(is_reference, touch.normal, -touch.normal);
        let in_front = links & face.normal.dot(front).gt(L::zero());
        let on_front = in_front & is_reference & !touch.corner;
        let doubtful = in_front & !on_front & L::zero().le(front.dot(center - face.start));
        if !doubtful.any() {
            return on_front;
        }

        // A link's own plane is exact however the visitor wobbles, so a row of links agrees on it.
        let (cosine, along) = (normal.dot(front), front.perp());
        let is_flat = !touch.corner & cosine.abs().gt(L::splat(ALIGNED));
        let onward = Vec2::select(normal.dot(along).gt(L::zero()), self.onward[1], self.onward[0]);
        let judged = doubtful & (is_flat | onward.dot(onward).gt(L::zero()));
        let is_outside = cosine.gt(L::splat(-SQUARE)) | onward.dot(front).lt(L::zero());
        let is_hidden = judged & (is_flat | onward.dot(normal).gt(L::splat(-SQUARE)) | !is_outside);

        // A rounded core counts as over the face across a seam, and as far as a corner gives way to its neighbour.
        let slack = L::splat(SEAM * metre) + radii * L::splat(2.0 * SQUARE);
        let deepest =
            Vec2::select(front.dot(incident.start - incident.end).lt(L::zero()), incident.start, incident.end);
        let spread = front.dot(deepest - face.start).min(L::zero()) * L::splat(GENTLE);
        let is_stabbed = is_over(&face, deepest, slack + spread) & onward.dot(front).gt(L::splat(GENTLE));
        let overhang = along * slack.only(radii.gt(L::zero()));
        let wider = Edge { start: face.start - overhang, end: face.end + overhang, ..face };
        let mut flat = clip(&wider, &incident, if self.is_second { links } else { links & !links }, L::zero());
        let (stands_in, span) = (
            cosine.gt(L::splat(SIMILAR)) | is_over(&face, center, slack) | is_stabbed,
            flat.points[1] - flat.points[0],
        );
        flat.heights[0] = L::select(stands_in, flat.heights[0], L::splat(f32::INFINITY));
        flat.heights[1] = L::select(stands_in, flat.heights[1], L::splat(f32::INFINITY));
        flat.two_points = span.dot(span).gt(L::zero());
        touch.replace_where(is_hidden, &flat);
        on_front | judged
    }
}

#[inline(always)]
fn is_over<L: Lanes>(face: &Edge<L>, point: Vec2<L>, slack: L) -> L::Mask {
    (-slack).le(face.normal.cross(point - face.start)) & face.normal.cross(point - face.end).le(slack)
}
