//! General joints in the sweeps. The locked rows are solved exactly, and the others one after another while those hold.

use super::{General, Response, halves};
use crate::d3::body::Bodies;
use crate::d3::joint::rows::{Pivot, Placement};
use crate::d3::joint::swept::{Batch, ROWS, find_rows};
use crate::d3::joint::tear::{excess, mending_rate, store_tear};
use crate::d3::joint::{Params, Pass, Records};
use crate::d3::lanewise::{lanewise, lines_of, part_of};
use crate::d3::math::{Sym3, Vec3};
use crate::d3::pair::Pair;
use crate::lanes::{BLOCK, BodyRows, Lanes, live_parts};

/// Passes over the rows that are not locked. A thin limb couples its swing and its twist too closely for one.
const PASSES: usize = 2;

lanewise! {
    struct State<L> {
        joint: General<L>,
        pivot: Pivot<L>,
        inertia: [Sym3<L>; 2],
        response: Response<L>,
        impulses: [L; 6],
        /// The impulse, and its moment on each body, that is owed because the rows have turned since they were warm-started.
        owed: [Vec3<L>; 3],
        tear: L,
    }
}

/// The cache lines that a block needs beside its rows of bodies.
pub(in crate::d3::joint) const LINES: usize = lines_of::<State<f32>>();

#[inline(always)]
pub(in crate::d3::joint) fn sweep<L: Lanes>(
    bodies: &Bodies<'_>,
    records: Records<'_>,
    params: &Params,
    pass: Pass,
    batch: Batch<'_>,
) {
    for (index, (ids, scratch)) in batch.ids.iter().zip(batch.scratch.chunks_exact_mut(ROWS + LINES)).enumerate() {
        let (rows, states) = scratch.split_at_mut(ROWS);
        let rows = part_of::<[BodyRows; 2]>(rows, 0);
        if pass == Pass::Prepare {
            find_rows(bodies, records.joints.read(), ids, rows);
        }
        for at in live_parts::<L>(batch.len - index * BLOCK) {
            let (state, mut pair) = (part_of::<State<L>>(states, at / L::WIDTH), Pair::<L>::gather(bodies, rows, at));
            if pass == Pass::Prepare {
                state.pivot.load(bodies, [&rows[0], &rows[1]], (records.joints.read(), ids), at);
                state.inertia = [bodies.inertia(&rows[0], at), bodies.inertia(&rows[1], at)];
                state.impulses = state.joint.load(records, ids, params, at);
                state.tear = records.joints.gather::<L>(ids, at)[2];
            }
            if pass == Pass::Push {
                let [impulse, a, b] = std::mem::replace(&mut state.owed, [Vec3::zero(); 3]);
                pair.apply(&state.inertia, impulse, [a, b]);
                state.joint.wind_springs();
            } else {
                state.measure(
                    &Placement::gather(bodies, [&rows[0], &rows[1]], at),
                    &pair,
                    params,
                    pass == Pass::Prepare,
                );
            }
            let change =
                if pass == Pass::Prepare { state.impulses } else { state.solve(&pair, params, pass == Pass::Push) };
            let (impulse, moments) = state.joint.jacobian(&state.pivot).wrenches(change);
            pair.apply(&state.inertia, impulse, moments);
            pair.motion[0].scatter_dynamic(bodies.velocities, &rows[0], at);
            pair.motion[1].scatter_dynamic(bodies.velocities, &rows[1], at);
            if matches!(pass, Pass::Relax | Pass::Store) {
                state.joint.bear(state.impulses, params.h);
            }
            if pass == Pass::Store {
                let speeds = state.joint.jacobian(&state.pivot).speeds(&pair.velocities());
                store_tear(records.joints, ids, state.excess(params), at);
                state.joint.store(records, ids, [state.impulses, speeds], (L::zero(), params.h), at);
            }
        }
    }
}

impl<L: Lanes> State<L> {
    /// Brings the rows, their errors and their response up to date.
    #[inline(always)]
    fn measure(&mut self, placement: &Placement<L>, pair: &Pair<L>, params: &Params, is_first: bool) {
        let Self { joint, pivot, impulses, owed, .. } = self;
        let (impulse, [a, b]) = joint.jacobian(pivot).wrenches(*impulses);
        let mobility = pair.mobility[0] + pair.mobility[1];
        pivot.measure(placement);
        if is_first {
            joint.tune(pivot, placement, mobility, &self.inertia);
        }
        joint.measure(pivot, placement, params.h);
        joint.carry_over(impulses, is_first);
        if is_first {
            *owed = [Vec3::zero(); 3];
        } else {
            let (after, moments) = joint.jacobian(pivot).wrenches(*impulses);
            *owed = [owed[0] + (after - impulse), owed[1] + (moments[0] - a), owed[2] + (moments[1] - b)];
        }
        joint.weigh(&mut self.response, pivot, mobility, &self.inertia);
    }

    #[inline(always)]
    fn excess(&self, params: &Params) -> L {
        let [offset, turn] = halves(self.joint.errors());
        excess(offset.length(), turn.abs().greatest(), params)
    }

    /// Returns the change of each impulse. While `pushing` the locked rows are springs, and otherwise they only stop.
    #[inline(always)]
    fn solve(&mut self, pair: &Pair<L>, params: &Params, pushing: bool) -> [L; 6] {
        let (speeds, old) = (self.joint.jacobian(&self.pivot).speeds(&pair.velocities()), self.impulses);
        let rate = if pushing { mending_rate(self.tear, self.excess(params), params) } else { L::zero() };
        self.joint.share_strengths(old, speeds);

        let (rows, columns, mut effects) = (&self.joint.rows, &self.response.columns, [L::zero(); 6]);
        for (index, row) in rows.iter().enumerate() {
            add(&mut effects, &columns[index], (row.room[0] * rate - speeds[index]).only(row.is_locked()));
        }
        for index in (0..6 * PASSES).map(|visit| visit % 6) {
            let (row, impulse) = (&rows[index], self.impulses[index]);
            let stopping = impulse - (speeds[index] + effects[index]) * row.mass;
            let (answer, travel) = (row.answer(stopping), row.travel(params.h, rate));
            let new = travel.bound(answer.driven + answer.sprung, stopping, row.mass);
            self.impulses[index] = L::select(row.is_locked(), impulse, new);
            add(&mut effects, &columns[index], self.impulses[index] - impulse);
        }
        let (scale, mut change) = (L::splat(if pushing { params.softness.scale } else { 1.0 }), old);
        for (index, row) in rows.iter().enumerate() {
            self.impulses[index] =
                L::select(row.is_locked(), (old[index] - effects[index]) * scale, self.impulses[index]);
            change[index] = self.impulses[index] - old[index];
        }
        change
    }
}

#[inline(always)]
fn add<L: Lanes>(sums: &mut [L; 6], column: &[L; 6], times: L) {
    for row in 0..6 {
        sums[row] = sums[row] + column[row] * times;
    }
}
