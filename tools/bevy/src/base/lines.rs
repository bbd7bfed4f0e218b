//! What the lines of a debug drawing stand for, and their colours.

/// What a line of a debug drawing shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Depicted {
    /// A solid collider that never moves.
    Static,
    /// A solid collider of a body that is awake.
    Awake,
    /// A solid collider of a body that is asleep.
    Asleep,
    /// A sensor.
    Sensor,
    /// A joint: from each body's origin to its anchor, and from one anchor to the other.
    Joint,
    /// The normal at a point of contact.
    Contact,
}

#[cfg(feature = "gizmos")]
pub use gizmos::PhysicsGizmos;

#[cfg(feature = "gizmos")]
mod gizmos {
    use bevy_color::Color;
    use bevy_color::palettes::css;
    use bevy_gizmos::config::GizmoConfigGroup;
    use bevy_reflect::Reflect;

    use super::Depicted;

    /// The gizmo group of the debug drawing, with the colour of each thing. `None` hides it.
    #[derive(GizmoConfigGroup, Reflect, Clone, Debug)]
    pub struct PhysicsGizmos {
        /// For [`Depicted::Static`].
        pub static_color: Option<Color>,
        /// For [`Depicted::Awake`].
        pub awake_color: Option<Color>,
        /// For [`Depicted::Asleep`].
        pub asleep_color: Option<Color>,
        /// For [`Depicted::Sensor`].
        pub sensor_color: Option<Color>,
        /// For [`Depicted::Joint`].
        pub joint_color: Option<Color>,
        /// For [`Depicted::Contact`]. Default: hidden.
        pub contact_color: Option<Color>,
    }

    impl Default for PhysicsGizmos {
        fn default() -> Self {
            Self {
                static_color: Some(css::LIGHT_GREEN.into()),
                awake_color: Some(css::ORANGE.into()),
                asleep_color: Some(css::GRAY.into()),
                sensor_color: Some(css::YELLOW.into()),
                joint_color: Some(css::DEEP_SKY_BLUE.into()),
                contact_color: None,
            }
        }
    }

    impl PhysicsGizmos {
        pub(crate) fn color(&self, depicted: Depicted) -> Option<Color> {
            match depicted {
                Depicted::Static => self.static_color,
                Depicted::Awake => self.awake_color,
                Depicted::Asleep => self.asleep_color,
                Depicted::Sensor => self.sensor_color,
                Depicted::Joint => self.joint_color,
                Depicted::Contact => self.contact_color,
            }
        }
    }
}
