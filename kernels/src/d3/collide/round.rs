//! Spheres and capsules against each other: the nearest points of two segments.

use super::{Axis, Meeting, Touch};
use crate::d3::math::Vec3;
use crate::lanes::Lanes;

/// Capsules whose axes have a greater cosine than this lie along each other, and touch at both ends of that stretch.
const ALONGSIDE: f32 = 0.95;

/// The first segment lies along x, and the second along the x of its own axes.
#[inline(always)]
pub(super) fn search<L: Lanes>(Meeting { first, second, .. }: &Meeting<'_, L>, shift: Vec3<L>) -> Axis<L> {
    let (between, along, halves) = (shift - first.center, second.axes.x, [first.half.x, second.half.x]);
    let (cos, beyond) = (along.x, along.dot(between));
    // The nearest point of the first's line, and then each segment's nearest to the other's in turn.
    let sine_square = (along.y * along.y + along.z * along.z).max(L::splat(1e-12));
    let own =
        (between.x - cos * (between.y * along.y + between.z * along.z) / sine_square).clamp(-halves[0], halves[0]);
    let other = (own * cos - beyond).clamp(-halves[1], halves[1]);
    let witness = along * other;
    let apart = from_first(between + witness, halves[0]);
    // Cores that cross are parted across both, and those that coincide along y.
    let across = Vec3::new(L::zero(), -along.z, along.y).direction_or(Vec3::new(L::zero(), L::one(), L::zero()));
    Axis { normal: apart.direction_or(across), depth: -apart.length(), witness }
}

/// To a point from the nearest one of the first segment.
#[inline(always)]
fn from_first<L: Lanes>(point: Vec3<L>, half: L) -> Vec3<L> {
    Vec3 { x: point.x - point.x.clamp(-half, half), ..point }
}

/// The nearest points of two capsules, and if they lie along each other, the ends of that stretch.
#[inline(always)]
pub(super) fn touch<L: Lanes>(
    meeting @ Meeting { first, second, .. }: &Meeting<'_, L>,
    axis: &Axis<L>,
    shift: Vec3<L>,
) -> Touch<L> {
    let (between, along) = (shift - first.center, second.axes.x);
    let (middle, reach) = (-along.dot(between), along.x.abs() * first.half.x);
    let ends = [(middle - reach).max(-second.half.x), (middle + reach).min(second.half.x)];
    let is_alongside = along.x.abs().gt(L::splat(ALONGSIDE)) & (ends[1] - ends[0]).gt(meeting.size * L::splat(0.05));
    let mut touch = Touch::of_witness(meeting, axis, is_alongside | !is_alongside);
    for (point, end) in (1..).zip(ends) {
        let gap = from_first(between + along * end, first.half.x).length() - meeting.radii;
        touch.points[point] = Vec3::select(is_alongside, along * end, axis.witness);
        touch.gaps[point] = L::select(is_alongside, gap, touch.gaps[0]);
    }
    Touch { count: L::select(is_alongside, L::splat(3.0), L::one()), ..touch }
}
