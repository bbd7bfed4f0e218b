//! Batches: runs of rows that no constraint ties to any other row.
//!
//! One worker takes a batch through all its substeps while it sits in that worker's cache, with no barrier. Each body
//! still meets its constraints in the order of their colours, so the bits are the same however the rows are batched.
//!
//! Batches are made now and then, by [`partition`](super::partition). In between they are only given up: one that a new
//! constraint ties to other rows falls to the common group, which all workers solve together.

use std::ops::Range;

use super::group::gaps;
use super::lists::Schedule;
use super::partition::partition;
use crate::base::error::Result;
use crate::d2::store::Store;
use crate::d2::store::colors::{CROWDED, UNSOLVED};

/// The fewest rows for each batch. With fewer, too many lanes would be padding.
const LEAST_ROWS: usize = 256;
/// Making batches costs about as much as this many steps without them lose.
const PARTITION_COST: usize = 16;
/// How many times longer than that it waits when none was given up, in case islands have split or grown.
const PATIENCE: usize = 16;

pub(super) fn most_batches(rows: usize) -> usize {
    rows / LEAST_ROWS
}

#[derive(Clone, Copy)]
pub(in crate::d2::step) struct Batch {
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
}

/// Decides when to make batches.
#[derive(Default)]
pub(super) struct Batcher {
    /// The workers for which they were made, or zero if they are due.
    workers: usize,
    /// The rows that were left in the common group then.
    unbatched: usize,
    /// The rows beyond those that it has had, summed over the steps since.
    waste: usize,
}

impl Batcher {
    /// Gives up all batches, and has them made again if there were any.
    pub fn restart(&mut self, schedule: &mut Schedule) {
        if !schedule.batches.is_empty() {
            schedule.batches.clear();
            self.workers = 0;
        }
    }

    pub fn update(&mut self, store: &mut Store, schedule: &mut Schedule, begun: &[u32], workers: usize) -> Result<()> {
        let lowest_moved = std::mem::replace(&mut store.bodies.rows.lowest_moved, usize::MAX);
        if let Some(end) = schedule.batches.last().map(|last| last.rows().end) {
            let before = schedule.batches.len();
            if lowest_moved != usize::MAX || store.outdated.joints {
                drop_all_tied(store, schedule);
            } else {
                begun.iter().for_each(|&slot| drop_if_tied(store, schedule, slot));
            }
            if schedule.batches.len() < before || lowest_moved < end {
                (store.outdated.contacts, store.outdated.joints) = (true, true);
            }
        }

        let rows = schedule.rows.len();
        schedule.reserve_batches(rows)?;
        self.waste += schedule.common().bodies().saturating_sub(self.unbatched) + rows / PATIENCE;
        if self.workers != workers || self.waste > PARTITION_COST * rows {
            let had_batches = !schedule.batches.is_empty();
            partition(store, rows, workers, &mut schedule.batches);
            if had_batches || !schedule.batches.is_empty() {
                (store.outdated.contacts, store.outdated.joints) = (true, true);
            }
            *self = Self { workers, unbatched: gaps(0..rows, &schedule.batches).map(|gap| gap.len()).sum(), waste: 0 };
        }
        Ok(())
    }
}

/// Gives up the batches of a contact's bodies, unless it is within one and has a colour.
fn drop_if_tied(store: &Store, schedule: &mut Schedule, contact: u32) {
    let rows = store.contacts.records[contact as usize].bodies.map(|body| store.bodies.rows.row(body));
    let is_tie = match store.contacts.colors[contact as usize] {
        CROWDED => true,
        UNSOLVED.. => false,
        _ => rows.iter().all(|&row| row < schedule.rows.end) && find(schedule, rows[0]) != find(schedule, rows[1]),
    };
    if is_tie {
        drop_around(schedule, rows);
    }
}

/// Gives up each batch that is tied to other rows, or has a crowded contact.
fn drop_all_tied(store: &Store, schedule: &mut Schedule) {
    let (mut start, end) = (0, schedule.rows.end);
    while start < end && !schedule.batches.is_empty() {
        // To the next edge of a batch, whether that is its start or its end.
        let next = schedule.batches.get(schedule.batches.partition_point(|batch| batch.rows[1] <= start));
        let rows = start..next.map_or(end, |batch| batch.rows[usize::from(batch.rows[0] <= start)]);
        start = rows.end;
        store.for_each_tie(rows.clone(), |owner, other| {
            if other < end && !rows.contains(&other) {
                drop_around(schedule, [owner, other]);
            }
        });
    }
    store.contacts.uncolored.iter().for_each(|&slot| drop_if_tied(store, schedule, slot));
}

fn drop_around(schedule: &mut Schedule, rows: [usize; 2]) {
    for row in rows {
        if find(schedule, row).is_some() {
            schedule.batches.retain(|batch| !batch.rows().contains(&row));
        }
    }
}

/// The index of a row's batch.
#[inline]
pub(super) fn find(schedule: &Schedule, row: usize) -> Option<usize> {
    let index = schedule.batches.partition_point(|batch| batch.rows[1] <= row);
    schedule.batches.get(index).is_some_and(|batch| batch.rows[0] <= row).then_some(index)
}
