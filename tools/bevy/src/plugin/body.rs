//! The components of a body that depend on the dimension.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_transform::components::Transform;

use super::{Angular, Vector, dim};

/// Makes an entity a rigid body. Its shapes are the [`Collider`](super::collider::Collider)s on it and on its descendants.
///
/// Writing to its `Transform`, or to an ancestor's, teleports it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component)]
#[require(Transform, LinearVelocity, AngularVelocity)]
pub enum RigidBody {
    /// Gravity, forces, contacts and joints move it.
    #[default]
    Dynamic,
    /// Nothing moves it.
    Static,
    /// Its velocity alone moves it. It pushes dynamic bodies, and nothing pushes it.
    Kinematic,
    /// You move its `Transform`. It travels there in the next step, and pushes and carries others on its way.
    KinematicPositionBased,
}

macro_rules! wrappers {
    ($($(#[$doc:meta])* $name:ident($type:ty);)+) => {$(
        $(#[$doc])*
        #[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
        #[reflect(Component)]
        pub struct $name(pub $type);

        impl Deref for $name {
            type Target = $type;

            fn deref(&self) -> &$type {
                &self.0
            }
        }

        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $type {
                &mut self.0
            }
        }
    )+};
}

wrappers! {
    /// The velocity of a body's centre of mass, in the world's axes. Each step reads it and writes it.
    LinearVelocity(Vector);
    /// How fast a body turns, in rad/s by the right hand. Each step reads it and writes it.
    AngularVelocity(Angular);
    /// A body's centre of mass in its own frame, in place of that of its colliders. Scale does not move it.
    CenterOfMass(Vector);
}

macro_rules! loads {
    ($($(#[$doc:meta])* $name:ident { $linear:ident, $angular:ident })+) => {$(
        $(#[$doc])*
        #[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
        #[reflect(Component)]
        pub struct $name {
            /// What acts at the centre of mass, in the world's axes.
            pub $linear: Vector,
            /// What turns the body.
            pub $angular: Angular,
        }

        impl $name {
            /// One that acts at the centre of mass.
            pub fn new($linear: Vector) -> Self {
                Self { $linear, ..Self::default() }
            }

            /// One that acts at a point of the world, on a body whose centre of mass is at `center_of_mass` there.
            pub fn at_point($linear: Vector, point: Vector, center_of_mass: Vector) -> Self {
                Self { $linear, $angular: dim::moment(point - center_of_mass, $linear) }
            }
        }

        impl std::ops::AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                self.$linear += other.$linear;
                self.$angular += other.$angular;
            }
        }
    )+};
}

loads! {
    /// Pushes a dynamic body in every step, and keeps it awake, until you change it.
    ExternalForce { force, torque }
    /// Strikes a dynamic body at the start of the next step, which sets it back to zero.
    ExternalImpulse { impulse, torque_impulse }
}
