//! Velocities, impulses and forces that come from outside a step.

use super::Store;
use crate::base::error::Result;
use crate::base::limits::MAX_FORCE;
use crate::d2::math::{Pose, Position, Rotation, Vec2};

/// A target nearer than this, in metres or radians, has been reached. Chasing rounding errors would prevent sleep.
const ARRIVED: f32 = 1e-6;

/// A force or an impulse, with its moment about a body's centre of mass. No sum of accepted ones overflows 64 bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wrench {
    pub linear: [f64; 2],
    pub angular: f64,
}

impl Wrench {
    pub fn new(linear: Vec2, angular: f32) -> Self {
        Self { linear: [linear.x.into(), linear.y.into()], angular: angular.into() }
    }

    /// Adds `size` times `direction`, acting at `arm` from the centre of mass.
    pub fn add(&mut self, direction: Vec2, size: f64, arm: Vec2) {
        let [x, y] = [f64::from(direction.x) * size, f64::from(direction.y) * size];
        self.linear = [self.linear[0] + x, self.linear[1] + y];
        self.angular += f64::from(arm.x) * y - f64::from(arm.y) * x;
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { linear: self.linear.map(|part| part * factor), angular: self.angular * factor }
    }
}

/// The angle of a rotation. Up to a tangent of 0.2, five terms of Gregory's series are exact in 32 bits and far quicker.
#[inline]
fn likely_small_angle(rotation: Rotation) -> f32 {
    if rotation.sin.abs() > 0.2 * rotation.cos {
        return rotation.angle();
    }
    let tangent = rotation.sin / rotation.cos;
    let square = tangent * tangent;
    tangent * (1.0 - square * (1.0 / 3.0 - square * (1.0 / 5.0 - square * (1.0 / 7.0 - square * (1.0 / 9.0)))))
}

impl Store {
    /// Whether forces and impulses move a body.
    pub fn yields(&self, body: u32) -> bool {
        self.bodies.is_dynamic(body) && self.bodies.info[body as usize].traits.enabled
    }

    #[inline]
    pub fn velocity(&self, body: u32) -> (Vec2, f32) {
        let velocity = &self.bodies.rows.velocities[self.bodies.rows.row(body)];
        (velocity.linear.into(), velocity.angular)
    }

    /// The velocity of the point of a body that is at `point`.
    pub fn velocity_at(&self, body: u32, point: Position) -> Vec2 {
        let (linear, angular) = self.velocity(body);
        linear + (point - self.bodies.center_pose(body).position).perp() * angular
    }

    /// Sets a velocity, as far as the body's locks allow, and stirs the body if that changes it.
    #[inline]
    pub fn set_velocity(&mut self, body: u32, linear: Vec2, angular: f32) {
        if self.velocity(body) != (linear, angular) {
            self.allow(body, Wrench::new(linear, angular));
            self.change_velocity(body, Wrench::new(linear, angular));
        }
    }

    #[inline]
    fn change_velocity(&mut self, body: u32, wanted: Wrench) {
        let info = &self.bodies.info[body as usize];
        let unless = |locked: bool, speed: f64| if locked { 0.0 } else { speed };
        let free = Wrench {
            linear: [unless(info.traits.lock_x, wanted.linear[0]), unless(info.traits.lock_y, wanted.linear[1])],
            angular: unless(info.traits.fixed_rotation, wanted.angular),
        };
        let (linear, angular) = self.capped(body, free);
        if info.can_move() && self.velocity(body) != (linear, angular) {
            self.stir_quickly(body);
            let row = self.bodies.rows.row(body);
            let velocity = &mut self.bodies.rows.velocities[row];
            (velocity.linear, velocity.angular) = (linear.into(), angular);
        }
    }

    /// Sets the velocity that takes a body's origin to `target` in `dt` seconds, turning the shorter way.
    #[inline]
    pub fn aim_at(&mut self, body: u32, target: Pose, dt: f32) {
        let now = self.bodies.center_pose(body);
        let Rotation { cos, sin } = now.rotation.inverse() * target.rotation;
        let turn = if cos > 0.0 && sin.abs() < ARRIVED { 0.0 } else { likely_small_angle(Rotation { cos, sin }) };
        let offset = target.to_world(self.bodies.local_center(body)) - now.position;
        let arrived = ARRIVED * self.settings.length_unit;
        let offset = if offset.dot(offset) < arrived * arrived { Vec2::ZERO } else { offset };
        let wanted = Wrench::new(offset, turn).scaled(1.0 / f64::from(dt));
        self.allow(body, wanted);
        self.change_velocity(body, wanted);
    }

    pub fn add_impulse(&mut self, body: u32, impulse: Wrench) {
        if impulse == Wrench::default() || !self.yields(body) {
            return;
        }
        let (frame, (linear, angular)) = (self.bodies.rows.frames[self.bodies.rows.row(body)], self.velocity(body));
        let after = |speed: f32, impulse: f64, inverse: f32| f64::from(speed) + impulse * f64::from(inverse);
        let [x, y] = impulse.linear;
        let linear = [after(linear.x, x, frame.inverse_mass), after(linear.y, y, frame.inverse_mass)];
        self.change_velocity(body, Wrench { linear, angular: after(angular, impulse.angular, frame.inverse_inertia) });
    }

    /// Makes room for forces on `more` bodies.
    pub fn reserve_forces(&mut self, more: usize) -> Result<()> {
        let forced = &mut self.bodies.forced;
        // A body is listed again whenever its force comes back from zero.
        if forced.len() > self.bodies.slots.generations.len() {
            forced.sort_unstable();
            forced.dedup();
        }
        forced.reserve(forced.len() + more)
    }

    /// Adds a force until the end of the next step, and returns whether the body feels it. It wakes nothing.
    pub fn add_force(&mut self, body: u32, force: Wrench) -> bool {
        if force == Wrench::default() || !self.yields(body) {
            return false;
        }
        let info = &mut self.bodies.info[body as usize];
        if (info.force, info.torque) == (Vec2::ZERO, 0.0) {
            self.bodies.forced.push(body);
        }
        let sum = |old: f32, more: f64| (f64::from(old) + more).clamp((-MAX_FORCE).into(), MAX_FORCE.into()) as f32;
        info.force = Vec2::new(sum(info.force.x, force.linear[0]), sum(info.force.y, force.linear[1]));
        info.torque = sum(info.torque, force.angular);
        self.bodies.derive_acceleration(body, self.settings.gravity);
        true
    }

    pub fn clear_forces(&mut self, body: u32) {
        let info = &mut self.bodies.info[body as usize];
        (info.force, info.torque) = (Vec2::ZERO, 0.0);
        self.bodies.derive_acceleration(body, self.settings.gravity);
    }
}
