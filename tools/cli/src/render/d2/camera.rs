//! Choosing the part of the world to show.

use std::str::FromStr;

use talux::{Aabb, DrawnShape, Position};

use super::clip::Pixel;
use crate::render::framing::Framing;

pub type Area = crate::render::framing::Area<2>;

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

/// The middle of a picture and its width, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    center: [f64; 2],
    width: f64,
}

impl View {
    pub fn framed(framing: &Framing<2>, size: [u16; 2]) -> Self {
        /// The clear border, as a share of the picture.
        const MARGIN: f64 = 0.08;
        let area = framing.area();
        let [width, height] = area.size();
        let width = width.max(height * f64::from(size[0]) / f64::from(size[1]));
        Self { center: area.center(), width: width * (1.0 + MARGIN) }
    }
}

impl FromStr for View {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Option<Vec<f64>> = text.split(',').map(|number| number.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[x, y, width]) if (x + y + width).is_finite() && width >= 0.01 => Ok(Self { center: [x, y], width }),
            _ => Err("expected X,Y,WIDTH in metres, such as 0,10,40, with a width of at least 0.01"),
        }
    }
}

/// Maps the world onto pixels.
#[derive(Clone, Copy)]
pub struct Camera {
    pub visible: Area,
    pub pixels_per_meter: f64,
}

impl Camera {
    pub fn new(view: View, size: [u16; 2]) -> Self {
        let pixels_per_meter = f64::from(size[0]) / view.width;
        let edge = |side: f64| [0, 1].map(|axis| view.center[axis] + side * f64::from(size[axis]) / pixels_per_meter);
        Self { visible: Area { lower: edge(-0.5), upper: edge(0.5) }, pixels_per_meter }
    }

    pub fn project(&self, point: Position) -> Pixel {
        let offset = [point.x - self.visible.lower[0], self.visible.upper[1] - point.y];
        offset.map(|meters| meters * self.pixels_per_meter)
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
