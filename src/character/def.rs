//! What a character starts as.

use std::f32::consts::FRAC_PI_4;

use super::SKIN;
use crate::def::{BodyDef, Filter, ShapeDef, setters};
use crate::error::{Result, check};
use crate::geometry::Geometry;
use crate::limits::{MAX_COEFFICIENT, MAX_MASS, MIN_LENGTH, MIN_MASS};
use crate::math::{Position, Vec2};

/// The least radius, in metres. A thinner character would be mostly skin.
const MIN_RADIUS: f32 = 5.0 * SKIN;
/// The greatest height, step or snap, in metres. At this size 32 bits still resolve a tenth of the mover's tolerance.
const MAX_SIZE: f32 = 500.0;
/// The steepest ground, in radians: about 80°.
const MAX_SLOPE: f32 = 1.4;
/// In m/s². It reaches any speed within the shortest step.
const MAX_ACCELERATION: f32 = 1e12;
/// In newtons.
const MAX_FORCE: f32 = 1e20;

/// How a character moves. Change a copy of [`Character::settings`](crate::Character::settings) and pass it to
/// [`CharacterMut::set_settings`](crate::CharacterMut::set_settings).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CharacterSettings {
    /// The steepest ground that it stands on, up to 1.4 rad. Anything steeper is a wall. Default: π/4.
    pub max_slope: f32,
    /// The highest ledge that it walks onto. Default: 0.35 m.
    pub step_height: f32,
    /// How far the ground may fall away in one step before it loses its footing. Default: 0.35 m.
    pub snap_distance: f32,
    /// How fast it reaches its walking speed on the ground. Default: 60 m/s².
    pub acceleration: f32,
    /// The same in the air or in water. Default: 20 m/s².
    pub air_acceleration: f32,
    /// The share of the world's gravity that it feels. Default: 1.
    pub gravity_scale: f32,
    /// What it weighs on a dynamic body, and what water has to carry. Default: 2 kg.
    pub mass: f32,
    /// The greatest force with which it pushes a dynamic body. Default: 30 N, which slides 5 kg at default friction.
    pub push_force: f32,
}

impl CharacterSettings {
    pub(crate) fn check(&self) -> Result<()> {
        let ranges = [
            ("max_slope", self.max_slope, 0.0, MAX_SLOPE),
            ("step_height", self.step_height, 0.0, MAX_SIZE),
            ("snap_distance", self.snap_distance, 0.0, MAX_SIZE),
            ("acceleration", self.acceleration, 0.0, MAX_ACCELERATION),
            ("air_acceleration", self.air_acceleration, 0.0, MAX_ACCELERATION),
            ("gravity_scale", self.gravity_scale, -MAX_COEFFICIENT, MAX_COEFFICIENT),
            ("mass", self.mass, MIN_MASS, MAX_MASS),
            ("push_force", self.push_force, 0.0, MAX_FORCE),
        ];
        ranges.into_iter().try_for_each(|(what, value, min, max)| check(what, value, min, max).map(drop))
    }
}

impl Default for CharacterSettings {
    fn default() -> Self {
        Self {
            max_slope: FRAC_PI_4,
            step_height: 0.35,
            snap_distance: 0.35,
            acceleration: 60.0,
            air_acceleration: 20.0,
            gravity_scale: 1.0,
            mass: 2.0,
            push_force: 30.0,
        }
    }
}

/// Describes a character for [`World::create_character`](crate::World::create_character).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CharacterDef {
    pub(crate) position: Position,
    pub(crate) radius: f32,
    pub(crate) height: f32,
    pub(crate) filter: Filter,
    pub(crate) settings: CharacterSettings,
    pub(crate) user_data: u64,
}

impl CharacterDef {
    /// An upright capsule with its feet at `position`.
    pub fn new(position: impl Into<Position>) -> Self {
        let (filter, settings) = Default::default();
        Self { position: position.into(), radius: 0.4, height: 1.8, filter, settings, user_data: 0 }
    }

    setters! {
        /// Half its width, from 0.05 m. Default: 0.4 m.
        radius: f32 => radius;
        /// From its feet to its top, which is at least twice the radius. Default: 1.8 m.
        height: f32 => height;
        /// What it collides with.
        filter: Filter => filter;
        /// Sets all of how it moves.
        settings: CharacterSettings => settings;
        /// Sets [`CharacterSettings::max_slope`].
        max_slope: f32 => settings.max_slope;
        /// Sets [`CharacterSettings::step_height`].
        step_height: f32 => settings.step_height;
        /// Sets [`CharacterSettings::snap_distance`].
        snap_distance: f32 => settings.snap_distance;
        /// Sets [`CharacterSettings::acceleration`].
        acceleration: f32 => settings.acceleration;
        /// Sets [`CharacterSettings::air_acceleration`].
        air_acceleration: f32 => settings.air_acceleration;
        /// Sets [`CharacterSettings::gravity_scale`].
        gravity_scale: f32 => settings.gravity_scale;
        /// Sets [`CharacterSettings::mass`].
        mass: f32 => settings.mass;
        /// Sets [`CharacterSettings::push_force`].
        push_force: f32 => settings.push_force;
        /// Any number of your own. Its body and its shape get it.
        user_data: u64 => user_data;
    }

    /// Checks everything, and describes the character's body and shape.
    pub(crate) fn parts(&self) -> Result<(BodyDef, ShapeDef)> {
        self.settings.check()?;
        let body = BodyDef::kinematic().position(self.position).can_sleep(false).user_data(self.user_data);
        body.check()?;
        let shape = ShapeDef::new(capsule(self.radius, self.height)?);
        Ok((body, shape.filter(self.filter).user_data(self.user_data)))
    }
}

/// The shape that, with the skin, stands on the origin and has this size.
pub(crate) fn capsule(radius: f32, height: f32) -> Result<Geometry> {
    check("the radius", radius, MIN_RADIUS, 0.5 * MAX_SIZE)?;
    check("the height", height, 2.0 * radius, MAX_SIZE)?;
    let (low, high) = (Vec2::new(0.0, radius), Vec2::new(0.0, height - radius));
    if high.y - low.y < MIN_LENGTH {
        Geometry::circle(radius - SKIN)?.translated(low)
    } else {
        Geometry::capsule(low, high, radius - SKIN)
    }
}
