//! A scene's characters.

use talux::{CharacterDef, CharacterSettings, Filter, World};

use crate::error::Result;
use crate::file::{Keys, Record, blame};

/// A capsule that walks.
///
/// A size or a setting that is left at its default follows the scene's length unit.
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
    /// The direction that is up to it, if that is not +y.
    pub up: Option<[f32; 2]>,
    /// How it moves.
    pub settings: CharacterSettings,
    /// What it collides with.
    pub filter: Filter,
    /// Which of its [`MEASURES`] a file has given, although as the number that is the default in metres.
    pub(crate) stated: [bool; MEASURES.len()],
}

type Setter = fn(CharacterDef, f32) -> CharacterDef;

/// The keys whose defaults depend on the length unit.
const MEASURES: [(&str, Setter); 8] = [
    ("radius", CharacterDef::radius),
    ("height", CharacterDef::height),
    ("step_height", CharacterDef::step_height),
    ("snap_distance", CharacterDef::snap_distance),
    ("acceleration", CharacterDef::acceleration),
    ("air_acceleration", CharacterDef::air_acceleration),
    ("mass", CharacterDef::mass),
    ("push_force", CharacterDef::push_force),
];

impl Character {
    /// A character of the default size that stands still.
    pub fn new(position: [f64; 2]) -> Self {
        let (settings, filter) = Default::default();
        Self { position, radius: 0.4, height: 1.8, walk: 0.0, up: None, settings, filter, stated: Default::default() }
    }

    /// The fields of [`MEASURES`].
    fn measures(&mut self) -> [&mut f32; MEASURES.len()] {
        let CharacterSettings { step_height, snap_distance, acceleration, air_acceleration, mass, push_force, .. } =
            &mut self.settings;
        [
            &mut self.radius,
            &mut self.height,
            step_height,
            snap_distance,
            acceleration,
            air_acceleration,
            mass,
            push_force,
        ]
    }

    /// The value of one of [`MEASURES`], unless it is left to the world.
    fn given(&self, place: usize) -> Option<f32> {
        let value = *self.clone().measures()[place];
        (self.stated[place] || value != *Self::blank().measures()[place]).then_some(value)
    }

    pub(crate) fn create(&self, world: &mut World) -> Result<()> {
        let Self { position, walk, settings, filter, .. } = *self;
        let mut def = CharacterDef::new(position).filter(filter);
        def = def.max_slope(settings.max_slope).gravity_scale(settings.gravity_scale);
        def = self.up.into_iter().fold(def, CharacterDef::up);
        def = settings.gravity.into_iter().fold(def, CharacterDef::gravity);
        for (place, (_, set)) in MEASURES.into_iter().enumerate() {
            def = self.given(place).into_iter().fold(def, set);
        }
        let created = world.create_character(def).and_then(|id| world.character_mut(id)?.walk(walk).map(drop));
        created.map_err(|error| blame(self, error))
    }
}

impl Record for Character {
    fn blank() -> Self {
        Self::new([0.0; 2])
    }

    fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
        let mut default = Self::blank();
        keys.optional("position", &mut self.position, default.position)?;
        for (place, (key, _)) in MEASURES.into_iter().enumerate() {
            let (mut given, usual) = (self.given(place), *default.measures()[place]);
            keys.optional(key, &mut given, None)?;
            (*self.measures()[place], self.stated[place]) = (given.unwrap_or(usual), given == Some(usual));
        }
        keys.optional("walk", &mut self.walk, default.walk)?;
        keys.optional("up", &mut self.up, None)?;
        let (own, usual) = (&mut self.settings, default.settings);
        keys.optional("max_slope", &mut own.max_slope, usual.max_slope)?;
        keys.optional("gravity_scale", &mut own.gravity_scale, usual.gravity_scale)?;
        keys.optional("gravity", &mut own.gravity, None)?;
        keys.optional("category", &mut self.filter.category, default.filter.category)?;
        keys.optional("mask", &mut self.filter.mask, default.filter.mask)?;
        keys.optional("group", &mut self.filter.group, default.filter.group)
    }
}
