//! The two sweeps of a substep.

use std::mem::offset_of;

use super::{Batch, Block, PAIRS, Params, Patch, lanes_of};
use crate::BLOCK;
use crate::d3::body::{Bodies, gather_twist};
use crate::d3::manifold::POINTS;
use crate::d3::math::Vec3;
use crate::d3::pair::{Pair, relative};
use crate::dispatch::kernel;
use crate::lanes::{Floats, Lanes, Mask, live_parts};
use crate::points::solve_points;
use crate::softness::Softness;
use crate::steadying::{give_as_face, scales};
use crate::view::prefetch;

/// Passes over the points of a manifold for a bounce, which no later sweep corrects.
const BOUNCE_PASSES: usize = 8;
/// A floor that turns more slowly than this, in rad/s, carries its riders along straight lines within a step.
const LEAST_TURNING: f32 = 0.02;
/// How many times softer a steadied face is. Below three, a tower with four faces between its layers keeps bouncing.
const STEADIED_SOFTNESS: f32 = 3.4;

kernel! {
    /// Solves the normal impulses as springs, which push overlapping bodies apart.
    pub fn push_contacts_3d<L>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>) {
        let (bodies, params, mut batch) = (*bodies, *params, batch);
        let softness = params.softness_for(batch.sharing);
        for index in 0..batch.blocks.len() {
            for at in live_parts::<L>(batch.len - index * BLOCK) {
                prefetch_ahead::<L>(&batch.blocks[index], offset_of!(Patch<L>, first_gap), at);
                let mut pair = batch.gather::<L>(&bodies, index, at);
                let steadied = batch.marks[index].steadied;
                for layer in 0..batch.patches::<L>(index, at) {
                    batch.patch(index, layer, at).push(&mut pair, &params, softness, (steadied, at));
                }
                batch.scatter(&bodies, pair, index, at);
            }
        }
    }
}

kernel! {
    /// Measures the gaps again, takes back the speed that pushing gave, lets the points that have met bounce, and solves
    /// friction. The `last` relax of a substep adds its impulses to the step's.
    pub fn relax_contacts_3d<L>(bodies: &'a Bodies<'a>, params: &'a Params, batch: Batch<'a>, last: bool) {
        let (bodies, params, mut batch) = (*bodies, *params, batch);
        for index in 0..batch.blocks.len() {
            for at in live_parts::<L>(batch.len - index * BLOCK) {
                prefetch_ahead::<L>(&batch.blocks[index], offset_of!(Patch<L>, rebound), at);
                let (rows, column) = (&batch.blocks[index].rows, bodies.displacements.read());
                let moved = [gather_twist::<L>(column, &rows[0], at), gather_twist(column, &rows[1], at)];
                let mut pair = batch.gather::<L>(&bodies, index, at);
                let may_bounce = last && lanes_of::<L>(batch.marks[index].bouncing, at) != 0;
                for layer in 0..batch.patches::<L>(index, at) {
                    let patch = batch.patch::<L>(index, layer, at);
                    let parted = patch.parting(&moved);
                    for point in 0..POINTS {
                        patch.gap[point] = patch.first_gap[point] + parted[point];
                    }
                    let load = patch.relax(&mut pair, &params, may_bounce);
                    let carried = patch.carried(&pair, moved[1].linear - moved[0].linear, &params);
                    patch.rub(&mut pair, load, carried);
                    if last {
                        patch.totals = patch.totals + Vec3 { z: load, ..patch.friction_impulse };
                    }
                }
                batch.scatter(&bodies, pair, index, at);
            }
        }
    }
}

/// Asks for the first `bytes` of the same vector's patch in the next block. A sweep reads a patch's cache lines in no order,
/// which defeats the hardware's prefetcher.
#[inline(always)]
fn prefetch_ahead<L: Lanes>(block: &Block, bytes: usize, at: usize) {
    let next = std::ptr::from_ref(block).wrapping_add(1);
    if at == 0 {
        (0..2).for_each(|line| prefetch(next.cast::<Floats>().wrapping_add(line)));
    }
    let patch =
        next.wrapping_byte_add(offset_of!(Block, patches) + at / L::WIDTH * size_of::<Patch<L>>()).cast::<Floats>();
    (0..bytes.div_ceil(size_of::<Floats>())).for_each(|line| prefetch(patch.wrapping_add(line)));
}

/// The normal rows of a manifold, as they are solved among themselves.
struct Points<L> {
    /// The change of impulse that each wants if the others stay as they are.
    alone: [L; POINTS],
    /// What that changes by for each unit of speed that the others give it.
    mass: [L; POINTS],
    /// The share of its diagonal's other change that it must take back.
    coupling: [L; POINTS],
    change: [L; POINTS],
}

impl<L: Lanes> Points<L> {
    /// Points of a patch that have these masses, and want nothing yet.
    #[inline(always)]
    fn new(patch: &Patch<L>, mass @ [a, b, c, d]: [L; POINTS]) -> Self {
        let (first, second) = (patch.coupling[PAIRS[0][1]], patch.coupling[PAIRS[2][3]]);
        let coupling = [a * first, b * first, c * second, d * second];
        Self { alone: [L::zero(); POINTS], mass, coupling, change: [L::zero(); POINTS] }
    }

    /// One pass of Gauss–Seidel over the two diagonals, each of which is solved exactly. So a face that lands flat is given
    /// no spin, and a square is solved at once. In the `first` pass, the second diagonal has no change yet.
    #[inline(always)]
    fn pass(&mut self, patch: &Patch<L>, first: bool) {
        for (own @ [a, b], others) in [([0, 1], [2, 3]), ([2, 3], [0, 1])] {
            let mut wanted = [self.alone[a], self.alone[b]];
            if !first || a > 0 {
                for (wanted, point) in wanted.iter_mut().zip(own) {
                    let [c, d] = others;
                    let speed = patch.coupling[PAIRS[point][c]] * self.change[c]
                        + patch.coupling[PAIRS[point][d]] * self.change[d];
                    *wanted = *wanted - self.mass[point] * speed;
                }
            }
            [self.change[a], self.change[b]] =
                solve_points(wanted, [self.coupling[a], self.coupling[b]], [-patch.impulse[a], -patch.impulse[b]]);
        }
    }
}

impl<L: Lanes> Patch<L> {
    /// The overlap that each point's spring sees. Their differences are exaggerated and their sum kept, so a face resists
    /// tilting more than it resists a load. The shallowest point is never made to pull.
    #[inline(always)]
    fn overlaps(&self, params: &Params) -> [L; POINTS] {
        let (mut overlaps, mut sum, mut count, mut shallowest) = (self.gap, L::zero(), L::zero(), L::splat(f32::MIN));
        for (overlap, mass) in overlaps.iter_mut().zip(self.mass) {
            let counts = mass.gt(L::zero());
            *overlap = (*overlap + L::splat(params.slop)).min(L::zero());
            (sum, count) = (sum + overlap.only(counts), count + L::one().only(counts));
            shallowest = shallowest.max(*overlap);
        }
        let mean = sum / count.max(L::one());
        let gain = (-mean / (shallowest - mean).max(L::splat(f32::MIN_POSITIVE))).min(self.tilt_stiffness);
        for overlap in &mut overlaps {
            *overlap = mean + (*overlap - mean) * gain;
        }
        overlaps
    }

    #[inline(always)]
    fn press(&mut self, pair: &mut Pair<L>, change: [L; POINTS]) {
        for (impulse, change) in self.impulse.iter_mut().zip(change) {
            *impulse = *impulse + change;
        }
        self.apply(pair, self.pressing(change));
    }

    /// `steadied` are the block's [marks](super::Marks) of that name.
    #[inline(always)]
    fn push(&mut self, pair: &mut Pair<L>, params: &Params, softness: Softness, (steadied, at): (u16, usize)) {
        let (overlaps, speeds) = (self.overlaps(params), self.parting(&pair.velocities()));
        let (mut alone, mut mass, mut give) = (speeds, speeds, speeds);
        let scale = if steadied == 0 {
            L::splat(softness.scale)
        } else {
            scales(L::marked(steadied.into(), at), softness, STEADIED_SOFTNESS)
        };
        for point in 0..POINTS {
            // A gap is rigid and may close within the substep. An overlap is a spring.
            let open = self.gap[point].gt(L::zero());
            let spring = (overlaps[point] * L::splat(softness.rate)).max(L::splat(-params.push_speed));
            let bias = L::select(open, self.gap[point] * L::splat(params.gap_share / params.h), spring);
            let scale = L::select(open, L::one(), scale);
            (mass[point], give[point]) = (scale * self.mass[point], scale - L::one());
            alone[point] = give[point] * self.impulse[point] - mass[point] * (speeds[point] + bias);
        }
        let mut points = Points { alone, ..Points::new(self, mass) };
        if steadied != 0 {
            // Each diagonal on its own, so that the two still share the load.
            let (steadied, rigid) = (L::marked(steadied.into(), at), Points::new(self, self.mass).coupling);
            let (wanted, coupling) = (points.alone.as_chunks_mut().0, points.coupling.as_chunks_mut().0);
            for (diagonal, [a, b]) in [[0, 1], [2, 3]].into_iter().enumerate() {
                let own = [[give[a], give[b]], [self.impulse[a], self.impulse[b]], [rigid[a], rigid[b]]];
                give_as_face(steadied, own, &mut wanted[diagonal], &mut coupling[diagonal]);
            }
        }
        points.pass(self, true);
        self.press(pair, points.change);
    }

    /// Solves the normal impulses rigidly and with no push, and returns their sum.
    #[inline(always)]
    fn relax(&mut self, pair: &mut Pair<L>, params: &Params, may_bounce: bool) -> L {
        let (speeds, mut points) = (self.parting(&pair.velocities()), Points::new(self, self.mass));
        for point in 0..POINTS {
            let allowed = self.gap[point].max(L::zero()) * L::splat(-params.gap_share / params.h);
            points.alone[point] = self.mass[point] * (allowed - speeds[point]);
        }
        points.pass(self, true);
        if may_bounce {
            self.bounce(&mut points, speeds, params);
        }
        self.press(pair, points.change);
        (self.impulse[0] + self.impulse[1]) + (self.impulse[2] + self.impulse[3])
    }

    /// Solves again those manifolds that are being stopped in this substep, so that the points which have met leave at
    /// their share of the speed that they came with. A manifold bounces once in a step.
    #[inline(always)]
    fn bounce(&mut self, points: &mut Points<L>, speeds: [L; POINTS], params: &Params) {
        let (stopped, mut strongest) = (points.change, L::zero());
        for point in 0..POINTS {
            let has_met = self.gap[point].lt(L::splat(params.met)) & self.rebound[point].gt(L::zero());
            points.alone[point] =
                L::select(has_met, self.mass[point] * (self.rebound[point] - speeds[point]), points.alone[point]);
            strongest = strongest.max((self.impulse[point] + stopped[point]).only(has_met));
        }
        let bounces = strongest.gt(L::zero());
        if bounces.any() {
            for _ in 0..BOUNCE_PASSES {
                points.pass(self, false);
            }
            for point in 0..POINTS {
                points.change[point] = L::select(bounces, points.change[point], stopped[point]);
                self.rebound[point] = self.rebound[point].only(!bounces);
            }
        }
    }

    /// What A's turning about the normal adds to the speed of its surface along each tangent, now that B has `moved` over it.
    /// Without it, a rider would follow the tangent for a whole step, and creep off a turntable.
    #[inline(always)]
    fn carried(&self, pair: &Pair<L>, moved: Vec3<L>, params: &Params) -> [L; 2] {
        let ([a, b], [one, two]) = (pair.velocities(), self.tangents);
        let turning = self.normal.dot(a.angular);
        let carries = turning.abs().gt(L::splat(LEAST_TURNING)) & self.first_gap[0].lt(L::splat(params.met));
        if !carries.any() {
            return [L::zero(); 2];
        }
        // This velocity is that of the middle of the substep that has just ended.
        let moved = moved - (b.linear - a.linear) * L::splat(0.5 * params.h);
        [(-turning * two.dot(moved)).only(carries), (turning * one.dot(moved)).only(carries)]
    }

    /// Solves sliding and twisting friction under the normal impulse `load`.
    ///
    /// Together they are bounded by an ellipsoid (Howe and Cutkosky 1996), since each point has only so much friction to give to
    /// both: a puck that spins slides more easily.
    #[inline(always)]
    fn rub(&mut self, pair: &mut Pair<L>, load: L, carried: [L; 2]) {
        let (slip, [one, two], old) = (relative(&pair.velocities(), &self.arms), self.tangents, self.friction_impulse);
        let slip = Vec3::new(
            one.dot(slip.linear) - carried[0],
            two.dot(slip.linear) - carried[1],
            self.normal.dot(slip.angular) * self.twist_arm,
        );
        let wanted = old - slip * self.friction_mass;
        let (limit, size) = (load * self.friction, wanted.length());
        // With no load there is no friction, even if the size has underflowed: a layer that a lane lacks must do nothing.
        let sliding = wanted * (limit / size.max(L::splat(f32::MIN_POSITIVE))).min(L::one());
        // With the common mass, a tall body's twist is stopped so slowly that on a slope it flutters, and walks downhill.
        let sticking = Vec3 { z: old.z - slip.z * self.twist_mass, ..wanted };
        self.friction_impulse = Vec3::select(sticking.square().lt(limit * limit), sticking, sliding);
        self.apply(pair, self.rubbing(self.friction_impulse - old));
    }
}
