//! Random shapes for property tests, and a brute-force oracle.

use proptest::prelude::*;

use super::Geometry;
pub(crate) use crate::base::seeded;
use crate::d2::math::{Pose, Position, Rotation, Vec2};

pub fn point(range: f32) -> impl Strategy<Value = Vec2> {
    (-range..range, -range..range).prop_map(|(x, y)| Vec2::new(x, y))
}

/// Any rotation, and often none, so that edges are exactly parallel.
pub fn rotation() -> impl Strategy<Value = Rotation> {
    prop_oneof![1 => Just(Rotation::IDENTITY), 2 => (-3.2f32..3.2).prop_map(Rotation::from_angle)]
}

/// A shape of any kind, of about a metre, near its body's origin.
pub fn geometry() -> impl Strategy<Value = Geometry> {
    let core = prop_oneof![
        (0.05f32..1.0).prop_map(Geometry::circle),
        (0.05f32..1.0, 0.05f32..1.0).prop_map(|(x, y)| Geometry::rectangle(x, y)),
        (point(1.0), point(1.0)).prop_map(|(a, b)| Geometry::segment(a, b)),
        prop::collection::vec(point(1.0), 3..12).prop_map(Geometry::polygon),
    ];
    (core, prop_oneof![Just(0.0), 0.01f32..0.5]).prop_filter_map("degenerate", |(core, r)| core.ok()?.rounded(r).ok())
}

/// A pose within `range` of a place far from the world's origin.
pub fn pose(range: f32) -> impl Strategy<Value = Pose> {
    (point(range), rotation()).prop_map(|(offset, rotation)| Pose::new(FAR + offset, rotation))
}

/// A place at which 32 bits could not tell a shape's vertices apart.
pub const FAR: Position = Position::new(3e7, -5e7);

/// The signed distance between two shapes, as the widest gap between their shadows on any axis that could be the best.
pub fn widest_gap(a: &Geometry, pose_a: Pose, b: &Geometry, pose_b: Pose) -> f32 {
    let corners = |shape: &Geometry, pose: Pose| -> Vec<Vec2> {
        let center = pose.to_world(shape.center()) - FAR;
        shape.vertices().iter().map(|&vertex| center + pose.rotation * vertex).collect()
    };
    let (of_a, of_b) = (corners(a, pose_a), corners(b, pose_b));
    let offsets: Vec<_> = of_a.iter().flat_map(|&p| of_b.iter().map(move |&q| q - p)).collect();
    let axes = (offsets.iter().filter_map(|offset| offset.normalized()))
        .chain(a.normals().iter().map(|&normal| pose_a.rotation * normal))
        .chain(b.normals().iter().map(|&normal| -(pose_b.rotation * normal)))
        .chain([Vec2::new(0.0, 1.0)]);
    let gap = |axis: Vec2| offsets.iter().map(|offset| offset.dot(axis)).fold(f32::MAX, f32::min);
    axes.map(gap).fold(f32::MIN, f32::max) - a.radius() - b.radius()
}

/// The signed distance from a shape's surface to a point.
pub fn gap_to_point(shape: &Geometry, pose: Pose, point: Position) -> f32 {
    widest_gap(shape, pose, &Geometry::from_raw(Vec2::ZERO, &[Vec2::ZERO], &[], 0.0), Pose::new(point, 0.0))
}
