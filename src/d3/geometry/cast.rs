//! Points and segments against a shape, in the shape's own frame.

use talux_kernels::boxes::Bounds;
use talux_kernels::d3::collide::Triangle;

use super::hull::Polyhedron;
use super::shape::{Form, Geometry};
use crate::base::float::{max, min};
use crate::d3::math::Vec3;

/// A segment that misses a triangle by less than this share of it meets it, so that none slips between two.
const OVERLAP: f32 = 1e-4;
/// A point along a segment is known only to this share of the coordinates of its start.
const ROUNDING: f32 = 1e-6;

/// Where a segment enters a shape.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub fraction: f32,
    /// Out of the shape.
    pub normal: Vec3,
    /// How deep the whole segment would go along that.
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
        // Outside a polyhedron, the farthest plane is near enough, and much the quicker to find.
        let planes = self.planes().map(|(normal, distance)| distance - normal.dot(point));
        planes.reduce(min).unwrap_or_else(|| -self.surface_distance(point).0)
    }

    /// How far a point is from a convex shape's surface, which is below zero inside, and the outward normal there.
    pub(crate) fn surface_distance(&self, point: Vec3) -> (f32, Vec3) {
        let (distance, normal) = match (&self.form, self.revolved()) {
            (_, Some(revolved)) => revolved.distance(point),
            (Form::Hull(hull), _) => hull_distance(hull, point),
            (Form::Mesh(_), _) => (f32::MAX, Vec3::Y),
            _ => box_distance(self.half, point),
        };
        (distance - self.radius, normal)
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
            _ if self.is_round() || self.revolved().is_some() => self.curved_entry(from, by),
            _ => self.polyhedron_entry(from, by),
        }
    }

    /// By Newton's method on the distance, which is convex along the segment and so is never overshot.
    fn curved_entry(&self, from: Vec3, by: Vec3) -> Option<Entry> {
        let (mut fraction, tolerance) = (0.0, 1e-3 * self.inner_radius());
        for _ in 0..16 {
            let (gap, normal) = self.surface_distance(from + by * fraction);
            let closing = -normal.dot(by);
            if gap < 0.0 && fraction == 0.0 || closing * (1.0 - fraction) <= max(gap, 0.0) {
                return None;
            }
            fraction += gap / closing;
            if gap < max(tolerance, ROUNDING * from.length()) {
                return Some(Entry { fraction, normal, closing });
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
                entry = Some(Entry { fraction: gap / closing, normal, closing });
            } else if closing < 0.0 {
                exit = min(exit, gap / closing);
            }
        }
        entry.filter(|entry| entry.fraction <= exit)
    }
}

/// The greater of two distances, with its normal.
fn greater(one: (f32, Vec3), other: (f32, Vec3)) -> (f32, Vec3) {
    if other.0 > one.0 { other } else { one }
}

fn box_distance(half: Vec3, point: Vec3) -> (f32, Vec3) {
    let outwards = point - point.max(-half).min(half);
    outwards.normalized().map(|normal| (outwards.length(), normal)).unwrap_or_else(|| {
        let face = |axis: Vec3| (axis.dot(point.abs() - half), axis * 1.0_f32.copysign(axis.dot(point)));
        greater(greater(face(Vec3::X), face(Vec3::Y)), face(Vec3::Z))
    })
}

fn hull_distance(hull: &Polyhedron, point: Vec3) -> (f32, Vec3) {
    let height = |plane: &[f32; 4], point: Vec3| Vec3::of(*plane).dot(point) - plane[3];
    let faces = hull.planes().iter().map(|plane| (height(plane, point), Vec3::of(*plane)));
    let (distance, normal) = faces.fold((f32::MIN, Vec3::Y), greater);
    let (foot, slack) = (point - normal * distance, ROUNDING * point.length());
    if distance <= 0.0 || hull.planes().iter().all(|plane| height(plane, foot) <= slack) {
        return (distance, normal);
    }
    // The point is over no face, so it is nearest to an edge.
    let from_edges = hull.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).map(|(from, to)| {
        let (edge, to_point) = (to - from, point - from);
        to_point - edge * min(max(edge.dot(to_point) / edge.dot(edge), 0.0), 1.0)
    });
    let outwards = from_edges.min_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default();
    (outwards.length(), outwards.normalized().unwrap_or(normal))
}

fn triangle_entry(triangle: &Triangle, from: Vec3, by: Vec3) -> Option<Entry> {
    let ([a, b, c], normal) = (triangle.corners.map(|corner| Vec3::of(corner) - from), Vec3::from(triangle.normal));
    let (gap, closing) = (-normal.dot(a), -normal.dot(by));
    // A point that has stopped just short of the surface may be rounded to just beyond it when it goes on.
    let is_before = gap >= 0.0 || gap * gap <= ROUNDING * ROUNDING * (from.dot(from) + a.dot(a));
    let fraction = max(gap, 0.0) / closing;
    let point = by * fraction;
    let areas = [(a, b), (b, c), (c, a)].map(|(one, two)| normal.dot((two - one).cross(point - one)));
    let is_within = || areas.iter().all(|&area| area >= -OVERLAP * (areas[0] + areas[1] + areas[2]));
    (is_before && max(gap, 0.0) < closing && is_within()).then_some(Entry { fraction, normal, closing })
}
