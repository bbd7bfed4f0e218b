//! What a body starts as.

use super::{Settings, check_pose, check_velocity};
use crate::base::error::Result;
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::def::{BodyType, body_def_methods, check_body_rates, setters};

/// The speed under which a body may sleep unless it is given another, in m/s.
const SLEEP_SPEED: f32 = 0.05;

/// A body's properties that the user sets and a step never changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BodyTraits {
    pub kind: BodyType,
    pub enabled: bool,
    pub bullet: bool,
    pub can_sleep: bool,
    pub lock_x: bool,
    pub lock_y: bool,
    pub lock_z: bool,
    pub rotation_locks: [bool; 3],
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

    pub fn locks(&self) -> [bool; 3] {
        [self.lock_x, self.lock_y, self.lock_z]
    }
}

/// Describes a body for [`World::create_body`](crate::d3::World::create_body).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BodyDef {
    pub(crate) traits: BodyTraits,
    pub(crate) pose: Pose,
    pub(crate) velocity: Vec3,
    pub(crate) angular_velocity: Vec3,
    pub(crate) asleep: bool,
    pub(crate) sleep_speed: Option<f32>,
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
            lock_z: false,
            rotation_locks: [false; 3],
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            sleep_speed: SLEEP_SPEED,
            user_data: 0,
        };
        Self {
            traits,
            pose: Pose::default(),
            velocity: Vec3::ZERO,
            angular_velocity: Vec3::ZERO,
            asleep: false,
            sleep_speed: None,
        }
    }

    body_def_methods!(Position, Vec3);

    setters! {
        /// How the body is turned: a [`Rotation`], or a quaternion as `[x, y, z, w]`.
        rotation: impl Into<Rotation> => pose.rotation;
        /// About the world's axes, by the right hand, in rad/s.
        angular_velocity: impl Into<Vec3> => angular_velocity;
        /// Checks the path that the body has taken against moving bodies too, and not only against static ones. Without
        /// that it still meets every body that lies ahead of it when a step starts.
        bullet: bool => traits.bullet;
        /// Stops the body from moving along the world's z axis.
        lock_z: bool => traits.lock_z;
        /// Stops the body from turning about the world's x, y or z axis. `[true, false, true]` keeps it upright.
        rotation_locks: [bool; 3] => traits.rotation_locks;
        /// The body may sleep while no point of it is faster than this. Default: 0.05 m/s.
        sleep_speed: f32 => sleep_speed;
    }

    /// Stops the body from turning about any axis.
    #[must_use]
    pub fn fixed_rotation(self, fixed_rotation: bool) -> Self {
        self.rotation_locks([fixed_rotation; 3])
    }

    /// Checks it, and fills in what follows from the world's unit.
    pub(crate) fn checked(mut self, settings: &Settings) -> Result<Self> {
        self.traits.sleep_speed = self.sleep_speed.unwrap_or(SLEEP_SPEED * settings.length_unit);
        self.traits.check()?;
        check_velocity(self.velocity, self.angular_velocity, settings)?;
        Ok(Self { pose: check_pose(self.pose)?, ..self })
    }
}

impl Default for BodyDef {
    fn default() -> Self {
        Self::dynamic()
    }
}
