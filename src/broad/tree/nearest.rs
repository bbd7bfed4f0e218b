//! The walk that takes near boxes first.

use talux_kernels::d3::nearest::Gauge;

use super::Tree;
use super::node::{FANOUT, NONE};
use crate::base::float::min;

impl Tree<3> {
    /// Like [`Broad::nearest_first`](crate::broad::Broad::nearest_first), and returns the least limit.
    #[inline]
    pub fn nearest_first(&self, gauge: &Gauge, limit: f32, visit: &mut dyn FnMut(u32, f32) -> f32) -> f32 {
        if self.len == 0 || limit < 0.0 { limit } else { self.enter(self.root, gauge, limit, visit) }
    }

    fn enter(&self, at: u32, gauge: &Gauge, mut limit: f32, visit: &mut dyn FnMut(u32, f32) -> f32) -> f32 {
        let node = &self.nodes[at as usize];
        let mut ranking = gauge.rank(|slot| &node.entries[slot].bounds);
        while limit >= 0.0
            && let Some(slot) = ranking.next(limit)
        {
            let entry = &node.entries[slot % FANOUT];
            debug_assert!(entry.child != NONE, "a vacant entry is never reached");
            limit = match node.height {
                0 => min(visit(entry.item, limit), limit),
                _ => self.enter(entry.child, gauge, limit, visit),
            };
        }
        limit
    }
}
