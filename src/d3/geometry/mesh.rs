//! A surface of triangles, each of which knows how the surface goes on beyond its edges.

use std::fmt;

use talux_kernels::BLOCK;
use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::Triangle;

use super::precise::{Precise, area};
use crate::base::error::{Error, Result, check};
use crate::base::float::max;
use crate::base::limits::{MAX_LENGTH, MAX_MESH_TRIANGLES};
use crate::broad::packed::Packed;
use crate::d3::math::Vec3;
use crate::def::check_vector;
use crate::state::hash;

/// A surface that falls away by less than this sine is level.
const LEVEL: f32 = 1e-3;
/// One whose bend has less than this cosine has a sharp ridge.
const SHARP: f32 = 0.9;

/// About the middle of its bounds.
pub(crate) struct Mesh {
    /// In the order of `index`. The last is filled up with blanks.
    pub blocks: Vec<[Triangle; BLOCK]>,
    len: usize,
    pub index: Packed<3>,
    /// A hash of the triangles.
    pub fingerprint: u64,
}

impl Mesh {
    /// The mesh, the middle of its bounds, and their half extents.
    pub fn new(
        vertices: impl Iterator<Item = Vec3>,
        triangles: impl Iterator<Item = [u32; 3]>,
    ) -> Result<(Self, Vec3, Vec3)> {
        let checked = |vertex| check_vector("a vertex of the mesh", vertex, MAX_LENGTH);
        let vertices = vertices.take(3 * MAX_MESH_TRIANGLES + 1).map(checked).collect::<Result<Vec<_>>>()?;
        check("the number of vertices of a mesh", vertices.len() as u32, 0, 3 * MAX_MESH_TRIANGLES as u32)?;
        let corners: Vec<_> = triangles.take(MAX_MESH_TRIANGLES + 1).collect();
        check("the number of triangles of a mesh", corners.len() as u32, 1, MAX_MESH_TRIANGLES as u32)?;
        if let Some(index) =
            corners.iter().position(|corners| corners.iter().any(|&corner| corner as usize >= vertices.len()))
        {
            return Err(Error::BadTriangle { index, fault: "names a vertex that the mesh does not have" });
        }
        let used = || corners.iter().flatten().map(|&corner| vertices[corner as usize]);
        let (low, high) = (used().fold(Vec3::all(f32::MAX), Vec3::min), used().fold(Vec3::all(f32::MIN), Vec3::max));
        let middle = (low + high) * 0.5;
        let vertices: Vec<_> = vertices.iter().map(|&vertex| vertex - middle + Vec3::ZERO).collect();

        let made = |(index, corners): (usize, &[u32; 3])| {
            triangle(corners.map(|corner| vertices[corner as usize]))
                .ok_or(Error::BadTriangle { index, fault: "has no area" })
        };
        let mut triangles = corners.iter().enumerate().map(made).collect::<Result<Vec<_>>>()?;
        find_bends(&mut triangles, &welded(&vertices, corners), vertices.len());
        let (index, order) = Packed::new(&triangles.iter().map(bounds).collect::<Vec<_>>());
        let mut blocks = vec![[Triangle::default(); BLOCK]; triangles.len().div_ceil(BLOCK)];
        blocks.as_flattened_mut().iter_mut().zip(order).for_each(|(place, triangle)| *place = triangles[triangle]);
        let fingerprint = hash::records(*b"MESH", (0..).zip(triangles.iter().map(|triangle| triangle.corners)));
        Ok((Self { blocks, len: triangles.len(), index, fingerprint }, middle, (high - middle).max(middle - low)))
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.blocks.as_flattened()[..self.len]
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || (self.fingerprint == other.fingerprint && self.triangles() == other.triangles())
    }
}

impl fmt::Debug for Mesh {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} triangles", self.len)
    }
}

/// A triangle that has a rim all round, unless it has no area.
fn triangle(corners: [Vec3; 3]) -> Option<Triangle> {
    let normal = area(corners.map(Precise::from)).direction();
    (normal.length() > 0.0).then(|| Triangle {
        corners: corners.map(|corner| corner.quad(0.0)),
        normal: normal.rounded().into(),
        sharp: 0,
    })
}

fn bounds(triangle: &Triangle) -> Bounds<3> {
    let [a, b, c] = triangle.corners.map(Vec3::of);
    Bounds { low: a.min(b).min(c).into(), high: a.max(b).max(c).into() }
}

/// The triangles' corners, with one index for all the vertices that are in one place.
fn welded(vertices: &[Vec3], mut corners: Vec<[u32; 3]>) -> Vec<[u32; 3]> {
    let mut sorted: Vec<([u32; 3], u32)> = vertices.iter().map(|&vertex| bytemuck::cast(vertex)).zip(0..).collect();
    sorted.sort_unstable();
    let mut first = vec![0; vertices.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        same.iter().for_each(|&(_, vertex)| first[vertex as usize] = same[0].1);
    }
    corners.iter_mut().flatten().for_each(|corner| *corner = first[*corner as usize]);
    corners
}

/// Gives each edge the bend to its neighbour, and marks the sharp corners.
fn find_bends(triangles: &mut [Triangle], corners: &[[u32; 3]], vertices: usize) {
    /// An edge of a real surface has one neighbour, or a few. Trying all of very many would take the square of their number.
    const MOST_NEIGHBORS: usize = 8;
    let ends = |edge: u32| [edge % 3, (edge + 1) % 3].map(|corner| corners[edge as usize / 3][corner as usize]);
    let key =
        |[from, to]: [u32; 2]| u64::from(from.min(to)) << 33 | u64::from(from.max(to)) << 1 | u64::from(from < to);
    let mut edges: Vec<_> = (0..3 * triangles.len() as u32).map(|edge| (key(ends(edge)), edge)).collect();
    edges.sort_unstable();
    let mut is_sharp = vec![false; vertices];
    for same in edges.chunk_by(|a, b| a.0 >> 1 == b.0 >> 1) {
        let (back, forth) = same.split_at(same.partition_point(|edge| edge.0 & 1 == 0));
        for (own, twins) in [(back, forth), (forth, back)] {
            for &(_, edge) in own {
                let (triangle, side) = (edge as usize / 3, edge as usize % 3);
                let normals =
                    twins.iter().take(MOST_NEIGHBORS).map(|twin| Vec3::from(triangles[twin.1 as usize / 3].normal));
                let cos = normals.map(|normal| bend(&triangles[triangle], side, normal)).fold(0.0, max);
                triangles[triangle].corners[side][3] = cos;
                ends(edge).into_iter().for_each(|vertex| is_sharp[vertex as usize] |= cos < SHARP);
            }
        }
    }
    for (triangle, corners) in triangles.iter_mut().zip(corners) {
        triangle.sharp = corners.iter().rev().fold(0, |bits, &corner| bits << 1 | u32::from(is_sharp[corner as usize]));
    }
}

/// The cosine of the angle by which the surface falls away beyond an edge, to a neighbour of this `normal`.
fn bend(triangle: &Triangle, side: usize, normal: Vec3) -> f32 {
    let (edge, own) =
        (Vec3::of(triangle.corners[(side + 1) % 3]) - Vec3::of(triangle.corners[side]), Vec3::from(triangle.normal));
    let (sin, cos) = (edge.cross(own).normalized().map_or(0.0, |outwards| outwards.dot(normal)), own.dot(normal));
    // A triangle that is folded right back is the other side of a sheet.
    if sin < LEVEL && (cos > 0.0 || sin < -LEVEL) { Triangle::FLAT } else { cos }
}
