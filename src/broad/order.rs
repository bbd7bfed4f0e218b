//! An order in which neighbours in space are neighbours in memory.

use bytemuck::Pod;
use talux_kernels::boxes::Bounds;
use talux_kernels::{BLOCK, Floats};

use crate::base::float::{max, min};

/// The middle of a box, and the box's index.
#[derive(Clone, Copy)]
pub(super) struct Point<const N: usize> {
    at: [f32; N],
    pub index: u32,
}

impl<const N: usize> Point<N> {
    pub fn new(bounds: Bounds<N>, index: u32) -> Self {
        Self { at: bounds.center(), index }
    }
}

/// Moves the items of `blocks`, which are made of 32-bit fields by sixteens, into the order of `points`. The points'
/// coordinates are spent as scratch.
pub(super) fn permute<T: Pod, const N: usize>(blocks: &mut [T], points: &mut [Point<N>]) {
    let (fields, lines) = (size_of::<T>() / size_of::<Floats>(), bytemuck::cast_slice_mut::<T, Floats>(blocks));
    for first in (0..fields).step_by(N) {
        let some: [usize; N] = std::array::from_fn(|axis| (fields - 1).min(first + axis));
        for point in points.iter_mut() {
            let index = point.index as usize;
            point.at = some.map(|field| lines[index / BLOCK * fields + field][index % BLOCK]);
        }
        for (block, points) in lines.chunks_exact_mut(fields).zip(points.chunks(BLOCK)) {
            for (axis, field) in some.into_iter().enumerate() {
                block[field].iter_mut().zip(points).for_each(|(item, point)| *item = point.at[axis]);
            }
        }
    }
}

/// Splits the points across their longest side again and again, always between the blocks of every level, until each block is a cell.
pub(super) fn arrange<const N: usize>(points: &mut [Point<N>]) {
    if points.len() <= BLOCK {
        return;
    }
    let (mut low, mut high) = ([f32::MAX; N], [f32::MIN; N]);
    for point in points.iter() {
        for axis in 0..N {
            low[axis] = min(low[axis], point.at[axis]);
            high[axis] = max(high[axis], point.at[axis]);
        }
    }
    let longer = |best: usize, axis: usize| if high[axis] - low[axis] > high[best] - low[best] { axis } else { best };
    let axis = (1..N).fold(0, longer);
    let unit = BLOCK.pow((points.len() - 1).ilog(BLOCK));
    let split = points.len().div_ceil(unit) / 2 * unit;
    points.select_nth_unstable_by(split, |a, b| a.at[axis].total_cmp(&b.at[axis]));
    let (before, after) = points.split_at_mut(split);
    arrange(before);
    arrange(after);
}
