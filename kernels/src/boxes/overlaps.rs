//! The searches for boxes that overlap.

use bytemuck::{Pod, Zeroable};

use super::{Boxes, Proxies};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts, take_lowest};
use crate::short::Short;

/// Pairs of slots on their way out of a kernel.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Overlaps {
    shapes: [[u32; Overlaps::ROOM]; 2],
    pub(crate) len: usize,
}

impl Overlaps {
    /// The most that one pair of blocks can add, counting the last write's overhang.
    const BURST: usize = BLOCK * BLOCK + BLOCK;
    const ROOM: usize = 2 * Self::BURST;

    /// An empty list in some `room`, which is not cleared: that would take a tenth of a small world's step.
    #[inline(always)]
    pub fn empty_in(room: &mut Short<Self, 1>) -> &mut Self {
        room.fill_with_anything(1);
        room[0].len = 0;
        &mut room[0]
    }

    /// Whether the pairs must be taken before the next search.
    #[inline]
    pub fn is_full(&self) -> bool {
        Self::is_full_at(self.len)
    }

    #[inline(always)]
    pub(crate) fn is_full_at(len: usize) -> bool {
        len + Self::BURST > Self::ROOM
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
    pub(crate) fn append<L: Lanes>(&mut self, len: &mut usize, shape: u32, others: &Ids, mask: u32) {
        let [first, second] = &mut self.shapes;
        if let (Some(first), Some(second)) = (first[*len..].first_chunk_mut(), second[*len..].first_chunk_mut()) {
            *first = [shape; BLOCK];
            *len += L::compress(others, mask, second);
        }
    }
}

/// A ball for each slot of a block.
#[derive(Clone, Copy, Debug)]
pub struct Balls<const N: usize> {
    /// Their centres, by axis.
    pub centers: [Floats; N],
    /// Their radii, which may be infinite.
    pub radii: Floats,
}

/// A block of shapes, each of which lies within both its box and its ball.
#[derive(Clone, Copy)]
pub struct Bounded<'a, const N: usize> {
    /// Their slots.
    pub shapes: &'a Ids,
    /// Their boxes.
    pub boxes: &'a Boxes<N>,
    /// Their balls.
    pub balls: &'a Balls<N>,
}

kernel! {
    /// Adds a pair for each of the `slots` of `own`, and each of the first `len` other shapes whose box it reaches.
    /// `out` must not be full.
    pub fn find_reached<L, const N>(own: &'a Bounded<'a, N>, slots: u32, others: (&'a Ids, &'a Boxes<N>), len: usize, out: &'a mut Overlaps) {
        let (mut slots, mut found, (shapes, boxes)) = (slots, out.len, others);
        while slots != 0 {
            let slot = take_lowest(&mut slots);
            let (radius, mut within) = (own.balls.radii[slot], 0);
            for at in parts::<L>() {
                let mut square = L::zero();
                for axis in 0..N {
                    let center = L::splat(own.balls.centers[axis][slot]);
                    let gap = (L::load(&boxes.0[0][axis], at) - center).max(center - L::load(&boxes.0[1][axis], at)).max(L::zero());
                    square = square + gap * gap;
                }
                within |= square.le(L::splat(radius * radius)).bits() << at;
            }
            out.append::<L>(&mut found, own.shapes[slot], shapes, within & boxes.test::<L>(own.boxes.get(slot)) & ((1 << len) - 1));
        }
        out.len = found;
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
        while blocks != 0 && !Overlaps::is_full_at(len) {
            let other = parent * BLOCK + take_lowest(&mut blocks);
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
                let slot = take_lowest(&mut slots);
                out.append::<L>(&mut len, few_shapes[slot], many_shapes, many_boxes.test::<L>(few_boxes.get(slot)));
            }
        }
        out.len = len;
        blocks
    }
}
