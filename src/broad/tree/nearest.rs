//! The tree under the walk that takes near boxes first.

use talux_kernels::d3::nearest::{Gauge, Measures};
use talux_kernels::{Floats, prefetch};

use super::Tree;
use super::node::{FANOUT, Node};
use crate::base::float::min;
use crate::broad::nearest::Hierarchy;

impl Tree<3> {
    /// Like [`Broad::nearest_first`](crate::broad::Broad::nearest_first), and returns the least limit.
    #[inline]
    pub fn nearest_first(&self, gauge: &Gauge, limit: f32, mut visit: &mut dyn FnMut(u32, f32) -> f32) -> f32 {
        if self.len == 0 || limit < 0.0 {
            return limit;
        }
        let root = &self.nodes[self.root as usize];
        // Boxes choose among shapes, and with only one, such as the mesh of a whole level, there is no choice.
        if self.len == 1 {
            return min(visit(root.entries[0].item, limit), limit);
        }
        Hierarchy::walk(self, root.height.into(), self.root, gauge, limit, &mut visit)
    }
}

impl Hierarchy for Tree<3> {
    const FANOUT: usize = FANOUT;

    #[inline]
    fn measure(&self, _: usize, nodes: &[u32], gauge: &Gauge, limit: f32, measures: &mut Measures) -> u64 {
        let (fours, mut within): (&mut [[f32; 4]], _) = (bytemuck::cast_slice_mut(measures), 0);
        for (index, &at) in nodes.iter().enumerate() {
            for (half, [a, b, c, d]) in self.nodes[at as usize].entries.as_chunks().0.iter().enumerate() {
                let (measures, bits) = gauge.measure_four([&a.bounds, &b.bounds, &c.bounds, &d.bounds], limit);
                let first = index * FANOUT + 4 * half;
                fours[first / 4] = measures;
                within |= u64::from(bits) << first;
            }
        }
        within
    }

    #[inline]
    fn child(&self, level: usize, node: u32, slot: usize) -> u32 {
        let entry = &self.nodes[node as usize].entries[slot];
        if level == 0 { entry.item } else { entry.child }
    }

    #[inline]
    fn expect(&self, level: usize, child: u32) {
        if level > 0 {
            let node = self.nodes.as_ptr().wrapping_add(child as usize).cast::<Floats>();
            (0..size_of::<Node<3>>().div_ceil(size_of::<Floats>())).for_each(|line| prefetch(node.wrapping_add(line)));
        }
    }
}
