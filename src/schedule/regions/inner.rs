//! How one inner region [sifts](super::sift) the constraints that its rows own.

use std::hint::select_unpredictable;

use talux_kernels::{BLOCK, Isa, prefetch, prefetch_all_to_write};

use super::BORDER_TIERS;
use super::planes::Planes;
use super::sift::{BARRED, Cell, NOBODY};
use super::sources::{Rank, Sources};
use crate::schedule::batches::Batch;
use crate::schedule::group::{CROWD, gaps};
use crate::schedule::partition::Layout;

/// One end of a constraint takes as long to solve as this many rows take to integrate.
const END_WEIGHT: u16 = 3;
/// The constraints whose rows are looked up together. Much of what that reads has just been written by another core, and a
/// loop that does nothing else has many such reads under way at once.
const CHUNK: usize = 128;

/// One inner region's part of the sieve.
pub(super) struct Inner<'a> {
    pub region: Batch,
    pub pending: &'a mut [u32],
    pub weights: &'a mut [u16],
    pub slots: &'a mut [u32],
    pub claimants: [&'a mut [u8]; BORDER_TIERS],
    /// Where its slots start among all.
    pub first: usize,
}

impl Inner<'_> {
    pub fn sift<K>(
        mut self,
        (sources, layout, planes): (&Sources<'_, K>, &impl Layout, &Planes),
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
            for first in (0..count).step_by(CHUNK) {
                let chunk = &mut chunk[..CHUNK.min(count - first)];
                for (at, (slot, bodies)) in (first..).zip(chunk.iter_mut()) {
                    *slot = joints.map_or_else(|| self.slots[start + at], |joints| joints[at].slot);
                    *bodies = sources.bodies(class, *slot);
                }
                chunk.iter_mut().for_each(|(_, ends)| *ends = ends.map(|body| order.of[body as usize]));
                free = self.take(chunk, rank, order.awake, free);
            }
            let mut offered = 0;
            for at in free[1]..end {
                let owner = sources.owner(class, self.slots[at]);
                let is_barred = self
                    .pending
                    .get(owner.wrapping_sub(rows.start))
                    .is_some_and(|it| it & rank.earlier & Rank::NEVER != 0);
                let claimant = if is_barred { BARRED } else { planes.locate(layout, owner).unwrap_or(NOBODY) };
                [self.claimants[0][at], self.claimants[1][at]] = [claimant, NOBODY];
                offered += usize::from(!is_barred);
                if let Some(weight) = self.weights.get_mut(owner.wrapping_sub(rows.start) / BLOCK) {
                    *weight = weight.saturating_sub(2 * END_WEIGHT).max(1);
                }
            }
            let [inner, deferred] = [[start, free[0]], [free[1], end]].map(|ends| ends.map(|at| self.first + at));
            cells[class.0] = Cell { inner, deferred, offered };
        }
    }

    /// Makes all of each body's colours pending, and weighs it as if the region could take them all.
    fn begin<K>(&mut self, sources: &Sources<'_, K>) {
        let (rows, slots) = (self.region.rows(), &sources.order.slots[..]);
        prefetch_all_to_write(self.pending);
        prefetch_all_to_write(self.weights);
        for row in gaps(rows.clone(), self.region.among(sources.batches)).flatten() {
            if let Some(&later) = slots.get(row + 2 * BLOCK) {
                prefetch(&sources.graph.bodies[later as usize]);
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
        // There are no branches, since the border is too wide and too ragged to predict.
        for &(slot, rows) in chunk {
            let [a, b] = rows.map(|row| {
                let place = (row as usize).wrapping_sub(start);
                let (is_own, place) = (place < pending.len(), place.min(pending.len() - 1));
                (is_own, place, select_unpredictable(is_own, pending[place] & rank.earlier == 0, row as usize >= awake))
            });
            let is_taken = a.2 & b.2;
            for (is_own, place, _) in [a, b] {
                pending[place] &= !select_unpredictable(is_own & is_taken, rank.own, 0);
            }
            slots[select_unpredictable(is_taken, front, back - 1)] = slot;
            (front, back) = (front + usize::from(is_taken), back - usize::from(!is_taken));
        }
        [front, back]
    }
}
