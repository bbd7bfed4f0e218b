//! Bodies of every convex kind that are kept on the move.

use std::f64::consts::PI;

use talux::limits::MAX_MESH_TRIANGLES;

use super::parts::{Layers, direction, dynamic, tilt};
use crate::common::{Random, cell, side_of_square};
use crate::d3::{Body, BodyKind, Scene, Shape, ShapeKind};

/// A box that turns about its short axis, so that contacts begin and end all the time.
pub(super) fn drum(bodies: usize) -> Scene {
    const SPACING: f64 = 0.72;
    // The load starts as a block that is half as deep as it is wide and high.
    let side = libm::cbrt(2.0 * bodies as f64).ceil() as usize;
    let counts = [side, side.div_ceil(2)];
    let [across, deep] = counts.map(|count| 0.5 * SPACING * count as f64 + 0.25);
    let hub = 1.5 * across + 1.0;
    let mut shell = Body::new(BodyKind::Kinematic, [0.0, hub, 0.0], walls([across, across, deep]));
    // At any size, the walls then press on the load with a fifth of its weight.
    shell.angular_velocity = [0.0, 0.0, (2.16 / across).sqrt() as f32];
    let layers = Layers { counts, spacing: SPACING, lowest: hub - 0.5 * SPACING * (side - 1) as f64 };
    Scene::new([shell].into_iter().chain(rubble(Random(32), bodies, 0.35, |index| layers.place(index))))
}

/// The six slabs around a room of these half extents. They overlap at its edges, where a body might squeeze out.
fn walls(room: [f64; 3]) -> impl Iterator<Item = Shape> {
    const THICKNESS: f32 = 1.0;
    let room = room.map(|half| half as f32);
    (0..3).flat_map(move |axis| {
        [-1.0, 1.0].map(|side| {
            let (mut half_extents, mut center) = (room.map(|half| half + THICKNESS), [0.0; 3]);
            (half_extents[axis], center[axis]) = (0.5 * THICKNESS, side * (room[axis] + 0.5 * THICKNESS));
            Shape::new(ShapeKind::Box { half_extents, radius: 0.0, center })
        })
    })
}

/// A sheet of bodies over a bumpy bowl. A larger bowl is deeper, and no steeper at its rim.
pub(super) fn terrain(bodies: usize) -> Scene {
    const RIM_SLOPE: f64 = 0.6;
    let side = side_of_square(bodies as f64);
    let layer = Layers { counts: [side; 2], spacing: 2.0, lowest: 1.5 };
    let half_width = 0.5 * layer.width() + 5.0;
    let height = |x: f64, z: f64| {
        let bumps = 0.5 * (1.0 + libm::sin(0.5 * x) * libm::cos(0.4 * z));
        0.5 * RIM_SLOPE * (x * x + z * z) / half_width + bumps
    };
    let place = |index| {
        let [x, above, z] = layer.place(index);
        [x, height(x, z) + above, z]
    };
    let ground = Body::new(BodyKind::Static, [0.0; 3], [height_field(half_width, height)]);
    Scene { sleep: false, ..Scene::new([ground].into_iter().chain(rubble(Random(33), side * side, 0.6, place))) }
}

/// A square mesh that faces up. Its cells are a metre wide, unless that would be more than a mesh may have.
fn height_field(half_width: f64, height: impl Fn(f64, f64) -> f64) -> Shape {
    let cells = ((2.0 * half_width) as usize).min((MAX_MESH_TRIANGLES / 2).isqrt());
    let (stride, pitch) = (cells + 1, 2.0 * half_width / cells as f64);
    let vertex = |index| {
        let [x, z] = <[f64; 2]>::from(cell(index, stride)).map(|place| pitch * place - half_width);
        [x, height(x, z), z].map(|part| part as f32)
    };
    let halves = |index: usize| {
        let near = index + index / cells;
        let far = near + stride;
        [[near, far, far + 1], [near, far + 1, near + 1]].map(|corners| corners.map(|corner| corner as u32))
    };
    let vertices = (0..stride * stride).map(vertex).collect();
    Shape::new(ShapeKind::Mesh { vertices, triangles: (0..cells * cells).flat_map(halves).collect() })
}

/// Spheres, capsules, boxes and rocks in equal numbers and in no order, each within `reach` of its place.
fn rubble(mut random: Random, count: usize, reach: f32, place: impl Fn(usize) -> [f64; 3]) -> Vec<Body> {
    const KINDS_OF_ROCK: usize = 8;
    let rocks: Vec<_> = (0..KINDS_OF_ROCK).map(|_| rock(&mut random, reach)).collect();
    let shape = |number: usize| match number % 4 {
        0 => Shape::sphere(0.7 * reach),
        1 => Shape::capsule([0.0, -0.5 * reach, 0.0], [0.0, 0.5 * reach, 0.0], 0.5 * reach),
        2 => Shape::cuboid(0.7 * reach, 0.55 * reach, 0.45 * reach),
        _ => rocks[number / 4 % KINDS_OF_ROCK].clone(),
    };
    let mut numbers: Vec<_> = (0..count).collect();
    random.shuffle(&mut numbers);
    let body = |(index, number)| dynamic(place(index), tilt(&mut random, PI), shape(number));
    numbers.into_iter().enumerate().map(body).collect()
}

/// The hull of ten points on a sphere: one near each pole, and two staggered rings of four.
fn rock(random: &mut Random, radius: f32) -> Shape {
    let corner = |index: usize| {
        let height = match index {
            0 => 0.9,
            1 => -0.9,
            _ if index.is_multiple_of(2) => 0.4,
            _ => -0.4,
        };
        let bearing = 0.25 * PI * index as f64 + random.between(-0.25, 0.25);
        (direction(height + random.between(-0.1, 0.1), bearing) * radius).into()
    };
    Shape::new(ShapeKind::Hull { points: (0..10).map(corner).collect(), radius: 0.0 })
}
