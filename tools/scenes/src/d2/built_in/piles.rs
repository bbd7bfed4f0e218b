//! Boxes that stand on each other.

use super::parts::{cell, dynamic, fixed, side_of_square};
use crate::{Body, Scene, Shape, ShapeKind};

/// Columns of boxes drop onto a floor. There are 60 columns for every 5000 boxes, so that a larger stack is wider
/// and no taller, and each box has the same neighbours and the same load.
pub(super) fn stack(boxes: usize) -> Scene {
    let columns = (boxes * 60).div_ceil(5000);
    let half_width = 0.75 * columns as f64;
    let floor = fixed(0.0, -20.0, [Shape::rectangle(half_width as f32 + 355.0, 1.0)]);
    let boxes = (0..boxes).map(|index| {
        let (column, row) = cell(index, columns);
        dynamic(column * 1.5 - half_width, row * 1.5 - 18.0, Shape { friction: 0.4, ..Shape::rectangle(0.5, 0.5) })
    });
    Scene::new([floor].into_iter().chain(boxes))
}

/// A triangle of unit boxes with `base` in its lowest row.
pub(super) fn triangle(base: usize, left: f64, floor: f64) -> impl Iterator<Item = Body> {
    let places = (0..base).flat_map(move |row| (0..base - row).map(move |column| (column as f64, row as f64)));
    places.map(move |(column, row)| {
        dynamic(left + 0.5 * row + column + 0.5, floor + row + 0.5, Shape::rectangle(0.5, 0.5))
    })
}

pub(super) fn pyramid(boxes: usize) -> Scene {
    // A base of b holds b (b + 1) / 2 boxes.
    let base = ((2.0 * boxes as f64 + 0.25).sqrt() - 0.5).round() as usize;
    let floor = fixed(0.0, -1.0, [Shape::rectangle(base as f32, 1.0)]);
    Scene { sleep: false, ..Scene::new([floor].into_iter().chain(triangle(base, -0.5 * base as f64, 0.0))) }
}

/// A square of pyramids of 55 boxes, with a segment under each row.
pub(super) fn pyramids(boxes: usize) -> Scene {
    let side = side_of_square(boxes as f64 / 55.0);
    let half = 5.5 * side as f32;
    let floors = (0..side).map(|row| 11.0 * row as f32).map(|y| ShapeKind::Segment { a: [-half, y], b: [half, y] });
    let mut scene = Scene { sleep: false, ..Scene::new([fixed(0.0, 0.0, floors.map(Shape::new))]) };
    for (column, row) in (0..side * side).map(|index| cell(index, side)) {
        scene.bodies.extend(triangle(10, 11.0 * column - f64::from(half) + 0.5, 11.0 * row));
    }
    scene
}

/// Shelves of dominoes, each toppled from the other end than the one below.
pub(super) fn dominoes() -> Scene {
    const SHELVES: usize = 8;
    const PER_SHELF: usize = 40;
    const SPACING: f64 = 0.6;
    let half_width = 0.5 * SPACING * (PER_SHELF - 1) as f64;
    let mut scene = Scene::default();
    for shelf in 0..SHELVES {
        let (floor, direction) = (2.0 * shelf as f64, if shelf % 2 == 0 { 1.0 } else { -1.0 });
        scene.add(fixed(0.0, floor - 0.1, [Shape::rectangle(half_width as f32 + 2.5, 0.1)]));
        for place in 0..PER_SHELF {
            let x = direction * (SPACING * place as f64 - half_width);
            let mut domino = dynamic(x, floor + 0.5, Shape { friction: 0.4, ..Shape::rectangle(0.06, 0.5) });
            if place == 0 {
                // A turn about the foot, not the middle.
                domino.angular_velocity = -2.0 * direction as f32;
                domino.velocity = [direction as f32, 0.0];
            }
            scene.add(domino);
        }
    }
    scene
}
