//! Clips two faces to each other, as they look along the normal.
//!
//! The corners of what they have in common are the ends of the second face's edges, cut down to the first face, and
//! those of the first face's corners that are within the second. Finding them all needs no list that changes its length.

use arrayvec::ArrayVec;

use super::reduce::{Candidate, LEVEL, Pairs, favoring, reduce};
use super::solid::Face;
use super::{Axis, Class, MAX_FACE_CORNERS, Meeting, Touch, boxes, revolved};
use crate::d3::manifold::POINTS;
use crate::d3::math::{Mat3, Vec3};
use crate::lanes::{Lanes, Mask};

/// The first face is grown by this share of the pair's size, so that edges which coincide do not cut each other at random.
const SLACK: f32 = 2e-4;
/// For the side of a cylinder or a cone it is grown by this share of the radius too. The line of contact moves round that
/// with the least error of the normal, and must not miss an edge that it lies along.
const SIDE_SLACK: f32 = 0.01;
/// Two round sides lie along each other as far as their lines are within this share of the sum of their radii.
const ALONGSIDE: f32 = 0.1;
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

    #[inline(always)]
    fn is_line(&self) -> L::Mask {
        !self.has(2)
    }

    /// The shares of a `step` at which it enters and leaves the face, grown by `slack`. `turn` is one if the face runs
    /// counter-clockwise, and minus one if not.
    #[inline(always)]
    fn span(&self, from: Vec3<L>, step: Vec3<L>, turn: f32, slack: L) -> [L; 2] {
        let (mut enter, mut leave) = (L::zero(), L::one());
        for (side, &corner) in self.corners.iter().enumerate() {
            let edge = (self.after(side) - corner) * L::splat(turn);
            let inside = left_of(edge, from - corner) + (edge.x.abs() + edge.y.abs()) * slack;
            let rate = left_of(edge, step);
            // Along a parallel edge this is infinite, and so cuts off all or nothing. For no edge it is not a number.
            let crossing = inside / rate.abs();
            let enters = rate.gt(L::zero());
            enter = L::select(enters, (-crossing).max(enter), enter);
            leave = L::select(enters, leave, crossing.min(leave));
        }
        finite([enter, leave])
    }
}

/// Keeps the ends of an empty span from infinity, where even a point that does not count would win every comparison.
#[inline(always)]
fn finite<L: Lanes>([enter, leave]: [L; 2]) -> [L; 2] {
    [enter.min(L::splat(2.0)), leave.max(-L::one())]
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
    [shift, lean]: [Vec3<L>; 2],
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
    let mut looks = [normal, -own_axes.z];
    if first.class.is_revolved() {
        looks[0] = looks[0] + lean;
    }
    if second.class.is_revolved() {
        looks[1] = looks[1] + second.axes.unapply(lean);
    }
    first.find_face(looks[0], [axis.witness + normal * axis.depth - center, -center], *size, &mut below);
    second.find_face(looks[1], [second.axes.unapply(axis.witness), second.axes.unapply(center)], *size, &mut above);
    let (below, above) =
        (Outline::of(&mut below, &axes, axes.unapply(center)), Outline::of(&mut above, &own_axes, Vec3::zero()));

    let mut candidates = ArrayVec::<Candidate<L>, { 3 * MAX_FACE_CORNERS + 1 }>::new();
    let mut slack = *size * L::splat(SLACK);
    if second.class.is_revolved() {
        slack = slack + (second.half.y.min(*size) * L::splat(SIDE_SLACK)).only(above.is_line());
    }
    cut_edges(&below, &above, slack, &mut candidates);
    if first.class.is_revolved() && below.is_line().any() {
        cut_line(&below, &above, first.half.y + second.half.y + meeting.radii, &mut candidates);
    }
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

    // Four points hold a round end as well as its whole rim only if one of them is the lowest, however little it is tilted.
    let level = if second.class.is_revolved() { 0.25 * revolved::LEVEL } else { LEVEL };
    let (chosen, count) = reduce::<L, Pairs>(&candidates, [meeting.margin, *size], favoring(level, axes.unapply(lean)));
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
        let step = above.after(index) - from;
        let [enter, leave] = below.span(from, step, 1.0, slack);
        let counts = enter.le(leave) & above.has(index) & below.has_height.gt(L::zero());
        for (share, counts) in [(enter, counts), (leave, counts & leave.lt(L::one()))] {
            let point = from + step * share;
            out.push(Candidate::new(point, point.z - below.height_at(point), counts));
        }
    }
}

/// Where the face `below` is the line of a round side, adds the ends of its part that is under the face `above`. If that is a
/// line as well, adds where they cross and the ends of the stretch that they share. `girth` is the sum of the sides' radii.
#[inline(always)]
fn cut_line<L: Lanes, const N: usize>(
    below: &Outline<'_, L>,
    above: &Outline<'_, L>,
    girth: L,
    out: &mut ArrayVec<Candidate<L>, N>,
) {
    let (start, line) = (below.corners[0], below.corners[1] - below.corners[0]);
    let [enter, leave] = above.span(start, line, -1.0, L::zero());
    for share in [enter, leave] {
        let point = start + line * share;
        let (height, counts) = (above.height_at(point), enter.le(leave) & above.has_height.gt(L::zero()));
        out.push(Candidate::new(Vec3 { z: height, ..point }, height - point.z, counts & below.is_line()));
    }

    // How far the upper line is along the lower one and beside it, at its start and for each step.
    let (from, step, flat) = (above.corners[0], above.corners[1] - above.corners[0], Vec3 { z: L::zero(), ..line });
    let (along, aside) = (flat * (L::one() / flat.square()), flat * (L::one() / flat.length()));
    let ([ahead, pace], [beside, drift]) =
        ([along.dot(from - start), along.dot(step)], [left_of(aside, from - start), left_of(aside, step)]);
    let ends = [-ahead / pace, (L::one() - ahead) / pace];
    let [enter, leave] = finite([ends[0].min(ends[1]).max(L::zero()), ends[0].max(ends[1]).min(L::one())]);
    for share in [enter, leave, (-beside / drift).clamp(enter, leave)] {
        let (point, apart) = (from + step * share, beside + drift * share);
        let height = start.z + line.z * (ahead + pace * share) - apart * apart / (girth + girth);
        let counts = enter.le(leave) & apart.abs().lt(girth * L::splat(ALONGSIDE));
        out.push(Candidate::new(point, point.z - height, counts & below.is_line() & above.is_line()));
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
