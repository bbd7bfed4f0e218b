//! What the types of the common exports are in three dimensions.

pub use talux::d3 as engine;
use talux::d3::{MassData, Position, Rotation, Vec3};
pub use talux_scenes::d3 as scenes;

use crate::common::input::gets;
use crate::common::rows::vectors;

pub type Vector = Vec3;
/// An angular velocity or a torque.
pub type Spin = Vec3;
/// A character's velocity.
pub type Walk = Vec3;

/// The key of a pose's rotation.
pub const TURN: &str = "rotation";

vectors!(Position: [f64; 3], Vec3: [f32; 3], Rotation: [f32; 4]);

gets! {
    [bool; 3]: |value| value.get::<Vec<bool>>()?.try_into().map_err(|_| value.expected("a list of three"))?;
    MassData: |value| {
        let center = value.entry::<Option<Vec3>>("center")?.unwrap_or_default();
        let rows = <[Vec3; 3]>::try_from(value.entry::<Vec<Vec3>>("inertia")?);
        MassData::new(value.entry("mass")?, center, rows.map_err(|_| "inertia must have three rows")?.map(Into::into))
    };
}
