//! One scalar constraint of an assembly.

use super::body::Body;
use super::factor::{Triple, add, dot, scaled};
use super::order::Order;

/// What sets a row's bounds.
#[derive(Clone, Copy, Default)]
pub(super) enum Bound {
    /// They are given.
    #[default]
    Fixed,
    /// They are `coefficient` times the impulse of the `points` rows that start `back` rows before it, or `least`.
    Friction { back: u8, points: u8, coefficient: f32, least: f64 },
    /// It and the next row are a vector, of at most this length.
    Disc(f64),
}

/// One scalar constraint: `speed + softness · impulse = target`, unless the impulse is at a bound.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct JacobianRow {
    pub(super) bodies: [u32; 2],
    /// The matrix block that couples them, if both are dynamic.
    pub(super) block: u32,
    /// Its speed for each body's velocity.
    pub(super) jacobian: [Triple; 2],
    pub(super) target: f64,
    pub(super) softness: f64,
    /// The inverse of `softness`.
    pub(super) stiffness: f64,
    pub(super) bounds: [f64; 2],
    pub(super) bound: Bound,
    pub(super) impulse: f64,
    /// The impulse with which the substep before ended.
    pub(super) earlier: f64,
    /// The impulse that is put aside during impacts.
    pub(super) saved: f64,
    /// Its impulse before a solve that may be taken back.
    pub(super) unsolved: f64,
    /// Turns its speed into a linear one: the assembly's size for an angle, and otherwise one.
    pub(super) lever: f64,
    /// The speed that it lacks.
    pub(super) lack: f64,
    /// What a unit impulse would take from that, if nothing else held its bodies.
    pub(super) compliance: f64,
    /// How a whole step changes its impulse, and its speed.
    pub(super) change: f64,
    pub(super) gain: f64,
    /// Whether it is between its bounds, and whether the present factors have it so.
    pub(super) free: bool,
    pub(super) factored: bool,
}

impl JacobianRow {
    #[inline(always)]
    pub(super) fn speed(&self, bodies: &[Body]) -> f64 {
        self.along(bodies, |body| body.velocity)
    }

    /// Its speed if the bodies had another velocity.
    #[inline(always)]
    pub(super) fn along(&self, bodies: &[Body], velocity: impl Fn(&Body) -> Triple) -> f64 {
        dot(self.jacobian[0], velocity(&bodies[self.bodies[0] as usize]))
            + dot(self.jacobian[1], velocity(&bodies[self.bodies[1] as usize]))
    }

    #[inline(always)]
    pub(super) fn lack(&self, bodies: &[Body]) -> f64 {
        self.target - self.speed(bodies) - self.softness * self.impulse
    }

    /// The speed that a unit impulse along it gives it, if nothing else holds its bodies.
    #[inline(always)]
    pub(super) fn response(&self, bodies: &[Body]) -> f64 {
        let side = |side: usize| {
            dot(self.jacobian[side], scaled(self.jacobian[side], bodies[self.bodies[side] as usize].inverse))
        };
        side(0) + side(1)
    }

    /// Gives the bodies an impulse along it.
    #[inline(always)]
    pub(super) fn push(&self, bodies: &mut [Body], impulse: f64) {
        for (body, jacobian) in self.bodies.into_iter().zip(self.jacobian) {
            let body = &mut bodies[body as usize];
            add(&mut body.velocity, scaled(jacobian, body.inverse), impulse);
        }
    }

    /// Whether its impulse can have no other value, like the friction of a contact that is open. A solve passes over it.
    #[inline(always)]
    pub(super) fn is_pinned(&self) -> bool {
        (self.bounds[0] == self.impulse) & (self.bounds[1] == self.impulse)
    }

    /// Whether it has no bounds, like most of a joint's rows. It is then always free.
    #[inline(always)]
    pub(super) fn is_unbounded(&self) -> bool {
        self.bounds[0] == -f64::MAX && self.bounds[1] == f64::MAX
    }

    /// Takes it into a solve, or back into one with new bounds, and returns its error of speed. The velocities say little
    /// then, since a row is so stiff, so whether it is free goes by what a sweep would do.
    #[inline(always)]
    pub(super) fn enter(&mut self, bodies: &[Body]) -> f64 {
        if self.is_unbounded() {
            (self.lack, self.free, self.change) = (self.lack(bodies), true, 0.0);
            return self.lack.abs() * self.lever;
        }
        if self.is_pinned() {
            (self.free, self.change) = (false, 0.0);
            return 0.0;
        }
        (self.lack, self.compliance) = (self.lack(bodies), self.response(bodies) + self.softness);
        self.classify(self.compliance)
    }

    /// Says whether it is free, or else what takes it to its bound, if each unit of impulse makes up `give` of its lack.
    /// Returns its error of speed.
    #[inline(always)]
    pub(super) fn classify(&mut self, give: f64) -> f64 {
        if self.is_unbounded() {
            self.change = 0.0;
            return self.lack.abs() * self.lever;
        }
        let [down, up] = [self.bounds[0] - self.impulse, self.bounds[1] - self.impulse];
        let (is_above, is_below) = (down * give < self.lack, self.lack < up * give);
        self.free = is_above & is_below;
        self.change = if is_below { 0.0 } else { up };
        self.change = if is_above { self.change } else { down };
        self.lack.at_least(down * self.compliance).at_most(up * self.compliance).abs() * self.lever
    }

    /// Whether, as it was last classified, the next step of a solve may change its impulse.
    #[inline(always)]
    pub(super) fn acts(&self) -> bool {
        self.free | (self.change != 0.0)
    }

    /// Whether it is the friction of a contact whose only point is the row before it.
    #[inline(always)]
    pub(super) fn is_friction_of_one_point(&self) -> bool {
        matches!(self.bound, Bound::Friction { back: 1, .. })
    }

    /// Satisfies it as nearly as its bounds allow, as if no other row held its bodies.
    #[inline(always)]
    pub(super) fn solve_alone(&mut self, bodies: &mut [Body]) {
        let impulse = self.bounded(self.impulse + self.lack(bodies) / (self.response(bodies) + self.softness));
        self.push(bodies, impulse - self.impulse);
        self.impulse = impulse;
    }

    pub(super) fn set_softness(&mut self, softness: f64) {
        (self.softness, self.stiffness) = (softness, 1.0 / softness);
    }

    /// Keeps its impulse as it is.
    pub(super) fn freeze(&mut self) {
        (self.bounds, self.bound) = ([self.impulse; 2], Bound::Fixed);
    }

    #[inline(always)]
    pub(super) fn bounded(&self, impulse: f64) -> f64 {
        impulse.at_least(self.bounds[0]).at_most(self.bounds[1])
    }

    #[inline(always)]
    pub(super) fn nearer_bound(&self, impulse: f64) -> f64 {
        self.bounds[usize::from(impulse - self.bounds[0] > self.bounds[1] - impulse)]
    }
}
