//! What water and characters do to a body during one step.
//!
//! A force that depends on a body's motion, held for a step, makes a light body overshoot and blow up. The implicit
//! step (M + dt·D) Δv = dt·F does not, and it is the step of a heavier body. So a load lends its body mass while the
//! solver runs. Contacts and joints see that mass too, and a body at rest feels exactly the load's force.

use talux_kernels::d2::body::{Frame, Motion};

use super::bodies::Bodies;
use crate::base::limits::{MAX_MASS, MAX_SPEED};
use crate::d2::math::{Position, Vec2};

/// How many times dt·D a load lends. Only the diagonal of D can be lent, and twice that covers the coupling of moving
/// and turning.
const SAFETY: f64 = 2.0;
/// The most inertia that is lent, in kg·m². Times any angular speed, it is still far from overflowing 32 bits.
const MAX_INERTIA: f64 = 1e24;

/// A force and a torque about the centre of mass, and the mass and inertia that come with them. It is in 64 bits
/// because a density times an area times a speed can overflow 32.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub force: [f64; 2],
    pub torque: f64,
    pub mass: f64,
    pub inertia: f64,
}

impl Load {
    pub fn add(&mut self, other: &Self) {
        self.push(other.force, Vec2::ZERO);
        self.torque += other.torque;
        self.mass += other.mass;
        self.inertia += other.inertia;
    }

    /// Adds a force at `arm` from the centre of mass.
    pub fn push(&mut self, force: [f64; 2], arm: Vec2) {
        self.force = [self.force[0] + force[0], self.force[1] + force[1]];
        self.torque += f64::from(arm.x) * force[1] - f64::from(arm.y) * force[0];
    }

    /// Makes up for forces that fall as the body speeds up: by `mass` and `inertia` times its change of speed per step.
    pub fn steady(&mut self, mass: f64, inertia: f64) {
        self.mass += SAFETY * mass;
        self.inertia += SAFETY * inertia;
    }
}

/// Where a body's centre of mass is, and how it moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Movement {
    pub center: Position,
    pub linear: Vec2,
    pub angular: f32,
}

impl Movement {
    /// The velocity of the body's point that is now at `point`.
    pub fn at(&self, point: Position) -> Vec2 {
        self.linear + (point - self.center).perp() * self.angular
    }
}

/// The columns that a load replaced.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Unloaded {
    frame: Frame,
    acceleration: Motion,
}

impl Bodies {
    pub fn movement(&self, slot: u32) -> Movement {
        let row = self.rows.row(slot);
        let Motion { linear, angular, .. } = self.rows.velocities[row];
        Movement { center: self.rows.centers[row].into(), linear: linear.into(), angular }
    }

    /// Writes a load into a dynamic body's columns. [`remove_load`](Self::remove_load) must follow before the step ends.
    pub fn apply_load(&mut self, slot: u32, load: &Load, dt: f32) -> Unloaded {
        let (row, rows) = (self.rows.row(slot), &mut self.rows);
        let old = Unloaded { frame: rows.frames[row], acceleration: rows.accelerations[row] };
        if *load == Load::default() {
            return old;
        }
        // With the body's own share of the whole mass, so that an inverse of zero stays zero.
        let share = |inverse: f32, lent: f64| 1.0 / (1.0 + f64::from(inverse) * lent);
        let most = f64::from(MAX_SPEED) / f64::from(dt);
        let accelerated = |own: f32, inverse: f32, force: f64, lent: f64| {
            let sum = (f64::from(own) + f64::from(inverse) * force) * share(inverse, lent);
            sum.clamp(-most, most) as f32
        };
        let (Frame { inverse_mass, inverse_inertia, .. }, own) = (old.frame, old.acceleration);
        let free = rows.mobility[row].free;
        let linear =
            |axis: usize| accelerated(own.linear[axis], inverse_mass, load.force[axis], load.mass) * free[axis];
        let angular = accelerated(own.angular, inverse_inertia, load.torque, load.inertia);
        rows.accelerations[row] = Motion { linear: [linear(0), linear(1)], angular, ..own };

        let heavier = |inverse: f32, lent: f64| (f64::from(inverse) * share(inverse, lent)) as f32;
        rows.frames[row].inverse_mass = heavier(inverse_mass, load.mass.min(MAX_MASS.into()));
        rows.frames[row].inverse_inertia = heavier(inverse_inertia, load.inertia.min(MAX_INERTIA));
        rows.velocities[row].inverse_mass = rows.frames[row].inverse_mass;
        old
    }

    pub fn remove_load(&mut self, slot: u32, Unloaded { frame, acceleration }: Unloaded) {
        let (row, rows) = (self.rows.row(slot), &mut self.rows);
        (rows.frames[row].inverse_mass, rows.frames[row].inverse_inertia) = (frame.inverse_mass, frame.inverse_inertia);
        (rows.velocities[row].inverse_mass, rows.accelerations[row]) = (frame.inverse_mass, acceleration);
    }
}
