//! Scenes in which joints do most of the work.

use super::parts::{Random, bin, cell, dynamic, fixed, hinge, regular_polygon, side_of_square};
use crate::{Body, BodyKind, Joint, Scene, Shape};

/// A square net of discs that pass through each other, held by the middle seven of its top row.
pub(super) fn joint_grid(discs: usize) -> Scene {
    let side = side_of_square(discs as f64);
    let disc = Shape { category: 2, mask: 1, ..Shape::circle(0.4) };
    let mut scene = Scene { sleep: false, ..Scene::default() };
    for column in 0..side {
        for row in 0..side {
            let (x, y) = (column as f64, 0.0 - row as f64);
            let kind = if row == 0 && column.abs_diff(side / 2) <= 3 { BodyKind::Static } else { BodyKind::Dynamic };
            let here = scene.add(Body::new(kind, [x, y], [disc.clone()]));
            if row > 0 {
                scene.joints.push(hinge(here - 1, here, x, y + 0.5));
            }
            if column > 0 {
                scene.joints.push(hinge(here - side, here, x - 0.5, y));
            }
        }
    }
    scene
}

/// A part of a ragdoll: a capsule from the joint with its parent to its far end, relative to the hips.
struct Bone {
    parent: usize,
    from: [f64; 2],
    to: [f64; 2],
    radius: f32,
    limits: [f32; 2],
}

const fn bone(parent: usize, from: [f64; 2], to: [f64; 2], radius: f32, limits: [f32; 2]) -> Bone {
    Bone { parent, from, to, radius, limits }
}

/// A figure 1.8 m tall, seen from the front with its arms out. The first bone is the trunk, which has no parent.
const SKELETON: [Bone; 10] = [
    bone(0, [0.0, 0.06], [0.0, 0.44], 0.13, [0.0, 0.0]),
    bone(0, [0.0, 0.66], [0.0, 0.72], 0.11, [-0.5, 0.5]),
    bone(0, [-0.16, 0.46], [-0.45, 0.42], 0.05, [-1.2, 1.2]),
    bone(2, [-0.45, 0.42], [-0.74, 0.38], 0.045, [-2.0, 0.1]),
    bone(0, [0.16, 0.46], [0.45, 0.42], 0.05, [-1.2, 1.2]),
    bone(4, [0.45, 0.42], [0.74, 0.38], 0.045, [-0.1, 2.0]),
    bone(0, [-0.09, -0.04], [-0.15, -0.48], 0.07, [-1.2, 0.3]),
    bone(6, [-0.15, -0.48], [-0.19, -0.92], 0.055, [-0.1, 1.8]),
    bone(0, [0.09, -0.04], [0.15, -0.48], 0.07, [-0.3, 1.2]),
    bone(8, [0.15, -0.48], [0.19, -0.92], 0.055, [-1.8, 0.1]),
];

fn add_ragdoll(scene: &mut Scene, x: f64, y: f64, velocity: [f32; 2]) {
    let trunk = scene.bodies.len();
    for Bone { parent, from, to, radius, limits } in SKELETON {
        let half = [0, 1].map(|axis| 0.5 * (to[axis] - from[axis]));
        let [dx, dy] = half.map(|length| length as f32);
        let body = dynamic(x + from[0] + half[0], y + from[1] + half[1], Shape::capsule([-dx, -dy], [dx, dy], radius));
        let here = scene.add(Body { velocity, ..body });
        if here != trunk {
            scene.joints.push(Joint { limits: Some(limits), ..hinge(trunk + parent, here, x + from[0], y + from[1]) });
        }
    }
}

pub(super) fn ragdolls(bodies: usize) -> Scene {
    const ROWS: usize = 12;
    let figures = bodies.div_ceil(SKELETON.len());
    let columns = figures.div_ceil(ROWS);
    let half_width = 0.9 * columns as f64 + 0.5;
    let mut random = Random(4);
    let mut scene = Scene::new([bin(0.0, half_width, 2.0 * ROWS as f64)]);
    for (column, row) in (0..figures).map(|index| cell(index, columns)) {
        let x = 1.8 * column + 1.0 + 0.8 * (row % 2.0) - half_width;
        add_ragdoll(&mut scene, x, 2.0 * row + 1.5, [random.between(-1.0, 1.0) as f32, 0.0]);
    }
    scene
}

pub(super) fn bridge() -> Scene {
    const PLANKS: usize = 40;
    const HALF_SPAN: f64 = 19.0;
    /// How far the middle hangs below the ends, in metres. A straight bridge would need infinite tension.
    const SAG: f64 = 3.0;
    const DECK: f64 = 8.0;
    let pin = |index: usize| {
        let along = 2.0 * index as f64 / PLANKS as f64 - 1.0;
        [HALF_SPAN * along, DECK - SAG * (1.0 - along * along)]
    };
    let bank = |side: f64| fixed(side * (HALF_SPAN + 3.0), 0.5 * DECK, [Shape::rectangle(3.0, 0.5 * DECK as f32)]);
    let mut scene = Scene::new([fixed(0.0, -0.5, [Shape::rectangle(HALF_SPAN as f32 + 6.0, 0.5)]), bank(-1.0)]);
    for index in 0..PLANKS {
        let ([x0, y0], [x1, y1]) = (pin(index), pin(index + 1));
        let (dx, dy) = (0.5 * (x1 - x0) as f32, 0.5 * (y1 - y0) as f32);
        let plank = Shape { density: 10.0, ..Shape::capsule([-dx, -dy], [dx, dy], 0.15) };
        let here = scene.add(dynamic(0.5 * (x0 + x1), 0.5 * (y0 + y1), plank));
        scene.joints.push(hinge(here - 1, here, x0, y0));
    }
    let far_bank = scene.add(bank(1.0));
    scene.joints.push(hinge(far_bank - 1, far_bank, HALF_SPAN, DECK));

    let cargo = [Shape::rectangle(0.45, 0.45), Shape::circle(0.5), regular_polygon(5, 0.55)];
    for index in 0..60 {
        let (column, row) = cell(index, 10);
        scene.add(dynamic(1.6 * column + 0.7 * (row % 2.0) - 12.0, DECK + 2.0 + 1.6 * row, cargo[index % 3].clone()));
    }
    scene
}
