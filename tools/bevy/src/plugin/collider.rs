//! The component that gives an entity a shape.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_math::DAffine3;
use bevy_transform::components::Transform;
use talux::{Error, Result};

use super::engine::Geometry;
use super::{Orientation, Vector, dim};

/// A shape. It belongs to the nearest [`RigidBody`](super::body::RigidBody) on its entity or an ancestor, and without one it
/// is static. It is scaled as its entity is drawn.
///
/// No constructor fails. A collider that cannot be, such as a circle of radius −1, is reported as a
/// [`PhysicsError`](crate::d2::PhysicsError) when it is used. Any of the engine's geometries converts into one with `from`.
/// A clone shares its data.
#[derive(Component, Clone, Debug)]
#[require(Transform)]
pub struct Collider(Arc<Result<Vec<Geometry>>>);

impl Collider {
    /// A capsule along y, about the origin. `length` is that of its straight part.
    pub fn capsule(radius: f32, length: f32) -> Self {
        Self::capsule_endpoints(radius, Vector::NEG_Y * (length / 2.0), Vector::Y * (length / 2.0))
    }

    /// All that is within `radius` of the segment from `a` to `b`.
    pub fn capsule_endpoints(radius: f32, a: Vector, b: Vector) -> Self {
        Geometry::capsule(a.to_array(), b.to_array(), radius).into()
    }

    /// Several colliders as one, each with its translation and rotation.
    pub fn compound(colliders: impl IntoIterator<Item = (Vector, Orientation, Self)>) -> Self {
        let mut parts = Vec::new();
        let added = colliders.into_iter().try_for_each(|(translation, rotation, collider)| {
            for part in collider.parts()?.to_vec() {
                parts.push(part.rotated(dim::rotation_in(rotation))?.translated(translation.to_array())?);
            }
            Ok(())
        });
        Self::of_parts(added.map(|()| parts))
    }

    /// The engine's geometries that it is made of, or why it cannot be made.
    pub fn parts(&self) -> Result<&[Geometry]> {
        self.0.as_deref().map_err(Error::clone)
    }

    pub(crate) fn of_parts(parts: Result<Vec<Geometry>>) -> Self {
        let is_empty = parts.as_ref().is_ok_and(Vec::is_empty);
        Self(Arc::new(if is_empty { Err(Error::Degenerate("it has no parts")) } else { parts }))
    }

    /// Its parts, moved and scaled.
    pub(super) fn placed(&self, placement: &DAffine3) -> Result<Vec<Geometry>> {
        if crate::base::frame::is_near(&DAffine3::IDENTITY, placement) {
            return self.parts().map(<[_]>::to_vec);
        }
        if !placement.is_finite() {
            return Err(Error::Invalid(super::link::BAD_TRANSFORM));
        }
        let mut parts = Vec::new();
        self.parts()?.iter().try_for_each(|part| dim::place(part, placement, &mut parts))?;
        Ok(parts)
    }
}

impl PartialEq for Collider {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl From<Result<Geometry>> for Collider {
    fn from(geometry: Result<Geometry>) -> Self {
        Self::of_parts(geometry.map(|geometry| vec![geometry]))
    }
}

impl From<Geometry> for Collider {
    fn from(geometry: Geometry) -> Self {
        Ok(geometry).into()
    }
}
