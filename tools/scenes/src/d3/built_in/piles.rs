//! Boxes that stand on each other.

use talux::d3::Rotation;

use super::parts::{Layers, dynamic, floor, tilt};
use crate::common::{Random, side_of_square};
use crate::d3::{Scene, Shape};

/// Columns of tilted boxes drop onto a floor. A larger stack has more columns and none taller, so that each box has
/// the same neighbours and the same load.
pub(super) fn stack(boxes: usize) -> Scene {
    const HEIGHT: usize = 20;
    /// The footprint's width over its depth.
    const ASPECT: f64 = 2.5;
    let columns = boxes.div_ceil(HEIGHT);
    let depth = side_of_square(columns as f64 / ASPECT);
    let layers = Layers { counts: [columns.div_ceil(depth), depth], spacing: 1.5, lowest: 1.0 };
    let (mut random, cube) = (Random(31), Shape { friction: 0.4, ..Shape::cuboid(0.5, 0.5, 0.5) });
    let boxes = (0..boxes).map(|index| dynamic(layers.place(index), tilt(&mut random, 0.3), cube.clone()));
    Scene::new([floor(layers.width())].into_iter().chain(boxes))
}

/// Square courses of unit boxes. The gaps within a course leave each box touching only those above and below it.
pub(super) fn pyramid(boxes: usize) -> Scene {
    const PITCH: f64 = 1.125;
    // A base of b holds b (b + 1) (2b + 1) / 6 boxes, which is very nearly (b + 1/2)³ / 3.
    let base = ((libm::cbrt(3.0 * boxes as f64) - 0.5).round() as usize).max(1);
    let mut scene = Scene { sleep: false, ..Scene::new([floor(PITCH * base as f64)]) };
    for side in (1..=base).rev() {
        let course = Layers { counts: [side; 2], spacing: PITCH, lowest: (base - side) as f64 + 0.5 };
        let cube = |index| dynamic(course.place(index), Rotation::IDENTITY, Shape::cuboid(0.5, 0.5, 0.5));
        scene.bodies.extend((0..side * side).map(cube));
    }
    scene
}
