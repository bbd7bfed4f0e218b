//! What a character starts as.

use crate::base::error::{Result, check};
use crate::base::limits::MIN_LENGTH;
use crate::d2::def::{BodyDef, Settings, ShapeDef};
use crate::d2::geometry::Geometry;
use crate::d2::math::{Position, Vec2};
use crate::def::character::{SKIN, character_defs, check_size};

character_defs!(Position, Vec2, 2 axes, in crate);

impl CharacterDef {
    pub(crate) fn unit_up(&self) -> Result<Option<Vec2>> {
        self.up.map(unit_up).transpose()
    }

    /// Checks everything else, and describes the character's body, shape and settings in a world with these settings.
    pub(crate) fn parts(self, world: &Settings) -> Result<(BodyDef, ShapeDef, CharacterSettings)> {
        let Self { position, radius, height, filter, settings, user_data, .. } = self.resolved(world.length_unit)?;
        let body = BodyDef::kinematic().position(position).can_sleep(false).user_data(user_data);
        body.check(world)?;
        let shape = ShapeDef::new(capsule(radius, height, world.length_unit)?);
        Ok((body, shape.filter(filter).user_data(user_data), settings))
    }
}

/// Accepts an up direction of any length, and gives it unit length.
pub(crate) fn unit_up(up: Vec2) -> Result<Vec2> {
    let length = check("the length of the up direction", up.length(), 1e-6, 1e18)?;
    Ok(Vec2::new(up.x / length, up.y / length))
}

/// The shape that, with the skin, stands on the origin and has this size.
pub(crate) fn capsule(radius: f32, height: f32, unit: f32) -> Result<Geometry> {
    check_size(radius, height, unit)?;
    let (low, high) = (Vec2::new(0.0, radius), Vec2::new(0.0, height - radius));
    if high.y - low.y < MIN_LENGTH {
        Geometry::circle(radius - SKIN * unit)?.translated(low)
    } else {
        Geometry::capsule(low, high, radius - SKIN * unit)
    }
}
