//! What a body starts as.

use super::{BodyType, Settings, check_pose, check_vector, setters};
use crate::base::error::{Result, check};
use crate::base::limits::MAX_SPEED;
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::def::{body_def_methods, check_body_rates};

/// A body's properties that the user sets and a step never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyTraits {
    pub kind: BodyType,
    pub enabled: bool,
    pub bullet: bool,
    pub can_sleep: bool,
    pub lock_x: bool,
    pub lock_y: bool,
    pub fixed_rotation: bool,
    pub dominance: i8,
    pub linear_damping: f32,
    pub angular_damping: f32,
    pub gravity_scale: f32,
    pub sleep_speed: f32,
    pub user_data: u64,
}

impl BodyTraits {
    pub fn check(&self) -> Result<()> {
        check_body_rates([self.linear_damping, self.angular_damping], self.gravity_scale, self.sleep_speed)
    }

    /// Whether the plain contact kernels cannot solve this body.
    pub fn is_special(&self) -> bool {
        self.lock_x || self.lock_y || self.dominance != 0
    }
}

/// Describes a body for [`World::create_body`](crate::World::create_body).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    pub(crate) traits: BodyTraits,
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec2,
    pub(crate) angular_velocity: f32,
    pub(crate) asleep: bool,
    /// Whether the sleep speed was given. If not, it is in metres, whatever the world's unit.
    pub(crate) sleep_speed_given: bool,
}

impl BodyDef {
    /// A body of this type, at rest at the origin.
    pub fn new(kind: BodyType) -> Self {
        let traits = BodyTraits {
            kind,
            enabled: true,
            bullet: false,
            can_sleep: true,
            lock_x: false,
            lock_y: false,
            fixed_rotation: false,
            dominance: 0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            sleep_speed: 0.05,
            user_data: 0,
        };
        Self {
            traits,
            pose: Pose::default(),
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            asleep: false,
            sleep_speed_given: false,
        }
    }

    body_def_methods!(Position, Vec2);

    setters! {
        /// How the body is turned: a [`Rotation`], or an angle in radians.
        rotation: impl Into<Rotation> => pose.rotation;
        /// Counter-clockwise, in rad/s.
        angular_velocity: f32 => angular_velocity;
        /// Sweeps the body against all others in every step, whatever its speed. No fast body passes through another
        /// for the lack of it.
        bullet: bool => traits.bullet;
        /// Stops the body from turning.
        fixed_rotation: bool => traits.fixed_rotation;
        /// In a contact between dynamic bodies, one of higher dominance is not pushed. Default: 0.
        dominance: i8 => traits.dominance;
    }

    /// The body may sleep while no point of it is faster than this. Default: 0.05 m/s.
    #[must_use]
    pub fn sleep_speed(self, sleep_speed: f32) -> Self {
        Self { traits: BodyTraits { sleep_speed, ..self.traits }, sleep_speed_given: true, ..self }
    }

    /// Its traits in a world with these settings.
    pub(crate) fn traits_in(&self, settings: &Settings) -> BodyTraits {
        let scale = if self.sleep_speed_given { 1.0 } else { settings.length_unit };
        BodyTraits { sleep_speed: self.traits.sleep_speed * scale, ..self.traits }
    }

    pub(crate) fn check(&self, settings: &Settings) -> Result<()> {
        check_pose(self.pose)?;
        check_vector("the velocity", self.velocity, settings.speed_limit())?;
        check("the angular velocity", self.angular_velocity, -MAX_SPEED, MAX_SPEED)?;
        self.traits.check()
    }
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::dynamic()
    }
}
