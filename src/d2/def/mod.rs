//! Plain descriptions of things to make: cheap to copy, and checked when they are used.

mod body;
mod capacities;
mod chain;
mod character;
mod field;
mod particle;
mod query;
mod settings;
mod shape;
mod water;

use crate::base::error::{Result, check};
use crate::base::limits::MAX_POSITION;
use crate::d2::math::{Pose, Vec2};
pub(crate) use body::BodyTraits;
pub use body::{BodyDef, BodyType};
pub use capacities::Capacities;
pub(crate) use capacities::require_room;
pub use chain::ChainDef;
pub use character::{CharacterDef, CharacterSettings};
pub(crate) use character::{SKIN, capsule, unit_up};
pub use field::{Explosion, Wind};
pub(crate) use particle::check_particle_position;
pub use particle::{ParticleDef, ParticleMaterial, ParticleSettings};
pub use query::{QueryFilter, Ray};
pub(crate) use query::{check_position, check_region, check_translation};
pub use settings::Settings;
pub(crate) use shape::Sides;
pub use shape::{Filter, Material, ShapeDef};
pub use water::WaterDef;

/// Accepts a vector whose components are at most `limit` in size.
#[inline]
pub(crate) fn check_vector(what: &'static str, vector: Vec2, limit: f32) -> Result<Vec2> {
    check(what, vector.x, -limit, limit)?;
    check(what, vector.y, -limit, limit)?;
    Ok(vector)
}

/// Accepts a pose within the world whose rotation has unit length.
#[inline]
pub(crate) fn check_pose(pose: Pose) -> Result<Pose> {
    check("the position", pose.position.x, -MAX_POSITION, MAX_POSITION)?;
    check("the position", pose.position.y, -MAX_POSITION, MAX_POSITION)?;
    let (cos, sin) = (pose.rotation.cos, pose.rotation.sin);
    check("the rotation's cos² + sin²", cos * cos + sin * sin, 0.999, 1.001)?;
    Ok(pose)
}

/// Defines a builder method for each field.
macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $type:ty => $($field:ident).+;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: $type) -> Self {
            self.$($field).+ = $name.into();
            self
        }
    )+};
}
pub(crate) use setters;
