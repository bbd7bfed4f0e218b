//! Turns contacts into solver blocks, and warm-starts the first substep.

use super::{Batch, Marks, PAIRS, Params, Patch, Records, Sharing};
use crate::BLOCK;
use crate::d3::body::{Bodies, gather_linear, gather_twist};
use crate::d3::manifold::{Contact, FIRST_POINT, FORCES, FRICTION, HEADER, NORMAL, OFFSET, PATCHES, POINTS, find_rows};
use crate::d3::math::{Quat, Sym3, Vec3};
use crate::d3::pair::Pair;
use crate::dispatch::kernel;
use crate::lanes::{BodyRows, Ids, Lanes, Mask, Quad, live_parts};
use crate::softness::Softness;
use crate::view::View;

/// A push within 0.6° of a direction in which locks hold the bodies builds up over several sweeps. Yielding to it at
/// once would take a hundred times its speed.
const LEAST_FREEDOM: f32 = 1e-4;
/// Where this share of that is left, only rounding errors are free, and the push is given up.
const ROUNDING_FREEDOM: f32 = 1e-4;
/// A point that is this many times [`Params::met`] farther off than the nearest has no say in where friction acts.
const AFAR: f32 = 4.0;
/// A face bears its load all over, and not at its corners. That is this much nearer to its middle: ½ for an edge, 0.54 for a
/// square and ⅔ for a disc.
const EVEN_PRESSURE: f32 = 0.6;
/// How stiff a face is made against tilting, in units of what one sweep gives. With its springs alone, a column of twenty
/// cubes buckles, and from about 4.6 on columns flutter.
const TILT_LIMIT: f32 = 4.3;
/// But it is never more than this many times as stiff as those springs.
const MOST_TILT_STIFFNESS: f32 = 6.0;
/// The same limit for a steadied face, whose springs have that mass already, and are softer.
const STEADIED_TILT_LIMIT: f32 = 5.0;

kernel! {
    /// Fills the batch's blocks from the bodies' present poses, and applies the forces of the last step.
    pub fn prepare_contacts_3d<L>(bodies: &'a Bodies<'a>, records: &'a Records<'a>, params: &'a Params, batch: Batch<'a>) {
        let (mut batch, contacts) = (batch, records.first.read());
        for (index, ids) in batch.ids.iter().enumerate() {
            find_rows(&bodies.poses(), contacts, ids, &mut batch.blocks[index].rows);
            if let Some(next) = batch.ids.get(index + 1) {
                (0..size_of::<Contact>()).step_by(64).for_each(|line| contacts.prefetch(&next[..], line));
            }
            batch.marks[index] = Marks::default();
            if !batch.further.is_empty() {
                mark_further(records, ids, &mut batch.marks[index]);
            }
            let rows = batch.blocks[index].rows;
            for at in live_parts::<L>(batch.len - index * BLOCK) {
                let mut ends = Ends::<L>::gather(bodies, params, &rows, batch.sharing, at);
                for layer in 0..batch.patches::<L>(index, at) {
                    let (column, ids) = if layer == 0 { (contacts, *ids) } else { (records.further.read(), records.further_ids(ids, layer)) };
                    let [.., friction, restitution] = column.gather::<L>(&ids, at);
                    let patch = batch.patch::<L>(index, layer, at);
                    patch.friction = friction;
                    let steadied = ends.prepare(patch, column, &ids);
                    if params.hit_speed.is_finite() || restitution.gt(L::zero()).any() {
                        let bouncing = ends.look_ahead(patch, restitution);
                        batch.marks[index].bouncing |= (bouncing.bits() << at) as u16;
                    }
                    if layer == 0 {
                        batch.marks[index].steadied |= (steadied.bits() << at) as u16;
                    }
                }
                batch.scatter(bodies, ends.pair, index, at);
            }
        }
    }
}

#[inline(always)]
fn mark_further(records: &Records<'_>, ids: &Ids, marks: &mut Marks) {
    for (slot, &id) in ids.iter().enumerate() {
        let start = *records.starts.get(id) as usize;
        let further = records.further.read().slice(start..start + PATCHES - 1);
        for (marks, _) in marks.further.iter_mut().zip(further).take_while(|(_, patch)| patch.manifold.count > 0.0) {
            *marks |= 1 << slot;
        }
    }
}

/// The bodies of one vector of contacts.
struct Ends<'a, L> {
    bodies: &'a Bodies<'a>,
    params: &'a Params,
    rows: &'a [BodyRows; 2],
    at: usize,
    pair: Pair<L>,
    rotations: [Quat<L>; 2],
    between: Vec3<L>,
    inertia: [Sym3<L>; 2],
    /// How many contacts split each body's mass between them.
    shares: [L; 2],
    softness: Softness,
}

impl<'a, L: Lanes> Ends<'a, L> {
    #[inline(always)]
    fn gather(
        bodies: &'a Bodies<'a>,
        params: &'a Params,
        rows: &'a [BodyRows; 2],
        sharing: Sharing,
        at: usize,
    ) -> Self {
        let (poses, mut shares) = (bodies.poses(), [L::one(); 2]);
        if sharing == Sharing::Crowded {
            shares = [bodies.thresholds.gather(&rows[0], at)[2], bodies.thresholds.gather(&rows[1], at)[2]];
        }
        Self {
            bodies,
            params,
            rows,
            at,
            pair: Pair::gather(bodies, rows, at),
            rotations: [poses.rotation(&rows[0], at), poses.rotation(&rows[1], at)],
            between: poses.offsets(rows, at),
            inertia: [bodies.inertia(&rows[0], at), bodies.inertia(&rows[1], at)],
            shares,
            softness: params.softness_for(sharing),
        }
    }

    /// Returns which contacts have a steadied body.
    #[inline(always)]
    fn prepare(&mut self, patch: &mut Patch<L>, records: View<'_, Contact>, ids: &Ids) -> L::Mask {
        let (at, warm) = (self.at, L::splat(self.params.warm_start));
        let [count, reach, _, size] = records.gather_field::<L>(HEADER, ids, at);
        let forces = records.gather_field::<L>(FORCES, ids, at);
        self.place(patch, records, ids, [count, reach], forces);
        let masses = ([self.pair.motion[0].inverse_mass, self.pair.motion[1].inverse_mass], &self.inertia);
        let steadied = super::towers::steadied(self.bodies, (self.rows, at), masses, size);
        self.weigh(patch, count, steadied);

        let ((friction, twist), [one, two]) = (Vec3::split(records.gather_field(FRICTION, ids, at)), patch.tangents);
        patch.impulse = [forces[0] * warm, forces[1] * warm, forces[2] * warm, forces[3] * warm];
        (patch.friction_impulse, patch.totals) =
            (Vec3::new(one.dot(friction), two.dot(friction), twist) * warm, Vec3::zero());
        patch.apply(&mut self.pair, patch.pressing(patch.impulse) + patch.rubbing(patch.friction_impulse));
        steadied
    }

    /// Evaluates the manifold at the bodies' present poses.
    #[inline(always)]
    fn place(
        &self,
        patch: &mut Patch<L>,
        records: View<'_, Contact>,
        ids: &Ids,
        [count, reach]: [L; 2],
        forces: [L; POINTS],
    ) {
        let (at, [a, b]) = (self.at, self.rotations);
        let (normal, radius) = Vec3::split(records.gather_field(NORMAL, ids, at));
        let (normal, axes) = (a.rotate(normal), b.axes());
        let tangent = normal.perpendicular();
        (patch.normal, patch.tangents, patch.inertia) = (normal, [tangent, normal.cross(tangent)], self.inertia);

        let (base, mut points, mut gaps) = (normal.dot(self.between), [Vec3::zero(); POINTS], [L::zero(); POINTS]);
        for point in 0..POINTS {
            let (own, offset) = Vec3::split(records.gather_field(FIRST_POINT + point * size_of::<Quad>(), ids, at));
            points[point] = axes.apply(own);
            gaps[point] = (base - offset) + normal.dot(points[point]);
        }
        (patch.gap, patch.first_gap) = (gaps, gaps);

        // A rounded body rocks about the points of its core. Its load acts where they are in the middle of the step, since a
        // lever that lagged would rock it ever harder. A manifold that is made afresh in each step has no such points.
        let load = (forces[0] + forces[1]) + (forces[2] + forces[3]);
        let rocks = radius.gt(L::zero()) & load.gt(L::zero()) & reach.lt(L::splat(f32::INFINITY));
        if rocks.any() {
            let coasting = gather_twist::<L>(self.bodies.coasting.read(), &self.rows[1], at);
            // The substeps push at their starts, which average half of one earlier. The rest leaves a little damping.
            let turn = coasting.angular * L::splat(0.5 * self.params.dt - 0.25 * self.params.h);
            let turn = turn * (L::one() / (L::one() + turn.square()));
            for point in &mut points {
                *point = Vec3::select(rocks, *point + turn.cross(*point), *point);
            }
        }

        // Friction acts where the load is, and until there is one, in the middle of the nearest points. A missing point
        // is a copy of the first.
        let nearest = gaps[0].min(gaps[1]).min(gaps[2].min(gaps[3]));
        let (mut weights, mut center, mut total) = (forces, Vec3::zero(), L::zero());
        for point in 0..POINTS {
            let nearness = (L::splat(AFAR * self.params.met) - (gaps[point] - nearest)).max(L::zero());
            weights[point] =
                L::select(load.gt(L::splat(1e-20)), forces[point], nearness.only(count.gt(L::splat(point as f32))));
            (center, total) = (center + (points[point] - points[0]) * weights[point], total + weights[point]);
        }
        let (per_total, [one, two], mut spread) = (total.inverse_or_zero(), patch.tangents, L::zero());
        let center = points[0] + center * per_total;
        for point in 0..POINTS {
            let lever = [two.dot(points[point] - center), -one.dot(points[point] - center)];
            spread = spread + weights[point] * (lever[0] * lever[0] + lever[1] * lever[1]).sqrt();
            patch.levers[point] = lever;
        }
        patch.twist_arm = spread * per_total * L::splat(EVEN_PRESSURE);

        // A is struck where the two will be when they meet.
        let (offset, when) = Vec3::<L>::split(records.gather_field(OFFSET, ids, at));
        let arm = center - normal * radius;
        patch.arms = [Vec3::select(when.gt(L::zero()), a.rotate(offset), self.between) + arm, arm];
    }

    /// Finds the effective masses.
    #[inline(always)]
    fn weigh(&self, patch: &mut Patch<L>, count: L, steadied: L::Mask) {
        let (normal, [one, two], arms) = (patch.normal, patch.tangents, patch.arms);
        let inertia = [self.inertia[0] * self.shares[0], self.inertia[1] * self.shares[1]];
        let (turning, linear) =
            (inertia[0] + inertia[1], self.pair.mobility[0] * self.shares[0] + self.pair.mobility[1] * self.shares[1]);
        let (a, b) = (self.pair.motion[0].inverse_mass, self.pair.motion[1].inverse_mass);
        let least = L::select(a.gt(L::zero()), a.min(b), b) * L::splat(LEAST_FREEDOM);

        // The response of pressing at the centre, and of tilting about each tangent, to each of the three.
        let (mut press, mut spin) = (linear.dot(normal.scale(normal)), Vec3::zero());
        let mut sliding = [linear.dot(one.scale(one)), linear.dot(two.scale(two)), linear.dot(one.scale(two))];
        for side in 0..2 {
            let [about_normal, about_one, about_two] =
                [arms[side].cross(normal), arms[side].cross(one), arms[side].cross(two)];
            let (turn, turn_one) = (inertia[side].apply(about_normal), inertia[side].apply(about_one));
            (press, spin) = (press + about_normal.dot(turn), spin + turn);
            let own = [about_one.dot(turn_one), about_two.dot(inertia[side].apply(about_two)), about_two.dot(turn_one)];
            sliding = [sliding[0] + own[0], sliding[1] + own[1], sliding[2] + own[2]];
        }
        let turn_one = turning.apply(one);
        let response = Sym3 {
            diagonal: Vec3::new(press, one.dot(turn_one), two.dot(turning.apply(two))),
            opposite: Vec3::new(two.dot(turn_one), two.dot(spin), one.dot(spin)),
        };
        let [first, second, third] = response.columns();
        for point in 0..POINTS {
            let column = first + second * patch.levers[point][0] + third * patch.levers[point][1];
            for other in point..POINTS {
                let speed = column.x + (column.y * patch.levers[other][0] + column.z * patch.levers[other][1]);
                if other == point {
                    patch.mass[point] = mass_for(speed, least).only(count.gt(L::splat(point as f32)));
                } else {
                    patch.coupling[PAIRS[point][other]] = speed;
                }
            }
        }

        // A sweep stops a tilt with the mass that the first diagonal has against it, which is like a spring of that mass over
        // the square of the substep. A face can be made about as stiff as that, beyond which a column of them flutters.
        let Softness { rate, scale } = self.softness;
        let springs = Lanes::max(rate * self.params.h * scale / (1.0 - scale), f32::MIN_POSITIVE);
        let allowed = L::splat(TILT_LIMIT / springs) / (L::one() - patch.mass[0] * patch.coupling[PAIRS[0][1]]);
        let allowed = L::select(steadied, L::splat(STEADIED_TILT_LIMIT / springs), allowed);
        patch.tilt_stiffness = allowed.clamp(L::one(), L::splat(MOST_TILT_STIFFNESS));

        // The greater eigenvalue, so that no direction is overshot.
        let (mean, half) = ((sliding[0] + sliding[1]) * L::splat(0.5), (sliding[0] - sliding[1]) * L::splat(0.5));
        let twisting = normal.dot(turning.apply(normal)) * (patch.twist_arm * patch.twist_arm);
        patch.friction_mass = mass_for((mean + (half * half + sliding[2] * sliding[2]).sqrt()).max(twisting), least);
        // Half, since sliding is solved at the same time and may be stopping the same turn.
        patch.twist_mass = mass_for(twisting + twisting, least).max(patch.friction_mass);
    }

    /// Finds how fast each point will be when it meets, and returns which contacts are then to bounce.
    #[inline(always)]
    fn look_ahead(&self, patch: &mut Patch<L>, restitution: L) -> L::Mask {
        let Self { bodies, params, rows, at, .. } = *self;
        let coasting =
            [gather_twist(bodies.coasting.read(), &rows[0], at), gather_twist(bodies.coasting.read(), &rows[1], at)];
        let pull = patch.normal.dot(
            gather_linear::<L>(bodies.accelerations, &rows[0], at) - gather_linear(bodies.accelerations, &rows[1], at),
        );
        // A substep's velocity is that of its middle, so the energy that free flight keeps is that of half a substep earlier.
        let (parting, lag) = (patch.parting(&coasting), pull * L::splat(0.5 * params.h));
        let (mut fastest, mut greatest) = (L::zero(), L::zero());
        for point in 0..POINTS {
            let (closing, gap) = (-parting[point] - lag, patch.gap[point].max(L::zero()));
            let counts = closing.gt(L::zero()) & patch.mass[point].gt(L::zero());
            let speed = (closing * closing + (pull + pull) * gap).max(L::zero()).sqrt().only(counts);
            let bounces = speed.gt(L::splat(params.bounce_speed)) & restitution.gt(L::zero());
            patch.rebound[point] = (restitution * speed + lag).max(L::zero()).only(bounces);
            // A point that is too far to meet within the step is not what strikes.
            let is_near = gap.le(speed * L::splat(params.dt) + L::splat(params.met));
            (fastest, greatest) = (fastest.max(speed.only(is_near)), greatest.max(patch.rebound[point]));
        }
        patch.approach = fastest;
        greatest.gt(L::zero())
    }
}

/// The effective mass of a row that answers a unit impulse with this `speed`, or zero if locks hold it.
#[inline(always)]
fn mass_for<L: Lanes>(speed: L, least: L) -> L {
    (L::one() / speed.max(least)).only(speed.gt(least * L::splat(ROUNDING_FREEDOM)))
}
