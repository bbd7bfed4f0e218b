//! What the built-in scenes are put together from.

use std::f64::consts::TAU;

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

/// The column and row of the `index`th cell of a grid that fills row by row.
pub(super) fn cell(index: usize, columns: usize) -> (f64, f64) {
    ((index % columns) as f64, (index / columns) as f64)
}

/// The whole number nearest to the square root, and at least 1.
pub(super) fn side_of_square(area: f64) -> usize {
    (area.sqrt().round() as usize).max(1)
}

/// Steele, Lea and Flood's SplitMix64. It is spelt out here because a scene must never change with a dependency.
pub(super) struct Random(pub(super) u64);

impl Random {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    pub(super) fn below(&mut self, end: usize) -> usize {
        (self.bits() % end as u64) as usize
    }

    pub(super) fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.bits() >> 11) as f64 / (1u64 << 53) as f64)
    }

    pub(super) fn shuffle<T>(&mut self, items: &mut [T]) {
        for end in (1..items.len()).rev() {
            items.swap(end, self.below(end + 1));
        }
    }
}
