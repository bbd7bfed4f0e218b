//! The two sweeps of a substep.

use std::mem::offset_of;

use super::{
    Batch, Block, Extras, Pair, Params, Sharing, for_each_part, gather_pair, load_pair, prefetch_ahead, relative,
    solve_points, store_pair,
};
use crate::d2::body::Bodies;
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::Lanes;
use crate::softness::Softness;

/// How many times stiffer a face is against tilting than its two springs would make it. At eight, columns quiver.
const TILT_STIFFNESS: f32 = 4.0;

kernel! {
    /// Solves the normal impulses as springs, which push overlapping bodies apart.
    pub fn push_contacts<L = Paired>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>) {
        let softness = if batch.sharing == Sharing::Anchored { params.anchored_softness } else { params.softness };
        let (bodies, params) = (*bodies, *params);
        for_each_part!(L, batch, |_index, block, extras, at| {
            prefetch_ahead(block, offset_of!(Block, first_gap), at);
            let mut pair = Pair::<L>::gather(&bodies, block, extras.as_deref(), at);
            push(&mut pair, block, &params, softness, at);
            pair.scatter(&bodies, &block.rows, extras, batch.sharing, at);
        });
    }
}

kernel! {
    /// Measures the gaps again, takes back the speed that pushing gave, and solves friction. The `last` relax of a
    /// substep adds its impulses to the step's.
    pub fn relax_contacts<L = Paired>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>, last: bool) {
        let (bodies, closing_rate) = (*bodies, params.gap_share / params.h);
        for_each_part!(L, batch, |_index, block, extras, at| {
            prefetch_ahead(block, size_of::<Block>(), at);
            let mut extras = extras;
            let gap = measure::<L>(&bodies, block, at);
            let mut pair = Pair::<L>::gather(&bodies, block, extras.as_deref(), at);
            let load = relax(&mut pair, block, gap, closing_rate, at);
            solve_friction(&mut pair, block, extras.as_deref_mut(), load, at);
            if last {
                let [normal, friction] = load_pair::<L>(&block.totals, at);
                store_pair([normal + load, friction + L::load(&block.friction_impulse, at)], &mut block.totals, at);
            }
            pair.scatter(&bodies, &block.rows, extras, batch.sharing, at);
        });
    }
}

/// The overlap that each point's spring sees. Their difference is exaggerated and their sum kept, so a face resists
/// tilting more than it resists a load: two soft points alone let a column of twenty boxes buckle.
#[inline(always)]
fn overlaps<L: Lanes>(gap: [L; 2], params: &Params) -> [L; 2] {
    let (one, two) = ((gap[0] + L::splat(params.slop)).min(L::zero()), (gap[1] + L::splat(params.slop)).min(L::zero()));
    let shift = ((one - two) * L::splat(0.5 * (TILT_STIFFNESS - 1.0))).clamp(two, -one);
    [one + shift, two - shift]
}

#[inline(always)]
fn push<L: Lanes>(pair: &mut Pair<L>, block: &mut Block, params: &Params, softness: Softness, at: usize) {
    let normal = Vec2::<L>::load(&block.normal, at);
    let arms = [load_pair(&block.arms[0], at), load_pair(&block.arms[1], at)];
    let impulse = load_pair::<L>(&block.impulse, at);
    let gap = load_pair::<L>(&block.gap, at);
    let overlap = overlaps(gap, params);
    let (mut alone, mut coupling) = (impulse, impulse);
    for point in 0..2 {
        // A gap is rigid and may close within the substep. An overlap is a spring.
        let (gap, overlap) = (gap[point], overlap[point]);
        let open = gap.gt(L::zero());
        let spring = (overlap * L::splat(softness.rate)).max(L::splat(-params.push_speed));
        let bias = L::select(open, gap * L::splat(params.gap_share / params.h), spring);
        let scale = L::select(open, L::one(), L::splat(softness.scale));
        let mass = scale * L::load(&block.mass[point], at);
        alone[point] =
            (scale - L::one()) * impulse[point] - mass * (relative(&pair.velocity, normal, arms[point]) + bias);
        coupling[point] = mass * L::load(&block.coupling, at);
    }
    let change = solve_points(alone, coupling, [-impulse[0], -impulse[1]]);
    store_pair([impulse[0] + change[0], impulse[1] + change[1]], &mut block.impulse, at);
    pair.apply_normal(normal, arms, change);
}

/// Updates the gaps from the bodies' displacements. The next push reuses them, and so gathers no poses.
#[inline(always)]
fn measure<L: Lanes>(bodies: &Bodies<'_>, block: &mut Block, at: usize) -> [L; 2] {
    let moved = gather_pair::<L>(bodies.displacements, &block.rows, at);
    let (normal, first) = (Vec2::load(&block.normal, at), load_pair::<L>(&block.first_gap, at));
    let gap = [
        first[0] + relative(&moved, normal, load_pair(&block.arms[0], at)),
        first[1] + relative(&moved, normal, load_pair(&block.arms[1], at)),
    ];
    store_pair(gap, &mut block.gap, at);
    gap
}

/// Solves the normal impulses rigidly and with no push, and returns their sum.
#[inline(always)]
fn relax<L: Lanes>(pair: &mut Pair<L>, block: &mut Block, gap: [L; 2], closing_rate: f32, at: usize) -> L {
    let normal = Vec2::<L>::load(&block.normal, at);
    let arms = [load_pair(&block.arms[0], at), load_pair(&block.arms[1], at)];
    let impulse = load_pair::<L>(&block.impulse, at);
    let (mut alone, mut coupling) = (impulse, impulse);
    for point in 0..2 {
        let mass = L::load(&block.mass[point], at);
        let allowed = gap[point].max(L::zero()) * L::splat(-closing_rate);
        alone[point] = mass * (allowed - relative(&pair.velocity, normal, arms[point]));
        coupling[point] = mass * L::load(&block.coupling, at);
    }
    let change = solve_points(alone, coupling, [-impulse[0], -impulse[1]]);
    let impulse = [impulse[0] + change[0], impulse[1] + change[1]];
    store_pair(impulse, &mut block.impulse, at);
    pair.apply_normal(normal, arms, change);
    impulse[0] + impulse[1]
}

/// Solves sliding and rolling friction under the normal impulse `load`.
#[inline(always)]
fn solve_friction<L: Lanes>(pair: &mut Pair<L>, block: &mut Block, extras: Option<&mut Extras>, load: L, at: usize) {
    let mut belt = None;
    if let Some(extras) = extras {
        let (old, limit) = (L::load(&extras.rolling_impulse, at), load * L::load(&extras.rolling_arm, at));
        let spin = pair.velocity[1].angular - pair.velocity[0].angular;
        let new = (old - L::load(&extras.rolling_mass, at) * spin).clamp(-limit, limit);
        new.store(&mut extras.rolling_impulse, at);
        pair.apply(Vec2::zero(), [new - old; 2]);
        belt = Some(L::load(&extras.conveyor_speed, at));
    }
    let (tangent, arms) = (Vec2::<L>::load(&block.normal, at).perp(), load_pair(&block.friction_arms, at));
    let mut slip = relative(&pair.velocity, tangent, arms);
    if let Some(belt) = belt {
        slip = slip + belt;
    }
    let (old, limit) = (L::load(&block.friction_impulse, at), load * L::load(&block.friction, at));
    let new = (old - L::load(&block.friction_mass, at) * slip).clamp(-limit, limit);
    new.store(&mut block.friction_impulse, at);
    let change = new - old;
    pair.apply(tangent * change, [arms[0] * change, arms[1] * change]);
}
