//! An order in which neighbours in space are neighbours in memory.

use bytemuck::Pod;
use talux_kernels::boxes::Bounds;
use talux_kernels::{BLOCK, Row};

/// The middle of a box, and the box's index.
#[derive(Clone, Copy)]
pub(super) struct Point {
    at: [f32; 2],
    index: u32,
}

impl Point {
    pub fn new([left, bottom, right, top]: Bounds, index: u32) -> Self {
        Self { at: [0.5 * left + 0.5 * right, 0.5 * bottom + 0.5 * top], index }
    }
}

/// Moves the items of `blocks`, which are made of rows of 32-bit fields, into the order of `points`. The points'
/// coordinates are spent as scratch.
pub(super) fn permute<T: Pod>(blocks: &mut [T], points: &mut [Point]) {
    let (fields, rows) = (size_of::<T>() / size_of::<Row>(), bytemuck::cast_slice_mut::<T, Row>(blocks));
    for first in (0..fields).step_by(2) {
        let two = [first, (fields - 1).min(first + 1)];
        for point in points.iter_mut() {
            let index = point.index as usize;
            point.at = two.map(|field| rows[index / BLOCK * fields + field][index % BLOCK]);
        }
        for (block, points) in rows.chunks_exact_mut(fields).zip(points.chunks(BLOCK)) {
            for (axis, field) in two.into_iter().enumerate() {
                block[field].iter_mut().zip(points).for_each(|(item, point)| *item = point.at[axis]);
            }
        }
    }
}

/// Splits the points across their longer side again and again, always between blocks, until each block is a cell.
pub(super) fn arrange(points: &mut [Point]) {
    if points.len() <= BLOCK {
        return;
    }
    let (mut low, mut high) = ([f32::MAX; 2], [f32::MIN; 2]);
    for point in points.iter() {
        for axis in 0..2 {
            low[axis] = crate::d2::math::min(low[axis], point.at[axis]);
            high[axis] = crate::d2::math::max(high[axis], point.at[axis]);
        }
    }
    let axis = usize::from(high[1] - low[1] > high[0] - low[0]);
    let unit = if points.len() > BLOCK * BLOCK { BLOCK * BLOCK } else { BLOCK };
    let split = points.len().div_ceil(unit) / 2 * unit;
    points.select_nth_unstable_by(split, |a, b| a.at[axis].total_cmp(&b.at[axis]));
    let (before, after) = points.split_at_mut(split);
    arrange(before);
    arrange(after);
}
