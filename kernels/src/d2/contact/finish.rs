//! After the substeps: keeps the forces for the next step, and lets contacts bounce.

#![allow(unsafe_code, reason = "a contact's impulses are written by its slot")]

use super::{Batch, Block, Impacts, Pair, Params, Sharing, for_each_part, load_pair, relative};
use crate::d2::body::{Bodies, Motions};
use crate::d2::manifold::{Contact, FORCES, IMPULSES};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{Held, Ids, Lanes, Mask};
use crate::points::solve_points;
use crate::view::ViewMut;

/// Whether each point has met, or is being held back because it is about to.
#[inline(always)]
fn met<L: Lanes>(block: &Block, params: &Params, at: usize) -> [L::Mask; 2] {
    let (gap, impulse) = (load_pair::<L>(&block.gap, at), load_pair::<L>(&block.impulse, at));
    [
        gap[0].lt(L::splat(params.met)) | impulse[0].gt(L::zero()),
        gap[1].lt(L::splat(params.met)) | impulse[1].gt(L::zero()),
    ]
}

/// Writes the step's impulses of those contacts of one vector that have a bit in `which`.
#[inline(always)]
fn store_totals<L: Lanes>(contacts: ViewMut<'_, Contact>, block: &Block, ids: &Ids, which: u32, at: usize) {
    for slot in (at..at + L::WIDTH).filter(|slot| which >> slot & 1 != 0) {
        // SAFETY: the borrow ends with this write, and the view's creator rules out a race on it.
        unsafe { contacts.get_mut(ids[slot]) }.impulses = [block.totals[0][slot], block.totals[1][slot]];
    }
}

kernel! {
    /// Writes the forces back to the contacts, and marks the hits, the strained contacts and the towering ones.
    pub fn store_contacts<L>(bodies: &'a Bodies<'a>, contacts: ViewMut<'a, Contact>, params: &'a Params, batch: Batch<'a>) {
        let per_second = L::splat(1.0 / params.h);
        for_each_part!(L, batch, |index, block, extras, at| {
            let [one, two] = load_pair::<L>(&block.impulse, at);
            let (one, two) = (one * per_second, two * per_second);
            let sliding = L::load(&block.friction_impulse, at) * per_second;
            let rolling = if let Some(extras) = extras { L::load(&extras.rolling_impulse, at) * per_second } else { L::zero() };
            let (ids, [normal, friction]) = (Held::new::<L>(&batch.ids[index], at), load_pair::<L>(&block.totals, at));
            contacts.scatter_field(FORCES, &ids, 0, [one, two, sliding, rolling]);
            contacts.scatter_field(IMPULSES, &ids, 0, [normal, friction, L::zero(), L::zero()]);

            let marks = &mut batch.marks[index];
            if batch.sharing != Sharing::Anchored {
                marks.towering |= super::towers::towering(bodies, params, block, [one, two], at);
            }
            if marks.hit != 0 {
                let [first, second] = met::<L>(block, params, at);
                marks.hit &= !((!(first | second)).bits() << at) as u16;
            }
            if marks.strained != 0 {
                let (a, b) = (bodies.poses().frames::<L>(&block.rows[0], at), bodies.poses().frames::<L>(&block.rows[1], at));
                marks.strained &= !((!params.strain.test(one + two, a.inverse_mass, b.inverse_mass)).bits() << at) as u16;
            }
        });
    }
}

kernel! {
    /// Sends each contact that met at speed back at its share of that speed.
    pub fn bounce_contacts<L>(bodies: &'a Bodies<'a>, contacts: ViewMut<'a, Contact>, params: &'a Params, batch: Batch<'a>) {
        for_each_part!(L, batch, |index, block, extras, at| {
            let bouncing = (u32::from(batch.marks[index].bouncing) >> at) & ((1 << L::WIDTH) - 1) != 0;
            // A crowded part must always leave its kicks, even if they are zero.
            if bouncing || batch.sharing == Sharing::Crowded {
                let mut pair = Pair::<L>::gather(bodies, block, extras.as_deref(), at);
                if bouncing {
                    bounce(&mut pair, block, &batch.impacts[index], params, at);
                    store_totals::<L>(contacts, block, &batch.ids[index], u32::from(batch.marks[index].bouncing), at);
                }
                pair.scatter(bodies, &block.rows, extras, batch.sharing, at);
            }
        });
    }
}

#[inline(always)]
fn bounce<L: Lanes>(pair: &mut Pair<L>, block: &mut Block, impacts: &Impacts, params: &Params, at: usize) {
    let normal = Vec2::<L>::load(&block.normal, at);
    let arms = [load_pair(&block.arms[0], at), load_pair(&block.arms[1], at)];
    let (restitution, met) = (L::load(&impacts.restitution, at), met::<L>(block, params, at));
    let (mut alone, mut coupling) = ([L::zero(); 2], [L::zero(); 2]);
    for point in 0..2 {
        let mass = L::load(&block.mass[point], at).only(met[point]);
        let target = restitution * L::load(&impacts.approach[point], at).max(L::zero());
        alone[point] = mass * (target - relative(&pair.velocity, normal, arms[point]));
        coupling[point] = mass * L::load(&block.coupling, at);
    }
    let before = pair.velocity;
    let impulse = solve_points(alone, coupling, [L::zero(); 2]);
    pair.apply_normal(normal, arms, impulse);
    // Adding a zero impulse could change the sign of a zero, which a skipped part would keep.
    let (bouncing, total) = (restitution.gt(L::zero()), L::load(&block.totals[0], at));
    L::select(bouncing, total + (impulse[0] + impulse[1]), total).store(&mut block.totals[0], at);
    for (after, before) in pair.velocity.iter_mut().zip(before) {
        let linear = Vec2::select(bouncing, after.linear, before.linear);
        *after = Motions { linear, angular: L::select(bouncing, after.angular, before.angular), ..before };
    }
}
