//! Definitions for `serde`. Each goes by way of a *form*: a struct with the names of its builder's methods, which stays the same
//! however the definition is laid out, and which is checked as it is read.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::base::error::Result;
use crate::base::limits::MAX_SPEED;
use crate::def::{Filter, Motor, Settings, Spring, Vector};

/// A field that a format with names may leave out. It is always written, so formats without names work too.
pub(crate) struct Given<T>(pub Option<T>);

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Serialize> Serialize for Given<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_ref().expect("a form that is written is whole").serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Some).map(Self)
    }
}

/// Accepts what passes a `check` in some world, whatever that world's unit and caps. An error is that of a world in metres.
pub(crate) fn in_some_world<V: Vector, T>(check: impl Fn(&Settings<V>) -> Result<T>) -> Result<()> {
    let with_unit = |unit| {
        let usual = Settings::for_length_unit(unit);
        check(&Settings { max_speed: usual.speed_limit(), max_angular_speed: MAX_SPEED, ..usual }).map(drop)
    };
    // Each range that follows the unit is many powers of ten wide.
    let others = [1e-3, 1e-2, 0.1, 10.0, 100.0, 1e3];
    with_unit(1.0).or_else(|error| others.into_iter().find_map(|unit| with_unit(unit).ok()).ok_or(error))
}

/// Implements `Serialize` and `Deserialize` for each type.
///
/// The fields in parentheses are required, and the value is first made from them. Those in braces may be left out. Each field
/// has its type and what it is written from. One in braces is read back into that place, unless a statement follows `=>`.
macro_rules! forms {
    (@set $field:ident $place:expr) => { $place = $field };
    (@set $field:ident $place:expr, $set:expr) => { $set };
    ($(
        $name:literal: $type:ty, $it:ident ($($need:ident: $need_type:ty = $need_from:expr),* $(,)?) = $start:expr, {
            $($field:ident: $field_type:ty = $from:expr $(=> $set:expr)?;)*
        } $(check $check:expr)?;
    )+) => {$(
        const _: () = {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(rename = $name, deny_unknown_fields)]
            struct Form {
                $($need: $need_type,)*
                $(#[serde(default)] $field: $crate::state::forms::Given<$field_type>,)*
            }

            #[allow(unused_mut, unused_assignments, reason = "not every form has fields that may be left out")]
            fn checked(Form { $($need,)* $($field,)* }: Form) -> $crate::Result<$type> {
                let _mode = talux_scheduler::FloatMode::standard();
                let mut $it: $type = $start;
                $(if let Some($field) = $field.0 {
                    $crate::state::forms::forms!(@set $field $from $(, $set)?);
                })*
                $($check?;)?
                Ok($it)
            }

            impl serde::Serialize for $type {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                    let $it = self;
                    let form = Form {
                        $($need: Clone::clone(&$need_from),)*
                        $($field: $crate::state::forms::Given(Some(Clone::clone(&$from))),)*
                    };
                    serde::Serialize::serialize(&form, serializer)
                }
            }

            impl<'de> serde::Deserialize<'de> for $type {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                    checked(serde::Deserialize::deserialize(deserializer)?).map_err(serde::de::Error::custom)
                }
            }
        };
    )+};
}
pub(crate) use forms;

/// Implements both for vectors and the like, as arrays of their components.
macro_rules! arrays {
    ($($type:ty as $array:ty),+) => {$(
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&bytemuck::cast::<_, $array>(*self), serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                <$array as serde::Deserialize>::deserialize(deserializer).map(bytemuck::cast)
            }
        }
    )+};
}
pub(crate) use arrays;

forms! {
    "Filter": Filter, it () = Filter::default(), {
        category: u64 = it.category;
        mask: u64 = it.mask;
        group: i32 = it.group;
    };

    "Motor": Motor, it (speed: f32 = it.speed, max_force: f32 = it.max_force) = Motor::new(speed, max_force), {
    } check it.check();

    "Spring": Spring, it (hertz: f32 = it.hertz, damping: f32 = it.damping) = Spring::new(hertz, damping), {
        target: Option<f32> = it.target;
        max_force: f32 = it.max_force;
    } check it.check();
}

/// The forms that differ between dimensions only in their types, which are those of the file that uses it.
macro_rules! common_forms {
    ($vector:ty) => {
        /// The measure of a character that has this place, if it was given.
        fn measure(def: &CharacterDef, place: u8, value: f32) -> Option<f32> {
            (def.given >> place & 1 == 1).then_some(value)
        }

        $crate::state::forms::forms! {
            "Pose": Pose, it () = Pose::default(), {
                position: Position = it.position;
                rotation: Rotation = it.rotation;
            };

            "Aabb": Aabb, it (min: Position = it.min, max: Position = it.max) = Aabb { min, max }, {};

            "Explosion": Explosion, it (center: Position = it.center, radius: f32 = it.radius, impulse: f32 = it.impulse)
                = Explosion::new(center, radius, impulse), {
                falloff: f32 = it.falloff;
                mask: u64 = it.mask;
            } check check_position(it.center).and(it.check());

            "Settings": Settings, it () = Settings::default(), {
                // First, since the defaults of the others follow it.
                length_unit: f32 = it.length_unit => it = Settings::for_length_unit(length_unit);
                gravity: $vector = it.gravity;
                sleep: bool = it.sleep;
                time_to_sleep: f32 = it.time_to_sleep;
                continuous: bool = it.continuous;
                solver_iterations: u32 = it.solver_iterations;
                relax_iterations: u32 = it.relax_iterations;
                contact_hertz: f32 = it.contact_hertz;
                contact_damping: f32 = it.contact_damping;
                joint_hertz: f32 = it.joint_hertz;
                joint_damping: f32 = it.joint_damping;
                push_speed: f32 = it.push_speed;
                allowed_penetration: f32 = it.allowed_penetration;
                gap_share: f32 = it.gap_share;
                restitution_threshold: f32 = it.restitution_threshold;
                hit_speed: f32 = it.hit_speed;
                persistent_manifolds: bool = it.persistent_manifolds;
                manifold_drift: f32 = it.manifold_drift;
                deepest_point_only: bool = it.deepest_point_only;
                max_speed: f32 = it.max_speed;
                max_angular_speed: f32 = it.max_angular_speed;
            } check it.check();

            "CharacterSettings": CharacterSettings, it () = CharacterSettings::default(), {
                max_slope: f32 = it.max_slope;
                step_height: f32 = it.step_height;
                snap_distance: f32 = it.snap_distance;
                acceleration: f32 = it.acceleration;
                air_acceleration: f32 = it.air_acceleration;
                gravity_scale: f32 = it.gravity_scale;
                mass: f32 = it.mass;
                push_force: f32 = it.push_force;
                gravity: Option<f32> = it.gravity;
            } check in_some_world(|world: &Settings| it.check(world.length_unit));

            "CharacterDef": CharacterDef, it () = CharacterDef::new(Position::ORIGIN), {
                position: Position = it.position;
                up: Option<$vector> = it.up;
                radius: Option<f32> = measure(it, 0, it.radius) => it = radius.map_or(it, |own| it.radius(own));
                height: Option<f32> = measure(it, 1, it.height) => it = height.map_or(it, |own| it.height(own));
                step_height: Option<f32> = measure(it, 2, it.settings.step_height)
                    => it = step_height.map_or(it, |own| it.step_height(own));
                snap_distance: Option<f32> = measure(it, 3, it.settings.snap_distance)
                    => it = snap_distance.map_or(it, |own| it.snap_distance(own));
                acceleration: Option<f32> = measure(it, 4, it.settings.acceleration)
                    => it = acceleration.map_or(it, |own| it.acceleration(own));
                air_acceleration: Option<f32> = measure(it, 5, it.settings.air_acceleration)
                    => it = air_acceleration.map_or(it, |own| it.air_acceleration(own));
                mass: Option<f32> = measure(it, 6, it.settings.mass) => it = mass.map_or(it, |own| it.mass(own));
                push_force: Option<f32> = measure(it, 7, it.settings.push_force)
                    => it = push_force.map_or(it, |own| it.push_force(own));
                max_slope: f32 = it.settings.max_slope;
                gravity_scale: f32 = it.settings.gravity_scale;
                gravity: Option<f32> = it.settings.gravity;
                filter: Filter = it.filter;
                user_data: u64 = it.user_data;
            } check it.up.map(unit_up).transpose().and(in_some_world(|world| it.parts(world)));
        }
    };
}
pub(crate) use common_forms;
