//! The bodies of a scene.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};
use talux::d3::{BodyDef, World};

use super::Shape;
use crate::common::declare_body;
use crate::file::is_default;

declare_body! {
    axes: 3,
    angular_velocity: [f32; 3],
    turn: {
        /// From the body's frame to the world's, as a unit quaternion `[x, y, z, w]`. A file's is normalised.
        #[serde(deserialize_with = "unit_quaternion", skip_serializing_if = "is_identity")]
        rotation: [f32; 4] = IDENTITY => rotation
    },
    own: {
        /// Whether the body is kept from moving along the world's z axis.
        lock_z: bool,
        /// Whether the body is kept from turning about the world's x, y and z axes.
        rotation_locks: [bool; 3],
    },
}

pub(super) const IDENTITY: [f32; 4] = [0.0, 0.0, 0.0, 1.0];

/// A quaternion that is normalised on reading.
#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub(super) struct Turn(#[serde(deserialize_with = "unit_quaternion")] pub [f32; 4]);

fn is_identity(rotation: &[f32; 4]) -> bool {
    *rotation == IDENTITY
}

fn unit_quaternion<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[f32; 4], D::Error> {
    let parts = <[f64; 4]>::deserialize(deserializer)?;
    // Dividing by the largest part first keeps the squares from overflowing or vanishing.
    let largest = parts.iter().fold(0.0, |largest, part| part.abs().max(largest));
    if largest == 0.0 {
        return Err(D::Error::custom("a quaternion of zeros is no rotation; for no turn at all, write [0, 0, 0, 1]"));
    }
    let scaled = parts.map(|part| part / largest);
    let length = scaled.iter().map(|part| part * part).sum::<f64>().sqrt();
    // One that is off by rounding alone is kept as it is, so that a written scene reads back with the same bits.
    let is_unit = (length * largest - 1.0).abs() <= 2.0 * f64::from(f32::EPSILON);
    Ok(if is_unit { parts } else { scaled.map(|part| part / length) }.map(|part| part as f32))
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
    pub center: [f32; 3],
    /// The rows of the inertia tensor, about that centre and in the body's axes.
    pub inertia: [[f32; 3]; 3],
}

impl MassData {
    /// Mass data from a mass, a centre of mass, and the inertia tensor about that centre.
    pub fn new(mass: f32, center: [f32; 3], inertia: [[f32; 3]; 3]) -> Self {
        Self { mass, center, inertia }
    }

    fn for_engine(self) -> talux::d3::MassData {
        talux::d3::MassData::new(self.mass, self.center, self.inertia)
    }
}
