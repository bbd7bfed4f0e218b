//! Finds which region solves each constraint.
//!
//! Each body starts with a bit for every colour that it has. A region goes through its constraints in the order of a
//! sweep. It takes one if it has both bodies and neither has an earlier colour still pending, and then clears that
//! colour. A colour that it cannot take stays pending, and holds back all that follow. So a region needs to know nothing
//! of the others, and those of a tier can sift at the same time.

#![allow(unsafe_code, reason = "each region writes its own part of the same arrays")]

use std::ops::Range;

use talux_kernels::{BLOCK, Isa, ViewMut};
use talux_scheduler::{Stage, Team};

use super::border::Border;
use super::inner::Inner;
use super::planes::Planes;
use super::sources::{Class, Rank, Sources};
use super::{BORDER_TIERS, MOST_PER_TIER};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part;
use crate::graph::colors::{CONTACT_COLORS, SHARED_COLORS};
use crate::schedule::batches::Batch;
use crate::schedule::group::{CROWD, gaps};
use crate::schedule::partition::Layout;

/// Marks the slot of a constraint that a region of the border has taken.
pub(super) const TAKEN: u32 = 1 << 31;
/// In place of a claimant, for a constraint that a tier has no part in.
pub(super) const NOBODY: u8 = u8::MAX;
/// The same for one that follows what only the common group can solve.
pub(super) const BARRED: u8 = NOBODY - 1;
/// In place of a zone, for a row that the border only reads.
pub(super) const ANYONE: u8 = BARRED - 1;
/// The constraints that are judged together, one to a bit.
pub(super) const CHUNK: usize = u32::BITS as usize;
/// The most kinds of joint that have shared colours.
const MOST_KINDS: usize = 16 * SHARED_COLORS;

/// Where the constraints of one class and one inner region are, among the slots.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub inner: [usize; 2],
    pub deferred: [usize; 2],
    /// How many of those the border may take.
    pub offered: usize,
}

pub(in crate::schedule) struct Sieve {
    /// By row, the colours that no region has taken so far.
    pending: Buffer<u32>,
    /// By row, its region in each tier of the border.
    zones: Buffer<[u8; BORDER_TIERS]>,
    /// Each inner region has a part. It puts what it takes at the front, and what it defers at the back.
    slots: Buffer<u32>,
    /// For each tier of the border, and beside each deferred slot, the region that its owner is in, unless an earlier tier has taken it.
    claimants: [Buffer<u8>; BORDER_TIERS],
    /// How many regions each of those tiers has.
    regions: [usize; BORDER_TIERS],
    /// By inner region, and then by class.
    cells: Buffer<Cell>,
    classes: usize,
}

impl Sieve {
    pub(super) fn new(memory: &Memory) -> Self {
        let [pending, slots] = std::array::from_fn(|_| Buffer::new(memory));
        let claimants = std::array::from_fn(|_| Buffer::new(memory));
        Self {
            pending,
            zones: Buffer::new(memory),
            slots,
            claimants,
            regions: [0; BORDER_TIERS],
            cells: Buffer::new(memory),
            classes: 1,
        }
    }

    pub(super) fn take_memory(&mut self, rows: usize, [contacts, joints]: [usize; 2], regions: usize) -> Result<()> {
        let slots = room(rows, CONTACT_COLORS, joints) + 2 * contacts + regions * BLOCK;
        self.reserve(rows, slots, regions * (CROWD + 1 + joints.min(MOST_KINDS)))
    }

    fn reserve(&mut self, rows: usize, slots: usize, cells: usize) -> Result<()> {
        self.pending.extend_to(rows, 0)?;
        self.zones.extend_to(rows, [NOBODY; _])?;
        self.slots.extend_to(slots, 0)?;
        self.claimants.iter_mut().try_for_each(|claimants| claimants.extend_to(slots, NOBODY))?;
        self.cells.reserve(cells)
    }

    /// Sifts the constraints into the `inner` regions, which it weighs, and then into those of the border.
    pub(super) fn sift<K: Sync>(
        &mut self,
        (sources, layout): (&Sources<'_, K>, &impl Layout),
        (isa, team): (Isa, &mut Team<'_>),
        inner: &[Batch],
        (weights, planes): (&mut [u16], &[Planes; BORDER_TIERS]),
    ) -> Result<()> {
        let colors = sources.graph.contacts.per_color.iter().filter(|&&count| count > 0).count();
        let mut ends = [0; MOST_PER_TIER + 1];
        // The crowd, like a colour, is listed whole before any of it moves to the back.
        sources
            .grounded_crowd()
            .for_each(|(_, row)| ends[1 + inner.partition_point(|region| region.rows().end <= row)] += 2);
        for (index, region) in inner.iter().enumerate() {
            let rows = gaps(region.rows(), region.among(sources.batches)).map(|rows| rows.len()).sum();
            let joints = (0..sources.kinds.len()).map(|kind| sources.joints_under(kind, region.rows()).len()).sum();
            ends[index + 1] += ends[index] + room(rows, colors, joints);
        }
        let classes = sources.classes();
        self.reserve(sources.order.awake, ends[inner.len()], inner.len() * classes)?;
        self.cells.resize(inner.len() * classes, Cell::default());
        (self.classes, self.regions) = (classes, planes.each_ref().map(Planes::regions));

        // SAFETY: `slice_mut` checks its range. The indices below are awake rows and places in the cells, which have room.
        let (pending, zones, weights, slots, claimants) = unsafe {
            let (slots, claimants) =
                (ViewMut::new(&mut self.slots), self.claimants.each_mut().map(|it| ViewMut::new(it)));
            (ViewMut::new(&mut self.pending), ViewMut::new(&mut self.zones), ViewMut::new(weights), slots, claimants)
        };
        for_each_part(team, Stage { blocks: inner.len(), grain: 1 }, (&mut self.cells, classes), |regions, cells| {
            for (index, cells) in regions.zip(cells.chunks_mut(classes)) {
                let (rows, room) = (inner[index].rows(), ends[index]..ends[index + 1]);
                // SAFETY: the regions' rows lie end to end and start at whole blocks, and so do their rooms.
                let own = unsafe {
                    Inner {
                        pending: pending.slice_mut(rows.clone()),
                        zones: zones.slice_mut(rows.clone()),
                        weights: weights.slice_mut(rows.start / BLOCK..rows.end.div_ceil(BLOCK)),
                        slots: slots.slice_mut(room.clone()),
                        claimants: claimants.map(|it| it.slice_mut(room.clone())),
                        region: inner[index],
                        first: room.start,
                    }
                };
                own.sift((sources, layout, planes), isa, cells);
            }
        });

        let (cells, zones) = (&self.cells[..], &self.zones[..sources.order.awake]);
        for (tier, planes) in planes.iter().enumerate() {
            team.for_each(Stage { blocks: planes.regions(), grain: 1 }, |regions, _| {
                for region in regions.map(|region| region as u8) {
                    let border = Border { tier, region, zones, pending, slots, claimants };
                    // SAFETY: the inner regions have filled the arrays, and no other worker has this region.
                    unsafe { border.sift(sources, cells) };
                }
            });
        }
        Ok(())
    }

    fn cells_of(&self, class: Class) -> impl Iterator<Item = &Cell> {
        self.cells[class.0..].iter().step_by(self.classes)
    }

    /// The slots of a class that each inner region has.
    pub fn inner(&self, class: Class) -> impl Iterator<Item = &[u32]> {
        self.cells_of(class).map(|cell| &self.slots[span(cell.inner)])
    }

    /// Visits each of the others, after one more than the index of its region among all the border's, or zero if it has none.
    #[inline]
    pub fn for_each_deferred(&self, class: Class, mut visit: impl FnMut(usize, u32)) {
        let ([first, second], [before, _]) = (&self.claimants, self.regions);
        // They were written from the back.
        for at in self.cells_of(class).flat_map(|cell| span(cell.deferred).rev()) {
            let taker = if second[at] == NOBODY { usize::from(first[at]) } else { before + usize::from(second[at]) };
            let is_taken = self.slots[at] & TAKEN != 0;
            if is_taken || class.0 != CROWD {
                visit((1 + taker) * usize::from(is_taken), self.slots[at] & !TAKEN);
            }
        }
    }

    /// The crowded contacts that no region has. The order of their sums is part of the result, so they are not visited as
    /// the others are, but found again in that order.
    pub fn common_crowd<K>(&self, sources: &Sources<'_, K>) -> impl Iterator<Item = u32> {
        let is_held = |slot: u32| self.pending[sources.owner(Class(CROWD), slot)] & Rank::CROWD.earlier != 0;
        sources.crowd.iter().copied().filter(move |&slot| is_held(slot))
    }

    /// How many constraints the inner regions have left for the border.
    pub(super) fn offered(&self) -> usize {
        self.cells.iter().map(|cell| cell.offered).sum()
    }

    /// The rows that own one in every `stride` of the constraints that were left for a tier of the border.
    pub(super) fn owners_of_offered<K>(
        &self,
        sources: &Sources<'_, K>,
        tier: usize,
        stride: usize,
    ) -> impl Iterator<Item = usize> {
        let (cells, mut skipped) = (self.cells.iter().zip((0..self.classes).map(Class).cycle()), 0);
        let deferred = cells.flat_map(move |(cell, class)| {
            let [start, end] = cell.deferred;
            let first = start + (stride - skipped) % stride;
            skipped = (skipped + end - start) % stride;
            (first..end).step_by(stride).map(move |at| (class, at))
        });
        let offered = deferred.filter(move |&(_, at)| {
            self.claimants[0][at] != BARRED
                && (tier == 0 || self.slots[at] & TAKEN == 0 || self.claimants[tier][at] != NOBODY)
        });
        offered.map(|(class, at)| sources.owner(class, self.slots[at] & !TAKEN))
    }
}

#[inline]
pub(super) fn span([start, end]: [usize; 2]) -> Range<usize> {
    start..end
}

/// The slots that an inner region needs. A row owns one contact of each colour at most. A colour is packed whole, with a
/// block to spare, before any of it moves to the back.
fn room(rows: usize, colors: usize, joints: usize) -> usize {
    rows * (colors + 1) + joints + BLOCK
}
