//! Batches: runs of rows that no constraint ties to any other row.
//!
//! One worker takes a batch through all its substeps while it sits in that worker's cache, with no barrier. Each body
//! still meets its constraints in the order of their colours, so the bits are the same however the rows are batched.
//!
//! Batches are made now and then, by [`partition`](super::partition). In between they are only given up: one that a new
//! constraint ties to other rows falls to the common group, which all workers solve together.

use std::ops::Range;

use talux_scheduler::Team;

use super::group::{Kernel, gaps};
use super::lists::Schedule;
use super::partition::{Layout, Partition, are_too_few};
use crate::base::buffer::Memory;
use crate::base::error::Result;
use crate::graph::Graph;
use crate::graph::caches::{Cache, Caches, Change};
use crate::graph::colors::{CROWDED, UNSOLVED};
use crate::graph::rows::RowOrder;

/// The fewest rows for each batch. With fewer, too many lanes would be padding.
const LEAST_ROWS: usize = 256;
/// Making batches costs about as much as this many steps without them lose.
const PARTITION_COST: usize = 16;
/// How many times longer than that it waits when none was given up, in case islands have split or grown.
const PATIENCE: usize = 16;

pub(super) fn most_batches(rows: usize) -> usize {
    rows / LEAST_ROWS
}

/// The rows and the joints of a batch, or of a region.
#[derive(Clone, Copy)]
pub(crate) struct Batch {
    rows: [usize; 2],
    /// Where its runs of joints start and end.
    pub(super) joints: [usize; 2],
}

impl Batch {
    pub(super) fn new(rows: Range<usize>) -> Self {
        Self { rows: [rows.start, rows.end], joints: [0; 2] }
    }

    #[inline]
    pub(super) fn rows(&self) -> Range<usize> {
        self.rows[0]..self.rows[1]
    }

    /// For a region, the batches among its rows.
    pub(super) fn among<'a>(&self, batches: &'a [Self]) -> &'a [Self] {
        let [start, end] = self.rows.map(|row| batches.partition_point(|batch| batch.rows[0] < row));
        &batches[start..end]
    }
}

/// Decides when to make batches.
pub(super) struct Batcher {
    pub partition: Partition,
    /// The workers for which they were made, or zero if they are due.
    workers: usize,
    /// The rows that were left in the common group then.
    unbatched: usize,
    /// The rows beyond those that it has had, summed over the steps since.
    waste: usize,
}

impl Batcher {
    pub fn new(memory: &Memory) -> Self {
        Self { partition: Partition::new(memory), workers: 0, unbatched: 0, waste: 0 }
    }

    /// Gives up all batches, and has them made again if there were any.
    pub fn restart<K>(&mut self, schedule: &mut Schedule<K>) {
        if !schedule.batches.is_empty() {
            schedule.batches.clear();
            self.workers = 0;
        }
    }

    /// Gives up the batches that have come to be tied to other rows.
    pub fn drop_tied<K>(
        &self,
        graph: &Graph,
        order: &mut RowOrder,
        caches: &mut Caches,
        schedule: &mut Schedule<K>,
        begun: &[u32],
    ) {
        let lowest_moved = std::mem::replace(&mut order.lowest_moved, usize::MAX);
        let Some(end) = schedule.batches.last().map(|last| last.rows().end) else { return };
        let before = schedule.batches.len();
        if lowest_moved != usize::MAX || caches.is_stale(Cache::JointLists) {
            drop_all_tied(graph, order, schedule);
        } else {
            begun.iter().for_each(|&slot| drop_if_tied(graph, order, schedule, slot));
        }
        if schedule.batches.len() < before || lowest_moved < end {
            caches.note(Change::Rows);
        }
    }

    /// Makes batches again once doing without has cost as much as that does.
    pub fn remake_if_due<K: Kernel>(
        &mut self,
        graph: &Graph,
        layout: &mut impl Layout,
        caches: &mut Caches,
        schedule: &mut Schedule<K>,
        team: &mut Team<'_>,
    ) -> Result<()> {
        let (rows, workers) = (schedule.rows.len(), team.workers());
        schedule.reserve_batches(rows)?;
        self.partition.reserve(rows)?;
        self.waste += schedule.common().bodies().saturating_sub(self.unbatched) + rows / PATIENCE;
        if self.workers != workers || self.waste > PARTITION_COST * rows {
            if !schedule.batches.is_empty() {
                caches.note(Change::Rows);
            }
            if let Some(order) = self.partition.find(graph, layout, workers, &mut schedule.batches) {
                layout.permute(order, caches, team);
                layout.order_mut().lowest_moved = usize::MAX;
            }
            (self.workers, self.waste) = (workers, 0);
            self.unbatched = gaps(0..rows, &schedule.batches).map(|gap| gap.len()).sum();
        }
        if !schedule.batches.is_empty() && are_too_few(schedule.common().bodies(), rows, workers) {
            schedule.batches.clear();
            self.unbatched = rows;
            caches.note(Change::Rows);
        }
        Ok(())
    }
}

/// Gives up the batches of a contact's bodies, unless it is within one and has a colour.
fn drop_if_tied<K>(graph: &Graph, order: &RowOrder, schedule: &mut Schedule<K>, contact: u32) {
    let rows = graph.contacts.edges[contact as usize].bodies.map(|body| order.row(body));
    let is_tie = match graph.contacts.colors[contact as usize] {
        CROWDED => true,
        UNSOLVED.. => false,
        _ => rows.iter().all(|&row| row < schedule.rows.end) && find(schedule, rows[0]) != find(schedule, rows[1]),
    };
    if is_tie {
        drop_around(schedule, rows);
    }
}

/// Gives up each batch that is tied to other rows, or has a crowded contact.
fn drop_all_tied<K>(graph: &Graph, order: &RowOrder, schedule: &mut Schedule<K>) {
    let (mut start, end) = (0, schedule.rows.end);
    while start < end && !schedule.batches.is_empty() {
        // To the next edge of a batch, whether that is its start or its end.
        let next = schedule.batches.get(schedule.batches.partition_point(|batch| batch.rows[1] <= start));
        let rows = start..next.map_or(end, |batch| batch.rows[usize::from(batch.rows[0] <= start)]);
        start = rows.end;
        graph.for_each_edge(order, rows.clone(), |owner, other| {
            if other < end && !rows.contains(&other) {
                drop_around(schedule, [owner, other]);
            }
        });
    }
    graph.contacts.uncolored.iter().for_each(|&slot| drop_if_tied(graph, order, schedule, slot));
}

fn drop_around<K>(schedule: &mut Schedule<K>, rows: [usize; 2]) {
    for row in rows {
        if find(schedule, row).is_some() {
            schedule.batches.retain(|batch| !batch.rows().contains(&row));
        }
    }
}

/// The index of a row's batch.
#[inline]
pub(super) fn find<K>(schedule: &Schedule<K>, row: usize) -> Option<usize> {
    let index = schedule.batches.partition_point(|batch| batch.rows[1] <= row);
    schedule.batches.get(index).is_some_and(|batch| batch.rows[0] <= row).then_some(index)
}
