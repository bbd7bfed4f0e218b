//! An order in which neighbours in space are neighbours in memory.

use bytemuck::Pod;
use talux_kernels::boxes::Bounds;
use talux_kernels::{BLOCK, Floats, Short};
use talux_scheduler::{HAS_THREADS, MAX_WORKERS, Stage, Team};

use crate::base::float::{max, min};
use crate::base::parts::{for_each_part_on, for_each_span};

/// The fewest blocks that are worth a worker's while to move.
const GRAIN: usize = 32;
/// The fewest points for each worker, if they are to be divided.
const LEAST_POINTS: usize = 128;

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
pub(super) fn permute<T: Pod, const N: usize>(
    blocks: &mut [T],
    points: &mut [Point<N>],
    mut team: Option<&mut Team<'_>>,
) {
    let (fields, lines) = (size_of::<T>() / size_of::<Floats>(), bytemuck::cast_slice_mut::<T, Floats>(blocks));
    let stage = Stage { blocks: points.len().div_ceil(BLOCK), grain: GRAIN };
    for first in (0..fields).step_by(N) {
        let some: [usize; N] = std::array::from_fn(|axis| (fields - 1).min(first + axis));
        for_each_part_on(team.as_deref_mut(), stage, (points, BLOCK), |_, points| {
            for point in points {
                let index = point.index as usize;
                point.at = some.map(|field| lines[index / BLOCK * fields + field][index % BLOCK]);
            }
        });
        for_each_part_on(team.as_deref_mut(), stage, (lines, fields), |part, lines| {
            for (block, points) in lines.chunks_exact_mut(fields).zip(points[part.start * BLOCK..].chunks(BLOCK)) {
                for (axis, field) in some.into_iter().enumerate() {
                    block[field].iter_mut().zip(points).for_each(|(item, point)| *item = point.at[axis]);
                }
            }
        });
    }
}

/// Splits the points across their longest side again and again, until each block is a cell. The splits fall between the
/// blocks of every level, counting from `first` points before these.
pub(super) fn arrange<const N: usize>(points: &mut [Point<N>], first: usize) {
    if points.len() <= BLOCK {
        return;
    }
    let unit = BLOCK.pow((points.len() - 1).ilog(BLOCK));
    let (start, end) = (first / unit, (first + points.len()).div_ceil(unit));
    let split = start.midpoint(end) * unit - first;
    split_longest_side(points, split);
    let (before, after) = points.split_at_mut(split);
    arrange(before, first);
    arrange(after, first + split);
}

/// Divides the points into equal parts, so that each worker's share of the order is a compact part of space, and has it
/// [arrange] that. If there is a `key` of their indices, they are divided by that.
pub(super) fn arrange_in_parts<const N: usize>(
    points: &mut [Point<N>],
    team: &mut Team<'_>,
    key: Option<&(dyn Fn(u32) -> u32 + Sync)>,
) {
    let (len, parts) = (points.len(), team.workers().min(points.len() / LEAST_POINTS));
    if !HAS_THREADS || parts < 2 {
        return arrange(points, 0);
    }
    // Where one of so many groups of parts starts. Each round halves every group, until none has more than one part.
    let start = |group: usize, groups: usize| len.min(group * parts / groups * len.div_ceil(BLOCK) / parts * BLOCK);
    for groups in (0..=parts.next_power_of_two().ilog2()).map(|round| 1 << round) {
        let mut bounds = Short::<_, { MAX_WORKERS + 1 }>::new();
        (0..=groups).for_each(|group| bounds.push(start(group, groups)));
        for_each_span(team, (points, &bounds), |group, points| {
            match (start(2 * group + 1, 2 * groups) - bounds[group], key) {
                _ if groups >= parts => arrange(points, bounds[group]),
                (split, _) if split == 0 || split == points.len() => {}
                (split, Some(key)) => _ = points.select_nth_unstable_by_key(split, |point| key(point.index)),
                (split, None) => split_longest_side(points, split),
            }
        });
    }
}

/// Puts the `split` points that are lowest along the longest side of them all before the others.
fn split_longest_side<const N: usize>(points: &mut [Point<N>], split: usize) {
    let (mut low, mut high) = ([f32::MAX; N], [f32::MIN; N]);
    for point in points.iter() {
        for axis in 0..N {
            low[axis] = min(low[axis], point.at[axis]);
            high[axis] = max(high[axis], point.at[axis]);
        }
    }
    let longer = |best: usize, axis: usize| if high[axis] - low[axis] > high[best] - low[best] { axis } else { best };
    let axis = (1..N).fold(0, longer);
    points.select_nth_unstable_by(split, |a, b| a.at[axis].total_cmp(&b.at[axis]));
}
