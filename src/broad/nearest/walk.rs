//! The walk down a hierarchy of boxes that takes near ones first.
//!
//! Going from node to node in strict order, each step would wait for the last, and then guess wrong where to go. A ray meets
//! only a few nodes of each level, so those are measured together, with no branch between them, and their loads overlap. Only
//! where more are in reach does the nearest go ahead alone, to bring the limit in.

use talux_kernels::d3::nearest::{Gauge, Measures};
use talux_kernels::{BLOCK, Floats};

use crate::base::float::min;

/// The most boxes that are measured together.
const BOXES: usize = size_of::<Measures>() / size_of::<f32>();
/// The most nodes that they can be in, since a node has at least eight.
const NODES: usize = BOXES / 8;

/// Nodes of boxes, in levels. The boxes of level 0 are those of items, and the others are those of the nodes a level down.
pub(in crate::broad) trait Hierarchy {
    /// The boxes in a node.
    const FANOUT: usize;

    /// Measures the boxes of some nodes of a level, and returns a bit for each that is within `limit`.
    fn measure(&self, level: usize, nodes: &[u32], gauge: &Gauge, limit: f32, measures: &mut Measures) -> u64;

    /// The node or the item that a box of a node is around.
    fn child(&self, level: usize, node: u32, slot: usize) -> u32;

    /// Starts to bring a child of a node of `level` into the cache.
    fn expect(&self, level: usize, child: u32);

    /// Visits the items below a node as [`Broad::nearest_first`](crate::broad::Broad::nearest_first) does, and returns the
    /// least limit.
    fn walk(
        &self,
        top: usize,
        node: u32,
        gauge: &Gauge,
        mut limit: f32,
        visit: &mut impl FnMut(u32, f32) -> f32,
    ) -> f32 {
        // A search around a point or a box mostly ends in the first node that it enters.
        let together = if gauge.has_path() { (BOXES / Self::FANOUT) as u32 } else { 1 };
        let (mut nodes, mut count, mut measures) = ([node; NODES], 1, [Floats::default(); _]);
        for level in (0..=top).rev() {
            let mut waiting = self.measure(level, &nodes[..count], gauge, limit, &mut measures);
            let parents = nodes;
            let child = |place: usize| self.child(level, parents[place / Self::FANOUT], place % Self::FANOUT);
            let measure = |place: usize| measures[place / BLOCK][place % BLOCK];
            let alone = waiting.count_ones().saturating_sub(if level == 0 { 0 } else { together });
            if alone > 0 && gauge.has_path() {
                places(waiting).for_each(|place| self.expect(level, child(place)));
            }
            for _ in 0..alone {
                // Floats that are not negative are in the same order as their bits.
                let keys =
                    places(waiting).map(|place| u64::from(measure(place).to_bits()) * BOXES as u64 + place as u64);
                let nearest = (keys.fold(u64::MAX, u64::min) % BOXES as u64) as usize;
                if measure(nearest) > limit {
                    return limit;
                }
                waiting ^= 1 << nearest;
                limit = match level {
                    0 => min(visit(child(nearest), limit), limit),
                    _ => self.walk(level - 1, child(nearest), gauge, limit, visit),
                };
            }
            count = 0;
            for place in places(waiting) {
                let next = child(place);
                self.expect(level, next);
                nodes[count % NODES] = next;
                count += usize::from(measure(place) <= limit);
            }
            if count == 0 {
                break;
            }
        }
        limit
    }
}

/// The positions of the set bits.
#[inline(always)]
fn places(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros() as usize % BOXES);
        mask &= mask.wrapping_sub(1);
        place
    })
}
