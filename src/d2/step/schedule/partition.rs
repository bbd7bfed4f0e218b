//! Gathers the small islands into batches, and orders the rows so that each batch is a run of them.
//!
//! A batch is a strip along gravity, so what falls on a pile is mostly in that pile's batch already.

use talux_kernels::d2::body::Motion;

use super::batches::{Batch, most_batches};
use crate::base::buffer::Buffer;
use crate::d2::math::{Position, Vec2};
use crate::d2::store::Store;
use crate::d2::store::colors::CROWDED;

/// The bodies and constraints of a batch that just fits a second-level cache of 512 KB.
const CACHED_WEIGHT: usize = 3000;
/// Batches for each worker: enough for stealing to even out their ends.
const BATCHES_PER_WORKER: usize = 4;
/// With fewer for each worker, waiting for the last batch would cost more than barriers do.
const LEAST_PER_WORKER: usize = 2;
/// The weight of an island that must not be batched.
const TOO_HEAVY: u32 = u32::MAX;

/// Replaces `batches` with new ones among the first `len` rows, which no constraint ties to another awake row.
pub(super) fn partition(store: &mut Store, len: usize, workers: usize, batches: &mut Buffer<Batch>) {
    batches.clear();
    if most_batches(len) < LEAST_PER_WORKER * workers {
        return;
    }
    // Displacements are all zero until the solve, so their column can serve as scratch.
    let (mut scratch, mut order) = (store.bodies.rows.displacements.take(), store.island.take());
    let (islands, words) = bytemuck::cast_slice_mut::<_, u64>(&mut scratch[..len]).split_at_mut(len);
    let (roots, weights) = bytemuck::cast_slice_mut::<_, u32>(words).split_at_mut(len);
    find_islands(store, roots, weights);
    let (small, weight) = line_up(store, roots, weights, workers, islands);

    let wanted = weight.div_ceil(CACHED_WEIGHT).max(if workers > 1 { BATCHES_PER_WORKER * workers } else { 0 });
    let count = wanted.next_multiple_of(workers).min(most_batches(len.min(weight)) / workers * workers);
    if count >= LEAST_PER_WORKER * workers {
        label(store, &islands[..small], weights, weight.div_ceil(count));
        arrange(roots, weights, count, bytemuck::cast_slice_mut(islands), &mut order, batches);
    }
    scratch[..len].fill(Motion::default());
    store.bodies.rows.displacements = scratch;
    if !batches.is_empty() {
        store.bodies.rows.permute(&order);
        store.bodies.rows.lowest_moved = usize::MAX;
    }
    store.island = order;
}

/// Gives each row the lowest row of its island, and that one the island's count of bodies and constraints. Here an awake
/// kinematic body joins all that touch it, since they must see it move.
fn find_islands(store: &Store, roots: &mut [u32], weights: &mut [u32]) {
    roots.iter_mut().zip(0..).for_each(|(root, row)| *root = row);
    weights.fill(1);
    let len = roots.len();
    let mut join = |owner: usize, other: usize, weight: u32| {
        weights[owner] = weights[owner].saturating_add(weight);
        if other < len {
            let [a, b] = [owner, other].map(|mut row| {
                while roots[row] as usize != row {
                    roots[row] = roots[roots[row] as usize];
                    row = roots[row] as usize;
                }
                row
            });
            roots[a.max(b)] = a.min(b) as u32;
        }
    };
    store.for_each_tie(0..len, |owner, other| join(owner, other, 1));
    for &slot in store.contacts.uncolored.iter().filter(|&&slot| store.contacts.colors[slot as usize] == CROWDED) {
        let [other, owner] = store.contacts.records[slot as usize].bodies.map(|body| store.bodies.rows.row(body));
        if owner < len {
            join(owner, other, TOO_HEAVY);
        }
    }
    // A parent is never a later row, so it is already at its root.
    for row in 0..len {
        roots[row] = roots[roots[row] as usize];
        let root = roots[row] as usize;
        if root != row {
            weights[root] = weights[root].saturating_add(weights[row]);
        }
    }
}

/// Sorts the islands that may be batched across gravity, as a place above a root, and marks the others [`TOO_HEAVY`].
/// Returns the count and the weight of the former.
fn line_up(store: &Store, roots: &[u32], weights: &mut [u32], workers: usize, islands: &mut [u64]) -> (usize, usize) {
    let all = || (0..roots.len()).filter(|&row| roots[row] as usize == row);
    let total: usize = all().map(|root| weights[root]).filter(|&it| it != TOO_HEAVY).map(|it| it as usize).sum();
    let (mut count, mut weight) = (0, 0);
    for root in all() {
        if weights[root] as usize > total / ((LEAST_PER_WORKER + 1) * workers) {
            weights[root] = TOO_HEAVY;
        } else {
            // Floats in the order of their bits, once the negative ones are turned over.
            let bits = place(store, root).to_bits();
            islands[count] = u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | root as u64;
            (count, weight) = (count + 1, weight + weights[root] as usize);
        }
    }
    islands[..count].sort_unstable();
    (count, weight)
}

/// How far a row's body is from the first row's, across gravity.
fn place(store: &Store, row: usize) -> f32 {
    let (centers, across) = (&store.bodies.rows.centers, store.settings.gravity.perp().normalized());
    (Position::from(centers[row]) - Position::from(centers[0])).dot(across.unwrap_or(Vec2::new(1.0, 0.0)))
}

/// Replaces each island's weight with the number of its batch. A batch ends at the first gap after it has its `share`,
/// or if none comes, half a share later.
fn label(store: &Store, islands: &[u64], weights: &mut [u32], share: usize) {
    let (mut batch, mut before, mut last_place) = (0, 0, f32::NEG_INFINITY);
    for root in islands.iter().map(|&island| island as u32 as usize) {
        let (place, due) = (place(store, root), (batch + 1) * share);
        let is_gap = place - std::mem::replace(&mut last_place, place) > store.bodies.rows.extents[root].reach;
        if before + weights[root] as usize / 2 > due + if is_gap { 0 } else { share / 2 } {
            batch += 1;
        }
        before += std::mem::replace(&mut weights[root], batch as u32) as usize;
    }
}

/// Orders the rows by batch, with the common group last and each in the order that it had.
fn arrange(
    roots: &[u32],
    labels: &[u32],
    count: usize,
    next: &mut [u32],
    order: &mut Buffer<u32>,
    batches: &mut Buffer<Batch>,
) {
    let (next, group) = (&mut next[..=count], |root: &u32| count.min(labels[*root as usize] as usize));
    next.fill(0);
    roots.iter().for_each(|root| next[group(root)] += 1);
    let mut start = 0;
    for (group, next) in next.iter_mut().enumerate() {
        let end = start + std::mem::replace(next, start);
        if group < count && start < end {
            batches.push(Batch::new(start as usize..end as usize));
        }
        start = end;
    }
    order.resize(roots.len(), 0);
    for (root, row) in roots.iter().zip(0..) {
        order[next[group(root)] as usize] = row;
        next[group(root)] += 1;
    }
}
