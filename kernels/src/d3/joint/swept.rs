//! Joints in the sweeps, for nets and for limp things such as ragdolls.

use super::factor::Triangular;
use super::rows::{Axle, COMPLIANCE, Jacobian, Pivot, Placement, store_forces, warm_impulses};
use super::tear::{excess, mending_rate, store_tear};
use super::{Joint, JointKernel, Params, Pass, Records, general};
use crate::d3::body::Bodies;
use crate::d3::lanewise::{lanewise, lines_of, part_of};
use crate::d3::math::{Mat3, Sym3, Twist, Vec3};
use crate::d3::pair::Pair;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, BodyRows, Floats, Ids, Lanes, Mask, live_parts};
use crate::view::{View, ViewMut, prefetch};

lanewise! {
    /// What every joint has.
    struct State<L, const N, const T> {
        pivot: Pivot<L>,
        inertia: [Sym3<L>; 2],
        matrix: Triangular<L, N, T>,
        impulses: [L; N],
        /// The angular impulse that each body is owed because the rows have turned since they were warm-started.
        owed: [Vec3<L>; 2],
        tear: L,
    }
}

/// The lines of a block's rows of bodies.
pub(super) const ROWS: usize = 2;

impl JointKernel {
    /// How much scratch a block of its joints needs, in cache lines.
    pub const fn scratch_per_block(self) -> usize {
        ROWS + match self {
            Self::Ball => lines_of::<State<f32, 3, 6>>(),
            Self::Hinge => lines_of::<State<f32, 6, 21>>() + lines_of::<Axle<f32>>(),
            Self::General => general::swept::LINES,
        }
    }
}

/// Consecutive blocks of joints of one colour and kernel.
pub struct Batch<'a> {
    /// Which rows they have.
    pub kernel: JointKernel,
    /// The joints' slots.
    pub ids: &'a [Ids],
    /// How many joints there are from the first block on, which may be more than the batch holds.
    pub len: usize,
    /// As much as the kernel needs for each block.
    pub scratch: &'a mut [Floats],
}

kernel! {
    /// Does one pass over a batch of joints.
    pub fn sweep_joints_3d<L>(bodies: &'a Bodies<'a>, records: Records<'a>, params: &'a Params, pass: Pass, batch: Batch<'a>) {
        match batch.kernel {
            JointKernel::Ball => sweep::<L, 3, 6>(&{ *bodies }, records.joints, &{ *params }, pass, batch),
            JointKernel::Hinge => sweep::<L, 6, 21>(&{ *bodies }, records.joints, &{ *params }, pass, batch),
            JointKernel::General => general::swept::sweep::<L>(bodies, records, params, pass, batch),
        }
    }
}

/// Looks up the rows of a block's bodies.
#[inline(always)]
pub(super) fn find_rows(bodies: &Bodies<'_>, joints: View<'_, Joint>, ids: &Ids, rows: &mut [BodyRows; 2]) {
    for (slot, &id) in ids.iter().enumerate() {
        rows.iter_mut().zip(joints.get(id).bodies).for_each(|(rows, body)| rows.set(slot, bodies.poses().row(body)));
    }
}

#[inline(always)]
fn sweep<L: Lanes, const N: usize, const T: usize>(
    bodies: &Bodies<'_>,
    joints: ViewMut<'_, Joint>,
    params: &Params,
    pass: Pass,
    batch: Batch<'_>,
) {
    let lines = if N == 3 { JointKernel::Ball } else { JointKernel::Hinge }.scratch_per_block();
    for (index, (ids, scratch)) in batch.ids.iter().zip(batch.scratch.chunks_exact_mut(lines)).enumerate() {
        (0..lines).for_each(|line| prefetch(scratch.as_ptr().wrapping_add(lines + line)));
        let (rows, scratch) = scratch.split_at_mut(ROWS);
        let (rows, (states, axles)) =
            (part_of::<[BodyRows; 2]>(rows, 0), scratch.split_at_mut(lines_of::<State<f32, N, T>>()));
        if pass == Pass::Prepare {
            find_rows(bodies, joints.read(), ids, rows);
        }
        for at in live_parts::<L>(batch.len - index * BLOCK) {
            let state: &mut State<L, N, T> = part_of(states, at / L::WIDTH);
            let mut axle = (N > 3).then(|| part_of::<Axle<L>>(axles, at / L::WIDTH));
            let mut pair = Pair::<L>::gather(bodies, rows, at);
            if pass == Pass::Prepare {
                state.pivot.load(bodies, [&rows[0], &rows[1]], (joints.read(), ids), at);
                state.inertia = [bodies.inertia(&rows[0], at), bodies.inertia(&rows[1], at)];
                state.impulses = warm_impulses(joints.read(), ids, params.warm_start, at);
                state.tear = joints.gather::<L>(ids, at)[2];
                if let Some(axle) = &mut axle {
                    axle.load(joints.read(), ids, at);
                }
            }
            let mut joint = Swept { state, axle };
            if pass == Pass::Push {
                pair.apply(&joint.state.inertia, Vec3::zero(), joint.state.owed);
                joint.state.owed = [Vec3::zero(); 2];
            } else {
                joint.measure(&Placement::gather(bodies, [&rows[0], &rows[1]], at), &pair, pass == Pass::Prepare);
            }
            let change = if pass == Pass::Prepare {
                joint.state.impulses
            } else {
                joint.solve(&pair, params, pass == Pass::Push)
            };
            let (impulse, moments) = joint.wrenches(change);
            pair.apply(&joint.state.inertia, impulse, moments);
            pair.motion[0].scatter_dynamic(bodies.velocities, &rows[0], at);
            pair.motion[1].scatter_dynamic(bodies.velocities, &rows[1], at);
            if pass == Pass::Store {
                if joint.state.tear.gt(L::zero()).any() {
                    store_tear(joints, ids, joint.excess(params), at);
                }
                let angle = if let Some(axle) = joint.axle { axle.angle } else { L::zero() };
                store_forces(joints, ids, (joint.state.impulses, [L::zero(), angle]), params.h, at);
            }
        }
    }
}

struct Swept<'a, L, const N: usize, const T: usize> {
    state: &'a mut State<L, N, T>,
    axle: Option<&'a mut Axle<L>>,
}

impl<L: Lanes, const N: usize, const T: usize> Swept<'_, L, N, T> {
    #[inline(always)]
    fn jacobian(&self) -> Jacobian<'static, L, N> {
        let axes = if let Some(axle) = &self.axle { axle.axes } else { Mat3::zero() };
        Jacobian { arms: self.state.pivot.arms, directions: None, axes }
    }

    #[inline(always)]
    fn wrenches(&self, impulses: [L; N]) -> (Vec3<L>, [Vec3<L>; 2]) {
        self.jacobian().wrenches(impulses)
    }

    /// Brings the rows, their errors and their factors up to date.
    #[inline(always)]
    fn measure(&mut self, placement: &Placement<L>, pair: &Pair<L>, is_first: bool) {
        let (_, before) = self.wrenches(self.state.impulses);
        self.state.pivot.measure(placement);
        if let Some(axle) = &mut self.axle {
            axle.measure(placement);
        }
        let ((_, after), owed) = (self.wrenches(self.state.impulses), self.state.owed);
        self.state.owed = if is_first {
            [Vec3::zero(); 2]
        } else {
            [owed[0] + (after[0] - before[0]), owed[1] + (after[1] - before[1])]
        };

        let (jacobian, State { pivot, inertia, matrix, .. }) = (self.jacobian(), &mut *self.state);
        let linear = (pair.mobility[0] + pair.mobility[1]).array();
        let spins = [spins_from_pushes(&inertia[0], pivot.arms[0]), spins_from_pushes(&inertia[1], pivot.arms[1])];
        for column in 0..3 {
            let (a, b) = (spins[0][column], spins[1][column]);
            let speeds =
                jacobian.rows_of(Twist { linear: a.cross(pivot.arms[0]) + b.cross(pivot.arms[1]), angular: a + b });
            matrix.set(column, column, speeds[column] + linear[column]);
            for row in column + 1..N {
                matrix.set(row, column, speeds[row]);
            }
        }
        let (axes, turning) = (jacobian.axes.columns(), inertia[0] + inertia[1]);
        for column in 3..N {
            let spin = turning.apply(axes[column - 3]);
            for row in column..N {
                matrix.set(row, column, axes[row - 3].dot(spin));
            }
        }
        let mut compliance = [turning.diagonal.sum() * L::splat(COMPLIANCE); N];
        compliance[..3].fill((matrix.get(0, 0) + matrix.get(1, 1) + matrix.get(2, 2)) * L::splat(COMPLIANCE));
        matrix.factor(compliance, None);
    }

    #[inline(always)]
    fn excess(&self, params: &Params) -> L {
        let mut wrong = L::zero();
        if let Some(Axle { swing: [x, y], angle, limits, .. }) = self.axle.as_deref() {
            wrong = x.abs().max(y.abs()).max((limits[0] - *angle).max(*angle - limits[1]));
        }
        excess(self.state.pivot.error.length(), wrong, params)
    }

    /// Returns the change of each impulse. While `pushing` the rows are springs, and otherwise they only stop.
    #[inline(always)]
    fn solve(&mut self, pair: &Pair<L>, params: &Params, pushing: bool) -> [L; N] {
        let (mut wanted, old) = (self.jacobian().speeds(&pair.velocities()), self.state.impulses);
        let mut rate = L::splat(if pushing { params.softness.rate } else { 0.0 });
        if pushing && self.state.tear.gt(L::zero()).any() {
            rate = mending_rate(self.state.tear, self.excess(params), params);
        }
        let mut errors = [L::zero(); N];
        errors[..3].copy_from_slice(&self.state.pivot.error.array());
        if let Some(axle) = &self.axle {
            errors[3..N - 1].copy_from_slice(&axle.swing);
        }
        for row in 0..N {
            wanted[row] = if pushing { -(wanted[row] + errors[row] * rate) } else { -wanted[row] };
        }
        let (matrix, values) = (&self.state.matrix, self.state.matrix.forward(wanted));
        let mut last = values[N - 1] * matrix.last_mass();
        let (scale, mut yielded) = (L::splat(params.softness.scale), L::zero());
        if let Some(axle) = &self.axle {
            // The impulse that would stop the joint, and from that those for the motor's speed and for the limits'.
            let (stopping, strength) = (old[N - 1] + last, axle.motor_torque * L::splat(params.h));
            let driven = (stopping + axle.motor_speed * matrix.last_mass()).clamp(-strength, strength);
            let travel = axle.travel(params.h, rate);
            let bounded = travel.bound(driven, stopping, matrix.last_mass());
            last = bounded - old[N - 1];
            // A limit that pulls an error back is a spring like the other rows. Held rigidly, a beam of welds would flutter.
            if pushing {
                yielded = ((bounded - driven) * (L::one() - scale)).only(travel.is_pulling());
            }
        }
        let mut change = matrix.backward(values, last);
        for row in 0..N {
            if pushing && (N == 3 || row < N - 1) {
                change[row] = (old[row] + change[row]) * scale - old[row];
            } else if pushing {
                change[row] = change[row] - yielded;
            }
            self.state.impulses[row] = old[row] + change[row];
        }
        change
    }
}

/// The spin that a body gets from a unit impulse along each axis at the end of `arm`.
#[inline(always)]
fn spins_from_pushes<L: Lanes>(inertia: &Sym3<L>, arm: Vec3<L>) -> [Vec3<L>; 3] {
    let [x, y, z] = inertia.columns();
    [y * arm.z - z * arm.y, z * arm.x - x * arm.z, x * arm.y - y * arm.x]
}
