//! Finds the contacts of [steadied](crate::steadying) bodies, and those of bodies that need to be.

use super::{Block, Params, load_pair};
use crate::d2::body::Bodies;
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};
use crate::steadying::{Build, Face, LEVEL, PLUMB};

/// A tower has faces whose middles are within this share of their width from a body's centre. A wall or a pyramid has none.
const CENTERED: f32 = 0.3;
/// A body that turns faster than this, in rad/s, is only passing through the level, as one in a drum does.
const STANDING: f32 = 0.3;

#[inline(always)]
fn builds<L: Lanes>(bodies: &Bodies<'_>, block: &Block, [a, b]: [L; 2], at: usize) -> [Build<L>; 2] {
    let ([first, second], extents) = (load_pair::<L>(&block.inverse_inertia, at), bodies.extents);
    [
        Build { inverse_mass: a, inverse_inertia: first, reach: extents.gather::<L>(&block.rows[0], at)[2] },
        Build { inverse_mass: b, inverse_inertia: second, reach: extents.gather::<L>(&block.rows[1], at)[2] },
    ]
}

/// A bit for each contact of a vector that has a steadied body. Neither body reaches less far than `size`.
#[inline(always)]
pub(super) fn steadied<L: Lanes>(bodies: &Bodies<'_>, block: &Block, inverse_mass: [L; 2], size: L, at: usize) -> u16 {
    let ([first, second], square) = (load_pair::<L>(&block.inverse_inertia, at), size * size);
    let may_be = (first * square).lt(inverse_mass[0]) | (second * square).lt(inverse_mass[1]);
    if !may_be.any() {
        return 0;
    }
    let [a, b] = builds(bodies, block, inverse_mass, at);
    ((may_be & (a.is_steadied() | b.is_steadied())).bits() << at) as u16
}

/// A bit for each face of a vector whose dynamic bodies need more steadying under these `forces`.
#[inline(always)]
pub(super) fn towering<L: Lanes>(
    bodies: &Bodies<'_>,
    params: &Params,
    block: &Block,
    forces: [L; 2],
    at: usize,
) -> u16 {
    let [[first, second], [last, _]] = block.arms::<L>(at);
    let span = last - first;
    let (load, half) = (forces[0] + forces[1], span * L::splat(0.5));
    let is_centered = (first + half).abs().min((second + half).abs()).lt(span.abs() * L::splat(CENTERED));
    let up = Vec2::new(L::splat(params.up[0]), L::splat(params.up[1]));
    let is_level = block.normal::<L>(at).dot(up).abs().gt(L::splat(LEVEL));
    let may_be = is_centered & is_level & (forces[0] - forces[1]).abs().gt(load * L::splat(2.0 * PLUMB));
    if !may_be.any() {
        return 0;
    }
    let (a, b) = (bodies.poses().frames::<L>(&block.rows[0], at), bodies.poses().frames::<L>(&block.rows[1], at));
    let (builds, arms) = (builds(bodies, block, [a.inverse_mass, b.inverse_mass], at), &block.friction_arms);
    let face = Face { load, height: L::load(&arms[0], at) - L::load(&arms[1], at), spread: half * half };
    let is_short = params.steadying.is_short(face, builds);
    let is_short = is_short & bodies.velocities.read().gather::<L>(&block.rows[1], at)[2].abs().lt(L::splat(STANDING));
    ((may_be & is_short & L::load(&block.mass[1], at).gt(L::zero())).bits() << at) as u16
}
