//! Keeps newly created shapes searchable until a step sorts them all.
//!
//! This is Bentley and Saxe's logarithmic method. Whenever the new shapes at the end fill an aligned run of 256, 1024,
//! 4096 or more, that run is sorted on its own. A search then descends a few sorted runs where it would have tested
//! every block, and each shape is sorted a logarithmic number of times.

use talux_kernels::BLOCK;
use talux_kernels::boxes::{Bounds, Boxes, Proxies};

use super::Awake;
use crate::broad::order::{Point, arrange, permute};

/// The shapes under one block of the lowest unions.
const SHORTEST: usize = BLOCK * BLOCK;
/// How many runs make the next longer one.
const RADIX: usize = 4;
/// A run whose blocks cover its extent no more often than this is left alone, as one that was created in order is.
const TOLERABLE_COVER: f32 = 1.5;

impl<const N: usize> Awake<N> {
    /// Sorts the run that the last insert completed, if any. Calls `moved` with each new index and shape.
    #[inline]
    pub fn sort_newest(&mut self, moved: impl FnMut(u32, u32)) {
        let complete = |run: &usize| self.len.is_multiple_of(*run) && *run <= self.churn.min(self.len);
        let runs = std::iter::successors(Some(SHORTEST), |run| run.checked_mul(RADIX));
        if let Some(run) = runs.take_while(complete).last()
            && std::mem::replace(&mut self.last_run_end, self.len) != self.len
            && self.is_scattered(self.len - run)
        {
            self.sort_from(self.len - run, moved);
        }
    }

    fn is_scattered(&self, first: usize) -> bool {
        let volume = |Bounds { low, high }: Bounds<N>| (0..N).map(|axis| (high[axis] - low[axis]).max(0.0)).product();
        let blocks = (first / BLOCK..self.boxes.len()).map(|block| self.block_bounds(block));
        let whole: f32 = volume(blocks.clone().fold(Bounds::EMPTY, Bounds::union));
        blocks.map(volume).sum::<f32>() > TOLERABLE_COVER * whole
    }

    /// Sorts the shapes from index `first` on. Holes stay where they are, since their indices link them.
    fn sort_from(&mut self, first: usize, mut moved: impl FnMut(u32, u32)) {
        let (Self { proxies, boxes, levels, points, len, .. }, skipped) = (&mut *self, first / BLOCK);
        let is_filled = |proxies: &[Proxies<N>], at: usize| proxies[skipped + at / BLOCK].radius[at % BLOCK] >= 0.0;
        let (run, point) = (0..*len - first, |at: usize| Point::new(boxes[skipped + at / BLOCK].get(at), at as u32));
        points.clear();
        run.clone().filter(|&at| is_filled(proxies, at)).for_each(|at| points.push(point(at)));
        arrange(points, 0);
        let mut unplaced = points.len();
        points.resize(run.end, point(0));
        for at in run.clone().rev() {
            unplaced -= usize::from(is_filled(proxies, at));
            points[at] = if is_filled(proxies, at) { points[unplaced] } else { point(at) };
        }
        permute(&mut proxies[skipped..], points, None);
        permute(&mut boxes[skipped..], points, None);
        for at in run.filter(|&at| is_filled(proxies, at)) {
            moved((first + at) as u32, proxies[skipped + at / BLOCK].shapes[at % BLOCK]);
        }

        let (mut below, mut first): (&[Boxes<N>], _) = (boxes, skipped);
        for level in levels {
            for (index, block) in below.iter().enumerate().skip(first) {
                level[index / BLOCK].set(index % BLOCK, block.union());
            }
            (below, first) = (level, first / BLOCK);
        }
        self.find_owners(skipped * BLOCK..self.len);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::base::buffer::Memory;
    use crate::broad::Region;
    use crate::broad::awake::Proxy;

    const SHAPES: usize = 50_000;

    /// Fills a grid in steps of `stride` cells. Gives the blocks that a search for a cell tests, and the shapes moved.
    fn work(stride: usize) -> (usize, usize) {
        let (mut awake, mut moves) = (Awake::new(&Memory::default()), 0);
        let cell = |shape| (shape * stride % SHAPES) as u32;
        let bounds =
            |shape| [-0.4, 0.4].map(|side| [cell(shape) % 256, cell(shape) / 256].map(|at| f64::from(at) + side));
        awake.reserve(SHAPES).unwrap();
        for shape in 0..SHAPES {
            let proxy = Proxy { shape: shape as u32, body: 0, middle: [0.0; 2], half: [0.0; 2], radius: 0.4 };
            awake.insert(proxy, bounds(shape));
            awake.sort_newest(|_, _| moves += 1);
        }
        let tests = Cell::new(0);
        for shape in (0..SHAPES).step_by(SHAPES / 100) {
            let test = |boxes: &Boxes<2>| {
                tests.set(tests.get() + 1);
                boxes.overlapping(bounds(shape).rounded_out())
            };
            let mut found = Vec::new();
            awake.search(test, |shape| found.push(shape as usize));
            assert_eq!(found, [shape]);
        }
        (tests.get() / 100, moves)
    }

    #[test]
    fn shapes_created_in_no_order_are_found_in_a_hundredth_of_the_blocks() {
        let (tests, moves) = work(30_901);
        assert!(tests < SHAPES / BLOCK / 100 && moves < 4 * SHAPES, "{tests} tests, {moves} moves");
    }

    #[test]
    fn shapes_created_in_order_are_never_moved() {
        assert_eq!(work(1).1, 0);
    }
}
