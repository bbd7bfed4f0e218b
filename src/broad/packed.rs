//! A hierarchy of boxes that is built once and never changes, such as those of a mesh's triangles.
//!
//! The boxes are put in k-d order, and box `i` of a level is the union of block `i` of the level below.

use talux_kernels::boxes::{Bounds, Boxes};
use talux_kernels::d3::nearest::Gauge;
use talux_kernels::{BLOCK, Isa};

use super::nearest::{Hierarchy, Levels};
use super::order::{Point, arrange};
use crate::base::bits::set_bits;

/// Enough for as many items as 32 bits can count.
const MOST_LEVELS: usize = 8;

#[derive(Clone)]
pub(crate) struct Packed<const N: usize> {
    /// From the items up to a level of one block.
    levels: Vec<Vec<Boxes<N>>>,
}

fn in_blocks<const N: usize>(all: impl ExactSizeIterator<Item = Bounds<N>>) -> Vec<Boxes<N>> {
    let mut blocks = vec![Boxes::EMPTY; all.len().div_ceil(BLOCK).max(1)];
    all.enumerate().for_each(|(index, bounds)| blocks[index / BLOCK].set(index % BLOCK, bounds));
    blocks
}

impl<const N: usize> Packed<N> {
    /// The indices of some boxes, in the order that makes a tight hierarchy of them.
    pub fn order(boxes: impl Iterator<Item = Bounds<N>>) -> Vec<u32> {
        let mut points: Vec<_> = boxes.zip(0..).map(|(bounds, index)| Point::new(bounds, index)).collect();
        arrange(&mut points, 0);
        points.iter().map(|point| point.index).collect()
    }

    /// The hierarchy of boxes that are in that [order](Self::order). In any other it is right, but slow.
    pub fn in_order(boxes: impl ExactSizeIterator<Item = Bounds<N>>) -> Self {
        let mut levels = vec![in_blocks(boxes)];
        while let Some(below) = levels.last().filter(|level| level.len() > 1) {
            levels.push(in_blocks(below.iter().map(Boxes::union)));
        }
        Self { levels }
    }

    /// From the items up to a level of one block.
    pub fn levels(&self) -> &[Vec<Boxes<N>>] {
        &self.levels
    }

    /// The box around all the items.
    pub fn bounds(&self) -> Bounds<N> {
        self.levels()[self.levels.len() - 1][0].union()
    }

    /// Visits, in order, each item whose box overlaps `bounds`.
    pub fn search(&self, bounds: Bounds<N>, mut visit: impl FnMut(usize)) {
        self.search_blocks(bounds, |block, boxes| {
            set_bits(boxes.overlapping(bounds)).for_each(|slot| visit(block * BLOCK + slot))
        });
    }

    /// Visits, in order, each block of items that may have such an item, with their boxes.
    #[inline]
    pub fn search_blocks(&self, bounds: Bounds<N>, mut visit: impl FnMut(usize, &Boxes<N>)) {
        // For each level above the items, the block that the search is in and the boxes of it that are still to be entered.
        let (mut path, top) = ([(0, 0); MOST_LEVELS], self.levels.len() - 1);
        let (mut level, mut block) = (top, 0);
        loop {
            match level {
                0 => visit(block, &self.levels[0][block]),
                _ => path[level] = (block, self.levels[level][block].overlapping(bounds)),
            }
            let Some(above) = (level.max(1)..=top).find(|&above| path[above].1 != 0) else { return };
            let (parent, waiting) = path[above];
            path[above].1 = waiting & (waiting - 1);
            (level, block) = (above - 1, parent * BLOCK + waiting.trailing_zeros() as usize);
        }
    }
}

impl Packed<3> {
    /// Visits items as [`Broad::nearest_first`](super::Broad::nearest_first) visits shapes. It first tells `expect` of those
    /// that may be next, which can then be on their way from memory.
    #[inline]
    pub fn nearest_first(
        &self,
        isa: Isa,
        gauge: &Gauge,
        limit: f32,
        expect: impl Fn(usize),
        mut visit: impl FnMut(u32, f32) -> f32,
    ) {
        Levels { isa, levels: &self.levels, expect }.walk(self.levels.len() - 1, 0, gauge, limit, &mut visit);
    }
}
