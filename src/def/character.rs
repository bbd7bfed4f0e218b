//! What a character starts as, and the measures by which one moves in any number of dimensions.

use crate::base::error::{Result, check};

/// The distance that a character's shape keeps from everything, in metres. It is within the contact margin, so what
/// the character touches has a contact, which carries no force until a body closes the gap.
pub(crate) const SKIN: f32 = 0.01;
/// How far into the skin a cast goes before it stops, in metres. So one that slides along a surface meets no seam.
pub(crate) const TOLERANCE: f32 = 0.001;

/// The least radius, in metres. A thinner character would be mostly skin.
const MIN_RADIUS: f32 = 5.0 * SKIN;
/// The greatest height, step or snap, in metres. At this size 32 bits still resolve a tenth of the mover's tolerance.
pub(crate) const MAX_SIZE: f32 = 500.0;
/// The steepest ground, in radians: about 80°.
pub(crate) const MAX_SLOPE: f32 = 1.4;
/// In m/s². It reaches any speed within the shortest step.
pub(crate) const MAX_ACCELERATION: f32 = 1e12;
/// In m/s. It is more than the rim of the largest and fastest body can give a character.
pub(crate) const MAX_CARRIED: f32 = 1e12;

/// A character on the ground gives way to a push only if at least this share of it is along the ground. A steeper one
/// pins it down.
pub(crate) const LEAST_LEVERAGE: f32 = 0.25;
/// A body is brushed aside by a character that is shoved by one at least this many times as heavy.
pub(crate) const BRUSHING_RATIO: f32 = 4.0;
/// A body that pins a character crushes it if it is at least this many times as heavy.
pub(crate) const CRUSHING_RATIO: f32 = 10.0;

/// Accepts the size of a character, in a world where a metre is `unit` long.
pub(crate) fn check_size(radius: f32, height: f32, unit: f32) -> Result<()> {
    check("the radius", radius, MIN_RADIUS * unit, 0.5 * MAX_SIZE * unit)?;
    check("the height", height, 2.0 * radius, MAX_SIZE * unit).map(drop)
}

/// Defines a builder method for each measure, with its place in `CharacterDef::measures`.
macro_rules! measure_setters {
    ($($(#[$doc:meta])* $name:ident => $place:literal;)+) => {$(
        $(#[$doc])*
        #[must_use]
        pub fn $name(mut self, $name: f32) -> Self {
            *self.measures()[$place] = $name;
            Self { given: self.given | 1 << $place, ..self }
        }
    )+};
}
pub(crate) use measure_setters;

/// Defines a dimension's `CharacterSettings` and `CharacterDef`, in a file of its `def` folder that has `Result` and `check`.
/// The documents link into the module that is given.
macro_rules! character_defs {
    ($position:ty, $vector:ty, $axes:literal axes, in $($public:ident)::+) => {
        #[cfg(doc)]
        use $($public)::+ as public;

        /// How a character moves. Change a copy of [`Character::settings`](public::Character::settings) and pass
        /// it to [`CharacterMut::set_settings`](public::CharacterMut::set_settings).
        ///
        /// The defaults are given here in metres, and follow the world's [length
        /// unit](public::WorldBuilder::length_unit).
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
            /// The same in the air, or in the water of a 2D world. Default: 20 m/s².
            pub air_acceleration: f32,
            /// The share of the world's gravity that it feels. Default: 1.
            pub gravity_scale: f32,
            /// What it weighs on a dynamic body, and what any water has to carry. Default: 2 kg.
            pub mass: f32,
            /// The greatest force with which it pushes a dynamic body. Default: 30 N, which slides 5 kg at default
            /// friction.
            pub push_force: f32,
            /// The acceleration with which it falls away from its [up](public::CharacterMut::set_up), in place of
            /// the world's gravity. `gravity_scale` multiplies it too. Default: none.
            pub gravity: Option<f32>,
        }

        impl CharacterSettings {
            /// The defaults for a world with this [length unit](public::WorldBuilder::length_unit). Mass and
            /// strength grow as those of shapes do, whose density is per unit of area or volume.
            pub fn for_length_unit(length_unit: f32) -> Self {
                talux_scheduler::FloatMode::apply(|| {
                    let (usual, bulk) = (Self::default(), (0..$axes).fold(1.0, |bulk, _| bulk * length_unit));
                    Self {
                        step_height: usual.step_height * length_unit,
                        snap_distance: usual.snap_distance * length_unit,
                        acceleration: usual.acceleration * length_unit,
                        air_acceleration: usual.air_acceleration * length_unit,
                        mass: usual.mass * bulk,
                        push_force: usual.push_force * bulk * length_unit,
                        ..usual
                    }
                })
            }

            pub(crate) fn check(&self, unit: f32) -> Result<()> {
                use $crate::base::limits::{MAX_COEFFICIENT, MAX_FORCE, MAX_MASS, MAX_SPEED, MIN_MASS};
                use $crate::def::character::{MAX_ACCELERATION, MAX_SIZE, MAX_SLOPE};
                let ranges = [
                    ("max_slope", self.max_slope, 0.0, MAX_SLOPE),
                    ("step_height", self.step_height, 0.0, MAX_SIZE * unit),
                    ("snap_distance", self.snap_distance, 0.0, MAX_SIZE * unit),
                    ("acceleration", self.acceleration, 0.0, MAX_ACCELERATION),
                    ("air_acceleration", self.air_acceleration, 0.0, MAX_ACCELERATION),
                    ("gravity_scale", self.gravity_scale, -MAX_COEFFICIENT, MAX_COEFFICIENT),
                    ("mass", self.mass, MIN_MASS, MAX_MASS),
                    ("push_force", self.push_force, 0.0, MAX_FORCE),
                    ("gravity", self.gravity.unwrap_or(0.0), 0.0, MAX_SPEED),
                ];
                ranges.into_iter().try_for_each(|(what, value, min, max)| check(what, value, min, max).map(drop))
            }
        }

        impl Default for CharacterSettings {
            fn default() -> Self {
                Self {
                    max_slope: std::f32::consts::FRAC_PI_4,
                    step_height: 0.35,
                    snap_distance: 0.35,
                    acceleration: 60.0,
                    air_acceleration: 20.0,
                    gravity_scale: 1.0,
                    mass: 2.0,
                    push_force: 30.0,
                    gravity: None,
                }
            }
        }

        /// Describes a character for [`World::create_character`](public::World::create_character).
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct CharacterDef {
            pub(crate) position: $position,
            pub(crate) radius: f32,
            pub(crate) height: f32,
            pub(crate) filter: $crate::Filter,
            pub(crate) settings: CharacterSettings,
            pub(crate) user_data: u64,
            /// A bit for each [measure](Self::measures) that was given. The others follow the world's length unit.
            pub(crate) given: u8,
            pub(crate) up: Option<$vector>,
        }

        impl CharacterDef {
            /// An upright capsule with its feet at `position`.
            pub fn new(position: impl Into<$position>) -> Self {
                let (filter, settings) = Default::default();
                let position = position.into();
                Self { position, radius: 0.4, height: 1.8, filter, settings, user_data: 0, given: 0, up: None }
            }

            /// Sets all of how it moves. In a world that is not in metres, start from
            /// [`CharacterSettings::for_length_unit`].
            #[must_use]
            pub fn settings(self, settings: CharacterSettings) -> Self {
                /// The bits of every measure but the radius and the height.
                const SETTINGS: u8 = !0b11;
                Self { settings, given: self.given | SETTINGS, ..self }
            }

            /// Stands it with this direction as [up](public::CharacterMut::set_up). Default: +y.
            #[must_use]
            pub fn up(self, up: impl Into<$vector>) -> Self {
                Self { up: Some(up.into()), ..self }
            }

            $crate::def::character::measure_setters! {
                /// Half its width, from 0.05 m. Default: 0.4 m.
                radius => 0;
                /// From its feet to its top, which is at least twice the radius. Default: 1.8 m.
                height => 1;
                /// Sets [`CharacterSettings::step_height`].
                step_height => 2;
                /// Sets [`CharacterSettings::snap_distance`].
                snap_distance => 3;
                /// Sets [`CharacterSettings::acceleration`].
                acceleration => 4;
                /// Sets [`CharacterSettings::air_acceleration`].
                air_acceleration => 5;
                /// Sets [`CharacterSettings::mass`].
                mass => 6;
                /// Sets [`CharacterSettings::push_force`].
                push_force => 7;
            }

            $crate::def::setters! {
                /// What it collides with.
                filter: $crate::Filter => filter;
                /// Sets [`CharacterSettings::max_slope`].
                max_slope: f32 => settings.max_slope;
                /// Sets [`CharacterSettings::gravity_scale`].
                gravity_scale: f32 => settings.gravity_scale;
                /// Sets [`CharacterSettings::gravity`].
                gravity: f32 => settings.gravity;
                /// Any number of your own. Its body and its shape get it.
                user_data: u64 => user_data;
            }

            /// The values whose defaults depend on the length unit.
            fn measures(&mut self) -> [&mut f32; 8] {
                let Self { radius, height, settings, .. } = self;
                [
                    radius,
                    height,
                    &mut settings.step_height,
                    &mut settings.snap_distance,
                    &mut settings.acceleration,
                    &mut settings.air_acceleration,
                    &mut settings.mass,
                    &mut settings.push_force,
                ]
            }

            /// The same, with what was not given in this length unit. It checks the settings.
            fn resolved(mut self, unit: f32) -> Result<Self> {
                let (settings, given) = (CharacterSettings::for_length_unit(unit), self.given);
                let mut usual = Self { radius: self.radius * unit, height: self.height * unit, settings, ..self };
                for (place, (own, usual)) in self.measures().into_iter().zip(usual.measures()).enumerate() {
                    if given >> place & 1 == 0 {
                        *own = *usual;
                    }
                }
                self.settings.check(unit).map(|()| self)
            }
        }
    };
}
pub(crate) use character_defs;
