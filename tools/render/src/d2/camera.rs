//! Choosing the part of the world to show.

use talux::limits::MAX_POSITION;
use talux::{Aabb, DrawnShape, Position};

use super::clip::Pixel;
use crate::framing::Framing;
use crate::{Error, Result};

pub type Area = crate::framing::Area<2>;

impl Area {
    pub fn of(shape: &DrawnShape) -> Self {
        let radius = f64::from(shape.geometry.radius());
        shape.vertices().map(|vertex| Self::around(vertex, radius)).fold(Self::EMPTY, Self::union)
    }
}

impl From<Aabb> for Area {
    fn from(bounds: Aabb) -> Self {
        Self { lower: bounds.min.into(), upper: bounds.max.into() }
    }
}

/// The part of a 2D world that a picture shows. The default one frames whatever moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Camera {
    pub(super) view: Option<View>,
}

impl Camera {
    /// The narrowest view, in the world's units of length.
    pub const MIN_WIDTH: f64 = 0.01;

    /// A camera that has `center` at the middle of the picture, and sees `width` from its left edge to its right.
    ///
    /// # Errors
    /// If a number is not finite, or the width is below [`MIN_WIDTH`](Self::MIN_WIDTH).
    pub fn new(center: impl Into<Position>, width: f64) -> Result<Self> {
        let Position { x, y } = center.into();
        let is_valid = (x + y + width).is_finite() && width >= Self::MIN_WIDTH;
        is_valid.then_some(Self { view: Some(View { center: [x, y], width }) }).ok_or(Error::View)
    }
}

/// The middle of a picture and its width, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    center: [f64; 2],
    width: f64,
}

impl View {
    pub fn framed(framing: &Framing<2>, size: [u32; 2]) -> Self {
        /// The clear border, as a share of the picture.
        const MARGIN: f64 = 0.08;
        let area = framing.area();
        let [width, height] = area.size();
        let width = width.max(height * f64::from(size[0]) / f64::from(size[1]));
        Self { center: area.center(), width: width * (1.0 + MARGIN) }
    }
}

/// Maps a 2D world onto the pixels of a picture. They count from its top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    view: View,
    pub(super) visible: Area,
    pub(super) pixels_per_meter: f64,
}

impl Projection {
    pub(super) fn new(view: View, size: [u32; 2]) -> Self {
        let pixels_per_meter = f64::from(size[0]) / view.width;
        let edge = |side: f64| [0, 1].map(|axis| view.center[axis] + side * f64::from(size[axis]) / pixels_per_meter);
        Self { view, visible: Area { lower: edge(-0.5), upper: edge(0.5) }, pixels_per_meter }
    }

    pub(super) fn project(&self, point: Position) -> Pixel {
        let offset = [point.x - self.visible.lower[0], self.visible.upper[1] - point.y];
        offset.map(|meters| meters * self.pixels_per_meter)
    }

    /// Where a point of the world is seen.
    pub fn pixel_of(&self, point: Position) -> [f32; 2] {
        self.project(point).map(|pixels| pixels as f32)
    }

    /// The point of the world that is seen at a pixel.
    pub fn point_at(&self, pixel: [f32; 2]) -> Position {
        let [right, down] = self.meters(pixel);
        Position::new(self.visible.lower[0] + right, self.visible.upper[1] - down)
    }

    /// The camera in whose picture everything has moved by these pixels.
    pub fn panned(&self, by: [f32; 2]) -> Camera {
        let ([x, y], [right, down]) = (self.view.center, self.meters(by));
        self.moved_to([x - right, y + down], self.view.width)
    }

    /// The camera in whose picture everything is `factor` times as large, and what is `at` one pixel has stayed there.
    pub fn zoomed(&self, at: [f32; 2], factor: f32) -> Camera {
        let width = (self.view.width / f64::from(factor)).clamp(Camera::MIN_WIDTH, 4.0 * MAX_POSITION);
        let (fixed, shrink) = (<[f64; 2]>::from(self.point_at(at)), width / self.view.width);
        self.moved_to([0, 1].map(|axis| fixed[axis] + (self.view.center[axis] - fixed[axis]) * shrink), width)
    }

    fn meters(&self, pixels: [f32; 2]) -> [f64; 2] {
        pixels.map(|pixels| f64::from(pixels) / self.pixels_per_meter)
    }

    /// A camera that cannot go there stays where it is.
    fn moved_to(&self, center: [f64; 2], width: f64) -> Camera {
        Camera::new(center, width.max(Camera::MIN_WIDTH)).unwrap_or(Camera { view: Some(self.view) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_a_stray_body_nor_an_endless_floor_decides_the_view() {
        let mut shapes = vec![Area::around(Position::ORIGIN, 10.0); 999];
        shapes.push(Area::around(Position::new(0.0, -1e4), 1.0));
        let mut framing = Framing::new(vec![Area { lower: [-1e4, -11.0], upper: [1e4, -10.0] }]);
        framing.include(&shapes);
        let view = View::framed(&framing, [100, 100]);
        assert!((20.0..50.0).contains(&view.width) && view.center == [0.0, -0.5], "{view:?}");
    }
}
