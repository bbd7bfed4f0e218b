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
        for block in self.blocks_near(bounds) {
            set_bits(self.levels[0][block].overlapping(bounds)).for_each(|slot| visit(block * BLOCK + slot));
        }
    }

    /// In order, each block of items that may have such an item.
    #[inline]
    pub fn blocks_near(&self, bounds: Bounds<N>) -> impl Iterator<Item = usize> {
        // For each level above the items, the block that the search is in and the boxes of it that are still to be entered.
        // It starts at a level above the top, whose one box is that of all.
        let (mut path, mut level) = ([(0, 1_u32); MOST_LEVELS + 1], self.levels.len());
        std::iter::from_fn(move || {
            while level <= self.levels.len() {
                let (parent, waiting) = path[level];
                if waiting == 0 {
                    level += 1;
                    continue;
                }
                path[level].1 = waiting & (waiting - 1);
                let block = parent * BLOCK + waiting.trailing_zeros() as usize;
                if level == 1 {
                    return Some(block);
                }
                level -= 1;
                path[level] = (block, self.levels[level][block].overlapping(bounds));
            }
            None
        })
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
