//! Cutting outlines and lines down to the picture.
//!
//! A close view of a large shape puts its corners billions of pixels away. The rasteriser counts in fixed point, and
//! 32-bit floats could not place such an edge, so the cutting is done first and in 64 bits.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

/// A place in the picture, whose y runs down.
pub type Pixel = [f64; 2];

/// How far the window reaches beyond the picture, in pixels: enough to hide the stroke along a cut.
const MARGIN: f64 = 64.0;
/// How far a chord may lie from its arc, in pixels.
const FLATNESS: f64 = 0.05;

/// The part of the plane that the rasteriser is given.
#[derive(Clone, Copy)]
pub struct Window {
    lower: Pixel,
    upper: Pixel,
}

impl Window {
    pub fn around(size: [u32; 2]) -> Self {
        Self { lower: [-MARGIN; 2], upper: size.map(|side| f64::from(side) + MARGIN) }
    }

    /// Whether it holds everything within `radius` of the points.
    pub fn holds(&self, points: &[Pixel], radius: f64) -> bool {
        points.iter().all(|&point| self.sides().iter().all(|side| side.depth(point) >= radius))
    }

    /// Whether everything within `radius` of the points is beyond one of its sides.
    fn misses(&self, points: &[Pixel], radius: f64) -> bool {
        self.sides().iter().any(|side| points.iter().all(|&point| side.depth(point) < -radius))
    }

    /// The part of a segment that is inside.
    pub fn segment(&self, ends: [Pixel; 2]) -> Option<[Pixel; 2]> {
        self.sides().iter().try_fold(ends, |[a, b], side| match [a, b].map(|end| side.depth(end) >= 0.0) {
            [true, true] => Some([a, b]),
            [true, false] => Some([a, side.crossing(a, b)]),
            [false, true] => Some([side.crossing(a, b), b]),
            [false, false] => None,
        })
    }

    /// The corners of the part inside it of everything within `radius` of a convex `core`, which runs counter-clockwise on
    /// the screen. This is Sutherland and Hodgman's method.
    pub fn outline(&self, core: &[Pixel], radius: f64) -> Vec<Pixel> {
        if self.misses(core, radius) {
            return Vec::new();
        }
        self.sides().iter().fold(self.flattened(core, radius), |corners, side| {
            let mut kept = Vec::new();
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let is_inside = side.depth(a) >= 0.0;
                kept.extend(is_inside.then_some(a));
                kept.extend((is_inside != (side.depth(b) >= 0.0)).then(|| side.crossing(a, b)));
            }
            kept
        })
    }

    /// A polygon that follows the rounded core closely inside the window, and loosely elsewhere.
    fn flattened(&self, core: &[Pixel], radius: f64) -> Vec<Pixel> {
        let (count, mut corners) = (core.len(), Vec::new());
        let outward = |edge: usize| {
            let ([x, y], [next_x, next_y]) = (core[edge % count], core[(edge + 1) % count]);
            libm::atan2(next_x - x, y - next_y)
        };
        for (index, &center) in core.iter().enumerate() {
            let from = outward(index + count - 1);
            // No corner turns by more than half a turn, so anything near a whole one is a rounding error on none.
            let turn = Some((from - outward(index)).rem_euclid(TAU)).filter(|&turn| turn < 1.5 * PI).unwrap_or(0.0);
            corners.push(on_circle(center, radius, from));
            self.add_arc(center, radius, [from, from - if count == 1 { TAU } else { turn }], &mut corners);
        }
        corners
    }

    /// Adds the far end of each chord of an arc that runs from one angle down to another.
    fn add_arc(&self, center: Pixel, radius: f64, [from, to]: [f64; 2], corners: &mut Vec<Pixel>) {
        let chord = [from, to].map(|angle| on_circle(center, radius, angle));
        let bulge = radius * (1.0 - libm::cos(0.5 * (from - to)));
        if bulge > FLATNESS && (from - to > FRAC_PI_2 || !self.misses(&chord, bulge)) {
            let middle = 0.5 * (from + to);
            self.add_arc(center, radius, [from, middle], corners);
            self.add_arc(center, radius, [middle, to], corners);
        } else {
            corners.push(chord[1]);
        }
    }

    fn sides(&self) -> [Side; 4] {
        let lower = |axis: usize| Side { axis, at: self.lower[axis], inward: 1.0 };
        let upper = |axis: usize| Side { axis, at: self.upper[axis], inward: -1.0 };
        [lower(0), upper(0), lower(1), upper(1)]
    }
}

struct Side {
    axis: usize,
    at: f64,
    inward: f64,
}

impl Side {
    fn depth(&self, point: Pixel) -> f64 {
        self.inward * (point[self.axis] - self.at)
    }

    /// Where a segment with an end on either side meets it.
    fn crossing(&self, a: Pixel, b: Pixel) -> Pixel {
        let share = self.depth(a) / (self.depth(a) - self.depth(b));
        [0, 1].map(|axis| if axis == self.axis { self.at } else { a[axis] + share * (b[axis] - a[axis]) })
    }
}

fn on_circle([x, y]: Pixel, radius: f64, angle: f64) -> Pixel {
    let (sin, cos) = libm::sincos(angle);
    [x + radius * cos, y + radius * sin]
}
