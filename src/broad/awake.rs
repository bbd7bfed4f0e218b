//! The awake shapes' boxes: blocks of sixteen neighbours, under three levels of sixteen-way unions.
//!
//! There are no pointers and no cell size. Box `i` of a level is the union of block `i` of the level below, so a refit
//! is one pass, and mixed sizes or kilometres of empty space cost nothing. What decays as bodies move is only the
//! order, which [`Awake::sort`] restores.

mod runs;

use std::ops::Range;

use bytemuck::Zeroable;
use talux_kernels::boxes::{Bounds, Boxes, Leaves, Overlaps, Proxies};
use talux_kernels::{BLOCK, Floats, Ids, Isa};
use talux_scheduler::Team;

use super::Region;
use super::order::{Point, arrange_in_parts, permute};
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;

const LEVELS: usize = 3;

/// A block of holes. A hole's shape is the index of the next hole, and its body the ground.
fn holes<const N: usize>() -> Proxies<N> {
    Proxies { radius: Floats([-1.0; BLOCK]), ..Proxies::zeroed() }
}

/// A shape, seen as a rounded box in its body's frame.
#[derive(Clone, Copy)]
pub(crate) struct Proxy<const N: usize> {
    pub shape: u32,
    pub body: u32,
    pub middle: [f32; N],
    pub half: [f32; N],
    pub radius: f32,
}

pub(crate) struct Awake<const N: usize> {
    pub proxies: Buffer<Proxies<N>>,
    pub boxes: Buffer<Boxes<N>>,
    pub levels: [Buffer<Boxes<N>>; LEVELS],
    /// For each box of the levels, the body that has all the shapes under it, or [`NONE`]. A search passes over those
    /// of its own body, or a body of many overlapping shapes would cost the square of their number.
    owners: [Buffer<Ids>; LEVELS],
    /// Indices in use, holes included.
    len: usize,
    /// The most shapes that room has been made for.
    room: usize,
    first_hole: u32,
    /// Inserts and removals since the last sort.
    pub churn: usize,
    /// The length at which a run of new shapes was last complete.
    last_run_end: usize,
    /// See [`Broad::origin`](super::Broad::origin).
    pub(super) origin: [f64; N],
    points: Buffer<Point<N>>,
}

mirror!([const N: usize] Awake<N> {
    parts: proxies, boxes, levels, owners;
    values: len, room, first_hole, churn, last_run_end, origin;
    scratch: points;
});

impl<const N: usize> Awake<N> {
    pub fn new(memory: &Memory) -> Self {
        Self {
            proxies: Buffer::new(memory),
            boxes: Buffer::new(memory),
            levels: std::array::from_fn(|_| Buffer::new(memory)),
            owners: std::array::from_fn(|_| Buffer::new(memory)),
            len: 0,
            room: 0,
            first_hole: NONE,
            churn: 0,
            last_run_end: 0,
            origin: [0.0; N],
            points: Buffer::new(memory),
        }
    }

    /// Makes room for `shapes` in all, after which nothing here allocates.
    pub fn reserve(&mut self, shapes: usize) -> Result<()> {
        let mut blocks = shapes.div_ceil(BLOCK);
        self.points.reserve(blocks * BLOCK)?;
        self.proxies.reserve(blocks)?;
        self.boxes.reserve(blocks)?;
        for (level, owners) in self.levels.iter_mut().zip(&mut self.owners) {
            blocks = blocks.div_ceil(BLOCK);
            level.reserve(blocks)?;
            owners.reserve(blocks)?;
        }
        self.room = self.room.max(shapes);
        Ok(())
    }

    /// The number of indices in use, holes included.
    pub fn len(&self) -> usize {
        self.len
    }

    fn set_len(&mut self, len: usize) {
        self.len = len;
        let mut blocks = len.div_ceil(BLOCK);
        self.proxies.resize(blocks, holes());
        self.boxes.resize(blocks, Boxes::EMPTY);
        for (level, owners) in self.levels.iter_mut().zip(&mut self.owners) {
            blocks = blocks.div_ceil(BLOCK);
            level.resize(blocks, Boxes::EMPTY);
            owners.resize(blocks, Ids([NONE; BLOCK]));
        }
    }

    /// Adds a shape and returns its index. It goes at the end while there is room, since a hole lies among strangers.
    pub fn insert(&mut self, proxy: Proxy<N>, bounds: impl Region<N>) -> u32 {
        let index = if self.len < self.room {
            self.set_len(self.len + 1);
            self.len - 1
        } else {
            let hole = self.first_hole as usize;
            self.first_hole = self.proxies[hole / BLOCK].shapes[hole % BLOCK];
            hole
        };
        let (block, slot) = (&mut self.proxies[index / BLOCK], index % BLOCK);
        (block.shapes[slot], block.bodies[slot], block.radius[slot]) = (proxy.shape, proxy.body, proxy.radius);
        for axis in 0..N {
            (block.middle[axis][slot], block.half[axis][slot]) = (proxy.middle[axis], proxy.half[axis]);
        }
        self.churn += 1;
        self.find_owners(index..index + 1);
        self.set_bounds(index as u32, bounds);
        index as u32
    }

    /// Replaces a shape's box, and grows the unions above it.
    pub fn set_bounds(&mut self, index: u32, bounds: impl Region<N>) {
        let (mut index, new) = (index as usize, bounds.seen_from(self.origin));
        self.boxes[index / BLOCK].set(index % BLOCK, new);
        for level in &mut self.levels {
            index /= BLOCK;
            let grown = level[index / BLOCK].get(index).union(new);
            level[index / BLOCK].set(index % BLOCK, grown);
        }
    }

    /// Leaves a hole.
    pub fn remove(&mut self, index: u32) {
        let (block, slot) = (index as usize / BLOCK, index as usize % BLOCK);
        let proxies = &mut self.proxies[block];
        (proxies.shapes[slot], proxies.bodies[slot], proxies.radius[slot]) = (self.first_hole, 0, -1.0);
        self.boxes[block].set(slot, Bounds::EMPTY);
        self.first_hole = index;
        self.churn += 1;
    }

    /// Is told that every box has been put in again, from another origin.
    pub fn note_new_origin(&mut self) {
        self.refit_from(0);
        // They were ordered by boxes too coarse to tell them apart.
        self.churn += self.len();
    }

    /// Recomputes the unions from level `first` up.
    pub fn refit_from(&mut self, first: usize) {
        for level in first..LEVELS {
            let (below, above) = self.levels.split_at_mut(level);
            above[0].fill(Boxes::EMPTY);
            for (index, block) in below.last().unwrap_or(&self.boxes).iter().enumerate() {
                above[0][index / BLOCK].set(index % BLOCK, block.union());
            }
        }
    }

    /// Closes the holes and puts neighbours in the same blocks. Calls `moved` with each new index, shape and body.
    ///
    /// It first divides the shapes among the workers, by the `rows` of their bodies if those are given.
    pub fn sort(&mut self, team: &mut Team<'_>, rows: Option<&[u32]>, mut moved: impl FnMut(u32, u32, u32)) {
        self.points.clear();
        for index in 0..self.len {
            if self.proxies[index / BLOCK].radius[index % BLOCK] >= 0.0 {
                self.points.push(Point::new(self.boxes[index / BLOCK].get(index), index as u32));
            }
        }
        let body = |index: u32| self.proxies[index as usize / BLOCK].bodies[index as usize % BLOCK] as usize;
        let row = rows.map(|rows| move |index: u32| rows[body(index)]);
        arrange_in_parts(&mut self.points, team, row.as_ref().map(|row| row as _));
        permute(&mut self.proxies, &mut self.points, Some(team));
        permute(&mut self.boxes, &mut self.points, Some(team));
        let len = self.points.len();
        self.set_len(len);
        for index in len..len.next_multiple_of(BLOCK) {
            self.remove(index as u32);
        }
        for index in 0..len {
            let proxies = &self.proxies[index / BLOCK];
            moved(index as u32, proxies.shapes[index % BLOCK], proxies.bodies[index % BLOCK]);
        }
        (self.first_hole, self.churn, self.last_run_end) = (NONE, 0, 0);
        self.refit_from(0);
        self.find_owners(0..len);
    }

    /// Brings the owners above some indices up to date. A removal can only make an owner cautious, and needs no call.
    fn find_owners(&mut self, indices: Range<usize>) {
        let sole = |bodies: &[u32]| if bodies.iter().all(|&body| body == bodies[0]) { bodies[0] } else { NONE };
        let (mut blocks, mut len) = (indices.start / BLOCK..indices.end.div_ceil(BLOCK), self.len);
        for level in 0..LEVELS {
            for block in blocks.clone() {
                let below = if level == 0 { &self.proxies[block].bodies } else { &self.owners[level - 1][block] };
                self.owners[level][block / BLOCK][block % BLOCK] = sole(&below[..BLOCK.min(len - block * BLOCK)]);
            }
            (blocks, len) = (blocks.start / BLOCK..blocks.end.div_ceil(BLOCK), len.div_ceil(BLOCK));
        }
    }

    /// Calls `visit` with each block of the lowest unions that `test` reaches, and `test`'s mask for it.
    /// Leaf blocks before `first` are left out, and so are those that have only shapes of the body `own`.
    #[inline(always)]
    fn descend(&self, first: usize, own: u32, test: impl Fn(&Boxes<N>) -> u32, mut visit: impl FnMut(usize, u32)) {
        let [low, middle, top] = &self.levels;
        let from = |block: usize, first: usize| u32::MAX << first.saturating_sub(block * BLOCK).min(BLOCK);
        let others = |level: usize, block: usize| if own == NONE { u32::MAX } else { self.foreign(own, level, block) };
        for (block, boxes) in top.iter().enumerate().skip(first / BLOCK.pow(3)) {
            for block in set_bits(test(boxes) & others(2, block) & from(block, first / BLOCK.pow(2)))
                .map(|bit| block * BLOCK + bit)
            {
                for bit in set_bits(test(&middle[block]) & others(1, block) & from(block, first / BLOCK)) {
                    let block = block * BLOCK + bit;
                    visit(block, test(&low[block]) & others(0, block) & from(block, first));
                }
            }
        }
    }

    /// A bit for each box of a level's block that has shapes of other bodies than `own` under it.
    #[cold]
    fn foreign(&self, own: u32, level: usize, block: usize) -> u32 {
        self.owners[level][block].iter().rev().fold(0, |bits, &body| bits << 1 | u32::from(body != own))
    }

    /// Visits each shape whose box passes `test`, which gives a bit for each of sixteen boxes and must fail empty ones.
    #[inline]
    pub fn search(&self, test: impl Fn(&Boxes<N>) -> u32, mut visit: impl FnMut(u32)) {
        self.descend(0, NONE, &test, |parent, blocks| {
            for block in set_bits(blocks).map(|bit| parent * BLOCK + bit) {
                set_bits(test(&self.boxes[block])).for_each(|slot| visit(self.proxies[block].shapes[slot]));
            }
        });
    }

    /// A box around all the shapes.
    #[inline]
    pub fn bounds(&self) -> Bounds<N> {
        self.levels[LEVELS - 1].iter().map(Boxes::union).fold(Bounds::EMPTY, Bounds::union)
    }

    /// The box around leaf block `block`.
    #[inline]
    pub fn block_bounds(&self, block: usize) -> Bounds<N> {
        self.levels[0][block / BLOCK].get(block)
    }

    /// Finds the overlaps of leaf block `block` with itself and all later ones, calling `take` whenever `out` fills.
    /// Returns a measure of the work.
    #[inline]
    pub fn find_overlaps(
        &self,
        isa: Isa,
        block: usize,
        out: &mut Overlaps,
        mut take: impl FnMut(&mut Overlaps),
    ) -> u32 {
        let leaves = Leaves { proxies: &self.proxies, boxes: &self.boxes, parents: &self.levels[0] };
        let (bounds, mut work) = (self.block_bounds(block), 0);
        // Its neighbours are mostly among the next blocks, and are met in no order that the CPU could foresee.
        if let Some((boxes, proxies)) = self.boxes.get(block + 2 * BLOCK).zip(self.proxies.get(block + 2 * BLOCK)) {
            boxes.0.as_flattened().iter().for_each(|side| talux_kernels::prefetch(side));
            talux_kernels::prefetch(&proxies.shapes);
        }
        self.descend(
            block,
            self.owners[0][block / BLOCK][block % BLOCK],
            |boxes| boxes.overlapping(bounds),
            |parent, mut blocks| {
                work += 4;
                while blocks != 0 {
                    if out.is_full() {
                        take(out);
                    }
                    blocks = isa.find_overlaps(&leaves, block, parent, blocks, out, &mut work);
                }
            },
        );
        work
    }
}
