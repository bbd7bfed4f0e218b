//! A cheap bound on where a shape goes in a sweep.

use crate::base::limits::MAX_POLYGON_VERTICES;
use crate::d2::geometry::impact::Sweep;
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Position, Vec2, max, min};

/// The vertices of a core at both ends of a sweep. All that the shape passes over is within `pad` of their hull.
pub(super) struct Trail {
    origin: Position,
    /// From the origin, at the start and at the end.
    points: [[Vec2; 2]; MAX_POLYGON_VERTICES],
    count: usize,
    pad: f32,
}

impl Trail {
    pub fn new(geometry: &Geometry, sweep: &Sweep) -> Self {
        let (arm, vertices) = (geometry.center() - sweep.local_center, geometry.vertices());
        let (mut points, mut lever) = ([[Vec2::ZERO; 2]; MAX_POLYGON_VERTICES], 0.0);
        let is_wheel = vertices.len() == 1 && arm == Vec2::ZERO;
        let last = if is_wheel { sweep.rotation } else { sweep.rotation_at(1.0) };
        for (ends, vertex) in points.iter_mut().zip(vertices.iter().map(|&vertex| arm + vertex)) {
            *ends = [sweep.rotation * vertex, last * vertex + sweep.translation];
            lever = max(lever, vertex.dot(vertex));
        }
        // A point that turns by θ at radius r has an acceleration of rθ², so it strays at most rθ²/8 from its chord.
        let stray = lever.sqrt() * min(0.125 * sweep.angle * sweep.angle, 2.0);
        Self { origin: sweep.center, points, count: vertices.len(), pad: geometry.radius() + stray }
    }

    pub fn bounds(&self) -> Aabb {
        let (low, high) = self.points[..self.count].as_flattened().iter().fold(
            (self.points[0][0], self.points[0][0]),
            |(low, high), point| {
                (
                    Vec2::new(min(low.x, point.x), min(low.y, point.y)),
                    Vec2::new(max(high.x, point.x), max(high.y, point.y)),
                )
            },
        );
        Aabb::new(self.origin + low, self.origin + high).inflated(self.pad)
    }

    /// Whether one of `other`'s faces shows that the shape never gets `depth` into it.
    pub fn clears(&self, other: &Geometry, sweep: &Sweep, depth: f32) -> bool {
        let arm = other.center() - sweep.local_center;
        let swing = if sweep.angle == 0.0 { 0.0 } else { sweep.angle.abs() * (arm.length() + other.core_reach()) };
        let (center, least) =
            ((sweep.center - self.origin) + sweep.rotation * arm, self.pad + other.radius() + swing - depth);
        other.vertices().iter().zip(other.normals()).any(|(&vertex, &own)| {
            let normal = sweep.rotation * own;
            let (level, advance) = (normal.dot(center) + own.dot(vertex) + least, normal.dot(sweep.translation));
            self.points[..self.count]
                .iter()
                .all(|&[first, last]| min(normal.dot(first), normal.dot(last) - advance) > level)
        })
    }
}
