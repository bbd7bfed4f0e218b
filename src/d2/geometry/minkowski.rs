//! The Minkowski difference of two shapes: the offsets of the second's centre from the first's at which they overlap.
//!
//! It is a convex core of at most sixteen vertices, swept by the sum of the radii. The distance between the shapes is
//! that from a point to it, and a shape cast is a ray cast against it, so neither needs to iterate.

use talux_kernels::Short;

use super::Geometry;
use super::precise::{Precise, max, min};
use crate::base::limits::MAX_POLYGON_VERTICES;
use crate::d2::math::Pose;

/// A length, in metres, above the rounding of 64 bits on the largest shapes and far below anything physical.
const NOISE: f64 = 1e-9;
/// The way out of a circle from its very centre.
const UP: Precise = Precise { x: 0.0, y: 1.0 };

/// A shape in the world.
pub(super) struct Placed {
    pub center: Precise,
    pub radius: f64,
    vertices: Short<Precise, MAX_POLYGON_VERTICES>,
}

impl Placed {
    #[inline]
    pub fn new(geometry: &Geometry, pose: Pose) -> Self {
        let mut placed = Self::point(Precise::ZERO);
        placed.put(geometry, pose.to_world(geometry.center()).into(), pose.rotation.into());
        placed
    }

    /// Makes it a shape with its centre at `center`, turned by the angle whose cosine and sine are `turn`.
    #[inline]
    pub fn put(&mut self, geometry: &Geometry, center: Precise, turn: Precise) {
        (self.center, self.radius, self.vertices) = (center, geometry.radius().into(), Short::new());
        geometry.vertices().iter().for_each(|&vertex| self.vertices.push(Precise::from(vertex).turned(turn)));
    }

    #[inline]
    pub fn point(center: Precise) -> Self {
        let mut placed = Self { center, radius: 0.0, vertices: Short::new() };
        placed.vertices.push(Precise::ZERO);
        placed
    }

    /// The core's vertices along the world's axes, relative to the centre.
    pub fn vertices(&self) -> &[Precise] {
        &self.vertices
    }
}

/// A walk round a core or its mirror image, from its leftmost vertex, so that its edges come in order of angle.
struct Walk<'a> {
    vertices: &'a [Precise],
    sign: f64,
    at: usize,
    edges_left: usize,
}

impl<'a> Walk<'a> {
    fn new(vertices: &'a [Precise], sign: f64) -> Self {
        let leftmost = |best: usize, i: usize| if vertices[i] * sign < vertices[best] * sign { i } else { best };
        let count = vertices.len();
        Self { vertices, sign, at: (1..count).fold(0, leftmost), edges_left: if count > 1 { count } else { 0 } }
    }

    fn next(&self) -> usize {
        if self.at + 1 == self.vertices.len() { 0 } else { self.at + 1 }
    }

    fn edge(&self) -> Precise {
        (self.vertices[self.next()] - self.vertices[self.at]) * self.sign
    }

    /// Whether this walk's next edge comes before the other's.
    fn leads(&self, other: &Self) -> bool {
        if self.edges_left == 0 || other.edges_left == 0 {
            return self.edges_left > 0;
        }
        // A cross product cannot tell the two edges of a segment apart, so rightward edges go first.
        let (own, theirs) = (self.edge(), other.edge());
        let rightward = own > Precise::ZERO;
        if rightward == (theirs > Precise::ZERO) { own.cross(theirs) >= 0.0 } else { rightward }
    }

    fn advance(&mut self) -> Precise {
        let edge = self.edge();
        self.at = self.next();
        self.edges_left -= 1;
        edge
    }
}

/// An edge of the difference: an edge of one core, moved by a vertex of the other.
#[derive(Clone, Copy, Default)]
struct Edge {
    start: Precise,
    direction: Precise,
    length: f64,
    /// The vertex of the second core that makes `start`.
    second_vertex: u8,
    from_second: bool,
}

/// How the two shapes stand at some offset.
pub(super) struct Gap {
    /// The distance between the surfaces; if they overlap, minus the shortest move that parts them.
    pub distance: f64,
    /// The unit direction in which the second shape gains distance fastest.
    pub normal: Precise,
    /// The second shape's nearest or deepest point, relative to its centre.
    pub point: Precise,
}

pub(super) struct Difference<'a> {
    edges: Short<Edge, { 2 * MAX_POLYGON_VERTICES }>,
    radius: f64,
    second: &'a Placed,
}

impl<'a> Difference<'a> {
    /// Lends that of two shapes to `ask`. To return it would copy far more edges than most have.
    #[inline(always)]
    pub fn of<T>(first: &Placed, second: &'a Placed, ask: impl FnOnce(&Self) -> T) -> T {
        let mut this = Self { edges: Short::new(), radius: first.radius + second.radius, second };
        this.merge(first);
        ask(&this)
    }

    /// Merges the edges of the first core with those of the second's mirror image, in order of angle.
    fn merge(&mut self, first: &Placed) {
        let (mut a, mut b) = (Walk::new(first.vertices(), 1.0), Walk::new(self.second.vertices(), -1.0));
        let count = a.edges_left + b.edges_left;
        for _ in 0..count {
            let (start, second_vertex) = (a.vertices[a.at] - b.vertices[b.at], b.at as u8);
            let from_second = !a.leads(&b);
            let direction = if from_second { b.advance() } else { a.advance() };
            self.edges.push(Edge { start, direction, length: 0.0, second_vertex, from_second });
        }
        // Apart from the merge, whose branches would keep one root and division from overlapping the next.
        for edge in self.edges.iter_mut() {
            edge.length = edge.direction.length();
            edge.direction = edge.direction * (1.0 / edge.length);
        }
        if count == 0 {
            // Two circles: one edge of no length.
            self.edges.push(Edge { direction: -UP.right(), ..Edge::default() });
        }
    }

    /// How the shapes stand when the second's centre is at `offset` from the first's.
    pub fn gap(&self, offset: Precise) -> Gap {
        let (mut nearest, mut least_squared, mut greatest_height) = (&self.edges[0], f64::INFINITY, f64::NEG_INFINITY);
        for edge in &self.edges[..] {
            let (height, _, overhang) = edge.locate(offset);
            let squared = height * height + overhang * overhang;
            if squared < least_squared {
                (nearest, least_squared) = (edge, squared);
            }
            greatest_height = max(greatest_height, height);
        }
        let (height, along, overhang) = nearest.locate(offset);
        let (distance, outwards) = (least_squared.sqrt(), nearest.direction.right());
        // Inside, the nearest edge is as far as the nearest edge's line. That rules out a point in line with a flat
        // core but beyond its end, which is behind every line too.
        let inside = self.edges.len() > 2 && greatest_height <= 0.0 && distance <= NOISE - greatest_height;
        let (distance, normal) = if inside || distance <= NOISE {
            (-distance, outwards)
        } else {
            (distance, (outwards * height + nearest.direction * overhang) * (1.0 / distance))
        };
        let slide = if nearest.from_second { along } else { 0.0 };
        let on_core = self.second.vertices[usize::from(nearest.second_vertex)] - nearest.direction * slide;
        Gap { distance: distance - self.radius, normal, point: on_core - normal * self.second.radius }
    }

    /// The fraction of `translation` at which a ray from `offset`, which is outside, enters, and the normal there.
    pub fn entry(&self, offset: Precise, translation: Precise) -> Option<(f64, Precise)> {
        let edges = &self.edges[..];
        for edge in edges {
            let normal = edge.direction.right();
            let height = (offset - edge.start).dot(normal) - self.radius;
            let descent = -translation.dot(normal);
            if descent > 0.0 && (0.0..=descent).contains(&height) {
                let fraction = height / descent;
                let along = (offset + translation * fraction - edge.start).dot(edge.direction);
                // A ray enters a convex shape once, so the first face that it is found to enter is the answer.
                if (-NOISE..=edge.length + NOISE).contains(&along) {
                    return Some((fraction, normal));
                }
            }
        }
        // A sharp vertex is a tiny disc, so that a ray along a segment hits its end.
        let radius = max(self.radius, NOISE);
        let corners = edges.iter().filter_map(|edge| enter_disc(offset - edge.start, translation, radius));
        corners.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Edge {
    /// A point's height above this edge's line, how far along the edge is nearest to it, and how far past that it is.
    #[inline]
    fn locate(&self, point: Precise) -> (f64, f64, f64) {
        let relative = point - self.start;
        let along = relative.dot(self.direction);
        let clamped = min(max(along, 0.0), self.length);
        (relative.cross(self.direction), clamped, along - clamped)
    }
}

/// The fraction of `translation` at which a ray from `origin` enters a disc about zero, and the normal there.
#[inline]
pub(super) fn enter_disc(origin: Precise, translation: Precise, radius: f64) -> Option<(f64, Precise)> {
    // Measured from the closest approach, which does not cancel as the quadratic formula does for a far origin.
    let (ahead, aside) = (-origin.dot(translation), origin.cross(translation));
    let length_squared = translation.dot(translation);
    let half_chord_squared = radius * radius * length_squared - aside * aside;
    if ahead <= 0.0 || half_chord_squared < 0.0 {
        return None;
    }
    let half_chord = half_chord_squared.sqrt();
    let fraction = max((ahead - half_chord) / length_squared, 0.0);
    (fraction <= 1.0).then(|| (fraction, (translation.right() * aside - translation * half_chord).unit()))
}
