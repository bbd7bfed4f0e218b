//! Shapes as the narrow phase reads them.

use bytemuck::{Pod, Zeroable};

use crate::lanes::Quad;

/// How a shape is collided. Pairs are sorted by this, so that all the lanes of a vector take the same path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Its core is a point.
    Sphere,
    /// Its core is a segment along its x axis.
    Capsule,
    /// Its core is a cylinder about its x axis.
    Cylinder,
    /// Its core is a cone about its x axis, whose apex is at the positive end.
    Cone,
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
    pub const ALL: [Self; 9] = [
        Self::Sphere,
        Self::Capsule,
        Self::Cylinder,
        Self::Cone,
        Self::Hull,
        Self::LargeHull,
        Self::RoundedCuboid,
        Self::Cuboid,
        Self::Triangle,
    ];

    /// Whether its shapes have a [`Hull`](super::Hull).
    #[inline(always)]
    pub fn is_hull(self) -> bool {
        matches!(self, Self::Hull | Self::LargeHull)
    }

    /// Whether its cores are solids of revolution that have flat ends.
    #[inline(always)]
    pub fn is_revolved(self) -> bool {
        matches!(self, Self::Cylinder | Self::Cone)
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
    pub sharp: u16,
    /// The index of its material.
    pub material: u16,
}

impl Triangle {
    /// Stands for the cosine of an edge beyond which the surface goes on level, or rises.
    pub const FLAT: f32 = 2.0;
}
