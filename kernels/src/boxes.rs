//! Bounding boxes, sixteen at a time: making them, and finding those that overlap.
//!
//! Boxes only propose. They are conservative, but their exact bits never reach a result.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::d2::body::{Bodies, Motions, travel};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Ids, Lanes, Mask, Row, parts};

/// Least x, least y, greatest x, greatest y.
pub type Bounds = [f32; 4];

/// Overlaps nothing, and changes no union.
pub const EMPTY: Bounds = [f32::MAX, f32::MAX, f32::MIN, f32::MIN];

/// A coordinate loses at most this share of its size on the way to a 32-bit box.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Sixteen boxes, a row for each side.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Boxes([Row; 4]);

impl Boxes {
    /// Every box is [`EMPTY`].
    pub const EMPTY: Self =
        Self([Row([f32::MAX; BLOCK]), Row([f32::MAX; BLOCK]), Row([f32::MIN; BLOCK]), Row([f32::MIN; BLOCK])]);

    /// The box in `slot`.
    #[inline(always)]
    pub fn get(&self, slot: usize) -> Bounds {
        let slot = slot % BLOCK;
        [self.0[0][slot], self.0[1][slot], self.0[2][slot], self.0[3][slot]]
    }

    /// Replaces the box in `slot`.
    #[inline(always)]
    pub fn set(&mut self, slot: usize, bounds: Bounds) {
        for (row, side) in self.0.iter_mut().zip(bounds) {
            row[slot] = side;
        }
    }

    /// The box around all sixteen.
    #[inline(always)]
    pub fn union(&self) -> Bounds {
        #[inline(always)]
        fn fold(row: &Row, pick: impl Fn(wide::f32x4, wide::f32x4) -> wide::f32x4) -> [f32; 4] {
            let [a, b, c, d] = bytemuck::cast::<Row, [wide::f32x4; 4]>(*row);
            pick(pick(a, b), pick(c, d)).to_array()
        }
        let [left, bottom, right, top] = &self.0;
        let sides = [fold(left, Lanes::min), fold(bottom, Lanes::min), fold(right, Lanes::max), fold(top, Lanes::max)];
        let [a, b, c, d] = wide::f32x4::transpose(bytemuck::cast(sides));
        let (low, high) =
            (a.fast_min(b).fast_min(c.fast_min(d)).to_array(), a.fast_max(b).fast_max(c.fast_max(d)).to_array());
        [low[0], low[1], high[2], high[3]]
    }

    /// A bit for each box that overlaps `bounds`. Kernels use their own back end; this is for everyone else.
    #[inline]
    pub fn overlapping(&self, bounds: Bounds) -> u32 {
        self.test::<wide::f32x4>(bounds)
    }

    #[inline(always)]
    pub(crate) fn test<L: Lanes>(&self, [left, bottom, right, top]: Bounds) -> u32 {
        let mut bits = 0;
        for at in parts::<L>() {
            let across = L::load(&self.0[0], at).le(L::splat(right)) & L::splat(left).le(L::load(&self.0[2], at));
            let upright = L::load(&self.0[1], at).le(L::splat(top)) & L::splat(bottom).le(L::load(&self.0[3], at));
            bits |= (across & upright).bits() << at;
        }
        bits
    }

    #[inline(always)]
    pub(crate) fn store<L: Lanes>(&mut self, live: L::Mask, center: Vec2<L>, half: Vec2<L>, at: usize) {
        let half = half + Vec2::new(center.x.abs() + half.x, center.y.abs() + half.y) * L::splat(ROUNDING);
        let (low, high) = (center - half, center + half);
        for (side, value) in [low.x, low.y, high.x, high.y].into_iter().enumerate() {
            L::select(live, value, L::splat(EMPTY[side])).store(&mut self.0[side], at);
        }
    }
}

/// Sixteen shapes, each seen as a rounded rectangle in its body's frame.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Proxies {
    /// The shapes' slots.
    pub shapes: Ids,
    /// Their bodies' slots.
    pub bodies: Ids,
    /// The middle of each rectangle.
    pub middle: [Row; 2],
    /// Its half extents.
    pub half: [Row; 2],
    /// Its rounding. Negative in an empty slot, which must still name some body.
    pub radius: Row,
}

kernel! {
    /// Fits a box, grown by `margin` and `skin`, around each proxy, and writes the union of each block to `parents`.
    /// A small shape's margin is no more than its size.
    pub fn fit_boxes<L>(bodies: &'a Bodies<'a>, proxies: &'a [Proxies], margin: f32, skin: f32, boxes: &'a mut [Boxes], parents: &'a mut [Boxes]) {
        let mut rows = Ids::default();
        for (index, (proxies, boxes)) in proxies.iter().zip(boxes).enumerate() {
            for slot in 0..BLOCK {
                rows[slot] = bodies.row(proxies.bodies[slot]);
            }
            for at in parts::<L>() {
                let rotation = bodies.frames::<L>(&rows, at).rotation;
                let arm = rotation.rotate(Vec2::load(&proxies.middle, at) - bodies.local_centers(&rows, at));
                let center = bodies.centers.read().offsets(None, &rows, at) + arm;
                let (half, radius) = (Vec2::<L>::load(&proxies.half, at), L::load(&proxies.radius, at));
                let (cos, sin) = (rotation.cos.abs(), rotation.sin.abs());
                let margin = ((half.x + half.y + radius) * L::splat(1.1)).min(L::splat(margin));
                let pad = (radius + margin) + L::splat(skin) + (arm.x.abs() + arm.y.abs()) * L::splat(ROUNDING);
                let half = Vec2::new(cos * half.x + sin * half.y + pad, sin * half.x + cos * half.y + pad);
                boxes.store(L::zero().le(radius), center, half, at);
            }
            parents[index / BLOCK].set(index % BLOCK, boxes.union());
        }
    }
}

kernel! {
    /// Boxes the paths of the fast bodies among at most a block of rows, and returns a bit for each.
    pub fn sweep_boxes<L>(bodies: &'a Bodies<'a>, rows: Range<usize>, boxes: &'a mut Boxes) -> u32 {
        let (ids, mut bits) = (Ids::run(rows.start, rows.end), 0);
        for at in parts::<L>() {
            let moved = Motions::<L>::gather(bodies.displacements, &ids, at);
            let [_, _, reach, safe_travel] = bodies.extents.gather::<L>(&ids, at);
            let fast = travel(moved, reach).gt(safe_travel);
            let half = moved.linear * L::splat(0.5);
            let center = bodies.centers.read().offsets(None, &ids, at) + half;
            boxes.store(fast, center, Vec2::new(half.x.abs() + reach, half.y.abs() + reach), at);
            bits |= fast.bits() << at;
        }
        bits & ((1 << rows.len()) - 1)
    }
}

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
pub struct Leaves<'a> {
    /// The shapes.
    pub proxies: &'a [Proxies],
    /// Their boxes.
    pub boxes: &'a [Boxes],
    /// The union of each block of `boxes`.
    pub parents: &'a [Boxes],
}

kernel! {
    /// Finds the overlaps of leaf block `own` with the blocks of `parent` that have a bit in `blocks`. Stops when
    /// `out` is full, and returns the bits that are left. Adds the number of tests to `work`.
    pub fn find_overlaps<L>(
        leaves: &'a Leaves<'a>,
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
