//! A surface of triangles, each of which knows how the surface goes on beyond its edges.
//!
//! Every constructor makes a [`Soup`](soup::Soup) of indexed triangles. Its vertices are welded, its slivers are laid in the
//! planes of their neighbours, each edge is given its bend, and the result is put in k-d order under a hierarchy of boxes.

mod bends;
mod constructors;
mod crossing;
mod edges;
mod material;
mod slivers;
mod soup;
mod weld;

use std::fmt;

use talux_kernels::BLOCK;
use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::Triangle;

use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_LENGTH, MAX_MESH_MATERIALS, MAX_MESH_TRIANGLES};
use crate::broad::packed::Packed;
use crate::d3::math::Vec3;
use crate::def::check_vector;
use crate::state::field::Sink;
use crate::state::hash::sum_of;
pub use material::SurfaceMaterial;

/// About the middle of its bounds.
#[derive(Clone)]
pub(crate) struct Mesh {
    /// In the order of `index`. The last is filled up with blanks.
    pub blocks: Vec<[Triangle; BLOCK]>,
    pub index: Packed<3>,
    /// For each triangle, its number among those that the caller gave, or its cell of a height field.
    pub sources: Vec<u32>,
    /// How many of those there were, including the ones that were left out.
    pub source_count: u32,
    /// Empty if the whole surface is of its shape's material.
    pub materials: Vec<SurfaceMaterial>,
    /// A hash of all the rest.
    pub fingerprint: u64,
}

impl Mesh {
    /// Takes finished triangles in the order that they are to keep, and a source for each.
    fn in_order(triangles: impl Iterator<Item = Triangle>, sources: Vec<u32>, source_count: u32) -> Self {
        let mut blocks = vec![[Triangle::default(); BLOCK]; sources.len().div_ceil(BLOCK)];
        blocks.as_flattened_mut().iter_mut().zip(triangles).for_each(|(place, triangle)| *place = triangle);
        let index =
            Packed::in_order(blocks.as_flattened()[..sources.len()].iter().map(|it| bounds(it.corners.map(Vec3::of))));
        Self { blocks, index, sources, source_count, materials: Vec::new(), fingerprint: 0 }.fingerprinted()
    }

    /// The very mesh that had these parts. Nothing in them is trusted.
    pub fn restore(
        triangles: Vec<Triangle>,
        sources: Vec<u32>,
        source_count: u32,
        materials: Vec<SurfaceMaterial>,
    ) -> Result<Self> {
        check("the number of triangles of a mesh", triangles.len() as f64, 1.0, MAX_MESH_TRIANGLES as f64)?;
        check("the number of materials of a mesh", materials.len() as f64, 0.0, MAX_MESH_MATERIALS as f64)?;
        check("the number of sources of a mesh", source_count, 1, MAX_MESH_TRIANGLES as u32)?;
        if sources.len() != triangles.len() || sources.iter().any(|&source| source >= source_count) {
            return Err(Error::Invalid("each triangle of a mesh must have one of its sources"));
        }
        materials.iter().try_for_each(SurfaceMaterial::check)?;
        for triangle in &triangles {
            for corner in triangle.corners {
                check_vector("a vertex of the mesh", Vec3::of(corner), MAX_LENGTH)?;
                check("the bend at an edge of the mesh", corner[3], 0.0, Triangle::FLAT)?;
            }
            check("the length of a normal of the mesh", Vec3::from(triangle.normal).length(), 0.999, 1.001)?;
            check("a material index", triangle.material, 0, materials.len().saturating_sub(1) as u16)?;
        }
        Ok(Self { materials, ..Self::in_order(triangles.into_iter(), sources, source_count) }.fingerprinted())
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.blocks.as_flattened()[..self.sources.len()]
    }

    /// The index of a triangle's material, if the mesh has any.
    pub fn material_of(&self, triangle: usize) -> Option<u16> {
        (!self.materials.is_empty()).then(|| self.triangles()[triangle].material)
    }

    /// The half extents of the box about its origin that holds it.
    pub fn half_extents(&self) -> Vec3 {
        let Bounds { low, high } = self.index.bounds();
        Vec3::from(low).abs().max(Vec3::from(high).abs())
    }

    fn fingerprinted(mut self) -> Self {
        let surface = sum_of(*b"MESH", (0..).zip(self.triangles().iter().zip(&self.sources)), |(it, &source), out| {
            it.corners.as_flattened().iter().chain(&it.normal).for_each(|&number| out.number(number));
            out.number(u64::from(source) << 32 | u64::from(it.material) << 16 | u64::from(it.sharp));
        });
        let materials = sum_of(*b"SURF", (0..).zip(&self.materials), |material, out| {
            out.number(material.friction);
            out.number(material.restitution);
        });
        self.fingerprint = surface.wrapping_add(materials).wrapping_add(self.source_count.into());
        self
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.fingerprint == other.fingerprint
                && (self.triangles(), &self.materials) == (other.triangles(), &other.materials)
                && (&self.sources, self.source_count) == (&other.sources, other.source_count))
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} triangles", self.sources.len())
    }
}

fn bounds([a, b, c]: [Vec3; 3]) -> Bounds<3> {
    Bounds { low: a.min(b).min(c).into(), high: a.max(b).max(c).into() }
}
