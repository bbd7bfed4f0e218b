//! The kinds of world that tidy benchmarks leave out: disordered, uneven, far-flung, small, or mostly asleep.

use std::f64::consts::PI;

use super::parts::{Random, bin, cell, dynamic, fixed, regular_polygon, side_of_square};
use super::piles::triangle;
use crate::{Body, Scene, Shape};

/// Staggered rows of boxes fall into a bin. Neighbours in space are strangers in memory.
pub(super) fn shuffled(boxes: usize) -> Scene {
    const ROWS: usize = 50;
    let columns = boxes.div_ceil(ROWS);
    let half_width = 0.65 * columns as f64 + 0.5;
    let mut random = Random(1);
    let mut scene = Scene { sleep: false, ..Scene::new([bin(0.0, half_width, 1.3 * ROWS as f64)]) };
    for (column, row) in (0..boxes).map(|index| cell(index, columns)) {
        let x = 1.3 * column + 0.6 * (row % 2.0) + random.between(0.7, 0.9) - half_width;
        scene.add(dynamic(x, 1.2 * row + 1.0, Shape::rectangle(0.5, 0.5)));
    }
    random.shuffle(&mut scene.bodies[1..]);
    scene
}

/// A circle, a capsule or a polygon of 3 to 8 sides, turned anyhow, that reaches `radius` from its centre.
fn pebble(random: &mut Random, x: f64, y: f64, radius: f64) -> Body {
    let half = 0.5 * radius as f32;
    let shape = match random.below(8) {
        0 => Shape::circle(radius as f32),
        1 => Shape::capsule([-half, 0.0], [half, 0.0], half),
        kind => regular_polygon(kind + 1, radius),
    };
    Body { angle: random.between(-PI, PI) as f32, ..dynamic(x, y, shape) }
}

/// Boulders of radius 5 m lie under layers of ever smaller pebbles, down to 5 cm.
pub(super) fn mixed(bodies: usize) -> Scene {
    /// For each layer from the bottom: its least and greatest radius, and its share of the bodies in thousandths.
    const LAYERS: [(f64, f64, usize); 5] =
        [(5.0, 5.0, 1), (1.0, 2.0, 14), (0.4, 0.8, 135), (0.15, 0.3, 450), (0.05, 0.12, 400)];
    let half_width = (bodies as f64 / 100.0).max(6.0);
    let mut random = Random(2);
    let mut scene = Scene { sleep: false, ..Scene::default() };
    let (mut floor, mut share_so_far) = (0.0, 0);
    for (least, greatest, share) in LAYERS {
        share_so_far += share;
        let count = (bodies * share_so_far).div_ceil(1000) - scene.bodies.len();
        let pitch = 2.0 * greatest;
        let columns = ((2.0 * half_width / pitch) as usize).min(count).max(1);
        let spacing = 2.0 * half_width / columns as f64;
        for (column, row) in (0..count).map(|index| cell(index, columns)) {
            let radius = random.between(least, greatest);
            let slack = 0.5 * spacing - radius;
            let x = spacing * (column + 0.5) - half_width + random.between(-slack, slack);
            scene.add(pebble(&mut random, x, floor + pitch * (row + 0.5), radius));
        }
        floor += pitch * count.div_ceil(columns) as f64;
    }
    scene.bodies.insert(0, bin(0.0, half_width, floor + 5.0));
    scene
}

/// Adds a bin at `origin`, and `count` pebbles in ten columns above it.
fn add_heap(scene: &mut Scene, random: &mut Random, origin: [f64; 2], count: usize) {
    const COLUMNS: usize = 10;
    let [x, y] = origin;
    scene.add(Body { position: origin, ..bin(x, 6.0, 1.1 * count.div_ceil(COLUMNS) as f64) });
    for (column, row) in (0..count).map(|index| cell(index, COLUMNS)) {
        let (across, radius) = (1.1 * column + 0.5 * (row % 2.0) - 5.2, random.between(0.35, 0.5));
        scene.add(pebble(random, x + across, y + 1.1 * row + 1.0, radius));
    }
}

/// Heaps of a hundred on a grid, each two to four kilometres from the next.
pub(super) fn islands(bodies: usize) -> Scene {
    const PER_ISLAND: usize = 100;
    let islands = bodies.div_ceil(PER_ISLAND);
    let side = side_of_square(islands as f64);
    let mut random = Random(3);
    let mut scene = Scene { sleep: false, ..Scene::default() };
    for index in 0..islands {
        let (column, row) = cell(index, side);
        let origin = [column, row].map(|place| 3000.0 * place + random.between(0.0, 1000.0).round());
        add_heap(&mut scene, &mut random, origin, PER_ISLAND.min(bodies - index * PER_ISLAND));
    }
    scene
}

pub(super) fn small() -> Scene {
    let mut scene = Scene { sleep: false, ..Scene::default() };
    add_heap(&mut scene, &mut Random(5), [0.0; 2], 200);
    scene
}

/// Floors of static tiles, each its own body. Crates sleep in small heaps all over, and a few balls bounce.
/// Of every 1000 bodies, 909 are tiles, 90 are crates and 1 is a ball.
pub(super) fn tiles(bodies: usize) -> Scene {
    /// The tiles of one stretch of floor, which carries 15 heaps of 6 crates and one ball.
    const STRETCH: usize = 909;
    /// Tiles lie three deep.
    const LENGTH: usize = STRETCH / 3;
    const STOREY: f64 = 12.0;
    let stretches = bodies.div_ceil(1000);
    let abreast = side_of_square(stretches as f64 * STOREY / LENGTH as f64);
    let mut scene = Scene::default();
    for (across, storey) in (0..stretches).map(|index| cell(index, abreast)) {
        let (left, floor) = (across * LENGTH as f64, storey * STOREY);
        for (column, depth) in (0..STRETCH).map(|index| cell(index, LENGTH)) {
            scene.add(fixed(left + column + 0.5, floor - depth - 0.5, [Shape::rectangle(0.5, 0.5)]));
        }
        for heap in 0..15 {
            let crates = triangle(3, left + 20.0 * f64::from(heap) + 15.0, floor);
            scene.bodies.extend(crates.map(|body| Body { asleep: true, ..body }));
        }
        let ball = Shape { restitution: 0.9, ..Shape::circle(0.4) };
        scene.add(Body { velocity: [1.0, 0.0], ..dynamic(left + 2.0, floor + 7.0, ball) });
    }
    scene
}
