//! A scene's characters.

use talux::{CharacterDef, CharacterSettings, Filter, World};

use crate::error::Result;
use crate::file::{Keys, Record, blame};

/// A capsule that walks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Character {
    /// Where its feet are.
    pub position: [f64; 2],
    /// Half its width.
    pub radius: f32,
    /// From its feet to its top.
    pub height: f32,
    /// The speed at which it sets out, to the right.
    pub walk: f32,
    /// How it moves.
    pub settings: CharacterSettings,
    /// What it collides with.
    pub filter: Filter,
}

impl Character {
    /// A character of the default size that stands still.
    pub fn new(position: [f64; 2]) -> Self {
        let (settings, filter) = Default::default();
        Self { position, radius: 0.4, height: 1.8, walk: 0.0, settings, filter }
    }

    pub(crate) fn create(&self, world: &mut World) -> Result<()> {
        let Self { position, radius, height, walk, settings, filter } = *self;
        let def = CharacterDef::new(position).radius(radius).height(height).settings(settings).filter(filter);
        let created = world.create_character(def).and_then(|id| world.character_mut(id)?.walk(walk).map(drop));
        created.map_err(|error| blame(self, error))
    }
}

impl Record for Character {
    fn blank() -> Self {
        Self::new([0.0; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let default = Self::blank();
        keys.optional("position", &mut self.position, default.position)?;
        keys.optional("radius", &mut self.radius, default.radius)?;
        keys.optional("height", &mut self.height, default.height)?;
        keys.optional("walk", &mut self.walk, default.walk)?;
        let (own, usual) = (&mut self.settings, default.settings);
        keys.optional("max_slope", &mut own.max_slope, usual.max_slope)?;
        keys.optional("step_height", &mut own.step_height, usual.step_height)?;
        keys.optional("snap_distance", &mut own.snap_distance, usual.snap_distance)?;
        keys.optional("acceleration", &mut own.acceleration, usual.acceleration)?;
        keys.optional("air_acceleration", &mut own.air_acceleration, usual.air_acceleration)?;
        keys.optional("gravity_scale", &mut own.gravity_scale, usual.gravity_scale)?;
        keys.optional("mass", &mut own.mass, usual.mass)?;
        keys.optional("push_force", &mut own.push_force, usual.push_force)?;
        keys.optional("category", &mut self.filter.category, default.filter.category)?;
        keys.optional("mask", &mut self.filter.mask, default.filter.mask)?;
        keys.optional("group", &mut self.filter.group, default.filter.group)
    }
}
