//! The shortest way out for two cores that overlap, by expanding a polytope within their differences (van den Bergen 2001).

use super::pair::{Pair, Separation};
use super::simplex::{Simplex, Vertex};
use crate::d3::geometry::Precise;

/// Flat faces need a dozen or two. With curved ones it stops here, and gives the shortest way out that it has tried.
const MAX_VERTICES: usize = 96;
/// By Euler's formula, a polytope has fewer faces than this.
const MAX_FACES: usize = 2 * MAX_VERTICES;

#[derive(Clone, Copy, Default)]
struct Face {
    /// Counter-clockwise from outside.
    corners: [u8; 3],
    normal: Precise,
    distance: f64,
}

/// A convex polytope around the origin.
struct Polytope {
    vertices: [Vertex; MAX_VERTICES],
    vertex_count: usize,
    faces: [Face; MAX_FACES],
    face_count: usize,
}

impl Pair<'_> {
    /// The separation of the cores, given a simplex of their differences that has the origin in it.
    #[cold]
    pub(super) fn penetration(&self, simplex: &Simplex) -> Separation {
        let (tolerance, mut corners) = (self.tolerance(), [Vertex::default(); 4]);
        corners[..simplex.vertices().len()].copy_from_slice(simplex.vertices());
        for len in simplex.vertices().len()..4 {
            let normal = across(&corners[..len]);
            corners[len] = self.support(normal);
            // Nothing lies that way, so the origin is on the surface.
            if normal.dot(corners[len].point) <= 2.0 * tolerance {
                return Separation { distance: 0.0, point: simplex.witness(), normal };
            }
        }
        let (mut polytope, mut best) = (Polytope::new(corners), (f64::INFINITY, Precise([0.0, 1.0, 0.0])));
        while let Some(face) = polytope.nearest_face() {
            let vertex = self.support(face.normal);
            let depth = face.normal.dot(vertex.point);
            best = if depth < best.0 { (depth, face.normal) } else { best };
            if best.0 - face.distance <= tolerance || !polytope.expand(vertex, 0.5 * tolerance) {
                break;
            }
        }
        let (depth, normal) = best;
        Separation { distance: -depth, point: polytope.witness(normal * depth), normal }
    }
}

/// A unit direction that is square to one, two or three points.
fn across(corners: &[Vertex]) -> Precise {
    let edge = |to: usize| corners.get(to).map_or(Precise::default(), |corner| corner.point - corners[0].point);
    let (along, normal) = (edge(1).direction(), edge(1).cross(edge(2)));
    if normal != Precise::default() {
        return normal.direction();
    }
    let aside = Precise(if along.0[1].abs() < 0.6 { [0.0, 1.0, 0.0] } else { [1.0, 0.0, 0.0] });
    (aside - along * along.dot(aside)).direction()
}

impl Polytope {
    fn new(mut corners: [Vertex; 4]) -> Self {
        let [a, b, c, d] = corners.map(|corner| corner.point);
        if (b - a).cross(c - a).dot(d - a) > 0.0 {
            corners.swap(1, 2);
        }
        let (vertices, faces) = ([Vertex::default(); MAX_VERTICES], [Face::default(); MAX_FACES]);
        let mut polytope = Self { vertices, vertex_count: 4, faces, face_count: 0 };
        polytope.vertices[..4].copy_from_slice(&corners);
        [[0, 1, 2], [1, 0, 3], [2, 1, 3], [0, 2, 3]].into_iter().for_each(|corners| polytope.add_face(corners));
        polytope
    }

    fn faces(&self) -> &[Face] {
        &self.faces[..self.face_count]
    }

    fn add_face(&mut self, corners: [u8; 3]) {
        let [a, b, c] = corners.map(|corner| self.vertices[usize::from(corner)].point);
        let normal = (b - a).cross(c - a).direction();
        // A face with no area is never the nearest, and never seen.
        let distance = if normal == Precise::default() { f64::INFINITY } else { normal.dot(a) };
        self.faces[self.face_count] = Face { corners, normal, distance };
        self.face_count += 1;
    }

    fn nearest_face(&self) -> Option<Face> {
        self.faces().iter().copied().reduce(|best, face| if face.distance < best.distance { face } else { best })
    }

    /// Replaces the faces that a vertex sees with a fan to it, unless there is no room.
    fn expand(&mut self, vertex: Vertex, tolerance: f64) -> bool {
        let is_seen = |face: &Face| face.normal.dot(vertex.point) - face.distance > tolerance;
        // The horizon is made of the edges that only one such face has.
        let (mut horizon, mut len, mut seen) = ([[0; 2]; 3 * MAX_FACES], 0, 0);
        for &Face { corners: [a, b, c], .. } in self.faces().iter().filter(|face| is_seen(face)) {
            seen += 1;
            for [from, to] in [[a, b], [b, c], [c, a]] {
                match horizon[..len].iter().position(|&edge| edge == [to, from]) {
                    Some(twin) => (horizon[twin], len) = (horizon[len - 1], len - 1),
                    None => (horizon[len], len) = ([from, to], len + 1),
                }
            }
        }
        if self.vertex_count == MAX_VERTICES || self.face_count - seen + len > MAX_FACES {
            return false;
        }
        for index in 0..std::mem::take(&mut self.face_count) {
            self.faces[self.face_count] = self.faces[index];
            self.face_count += usize::from(!is_seen(&self.faces[index]));
        }
        let apex = self.vertex_count as u8;
        (self.vertices[self.vertex_count], self.vertex_count) = (vertex, self.vertex_count + 1);
        horizon[..len].iter().for_each(|&[from, to]| self.add_face([from, to, apex]));
        true
    }

    /// The point of the first core that belongs to the point of the surface that is nearest to `target`.
    fn witness(&self, target: Precise) -> Precise {
        let on_faces = self.faces().iter().map(|face| {
            let mut simplex = Simplex::default();
            let away = simplex.replace(face.corners.map(|corner| self.vertices[usize::from(corner)]), target);
            (away.dot(away), simplex.witness())
        });
        on_faces.reduce(|best, next| if next.0 < best.0 { next } else { best }).unwrap_or_default().1
    }
}
