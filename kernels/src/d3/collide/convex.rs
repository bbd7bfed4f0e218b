//! Any two convex cores: the direction in which they overlap least, from their farthest points alone.
//!
//! The depth along a direction is how far the cores' Minkowski difference reaches that way. While they are apart, the origin
//! is outside that difference, and the walk of Gilbert, Johnson and Keerthi finds its nearest point. While they overlap,
//! the same walk is aimed at a target just beyond the best plane so far, which is outside as well, and each better
//! plane moves the target. Ross Nordby's depth refiner in Bepu rests on that idea too. Every lane takes the same steps
//! on a triangle of points, so there is no growing polytope and no branch.

use super::{Axis, Class, Meeting, boxes};
use crate::d3::math::Vec3;
use crate::lanes::{Lanes, Mask};

/// The most points that are tried. The best plane so far is always a true bound, so stopping early is safe.
const MOST_STEPS: usize = 24;
/// How far beyond the best plane the target is, as a share of the pair's size. That keeps its direction well defined.
const STANDOFF: f32 = 0.01;
/// The error of depth that is accepted, as the same share.
pub(super) const TOLERANCE: f32 = 2e-5;
/// And what rounding adds to that, as a share of the coordinates.
const ROUNDING: f32 = 4e-7;
/// The walk finds only the nearest dip in depth. If that is deeper than this share of the size, it looks for another.
const SUSPECT: f32 = 0.1;

/// The walks of a search.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    First,
    /// Towards a fixed point just beyond the origin, as seen from the middle of the difference. If the overlap is truly shallow,
    /// that point is outside, and the way to it has no false dip, such as the base of a cone makes.
    FromOutside,
    /// From the best that this and the faces of hulls have given, if that is better.
    Last,
}

/// A point of the Minkowski difference, and the point of the second core that made it.
#[derive(Clone, Copy)]
struct Corner<L> {
    at: Vec3<L>,
    source: Vec3<L>,
}

impl<L: Lanes> Corner<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self { at: Vec3::select(mask, yes.at, no.at), source: Vec3::select(mask, yes.source, no.source) }
    }
}

#[inline(always)]
fn support<L: Lanes>(Meeting { first, second, .. }: &Meeting<'_, L>, shift: Vec3<L>, direction: Vec3<L>) -> Corner<L> {
    let source = if second.class == Class::Sphere {
        Vec3::zero()
    } else {
        second.axes.apply(second.support(second.axes.unapply(-direction)))
    };
    Corner { at: (first.center - shift) + first.support(direction) - source, source }
}

/// The axis along a given normal.
#[inline(always)]
pub(super) fn along<L: Lanes>(meeting: &Meeting<'_, L>, shift: Vec3<L>, normal: Vec3<L>) -> Axis<L> {
    let corner = support(meeting, shift, normal);
    Axis { normal, depth: normal.dot(corner.at), witness: corner.source }
}

/// The second core has gone `shift` of its path, and has the `rest` to go.
#[inline(always)]
pub(super) fn search<L: Lanes>(
    meeting: &Meeting<'_, L>,
    (shift, rest): (Vec3<L>, Vec3<L>),
    wanted: L::Mask,
    hint: Option<Vec3<L>>,
) -> Axis<L> {
    let Meeting { first, second, .. } = meeting;
    let mut start = match hint {
        Some(normal) => normal,
        None if first.class == Class::Triangle => first.triangle_normal().0,
        None => boxes::best_face(meeting, shift - first.center, second.class > Class::Capsule).0,
    };
    let (mut best, mut wanted) = (Axis { normal: start, depth: L::zero(), witness: start }, wanted);
    for stage in [Stage::First, Stage::FromOutside, Stage::Last] {
        let outside = (stage == Stage::FromOutside).then_some(start * (meeting.size * L::splat(SUSPECT)));
        let found = walk(meeting, (shift, rest), wanted, start, outside);
        if stage != Stage::FromOutside {
            best = Axis::select(wanted, found, best);
            wanted = wanted & best.depth.gt(meeting.size * L::splat(SUSPECT));
            if stage == Stage::Last || first.class == Class::Triangle || !wanted.any() {
                break;
            }
            start = (shift - first.center).direction_or(start);
            continue;
        }
        let (mut least, planes) = (found, [first.planes(), second.planes()]);
        for face in 0..first.faces() + second.faces() {
            let normal = match face.checked_sub(first.faces()) {
                None => planes[0].get(face).0,
                Some(face) => -second.axes.apply(planes[1].get(face).0),
            };
            let axis = along(meeting, shift, normal);
            least = Axis::select(axis.depth.lt(least.depth), axis, least);
        }
        (start, wanted) = (least.normal, wanted & least.depth.lt(best.depth));
    }
    best
}

/// It aims at a point `outside`, or else just beyond its best plane.
#[inline(always)]
fn walk<L: Lanes>(
    meeting: &Meeting<'_, L>,
    (shift, rest): (Vec3<L>, Vec3<L>),
    mut active: L::Mask,
    start: Vec3<L>,
    outside: Option<Vec3<L>>,
) -> Axis<L> {
    let mut newest = support(meeting, shift, start);
    let mut best = Axis { normal: start, depth: start.dot(newest.at), witness: newest.source };
    let tolerance = meeting.size * L::splat(TOLERANCE) + newest.at.abs().greatest() * L::splat(ROUNDING);
    let (standoff, clearance) =
        (meeting.size * L::splat(STANDOFF) + tolerance * L::splat(50.0), meeting.radii + meeting.margin);
    let mut triangle = [newest; 3];
    for step in 0..MOST_STEPS {
        let height = (best.depth + standoff).only(best.depth.gt(-tolerance * L::splat(4.0)));
        let target = if let Some(outside) = outside { outside } else { best.normal * height };
        let (to_target, witness) = match step {
            0 => (target - newest.at, newest.source),
            1 => close_in_on_line(&mut triangle, newest, target),
            _ => close_in(&mut triangle, newest, target),
        };
        best.witness = Vec3::select(active, witness, best.witness);
        // The target is no nearer than the best plane, and no farther than the triangle.
        let distance = to_target.length();
        let stays_clear = (clearance - best.normal.dot(rest).min(L::zero())).lt(-best.depth);
        let least = if outside.is_some() { best.normal.dot(target) - best.depth } else { height - best.depth };
        active = active & distance.gt(least.max(L::zero()) + tolerance) & !stays_clear;
        if !active.any() {
            break;
        }
        let direction = to_target * (L::one() / distance);
        newest = support(meeting, shift, direction);
        let depth = direction.dot(newest.at);
        let is_better = active & depth.lt(best.depth);
        (best.normal, best.depth) =
            (Vec3::select(is_better, direction, best.normal), L::select(is_better, depth, best.depth));
    }
    best
}

/// [`close_in`] for a triangle whose corners are all one, at a tenth of the cost.
#[inline(always)]
fn close_in_on_line<L: Lanes>(triangle: &mut [Corner<L>; 3], newest: Corner<L>, target: Vec3<L>) -> (Vec3<L>, Vec3<L>) {
    let first = std::mem::replace(&mut triangle[0], newest);
    let (goal, edge) = (target - newest.at, first.at - newest.at);
    let along = (goal.dot(edge) / edge.square().max(L::splat(f32::MIN_POSITIVE))).clamp(L::zero(), L::one());
    (goal - edge * along, newest.source + (first.source - newest.source) * along)
}

/// Replaces a corner of the `triangle` with the `newest`, so that it comes nearest to `target`. Returns the way from its
/// nearest point to the target, and the source of that point.
#[inline(always)]
fn close_in<L: Lanes>(triangle: &mut [Corner<L>; 3], newest: Corner<L>, target: Vec3<L>) -> (Vec3<L>, Vec3<L>) {
    let goal = target - newest.at;
    let edges = [triangle[0].at - newest.at, triangle[1].at - newest.at, triangle[2].at - newest.at];
    let squares = [edges[0].square(), edges[1].square(), edges[2].square()];
    let (mut least, mut way, mut weights, mut kept) = (L::splat(f32::MAX), goal, [L::zero(); 2], [newest; 2]);
    for (one, two) in [(0, 1), (1, 2), (2, 0)] {
        let along = (goal.dot(edges[one]) / squares[one].max(L::splat(f32::MIN_POSITIVE))).clamp(L::zero(), L::one());
        let normal = edges[one].cross(edges[two]);
        let (area, beside) = (normal.square(), normal.cross(goal));
        let per_area = L::one() / area;
        let shares = [beside.dot(edges[two]) * per_area, -beside.dot(edges[one]) * per_area];
        let is_inside = shares[0].min(shares[1]).gt(L::zero())
            & (shares[0] + shares[1]).le(L::one())
            & area.gt(squares[one] * squares[two] * L::splat(1e-10));
        let own_way = Vec3::select(is_inside, normal * (normal.dot(goal) * per_area), goal - edges[one] * along);
        // A face is exact where an edge of it is only as near, so it wins a tie.
        let square = own_way.square() * L::select(is_inside, L::splat(0.9999), L::one());
        let is_nearer = square.lt(least);
        (least, way) = (square.min(least), Vec3::select(is_nearer, own_way, way));
        weights = [
            L::select(is_nearer, L::select(is_inside, shares[0], along), weights[0]),
            L::select(is_nearer, shares[1].only(is_inside), weights[1]),
        ];
        kept = [Corner::select(is_nearer, triangle[one], kept[0]), Corner::select(is_nearer, triangle[two], kept[1])];
    }
    *triangle = [newest, kept[0], kept[1]];
    (way, newest.source + (kept[0].source - newest.source) * weights[0] + (kept[1].source - newest.source) * weights[1])
}
