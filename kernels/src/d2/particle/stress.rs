//! The first pass of a substep: from how crowded each particle is, and how its neighbours move, to its stress. The
//! forces that need no stress act here too: viscosity, cohesion and springs.

#![allow(unsafe_code, reason = "a pass borrows its own blocks")]

use std::f32::consts::SQRT_2;
use std::ops::Range;

use super::walls::Walls;
use super::{Block, LINKS, Params, Particles, REST_SUM, doubled, fabric, offset, smoothing};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Consecutive, Ids, Lanes, parts};

/// Distances under this many spacings are rounding noise.
const NOISE: f32 = 1e-5;
/// The most that a particle's shares may add up to before they overshoot. Only in a heap do they reach it.
const MAX_SHARES: f32 = 1.5;
/// Beyond this compression pressure is scaled down, since more neighbours make a given pressure stiffer.
const HEAPED: f32 = 0.15;

/// Sums over a particle's neighbours.
pub(super) struct Surroundings<L> {
    /// Of the smoothing function.
    pub crowding: L,
    /// The divergence of the velocity, over the slope.
    pub spreading: L,
    /// The xx and xy parts of the rate of shear, over the slope.
    shearing: Vec2<L>,
    /// The gradient of the compression, over the slope. It is all but zero except at a surface.
    pub inward: Vec2<L>,
    /// The xx and xy parts of the deviator of the [`fabric`], over the slope.
    pub fabric: Vec2<L>,
    /// The least mass. A stiffness that suits a heavy particle would make a light neighbour unstable.
    lightest: L,
    /// The change of velocity from viscosity, cohesion and overlaps.
    kick: Vec2<L>,
}

#[inline(always)]
fn survey<L: Lanes, const GENERAL: bool>(
    all: &Particles<'_>,
    params: &Params,
    block: &Block,
    lists: &[Ids],
    at: usize,
) -> Surroundings<L> {
    let (position, velocity) = (block.seen::<L>(params, at), Vec2::load(&block.velocity, at));
    let (mass, zero) = (L::load(&block.mass, at), Vec2::zero());
    let (crowding, mut shares, inverse_mass) = (L::load(&block.solitude, at), L::zero(), L::one() / mass);
    let mut sums = Surroundings {
        crowding,
        spreading: L::zero(),
        shearing: zero,
        inward: zero,
        fabric: zero,
        lightest: mass,
        kick: zero,
    };
    for others in lists {
        let [x, y, velocity_x, velocity_y] = all.motions.gather::<L>(others, at);
        let (apart, relative) = (offset(position, x, y, params.period), Vec2::new(velocity_x, velocity_y) - velocity);
        let square = apart.dot(apart);
        let distance = square.sqrt();
        let (t, along) = (params.nearness(distance), relative.dot(apart));
        let cube = t * t * t;
        sums.crowding = sums.crowding + smoothing(t);
        sums.spreading = sums.spreading + along * cube;
        sums.fabric = sums.fabric + doubled(apart) * cube;

        // This way the division does not wait for the root.
        let distinct = square.gt(L::splat(NOISE * NOISE * params.spacing * params.spacing));
        let inverse = (L::one() / square).only(distinct) * distance;
        let (parting, beyond_core) = (along * inverse, distance * L::splat(1.0 / params.core) - L::one());
        let mut share = L::splat(params.base_viscosity) - parting.min(L::zero()) * L::splat(params.shock_viscosity);
        let (mut pull, mut weight, mut calming) = (L::zero(), inverse, L::splat(params.calming));
        if GENERAL {
            let [other_mass, viscosity, tension, _] = all.traits.gather::<L>(others, at);
            sums.lightest = sums.lightest.min(other_mass);
            weight = weight * (mass.min(other_mass) * inverse_mass);
            share = share + (viscosity + L::load(&block.viscosity, at)) * L::splat(0.5 * params.full_viscosity);
            calming = (calming + L::splat(params.base_viscosity) - share).max(L::zero());
            // Strongest between the first and second rings of neighbours, and nothing inside the core.
            pull =
                tension.min(L::load(&block.tension, at)) * t * beyond_core.max(L::zero()) * L::splat(params.cohesion);
            sums.inward = sums.inward + apart * cube;
            let stretch = relative.x * apart.x - relative.y * apart.y;
            sums.shearing = sums.shearing + Vec2::new(stretch, relative.x * apart.y + relative.y * apart.x) * cube;
        }
        // Along the line between the two only, so that it does not slow a drop that spins.
        let share = share.min(L::splat(params.full_viscosity)) * (t * t);
        let overlap = beyond_core.min(L::zero()) * L::splat(-params.core_share);
        let repulsion = (L::splat(params.push_speed) - parting).max(L::zero()) * overlap;
        let calm = (parting * calming).clamp(L::splat(-params.max_calming), L::splat(params.max_calming));
        let drag = share * parting + calm * (t * t) - repulsion;
        sums.kick = sums.kick + apart * (if GENERAL { drag + pull } else { drag } * weight);
        shares = shares + (share + overlap).only(distinct);
    }
    sums.kick = sums.kick * (L::splat(MAX_SHARES) / shares.max(L::splat(MAX_SHARES)));
    sums
}

/// The change of velocity from a particle's springs. Both ends have the same mass and stiffness.
#[inline(always)]
fn springs<L: Lanes>(all: &Particles<'_>, params: &Params, block: &Block, links: &[Ids; LINKS], at: usize) -> Vec2<L> {
    let (position, velocity) = (block.seen::<L>(params, at), Vec2::load(&block.velocity, at));
    let (stiffness, mut kick) = (L::load(&block.stiffness, at), Vec2::zero());
    // Damping goes with the square root, so that soft jelly wobbles as many times as firm jelly does.
    let (spring, damping) = (stiffness * L::splat(params.spring), stiffness.sqrt() * L::splat(params.spring_damping));
    for (link, others) in links.iter().enumerate() {
        // With diagonals half as stiff, a square lattice is equally stiff in all directions.
        let (length, weight) = if link < LINKS / 2 { (params.spacing, 1.0) } else { (SQRT_2 * params.spacing, 0.5) };
        let [x, y, velocity_x, velocity_y] = all.motions.gather::<L>(others, at);
        let (normal, distance) = offset(position, x, y, params.period).direction_or(Vec2::zero());
        let parting = (Vec2::new(velocity_x, velocity_y) - velocity).dot(normal);
        kick = kick + normal * (((distance - L::splat(length)) * spring + parting * damping) * L::splat(weight));
    }
    kick
}

/// Works out the stresses of powder and of surfaces. Returns the pressure with their isotropic part, and the rest.
#[inline(always)]
fn shear<L: Lanes>(
    params: &Params,
    block: &mut Block,
    around: &Surroundings<L>,
    pressure: L,
    at: usize,
) -> (L, Vec2<L>) {
    // Elastic until the shear stress reaches its share of the pressure: Drucker and Prager's yield.
    let gain = L::splat(params.shear_modulus * params.slope() * params.h);
    let trial = Vec2::load(&block.shear, at) + around.shearing * gain;
    let (size, limit) = (trial.length(), pressure * L::load(&block.strength, at));
    let powder = trial * L::select(size.gt(limit), limit / size, L::one());
    powder.store(&mut block.shear, at);

    // A surface is stretched along itself: the continuum surface stress. Cohesion alone would only freeze a drop.
    let (normal, steepness) = (around.inward * L::splat(params.slope() * params.spacing)).direction_or(Vec2::zero());
    let half = steepness * L::load(&block.tension, at) * L::splat(0.5 * params.surface_stress);
    (pressure - half, powder - doubled(normal) * half)
}

kernel! {
    /// Finds the stress in some blocks.
    pub fn press<L>(all: &'a Particles<'a>, params: &'a Params, blocks: Range<usize>) {
        let params = &{ *params };
        for index in blocks.clone() {
            // SAFETY: the view's creator gives this block to this call alone, which borrows it once.
            let (block, reach, lists) = unsafe { all.open(index, blocks.end) };
            let own = Consecutive(index * BLOCK);
            for at in parts::<L>() {
                let mut around = if params.general {
                    survey::<L, true>(all, params, block, lists, at)
                } else {
                    survey::<L, false>(all, params, block, lists, at)
                };
                let mut walls = None;
                if reach.obstacles[0] < reach.obstacles[1] {
                    let found = walls.insert(Walls::<L>::find(all, params, reach, block, at));
                    found.reflect(params, Vec2::load(&block.velocity, at), &mut around);
                }
                if reach.linked {
                    around.kick = around.kick + springs(all, params, block, all.links.read().get(index as u32), at);
                }
                (Vec2::load(&block.velocity, at) + around.kick).store(&mut block.velocity, at);

                let compression = around.crowding * L::splat(1.0 / REST_SUM) - L::one();
                let rate = around.spreading * L::splat(-params.slope());
                // Crowding that no motion explains, as when particles are made on top of each other, holds energy
                // that nothing put there. Letting it in slowly makes them ooze apart where they would explode.
                let explained = L::load(&block.squeeze, at) + rate * L::splat(params.h) + L::splat(params.creep);
                let squeeze = compression.min(explained).min(L::splat(params.max_squeeze));
                squeeze.max(L::zero()).store(&mut block.squeeze, at);
                let expected = (squeeze + rate * L::splat(params.lookahead)).clamp(L::zero(), L::splat(params.max_squeeze));
                let heap = L::one() + (compression - L::splat(HEAPED)).max(L::zero());
                let pressure = expected * L::splat(params.bulk_modulus) / (heap * heap);

                let mut relief = fabric::relief(params, around.fabric);
                if params.sheared || reach.linked {
                    let liquid = (L::load(&block.strength, at) + L::load(&block.stiffness, at)).le(L::zero());
                    relief = Vec2::select(liquid, relief, Vec2::zero());
                }
                let (excess, deviator) = if params.sheared { shear(params, block, &around, pressure, at) } else { (pressure, Vec2::zero()) };
                let (push, eased) = (excess * around.lightest, relief * (pressure * around.lightest));
                if params.sheared {
                    let stress = deviator * around.lightest + eased;
                    all.shears.scatter(&own, at, [stress.x, stress.y, L::zero(), L::zero()]);
                }
                let (position, packed) = (block.seen::<L>(params, at), fabric::pack(relief));
                push.store(&mut block.pressure, at);
                packed.store(&mut block.relief, at);
                all.pushes.scatter(&own, at, [position.x, position.y, push, packed]);
                if let Some(walls) = &walls {
                    walls.bear(params, block, compression, (push, eased), at);
                }
            }
        }
    }
}
