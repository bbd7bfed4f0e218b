//! What the built-in scenes are put together from.

use std::f64::consts::PI;

use talux::d3::{Rotation, Vec3};

use crate::common::{Random, cell};
use crate::d3::{Body, BodyKind, Shape};

pub(super) fn dynamic(position: [f64; 3], rotation: Rotation, shape: Shape) -> Body {
    Body { rotation: rotation.into(), ..Body::new(BodyKind::Dynamic, position, [shape]) }
}

/// A floor whose top is at `y` = 0. It reaches so far beyond a crowd of this width that nothing slides off it.
pub(super) fn floor(crowd_width: f64) -> Body {
    let half = (0.5 * crowd_width).ceil() as f32 + 80.0;
    Body::new(BodyKind::Static, [0.0, -1.0, 0.0], [Shape::cuboid(half, 1.0, half)])
}

/// Places in level layers that are centred on the y axis.
pub(super) struct Layers {
    /// The places in a layer along x and along z.
    pub counts: [usize; 2],
    pub spacing: f64,
    /// The height of the first layer.
    pub lowest: f64,
}

impl Layers {
    /// The place of this index. Each layer is full before the next is begun.
    pub fn place(&self, index: usize) -> [f64; 3] {
        let [columns, rows] = self.counts;
        let (column, row) = cell(index % (columns * rows), columns);
        let centered = |place: f64, count: usize| self.spacing * (place - 0.5 * (count - 1) as f64);
        [centered(column, columns), self.lowest + self.spacing * (index / (columns * rows)) as f64, centered(row, rows)]
    }

    pub fn width(&self) -> f64 {
        self.spacing * self.counts[0].max(self.counts[1]) as f64
    }
}

/// The unit vector at this height and this angle about the y axis.
pub(super) fn direction(height: f64, bearing: f64) -> Vec3 {
    let (across, (sin, cos)) = ((1.0 - height * height).sqrt(), libm::sincos(bearing));
    [across * cos, height, across * sin].map(|part| part as f32).into()
}

/// A turn of up to `most` radians about any axis. Equal bands of height hold equal shares of a sphere.
pub(super) fn tilt(random: &mut Random, most: f64) -> Rotation {
    let axis = direction(random.between(-1.0, 1.0), random.between(-PI, PI));
    Rotation::from_axis_angle(axis, random.between(0.0, most) as f32).normalized().unwrap_or_default()
}
