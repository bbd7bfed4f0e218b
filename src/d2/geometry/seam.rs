//! How one shape hides the faces and corners of another that it lies against.
//!
//! All of it is about cores, in the frame of the vertices of the shape that may be hidden. `unit` is the length of a
//! metre there.

pub(crate) use talux_kernels::d2::collide::link::{SEAM, SQUARE};

use super::Geometry;
use crate::d2::math::{Pose, Vec2, max, min};

/// A face with a neighbour no higher above it than this, in metres, is level with that neighbour.
const LEVEL: f32 = 2.5e-4;
/// The cosine between the normals of two faces that lie against each other is below this.
const OPPOSED: f32 = -0.99;

/// An edge of a core.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub start: Vec2,
    pub end: Vec2,
    pub normal: Vec2,
}

impl Face {
    /// How far a point is in front of the face's line.
    pub fn height(&self, point: Vec2) -> f32 {
        self.normal.dot(point - self.start)
    }

    /// How far along the face a point is.
    pub fn along(&self, point: Vec2) -> f32 {
        self.normal.cross(point - self.start)
    }

    pub fn length(&self) -> f32 {
        self.along(self.end)
    }

    /// How far a point is beyond the nearer end, or zero if it is over the face.
    pub fn overhang(&self, point: Vec2) -> f32 {
        let along = self.along(point);
        max(max(-along, along - self.length()), 0.0)
    }

    fn is_near(&self, point: Vec2, unit: f32) -> bool {
        self.height(point).abs() <= SEAM * unit && self.overhang(point) <= SEAM * unit
    }
}

/// Whether a surface that runs on from a corner in the unit `direction` keeps `normal` from pointing out of it.
pub(crate) fn runs_against(direction: Vec2, normal: Vec2) -> bool {
    direction.dot(normal) > -SQUARE
}

impl Geometry {
    /// This shape, whose body is at `pose`, in `frame`. Its centre is then zero, and may lie outside it.
    pub(crate) fn seen_from(&self, pose: Pose, frame: Pose) -> Self {
        let (turn, center) = (frame.rotation.inverse() * pose.rotation, frame.to_local(pose.to_world(self.center())));
        self.mapped(|vertex| center + turn * vertex, |normal| turn * normal)
    }

    /// The edges of the core, relative to the centre.
    pub(crate) fn edges(&self) -> impl Iterator<Item = Face> {
        (0..self.normals().len()).map(|index| self.edge(index))
    }

    /// The edge that starts at vertex `index`.
    pub(crate) fn edge(&self, index: usize) -> Face {
        let vertices = self.vertices();
        let end = vertices[if index + 1 == vertices.len() { 0 } else { index + 1 }];
        Face { start: vertices[index], end, normal: self.normals()[index] }
    }

    /// Whether a point lies strictly inside the core.
    pub(crate) fn encloses(&self, point: Vec2) -> bool {
        self.vertices().len() > 2 && self.edges().all(|edge| edge.height(point) < 0.0)
    }

    /// Whether this core reaches in front of `face`. If not, it hides no point of it.
    pub(crate) fn rises_above(&self, face: &Face, unit: f32) -> bool {
        self.vertices().iter().any(|&vertex| face.height(vertex) > LEVEL * unit)
    }

    /// Whether this core lies against `point` of `face`, or stands between that point and `eye`.
    pub(crate) fn hides_point(&self, face: &Face, point: Vec2, eye: Vec2, unit: f32) -> bool {
        // One that meets the face only at its end, as a wall does the floor in an inner corner, covers none of it.
        let shared = |edge: &Face| min(face.along(edge.start), face.length()) - max(face.along(edge.end), 0.0);
        let lies_against = |edge: Face| {
            edge.normal.dot(face.normal) < OPPOSED && edge.is_near(point, unit) && shared(&edge) > LEVEL * unit
        };
        self.rises_above(face, unit)
            && ((self.vertices().len() > 2 && self.edges().any(lies_against))
                || self.crosses(point + face.normal * (LEVEL * unit), eye))
    }

    /// Whether this core meets `corner` and runs on from it, so that the two together have no such `normal` there.
    pub(crate) fn hides_corner(&self, corner: Vec2, normal: Vec2, unit: f32) -> bool {
        let runs_on = |&vertex: &Vec2| {
            let distance = (vertex - corner).length();
            distance > 2.0 * SEAM * unit && runs_against((vertex - corner) * (1.0 / distance), normal)
        };
        (self.edges().any(|edge| edge.is_near(corner, unit)) || self.encloses(corner))
            && self.vertices().iter().any(runs_on)
    }

    /// Whether the segment between two points passes through this core, by the separating-axis test.
    fn crosses(&self, from: Vec2, to: Vec2) -> bool {
        let sides = || self.vertices().iter().map(|&vertex| (to - from).cross(vertex - from));
        self.edges().all(|edge| min(edge.height(from), edge.height(to)) < 0.0)
            && sides().any(|side| side >= 0.0)
            && sides().any(|side| side <= 0.0)
    }
}
