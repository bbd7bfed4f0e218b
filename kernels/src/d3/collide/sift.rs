//! Sifts a block of a mesh's triangles for those that one convex shape may touch.
//!
//! A shape that rests on a mesh is near the planes of many triangles and touches few. So beside each triangle's normal, two
//! directions beyond its nearest edge are tried, which part nearly all the rest at a tenth of the cost of colliding them.

use super::forms::Triangle;
use crate::boxes::{Bounds, Boxes};
use crate::d3::math::{Mat3, Quat, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Consecutive, Lanes, Mask, Quad, parts};
use crate::view::View;

/// A convex shape in a mesh's frame.
#[derive(Clone, Copy, Debug)]
pub struct Probe<'a> {
    /// A box around it and its path.
    pub bounds: Bounds<3>,
    /// Its centre.
    pub center: [f32; 3],
    /// From its own frame to the mesh's.
    pub rotation: Quad,
    /// Its foreseen move.
    pub path: [f32; 3],
    /// The vertices of its core in its own frame, or none if that is to be taken for a box.
    pub vertices: &'a [Quad],
    /// The half extents of that box.
    pub half: [f32; 3],
    /// Its radius.
    pub radius: f32,
    /// It touches what is nearer than this.
    pub margin: f32,
}

kernel! {
    /// Returns a bit for each triangle that the probe may touch with its centre on the solid side, and one for each that it
    /// reaches through from behind.
    pub fn sift_triangles<L>(boxes: &'a Boxes<3>, triangles: &'a [Triangle; BLOCK], probe: &'a Probe<'a>) -> [u32; 2] {
        let (near, mut found) = (boxes.test::<L>(probe.bounds), [0; 2]);
        for at in parts::<L>().filter(|at| (near >> at) & ((1 << L::WIDTH) - 1) != 0) {
            let [before, behind] = sift::<L>(triangles, probe, at);
            found = [found[0] | before.bits() << at, found[1] | behind.bits() << at];
        }
        [found[0] & near, found[1] & near]
    }
}

#[inline(always)]
fn splat<L: Lanes>([x, y, z]: [f32; 3]) -> Vec3<L> {
    Vec3::new(L::splat(x), L::splat(y), L::splat(z))
}

#[inline(always)]
fn sift<L: Lanes>(triangles: &[Triangle; BLOCK], probe: &Probe<'_>, at: usize) -> [L::Mask; 2] {
    #[allow(unsafe_code, reason = "gathers")]
    // SAFETY: the indices are the array's own.
    let (view, center) = (unsafe { View::new(triangles) }, splat::<L>(probe.center));
    let mut quads = [center; 4];
    for (index, quad) in quads.iter_mut().enumerate() {
        *quad = Vec3::split(view.gather_field(index * size_of::<Quad>(), &Consecutive(0), at)).0;
    }
    let [a, b, c, normal] = quads;
    let (height, mut beyond, mut outwards) = (normal.dot(center - a), L::splat(f32::MIN), normal);
    for (from, to) in [(a, b), (b, c), (c, a)] {
        let across = (to - from).cross(normal).direction_or(Vec3::zero());
        let distance = across.dot(center - from);
        (outwards, beyond) = (Vec3::select(distance.gt(beyond), across, outwards), distance.max(beyond));
    }
    let beside = beyond.max(L::zero());
    let distance = (height * height + beside * beside).sqrt();
    let aslant = (normal * height + outwards * beside) * distance.inverse_or_zero();

    let (own, path) = (Quat::from(probe.rotation).axes(), splat::<L>(probe.path));
    let axes = Mat3 { x: splat(own.x.array()), y: splat(own.y.array()), z: splat(own.z.array()) };
    let ways = [axes.unapply(normal), axes.unapply(outwards), axes.unapply(aslant)];
    let mut reaches = [L::zero(); 3];
    for axis in 0..if probe.vertices.is_empty() { 3 } else { 0 } {
        reaches[axis] = ways[axis].abs().dot(splat(probe.half));
    }
    for &[x, y, z, _] in probe.vertices {
        for axis in 0..3 {
            reaches[axis] = reaches[axis].max(-ways[axis].dot(splat([x, y, z])));
        }
    }
    let mut gap = L::splat(f32::MIN);
    for (axis, (way, distance)) in [(normal, height), (outwards, beyond), (aslant, distance)].into_iter().enumerate() {
        gap = gap.max(distance - reaches[axis] + way.dot(path).min(L::zero()));
    }
    let (is_near, is_before) = (gap.lt(L::splat(probe.radius + probe.margin)), L::zero().le(height));
    [is_near & is_before, is_near & !is_before & (-height).lt(reaches[0] + L::splat(probe.radius))]
}
