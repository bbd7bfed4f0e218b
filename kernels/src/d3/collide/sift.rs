//! Sifts a few blocks of a mesh's triangles for those that one convex shape may touch.
//!
//! A shape that rests on a mesh is near the planes of many triangles and touches few. So beside each triangle's normal, two
//! directions beyond its nearest edge are tried, which part nearly all the rest at a tenth of the cost of colliding them.

use super::forms::Triangle;
use super::probes::Probe;
use super::triangle::SLACK;
use crate::boxes::Boxes;
use crate::d3::math::{Mat3, Quat, Vec3};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Ids, Lanes, Mask, Quad};
use crate::view::View;

/// The triangles of a few blocks whose boxes a probe overlaps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sifted {
    /// Their indices, in order. Packing writes a whole block at a time, and so needs one to spare.
    indices: [Ids; Sifted::BLOCKS + 1],
    /// A bit for each that the probe may touch with its centre on the solid side.
    pub before: u64,
    /// And for each that it reaches through from behind.
    pub behind: u64,
}

impl Sifted {
    /// The most blocks that are sifted at once.
    pub const BLOCKS: usize = u64::BITS as usize / BLOCK;

    /// The index in the mesh of the triangle that has this bit.
    #[inline]
    pub fn index(&self, bit: usize) -> usize {
        self.indices[bit / BLOCK][bit % BLOCK] as usize
    }
}

kernel! {
    /// Sifts the `chosen` blocks of a mesh's triangles, which have these `boxes`. Those that the probe is near are packed
    /// together first, since they are a few out of each block. If the probe's core has no `vertices`, it is taken for a box.
    pub fn sift_triangles<L>(
        boxes: &'a [Boxes<3>],
        triangles: &'a [[Triangle; BLOCK]],
        chosen: &'a [u32],
        probe: &'a Probe,
        vertices: &'a [Quad],
        sifted: &'a mut Sifted,
    ) {
        assert!(chosen.len() <= Sifted::BLOCKS && boxes.len() <= triangles.len());
        let (indices, mut len) = (bytemuck::cast_slice_mut::<_, u32>(&mut sifted.indices), 0);
        for &block in chosen {
            let (near, first) = (boxes[block as usize].test::<L>(probe.bounds()), block as usize * BLOCK);
            if let Some(room) = indices[len..].first_chunk_mut() {
                len += L::compress(&Ids::run(first, first + BLOCK), near, room);
            }
        }
        (sifted.before, sifted.behind) = (0, 0);
        let Some(&last) = indices[..len].last() else { return };
        indices[len..][..BLOCK].fill(last);
        #[allow(unsafe_code, reason = "gathers")]
        // SAFETY: each index is in a block that has boxes, and so triangles.
        let view = unsafe { View::new(triangles.as_flattened()) };
        let Mat3 { x, y, z } = Quat::from(probe.rotation).axes();
        let axes = Mat3 { x: splat::<L>(x.array()), y: splat(y.array()), z: splat(z.array()) };
        for first in (0..len).step_by(L::WIDTH) {
            let [before, behind] = sift(view, (&sifted.indices[first / BLOCK], first % BLOCK), (probe, vertices), &axes);
            sifted.before |= u64::from(before.bits()) << first;
            sifted.behind |= u64::from(behind.bits()) << first;
        }
        let live = u64::MAX >> (u64::BITS as usize - len);
        (sifted.before, sifted.behind) = (sifted.before & live, sifted.behind & live);
    }
}

#[inline(always)]
fn splat<L: Lanes>([x, y, z]: [f32; 3]) -> Vec3<L> {
    Vec3::new(L::splat(x), L::splat(y), L::splat(z))
}

#[inline(always)]
fn sift<L: Lanes>(
    triangles: View<'_, Triangle>,
    (ids, at): (&Ids, usize),
    (probe, vertices): (&Probe, &[Quad]),
    axes: &Mat3<L>,
) -> [L::Mask; 2] {
    let center = splat::<L>(probe.center);
    let (mut quads, mut bends) = ([center; 4], [L::zero(); 4]);
    for index in 0..4 {
        (quads[index], bends[index]) = Vec3::split(triangles.gather_field(index * size_of::<Quad>(), ids, at));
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

    let path = splat::<L>(probe.path);
    let ways = [axes.unapply(normal), axes.unapply(outwards), axes.unapply(aslant)];
    let mut reaches = [L::zero(); 3];
    for axis in 0..if vertices.is_empty() { 3 } else { 0 } {
        reaches[axis] = ways[axis].abs().dot(splat([probe.half[0], probe.half[1], probe.half[2]]));
    }
    for &[x, y, z, _] in vertices {
        for axis in 0..3 {
            reaches[axis] = reaches[axis].max(-ways[axis].dot(splat([x, y, z])));
        }
    }
    // An edge pushes in no direction that leans out more than the mesh bends, so only that share of the radius reaches it.
    let cos = bends[0].min(bends[1]).min(bends[2]).min(L::one());
    let (radius, mut gap) = (L::splat(probe.radius), L::splat(f32::MIN));
    let radii = [radius, radius * (L::splat(1.0 + 4.0 * SLACK) - cos * cos).sqrt().min(L::one()), radius];
    for (axis, (way, distance)) in [(normal, height), (outwards, beyond), (aslant, distance)].into_iter().enumerate() {
        gap = gap.max(distance - reaches[axis] - radii[axis] + way.dot(path).min(L::zero()));
    }
    let (is_near, is_before) = (gap.lt(L::splat(probe.margin)), L::zero().le(height));
    [is_near & is_before, is_near & !is_before & (-height).lt(reaches[0] + L::splat(probe.radius))]
}
