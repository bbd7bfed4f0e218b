//! What the narrow phase hands back: manifolds in terms of bodies A and B.

use bytemuck::{Pod, Zeroable};

use super::{Class, Meeting, Pairs, Side, Touch, rolling};
use crate::d3::manifold::{Manifold, POINTS};
use crate::d3::math::{Quat, Vec3, settle};
use crate::lanes::{BLOCK, Lanes, Quad};
use crate::view::store_quads;

/// What is found of a pair that touches.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Found {
    /// Where it touches.
    pub manifold: Manifold,
    /// The manifold's points in A's frame at the moment for which it was made, each with its separation last.
    pub places: [Quad; POINTS],
}

/// Puts a touch in terms of bodies A and B. It is for the share `when` of the path, from poses that are `midway` into the step.
#[inline(always)]
pub(super) fn write<L: Lanes>(
    found: &mut [Found; BLOCK],
    ([one, two], between): (&[Side<L>; 2], Vec3<L>),
    pairs: &Pairs<'_>,
    (meeting, normal, [when, midway]): (&Meeting<'_, L>, Vec3<L>, [L; 2]),
    touch: &Touch<L>,
    at: usize,
) {
    let (swapped, [first, second]) = (L::load(&pairs.swapped, at).gt(L::zero()), pairs.classes);
    let (a, b) = (
        Quat::select(swapped, two.body_rotation, one.body_rotation),
        Quat::select(swapped, one.body_rotation, two.body_rotation),
    );
    let (into_a, into_b) = ((a.inverse() * one.rotation).axes(), (b.inverse() * one.rotation).axes());
    // A mesh's manifolds are merged, so all are given for the start of the step.
    let (made_for, early) =
        if first == Class::Triangle { (L::zero(), when * normal.dot(meeting.path)) } else { (when, L::zero()) };

    // From B's centre of mass to the second core's centre, and from A's to B's, in the first core's axes.
    let (between, arm) = (one.rotation.unrotate(between) + meeting.path * made_for, one.rotation.unrotate(two.arm));
    let (arm, offset) =
        (Vec3::select(swapped, between + arm, arm), into_a.apply(Vec3::select(swapped, -between, between)));
    let from_a = into_a.apply(Vec3::select(swapped, -normal, normal));
    let (radius, mut least) = (L::select(swapped, one.radius, two.radius), L::splat(f32::MAX));
    for point in 0..POINTS {
        let gap = touch.gaps[point] - early;
        let own = arm + touch.points[point] - (normal * (gap + meeting.radii)).only(swapped);
        let place = offset + into_a.apply(own);
        least = least.min(gap);
        store(found, 4 + point, at, into_b.apply(own).quad(from_a.dot(place) - gap));
        store(found, 8 + point, at, place.quad(gap));
    }
    let reach = L::select(swapped, one.arm.length() + one.reach, two.arm.length() + two.reach) - radius;
    let reach = if second.is_revolved() { reach * L::splat(rolling::WARINESS) } else { reach };
    let rolls = rolling::rolls(meeting, normal);
    // The normal between two round shapes turns as they pass, and is as quickly found as tested.
    let reach = if first <= Class::Capsule {
        L::splat(f32::INFINITY)
    } else {
        L::select(when.gt(L::zero()) | rolls, L::splat(f32::INFINITY), reach)
    };
    store(found, 0, at, [touch.count, reach, least, meeting.size]);
    store(found, 1, at, offset.quad((made_for + midway.only(rolls)).min(L::one())));
    store(found, 2, at, (a.inverse() * b).quad());
    store(found, 3, at, from_a.quad(radius));
}

/// Writes the quad that has this `index` in a [`Found`].
#[inline(always)]
fn store<L: Lanes>(found: &mut [Found; BLOCK], index: usize, at: usize, [x, y, z, w]: [L; 4]) {
    store_quads(found, index * size_of::<Quad>(), at, [settle(x), settle(y), settle(z), settle(w)]);
}
