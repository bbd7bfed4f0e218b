//! Walks down the tree.

use std::ops::ControlFlow;

use super::Tree;
use super::node::{FANOUT, MAX_LEVELS, NONE};
use crate::d2::geometry::Aabb;
use crate::d2::math::{Position, Vec2, min};

/// A walk leaves at most all but one entry of a node waiting on each level.
const STACK: usize = MAX_LEVELS * (FANOUT - 1) + 1;
/// The share of a cast's size by which its box is widened. It is well above the rounding of the exact 32-bit cast, so
/// that which of two nearly equal hits wins does not depend on the order in which they are met.
const CAST_SLACK: f64 = 1e-5;

impl Tree {
    /// Visits the item of every box that overlaps `bounds`, once both are rounded out, until `visit` returns false.
    #[inline]
    pub fn query(&self, bounds: Aabb, mut visit: impl FnMut(u32) -> bool) {
        let [min_x, min_y, max_x, max_y] = bounds.rounded_out();
        let overlaps = |b: [f32; 4]| u32::from((b[0] <= max_x) & (b[1] <= max_y) & (min_x <= b[2]) & (min_y <= b[3]));
        self.walk(overlaps, |item, _| visit(item));
    }

    /// Goes into every box `[min_x, min_y, max_x, max_y]` for which `test` gives a mask other than zero, and visits
    /// each such leaf's item with its mask.
    #[inline(always)]
    pub fn descend(&self, test: impl FnMut([f32; 4]) -> u32, mut visit: impl FnMut(u32, u32)) {
        self.walk(
            test,
            #[inline(always)]
            |item, mask| {
                visit(item, mask);
                true
            },
        );
    }

    #[inline(always)]
    fn walk(&self, mut test: impl FnMut([f32; 4]) -> u32, mut visit: impl FnMut(u32, u32) -> bool) {
        let mut stack = [0; STACK];
        stack[0] = self.root;
        let mut waiting = usize::from(self.root != NONE);
        while waiting > 0 {
            waiting -= 1;
            let node = &self.nodes[stack[waiting] as usize];
            if node.height > 0 {
                for entry in node.used() {
                    // Written always and kept if it passes, because a branch here could not be predicted.
                    stack[waiting] = entry.child;
                    waiting += usize::from(test(entry.bounds) != 0);
                }
            } else {
                for entry in node.used() {
                    let mask = test(entry.bounds);
                    if mask != 0 && !visit(entry.item, mask) {
                        return;
                    }
                }
            }
        }
    }

    /// Sweeps a box from `origin` along `translation`, and visits the items of the boxes in its way, near ones first.
    ///
    /// `visit` returns the fraction of the translation past which nothing more is wanted, or a negative number to
    /// stop. The least fraction returned so far holds. Boxes that are reached at exactly that fraction are visited.
    pub fn cast(&self, origin: Position, translation: Vec2, half_extents: Vec2, mut visit: impl FnMut(u32) -> f32) {
        if self.root != NONE {
            let _ = self.cast_into(self.root, &Path::new(origin, translation, half_extents), &mut 1.0, &mut visit);
        }
    }

    fn cast_into(&self, at: u32, path: &Path, limit: &mut f32, visit: &mut impl FnMut(u32) -> f32) -> ControlFlow<()> {
        let node = &self.nodes[at as usize];
        let (mut reached, mut count) = ([(0.0, 0); FANOUT], 0);
        for entry in node.used() {
            let (enter, leave) = path.span(entry.bounds, *limit);
            reached[count] = (enter, if node.height > 0 { entry.child } else { entry.item });
            count += usize::from(enter <= leave);
        }
        let reached = &mut reached[..count];
        reached.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for &(enter, target) in &*reached {
            if enter > f64::from(*limit) {
                break;
            }
            if node.height > 0 {
                self.cast_into(target, path, limit, visit)?;
            } else {
                *limit = min(visit(target), *limit);
                if *limit < 0.0 {
                    return ControlFlow::Break(());
                }
            }
        }
        ControlFlow::Continue(())
    }
}

/// A moving box, made ready for slab tests. It is in 64 bits because its origin is a place in the world.
struct Path {
    low: [f64; 2],
    high: [f64; 2],
    /// The fraction of the translation per metre along each axis.
    rate: [f64; 2],
}

impl Path {
    fn new(origin: Position, translation: Vec2, half_extents: Vec2) -> Self {
        let size = translation.x.abs() + translation.y.abs() + half_extents.x + half_extents.y;
        let slack = CAST_SLACK * (1.0 + f64::from(size));
        let (x, y) = (f64::from(half_extents.x) + slack, f64::from(half_extents.y) + slack);
        // Huge rather than infinite along an axis with no motion, so that a zero distance gives no NaN.
        let rate = |distance: f32| if distance == 0.0 { 1e200 } else { 1.0 / f64::from(distance) };
        Self {
            low: [origin.x - x, origin.y - y],
            high: [origin.x + x, origin.y + y],
            rate: [rate(translation.x), rate(translation.y)],
        }
    }

    /// The fractions, within `0..=limit`, at which the moving box enters and leaves `bounds`. A miss leaves first.
    #[inline]
    fn span(&self, bounds: [f32; 4], limit: f32) -> (f64, f64) {
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        let (mut enter, mut leave) = (0.0, f64::from(limit));
        for axis in 0..2 {
            let at_min = (f64::from(bounds[axis]) - self.high[axis]) * self.rate[axis];
            let at_max = (f64::from(bounds[axis + 2]) - self.low[axis]) * self.rate[axis];
            enter = most(enter, least(at_min, at_max));
            leave = least(leave, most(at_min, at_max));
        }
        (enter, leave)
    }
}
