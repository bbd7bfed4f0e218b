//! Gathers the small islands into batches, and orders the rows so that each batch is a run of them.
//!
//! A batch is a strip along gravity, so what falls on a pile is mostly in that pile's batch already.

use talux_scheduler::Team;

use super::batches::{Batch, most_batches};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::graph::Graph;
use crate::graph::caches::Caches;
use crate::graph::colors::CROWDED;
use crate::graph::islands::root;
use crate::graph::rows::RowOrder;

/// The bodies and constraints of a batch that just fits a second-level cache of 512 KB.
const CACHED_WEIGHT: usize = 3000;
/// Batches for each worker: enough for stealing to even out their ends.
const BATCHES_PER_WORKER: usize = 4;
/// With fewer for each worker, waiting for the last batch would cost more than barriers do.
const LEAST_PER_WORKER: usize = 2;
/// The weight of an island that must not be batched.
const TOO_HEAVY: u32 = u32::MAX;

/// Whether to do without batches that leave out so many of the rows. Batches and regions divide the rows differently, so where
/// there are both, bodies change cores twice in each step.
pub(super) fn are_too_few(unbatched: usize, rows: usize, workers: usize) -> bool {
    /// Beyond one row in this many, regions alone do better.
    const MOST_UNBATCHED: usize = 4;
    /// That is, unless a worker has more rows than this, and batches are needed to keep them in its cache.
    const CACHED_ROWS: usize = 8192;
    workers > 1 && unbatched * MOST_UNBATCHED > rows && rows < workers * CACHED_ROWS
}

/// What batches and regions need of a dimension's rows.
pub(crate) trait Layout: Sync {
    /// How many axes space has.
    const AXES: usize;

    fn order(&self) -> &RowOrder;

    fn order_mut(&mut self) -> &mut RowOrder;

    /// Reorders the awake rows, so that row `i` holds what row `order[i]` held.
    fn permute(&mut self, order: &[u32], caches: &mut Caches, team: &mut Team<'_>);

    /// How far a row's body is from the first row's, across gravity.
    fn place(&self, row: usize) -> f32;

    /// Where a row's body is along an axis of one of two sets, which are numbered one after the other. Those of a set are
    /// square to each other, and lie along neither the other set's nor the world's own.
    fn slanted(&self, row: usize, axis: usize) -> f64;

    /// No point of a row's body is farther than this from its centre.
    fn reach(&self, row: usize) -> f32;
}

/// Scratch, by awake row.
pub(super) struct Partition {
    roots: Buffer<u32>,
    weights: Buffer<u32>,
    /// Once the islands have their batches, its second half has the new order of the rows.
    islands: Buffer<u64>,
}

impl Partition {
    pub fn new(memory: &Memory) -> Self {
        Self { roots: Buffer::new(memory), weights: Buffer::new(memory), islands: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        let rows = if most_batches(rows) < LEAST_PER_WORKER { 0 } else { rows };
        [&mut self.roots, &mut self.weights].into_iter().try_for_each(|it| it.extend_to(rows, 0))?;
        self.islands.extend_to(rows, 0)
    }

    /// Replaces `batches` with new ones, which no constraint ties to another awake row. If there are any, it returns the
    /// order that the rows must be put in for them.
    pub fn find(
        &mut self,
        graph: &Graph,
        rows: &impl Layout,
        workers: usize,
        batches: &mut Buffer<Batch>,
    ) -> Option<&[u32]> {
        let len = rows.order().awake;
        batches.clear();
        if most_batches(len) < LEAST_PER_WORKER * workers {
            return None;
        }
        let (roots, weights, islands) = (&mut self.roots[..len], &mut self.weights[..len], &mut self.islands[..len]);
        find_islands(graph, rows.order(), roots, weights);
        let (small, weight) = line_up(rows, roots, weights, workers, islands);

        let wanted = weight.div_ceil(CACHED_WEIGHT).max(if workers > 1 { BATCHES_PER_WORKER * workers } else { 0 });
        let count = wanted.next_multiple_of(workers).min(most_batches(len.min(weight)) / workers * workers);
        let unbatched = roots.iter().filter(|&&root| weights[root as usize] == TOO_HEAVY).count();
        if count < LEAST_PER_WORKER * workers || are_too_few(unbatched, len, workers) {
            return None;
        }
        label(rows, &islands[..small], weights, weight.div_ceil(count));
        let (next, order) = islands.split_at_mut(len / 2);
        let order = &mut bytemuck::cast_slice_mut(order)[..len];
        arrange(roots, weights, &mut next[..=count], order, batches);
        (!batches.is_empty()).then_some(order)
    }
}

/// Gives each row the lowest row of its island, and that one the island's count of bodies and constraints. Here an awake
/// kinematic body joins all that touch it, since they must see it move.
fn find_islands(graph: &Graph, order: &RowOrder, roots: &mut [u32], weights: &mut [u32]) {
    roots.iter_mut().zip(0..).for_each(|(root, row)| *root = row);
    weights.fill(1);
    let len = roots.len();
    let mut join = |owner: usize, other: usize, weight: u32| {
        weights[owner] = weights[owner].saturating_add(weight);
        if other < len {
            let [a, b] = [owner, other].map(|row| root(roots, row as u32));
            roots[a.max(b) as usize] = a.min(b);
        }
    };
    graph.for_each_edge(order, 0..len, |owner, other| join(owner, other, 1));
    for &slot in graph.contacts.uncolored.iter().filter(|&&slot| graph.contacts.colors[slot as usize] == CROWDED) {
        let [other, owner] = graph.contacts.edges[slot as usize].bodies.map(|body| order.row(body));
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
fn line_up(
    rows: &impl Layout,
    roots: &[u32],
    weights: &mut [u32],
    workers: usize,
    islands: &mut [u64],
) -> (usize, usize) {
    let all = || (0..roots.len()).filter(|&row| roots[row] as usize == row);
    let total: usize = all().map(|root| weights[root]).filter(|&it| it != TOO_HEAVY).map(|it| it as usize).sum();
    let (mut count, mut weight) = (0, 0);
    for root in all() {
        if weights[root] as usize > total / ((LEAST_PER_WORKER + 1) * workers) {
            weights[root] = TOO_HEAVY;
        } else {
            // Floats in the order of their bits, once the negative ones are turned over.
            let bits = rows.place(root).to_bits();
            islands[count] = u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | root as u64;
            (count, weight) = (count + 1, weight + weights[root] as usize);
        }
    }
    islands[..count].sort_unstable();
    (count, weight)
}

/// Replaces each island's weight with the number of its batch. A batch ends at the first gap after it has its `share`,
/// or if none comes, half a share later.
fn label(rows: &impl Layout, islands: &[u64], weights: &mut [u32], share: usize) {
    let (mut batch, mut before, mut last_place) = (0, 0, f32::NEG_INFINITY);
    for root in islands.iter().map(|&island| island as u32 as usize) {
        let (place, due) = (rows.place(root), (batch + 1) * share);
        let is_gap = place - std::mem::replace(&mut last_place, place) > rows.reach(root);
        if before + weights[root] as usize / 2 > due + if is_gap { 0 } else { share / 2 } {
            batch += 1;
        }
        before += std::mem::replace(&mut weights[root], batch as u32) as usize;
    }
}

/// Orders the rows by batch, with the common group last and each in the order that it had. `next` is scratch, with a
/// place for each of those groups.
fn arrange(roots: &[u32], labels: &[u32], next: &mut [u64], order: &mut [u32], batches: &mut Buffer<Batch>) {
    let common = next.len() - 1;
    let group = |root: &u32| common.min(labels[*root as usize] as usize);
    next.fill(0);
    roots.iter().for_each(|root| next[group(root)] += 1);
    let mut start = 0;
    for (group, next) in next.iter_mut().enumerate() {
        let end = start + std::mem::replace(next, start);
        if group < common && start < end {
            batches.push(Batch::new(start as usize..end as usize));
        }
        start = end;
    }
    for (root, row) in roots.iter().zip(0..) {
        order[next[group(root)] as usize] = row;
        next[group(root)] += 1;
    }
}
