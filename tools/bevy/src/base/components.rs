//! The optional components of bodies, colliders and joints. Removing one brings back its default.

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use talux::CombineRule;

macro_rules! markers {
    ($($(#[$attribute:meta])* $name:ident;)+) => {$(
        #[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[reflect(Component)]
        $(#[$attribute])*
        pub struct $name;
    )+};
}

markers! {
    /// Takes a body out of the simulation and of queries, with its colliders and joints.
    RigidBodyDisabled;
    /// Sweeps a fast body against moving bodies too. Every body is swept against static ones.
    SweptCcd;
    /// Keeps a body awake.
    SleepingDisabled;
    /// The plugin keeps this on each body that is asleep. Insert it to put a body to sleep, and remove it to wake one.
    #[component(storage = "SparseSet")]
    Sleeping;
    /// Makes a collider report overlaps, with other sensors too. It pushes nothing and has no mass.
    Sensor;
    /// Takes a collider out of the simulation and of queries, with its mass.
    ColliderDisabled;
    /// Makes a collider report each hit on it that is faster than the world's `hit_speed`, as a `CollisionHit`.
    HitEventsEnabled;
    /// Takes a joint out of the simulation.
    JointDisabled;
    /// The plugin puts this on a joint that has broken. Remove it to mend the joint.
    JointBroken;
}

macro_rules! numbers {
    ($($(#[$doc:meta])* $name:ident = $default:literal;)+) => {$(
        $(#[$doc])*
        #[doc = concat!("Default: ", $default, ".")]
        #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
        #[reflect(Component)]
        pub struct $name(pub f32);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }
    )+};
}

numbers! {
    /// What gravity is multiplied by for a body.
    GravityScale = 1.0;
    /// The rate at which a body's velocity decays, per second.
    LinearDamping = 0.0;
    /// The rate at which a body's angular velocity decays, per second.
    AngularDamping = 0.0;
    /// A collider's mass for each unit of its area or volume.
    ColliderDensity = 1.0;
}

/// A body's whole mass, in place of the sum of its colliders'. Its inertia is scaled to match.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component)]
pub struct Mass(pub f32);

macro_rules! coefficients {
    ($($(#[$doc:meta])* $name:ident($field:ident);)+) => {$(
        $(#[$doc])*
        ///
        /// On a body, it holds for those of its colliders that have none of their own.
        #[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
        #[reflect(Component)]
        pub struct $name {
            /// Zero or more.
            pub coefficient: f32,
            /// How it is mixed with that of the collider that this one touches.
            #[reflect(ignore)]
            pub combine_rule: CombineRule,
        }

        impl $name {
            /// This coefficient, mixed by the default rule.
            pub const fn new(coefficient: f32) -> Self {
                Self { coefficient, combine_rule: CombineRule::Default }
            }

            /// The same, mixed by another rule.
            #[must_use]
            pub const fn with_combine_rule(self, combine_rule: CombineRule) -> Self {
                Self { combine_rule, ..self }
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::new(talux::Material::default().$field)
            }
        }
    )+};
}

coefficients! {
    /// A collider's friction. Default: 0.6, and a contact has the geometric mean of the two.
    Friction(friction);
    /// How much of its speed a collider keeps in a bounce. Default: 0, and a contact has the greater of the two.
    Restitution(restitution);
}

/// Two colliders meet only if each is a member of a layer that the other's filters have. A layer is a bit.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component)]
pub struct CollisionLayers {
    /// The layers that it is in. Default: the first.
    pub memberships: u64,
    /// The layers that it meets. Default: all.
    pub filters: u64,
}

impl CollisionLayers {
    /// The layers from their two masks.
    pub const fn new(memberships: u64, filters: u64) -> Self {
        Self { memberships, filters }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        let filter = talux::Filter::default();
        Self::new(filter.category, filter.mask)
    }
}

/// The axes of the world along and about which a body cannot move. A 2D body turns about z.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
pub struct LockedAxes {
    /// Along x, y and z.
    pub translation: [bool; 3],
    /// About x, y and z.
    pub rotation: [bool; 3],
}

macro_rules! locks {
    ($($name:ident: $field:ident[$axis:literal];)+) => {$(
        /// The same, with this axis locked too.
        #[must_use]
        pub const fn $name(mut self) -> Self {
            self.$field[$axis] = true;
            self
        }
    )+};
}

impl LockedAxes {
    /// It can only turn.
    pub const TRANSLATION_LOCKED: Self = Self { translation: [true; 3], ..Self::new() };
    /// It cannot turn.
    pub const ROTATION_LOCKED: Self = Self { rotation: [true; 3], ..Self::new() };

    /// Nothing is locked.
    pub const fn new() -> Self {
        Self { translation: [false; 3], rotation: [false; 3] }
    }

    locks! {
        lock_translation_x: translation[0];
        lock_translation_y: translation[1];
        lock_translation_z: translation[2];
        lock_rotation_x: rotation[0];
        lock_rotation_y: rotation[1];
        lock_rotation_z: rotation[2];
    }
}
