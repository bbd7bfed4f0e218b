//! A convex polyhedron, built from a cloud of points.

use std::fmt;

use talux_kernels::d3::collide::{Hull, Polygon};

use super::mass::Mass;
use super::precise::{Precise, area};
use super::quickhull;
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_HULL_POINTS, MAX_HULL_VERTICES, MAX_LENGTH, MIN_LENGTH};
use crate::d3::math::Vec3;
use crate::def::check_vector;

/// A point within this share of the cloud's size from a face is on that face.
const ON_FACE: f64 = 2e-5;

/// About its centroid.
#[derive(PartialEq)]
pub(crate) struct Polyhedron {
    /// Its vertices as they were given. [`Polyhedron::new`] makes the very same one of them again.
    pub cloud: Vec<Vec3>,
    pub hull: Hull,
    pub triangles: Vec<[Vec3; 3]>,
    /// At a density of one.
    pub mass: Mass,
}

impl Polyhedron {
    /// The hull of the points, and its centroid.
    pub fn new(points: impl Iterator<Item = Vec3>) -> Result<(Self, Vec3)> {
        let checked = |point| check_vector("a point of the hull", point, MAX_LENGTH).map(Precise::from);
        let mut points = points.take(MAX_HULL_POINTS + 1).map(checked).collect::<Result<Vec<_>>>()?;
        check("the number of points of a hull", points.len() as u32, 4, MAX_HULL_POINTS as u32)?;
        // The hull then does not depend on the order that they came in.
        points.sort_unstable_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(std::cmp::Ordering::Equal));
        points.dedup();
        let (corners, tolerance) = loop {
            let size = points.iter().map(|&point| (point - points[0]).length()).fold(0.0, f64::max);
            // Points far from their origin have been rounded by more than their size accounts for.
            let tolerance = size * ON_FACE + points[0].length() * f64::from(f32::EPSILON);
            let corners = quickhull::triangles(&points, MAX_HULL_VERTICES, tolerance, 0.999 * f64::from(MIN_LENGTH));
            if corners.is_empty() {
                return Err(Error::Degenerate(
                    "the points of a hull are flat; they must span at least a millimetre in every direction",
                ));
            }
            // It is made again until no point is left over, so that it follows from its vertices alone.
            let mut used = corners.concat();
            used.sort_unstable();
            used.dedup();
            if used.len() == points.len() {
                break (corners, tolerance);
            }
            points = used.into_iter().map(|index| points[index]).collect();
        };
        let mut triangles: Vec<_> = corners.iter().map(|corners| corners.map(|corner| points[corner])).collect();
        let mass = Mass::of_solid(&triangles);
        let center = Precise::from(mass.center.rounded());
        triangles.iter_mut().flatten().for_each(|corner| *corner = *corner - center);
        let hull = with_faces(&mut triangles, 2.0 * tolerance);
        let triangles = triangles.iter().map(|corners| corners.map(Precise::rounded)).collect();
        let cloud = points.into_iter().map(Precise::rounded).collect();
        Ok((Self { cloud, hull, triangles, mass: Mass { center: Precise::default(), ..mass } }, center.rounded()))
    }

    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vec3> {
        self.hull.vertices[..self.hull.vertex_count as usize].iter().copied().map(Vec3::of)
    }

    pub fn planes(&self) -> &[[f32; 4]] {
        &self.hull.planes[..self.hull.polygons.len()]
    }
}

impl fmt::Debug for Polyhedron {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.vertices()).finish()
    }
}

/// Joins the triangles that lie in one plane into faces. The largest go first, since their planes are the surest.
fn with_faces(triangles: &mut [[Precise; 3]], tolerance: f64) -> Hull {
    triangles.sort_by(|&a, &b| area(b).length().total_cmp(&area(a).length()));
    let mut vertices: Vec<Precise> = Vec::new();
    for &corner in triangles.iter().flatten() {
        if !vertices.contains(&corner) {
            vertices.push(corner);
        }
    }
    let (mut planes, mut polygons) = (Vec::<(Precise, f64)>::new(), Vec::new());
    for &triangle in triangles.iter() {
        let lies_in = |&(normal, distance): &(Precise, f64)| {
            triangle.iter().all(|corner| distance - normal.dot(*corner) <= tolerance)
        };
        if planes.iter().any(lies_in) {
            continue;
        }
        let normal = area(triangle).direction();
        let distance = vertices.iter().map(|vertex| normal.dot(*vertex)).fold(0.0, f64::max);
        let on_plane = (0..vertices.len()).filter(|&vertex| distance - normal.dot(vertices[vertex]) <= tolerance);
        let outline =
            outline(&vertices, on_plane.collect(), normal, (triangle[1] - triangle[0]).direction(), tolerance);
        if outline.len() >= 3 {
            planes.push((normal, distance));
            polygons.push(Polygon::new(&outline));
        }
    }
    let planes = planes.into_iter().map(|(normal, distance)| normal.rounded().quad(distance as f32));
    Hull::new(vertices.iter().map(|vertex| vertex.rounded().quad(0.0)).collect(), planes.zip(polygons))
}

/// The corners among some vertices in a plane, counter-clockwise about its `normal`, by Andrew's monotone chain.
fn outline(vertices: &[Precise], mut among: Vec<usize>, normal: Precise, edge: Precise, tolerance: f64) -> Vec<usize> {
    // Askew, so that no edge of a tidy face is square to it.
    let along = edge * 0.8 + normal.cross(edge) * 0.3;
    among.sort_by(|&a, &b| along.dot(vertices[a]).total_cmp(&along.dot(vertices[b])));
    let mut corners = Vec::new();
    for _ in 0..2 {
        let start = corners.len();
        for &next in &among {
            while let [.., before, last] = corners[start..] {
                let [a, b, c] = [before, last, next].map(|vertex: usize| vertices[vertex]);
                if normal.dot(area([a, b, c])) > 0.25 * tolerance * (c - a).length() {
                    break;
                }
                corners.pop();
            }
            corners.push(next);
        }
        corners.pop();
        among.reverse();
    }
    corners
}
