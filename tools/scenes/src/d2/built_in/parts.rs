//! What the built-in scenes are put together from.

use std::f64::consts::TAU;

pub(super) use crate::common::{Random, cell, side_of_square};
use crate::{Body, BodyKind, Joint, JointKind, Shape, ShapeKind};

pub(super) fn dynamic(x: f64, y: f64, shape: Shape) -> Body {
    Body::new(BodyKind::Dynamic, [x, y], [shape])
}

pub(super) fn fixed(x: f64, y: f64, shapes: impl IntoIterator<Item = Shape>) -> Body {
    Body::new(BodyKind::Static, [x, y], shapes)
}

pub(super) fn hinge(a: usize, b: usize, x: f64, y: f64) -> Joint {
    Joint::new(JointKind::Revolute, a, b, [x, y])
}

pub(super) fn box_at(center: [f32; 2], half_extents: [f32; 2]) -> Shape {
    Shape::new(ShapeKind::Box { half_extents, center, radius: 0.0 })
}

/// A floor whose top is at `y` = 0, centred on `x`, between two walls.
pub(super) fn bin(x: f64, half_width: f64, height: f64) -> Body {
    let (half_width, half_height) = (half_width as f32, 0.5 * height as f32);
    let wall = |side: f32| box_at([side * (half_width + 1.0), half_height], [1.0, half_height]);
    fixed(x, 0.0, [box_at([0.0, -1.0], [half_width + 2.0, 1.0]), wall(-1.0), wall(1.0)])
}

/// A regular polygon whose corners are `radius` from the origin.
pub(super) fn regular_polygon(sides: usize, radius: f64) -> Shape {
    let corner = |i: usize| {
        let (sin, cos) = libm::sincos(TAU * i as f64 / sides as f64);
        [(radius * cos) as f32, (radius * sin) as f32]
    };
    Shape::new(ShapeKind::Polygon { points: (0..sides).map(corner).collect(), radius: 0.0 })
}
