//! A shape as a file has it.

use serde::{Deserialize, Serialize};

use super::shape::ORIGIN;
use super::{Shape, ShapeKind};
use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, keys, missing_type};

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Type {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    Hull,
    Mesh,
}

keys! {
    pub(super) struct ShapeKeys {
        r#type: Type,
        half_extents: [f32; 3],
        a: [f32; 3],
        b: [f32; 3],
        base: [f32; 3],
        apex: [f32; 3],
        points: Vec<[f32; 3]>,
        vertices: Vec<[f32; 3]>,
        triangles: Vec<[u32; 3]>,
        radius: f32,
        rounding: f32,
        center: [f32; 3],
        density: f32,
        friction: f32,
        restitution: f32,
        category: u64,
        mask: u64,
        group: i32,
    }
}

impl ShapeKeys {
    /// The type that goes without saying.
    fn implied_type(&self) -> Option<Type> {
        match (&self.half_extents, &self.points, &self.triangles, &self.a, &self.radius) {
            (Given(_), ..) => Some(Type::Box),
            (_, Given(_), ..) => Some(Type::Hull),
            (_, _, Given(_), ..) => Some(Type::Mesh),
            _ if !self.apex.is_absent() => Some(Type::Cone),
            (.., Given(_), _) => Some(Type::Capsule),
            (.., Given(_)) => Some(Type::Sphere),
            _ => None,
        }
    }

    fn take_kind(&mut self) -> Result<ShapeKind> {
        let name = self.r#type.take().or_else(|| self.implied_type()).ok_or_else(missing_type::<Type>)?;
        Ok(match name {
            Type::Box => ShapeKind::Box {
                half_extents: self.half_extents.required("half_extents")?,
                radius: self.radius.or(0.0),
                center: self.center.or(ORIGIN),
            },
            Type::Sphere => {
                ShapeKind::Sphere { radius: self.radius.required("radius")?, center: self.center.or(ORIGIN) }
            }
            Type::Capsule => ShapeKind::Capsule {
                a: self.a.required("a")?,
                b: self.b.required("b")?,
                radius: self.radius.required("radius")?,
            },
            Type::Cylinder => ShapeKind::Cylinder {
                a: self.a.required("a")?,
                b: self.b.required("b")?,
                radius: self.radius.required("radius")?,
                rounding: self.rounding.or(0.0),
            },
            Type::Cone => ShapeKind::Cone {
                base: self.base.required("base")?,
                apex: self.apex.required("apex")?,
                radius: self.radius.required("radius")?,
                rounding: self.rounding.or(0.0),
            },
            Type::Hull => ShapeKind::Hull { points: self.points.required("points")?, radius: self.radius.or(0.0) },
            Type::Mesh => ShapeKind::Mesh {
                vertices: self.vertices.required("vertices")?,
                triangles: self.triangles.required("triangles")?,
            },
        })
    }

    fn of_kind(kind: ShapeKind) -> Self {
        let of = |name| Self { r#type: Given(name), ..Self::default() };
        match kind {
            ShapeKind::Box { half_extents, radius, center } => Self {
                half_extents: Given(half_extents),
                radius: Key::unless(radius, 0.0),
                center: Key::unless(center, ORIGIN),
                ..of(Type::Box)
            },
            ShapeKind::Sphere { radius, center } => {
                Self { radius: Given(radius), center: Key::unless(center, ORIGIN), ..of(Type::Sphere) }
            }
            ShapeKind::Capsule { a, b, radius } => {
                Self { a: Given(a), b: Given(b), radius: Given(radius), ..of(Type::Capsule) }
            }
            ShapeKind::Cylinder { a, b, radius, rounding } => {
                let rounding = Key::unless(rounding, 0.0);
                Self { a: Given(a), b: Given(b), radius: Given(radius), rounding, ..of(Type::Cylinder) }
            }
            ShapeKind::Cone { base, apex, radius, rounding } => {
                let rounding = Key::unless(rounding, 0.0);
                Self { base: Given(base), apex: Given(apex), radius: Given(radius), rounding, ..of(Type::Cone) }
            }
            ShapeKind::Hull { points, radius } => {
                Self { points: Given(points), radius: Key::unless(radius, 0.0), ..of(Type::Hull) }
            }
            ShapeKind::Mesh { vertices, triangles } => {
                Self { vertices: Given(vertices), triangles: Given(triangles), ..of(Type::Mesh) }
            }
        }
    }
}

impl TryFrom<ShapeKeys> for Shape {
    type Error = Error;

    fn try_from(mut keys: ShapeKeys) -> Result<Self> {
        let default = Self::new(keys.take_kind()?);
        let shape = Self {
            density: keys.density.or(default.density),
            friction: keys.friction.or(default.friction),
            restitution: keys.restitution.or(default.restitution),
            category: keys.category.or(default.category),
            mask: keys.mask.or(default.mask),
            group: keys.group.or(default.group),
            ..default
        };
        keys.refuse_the_rest().map(|()| shape)
    }
}

impl From<Shape> for ShapeKeys {
    fn from(shape: Shape) -> Self {
        let default = Shape::sphere(0.0);
        Self {
            density: Key::unless(shape.density, default.density),
            friction: Key::unless(shape.friction, default.friction),
            restitution: Key::unless(shape.restitution, default.restitution),
            category: Key::unless(shape.category, default.category),
            mask: Key::unless(shape.mask, default.mask),
            group: Key::unless(shape.group, default.group),
            ..Self::of_kind(shape.kind)
        }
    }
}
