//! Choosing the part of the world to show.

use std::str::FromStr;

use talux::{Aabb, DrawnShape, Position, Vec2};

/// A rectangle of the world, along its axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub lower: [f64; 2],
    pub upper: [f64; 2],
}

impl Area {
    pub const EMPTY: Self = Self { lower: [f64::INFINITY; 2], upper: [f64::NEG_INFINITY; 2] };

    pub fn around(point: Position, reach: f64) -> Self {
        Self { lower: point.into(), upper: point.into() }.grown(reach)
    }

    pub fn of(shape: &DrawnShape) -> Self {
        let radius = f64::from(shape.geometry.radius());
        shape.vertices().map(|vertex| Self::around(vertex, radius)).fold(Self::EMPTY, Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            lower: [0, 1].map(|axis| self.lower[axis].min(other.lower[axis])),
            upper: [0, 1].map(|axis| self.upper[axis].max(other.upper[axis])),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self {
            lower: [0, 1].map(|axis| self.lower[axis].max(other.lower[axis])),
            upper: [0, 1].map(|axis| self.upper[axis].min(other.upper[axis])),
        };
        (!common.is_empty()).then_some(common)
    }

    fn is_empty(self) -> bool {
        self.size().iter().any(|&length| length < 0.0)
    }

    fn grown(self, by: f64) -> Self {
        Self { lower: self.lower.map(|edge| edge - by), upper: self.upper.map(|edge| edge + by) }
    }

    pub fn size(self) -> [f64; 2] {
        [0, 1].map(|axis| self.upper[axis] - self.lower[axis])
    }
}

impl From<Aabb> for Area {
    fn from(bounds: Aabb) -> Self {
        Self { lower: bounds.min.into(), upper: bounds.max.into() }
    }
}

/// Finds the area in which things happen, over any number of frames.
pub struct Framing {
    action: Area,
    scenery: Vec<Area>,
}

impl Framing {
    /// On each side, one moving shape in this many may be out of view, so that a stray does not shrink the rest.
    const ONE_STRAY_IN: usize = 200;
    /// Static shapes are shown as far from the action as this share of its size. A floor may be endless.
    const SCENERY_REACH: f64 = 0.45;
    /// The least such reach, in metres, so that a lone ball is seen with its floor.
    const MIN_SCENERY_REACH: f64 = 5.0;

    pub fn new(scenery: Vec<Area>) -> Self {
        Self { action: Area::EMPTY, scenery }
    }

    /// Takes in the moving shapes of one frame.
    pub fn include(&mut self, shapes: &[Area]) {
        if shapes.is_empty() {
            return;
        }
        let strays = shapes.len() / Self::ONE_STRAY_IN;
        let nth = |edge: &dyn Fn(&Area) -> f64, rank: usize| {
            *shapes.iter().map(edge).collect::<Vec<_>>().select_nth_unstable_by(rank, f64::total_cmp).1
        };
        let crowd = Area {
            lower: [0, 1].map(|axis| nth(&|area| area.lower[axis], strays)),
            upper: [0, 1].map(|axis| nth(&|area| area.upper[axis], shapes.len() - 1 - strays)),
        };
        self.action = self.action.union(Self::near(crowd, shapes));
    }

    /// `core`, and the parts of `others` that are within reach of it.
    fn near(core: Area, others: &[Area]) -> Area {
        let [width, height] = core.size();
        let reach = core.grown((Self::SCENERY_REACH * width.max(height)).max(Self::MIN_SCENERY_REACH));
        others.iter().filter_map(|other| other.intersection(reach)).fold(core, Area::union)
    }

    pub fn view(&self, size: [u16; 2]) -> View {
        /// The clear border, as a share of the picture.
        const MARGIN: f64 = 0.08;
        let area = match self.action.is_empty() {
            false => Self::near(self.action, &self.scenery),
            true if self.scenery.is_empty() => Area::around(Position::ORIGIN, 1.0),
            true => self.scenery.iter().copied().fold(Area::EMPTY, Area::union),
        };
        let [width, height] = area.size();
        let center = [0, 1].map(|axis| 0.5 * (area.lower[axis] + area.upper[axis]));
        View { center, width: width.max(height * f64::from(size[0]) / f64::from(size[1])) * (1.0 + MARGIN) }
    }
}

/// The middle of a picture and its width, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    center: [f64; 2],
    width: f64,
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

    /// Where a point is in the picture, whose y runs down.
    pub fn project(&self, point: Position) -> Vec2 {
        let offset = [point.x - self.visible.lower[0], self.visible.upper[1] - point.y];
        offset.map(|meters| (meters * self.pixels_per_meter) as f32).into()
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
        let view = framing.view([100, 100]);
        assert!((20.0..50.0).contains(&view.width) && view.center == [0.0, -0.5], "{view:?}");
    }
}
