//! Keeps light links steady under a great tension, and keeps their pushes from making energy.

use talux_kernels::d2::joint::Joint;

use super::{Link, Role};
use crate::d2::step::direct::factor::dot;
use crate::d2::step::direct::order::Order;
use crate::d2::step::direct::tuning::Tuning;
use crate::d2::step::direct::{Body, JacobianRow};

impl Link {
    /// Adds to what its bodies need against the geometric stiffness of its tension (Tournier and others 2015). A taut
    /// joint pulls a body back into line like a spring, which a substep can follow only if the body is heavy enough.
    #[inline]
    pub(in crate::d2::step::direct) fn add_needs(&self, bodies: &mut [Body], rows: &[JacobianRow], h: f64) {
        for side in 0..2 {
            let ([x, y], arm) = (pull(rows, side), self.reading.arms[side].map(f64::from));
            bodies[self.bodies[side] as usize].needed += h * (x * arm[0] + y * arm[1]).abs();
        }
    }

    /// The same for the sway of a rod or a rope on one side, whose row is the last of `rows`. The missing mass rides on
    /// that row, between the two ends, since mass in the bodies themselves would add to the load.
    fn needed_rider(&self, side: u8, bodies: &[Body], rows: &[JacobianRow], h: f64) -> f64 {
        let Some((sway, others)) = rows.split_last() else { return 0.0 };
        let ([x, y], span) = (pull(others, side.into()), f64::from(self.reading.spans[usize::from(side)]));
        let needed = if span > 0.0 { h * (x * x + y * y).sqrt() / span } else { 0.0 };
        (needed - 0.5 / sway.response(bodies)).at_least(0.0)
    }

    /// Fits the riders to the tension, at the `start` of a step or after a substep. Returns whether it has any.
    #[inline]
    pub(in crate::d2::step::direct) fn steady(
        &mut self,
        bodies: &[Body],
        rows: &[JacobianRow],
        h: f64,
        start: bool,
    ) -> bool {
        for (side, index) in self.sways() {
            let (before, mass) =
                (self.riders[usize::from(side)][0], self.needed_rider(side, bodies, &rows[..=index], h));
            // The rider gains mass but no energy.
            self.riders[usize::from(side)] = [mass, if !start && before < mass { (before / mass).sqrt() } else { 1.0 }];
        }
        self.riders[0][0] + self.riders[1][0] > 0.0
    }

    /// Gives the sway the riders that the tension of a recovery needs. Returns whether it needs any.
    pub(in crate::d2::step::direct) fn brace(&self, bodies: &[Body], rows: &mut [JacobianRow], h: f64) -> bool {
        let mut any = false;
        for (side, index) in self.sways() {
            let mass = self.needed_rider(side, bodies, &rows[..=index], h);
            seat(&mut rows[index], mass);
            any |= mass > 0.0;
        }
        any
    }

    /// A push that follows a curve, or closes a gap, does work that must come out of the bodies' relative motion. A blow can ask for far more
    /// than that motion has, as when a heavy load snaps a light chain taut. Then this lowers the trust in the aim, and
    /// returns true.
    pub(in crate::d2::step::direct) fn doubt(
        &mut self,
        bodies: &[Body],
        rows: &[JacobianRow],
        tuning: &Tuning,
    ) -> bool {
        let (mut work, mut energy) = (0.0, tuning.trifling_energy());
        for ((_, role), row) in self.roles().zip(rows) {
            match role {
                Role::Held | Role::Lock | Role::Lower | Role::Upper => {
                    work += row.impulse * (row.target - row.softness * row.impulse)
                }
                Role::Sway(side) => {
                    energy += self.riders[usize::from(side)][0] * {
                        let speed = row.along(bodies, |body| body.pace);
                        speed * speed
                    }
                }
                _ => {}
            }
        }
        if work <= energy {
            return false;
        }
        let [a, b] = self.ends(bodies);
        let apart = [b.pace[0] - a.pace[0], b.pace[1] - a.pace[1], 0.0];
        energy += dot(apart, apart) / (a.inverse[0].at_least(a.inverse[1]) + b.inverse[0].at_least(b.inverse[1]));
        energy += a.energy([0.0, 0.0, a.pace[2]]) + b.energy([0.0, 0.0, b.pace[2]]);
        if work > energy {
            self.trust = energy / work;
        }
        work > energy
    }

    /// Whether, at the start of a step, one of its bodies moves or a rigid row has more error than noise.
    pub(in crate::d2::step::direct) fn is_unsettled(
        &self,
        joint: &Joint,
        bodies: &[Body],
        rows: &[JacobianRow],
        tuning: &Tuning,
    ) -> bool {
        let is_off = |(role, row): ((usize, Role), &JacobianRow)| {
            let error =
                self.error(joint, role, tuning.params.metre).filter(|_| matches!(role.1, Role::Held | Role::Lock));
            error.is_some_and(|(error, _)| error.abs() * row.lever > tuning.noise())
        };
        self.ends(bodies).iter().any(|body| tuning.is_seen(body.trend)) || self.roles().zip(rows).any(is_off)
    }

    pub(in crate::d2::step::direct) fn restore_trust(&mut self) {
        self.trust = 1.0;
    }
}

/// Puts a rider of this `mass`, or none, on a row.
pub(super) fn seat(row: &mut JacobianRow, mass: f64) {
    row.bounds = if mass > 0.0 { [-f64::MAX, f64::MAX] } else { [0.0; 2] };
    if mass > 0.0 {
        row.set_softness(1.0 / mass);
    }
}

/// The linear impulse that some rows give the body on one side.
#[inline(always)]
pub(super) fn pull(rows: &[JacobianRow], side: usize) -> [f64; 2] {
    rows.iter().fold([0.0; 2], |[x, y], row| {
        [x + row.impulse * row.jacobian[side][0], y + row.impulse * row.jacobian[side][1]]
    })
}
