//! The law of one row: which impulse its spring, its motor and its limits give together.

use std::f32::consts::TAU;

use crate::d3::joint::rows::{Travel, allowed_speeds};
use crate::d3::lanewise::lanewise;
use crate::lanes::Lanes;

/// No motor or spring gives a greater impulse than this, whose square still fits in 32 bits.
const STRONGEST: f32 = 1e18;

lanewise! {
    pub(in crate::d3::joint) struct Row<L> {
        pub limits: [L; 2],
        pub motor_speed: L,
        pub target: L,
        /// The greatest impulse of the motor and of the spring, and as much of each as this row has for now.
        pub strengths: [L; 2],
        pub caps: [L; 2],
        /// The spring's impulse is `-(impedance · speed + pull)`. In the joint's rest pose the impedance is `grip` times the
        /// row's mass, and the spring's stiffness `rate` times that.
        pub rate: L,
        pub grip: L,
        pub rest_impedance: L,
        pub impedance: L,
        /// From the target to the coordinate.
        pub stretch: L,
        /// The impulse with which the spring pulls back as it is stretched now, and as it was when the substep began.
        pub tension: L,
        pub pull: L,
        /// The impulse that gives it a unit of speed.
        pub mass: L,
        /// From the coordinate to each limit.
        pub room: [L; 2],
        /// The speed that the motor aims for now.
        pub aim: L,
    }
}

/// What a row does.
pub(in crate::d3::joint) struct Answer<L: Lanes> {
    /// What the motor and the spring give, if no limit is in their way.
    pub driven: L,
    pub sprung: L,
    /// Whether the motor is strong enough to keep its speed, and whether there is a spring that is within its strength.
    pub is_driving: L::Mask,
    pub is_elastic: L::Mask,
}

impl<L: Lanes> Row<L> {
    /// Takes the two quads of an [`Axis`](super::Axis), for substeps of `h` seconds.
    #[inline(always)]
    pub fn load(
        &mut self,
        [speed, motor_force, lower, upper]: [L; 4],
        [hertz, damping, target, spring_force]: [L; 4],
        h: f32,
    ) {
        let (h, strongest) = (L::splat(h), L::splat(STRONGEST));
        (self.limits, self.motor_speed, self.target) = ([lower, upper], speed, target);
        self.strengths = [(motor_force * h).min(strongest), (spring_force * h).min(strongest)];
        // A spring that acts where the substep will end is stable at any frequency, but is damped by that. So one that is slow
        // beside the substep looks only a little way ahead.
        let omega = hertz * L::splat(TAU);
        let drag = damping + damping + (L::splat(2.0) * h * omega).min(L::one()) * h * omega;
        (self.rate, self.grip) = (omega * drag.inverse_or_zero(), h * omega * drag);
        (self.caps, self.rest_impedance, self.pull) = (self.strengths, L::zero(), L::zero());
    }

    #[inline(always)]
    pub fn is_locked(&self) -> L::Mask {
        self.limits[1].le(self.limits[0])
    }

    /// A limit that has been passed is come back to at this `rate`.
    #[inline(always)]
    pub fn travel(&self, h: f32, rate: L) -> Travel<L> {
        allowed_speeds(self.limits, self.room, h, rate)
    }

    #[inline(always)]
    fn spring_at(&self, speed: L) -> L {
        (-(self.impedance * speed + self.pull)).clamp(-self.caps[1], self.caps[1])
    }

    /// What an endlessly strong spring gives, if it takes this impulse to stop the row.
    #[inline(always)]
    fn spring_against(&self, stopping: L) -> L {
        let share = (self.mass + self.impedance).inverse_or_zero();
        self.impedance * share * stopping - self.mass * share * self.pull
    }

    /// As much of an `impulse` as is the motor's, at this `speed`.
    #[inline(always)]
    pub fn motor_part(&self, impulse: L, speed: L) -> L {
        (impulse - self.spring_at(speed)).clamp(-self.strengths[0], self.strengths[0])
    }

    /// The impulses that the motor and the spring would like to give.
    #[inline(always)]
    pub fn asks(&self, impulse: L, speed: L) -> [L; 2] {
        [
            self.motor_part(impulse, speed) + (self.aim - speed) * self.mass,
            self.spring_against(impulse - speed * self.mass),
        ]
    }

    /// Solves the motor and the spring together and exactly, given the impulse that would stop the row.
    #[inline(always)]
    pub fn answer(&self, stopping: L) -> Answer<L> {
        let driving = stopping + self.aim * self.mass - self.spring_at(self.aim);
        let driven = driving.clamp(-self.caps[0], self.caps[0]);
        let springing = self.spring_against(stopping - driven);
        Answer {
            driven,
            sprung: springing.clamp(-self.caps[1], self.caps[1]),
            is_driving: driving.abs().lt(self.caps[0]),
            is_elastic: springing.abs().lt(self.caps[1]) & self.impedance.gt(L::zero()),
        }
    }
}
