//! After the substeps: keeps the forces for the next step, and marks the hits and the strained contacts.

use super::{Batch, LOPSIDED, Params, Patch, Records, Sharing, towers};
use crate::BLOCK;
use crate::d3::body::Bodies;
use crate::d3::manifold::{FORCES, FRICTION, IMPULSE, POINTS};
use crate::d3::math::settle;
use crate::dispatch::kernel;
use crate::lanes::{Lanes, Mask, live_parts};

/// A force beyond this is the solver's divergence, and is forgotten.
const RUNAWAY: f32 = 1e30;

kernel! {
    /// Writes the forces back to the contacts, and marks the hits and the strained contacts.
    pub fn store_contacts_3d<L>(bodies: &'a Bodies<'a>, records: &'a Records<'a>, params: &'a Params, batch: Batch<'a>) {
        let mut batch = batch;
        for (index, ids) in batch.ids.iter().enumerate() {
            for at in live_parts::<L>(batch.len - index * BLOCK) {
                let mut force = L::zero();
                for layer in 0..batch.patches::<L>(index, at) {
                    let patch = batch.patch::<L>(index, layer, at);
                    let is_present = patch.mass[0].gt(L::zero());
                    let quads @ [[a, b, c, d], _, [.., approach]] = patch.results(params);
                    let is_hit = approach.gt(L::splat(params.hit_speed)) & patch.totals.z.gt(L::zero());
                    if layer == 0 {
                        force = (a + b) + (c + d);
                        for (offset, quad) in [FORCES, FRICTION, IMPULSE].into_iter().zip(quads) {
                            records.first.scatter_field(offset, ids, at, quad);
                        }
                    } else {
                        records.further.scatter_fields_where(is_present, FORCES, &records.further_ids(ids, layer), at, quads);
                    }
                    batch.marks[index].hit |= (is_hit.bits() << at) as u16;
                }
                if batch.sharing != Sharing::Anchored {
                    let rows = &batch.blocks[index].rows;
                    let ([.., a], [.., b]) = (bodies.masses.gather::<L>(&rows[0], at), bodies.masses.gather::<L>(&rows[1], at));
                    let is_strained = (a.min(b) * L::splat(LOPSIDED)).le(a.max(b)) & (force * a.max(b)).gt(L::splat(params.strain));
                    batch.marks[index].strained |= (is_strained.bits() << at) as u16;
                    let (rows, patch) = (*rows, batch.patch::<L>(index, 0, at));
                    let towering = towers::towering(bodies, params, (&rows, at), patch);
                    batch.marks[index].towering |= towering;
                }
            }
        }
    }
}

impl<L: Lanes> Patch<L> {
    /// The last three quads of its record.
    #[inline(always)]
    fn results(&self, params: &Params) -> [[L; 4]; 3] {
        let (per_second, [one, two]) = (L::splat(1.0 / params.h), self.tangents);
        let mut normal = self.impulse;
        let friction = (one * self.friction_impulse.x + two * self.friction_impulse.y) * per_second;
        let impulse = one * self.totals.x + two * self.totals.y + self.normal * self.totals.z;
        let twist = self.friction_impulse.z * per_second;
        let is_sound = (self.totals.z * per_second + friction.abs().sum() + twist.abs() + impulse.abs().sum())
            .lt(L::splat(RUNAWAY));
        for point in 0..POINTS {
            normal[point] = settle(normal[point] * per_second).only(is_sound);
        }
        let approach = if params.hit_speed.is_finite() { settle(self.approach).only(is_sound) } else { L::zero() };
        [
            normal,
            friction.settled().only(is_sound).quad(settle(twist).only(is_sound)),
            impulse.settled().only(is_sound).quad(approach),
        ]
    }
}
