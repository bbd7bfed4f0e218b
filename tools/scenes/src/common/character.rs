//! A scene's characters.

/// Defines the `Character` of a dimension, whose `World`, `CharacterDef` and `CharacterSettings` are in scope.
macro_rules! declare_character {
    (axes: $axes:literal, $(#[$walk_doc:meta])* walk: $walk:ty $(,)?) => {
        use serde::{Deserialize, Serialize};
        use talux::Filter;
        use $crate::error::Result;
        use $crate::file::{Key, blame, keys_of};

        /// A capsule that walks.
        ///
        /// A size or a setting that is left at its default follows the scene's length unit.
        #[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
        #[serde(from = "CharacterKeys", into = "CharacterKeys")]
        #[non_exhaustive]
        pub struct Character {
            /// Where its feet are.
            pub position: [f64; $axes],
            /// Half its width.
            pub radius: f32,
            /// From its feet to its top.
            pub height: f32,
            $(#[$walk_doc])*
            pub walk: $walk,
            /// The direction that is up to it, if that is not +y.
            pub up: Option<[f32; $axes]>,
            /// How it moves.
            pub settings: CharacterSettings,
            /// What it collides with.
            pub filter: Filter,
            /// Which of its [`MEASURES`] a file has given, although as the number that is the default in metres.
            pub(crate) stated: [bool; MEASURES.len()],
        }

        type Setter = fn(CharacterDef, f32) -> CharacterDef;

        /// How to set each of the values whose defaults depend on the length unit.
        const MEASURES: [Setter; 8] = [
            CharacterDef::radius,
            CharacterDef::height,
            CharacterDef::step_height,
            CharacterDef::snap_distance,
            CharacterDef::acceleration,
            CharacterDef::air_acceleration,
            CharacterDef::mass,
            CharacterDef::push_force,
        ];

        impl Character {
            /// A character of the default size that stands still.
            pub fn new(position: [f64; $axes]) -> Self {
                let (walk, settings, filter, stated) = Default::default();
                Self { position, radius: 0.4, height: 1.8, walk, up: None, settings, filter, stated }
            }

            /// The fields of [`MEASURES`].
            fn measures(&mut self) -> [&mut f32; MEASURES.len()] {
                let CharacterSettings {
                    step_height, snap_distance, acceleration, air_acceleration, mass, push_force, ..
                } = &mut self.settings;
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
                (self.stated[place] || value != *Self::new([0.0; $axes]).measures()[place]).then_some(value)
            }

            pub(crate) fn create(&self, world: &mut World) -> Result<()> {
                let Self { position, walk, settings, filter, .. } = *self;
                let mut def = CharacterDef::new(position).filter(filter);
                def = def.max_slope(settings.max_slope).gravity_scale(settings.gravity_scale);
                def = self.up.into_iter().fold(def, CharacterDef::up);
                def = settings.gravity.into_iter().fold(def, CharacterDef::gravity);
                for (place, set) in MEASURES.into_iter().enumerate() {
                    def = self.given(place).into_iter().fold(def, set);
                }
                let created = world.create_character(def);
                let created = created.and_then(|id| world.character_mut(id)?.walk(walk).map(drop));
                created.map_err(|error| blame(keys_of::<Self>(), error))
            }
        }

        $crate::file::keys! {
            struct CharacterKeys {
                position: [f64; $axes],
                radius: Option<f32>,
                height: Option<f32>,
                step_height: Option<f32>,
                snap_distance: Option<f32>,
                acceleration: Option<f32>,
                air_acceleration: Option<f32>,
                mass: Option<f32>,
                push_force: Option<f32>,
                walk: $walk,
                up: Option<[f32; $axes]>,
                max_slope: f32,
                gravity_scale: f32,
                gravity: Option<f32>,
                category: u64,
                mask: u64,
                group: i32,
            }
        }

        impl From<CharacterKeys> for Character {
            fn from(mut keys: CharacterKeys) -> Self {
                let mut own = Self::new(keys.position.or([0.0; $axes]));
                let measures = [
                    keys.radius,
                    keys.height,
                    keys.step_height,
                    keys.snap_distance,
                    keys.acceleration,
                    keys.air_acceleration,
                    keys.mass,
                    keys.push_force,
                ];
                for (place, mut key) in measures.into_iter().enumerate() {
                    let (given, usual) = (key.or(None), *own.measures()[place]);
                    (*own.measures()[place], own.stated[place]) = (given.unwrap_or(usual), given == Some(usual));
                }
                own.walk = keys.walk.or(own.walk);
                own.up = keys.up.or(own.up);
                own.settings.max_slope = keys.max_slope.or(own.settings.max_slope);
                own.settings.gravity_scale = keys.gravity_scale.or(own.settings.gravity_scale);
                own.settings.gravity = keys.gravity.or(own.settings.gravity);
                own.filter.category = keys.category.or(own.filter.category);
                own.filter.mask = keys.mask.or(own.filter.mask);
                own.filter.group = keys.group.or(own.filter.group);
                own
            }
        }

        impl From<Character> for CharacterKeys {
            fn from(own: Character) -> Self {
                let default = Character::new([0.0; $axes]);
                let [radius, height, step_height, snap_distance, acceleration, air_acceleration, mass, push_force] =
                    std::array::from_fn(|place| Key::unless(own.given(place), None));
                Self {
                    radius,
                    height,
                    step_height,
                    snap_distance,
                    acceleration,
                    air_acceleration,
                    mass,
                    push_force,
                    position: Key::unless(own.position, default.position),
                    walk: Key::unless(own.walk, default.walk),
                    up: Key::unless(own.up, default.up),
                    max_slope: Key::unless(own.settings.max_slope, default.settings.max_slope),
                    gravity_scale: Key::unless(own.settings.gravity_scale, default.settings.gravity_scale),
                    gravity: Key::unless(own.settings.gravity, default.settings.gravity),
                    category: Key::unless(own.filter.category, default.filter.category),
                    mask: Key::unless(own.filter.mask, default.filter.mask),
                    group: Key::unless(own.filter.group, default.filter.group),
                }
            }
        }
    };
}
pub(crate) use declare_character;
