//! Clips two faces to each other, as they look along the normal.
//!
//! The corners of what they have in common are the ends of the second face's edges, cut down to the first face, and
//! those of the first face's corners that are within the second. Finding them all needs no list that changes its length.

use arrayvec::ArrayVec;

use super::reduce::{Candidate, reduce};
use super::solid::Face;
use super::{Axis, Class, MAX_FACE_CORNERS, Meeting, Touch, boxes};
use crate::d3::manifold::POINTS;
use crate::d3::math::{Mat3, Vec3};
use crate::lanes::{Lanes, Mask};

/// The first face is grown by this share of the pair's size, so that edges which coincide do not cut each other at random.
const SLACK: f32 = 2e-4;
/// A face whose normal has less than this cosine with the contact's is seen edge on, and has no height to speak of.
const EDGE_ON: f32 = 0.05;
/// If the faces have no point within this share of the size from the deepest, the witness is added.
const MISSED: f32 = 2e-3;

/// A face in the axes of the contact, with z along the normal.
struct Outline<'a, L> {
    corners: &'a [Vec3<L>],
    count: L,
    /// How its height changes along x and y.
    slope: [L; 2],
    has_height: L,
}

impl<'a, L: Lanes> Outline<'a, L> {
    /// Moves a face into those axes.
    #[inline(always)]
    fn of(face: &'a mut Face<L>, axes: &Mat3<L>, origin: Vec3<L>) -> Self {
        for corner in &mut face.corners {
            *corner = origin + axes.unapply(*corner);
        }
        let normal = axes.unapply(face.normal);
        let has_height = normal.z.abs().gt(L::splat(EDGE_ON));
        let per_rise = (-L::one() / normal.z).only(has_height);
        Self {
            corners: &face.corners,
            count: face.count,
            slope: [normal.x * per_rise, normal.y * per_rise],
            has_height: L::one().only(has_height),
        }
    }

    #[inline(always)]
    fn height_at(&self, point: Vec3<L>) -> L {
        let from = point - self.corners[0];
        self.corners[0].z + (self.slope[0] * from.x + self.slope[1] * from.y)
    }

    #[inline(always)]
    fn after(&self, index: usize) -> Vec3<L> {
        self.corners[if index + 1 < self.corners.len() { index + 1 } else { 0 }]
    }

    #[inline(always)]
    fn has(&self, index: usize) -> L::Mask {
        self.count.gt(L::splat(index as f32))
    }
}

/// Twice the area of the triangle that an `edge` makes with a point, which is positive if that is on its left.
#[inline(always)]
fn left_of<L: Lanes>(edge: Vec3<L>, to_point: Vec3<L>) -> L {
    edge.x * to_point.y - edge.y * to_point.x
}

#[inline(always)]
pub(super) fn touch<L: Lanes>(
    meeting: &Meeting<'_, L>,
    axis: &Axis<L>,
    shift: Vec3<L>,
    has_witness: L::Mask,
) -> Touch<L> {
    let (Meeting { first, second, size, .. }, normal) = (meeting, axis.normal);
    let tangent = normal.perpendicular();
    let axes = Mat3 { x: tangent, y: normal.cross(tangent), z: normal };
    let own_axes =
        Mat3 { x: second.axes.unapply(axes.x), y: second.axes.unapply(axes.y), z: second.axes.unapply(normal) };
    let center = first.center - shift;

    let mut below = Face { normal, corners: ArrayVec::new(), count: L::zero() };
    let mut above = Face { normal, corners: ArrayVec::new(), count: L::zero() };
    first.find_face(normal, axis.witness + normal * axis.depth - center, *size, &mut below);
    second.find_face(-own_axes.z, second.axes.unapply(axis.witness), *size, &mut above);
    let (below, above) =
        (Outline::of(&mut below, &axes, axes.unapply(center)), Outline::of(&mut above, &own_axes, Vec3::zero()));

    let mut candidates = ArrayVec::<Candidate<L>, { 3 * MAX_FACE_CORNERS + 1 }>::new();
    cut_edges(&below, &above, *size * L::splat(SLACK), &mut candidates);
    if second.class != Class::Capsule {
        add_corners(&below, &above, &mut candidates);
    }
    // No two points are nearer than the cores are.
    let mut least = L::splat(f32::MAX);
    for candidate in &mut candidates {
        candidate.gap = candidate.gap.max(-axis.depth);
        least = candidate.gap.min(least);
    }
    let are_boxes = second.class == Class::Cuboid && first.class == Class::Cuboid;
    let is_missed = has_witness
        & if are_boxes { !least.lt(L::splat(f32::MAX)) } else { least.gt(*size * L::splat(MISSED) - axis.depth) };
    if is_missed.any() {
        let witness = if are_boxes { boxes::witness(meeting, normal, shift) } else { axis.witness };
        candidates.push(Candidate::new(axes.unapply(witness), -axis.depth, is_missed));
    }

    let (chosen, count) = reduce(&candidates, meeting.margin, *size);
    let mut touch = Touch { points: [normal; POINTS], gaps: [count; POINTS], count };
    for (point, Candidate { at, gap }) in chosen.into_iter().enumerate() {
        (touch.points[point], touch.gaps[point]) = (axes.apply(at), gap - meeting.radii);
    }
    touch
}

/// Adds where each edge of the face `above` begins within the one `below`, and where it leaves that early.
#[inline(always)]
fn cut_edges<L: Lanes, const N: usize>(
    below: &Outline<'_, L>,
    above: &Outline<'_, L>,
    slack: L,
    out: &mut ArrayVec<Candidate<L>, N>,
) {
    for (index, &from) in above.corners.iter().enumerate() {
        let (step, mut enter, mut leave) = (above.after(index) - from, L::zero(), L::one());
        for (side, &corner) in below.corners.iter().enumerate() {
            let edge = below.after(side) - corner;
            let inside = left_of(edge, from - corner) + (edge.x.abs() + edge.y.abs()) * slack;
            let rate = left_of(edge, step);
            // Along a parallel edge this is infinite, and so cuts off all or nothing. For no edge it is not a number.
            let crossing = inside / rate.abs();
            let enters = rate.gt(L::zero());
            enter = L::select(enters, (-crossing).max(enter), enter);
            leave = L::select(enters, leave, crossing.min(leave));
        }
        let counts = enter.le(leave) & above.has(index) & below.has_height.gt(L::zero());
        for (share, counts) in [(enter, counts), (leave, counts & leave.lt(L::one()))] {
            let point = from + step * share;
            out.push(Candidate::new(point, point.z - below.height_at(point), counts));
        }
    }
}

/// Adds the corners of the face `below` that are within the one `above`, which runs the other way round.
#[inline(always)]
fn add_corners<L: Lanes, const N: usize>(
    below: &Outline<'_, L>,
    above: &Outline<'_, L>,
    out: &mut ArrayVec<Candidate<L>, N>,
) {
    for (index, &corner) in below.corners.iter().enumerate() {
        let mut counts = below.has(index) & above.has_height.gt(L::zero());
        for (side, &from) in above.corners.iter().enumerate() {
            counts = counts & left_of(above.after(side) - from, corner - from).le(L::zero());
        }
        let height = above.height_at(corner);
        out.push(Candidate::new(Vec3 { z: height, ..corner }, height - corner.z, counts));
    }
}
