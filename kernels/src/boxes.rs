//! Bounding boxes with any number of axes, sixteen at a time, and the search for those that overlap.
//!
//! Boxes only propose. They are conservative, but their exact bits never reach a result.

use bytemuck::{Pod, Zeroable};
use wide::f32x4;

use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts};

/// A coordinate loses at most this share of its size on the way to a 32-bit box.
pub(crate) const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// A box with `N` axes. Its edges belong to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds<const N: usize> {
    /// The least coordinate along each axis.
    pub low: [f32; N],
    /// The greatest.
    pub high: [f32; N],
}

impl<const N: usize> Bounds<N> {
    /// Overlaps nothing, and changes no union.
    pub const EMPTY: Self = Self { low: [f32::MAX; N], high: [f32::MIN; N] };

    /// Whether the boxes have a point in common. It does not branch.
    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        (0..N).fold(true, |all, axis| all & (self.low[axis] <= other.high[axis]) & (other.low[axis] <= self.high[axis]))
    }

    /// The least box that holds both.
    #[inline(always)]
    #[must_use]
    pub fn union(mut self, other: Self) -> Self {
        for axis in 0..N {
            self.low[axis] = Lanes::min(self.low[axis], other.low[axis]);
            self.high[axis] = Lanes::max(self.high[axis], other.high[axis]);
        }
        self
    }

    /// Its middle.
    #[inline(always)]
    pub fn center(&self) -> [f32; N] {
        std::array::from_fn(|axis| 0.5 * self.low[axis] + 0.5 * self.high[axis])
    }
}

/// Sixteen boxes: their least coordinates by axis, and then their greatest.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub struct Boxes<const N: usize>(pub [[Floats; N]; 2]);

impl<const N: usize> Boxes<N> {
    /// Every box is [empty](Bounds::EMPTY).
    pub const EMPTY: Self = Self([[Floats([f32::MAX; BLOCK]); N], [Floats([f32::MIN; BLOCK]); N]]);

    /// The box in `slot`.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Bounds<N> {
        let mut bounds = Bounds::EMPTY;
        for axis in 0..N {
            (bounds.low[axis], bounds.high[axis]) = (self.0[0][axis][slot % BLOCK], self.0[1][axis][slot % BLOCK]);
        }
        bounds
    }

    /// Replaces the box in `slot`.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, bounds: Bounds<N>) {
        for axis in 0..N {
            (self.0[0][axis][slot], self.0[1][axis][slot]) = (bounds.low[axis], bounds.high[axis]);
        }
    }

    /// The box around all sixteen.
    #[inline(always)]
    pub fn union(&self) -> Bounds<N> {
        #[inline(always)]
        fn fold(side: &Floats, pick: impl Fn(f32x4, f32x4) -> f32x4) -> f32x4 {
            let [a, b, c, d] = bytemuck::cast::<Floats, [f32x4; 4]>(*side);
            pick(pick(a, b), pick(c, d))
        }
        let ([low, high], mut bounds) = (&self.0, Bounds::EMPTY);
        // Two axes at a time, since one transposition then serves four sides.
        for [x, y] in (0..N.div_ceil(2)).map(|pair| [2 * pair, (N - 1).min(2 * pair + 1)]) {
            let (least, most) = (f32x4::fast_min, f32x4::fast_max);
            let [a, b, c, d] = f32x4::transpose([
                fold(&low[x], least),
                fold(&low[y], least),
                fold(&high[x], most),
                fold(&high[y], most),
            ]);
            [bounds.low[x], bounds.low[y], _, _] = least(least(a, b), least(c, d)).to_array();
            [_, _, bounds.high[x], bounds.high[y]] = most(most(a, b), most(c, d)).to_array();
        }
        bounds
    }

    /// A bit for each box that overlaps `bounds`. Kernels use their own back end; this is for everyone else.
    #[inline(always)]
    pub fn overlapping(&self, bounds: Bounds<N>) -> u32 {
        self.test::<f32x4>(bounds)
    }

    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, bounds: Bounds<N>) -> u32 {
        let mut bits = 0;
        for at in parts::<L>() {
            let mut meets = self.meets::<L>(bounds, 0, at);
            for axis in 1..N {
                meets = meets & self.meets::<L>(bounds, axis, at);
            }
            bits |= meets.bits() << at;
        }
        bits
    }

    #[inline(always)]
    fn meets<L: Lanes>(&self, Bounds { low, high }: Bounds<N>, axis: usize, at: usize) -> L::Mask {
        L::load(&self.0[0][axis], at).le(L::splat(high[axis])) & L::splat(low[axis]).le(L::load(&self.0[1][axis], at))
    }

    /// Writes boxes from their centres and half extents, with room for rounding. Those that are not `live` are empty.
    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, live: L::Mask, center: [L; N], half: [L; N], at: usize) {
        for axis in 0..N {
            let half = half[axis] + (center[axis].abs() + half[axis]) * L::splat(ROUNDING);
            L::select(live, center[axis] - half, L::splat(f32::MAX)).store(&mut self.0[0][axis], at);
            L::select(live, center[axis] + half, L::splat(f32::MIN)).store(&mut self.0[1][axis], at);
        }
    }
}

/// Sixteen shapes, each seen as a rounded box in its body's frame.
#[derive(Clone, Copy, Debug, Zeroable)]
#[repr(C)]
pub struct Proxies<const N: usize> {
    /// The shapes' slots.
    pub shapes: Ids,
    /// Their bodies' slots.
    pub bodies: Ids,
    /// The middle of each box.
    pub middle: [Floats; N],
    /// Its half extents.
    pub half: [Floats; N],
    /// Its rounding. Negative in an empty slot, which must still name some body.
    pub radius: Floats,
}

// SAFETY: every field is plain data made of whole cache lines, so there is no padding, whatever `N` is.
#[allow(unsafe_code, reason = "the derive refuses generic structs")]
unsafe impl<const N: usize> Pod for Proxies<N> {}

/// Pairs of shape slots on their way out of a kernel.
#[derive(Debug)]
pub struct Overlaps {
    shapes: [[u32; Self::ROOM]; 2],
    len: usize,
}

impl Overlaps {
    /// The most that one pair of blocks can add, counting the last write's overhang.
    const BURST: usize = BLOCK * BLOCK + BLOCK;
    const ROOM: usize = 4 * Self::BURST;

    /// Whether the pairs must be taken before the next search.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.len + Self::BURST > Self::ROOM
    }

    /// Adds a pair. There is room for a block of them unless it [is full](Self::is_full).
    #[inline]
    pub fn push(&mut self, [a, b]: [u32; 2]) {
        (self.shapes[0][self.len], self.shapes[1][self.len]) = (a, b);
        self.len += 1;
    }

    /// Keeps the pairs that `keep` accepts, without branching on its answer.
    #[inline]
    pub fn retain(&mut self, keep: impl Fn([u32; 2]) -> bool) {
        let ([first, second], mut kept) = (&mut self.shapes, 0);
        for index in 0..self.len {
            let (a, b) = (first[index], second[index]);
            (first[kept], second[kept]) = (a, b);
            kept += usize::from(keep([a, b]));
        }
        self.len = kept;
    }

    /// Takes all the pairs.
    #[inline]
    pub fn drain(&mut self) -> impl Iterator<Item = [u32; 2]> {
        let len = std::mem::take(&mut self.len);
        self.shapes[0][..len].iter().zip(&self.shapes[1]).map(|(&a, &b)| [a, b])
    }

    #[inline(always)]
    fn append<L: Lanes>(&mut self, len: &mut usize, shape: u32, others: &Ids, mask: u32) {
        let [first, second] = &mut self.shapes;
        if let (Some(first), Some(second)) = (first[*len..].first_chunk_mut(), second[*len..].first_chunk_mut()) {
            *first = [shape; BLOCK];
            *len += L::compress(others, mask, second);
        }
    }
}

impl Default for Overlaps {
    fn default() -> Self {
        Self { shapes: [[0; Self::ROOM]; 2], len: 0 }
    }
}

/// The lowest level of a hierarchy of boxes.
#[derive(Clone, Copy)]
pub struct Leaves<'a, const N: usize> {
    /// The shapes.
    pub proxies: &'a [Proxies<N>],
    /// Their boxes.
    pub boxes: &'a [Boxes<N>],
    /// The union of each block of `boxes`.
    pub parents: &'a [Boxes<N>],
}

kernel! {
    /// Finds the overlaps of leaf block `own` with the blocks of `parent` that have a bit in `blocks`. Stops when
    /// `out` is full, and returns the bits that are left. Adds the number of tests to `work`.
    pub fn find_overlaps<L, const N>(
        leaves: &'a Leaves<'a, N>,
        own: usize,
        parent: usize,
        blocks: u32,
        out: &'a mut Overlaps,
        work: &'a mut u32,
    ) -> u32 {
        let (mut blocks, mut len) = (blocks, out.len);
        let bounds = leaves.parents[own / BLOCK].get(own);
        while blocks != 0 && len + Overlaps::BURST <= Overlaps::ROOM {
            let other = parent * BLOCK + blocks.trailing_zeros() as usize;
            blocks &= blocks - 1;
            if other == own {
                let (boxes, shapes) = (&leaves.boxes[own], &leaves.proxies[own].shapes);
                for slot in 0..BLOCK - 1 {
                    out.append::<L>(&mut len, shapes[slot], shapes, boxes.test::<L>(boxes.get(slot)) & (!1 << slot));
                }
                continue;
            }
            // Only boxes that reach the other block can matter. Walk the side that has fewer.
            let ours = leaves.boxes[own].test::<L>(leaves.parents[parent].get(other));
            let theirs = leaves.boxes[other].test::<L>(bounds);
            let (mut slots, few, many) = if ours.count_ones() <= theirs.count_ones() { (ours, own, other) } else { (theirs, other, own) };
            *work += 2 + slots.count_ones();
            let (few_boxes, few_shapes) = (&leaves.boxes[few], &leaves.proxies[few].shapes);
            let (many_boxes, many_shapes) = (&leaves.boxes[many], &leaves.proxies[many].shapes);
            while slots != 0 {
                let slot = slots.trailing_zeros() as usize % BLOCK;
                slots &= slots - 1;
                out.append::<L>(&mut len, few_shapes[slot], many_shapes, many_boxes.test::<L>(few_boxes.get(slot)));
            }
        }
        out.len = len;
        blocks
    }
}
