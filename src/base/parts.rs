//! Gives each worker of a stage its own part of an array to write.
//!
//! These are safe to use, since the scheduler gives each block of a stage to one worker.

#![allow(unsafe_code, reason = "hands out disjoint parts of one array")]

use std::ops::Range;

use talux_kernels::ViewMut;
use talux_scheduler::{Stage, Team};

/// Runs a stage in which each block owns the next `per_block` items, and gives `work` its blocks and their items.
pub(crate) fn for_each_part<T: Copy + Send + Sync>(
    team: &mut Team<'_>,
    stage: Stage,
    (items, per_block): (&mut [T], usize),
    work: impl Fn(Range<usize>, &mut [T]) + Sync,
) {
    for_each_part_of_two(team, stage, (items, per_block), (&mut [(); 0], 0), |blocks, items, _| work(blocks, items));
}

/// Like [`for_each_part`], but on this thread if there is no team.
pub(crate) fn for_each_part_on<T: Copy + Send + Sync>(
    team: Option<&mut Team<'_>>,
    stage: Stage,
    (items, per_block): (&mut [T], usize),
    work: impl Fn(Range<usize>, &mut [T]) + Sync,
) {
    let len = items.len().min(stage.blocks * per_block);
    match team {
        Some(team) => for_each_part(team, stage, (items, per_block), work),
        None => work(0..stage.blocks, &mut items[..len]),
    }
}

/// Like [`for_each_part`], for two arrays.
pub(crate) fn for_each_part_of_two<A: Copy + Send + Sync, B: Copy + Send + Sync>(
    team: &mut Team<'_>,
    stage: Stage,
    first: (&mut [A], usize),
    second: (&mut [B], usize),
    work: impl Fn(Range<usize>, &mut [A], &mut [B]) + Sync,
) {
    for_each_part_of_three(team, stage, (first, second, (&mut [(); 0], 0)), |blocks, a, b, _| work(blocks, a, b));
}

/// An array, and how many of its items each block owns.
type Owned<'a, T> = (&'a mut [T], usize);

/// Like [`for_each_part`], for three arrays.
pub(crate) fn for_each_part_of_three<A: Copy + Send + Sync, B: Copy + Send + Sync, C: Copy + Send + Sync>(
    team: &mut Team<'_>,
    stage: Stage,
    (a, b, c): (Owned<'_, A>, Owned<'_, B>, Owned<'_, C>),
    work: impl Fn(Range<usize>, &mut [A], &mut [B], &mut [C]) + Sync,
) {
    let sizes = [(a.0.len(), a.1), (b.0.len(), b.1), (c.0.len(), c.1)];
    // SAFETY: the views are used only below, through `slice_mut`, which checks its range.
    let (a, b, c) = unsafe { (ViewMut::new(a.0), ViewMut::new(b.0), ViewMut::new(c.0)) };
    team.for_each(stage, |blocks, _| {
        let part = |(len, per): (usize, usize)| len.min(blocks.start * per)..len.min(blocks.end * per);
        // SAFETY: no other call has any of these blocks, and so any of their items. The borrows end with `work`.
        let (a, b, c) =
            unsafe { (a.slice_mut(part(sizes[0])), b.slice_mut(part(sizes[1])), c.slice_mut(part(sizes[2]))) };
        work(blocks, a, b, c);
    });
}

/// Gives `work` the index and the items of each span between two `bounds`, which must be in order.
pub(crate) fn for_each_span<T: Copy + Send + Sync>(
    team: &mut Team<'_>,
    (items, bounds): (&mut [T], &[usize]),
    work: impl Fn(usize, &mut [T]) + Sync,
) {
    assert!(bounds.is_sorted(), "the spans overlap");
    // SAFETY: the view is used only below, through `slice_mut`, which checks its range.
    let items = unsafe { ViewMut::new(items) };
    team.for_each(Stage { blocks: bounds.len() - 1, grain: 1 }, |spans, _| {
        // SAFETY: the spans lie end to end, and no other call has any of these.
        spans.for_each(|span| work(span, unsafe { items.slice_mut(bounds[span]..bounds[span + 1]) }));
    });
}
