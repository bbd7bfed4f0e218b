//! Plain descriptions of things to make: cheap to copy, and checked when they are used.

mod body;
mod capacities;
mod chain;
mod character;
mod field;
mod particle;
mod query;
mod shape;
mod water;

use crate::base::error::{Result, check};
use crate::base::limits::MAX_POSITION;
use crate::d2::math::{Pose, Vec2};
use crate::def::Vector;
pub use crate::def::{BodyType, Filter, QueryFilter};
pub(crate) use crate::def::{check_vector, setters};
pub use body::BodyDef;
pub(crate) use body::BodyTraits;
pub use capacities::Capacities;
pub(crate) use capacities::require_room;
pub use chain::ChainDef;
pub use character::{CharacterDef, CharacterSettings};
pub(crate) use character::{capsule, unit_up};
pub use field::{Explosion, Wind};
pub(crate) use particle::check_particle_position;
pub use particle::{ParticleDef, ParticleMaterial, ParticleSettings};
pub use query::Ray;
pub(crate) use query::{check_position, check_region, check_translation};
pub(crate) use shape::Sides;
pub use shape::{Material, ShapeDef};
pub use water::WaterDef;

/// How a world behaves. Change a copy of [`World::settings`](crate::World::settings) and pass it to
/// [`World::set_settings`](crate::World::set_settings); it applies to existing contacts too.
///
/// Lengths are in the world's [unit](crate::WorldBuilder::length_unit). The defaults and ranges are given here in metres,
/// and follow it.
pub type Settings = crate::def::Settings<Vec2>;

impl Vector for Vec2 {
    const DOWN: Self = Self::new(0.0, -1.0);

    #[inline]
    fn components(self) -> impl IntoIterator<Item = f32> {
        [self.x, self.y]
    }
}

/// Whether [`check_pose`] is sure to accept a pose.
#[inline(always)]
pub(crate) fn is_surely_a_pose(Pose { position, rotation }: Pose) -> bool {
    let square = rotation.cos * rotation.cos + rotation.sin * rotation.sin;
    (position.x.abs() + position.y.abs() <= MAX_POSITION) & ((square - 1.0).abs() < 1e-4)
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
