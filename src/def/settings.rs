//! What can be tuned for a whole world.

use talux_scheduler::FloatMode;

use super::{Vector, check_vector};
use crate::base::error::{Error, Result, check};
use crate::base::float::{max, min};
use crate::base::limits::{MAX_COEFFICIENT, MAX_LENGTH_UNIT, MAX_SPEED, MIN_LENGTH_UNIT};

/// The default cap on speed, in m/s.
const USUAL_CAP: f32 = 1000.0;

/// How a world behaves, with `V` as its vector. Each dimension has an alias of it, such as [`Settings`](crate::Settings).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings<V> {
    /// In m/s². Default: −10 along y.
    pub gravity: V,
    /// Whether bodies fall asleep. Turning it off wakes nobody. Default: on.
    pub sleep: bool,
    /// How long a whole island must be slow before it sleeps. Default: 0.5 s.
    pub time_to_sleep: f32,
    /// Whether fast bodies are swept, so that they cannot pass through things. Default: on.
    pub continuous: bool,
    /// Sweeps that push overlaps apart, per substep: 1 to 64. Default: 1.
    pub solver_iterations: u32,
    /// Sweeps that take back the push and solve friction, per substep: 1 to 64. Default: 1.
    pub relax_iterations: u32,
    /// The stiffness of contacts, which is doubled against static and kinematic bodies. At most a quarter of the
    /// substep rate is used. Default: 35 Hz; much stiffer, and a deep pile rings for want of iterations.
    pub contact_hertz: f32,
    /// The damping ratio of contacts. Default: 15.
    pub contact_damping: f32,
    /// From 60 Hz up, joints are rigid. A lower value makes all joints springs of that frequency, as do nets of many
    /// loops at any value. A spring uses at most a quarter of the substep rate. Default: 60 Hz.
    pub joint_hertz: f32,
    /// The damping ratio of those springs. Default: 2.
    pub joint_damping: f32,
    /// The greatest speed at which an overlap is pushed out. Default: 3 m/s.
    pub push_speed: f32,
    /// The overlap that is left alone. Default: 0 m.
    pub allowed_penetration: f32,
    /// The share of a gap that a contact lets close in one substep: above 0, up to 1. Default: 1.
    pub gap_share: f32,
    /// Slower hits do not bounce. Default: 1 m/s.
    pub restitution_threshold: f32,
    /// Slower hits make no event. Default: 1 m/s.
    pub hit_speed: f32,
    /// Whether a manifold is kept while its bodies barely move, or made afresh in every step. Default: kept.
    pub persistent_manifolds: bool,
    /// How far a kept manifold's points may drift before they are dropped: up to 0.02 m. Default: 0.01 m.
    pub manifold_drift: f32,
    /// Whether a manifold has only its deepest point, in place of all its corners. Default: off.
    pub deepest_point_only: bool,
    /// The most that forces, impulses and collisions speed a body up to. A velocity that is set is kept, even if it is
    /// higher. Default: 1000 m/s.
    pub max_speed: f32,
    /// The same for angular speed. Default: 1000 rad/s.
    pub max_angular_speed: f32,
    /// How many of the world's units of length make a metre. Default: 1.
    pub(crate) length_unit: f32,
}

impl<V: Vector> Settings<V> {
    /// Shapes nearer than this, in metres, are in contact: the solver then knows of them before they overlap.
    pub const CONTACT_MARGIN: f32 = 0.02;

    /// From this [`joint_hertz`](Self::joint_hertz) up, joints are rigid.
    pub(crate) const RIGID_HERTZ: f32 = 60.0;

    /// The defaults for a world in which `length_unit` of its lengths make a metre.
    pub fn for_length_unit(length_unit: f32) -> Self {
        FloatMode::apply(|| {
            let usual = Self::default();
            Self {
                gravity: usual.gravity * length_unit,
                push_speed: usual.push_speed * length_unit,
                allowed_penetration: usual.allowed_penetration * length_unit,
                restitution_threshold: usual.restitution_threshold * length_unit,
                hit_speed: usual.hit_speed * length_unit,
                manifold_drift: usual.manifold_drift * length_unit,
                max_speed: usual.max_speed * length_unit,
                length_unit,
                ..usual
            }
        })
    }

    /// How many of the world's units of length make a metre. It is [chosen](crate::WorldBuilder::length_unit) when the
    /// world is built.
    pub fn length_unit(&self) -> f32 {
        self.length_unit
    }

    /// [`CONTACT_MARGIN`](Self::CONTACT_MARGIN) in the world's unit.
    #[inline]
    pub(crate) fn contact_margin(&self) -> f32 {
        Self::CONTACT_MARGIN * self.length_unit
    }

    /// Boxes that are each grown by this much overlap whenever their shapes are in contact. The excess covers rounding.
    #[inline]
    pub(crate) fn box_margin(&self) -> f32 {
        0.55 * self.contact_margin()
    }

    /// The greatest speed along an axis that is accepted. It is never below the default cap.
    #[inline]
    pub(crate) fn speed_limit(&self) -> f32 {
        max(MAX_SPEED, USUAL_CAP * self.length_unit)
    }

    /// The stiffness of contacts and of soft joints in a substep of `h` seconds. One sweep leaves a chain far from solved,
    /// and above about a third of the rate its ringing grows.
    pub(crate) fn hertz_within(&self, h: f32) -> [f32; 2] {
        [self.contact_hertz, self.joint_hertz].map(|hertz| min(hertz, 0.25 / h))
    }

    /// Whether they may replace the `old` ones of a world.
    pub(crate) fn check_change(&self, old: &Self) -> Result<()> {
        self.check()?;
        if self.length_unit != old.length_unit {
            return Err(Error::Invalid(
                "a world keeps the length unit that it was built with; change a copy of its settings",
            ));
        }
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<()> {
        let unit = check("length_unit", self.length_unit, MIN_LENGTH_UNIT, MAX_LENGTH_UNIT)?;
        check_vector("gravity", self.gravity, self.speed_limit())?;
        check("solver_iterations", self.solver_iterations, 1, 64)?;
        check("relax_iterations", self.relax_iterations, 1, 64)?;
        let ranges = [
            ("time_to_sleep", self.time_to_sleep, 0.0, MAX_COEFFICIENT),
            ("contact_hertz", self.contact_hertz, 0.1, MAX_COEFFICIENT),
            ("contact_damping", self.contact_damping, 0.0, MAX_COEFFICIENT),
            ("joint_hertz", self.joint_hertz, 0.1, MAX_COEFFICIENT),
            ("joint_damping", self.joint_damping, 0.0, MAX_COEFFICIENT),
            ("push_speed", self.push_speed, 0.0, MAX_SPEED),
            ("allowed_penetration", self.allowed_penetration, 0.0, unit),
            ("gap_share", self.gap_share, 1e-3, 1.0),
            ("restitution_threshold", self.restitution_threshold, 0.0, MAX_SPEED),
            ("hit_speed", self.hit_speed, 0.0, MAX_SPEED),
            ("manifold_drift", self.manifold_drift, 0.0, self.contact_margin()),
            ("max_speed", self.max_speed, 1e-3 * unit, self.speed_limit()),
            ("max_angular_speed", self.max_angular_speed, 1e-3, MAX_SPEED),
        ];
        ranges.into_iter().try_for_each(|(what, value, min, max)| check(what, value, min, max).map(drop))
    }
}

impl<V: Vector> Default for Settings<V> {
    fn default() -> Self {
        Self {
            gravity: V::DOWN * 10.0,
            sleep: true,
            time_to_sleep: 0.5,
            continuous: true,
            solver_iterations: 1,
            relax_iterations: 1,
            contact_hertz: 35.0,
            contact_damping: 15.0,
            joint_hertz: Self::RIGID_HERTZ,
            joint_damping: 2.0,
            push_speed: 3.0,
            allowed_penetration: 0.0,
            gap_share: 1.0,
            restitution_threshold: 1.0,
            hit_speed: 1.0,
            persistent_manifolds: true,
            manifold_drift: 0.01,
            deepest_point_only: false,
            max_speed: USUAL_CAP,
            max_angular_speed: 1000.0,
            length_unit: 1.0,
        }
    }
}
