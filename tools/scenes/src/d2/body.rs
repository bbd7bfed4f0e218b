//! The bodies of a scene.

use serde::{Deserialize, Serialize};
use talux::{BodyDef, World};

use crate::Shape;
use crate::common::declare_body;
use crate::file::is_default;

declare_body! {
    axes: 2,
    angular_velocity: f32,
    turn: {
        /// How the body is turned, counter-clockwise.
        #[serde(skip_serializing_if = "is_default")]
        angle: f32 = 0.0 => rotation
    },
    own: {
        /// In a contact between dynamic bodies, one of higher dominance is not pushed.
        dominance: i8,
    },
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

    fn for_engine(self) -> talux::MassData {
        talux::MassData::new(self.mass, self.center, self.inertia)
    }
}
