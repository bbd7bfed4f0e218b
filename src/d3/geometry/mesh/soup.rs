//! Indexed triangles on their way to being a mesh.

use talux_kernels::d3::collide::Triangle;

use super::edges::Edges;
use super::{Mesh, bends, bounds, slivers, weld};
use crate::base::error::{Error, Result, check};
use crate::base::float::max;
use crate::base::limits::{MAX_LENGTH, MAX_MESH_TRIANGLES};
use crate::broad::packed::Packed;
use crate::d3::geometry::precise::{Precise, area};
use crate::d3::math::Vec3;
use crate::def::check_vector;

/// A vertex that a tool has transformed and written out is off by about this share of its coordinates.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// One triangle of a soup.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    /// Indices of vertices.
    pub corners: [u32; 3],
    /// Zero until the soup is finished, and then for one that has no area.
    pub normal: Vec3,
    pub source: u32,
}

impl Facet {
    pub fn new(corners: [u32; 3], source: u32) -> Self {
        Self { corners, normal: Vec3::ZERO, source }
    }

    /// Each edge, from one corner to the next.
    pub fn edges(&self) -> [[u32; 2]; 3] {
        let [a, b, c] = self.corners;
        [[a, b], [b, c], [c, a]]
    }
}

pub(super) struct Soup {
    /// About `middle`.
    pub vertices: Vec<Vec3>,
    pub facets: Vec<Facet>,
    pub middle: Vec3,
    source_count: u32,
    /// How far rounding may have moved a vertex.
    rounding: f32,
}

impl Soup {
    /// Checks what a caller gave.
    pub fn read(vertices: impl Iterator<Item = Vec3>, triangles: impl Iterator<Item = [u32; 3]>) -> Result<Self> {
        let checked = |vertex| check_vector("a vertex of the mesh", vertex, MAX_LENGTH);
        let vertices = vertices.take(3 * MAX_MESH_TRIANGLES + 1).map(checked).collect::<Result<Vec<_>>>()?;
        check("the number of vertices of a mesh", vertices.len() as u32, 0, 3 * MAX_MESH_TRIANGLES as u32)?;
        let numbered = triangles.take(MAX_MESH_TRIANGLES + 1).zip(0..);
        let facets: Vec<_> = numbered.map(|(corners, source)| Facet::new(corners, source)).collect();
        let count = check("the number of triangles of a mesh", facets.len() as u32, 1, MAX_MESH_TRIANGLES as u32)?;
        match facets.iter().position(|facet| facet.corners.iter().any(|&corner| corner as usize >= vertices.len())) {
            Some(index) => Err(Error::BadTriangle { index, fault: "names a vertex that the mesh does not have" }),
            None => Ok(Self::new(vertices, facets, count)),
        }
    }

    /// Takes at least one facet, whose corners are all there.
    pub fn new(mut vertices: Vec<Vec3>, facets: Vec<Facet>, source_count: u32) -> Self {
        let used = facets.iter().flat_map(|facet| facet.corners).map(|corner| vertices[corner as usize]);
        let (low, high) =
            used.fold((Vec3::all(f32::MAX), Vec3::all(f32::MIN)), |(low, high), at| (low.min(at), high.max(at)));
        let (middle, farthest) = ((low + high) * 0.5, high.max(-low));
        // Adding zero leaves no negative zeros, so equal places have equal bits.
        vertices.iter_mut().for_each(|vertex| *vertex = *vertex - middle + Vec3::ZERO);
        let rounding = ROUNDING * max(farthest.x, max(farthest.y, farthest.z));
        Self { vertices, facets, middle, source_count, rounding }
    }

    pub fn corners(&self, facet: &Facet) -> [Vec3; 3] {
        facet.corners.map(|corner| self.vertices[corner as usize])
    }

    /// Twice a facet's area, along the normal that its corners give it.
    pub fn area(&self, facet: &Facet) -> Precise {
        area(self.corners(facet).map(Precise::from))
    }

    /// Has the facets use one vertex in place of all those that are within `tolerance` of it along each axis.
    pub fn weld(&mut self, tolerance: f32) {
        let kept = weld::representatives(&self.vertices, tolerance);
        self.facets.iter_mut().flat_map(|facet| &mut facet.corners).for_each(|corner| *corner = kept[*corner as usize]);
    }

    /// Keeps the first of the facets that have the same corners and face the same way.
    pub fn drop_repeats(&mut self) {
        let key = |Facet { corners: [a, b, c], source, .. }: Facet| ([a, b, c].min([b, c, a]).min([c, a, b]), source);
        let mut keys: Vec<_> = self.facets.iter().copied().map(key).collect();
        keys.sort_unstable();
        let mut is_repeat = vec![false; self.source_count as usize];
        keys.windows(2).for_each(|pair| is_repeat[pair[1].1 as usize] = pair[0].0 == pair[1].0);
        self.facets.retain(|facet| !is_repeat[facet.source as usize]);
    }

    /// Makes the mesh of the facets that have an area. A vertex may be off by `tolerance`, as well as by rounding.
    pub fn finish(mut self, tolerance: f32) -> Result<Mesh> {
        for index in 0..self.facets.len() {
            self.facets[index].normal = self.area(&self.facets[index]).direction().rounded();
        }
        self.drop_flat();
        let (mut edges, tolerance) = (Edges::new(&self), max(tolerance, self.rounding));
        slivers::settle(&mut self, &edges, tolerance);
        if self.drop_flat() {
            edges = Edges::new(&self);
        }
        if self.facets.is_empty() {
            return Err(Error::Degenerate("no triangle of the mesh has an area"));
        }
        let (bends, is_sharp) = bends::find(&self, &edges);
        let order = Packed::order(self.facets.iter().map(|facet| bounds(self.corners(facet))));
        let triangles = order.iter().map(|&index| {
            let (facet, bends) = (&self.facets[index as usize], bends[index as usize]);
            let sharp = facet.corners.iter().rev().fold(0, |bits, &at| bits << 1 | u16::from(is_sharp[at as usize]));
            let corners = self.corners(facet);
            let corners = [0, 1, 2].map(|corner| corners[corner].quad(bends[corner]));
            Triangle { corners, normal: facet.normal.into(), sharp, material: 0 }
        });
        let sources = order.iter().map(|&index| self.facets[index as usize].source).collect();
        Ok(Mesh::in_order(triangles, sources, self.source_count))
    }

    /// Removes the facets that have no normal, and returns whether there were any.
    fn drop_flat(&mut self) -> bool {
        let before = self.facets.len();
        self.facets.retain(|facet| facet.normal != Vec3::ZERO);
        self.facets.len() < before
    }
}
