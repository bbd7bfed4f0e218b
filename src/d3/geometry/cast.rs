//! Points and segments against a shape, in the shape's own frame.

use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::Triangle;

use super::shape::{Form, Geometry};
use crate::base::float::{max, min};
use crate::d3::math::Vec3;

/// A segment that misses a triangle by less than this share of it meets it, so that none slips between two.
const OVERLAP: f32 = 1e-4;

/// Where a segment enters a shape.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub fraction: f32,
    /// How deep the whole segment would go, along the normal there.
    pub closing: f32,
}

impl Entry {
    /// The fraction at which it is still `clearance` away, or zero.
    pub fn short_by(self, clearance: f32) -> f32 {
        max(self.fraction - clearance / self.closing, 0.0)
    }
}

impl Geometry {
    /// How far a point is inside it, which is below zero outside. Nothing is inside a mesh.
    pub(crate) fn depth_of(&self, point: Vec3) -> f32 {
        if self.is_round() {
            return self.radius - self.outwards(point).length();
        }
        self.planes().map(|(normal, distance)| distance - normal.dot(point)).reduce(min).unwrap_or(f32::MIN)
    }

    /// To a point from the nearest one of a round shape's core.
    fn outwards(&self, point: Vec3) -> Vec3 {
        point - point.max(-self.half).min(self.half)
    }

    /// Where a segment that starts outside first enters it. A mesh is entered only from its solid side.
    pub(crate) fn entry(&self, from: Vec3, by: Vec3) -> Option<Entry> {
        match &self.form {
            Form::Mesh(mesh) => {
                let (mut first, bounds) =
                    (None::<Entry>, Bounds { low: from.min(from + by).into(), high: from.max(from + by).into() });
                mesh.index.search(bounds, |triangle| {
                    let entry = triangle_entry(&mesh.triangles()[triangle], from, by);
                    first = entry.filter(|entry| first.is_none_or(|first| entry.fraction < first.fraction)).or(first);
                });
                first
            }
            _ if self.is_round() => self.round_entry(from, by),
            _ => self.polyhedron_entry(from, by),
        }
    }

    /// By Newton's method on the distance, which is convex along the segment and so is never overshot.
    fn round_entry(&self, from: Vec3, by: Vec3) -> Option<Entry> {
        let mut fraction = 0.0;
        for _ in 0..16 {
            let outwards = self.outwards(from + by * fraction);
            let (gap, closing) = (outwards.length() - self.radius, -outwards.normalized()?.dot(by));
            if gap < 0.0 && fraction == 0.0 || closing * (1.0 - fraction) <= max(gap, 0.0) {
                return None;
            }
            fraction += gap / closing;
            if gap < 1e-3 * self.radius {
                return Some(Entry { fraction, closing });
            }
        }
        None
    }

    fn polyhedron_entry(&self, from: Vec3, by: Vec3) -> Option<Entry> {
        let (mut entry, mut exit) = (None::<Entry>, 1.0);
        for (normal, distance) in self.planes() {
            let (gap, closing) = (normal.dot(from) - distance, -normal.dot(by));
            if gap >= 0.0 && closing <= gap {
                return None;
            } else if gap >= 0.0 && entry.is_none_or(|entry| gap / closing > entry.fraction) {
                entry = Some(Entry { fraction: gap / closing, closing });
            } else if closing < 0.0 {
                exit = min(exit, gap / closing);
            }
        }
        entry.filter(|entry| entry.fraction <= exit)
    }
}

fn triangle_entry(triangle: &Triangle, from: Vec3, by: Vec3) -> Option<Entry> {
    let ([a, b, c], normal) = (triangle.corners.map(|corner| Vec3::of(corner) - from), Vec3::from(triangle.normal));
    let (gap, closing) = (-normal.dot(a), -normal.dot(by));
    let point = by * (gap / closing);
    let areas = [(a, b), (b, c), (c, a)].map(|(one, two)| normal.dot((two - one).cross(point - one)));
    let is_within = || areas.iter().all(|&area| area >= -OVERLAP * (areas[0] + areas[1] + areas[2]));
    (0.0 <= gap && gap < closing && is_within()).then_some(Entry { fraction: gap / closing, closing })
}
