//! What characters do to a body during one step.
//!
//! A force that depends on a body's motion, held for a step, makes a light body overshoot and blow up. The implicit step does
//! not, and it is the step of a heavier body. So a load lends its body mass while the solver runs.

use talux_kernels::d3::body::{Mass, Motion};

use super::bodies::Bodies;
use crate::base::limits::MAX_SPEED;
use crate::d3::math::Vec3;

/// A force and a torque about the centre of mass, and the mass and the inertia about every axis that come with them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub force: Vec3,
    pub torque: Vec3,
    pub mass: f32,
    pub inertia: f32,
    /// A blow that comes before all that, and its moment.
    pub impulse: Vec3,
    pub angular_impulse: Vec3,
}

impl Load {
    /// A force at `arm` from the centre of mass.
    pub fn at(arm: Vec3, force: Vec3) -> Self {
        Self { force, torque: arm.cross(force), ..Self::default() }
    }

    /// A blow there.
    pub fn blow(arm: Vec3, impulse: Vec3) -> Self {
        Self { impulse, angular_impulse: arm.cross(impulse), ..Self::default() }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            force: self.force + other.force,
            torque: self.torque + other.torque,
            mass: self.mass + other.mass,
            inertia: self.inertia + other.inertia,
            impulse: self.impulse + other.impulse,
            angular_impulse: self.angular_impulse + other.angular_impulse,
        }
    }
}

impl Bodies {
    /// Writes a load into a dynamic body's columns. [`remove_load`](Self::remove_load) must follow before the step ends.
    pub fn apply_load(&mut self, slot: u32, load: &Load, dt: f32) {
        let ((linear, angular), unballasted) = (self.velocity(slot), self.info[slot as usize].own);
        let spin = self.spin_from(slot, unballasted, load.angular_impulse);
        self.write_velocity(slot, linear + load.impulse * unballasted.inverse_mass, angular + spin);

        let (info, row) = (&self.info[slot as usize], self.rows.row(slot));
        // The body's own share of the whole, so that an inverse of zero stays zero.
        let share = |inverse: f32, lent: f32| 1.0 / (1.0 + f64::from(inverse) * f64::from(lent));
        let heavier = |inverse: f32, lent: f32| (f64::from(inverse) * share(inverse, lent)) as f32;
        let own = self.rows.masses[row];
        let mass = Mass {
            inverse_moments: own.inverse_moments.map(|inverse| heavier(inverse, load.inertia)),
            inverse_mass: heavier(own.inverse_mass, load.mass),
        };
        let limited = |it: Vec3| it.max(Vec3::all(-MAX_SPEED / dt)).min(Vec3::all(MAX_SPEED / dt));
        let kept = Vec3::from(self.rows.accelerations[row].linear) * share(own.inverse_mass, load.mass) as f32;
        let linear = limited(kept + load.force * mass.inverse_mass).without(info.traits.locks());
        let angular = limited(self.spin_from(slot, mass, info.torque + load.torque));
        self.rows.accelerations[row] = Motion { linear: linear.into(), angular: angular.into(), ..Motion::default() };
        (self.rows.masses[row], self.rows.velocities[row].inverse_mass) = (mass, mass.inverse_mass);
    }

    pub fn remove_load(&mut self, slot: u32, gravity: Vec3) {
        self.set_ballast(slot, self.info[slot as usize].ballast, gravity);
    }
}
