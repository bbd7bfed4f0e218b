//! How one region of the border [sifts](super::sift) the constraints that the inner regions have offered it.

#![allow(unsafe_code, reason = "each region writes its own items of the same arrays")]

use talux_kernels::ViewMut;

use super::BORDER_TIERS;
use super::sift::{ANYONE, CHUNK, Cell, NOBODY, TAKEN, span};
use super::sources::{Class, Rank, Sources};
use crate::base::bits::set_bits;

/// One region of a tier, and the sieve's arrays.
pub(super) struct Border<'a> {
    pub tier: usize,
    pub region: u8,
    /// Of the awake rows.
    pub zones: &'a [[u8; BORDER_TIERS]],
    pub pending: ViewMut<'a, u32>,
    pub slots: ViewMut<'a, u32>,
    pub claimants: [ViewMut<'a, u8>; BORDER_TIERS],
}

impl Border<'_> {
    /// # Safety
    /// `cells` must describe the arrays. Meanwhile only the other regions of this tier may use those.
    pub unsafe fn sift<K>(&self, sources: &Sources<'_, K>, cells: &[Cell]) {
        let (mut places, mut len) = ([0; 2 * CHUNK], 0);
        for (class, rank) in sources.in_order() {
            for deferred in cells[class.0..].iter().step_by(sources.classes()).map(|cell| span(cell.deferred)) {
                let claimants = self.claimants[self.tier].read().slice(deferred.clone()).chunks(CHUNK);
                for (first, claimants) in deferred.step_by(CHUNK).zip(claimants) {
                    set_bits(matching(claimants, self.region))
                        .for_each(|bit| (places[len], len) = ((first + bit) as u32, len + 1));
                    if len >= CHUNK {
                        len -= CHUNK;
                        self.claim(sources, (class, rank), &places[len..len + CHUNK]);
                    }
                }
            }
            self.claim(sources, (class, rank), &places[..std::mem::take(&mut len)]);
        }
    }

    /// Takes those of the constraints in some `places` whose bodies it has, with no earlier colour pending.
    fn claim<K>(&self, sources: &Sources<'_, K>, (class, rank): (Class, Rank), places: &[u32]) {
        let chunk = &mut [(0, [0; 2]); CHUNK][..places.len()];
        chunk.iter_mut().zip(places).for_each(|((slot, _), &at)| *slot = *self.slots.read().get(at));
        sources.find_rows(class, chunk);
        let zone = |row: u32| self.zones.get(row as usize).map_or(ANYONE, |zones| zones[self.tier]);
        let is_free = |row: u32| match zone(row) {
            zone if zone == self.region => self.pending.read().get(row) & rank.earlier == 0,
            zone => zone == ANYONE,
        };
        let taken = chunk.iter().rev().fold(0, |bits, &(_, [a, b])| bits << 1 | u32::from(is_free(a) & is_free(b)));
        for (at, (slot, rows)) in set_bits(taken).map(|index| (places[index], chunk[index])) {
            // SAFETY: a row is in one region of a tier, and a slot has one claimant in it. No later tier's claimants are read yet.
            unsafe {
                rows.into_iter()
                    .filter(|&row| zone(row) != ANYONE)
                    .for_each(|row| *self.pending.get_mut(row) &= !rank.own);
                *self.slots.get_mut(at) = slot | TAKEN;
                self.claimants[self.tier + 1..].iter().for_each(|later| *later.get_mut(at) = NOBODY);
            }
        }
    }
}

/// A bit for each of up to [`CHUNK`] claimants that is `region`.
#[inline]
fn matching(claimants: &[u8], region: u8) -> u32 {
    match claimants.first_chunk::<CHUNK>() {
        Some(&all) => bytemuck::cast::<_, wide::i8x32>(all).simd_eq(wide::i8x32::splat(region as i8)).to_bitmask(),
        None => claimants.iter().rev().fold(0, |bits, &it| bits << 1 | u32::from(it == region)),
    }
}
