//! The accessors of a body's traits, which are the properties that the user sets and a step never changes.

/// Defines a getter for each trait that all bodies have, and for those that are listed.
macro_rules! trait_getters {
    (@each $($(#[$doc:meta])* $name:ident -> $field:ident: $type:ty;)+) => {$(
        $(#[$doc])*
        pub fn $name(&self) -> $type {
            self.info().traits.$field
        }
    )+};
    ($($own:tt)+) => {
        trait_getters! {
            @each
            /// What moves it.
            body_type -> kind: $crate::BodyType;
            /// Whether it takes part in the simulation.
            is_enabled -> enabled: bool;
            /// Whether it is swept against moving bodies too.
            is_bullet -> bullet: bool;
            /// Whether it may fall asleep.
            can_sleep -> can_sleep: bool;
            /// The speed under which it may sleep, in m/s.
            sleep_speed -> sleep_speed: f32;
            /// Whether it is stopped from moving along the world's x axis.
            is_x_locked -> lock_x: bool;
            /// Whether it is stopped from moving along the world's y axis.
            is_y_locked -> lock_y: bool;
            /// The rate at which its velocity decays, per second.
            linear_damping -> linear_damping: f32;
            /// The rate at which its angular velocity decays, per second.
            angular_damping -> angular_damping: f32;
            /// What gravity is multiplied by for it.
            gravity_scale -> gravity_scale: f32;
            /// The number that you gave it.
            user_data -> user_data: u64;
            $($own)+
        }
    };
}
pub(crate) use trait_getters;

/// Defines a setter for each of the same. `BodyEdit` and `BodyTraits` are those of the dimension that uses it.
macro_rules! trait_setters {
    (@each $($(#[$doc:meta])* $name:ident($field:ident: $type:ty);)+) => {$(
        $(#[$doc])*
        pub fn $name(&mut self, $field: $type) -> $crate::Result<&mut Self> {
            self.edit(BodyEdit::Traits(BodyTraits { $field, ..self.get().info().traits }))
        }
    )+};
    ($($own:tt)+) => {
        trait_setters! {
            @each
            /// Changes what moves it. Its contacts end, and those that still apply begin again in the next step. It keeps
            /// its joints, and its velocity unless it becomes static.
            set_body_type(kind: $crate::BodyType);
            /// Takes it out of the simulation or puts it back. A disabled body loses its contacts and its velocity, and its
            /// joints are suspended.
            set_enabled(enabled: bool);
            /// Sets whether it is swept against moving bodies too.
            set_bullet(bullet: bool);
            /// Sets whether it may fall asleep. Forbidding that wakes it.
            set_can_sleep(can_sleep: bool);
            /// Sets the speed under which it may sleep.
            set_sleep_speed(sleep_speed: f32);
            /// Stops it from moving along the world's x axis, or frees it.
            set_lock_x(lock_x: bool);
            /// Stops it from moving along the world's y axis, or frees it.
            set_lock_y(lock_y: bool);
            /// Sets the rate at which its velocity decays, per second.
            set_linear_damping(linear_damping: f32);
            /// Sets the rate at which its angular velocity decays, per second.
            set_angular_damping(angular_damping: f32);
            /// Sets what gravity is multiplied by for it.
            set_gravity_scale(gravity_scale: f32);
            /// Sets the number that is yours. It wakes nothing.
            set_user_data(user_data: u64);
            $($own)+
        }
    };
}
pub(crate) use trait_setters;

/// Defines the constructors and the setters that every `BodyDef` has, given the types of a position and of a vector.
macro_rules! body_def_methods {
    ($position:ty, $vector:ty) => {
        /// A dynamic body.
        pub fn dynamic() -> Self {
            Self::new($crate::BodyType::Dynamic)
        }

        /// A kinematic body.
        pub fn kinematic() -> Self {
            Self::new($crate::BodyType::Kinematic)
        }

        /// A static body.
        pub fn fixed() -> Self {
            Self::new($crate::BodyType::Static)
        }

        $crate::def::setters! {
            /// Where the body's origin is.
            position: impl Into<$position> => pose.position;
            /// The velocity of the centre of mass. A static or sleeping body has none.
            velocity: impl Into<$vector> => velocity;
            /// Starts the body asleep, unless it has a velocity or may not sleep.
            asleep: bool => asleep;
            /// A disabled body does not move, collide or answer queries, and its joints are suspended. Default: enabled.
            enabled: bool => traits.enabled;
            /// Whether the body may fall asleep. Default: it may.
            can_sleep: bool => traits.can_sleep;
            /// Stops the body from moving along the world's x axis.
            lock_x: bool => traits.lock_x;
            /// Stops the body from moving along the world's y axis.
            lock_y: bool => traits.lock_y;
            /// The rate at which velocity decays, per second. Default: 0.
            linear_damping: f32 => traits.linear_damping;
            /// The rate at which angular velocity decays, per second. Default: 0.
            angular_damping: f32 => traits.angular_damping;
            /// Multiplies gravity for this body. Default: 1.
            gravity_scale: f32 => traits.gravity_scale;
            /// Any number of your own.
            user_data: u64 => traits.user_data;
        }
    };
}
pub(crate) use body_def_methods;
