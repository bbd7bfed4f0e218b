//! A hierarchy of boxes that is built once and never changes, such as those of a mesh's triangles.
//!
//! The boxes are put in k-d order, and box `i` of a level is the union of block `i` of the level below.

use talux_kernels::BLOCK;
use talux_kernels::boxes::{Bounds, Boxes};

use super::order::{Point, arrange};
use crate::base::bits::set_bits;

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
    /// The hierarchy, and for each of its items which of the `boxes` that is.
    pub fn new(boxes: &[Bounds<N>]) -> (Self, impl Iterator<Item = usize> + use<N>) {
        let mut points: Vec<_> = boxes.iter().zip(0..).map(|(&bounds, index)| Point::new(bounds, index)).collect();
        arrange(&mut points);
        let mut levels = vec![in_blocks(points.iter().map(|point| boxes[point.index as usize]))];
        while let Some(below) = levels.last().filter(|level| level.len() > 1) {
            levels.push(in_blocks(below.iter().map(Boxes::union)));
        }
        (Self { levels }, points.into_iter().map(|point| point.index as usize))
    }

    /// Visits, in order, each item whose box overlaps `bounds`.
    #[inline]
    pub fn search(&self, bounds: Bounds<N>, mut visit: impl FnMut(usize)) {
        self.descend(self.levels.len() - 1, 0, &bounds, &mut visit);
    }

    fn descend(&self, level: usize, block: usize, bounds: &Bounds<N>, visit: &mut impl FnMut(usize)) {
        for item in set_bits(self.levels[level][block].overlapping(*bounds)).map(|slot| block * BLOCK + slot) {
            if level == 0 { visit(item) } else { self.descend(level - 1, item, bounds, visit) }
        }
    }
}
