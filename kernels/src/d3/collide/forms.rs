//! Shapes as the narrow phase reads them.

use bytemuck::{Pod, Zeroable};

use crate::lanes::Quad;

/// The most vertices of a hull.
pub const MAX_HULL_VERTICES: usize = 64;
/// By Euler's formula, a hull has fewer faces than this.
const MAX_FACES: usize = 2 * MAX_HULL_VERTICES;
/// The most corners of a face that contacts are made with. Of a face that has more, they are an even choice.
pub const MAX_FACE_CORNERS: usize = 16;

/// How a shape is collided. Pairs are sorted by this, so that all the lanes of a vector take the same path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Its core is a point.
    Sphere,
    /// Its core is a segment along its x axis.
    Capsule,
    /// A hull of few vertices.
    Hull,
    /// One of so many that the lanes of small hulls should not wait for it.
    LargeHull,
    /// A box with a radius. The separating axes of two boxes do not give the distance between their corners.
    RoundedCuboid,
    /// A box.
    Cuboid,
    /// A mesh, which is collided a triangle at a time.
    Triangle,
}

impl Class {
    /// Every class, in order.
    pub const ALL: [Self; 7] =
        [Self::Sphere, Self::Capsule, Self::Hull, Self::LargeHull, Self::RoundedCuboid, Self::Cuboid, Self::Triangle];

    /// Whether its shapes have a [`Hull`].
    #[inline(always)]
    pub fn is_hull(self) -> bool {
        matches!(self, Self::Hull | Self::LargeHull)
    }
}

/// What every shape has, in one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Core {
    /// The origin of the shape's frame, in its body's.
    pub center: [f32; 3],
    /// How far the surface is from the core.
    pub radius: f32,
    /// From the shape's frame to its body's.
    pub rotation: Quad,
    /// The half extents of the box about its origin that the core is, or that holds it.
    pub half: [f32; 3],
    /// No point of the shape is farther than this from its origin.
    pub reach: f32,
    /// The slot of its body.
    pub body: u32,
    /// Its place in [`Class::ALL`].
    pub class: u32,
    /// For the caller.
    pub flags: u32,
    /// For the caller.
    pub group: i32,
}

/// A convex polyhedron. Each list is filled up with copies of its first item, so lanes can read past their own ends.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Hull {
    /// How many vertices count.
    pub vertex_count: u32,
    /// How many faces count.
    pub face_count: u32,
    /// Fills the quad.
    pub unused: [u32; 2],
    /// The fourth float is unused.
    pub vertices: [Quad; MAX_HULL_VERTICES],
    /// Each face's outward normal, and its distance from the origin.
    pub planes: [Quad; MAX_FACES],
    /// How many of each face's corners count.
    pub corner_counts: [u8; MAX_FACES],
    /// Each face's vertices, counter-clockwise from outside.
    pub corners: [[u8; MAX_FACE_CORNERS]; MAX_FACES],
}

impl Hull {
    /// It has no vertices and no faces.
    pub const EMPTY: Self = Self {
        vertex_count: 0,
        face_count: 0,
        unused: [0; 2],
        vertices: [[0.0; 4]; _],
        planes: [[0.0; 4]; _],
        corner_counts: [0; _],
        corners: [[0; _]; _],
    };
}

/// A triangle of a mesh, with what it needs to know of its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Triangle {
    /// Counter-clockwise from its solid side. Each has last the cosine of the angle by which the surface falls away
    /// beyond the edge to the next corner, or [`FLAT`](Self::FLAT).
    pub corners: [Quad; 3],
    /// Of unit length.
    pub normal: [f32; 3],
    /// A bit for each corner at which the mesh has a rim or a sharp ridge.
    pub sharp: u32,
}

impl Triangle {
    /// Stands for the cosine of an edge beyond which the surface goes on level, or rises.
    pub const FLAT: f32 = 2.0;
}
