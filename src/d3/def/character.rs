//! What a character starts as.

use super::{BodyDef, Settings, ShapeDef};
use crate::base::error::{Result, check};
use crate::base::limits::MIN_LENGTH;
use crate::d3::geometry::Geometry;
use crate::d3::math::{Position, Rotation, Vec3};
use crate::def::character::{SKIN, character_defs, check_size};

character_defs!(Position, Vec3, 3 axes, in crate::d3);

impl CharacterDef {
    /// Checks everything, and describes the character's body, shape, settings and up in a world with these settings.
    pub(crate) fn parts(self, world: &Settings) -> Result<(BodyDef, ShapeDef, CharacterSettings, Option<Vec3>)> {
        let Self { position, radius, height, filter, settings, user_data, up, .. } =
            self.resolved(world.length_unit)?;
        let (up, body) = (up.map(unit_up).transpose()?, BodyDef::kinematic().position(position));
        let body = up.map_or(body, |up| body.rotation(Rotation::between(Vec3::Y, up)));
        let shape = ShapeDef::new(capsule(radius, height, world.length_unit)?).filter(filter).user_data(user_data);
        Ok((body.can_sleep(false).user_data(user_data).checked(world)?, shape, settings, up))
    }
}

/// Accepts an up direction of any length, and gives it unit length.
pub(crate) fn unit_up(up: Vec3) -> Result<Vec3> {
    check("the length of the up direction", up.length(), 1e-6, 1e18)?;
    Ok(up.normalized().unwrap_or(Vec3::Y))
}

/// The shape that, with the skin, stands on the origin and has this size.
pub(crate) fn capsule(radius: f32, height: f32, unit: f32) -> Result<Geometry> {
    check_size(radius, height, unit)?;
    let (low, high) = (Vec3::Y * radius, Vec3::Y * (height - radius));
    if high.y - low.y < MIN_LENGTH {
        Geometry::sphere(radius - SKIN * unit)?.translated(low)
    } else {
        Geometry::capsule(low, high, radius - SKIN * unit)
    }
}
