//! The bodies of a scene.

use serde::{Deserialize, Serialize};

use crate::Shape;
use crate::file::is_default;

/// What moves a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing.
    Static,
    /// Its own velocity, whatever is in the way.
    Kinematic,
    /// Gravity, contacts and joints.
    #[default]
    Dynamic,
}

/// A rigid body and its shapes.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Body {
    /// Shown in reports and errors; joints may refer to it.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    /// What moves the body.
    #[serde(rename = "type", skip_serializing_if = "is_default")]
    pub kind: BodyKind,
    /// Where the body's origin is.
    #[serde(skip_serializing_if = "is_default")]
    pub position: [f64; 2],
    /// How the body is turned, counter-clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub angle: f32,
    /// The velocity of the centre of mass.
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: [f32; 2],
    /// The rate of turning, counter-clockwise.
    #[serde(skip_serializing_if = "is_default")]
    pub angular_velocity: f32,
    /// Whether the body is swept against moving bodies as well as static ones.
    #[serde(skip_serializing_if = "is_default")]
    pub bullet: bool,
    /// Whether the body starts asleep.
    #[serde(skip_serializing_if = "is_default")]
    pub asleep: bool,
    /// Whether the body is kept from turning.
    #[serde(skip_serializing_if = "is_default")]
    pub fixed_rotation: bool,
    /// Whether the body is kept from moving along the world's x axis.
    #[serde(skip_serializing_if = "is_default")]
    pub lock_x: bool,
    /// Whether the body is kept from moving along the world's y axis.
    #[serde(skip_serializing_if = "is_default")]
    pub lock_y: bool,
    /// Whether the body takes part in the simulation.
    #[serde(skip_serializing_if = "is_true")]
    pub enabled: bool,
    /// Whether the body may fall asleep.
    #[serde(skip_serializing_if = "is_true")]
    pub can_sleep: bool,
    /// The speed under which it may, if not the engine's default.
    #[serde(skip_serializing_if = "is_default")]
    pub sleep_speed: Option<f32>,
    /// In a contact between dynamic bodies, one of higher dominance is not pushed.
    #[serde(skip_serializing_if = "is_default")]
    pub dominance: i8,
    /// The rate at which velocity decays, per second.
    #[serde(skip_serializing_if = "is_default")]
    pub linear_damping: f32,
    /// The rate at which angular velocity decays, per second.
    #[serde(skip_serializing_if = "is_default")]
    pub angular_damping: f32,
    /// Multiplies gravity for this body.
    #[serde(skip_serializing_if = "is_one")]
    pub gravity_scale: f32,
    /// The mass, if not that of the shapes.
    #[serde(skip_serializing_if = "is_default")]
    pub mass_data: Option<MassData>,
    /// Any number of the user's.
    #[serde(skip_serializing_if = "is_default")]
    pub user_data: u64,
    /// The shapes, in the body's frame.
    #[serde(skip_serializing_if = "is_default")]
    pub shapes: Vec<Shape>,
}

impl Body {
    /// A body at rest.
    pub fn new(kind: BodyKind, position: [f64; 2], shapes: impl IntoIterator<Item = Shape>) -> Self {
        Self { kind, position, shapes: shapes.into_iter().collect(), ..Self::default() }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self {
            name: None,
            kind: BodyKind::default(),
            position: [0.0; 2],
            angle: 0.0,
            velocity: [0.0; 2],
            angular_velocity: 0.0,
            bullet: false,
            asleep: false,
            fixed_rotation: false,
            lock_x: false,
            lock_y: false,
            enabled: true,
            can_sleep: true,
            sleep_speed: None,
            dominance: 0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            mass_data: None,
            user_data: 0,
            shapes: Vec::new(),
        }
    }
}

fn is_true(value: &bool) -> bool {
    *value
}

fn is_one(value: &f32) -> bool {
    *value == 1.0
}

/// A body's mass, given in place of that of its shapes.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MassData {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    #[serde(default, skip_serializing_if = "is_default")]
    pub center: [f32; 2],
    /// The rotational inertia about that centre.
    pub inertia: f32,
}

impl MassData {
    /// Mass data from a mass, a centre of mass, and the inertia about that centre.
    pub fn new(mass: f32, center: [f32; 2], inertia: f32) -> Self {
        Self { mass, center, inertia }
    }
}
