//! The two sweeps of a substep.

use std::mem::offset_of;

use super::pipeline::pipeline;
use super::{Batch, Block, Extras, Pair, Params, Sharing, gather_pair, load_pair, prefetch_ahead, store_pair};
use crate::d2::body::{Bodies, Motions};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{Held, Lanes};
use crate::points::{gain, solve_points_with};
use crate::softness::Softness;
use crate::steadying::{give_as_face, scales};

/// How many times stiffer a face is against tilting than its two springs would make it. From about 3.7 on, a column of
/// flat slabs flutters, since their points have the most mass for their inertia.
pub const TILT_STIFFNESS: f32 = 3.0;
/// How many times softer a steadied face is. It then sinks about as far as that of two plain boxes or slabs.
const STEADIED_SOFTNESS: f32 = 1.7;

kernel! {
    /// Solves the normal impulses as springs, which push overlapping bodies apart.
    pub fn push_contacts<L>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>) {
        if batch.is_idle() {
            return;
        }
        let softness = if batch.sharing == Sharing::Anchored { params.anchored_softness } else { params.softness };
        let (bodies, params) = (*bodies, *params);
        pipeline!(L, batch, |index, block, extras, at, relay| {
            prefetch_ahead::<L>(block, offset_of!(Block, first_gap), at);
            Push::<L>::gather(&bodies, block, at)
        }
        1 => { Push::weigh_springs(relay, block, &params, softness, batch.marks[index].steadied, at) }
        2 => { Push::solve_points(relay, block, at) }
        3 => { Push::apply(relay, block, extras.as_deref(), at).scatter(&bodies, &block.rows, extras, batch.sharing, at) });
    }
}

kernel! {
    /// Measures the gaps again, takes back the speed that pushing gave, and solves friction. The `last` relax of a
    /// substep adds its impulses to the step's.
    pub fn relax_contacts<L>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>, last: bool) {
        if batch.is_idle() {
            return;
        }
        let (bodies, closing_rate) = (*bodies, params.gap_share / params.h);
        pipeline!(L, batch, |index, block, extras, at, relay| {
            prefetch_ahead::<L>(block, size_of::<Block>(), at);
            Relax::<L>::measure(&bodies, block, closing_rate, at)
        }
        1 => { Relax::solve_points(relay, block, at) }
        2 => { Relax::solve_friction(relay, block, extras, last, at) }
        3 => { Relax::apply(relay, block, extras.as_deref(), at).scatter(&bodies, &block.rows, extras, batch.sharing, at) });
    }
}

/// The overlap that each point's spring sees. Their difference is exaggerated and their sum kept, so a face resists
/// tilting more than it resists a load: two soft points alone let a column of fifteen boxes buckle.
#[inline(always)]
fn overlaps<L: Lanes>(gap: [L; 2], params: &Params) -> [L; 2] {
    let (one, two) = ((gap[0] + L::splat(params.slop)).min(L::zero()), (gap[1] + L::splat(params.slop)).min(L::zero()));
    let shift = ((one - two) * L::splat(0.5 * (TILT_STIFFNESS - 1.0))).clamp(two, -one);
    [one + shift, two - shift]
}

impl Block {
    /// Changes the impulses at both points as nearly as they want to, and returns the change.
    #[inline(always)]
    fn solve_points<L: Lanes>(&mut self, gain: L, wanted: [L; 2], coupling: [L; 2], at: usize) -> [L; 2] {
        let impulse = load_pair::<L>(&self.impulse, at);
        let change = solve_points_with(gain, wanted, coupling, [-impulse[0], -impulse[1]]);
        store_pair([impulse[0] + change[0], impulse[1] + change[1]], &mut self.impulse, at);
        change
    }
}

/// A vector of contacts on its way through the push.
#[derive(Clone, Copy)]
struct Push<L> {
    velocity: [Motions<L>; 2],
    /// How fast each point opens, then the change of impulse that it wants, and then the one that it gets.
    points: [L; 2],
    /// The share of the other's change that each must take back, and the [`gain`] of the two.
    coupling: [L; 2],
    gain: L,
}

impl<L: Lanes> Push<L> {
    #[inline(always)]
    fn gather(bodies: &Bodies<'_>, block: &Block, at: usize) -> Self {
        let velocity = gather_pair::<L>(bodies.velocities, &block.rows, at);
        Self { velocity, points: block.opening(&velocity, at), coupling: [L::zero(); 2], gain: L::zero() }
    }

    /// Finds what each point wants if the other stays as it is.
    #[inline(always)]
    fn weigh_springs(&mut self, block: &Block, params: &Params, softness: Softness, steadied: u16, at: usize) {
        let gap = load_pair::<L>(&block.gap, at);
        let (overlap, mut wanted, mut coupling, mut gives) = (overlaps(gap, params), gap, gap, gap);
        let scale = if steadied == 0 {
            L::splat(softness.scale)
        } else {
            scales(L::marked(steadied.into(), at), softness, STEADIED_SOFTNESS)
        };
        for point in 0..2 {
            // A gap is rigid and may close within the substep. An overlap is a spring. No point has both.
            let spring = (overlap[point] * L::splat(softness.rate)).max(L::splat(-params.push_speed));
            let bias = gap[point].max(L::zero()) * L::splat(params.gap_share / params.h) + spring;
            let give = (scale - L::one()).only(gap[point].le(L::zero()));
            let mass = (L::one() + give) * L::load(&block.mass[point], at);
            wanted[point] = give * L::load(&block.impulse[point], at) - mass * (self.points[point] + bias);
            (coupling[point], gives[point]) = (mass * L::load(&block.coupling, at), give);
        }
        if steadied != 0 {
            let ([one, two], speed) = (load_pair::<L>(&block.mass, at), L::load(&block.coupling, at));
            let points = [gives, load_pair(&block.impulse, at), [one * speed, two * speed]];
            give_as_face(L::marked(steadied.into(), at), points, &mut wanted, &mut coupling);
        }
        (self.points, self.coupling, self.gain) = (wanted, coupling, gain(coupling));
    }

    #[inline(always)]
    fn solve_points(&mut self, block: &mut Block, at: usize) {
        self.points = block.solve_points(self.gain, self.points, self.coupling, at);
    }

    #[inline(always)]
    fn apply(&self, block: &Block, extras: Option<&Extras>, at: usize) -> Pair<L> {
        let mut pair = Pair::new(self.velocity, block, extras, at);
        pair.apply_normal(block.normal(at), block.arms(at), self.points);
        pair
    }
}

/// A vector of contacts on its way through the relax.
#[derive(Clone, Copy)]
struct Relax<L> {
    /// The spins follow each impulse. The linear velocities take them all at the end.
    velocity: [Motions<L>; 2],
    /// The change of impulse that each point wants, then the one that it gets, and then those along the normal and across it.
    change: [L; 2],
    /// How fast B's centre of mass moves past A's.
    drift: L,
    /// The [`gain`] of the two points, which is found a stage early since it takes a division.
    gain: L,
}

impl<L: Lanes> Relax<L> {
    /// Updates the gaps from the bodies' displacements. The next push reuses them, and so gathers no poses.
    #[inline(always)]
    fn measure(bodies: &Bodies<'_>, block: &mut Block, closing_rate: f32, at: usize) -> Self {
        let (mass, coupling) = (load_pair::<L>(&block.mass, at), L::load(&block.coupling, at));
        let gain = gain([mass[0] * coupling, mass[1] * coupling]);
        let (displacements, velocities) = (bodies.displacements.read(), bodies.velocities.read());
        let rows = Held::rows::<L>(&block.rows[0], at);
        let a = [Motions::<L>::gather(displacements, &rows, 0), Motions::gather(velocities, &rows, 0)];
        let rows = Held::rows::<L>(&block.rows[1], at);
        let (moved, first) = (
            block.opening(&[a[0], Motions::gather(displacements, &rows, 0)], at),
            load_pair::<L>(&block.first_gap, at),
        );
        let gap = [first[0] + moved[0], first[1] + moved[1]];
        store_pair(gap, &mut block.gap, at);

        let velocity = [a[1], Motions::gather(velocities, &rows, 0)];
        let mut change = block.opening(&velocity, at);
        for point in 0..2 {
            let allowed = gap[point].max(L::zero()) * L::splat(-closing_rate);
            change[point] = L::load(&block.mass[point], at) * (allowed - change[point]);
        }
        Self { velocity, change, gain, drift: block.normal(at).cross(velocity[1].linear - velocity[0].linear) }
    }

    /// Solves the normal impulses rigidly and with no push.
    #[inline(always)]
    fn solve_points(&mut self, block: &mut Block, at: usize) {
        let (mass, coupling) = (load_pair::<L>(&block.mass, at), L::load(&block.coupling, at));
        self.change = block.solve_points(self.gain, self.change, [mass[0] * coupling, mass[1] * coupling], at);
    }

    /// Solves rolling and sliding friction.
    #[inline(always)]
    fn solve_friction(&mut self, block: &mut Block, extras: Option<&mut Extras>, last: bool, at: usize) {
        let ([one, two], arms) = (self.change, block.arms::<L>(at));
        let (impulse, inverse_inertia) =
            (load_pair::<L>(&block.impulse, at), load_pair::<L>(&block.inverse_inertia, at));
        let (load, pressed, mut slip) = (impulse[0] + impulse[1], one + two, self.drift);
        let mut a = self.velocity[0].angular - (arms[0][0] * one + arms[1][0] * two) * inverse_inertia[0];
        let mut b = self.velocity[1].angular + (arms[0][1] * one + arms[1][1] * two) * inverse_inertia[1];
        if let Some(extras) = extras {
            let (old, limit) = (L::load(&extras.rolling_impulse, at), load * L::load(&extras.rolling_arm, at));
            let new = (old - L::load(&extras.rolling_mass, at) * (b - a)).clamp(-limit, limit);
            new.store(&mut extras.rolling_impulse, at);
            (a, b) = (a - (new - old) * inverse_inertia[0], b + (new - old) * inverse_inertia[1]);
            // A body that is locked on an axis slides when it is pressed.
            let both = Vec2::<L>::load(&extras.inverse_mass[0], at) + Vec2::load(&extras.inverse_mass[1], at);
            let normal = block.normal::<L>(at);
            slip = slip + pressed * normal.x * normal.y * (both.y - both.x) + L::load(&extras.conveyor_speed, at);
        }
        let arms = load_pair::<L>(&block.friction_arms, at);
        let slip = slip + (arms[1] * b - arms[0] * a);
        let (old, limit) = (L::load(&block.friction_impulse, at), load * L::load(&block.friction, at));
        let new = (old - L::load(&block.friction_mass, at) * slip).clamp(-limit, limit);
        new.store(&mut block.friction_impulse, at);
        if last {
            let [normal, friction] = load_pair::<L>(&block.totals, at);
            store_pair([normal + load, friction + new], &mut block.totals, at);
        }
        (self.change, self.velocity[0].angular, self.velocity[1].angular) = ([pressed, new - old], a, b);
    }

    #[inline(always)]
    fn apply(&self, block: &Block, extras: Option<&Extras>, at: usize) -> Pair<L> {
        let ([pressed, rubbed], arms) = (self.change, load_pair::<L>(&block.friction_arms, at));
        let (normal, mut pair) = (block.normal(at), Pair::new(self.velocity, block, extras, at));
        pair.apply(normal * pressed + normal.perp() * rubbed, [arms[0] * rubbed, arms[1] * rubbed]);
        pair
    }
}
