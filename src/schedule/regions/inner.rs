//! How one inner region [sifts](super::sift) the constraints that its rows own.

use std::ops::Range;

use talux_kernels::{BLOCK, Isa, prefetch, prefetch_all_to_write};

use super::BORDER_TIERS;
use super::planes::Planes;
use super::sift::{ANYONE, BARRED, CHUNK, Cell, NOBODY};
use super::sources::{Class, Rank, Sources};
use crate::base::bits::set_bits;
use crate::schedule::batches::Batch;
use crate::schedule::group::{CROWD, gaps};
use crate::schedule::partition::Layout;

/// One end of a constraint takes as long to solve as this many rows take to integrate.
const END_WEIGHT: u16 = 3;
/// How many rows or constraints ahead it asks for what another core has written: as many as it sifts while a line comes.
const AHEAD: usize = 128;

/// One inner region's part of the sieve.
pub(super) struct Inner<'a> {
    pub region: Batch,
    pub pending: &'a mut [u32],
    pub zones: &'a mut [[u8; BORDER_TIERS]],
    pub weights: &'a mut [u16],
    pub slots: &'a mut [u32],
    pub claimants: [&'a mut [u8]; BORDER_TIERS],
    /// Where its slots start among all.
    pub first: usize,
}

impl Inner<'_> {
    pub fn sift<K>(
        mut self,
        (sources, layout, planes): (&Sources<'_, K>, &impl Layout, &[Planes; BORDER_TIERS]),
        isa: Isa,
        cells: &mut [Cell],
    ) {
        let (rows, order, holes) = (self.region.rows(), sources.order, self.region.among(sources.batches));
        // Whoever packed the last lists has read what was written then, which is about what will be now.
        for cell in cells.iter_mut().map(std::mem::take) {
            let own = |ends: [usize; 2]| ends[0].wrapping_sub(self.first)..ends[1].wrapping_sub(self.first);
            [cell.inner, cell.deferred]
                .into_iter()
                .filter_map(|ends| self.slots.get(own(ends)))
                .for_each(|it| prefetch_all_to_write(it));
            self.claimants.iter().filter_map(|it| it.get(own(cell.deferred))).for_each(|it| prefetch_all_to_write(it));
        }
        self.begin(sources);

        let (mut free, mut chunk) = ([0, self.slots.len()], [(0, [0; 2]); CHUNK]);
        for (class, rank) in sources.in_order() {
            let [start, end] = free;
            let joints = class.kind().map(|kind| sources.joints_under(kind, rows.clone()));
            let room = &mut self.slots[start..end];
            let count = match joints {
                Some(joints) => joints.len(),
                None if class.0 == CROWD => {
                    let own = sources.grounded_crowd().filter(|(_, row)| rows.contains(row));
                    own.zip(room).map(|((slot, _), place)| *place = slot).count()
                }
                None => gaps(rows.clone(), holes)
                    .fold(0, |len, rows| len + isa.pack_ids(&order.owned, class.0, rows, &mut room[len..])),
            };
            let expect = |slots: &[u32], ahead: Range<usize>| {
                let packed = if joints.is_some() { 0 } else { count };
                let contacts = &slots[start + ahead.start.min(packed)..start + ahead.end.min(packed)];
                contacts
                    .iter()
                    .for_each(|&slot| prefetch(sources.graph.contacts.edges.as_ptr().wrapping_add(slot as usize)));
            };
            expect(self.slots, 0..AHEAD);
            for first in (0..count).step_by(CHUNK) {
                expect(self.slots, first + AHEAD..first + AHEAD + CHUNK);
                let chunk = &mut chunk[..CHUNK.min(count - first)];
                for (at, (slot, _)) in (first..).zip(chunk.iter_mut()) {
                    *slot = joints.map_or_else(|| self.slots[start + at], |joints| joints[at].slot);
                }
                sources.find_rows(class, chunk);
                free = self.take(chunk, rank, order.awake, free);
            }
            let [inner, deferred] = [[start, free[0]], [free[1], end]].map(|ends| ends.map(|at| self.first + at));
            cells[class.0] = Cell { inner, deferred, offered: 0 };
        }
        if planes[0].regions() > 0 {
            self.find_zones(layout, planes, holes);
        }
        sources.in_order().for_each(|(class, rank)| self.offer(sources, (class, rank), planes, &mut cells[class.0]));
    }

    /// Finds the border's regions for each row that has a colour pending. No constraint that is left writes any other.
    fn find_zones(&mut self, layout: &impl Layout, planes: &[Planes; BORDER_TIERS], holes: &[Batch]) {
        let first = self.region.rows().start;
        self.zones.fill([ANYONE; BORDER_TIERS]);
        for rows in gaps(self.region.rows(), holes) {
            for (index, pending) in self.pending[rows.start - first..rows.end - first].chunks(32).enumerate() {
                let left = pending.iter().rev().fold(0, |bits, &colors| bits << 1 | u32::from(colors != 0));
                for row in set_bits(left).map(|bit| rows.start + 32 * index + bit) {
                    self.zones[row - first] =
                        planes.each_ref().map(|planes| planes.locate(layout, row).unwrap_or(NOBODY));
                }
            }
        }
    }

    /// Offers each constraint of a class that it has deferred to the regions that its owner is in, and takes it off its weight.
    fn offer<K>(
        &mut self,
        sources: &Sources<'_, K>,
        (class, rank): (Class, Rank),
        planes: &[Planes; BORDER_TIERS],
        cell: &mut Cell,
    ) {
        for at in cell.deferred[0] - self.first..cell.deferred[1] - self.first {
            let place = sources.owner(class, self.slots[at]).wrapping_sub(self.region.rows().start);
            let is_barred = self.pending.get(place).is_some_and(|it| it & rank.earlier & Rank::NEVER != 0);
            let zones = self.zones.get(place).filter(|_| planes[0].regions() > 0).copied();
            [self.claimants[0][at], self.claimants[1][at]] =
                if is_barred { [BARRED, NOBODY] } else { zones.unwrap_or([NOBODY; _]) };
            cell.offered += usize::from(!is_barred);
            if let Some(weight) = self.weights.get_mut(place / BLOCK) {
                *weight = weight.saturating_sub(2 * END_WEIGHT).max(1);
            }
        }
    }

    /// Makes all of each body's colours pending, and weighs it as if the region could take them all.
    fn begin<K>(&mut self, sources: &Sources<'_, K>) {
        let (rows, slots) = (self.region.rows(), &sources.order.slots[..]);
        prefetch_all_to_write(self.pending);
        prefetch_all_to_write(self.weights);
        // Another core may have just changed colours all over.
        slots[rows.clone()].iter().take(AHEAD).for_each(|&body| prefetch(&sources.graph.colors[body as usize]));
        for row in gaps(rows.clone(), self.region.among(sources.batches)).flatten() {
            if let Some(&later) = slots.get(row + AHEAD) {
                prefetch(&sources.graph.colors[later as usize]);
            }
            self.pending[row - rows.start] = sources.swept_colors(slots[row]);
        }
        for (weight, colors) in self.weights.iter_mut().zip(self.pending.chunks(BLOCK)) {
            *weight = BLOCK as u16 + END_WEIGHT * colors.iter().map(|colors| colors.count_ones()).sum::<u32>() as u16;
        }
        for row in sources.crowded_bodies().map(|body| sources.order.row(body)).filter(|row| rows.contains(row)) {
            self.pending[row - rows.start] |= Rank::NEVER;
        }
    }

    /// Puts each of some slots, which come with their rows, at the front or the back of the `free` ones, and returns what
    /// is free then. A row that is not `awake` is never written, and so is anyone's to read.
    fn take(
        &mut self,
        chunk: &[(u32, [u32; 2])],
        rank: Rank,
        awake: usize,
        [mut front, mut back]: [usize; 2],
    ) -> [usize; 2] {
        let (start, pending, slots) = (self.region.rows().start, &mut *self.pending, &mut *self.slots);
        let place = |row: u32| (row as usize).wrapping_sub(start);
        let is_free = |row: u32| pending.get(place(row)).map_or(row as usize >= awake, |it| it & rank.earlier == 0);
        // No constraint of a class holds back another, so all are judged first. The border is too ragged to predict.
        let taken = chunk.iter().rev().fold(0, |bits, &(_, [a, b])| bits << 1 | u32::from(is_free(a) & is_free(b)));
        for (slot, rows) in set_bits(taken).map(|at| chunk[at]) {
            rows.into_iter().for_each(|row| pending.get_mut(place(row)).into_iter().for_each(|it| *it &= !rank.own));
            (slots[front], front) = (slot, front + 1);
        }
        for (slot, _) in set_bits(!taken & u32::MAX >> (CHUNK - chunk.len())).map(|at| chunk[at]) {
            (slots[back - 1], back) = (slot, back - 1);
        }
        [front, back]
    }
}
