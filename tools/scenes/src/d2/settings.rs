//! The world settings that a scene changes.

use crate::error::Result;
use crate::file::{Keys, Record};

macro_rules! settings {
    ($($name:ident: $type:ty,)+) => {
        /// The [`talux::Settings`] other than gravity and sleep. Those that are `None` are left as the world has them.
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        #[non_exhaustive]
        pub struct Settings {
            /// How many of the scene's units of length make a metre. See [`talux::WorldBuilder::length_unit`].
            pub length_unit: Option<f32>,
            $(#[doc = concat!("See [`talux::Settings::", stringify!($name), "`].")] pub $name: Option<$type>,)+
        }

        impl Settings {
            pub(crate) fn applied_to(self, mut settings: talux::Settings) -> talux::Settings {
                $(settings.$name = self.$name.unwrap_or(settings.$name);)+
                settings
            }
        }

        impl Record for Settings {
            fn blank() -> Self {
                Self::default()
            }

            fn keys(&mut self, keys: &mut impl Keys) -> Result<()> {
                keys.optional("length_unit", &mut self.length_unit, None)?;
                $(keys.optional(stringify!($name), &mut self.$name, None)?;)+
                Ok(())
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
