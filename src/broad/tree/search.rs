//! Walks down the tree.

use std::ops::ControlFlow;

use talux_kernels::boxes::Bounds;
use talux_kernels::{BLOCK, Floats, prefetch};

use super::Tree;
use super::node::{FANOUT, NONE, Node};
use crate::base::bits::set_bits;
use crate::base::float::min;
use crate::base::sort::SortShort;
use crate::broad::Region;

/// The share of a cast's size by which its box is widened. It is well above the rounding of the exact 32-bit cast, so
/// that which of two nearly equal hits wins does not depend on the order in which they are met.
const CAST_SLACK: f64 = 1e-5;

/// A node whose entries are leaves.
#[derive(Clone, Copy)]
pub(crate) struct Twig<'a, const N: usize>(&'a Node<N>);

impl<const N: usize> Twig<'_, N> {
    /// The items and the boxes of all its places, which are half a block. A vacant one overlaps nothing.
    #[inline(always)]
    pub fn places(self) -> impl Iterator<Item = (u32, Bounds<N>)> {
        const { assert!(2 * FANOUT == BLOCK) };
        self.0.entries.iter().map(|entry| (entry.item, entry.bounds))
    }

    /// The items whose boxes overlap `bounds`, and those boxes.
    #[inline(always)]
    pub fn leaves(self, bounds: &Bounds<N>) -> impl Iterator<Item = (u32, Bounds<N>)> {
        set_bits(self.0.overlapping(bounds))
            .map(|at| &self.0.entries[at % FANOUT])
            .map(|entry| (entry.item, entry.bounds))
    }

    /// Visits each of those for whose box `test` gives a mask other than zero, with that mask.
    #[inline(always)]
    pub fn visit(self, bounds: &Bounds<N>, test: impl Fn(Bounds<N>) -> u32, mut visit: impl FnMut(u32, u32)) {
        for (item, mask) in self.leaves(bounds).map(|(item, leaf)| (item, test(leaf))).filter(|&(_, mask)| mask != 0) {
            visit(item, mask);
        }
    }
}

impl<const N: usize> Tree<N> {
    /// Visits the item of every box that overlaps `bounds`, once both are rounded out, until `visit` returns false.
    #[inline]
    pub fn query(&self, bounds: impl Region<N>, mut visit: impl FnMut(u32) -> bool) {
        let bounds = bounds.seen_from(self.origin);
        self.walk(&bounds, |_| 1, |twig, _| twig.leaves(&bounds).all(|(item, _)| visit(item)));
    }

    /// Visits the item of each leaf that overlaps `bounds` and for which `test` gives a mask other than zero, with that mask.
    /// A box that fails the test must hold none that passes.
    #[inline(always)]
    pub fn descend(&self, bounds: &Bounds<N>, test: impl Fn(Bounds<N>) -> u32, mut visit: impl FnMut(u32, u32)) {
        self.descend_to_twigs(
            bounds,
            &test,
            #[inline(always)]
            |twig, _| twig.visit(bounds, &test, &mut visit),
        );
    }

    /// Like [`descend`](Self::descend), but stops above the leaves. A tree of one twig gives it a full mask.
    #[inline(always)]
    pub fn descend_to_twigs(
        &self,
        bounds: &Bounds<N>,
        test: impl Fn(Bounds<N>) -> u32,
        mut visit: impl FnMut(Twig<'_, N>, u32),
    ) {
        self.walk(bounds, test, |twig, mask| {
            visit(twig, mask);
            true
        });
    }

    #[inline(always)]
    fn walk(
        &self,
        bounds: &Bounds<N>,
        test: impl Fn(Bounds<N>) -> u32,
        mut visit: impl FnMut(Twig<'_, N>, u32) -> bool,
    ) {
        if self.len > 0 {
            self.walk_from((self.root, u32::MAX), bounds, &test, &mut visit);
        }
    }

    /// Returns whether to go on.
    fn walk_from(
        &self,
        (at, mask): (u32, u32),
        bounds: &Bounds<N>,
        test: &impl Fn(Bounds<N>) -> u32,
        visit: &mut impl FnMut(Twig<'_, N>, u32) -> bool,
    ) -> bool {
        let mut node = &self.nodes[at as usize];
        if node.height == 0 {
            return visit(Twig(node), mask);
        }
        let mut near = node.overlapping(bounds);
        // Most of the way down there is one path, which is not worth the finer test.
        while near.is_power_of_two() && node.height > 1 {
            node = &self.nodes[node.entries[near.ilog2() as usize % FANOUT].child as usize];
            near = node.overlapping(bounds);
        }
        let (mut children, mut count) = ([(0, 0); FANOUT], 0);
        for entry in set_bits(near).map(|at| &node.entries[at % FANOUT]) {
            // A large tree does not stay in the cache, and this way the children arrive together.
            let child = self.nodes.as_ptr().wrapping_add(entry.child as usize).cast::<Floats>();
            (0..size_of::<Node<N>>().div_ceil(size_of::<Floats>())).for_each(|line| prefetch(child.wrapping_add(line)));
            // Written always and kept if it passes, because a branch here could not be predicted.
            children[count % FANOUT] = (entry.child, test(entry.bounds));
            count += usize::from(children[count % FANOUT].1 != 0);
        }
        children[..count].iter().all(|&child| self.walk_from(child, bounds, test, visit))
    }

    /// Sweeps a box from `origin` along `translation`, and visits the items of the boxes in its way, near ones first.
    ///
    /// `visit` returns the fraction of the translation past which nothing more is wanted, or a negative number to
    /// stop. The least fraction returned so far holds. Boxes that are reached at exactly that fraction are visited.
    pub fn cast(
        &self,
        origin: [f64; N],
        translation: [f32; N],
        half_extents: [f32; N],
        mut visit: impl FnMut(u32) -> f32,
    ) {
        if self.root != NONE {
            let origin = std::array::from_fn(|axis| origin[axis] - self.origin[axis]);
            let _ = self.cast_into(self.root, &Path::new(origin, translation, half_extents), &mut 1.0, &mut visit);
        }
    }

    fn cast_into(
        &self,
        at: u32,
        path: &Path<N>,
        limit: &mut f32,
        visit: &mut impl FnMut(u32) -> f32,
    ) -> ControlFlow<()> {
        let node = &self.nodes[at as usize];
        let (mut reached, mut count) = ([(0.0, 0); FANOUT], 0);
        for entry in node.used() {
            let (enter, leave) = path.span(entry.bounds, *limit);
            reached[count] = (enter, if node.height > 0 { entry.child } else { entry.item });
            count += usize::from(enter <= leave);
        }
        let reached = &mut reached[..count];
        reached.sort_short_by(|a, b| a.0.total_cmp(&b.0));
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
struct Path<const N: usize> {
    low: [f64; N],
    high: [f64; N],
    /// The fraction of the translation per metre along each axis.
    rate: [f64; N],
}

impl<const N: usize> Path<N> {
    fn new(origin: [f64; N], translation: [f32; N], half_extents: [f32; N]) -> Self {
        let size: f32 = translation.into_iter().map(f32::abs).chain(half_extents).sum();
        let slack = CAST_SLACK * (1.0 + f64::from(size));
        let reach = half_extents.map(|half| f64::from(half) + slack);
        Self {
            low: std::array::from_fn(|axis| origin[axis] - reach[axis]),
            high: std::array::from_fn(|axis| origin[axis] + reach[axis]),
            // Huge rather than infinite along an axis with no motion, so that a zero distance gives no NaN.
            rate: translation.map(|distance| if distance == 0.0 { 1e200 } else { 1.0 / f64::from(distance) }),
        }
    }

    /// The fractions, within `0..=limit`, at which the moving box enters and leaves `bounds`. A miss leaves first.
    #[inline]
    fn span(&self, bounds: Bounds<N>, limit: f32) -> (f64, f64) {
        let least = |a: f64, b: f64| if a < b { a } else { b };
        let most = |a: f64, b: f64| if a > b { a } else { b };
        let (mut enter, mut leave) = (0.0, f64::from(limit));
        for axis in 0..N {
            let at_min = (f64::from(bounds.low[axis]) - self.high[axis]) * self.rate[axis];
            let at_max = (f64::from(bounds.high[axis]) - self.low[axis]) * self.rate[axis];
            enter = most(enter, least(at_min, at_max));
            leave = least(leave, most(at_min, at_max));
        }
        (enter, leave)
    }
}
