//! Moves particles between records, which are cheap to reorder, and blocks, which are cheap to compute on.

#![allow(unsafe_code, reason = "a pass borrows its own blocks")]

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_mut, cast_ref};

use super::{Params, Particles, whole_periods};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Consecutive, Floats, Ids, Lanes, Quad, parts};
use crate::view::{View, ViewMut};

/// One particle: a cache line of four quads.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Record {
    /// The part of its position that is a multiple of [`Params::period`].
    pub coarse: [f32; 2],
    /// The rest.
    pub fine: [f32; 2],
    /// In m/s.
    pub velocity: [f32; 2],
    /// The compression that pressure answers, as a share of the rest density.
    pub squeeze: f32,
    /// The world's own index. No kernel reads it.
    pub row: u32,
    /// The xx and xy parts of the deviatoric stress, over density.
    pub shear: [f32; 2],
    /// The greatest shear stress as a share of the pressure.
    pub strength: f32,
    /// The square root of the coefficient of friction on shapes.
    pub grip: f32,
    /// In kilograms.
    pub mass: f32,
    /// From 0 to 1.
    pub viscosity: f32,
    /// From 0 to 1.
    pub tension: f32,
    /// Of its springs, from 0 to 1.
    pub stiffness: f32,
}

const QUAD: usize = size_of::<Quad>();

kernel! {
    /// Fills some blocks with the records that `order` names, and writes their positions to `seen` for the search.
    pub fn load_particles<L>(
        all: &'a Particles<'a>,
        params: &'a Params,
        records: View<'a, Record>,
        order: &'a [u32],
        seen: [ViewMut<'a, Floats>; 2],
        blocks: Range<usize>,
    ) {
        for index in blocks {
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            let (block, own) = (unsafe { all.blocks.get_mut(index as u32) }, Consecutive(index * BLOCK));
            let mut sources = Ids::run(index * BLOCK, order.len());
            for source in sources.iter_mut() {
                *source = order[*source as usize];
            }
            for at in parts::<L>() {
                let [coarse_x, coarse_y, x, y] = records.gather::<L>(&sources, at);
                let carry = Vec2::new(whole_periods(x, params.period), whole_periods(y, params.period));
                (Vec2::new(coarse_x, coarse_y) + carry).store(&mut block.coarse, at);
                (Vec2 { x, y } - carry).store(&mut block.fine, at);

                let [x, y, squeeze, row] = records.gather_field::<L>(QUAD, &sources, at);
                Vec2 { x, y }.store(&mut block.velocity, at);
                squeeze.store(&mut block.squeeze, at);
                row.store(cast_mut(&mut block.rows), at);
                let position = block.seen::<L>(params, at);
                all.motions.scatter(&own, at, [position.x, position.y, x, y]);
                // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
                position.x.store(unsafe { seen[0].get_mut(index as u32) }, at);
                // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
                position.y.store(unsafe { seen[1].get_mut(index as u32) }, at);

                let [x, y, strength, grip] = records.gather_field::<L>(2 * QUAD, &sources, at);
                Vec2 { x, y }.store(&mut block.shear, at);
                strength.store(&mut block.strength, at);
                grip.store(&mut block.grip, at);

                let [mass, viscosity, tension, stiffness] = records.gather_field::<L>(3 * QUAD, &sources, at);
                mass.store(&mut block.mass, at);
                viscosity.store(&mut block.viscosity, at);
                tension.store(&mut block.tension, at);
                stiffness.store(&mut block.stiffness, at);
                if params.general {
                    all.traits.scatter(&own, at, [mass, viscosity, tension, L::zero()]);
                }
            }
        }
    }
}

#[inline(always)]
fn quad<L: Lanes>([a, b]: &[Floats; 2], c: &Floats, d: &Floats, at: usize) -> [L; 4] {
    [L::load(a, at), L::load(b, at), L::load(c, at), L::load(d, at)]
}

kernel! {
    /// Writes each slot of some blocks to the record of the same index.
    pub fn unload_particles<L>(all: &'a Particles<'a>, records: ViewMut<'a, Record>, blocks: Range<usize>) {
        for index in blocks {
            let (block, own) = (all.blocks.read().get(index as u32), Consecutive(index * BLOCK));
            let matter = [block.mass, block.viscosity];
            for at in parts::<L>() {
                records.scatter(&own, at, quad::<L>(&block.coarse, &block.fine[0], &block.fine[1], at));
                records.scatter_field(QUAD, &own, at, quad::<L>(&block.velocity, &block.squeeze, cast_ref(&block.rows), at));
                records.scatter_field(2 * QUAD, &own, at, quad::<L>(&block.shear, &block.strength, &block.grip, at));
                records.scatter_field(3 * QUAD, &own, at, quad::<L>(&matter, &block.tension, &block.stiffness, at));
            }
        }
    }
}
