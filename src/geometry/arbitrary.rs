//! Random shapes for property tests.

use proptest::prelude::*;

use super::Geometry;
use crate::math::{Rotation, Vec2};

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
