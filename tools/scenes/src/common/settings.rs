//! The world settings that a scene changes.

use serde::{Deserialize, Serialize};

macro_rules! settings {
    ($($name:ident: $type:ty,)+) => {
        /// The [`talux::Settings`] other than gravity and sleep. Those that are `None` are left as the world has them.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct Settings {
            /// How many of the scene's units of length make a metre. See [`talux::WorldBuilder::length_unit`].
            #[serde(skip_serializing_if = "Option::is_none")]
            pub length_unit: Option<f32>,
            $(
                #[doc = concat!("See [`talux::Settings::", stringify!($name), "`].")]
                #[serde(skip_serializing_if = "Option::is_none")]
                pub $name: Option<$type>,
            )+
        }

        impl Settings {
            pub(crate) fn applied_to<V>(self, mut settings: talux::SettingsOf<V>) -> talux::SettingsOf<V> {
                $(settings.$name = self.$name.unwrap_or(settings.$name);)+
                settings
            }
        }
    };
}

settings! {
    time_to_sleep: f32,
    continuous: bool,
    solver_iterations: u32,
    relax_iterations: u32,
    contact_hertz: f32,
    contact_damping: f32,
    joint_hertz: f32,
    joint_damping: f32,
    push_speed: f32,
    allowed_penetration: f32,
    gap_share: f32,
    restitution_threshold: f32,
    hit_speed: f32,
    persistent_manifolds: bool,
    manifold_drift: f32,
    deepest_point_only: bool,
    max_speed: f32,
    max_angular_speed: f32,
}
