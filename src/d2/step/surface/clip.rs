//! The part of a shape that lies over a given face.

use super::greatest;
use crate::d2::geometry::Geometry;
use crate::d2::geometry::seam::{Face, SEAM, SQUARE};
use crate::d2::math::{Rotation, Vec2, max, min};

/// A shape's core, as it lies in the frame of the piece of surface that it touches.
pub(super) struct Visitor<'a> {
    pub outline: &'a Geometry,
    pub center: Vec2,
    pub turn: Rotation,
}

impl Visitor<'_> {
    /// The vertex that lies farthest against `normal`.
    pub fn deepest(&self, normal: Vec2) -> Vec2 {
        let [one, other] = self.facing(normal);
        if normal.dot(other - one) < 0.0 { other } else { one }
    }

    /// The ends of the edge that most nearly faces against `normal`, clockwise. A circle's are both its centre.
    #[inline]
    fn facing(&self, normal: Vec2) -> [Vec2; 2] {
        let (against, normals) = (-(self.turn.inverse() * normal), self.outline.normals());
        if normals.is_empty() {
            return [self.center; 2];
        }
        let edge = self.outline.edge(greatest(normals.iter().map(|own| own.dot(against))).0);
        [self.center + self.turn * edge.end, self.center + self.turn * edge.start]
    }
}

/// Two points of a core, which may be the same, in order along a face.
#[derive(Clone, Copy)]
pub(super) struct Clip {
    pub face: Face,
    pub points: [Vec2; 2],
    pub heights: [f32; 2],
}

/// How far beyond the end of a face a core with this rounding still counts as over it. It spans a seam, and the angle
/// by which a corner gives way to its neighbour.
pub(super) fn slack(radii: f32, unit: f32) -> f32 {
    SEAM * unit + 2.0 * SQUARE * radii
}

impl Clip {
    /// Cuts the visitor's edge that faces `face` down to the face's length, and `slack` more at each end.
    pub fn new(face: Face, visitor: &Visitor<'_>, slack: f32) -> Option<Self> {
        let [low, high] = visitor.facing(face.normal);
        let (from, to, first, last) = (face.along(low), face.along(high), -slack, face.length() + slack);
        if max(from, to) < first || min(from, to) > last {
            return None;
        }
        let cut = |point: Vec2, excess: f32| {
            if excess == 0.0 || to <= from { point } else { point + (high - low) * (excess / (to - from)) }
        };
        let points = [cut(low, max(first - from, 0.0)), cut(high, min(last - to, 0.0))];
        Some(Self { face, points, heights: points.map(|point| face.height(point)) })
    }

    /// The height of the lower point.
    pub fn least(&self) -> f32 {
        min(self.heights[0], self.heights[1])
    }

    /// Two places on the face that stand for where it is pressed: the quarter points of the stretch over which the core
    /// is lower than `level`, or hardly above its lowest. The very ends would often lie on a neighbour's boundary.
    pub fn samples(&self, level: f32, unit: f32) -> [Vec2; 2] {
        let deeper = usize::from(self.heights[1] < self.heights[0]);
        let (room, rise) = (max(level - self.least(), 0.0) + SEAM * unit, self.heights[1 - deeper] - self.least());
        let stretch = (self.points[1 - deeper] - self.points[deeper]) * if rise > room { room / rise } else { 1.0 };
        [0.25, 0.75].map(|share| {
            let point = self.points[deeper] + stretch * share;
            point - self.face.normal * self.face.height(point)
        })
    }
}
