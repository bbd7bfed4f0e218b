//! The spring, the motor and the limits of one axis, or of two that act as a vector.

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};

use super::ends::{load, store};
use super::record::axis_quads;
use super::{Joint, Params, Part};
use crate::d2::math::Vec2;
use crate::lanes::{Floats, Lanes, Mask};
use crate::view::{View, ViewMut};

/// An [`Axis`](super::Axis) during a step. Forces have become impulses over a substep.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct AxisScratch {
    /// Of the spring, the motor and the limits.
    impulses: [Floats; 3],
    motor_speed: Floats,
    motor_most: Floats,
    limits: [Floats; 2],
    // Only the push sweep reads the rest.
    spring_rate: Floats,
    spring_scale: Floats,
    spring_target: Floats,
    spring_most: Floats,
}

const SPRING: usize = 0;
const MOTOR: usize = 1;
const LIMIT: usize = 2;

/// Where an axis stands, while it is being solved.
#[derive(Clone, Copy)]
pub(super) struct Coordinate<L> {
    pub position: L,
    pub speed: L,
    /// The effective mass, and its inverse.
    pub mass: L,
    pub response: L,
}

impl AxisScratch {
    /// Reads the joints' axis number `index`.
    #[inline(always)]
    pub fn prepare<L: Lanes>(&mut self, part: &Part<'_>, joints: View<'_, Joint>, index: usize) {
        let (at, h, [spring, drive, forces]) = (part.at, L::splat(part.params.h), axis_quads(index));
        // Like `Softness::new`, whose spring acts where the substep will end. That is what keeps a stiff one stable, but
        // it also adds damping, so a spring that is slow beside the substep looks only a little way ahead.
        let [hertz, damping, target, max_force] = joints.gather_field::<L>(spring, part.ids, at);
        let omega = hertz * L::splat(TAU);
        let ahead = (L::splat(2.0) * h * omega).min(L::one());
        let drag = damping + damping + ahead * h * omega;
        let grip = h * omega * drag;
        (omega * drag.inverse_or_zero()).store(&mut self.spring_rate, at);
        (grip / (L::one() + grip)).store(&mut self.spring_scale, at);
        target.store(&mut self.spring_target, at);
        (max_force * h).store(&mut self.spring_most, at);

        let [speed, max_force, lower, upper] = joints.gather_field::<L>(drive, part.ids, at);
        speed.store(&mut self.motor_speed, at);
        (max_force * h).store(&mut self.motor_most, at);
        store([lower, upper], &mut self.limits, at);

        let [spring, motor, limit, _] = joints.gather_field::<L>(forces, part.ids, at);
        let warm = L::splat(part.params.warm_start);
        store([spring * warm, motor * warm, limit * warm], &mut self.impulses, at);
    }

    /// Writes the forces of the joints' axis number `index`.
    #[inline(always)]
    pub fn store<L: Lanes>(&self, part: &Part<'_>, joints: ViewMut<'_, Joint>, index: usize) {
        let ([spring, motor, limit], rate) = (load::<L, 3>(&self.impulses, part.at), L::splat(1.0 / part.params.h));
        let forces = [spring * rate, motor * rate, limit * rate, L::zero()];
        joints.scatter_field(axis_quads(index)[2], part.ids, part.at, forces);
    }

    /// The whole impulse along the axis.
    #[inline(always)]
    pub fn impulse<L: Lanes>(&self, at: usize) -> L {
        let [spring, motor, limit] = load::<L, 3>(&self.impulses, at);
        spring + motor + limit
    }

    /// Stores a new impulse, and returns the change.
    #[inline(always)]
    fn replace<L: Lanes>(&mut self, which: usize, new: L, at: usize) -> L {
        let old = L::load(&self.impulses[which], at);
        new.store(&mut self.impulses[which], at);
        new - old
    }

    /// Solves the spring, the motor and then the limits, which so have the last word. Returns the change of impulse.
    ///
    /// A spring is a real force, settled before positions move; solving it again in relax would damp it twice.
    #[inline(always)]
    pub fn solve<L: Lanes>(&mut self, axis: Coordinate<L>, params: &Params, pushing: bool, at: usize) -> L {
        let Coordinate { position, speed, mass, response } = axis;
        let old: [L; 3] = load(&self.impulses, at);
        // The impulse that would stop it. Each stage waits for the one before, so all that can be is worked out beside them.
        let (mut stopping, share, mut change) = (-mass * speed, mass * response, L::zero());
        let grip = L::load(&self.spring_scale, at);
        let is_sprung = grip.gt(L::zero()) | old[SPRING].abs().gt(L::zero());
        if pushing && is_sprung.any() {
            let pull = L::load(&self.spring_rate, at) * (position - L::load(&self.spring_target, at));
            let (new, most) = (grip * ((old[SPRING] - mass * pull) + stopping), L::load(&self.spring_most, at));
            change = self.replace(SPRING, L::select(is_sprung, new.clamp(-most, most), old[SPRING]), at);
            stopping = L::select(is_sprung, stopping - share * change, stopping);
        }

        // A gap may close within the substep and no further, so that no speed jumps a limit. Past it, or between equal
        // limits, the limit is a stiff spring.
        let [lower, upper] = load::<L, 2>(&self.limits, at);
        let (apart, errors) = (lower.lt(upper), [position - lower, position - upper]);
        let open = [apart & errors[0].gt(L::zero()), apart & errors[1].lt(L::zero())];
        let (rate, scale) = if pushing { (params.softness.rate, params.softness.scale) } else { (0.0, 1.0) };
        let mut biases = errors;
        for end in 0..2 {
            biases[end] = errors[end] * L::select(open[end], L::splat(1.0 / params.h), L::splat(rate));
        }

        // The motor aims for no more than the limits allow, or a strong one would force its way through their spring.
        let aim = L::load(&self.motor_speed, at).clamp(-biases[0], -biases[1]);
        let most = L::load(&self.motor_most, at);
        let driven = self.replace(MOTOR, ((old[MOTOR] + mass * aim) + stopping).clamp(-most, most), at);

        // At most one limit pushes, so one signed impulse serves both.
        let mut wanted = biases;
        for end in 0..2 {
            let scale = L::select(open[end], L::one(), L::splat(scale));
            wanted[end] = scale * ((old[LIMIT] - mass * biases[end]) + stopping) - scale * share * driven;
        }
        (change + driven) + self.replace(LIMIT, wanted[0].max(L::zero()) + wanted[1].min(L::zero()), at)
    }
}

/// Two axes whose spring and motor are each one vector, capped in length.
pub(super) struct Plane<L> {
    pub x: Coordinate<L>,
    /// Its mass is what is left when `x` is held.
    pub y: Coordinate<L>,
    /// The speed along one for a unit impulse along the other.
    pub coupling: L,
}

impl<L: Lanes> Plane<L> {
    /// The impulse that takes `speed` away.
    #[inline(always)]
    fn stopping(&self, speed: Vec2<L>) -> Vec2<L> {
        let share = self.coupling * self.x.mass;
        let y = (share * speed.x - speed.y) * self.y.mass;
        Vec2::new(-(speed.x * self.x.mass) - share * y, y)
    }

    /// Like [`AxisScratch::solve`].
    #[inline(always)]
    pub fn solve(&self, x: &mut AxisScratch, y: &mut AxisScratch, pushing: bool, at: usize) -> Vec2<L> {
        let mut speed = Vec2::new(self.x.speed, self.y.speed);
        let mut change = Vec2::zero();
        if pushing {
            let old = vector(&x.impulses[SPRING], &y.impulses[SPRING], at);
            let error = Vec2::new(self.x.position, self.y.position) - vector(&x.spring_target, &y.spring_target, at);
            let new = (old + self.stopping(speed + error * L::load(&x.spring_rate, at))) * L::load(&x.spring_scale, at);
            let new = capped(new, L::load(&x.spring_most, at));
            change = Vec2::new(x.replace(SPRING, new.x, at), y.replace(SPRING, new.y, at));
            let own = change.scale(Vec2::new(self.x.response, self.y.response));
            speed = speed + own + Vec2::new(change.y, change.x) * self.coupling;
        }
        let old = vector(&x.impulses[MOTOR], &y.impulses[MOTOR], at);
        let new = old + self.stopping(speed - vector(&x.motor_speed, &y.motor_speed, at));
        let new = capped(new, L::load(&x.motor_most, at));
        change + Vec2::new(x.replace(MOTOR, new.x, at), y.replace(MOTOR, new.y, at))
    }
}

#[inline(always)]
fn vector<L: Lanes>(x: &Floats, y: &Floats, at: usize) -> Vec2<L> {
    Vec2::new(L::load(x, at), L::load(y, at))
}

#[inline(always)]
fn capped<L: Lanes>(vector: Vec2<L>, most: L) -> Vec2<L> {
    let length = vector.length();
    vector * L::select(length.gt(most), most / length, L::one())
}
