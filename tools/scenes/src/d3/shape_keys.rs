//! A shape as a file has it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::body::{IDENTITY, Turn};
use super::shape::ORIGIN;
use super::{Shape, ShapeKind, SurfaceMaterial};
use crate::CombineRule;
use crate::error::{Error, Result};
use crate::file::Key::{self, Given};
use crate::file::{Keys, keys, missing_type};

const UNIT_CELL: [f32; 2] = [1.0; 2];

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
enum Type {
    Box,
    Sphere,
    Capsule,
    Cylinder,
    Cone,
    Hull,
    Mesh,
    HeightField,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected one number, or a list of one for each axis")]
enum Scale {
    Even(f32),
    ByAxis([f32; 3]),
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
        heights: Vec<Vec<f32>>,
        spacing: [f32; 2],
        holes: Vec<u32>,
        file: PathBuf,
        scale: Scale,
        mend: bool,
        materials: Vec<SurfaceMaterial>,
        material_indices: Vec<u16>,
        radius: f32,
        rounding: f32,
        center: [f32; 3],
        rotation: Turn,
        sensor: bool,
        detects_sensors: bool,
        density: f32,
        friction: f32,
        restitution: f32,
        friction_combine: CombineRule,
        restitution_combine: CombineRule,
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
            _ if !self.file.is_absent() => Some(Type::Mesh),
            _ if !self.heights.is_absent() => Some(Type::HeightField),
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
            Type::Hull | Type::Mesh if !self.file.is_absent() => ShapeKind::Model {
                file: self.file.required("file")?,
                scale: match self.scale.or(Scale::Even(1.0)) {
                    Scale::Even(scale) => [scale; 3],
                    Scale::ByAxis(scale) => scale,
                },
                as_hull: matches!(name, Type::Hull),
            },
            Type::Hull => ShapeKind::Hull { points: self.points.required("points")?, radius: self.radius.or(0.0) },
            Type::Mesh => ShapeKind::Mesh {
                vertices: self.vertices.required("vertices")?,
                triangles: self.triangles.required("triangles")?,
            },
            Type::HeightField => ShapeKind::HeightField {
                heights: self.heights.required("heights")?,
                spacing: self.spacing.or(UNIT_CELL),
                holes: self.holes.or(Vec::new()),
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
            ShapeKind::HeightField { heights, spacing, holes } => Self {
                heights: Given(heights),
                spacing: Key::unless(spacing, UNIT_CELL),
                holes: Key::unless(holes, Vec::new()),
                ..of(Type::HeightField)
            },
            ShapeKind::Model { file, scale: scale @ [x, ..], as_hull } => Self {
                file: Given(file),
                scale: Key::unless(
                    if scale == [x; 3] { Scale::Even(x) } else { Scale::ByAxis(scale) },
                    Scale::Even(1.0),
                ),
                ..of(if as_hull { Type::Hull } else { Type::Mesh })
            },
        }
    }
}

impl TryFrom<ShapeKeys> for Shape {
    type Error = Error;

    fn try_from(mut keys: ShapeKeys) -> Result<Self> {
        let default = Self { sensor: keys.sensor.or(false), ..Self::new(keys.take_kind()?) };
        let mut shape = Self {
            density: keys.density.or(default.usual_density()),
            friction: keys.friction.or(default.friction),
            restitution: keys.restitution.or(default.restitution),
            friction_combine: keys.friction_combine.or(default.friction_combine),
            restitution_combine: keys.restitution_combine.or(default.restitution_combine),
            detects_sensors: keys.detects_sensors.or(default.detects_sensors),
            category: keys.category.or(default.category),
            mask: keys.mask.or(default.mask),
            group: keys.group.or(default.group),
            ..default
        };
        if shape.kind.is_convex() {
            shape.rotation = keys.rotation.or(Turn(IDENTITY)).0;
        } else {
            shape.materials = keys.materials.or(Vec::new());
        }
        if matches!(shape.kind, ShapeKind::Mesh { .. } | ShapeKind::HeightField { .. }) {
            shape.material_indices = keys.material_indices.or(Vec::new());
        }
        shape.mend = matches!(shape.kind, ShapeKind::Mesh { .. }) && keys.mend.or(false);
        keys.refuse_the_rest().map(|()| shape)
    }
}

impl From<Shape> for ShapeKeys {
    fn from(shape: Shape) -> Self {
        let default = Shape::sphere(0.0);
        Self {
            rotation: Key::unless(Turn(shape.rotation), Turn(IDENTITY)),
            sensor: Key::unless(shape.sensor, default.sensor),
            density: Key::unless(shape.density, shape.usual_density()),
            friction: Key::unless(shape.friction, default.friction),
            restitution: Key::unless(shape.restitution, default.restitution),
            friction_combine: Key::unless(shape.friction_combine, default.friction_combine),
            restitution_combine: Key::unless(shape.restitution_combine, default.restitution_combine),
            detects_sensors: Key::unless(shape.detects_sensors, default.detects_sensors),
            category: Key::unless(shape.category, default.category),
            mask: Key::unless(shape.mask, default.mask),
            group: Key::unless(shape.group, default.group),
            mend: Key::unless(shape.mend, default.mend),
            materials: Key::unless(shape.materials, default.materials),
            material_indices: Key::unless(shape.material_indices, default.material_indices),
            ..Self::of_kind(shape.kind)
        }
    }
}
