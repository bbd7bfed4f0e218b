//! The shapes of a scene's bodies.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::SurfaceMaterial;
use super::body::IDENTITY;
use super::shape_keys::ShapeKeys;
use crate::CombineRule;

/// The form of a shape, in its body's frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ShapeKind {
    /// A box along the body's axes.
    Box {
        /// Half its size along each axis.
        half_extents: [f32; 3],
        /// Rounds the edges. It is added outside the box.
        radius: f32,
        /// Where the middle is.
        center: [f32; 3],
    },
    /// A ball.
    Sphere {
        /// Its radius.
        radius: f32,
        /// Where the middle is.
        center: [f32; 3],
    },
    /// Everything within `radius` of a segment.
    Capsule {
        /// One end of the segment.
        a: [f32; 3],
        /// The other end.
        b: [f32; 3],
        /// Half the thickness.
        radius: f32,
    },
    /// A cylinder with flat ends.
    Cylinder {
        /// The centre of one end.
        a: [f32; 3],
        /// That of the other.
        b: [f32; 3],
        /// Half the thickness.
        radius: f32,
        /// Rounds the rims. It is added outside the cylinder.
        rounding: f32,
    },
    /// A cone with a flat base.
    Cone {
        /// The centre of the base.
        base: [f32; 3],
        /// The tip.
        apex: [f32; 3],
        /// That of the base.
        radius: f32,
        /// Rounds the rim and the tip. It is added outside the cone.
        rounding: f32,
    },
    /// A convex polyhedron.
    Hull {
        /// Points in any order, of which it is the convex hull.
        points: Vec<[f32; 3]>,
        /// Rounds the edges. It is added outside the hull.
        radius: f32,
    },
    /// A surface of triangles, which a dynamic body cannot have.
    Mesh {
        /// The corners of the triangles.
        vertices: Vec<[f32; 3]>,
        /// Indices into `vertices`. A triangle collides on the side from which they run counter-clockwise.
        triangles: Vec<[u32; 3]>,
    },
    /// A mesh that faces up, from a grid of heights whose first is over the body's origin.
    HeightField {
        /// Rows that run along x, and follow each other along z.
        heights: Vec<Vec<f32>>,
        /// The size of a cell along x and along z.
        spacing: [f32; 2],
        /// The cells that are left out. They are numbered row by row, from zero.
        holes: Vec<u32>,
    },
    /// The triangles of an OBJ, glTF or GLB file. Building it needs the crate's `models` feature.
    Model {
        /// Its name, from the scene's [folder](super::Scene::folder).
        file: PathBuf,
        /// What its coordinates are multiplied by.
        scale: [f32; 3],
        /// Whether the shape is their convex hull, and not a mesh.
        as_hull: bool,
    },
}

impl ShapeKind {
    pub(super) fn is_convex(&self) -> bool {
        !matches!(self, Self::Mesh { .. } | Self::HeightField { .. } | Self::Model { as_hull: false, .. })
    }
}

pub(super) const ORIGIN: [f32; 3] = [0.0; 3];

/// A form with its material and its collision filter.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "ShapeKeys", into = "ShapeKeys")]
#[non_exhaustive]
pub struct Shape {
    /// The form.
    pub kind: ShapeKind,
    /// Turns a convex form about its own [centre](talux::d3::Geometry::center), as a unit quaternion `[x, y, z, w]`.
    pub rotation: [f32; 4],
    /// Mass per unit of volume. A file that gives none means 1, or 0 for a sensor.
    pub density: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// The coefficient of restitution.
    pub restitution: f32,
    /// How a contact's friction follows from its two shapes'.
    pub friction_combine: CombineRule,
    /// The same for its restitution.
    pub restitution_combine: CombineRule,
    /// The bits that say what this shape is.
    pub category: u64,
    /// The categories that this shape collides with.
    pub mask: u64,
    /// Shapes that share a positive group always collide, and those that share a negative one never do.
    pub group: i32,
    /// Whether it only reports overlaps.
    pub sensor: bool,
    /// Whether, as a sensor, it reports other sensors too.
    pub detects_sensors: bool,
    /// Those of a mesh or a height field that is not all of one.
    pub materials: Vec<SurfaceMaterial>,
    /// An index into those for each triangle that is listed, or each cell. A model goes by their names instead.
    pub material_indices: Vec<u16>,
    /// Whether the triangles that are listed are [mended](talux::d3::Geometry::mended_mesh), as a model's always are.
    pub mend: bool,
}

impl Shape {
    /// A form with the default material, which collides with everything.
    pub fn new(kind: ShapeKind) -> Self {
        let crate::Shape { density, friction, restitution, category, mask, group, .. } = crate::Shape::circle(0.0);
        let (sensor, materials, material_indices, mend) = Default::default();
        Self {
            kind,
            rotation: IDENTITY,
            density,
            friction,
            restitution,
            friction_combine: CombineRule::Default,
            restitution_combine: CombineRule::Default,
            detects_sensors: false,
            category,
            mask,
            group,
            sensor,
            materials,
            material_indices,
            mend,
        }
    }

    /// The density that goes without saying.
    pub(super) fn usual_density(&self) -> f32 {
        crate::Shape { sensor: self.sensor, ..crate::Shape::circle(0.0) }.usual_density()
    }

    /// A box centred on its body's origin.
    pub fn cuboid(half_width: f32, half_height: f32, half_depth: f32) -> Self {
        Self::new(ShapeKind::Box { half_extents: [half_width, half_height, half_depth], radius: 0.0, center: ORIGIN })
    }

    /// A sphere centred on its body's origin.
    pub fn sphere(radius: f32) -> Self {
        Self::new(ShapeKind::Sphere { radius, center: ORIGIN })
    }

    /// A capsule around the segment from `a` to `b`.
    pub fn capsule(a: [f32; 3], b: [f32; 3], radius: f32) -> Self {
        Self::new(ShapeKind::Capsule { a, b, radius })
    }
}
