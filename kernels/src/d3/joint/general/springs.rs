//! How stiff the springs of a general joint are, and how hard they pull.
//!
//! A spring gives back only what it was given if its force is the gradient of an energy. Here that is ½ Σ k x² over the
//! coordinates x, and each k follows from the masses in the joint's rest pose. One that followed the present pose would let
//! tumbling bodies stretch the spring while it is soft and be flung by it while it is stiff.

use bytemuck::Zeroable;

use super::response::Side;
use super::{General, Response, Style};
use crate::d3::joint::rows::{Pivot, Placement};
use crate::d3::math::{Mat3, Quat, Sym3, Vec3, with_sign};
use crate::lanes::{Lanes, Mask};
use crate::trig::atan2;

/// Below this sine, an angle is its sine to the last bit.
pub(super) const SMALL: f32 = 1e-4;

impl<L: Lanes> General<L> {
    /// Sets the stiffness of the springs for a step. The pivot has just been measured, and the joint has not.
    ///
    /// Each body is taken with the rows that it would have at rest. Those are fixed in it, so its pose makes no difference.
    #[inline(always)]
    pub fn tune(&mut self, pivot: &Pivot<L>, placement: &Placement<L>, mobility: Vec3<L>, inertia: &[Sym3<L>; 2]) {
        let [x, y, z, about_x, about_y, about_z] = &self.rows;
        let is_turned = (about_x.grip + about_y.grip + about_z.grip).gt(L::zero());
        if !(is_turned | (x.grip + y.grip + z.grip).gt(L::zero())).any() {
            return;
        }
        let [a, b] = placement.rotations;
        let (mut on_a, on_b) = ((a * self.frames[0]).axes(), (b * self.frames[1] * self.target.inverse()).axes());
        on_a.z = Vec3::select(self.style.has(Style::RADIAL), pivot.error.direction_or(on_a.z), on_a.z);
        // Bodies that are free to turn have no rest pose. They swing into line with the pull, which then has no leverage.
        let has_leverage = is_turned | !self.style.has(Style::LOOSE);
        let slack = on_a.apply(Vec3::new(x.target, y.target, z.target)).only(self.slides());
        let sides = [
            Side { arm: (pivot.arms[0] + slack).only(has_leverage), directions: &on_a, axes: &on_a },
            Side { arm: pivot.arms[1].only(has_leverage), directions: &on_b, axes: &on_b },
        ];
        let mut locks = self.locks();
        // The twist row of a cone is not about an axis of the frame, and its spring is one vector even if that is locked.
        locks[5] = locks[5] & !self.style.has(Style::CONICAL);
        let mut response = Response::zeroed();
        response.measure(sides, locks, mobility, inertia);
        for (half, flag) in [Style::ONE_PULL, Style::ONE_TURN].into_iter().enumerate() {
            for (index, together) in (3 * half..).zip(response.masses_together(half)) {
                let (row, mass) =
                    (&mut self.rows[index], L::select(self.style.has(flag), together, response.mass(index)));
                row.rest_impedance = (row.grip * mass).only(row.grip.gt(L::zero()));
            }
        }
    }

    /// Takes the springs' tensions from the rows' stretches.
    ///
    /// The last three `rows` of a conical or loose joint, here in its frame on A, have no coordinates. Its spring acts on the
    /// rotation vector x of the `turn` from its target, whose length is θ. At a relative spin ω that grows at
    /// ω − ½ x × ω + c x × (x × ω), where c = (1 − ½θ cot ½θ) / θ², and the transpose of this map makes a torque of k x.
    #[inline(always)]
    pub(super) fn measure_springs(&mut self, turn: Quat<L>, rows: &Mat3<L>) {
        for row in &mut self.rows {
            (row.impedance, row.tension) = (row.rest_impedance, row.rest_impedance * row.rate * row.stretch);
        }
        let [.., about_x, about_y, about_z] = &self.rows;
        let (impedances, rate) = (Vec3::new(about_x.impedance, about_y.impedance, about_z.impedance), about_x.rate);
        let is_round = self.style.has(Style::CONICAL | Style::LOOSE) & impedances.sum().gt(L::zero());
        if !is_round.any() {
            return;
        }
        let Quat { v, w } = turn * self.target.inverse();
        let sin = v.length();
        let per_sine = L::select(sin.gt(L::splat(SMALL)), atan2(sin, w.abs()) / sin, L::one());
        // It turns back the shorter way round.
        let x = v * with_sign(per_sine + per_sine, w);
        let c = (L::one() - per_sine * w.abs()) / x.square().max(L::splat(SMALL));
        let pull = x.scale(impedances) * rate;
        let torque = pull + x.cross(pull) * L::splat(0.5) + x.cross(x.cross(pull)) * c;
        for (row, axis) in self.rows[3..].iter_mut().zip(rows.columns()) {
            row.impedance = L::select(is_round, axis.dot(axis.scale(impedances)), row.impedance);
            row.tension = L::select(is_round, axis.dot(torque), row.tension);
        }
    }

    /// Begins a substep: the springs pull by how far they are stretched now, in both its halves.
    #[inline(always)]
    pub fn wind_springs(&mut self) {
        for row in &mut self.rows {
            row.pull = row.tension;
        }
    }
}
