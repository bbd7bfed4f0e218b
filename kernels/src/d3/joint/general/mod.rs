//! The general joint, each of whose six coordinates may have limits, a motor and a spring.
//!
//! Both solvers work from a [`General`]. Its [geometry] gives the coordinates and their rows, and the [law](row) of each row
//! says which impulse goes with which speed.

mod geometry;
mod record;
mod response;
mod row;
mod springs;
pub(super) mod swept;

use std::mem::offset_of;

use super::rows::{Jacobian, Pivot, store_forces};
use super::{FRAMES, Params, Records, TORQUE};
use crate::d3::lanewise::lanewise;
use crate::d3::math::{Mat3, Quat, Sym3, Vec3};
use crate::lanes::{Ids, Lanes, Mask, Quad};
pub use record::{Axes, Axis, Style};
pub(super) use response::Response;
use response::Side;
use row::Row;

const TARGET: usize = offset_of!(Axes, target);
const EACH: usize = offset_of!(Axes, each);
const FORCES: usize = offset_of!(Axes, forces);
const MOTOR_FORCES: usize = offset_of!(Axes, motor_forces);

lanewise! {
    /// A general joint during a step. Forces have become impulses over a substep.
    pub(super) struct General<L> {
        pub rows: [Row<L>; 6],
        /// Of the first three rows and of the last three, in the world. The last need not be square to each other.
        pub directions: Mat3<L>,
        pub axes: Mat3<L>,
        former_axes: Mat3<L>,
        /// The joint's frame on A, in the world.
        frame: Quat<L>,
        /// The twist, which counts whole turns.
        angle: L,
        /// The rest are as in the records.
        style: L,
        frames: [Quat<L>; 2],
        target: Quat<L>,
        thresholds: [L; 2],
        is_broken: L,
    }
}

impl<L: Lanes> General<L> {
    /// Returns the first impulses of the step.
    #[inline(always)]
    pub fn load(&mut self, records: Records<'_>, ids: &Ids, params: &Params, at: usize) -> [L; 6] {
        let (joints, axes) = (records.joints.read(), records.axes.read());
        [self.style, self.thresholds[0], self.thresholds[1], _] = axes.gather(ids, at);
        (self.target, self.is_broken) = (axes.gather_field(TARGET, ids, at).into(), L::zero());
        self.angle = joints.gather_field(TORQUE, ids, at)[3];
        for (index, row) in self.rows.iter_mut().enumerate() {
            let offset = EACH + index * size_of::<Axis>();
            row.load(
                axes.gather_field(offset, ids, at),
                axes.gather_field(offset + size_of::<Quad>(), ids, at),
                params.h,
            );
        }
        let mut impulses = [Vec3::zero(); 2];
        for index in 0..2 {
            let offset = index * size_of::<Quad>();
            self.frames[index] = joints.gather_field(FRAMES + offset, ids, at).into();
            impulses[index] = Vec3::split(axes.gather_field(FORCES + offset, ids, at)).0 * L::splat(params.warm_start);
        }
        bytemuck::cast(impulses)
    }

    /// Keeps the `impulses` of the last substep, which left the rows with these `speeds`, and the `allowance` of its tree.
    #[inline(always)]
    pub fn store(
        &self,
        records: Records<'_>,
        ids: &Ids,
        [impulses, speeds]: [[L; 6]; 2],
        (allowance, h): (L, f32),
        at: usize,
    ) {
        let ([force, torque], mut driven) = (self.reaction(impulses), impulses);
        let reaction: [L; 6] = bytemuck::cast([force, self.frame.unrotate(torque)]);
        let is_sound = store_forces(records.joints, ids, (reaction, [allowance, self.angle]), h, at);
        for (index, row) in self.rows.iter().enumerate() {
            driven[index] = row.motor_part(impulses[index], speeds[index]);
        }
        for (first, impulses) in [(FORCES, impulses), (MOTOR_FORCES, driven)] {
            for (index, part) in halves(impulses).into_iter().enumerate() {
                let forces = (part * L::splat(1.0 / h)).settled().only(is_sound).quad(L::zero());
                records.axes.scatter_field(first + index * size_of::<Quad>(), ids, at, forces);
            }
        }
        records.axes.scatter(ids, at, [self.style, self.thresholds[0], self.thresholds[1], self.is_broken]);
    }

    #[inline(always)]
    pub fn jacobian(&self, pivot: &Pivot<L>) -> Jacobian<'_, L, 6> {
        Jacobian { arms: pivot.arms, directions: Some(&self.directions), axes: self.axes }
    }

    /// The linear and the angular impulse on B at its anchor.
    #[inline(always)]
    fn reaction(&self, impulses: [L; 6]) -> [Vec3<L>; 2] {
        let [along, about] = halves(impulses);
        [self.directions.apply(along), self.axes.apply(about)]
    }

    /// Notes whether the `impulses` of a substep of `h` seconds break it.
    #[inline(always)]
    pub fn bear(&mut self, impulses: [L; 6], h: f32) {
        for (impulse, threshold) in self.reaction(impulses).into_iter().zip(self.thresholds) {
            self.is_broken = L::select((impulse.length() * L::splat(1.0 / h)).gt(threshold), L::one(), self.is_broken);
        }
    }

    /// Takes the `response` of the two bodies alone as they are now, and from that the rows' masses.
    #[inline(always)]
    pub fn weigh(&mut self, response: &mut Response<L>, pivot: &Pivot<L>, mobility: Vec3<L>, inertia: &[Sym3<L>; 2]) {
        let ([a, b], directions, axes) = (pivot.arms, &self.directions, &self.axes);
        let sides = [Side { arm: a, directions, axes }, Side { arm: b, directions, axes }];
        response.measure(sides, self.locks(), mobility, inertia);
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.mass = response.mass(index);
        }
    }

    #[inline(always)]
    fn locks(&self) -> [L::Mask; 6] {
        let mut locks = [self.rows[0].is_locked(); 6];
        for (lock, row) in locks.iter_mut().zip(&self.rows) {
            *lock = row.is_locked();
        }
        locks
    }

    /// Shares out the strength of a motor or a spring that is one vector, as the present impulses and speeds ask for it.
    #[inline(always)]
    pub fn share_strengths(&mut self, impulses: [L; 6], speeds: [L; 6]) {
        for (half, flag) in [Style::ONE_PULL, Style::ONE_TURN].into_iter().enumerate() {
            let (rows, is_vector) = (&mut self.rows[3 * half..][..3], self.style.has(flag));
            if !is_vector.any() {
                continue;
            }
            let mut asked = [[L::zero(); 2]; 3];
            for index in 0..3 {
                asked[index] = rows[index].asks(impulses[3 * half + index], speeds[3 * half + index]);
            }
            for drive in 0..2 {
                let (asked, most) =
                    (Vec3::new(asked[0][drive], asked[1][drive], asked[2][drive]), rows[0].strengths[drive]);
                // Each row gets what it asks for, as far as the vector may be long, and could have all that is left over.
                let length = asked.length().max(L::splat(f32::MIN_POSITIVE));
                let (granted, spare) =
                    (asked * (most / length).min(L::one()), (most * most - length * length).max(L::zero()));
                for (row, granted) in rows.iter_mut().zip(granted.array()) {
                    row.caps[drive] = L::select(is_vector, (granted * granted + spare).sqrt(), row.caps[drive]);
                }
            }
        }
    }

    /// How far each coordinate is beyond its limits.
    #[inline(always)]
    pub fn errors(&self) -> [L; 6] {
        let mut errors = [L::zero(); 6];
        for (error, row) in errors.iter_mut().zip(&self.rows) {
            *error = -L::zero().clamp(row.room[0], row.room[1]);
        }
        errors
    }
}

/// The three rows that slide, and the three that turn.
#[inline(always)]
pub(super) fn halves<L: Lanes>(rows: [L; 6]) -> [Vec3<L>; 2] {
    bytemuck::cast(rows)
}
