//! The second pass of a substep: from stress to motion.

#![allow(unsafe_code, reason = "a pass borrows its own blocks")]

use std::ops::Range;

use super::{Block, Params, Particles, fabric, offset, splat, touch};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Consecutive, Ids, Lanes, parts};

/// Speeds below this, in any unit, become zero before viscosity can make them denormal and slow.
const NEGLIGIBLE_SPEED: f32 = 1e-12;

/// A deviatoric stress, given as its xx and xy parts, times a vector.
#[inline(always)]
fn traction<L: Lanes>(shear: Vec2<L>, vector: Vec2<L>) -> Vec2<L> {
    Vec2::new(shear.dot(vector), vector.cross(shear))
}

/// The force on each particle from its own stress and its neighbours', over the slope.
#[inline(always)]
fn from_stress<L: Lanes, const SHEARED: bool>(
    all: &Particles<'_>,
    params: &Params,
    block: &Block,
    lists: &[Ids],
    own: &Consecutive,
    at: usize,
) -> Vec2<L> {
    let (position, mut force, mut gradients) = (block.seen::<L>(params, at), Vec2::zero(), Vec2::zero());
    for others in lists {
        let [x, y, pressure, relief] = all.pushes.gather::<L>(others, at);
        let apart = offset(position, x, y, params.period);
        let t = params.nearness(apart.length());
        let gradient = apart * (t * t * t);
        gradients = gradients + gradient;
        force = if SHEARED {
            let [xx, xy, ..] = all.shears.gather::<L>(others, at);
            force + traction(Vec2::new(xx, xy), gradient) - gradient * pressure
        } else {
            force + (traction(fabric::unpack(relief), gradient) - gradient) * pressure
        };
    }
    let pressure = L::load(&block.pressure, at);
    let shear = if SHEARED {
        let [xx, xy, ..] = all.shears.gather::<L>(own, at);
        Vec2::new(xx, xy)
    } else {
        fabric::unpack(L::load(&block.relief, at)) * pressure
    };
    force + traction(shear, gradients) - gradients * pressure
}

#[inline(always)]
fn capped<L: Lanes>(velocity: Vec2<L>, most: f32) -> Vec2<L> {
    let speed = velocity.length();
    velocity * (L::splat(most) / speed).min(L::one()).only(speed.gt(L::splat(NEGLIGIBLE_SPEED)))
}

/// Moves a block at its velocities as shapes allow them, with any push out of an overlap.
#[inline(always)]
fn drift<L: Lanes>(all: &Particles<'_>, params: &Params, block: &mut Block, index: usize) {
    let reach = all.reach.read().get(index as u32);
    let obstacles = reach.obstacles(all);
    for at in parts::<L>() {
        let mut drift = Vec2::<L>::load(&block.velocity, at);
        for (order, obstacle) in obstacles.iter().enumerate() {
            drift = touch::collide(all, params, obstacle, order, block, drift, at);
        }
        drift = capped(drift, reach.pace);
        if obstacles.len() > 1 {
            drift = touch::confine(all, params, obstacles, block, drift, at);
        }
        (Vec2::load(&block.fine, at) + drift * L::splat(params.h)).store(&mut block.fine, at);
        let (position, velocity) = (block.seen::<L>(params, at), Vec2::<L>::load(&block.velocity, at));
        all.motions.scatter(&Consecutive(index * BLOCK), at, [position.x, position.y, velocity.x, velocity.y]);
    }
}

kernel! {
    /// Accelerates some blocks through a substep, and moves those that are near no dynamic body.
    pub fn propel<L>(all: &'a Particles<'a>, params: &'a Params, blocks: Range<usize>) {
        let params = &{ *params };
        let (h, gravity) = (L::splat(params.h), splat::<L>(params.gravity));
        for index in blocks.clone() {
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            let (block, reach, lists) = unsafe { all.open(index, blocks.end) };
            let own = Consecutive(index * BLOCK);
            for at in parts::<L>() {
                let force = if params.sheared {
                    from_stress::<L, true>(all, params, block, lists, &own, at)
                } else {
                    from_stress::<L, false>(all, params, block, lists, &own, at)
                };
                let acceleration = force * (L::splat(params.slope()) / L::load(&block.mass, at)) + gravity;
                let velocity = Vec2::load(&block.velocity, at) + acceleration * h;
                capped(velocity, params.max_speed).store(&mut block.velocity, at);
            }
            if reach.coupled {
                // SAFETY: this call has the block to itself, and has not borrowed its obstacles before.
                for (order, obstacle) in unsafe { reach.obstacles_mut(all) }.iter_mut().enumerate() {
                    if all.carriers.read().get(obstacle.carrier).dynamic {
                        touch::lean::<L>(all, params, obstacle, order, block, reach.len);
                    }
                }
            } else {
                drift::<L>(all, params, block, index);
            }
        }
    }
}

kernel! {
    /// Moves the blocks that [`propel`](Self::propel) left to wait for the kicks of their bodies.
    pub fn follow<L>(all: &'a Particles<'a>, params: &'a Params, blocks: &'a [u32]) {
        for &index in blocks {
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            drift::<L>(all, params, unsafe { all.blocks.get_mut(index) }, index as usize);
        }
    }
}
