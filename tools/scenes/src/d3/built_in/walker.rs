//! An obstacle course for characters.

use super::parts::floor;
use crate::common::Random;
use crate::d3::{Body, BodyKind, Character, Scene, Shape, ShapeKind};

/// The width of one character's lane, in metres.
const LANE: f64 = 4.0;
/// Beside its character, a lane has a turntable, a ball, two crates and the five steps of a stair.
const BODIES_PER_LANE: usize = 9;
/// The hills are this many cells of a metre long, and start at `x` = 2.
const HILLS: u32 = 12;

/// Each character walks along a lane of its own: over hills of triangles, up and down stairs, across a turntable, and into
/// a ball and a stack of crates.
pub(super) fn walkers(bodies: usize) -> Scene {
    let (lanes, mut random) = ((bodies / BODIES_PER_LANE).max(1), Random(11));
    let width = LANE * lanes as f64;
    let mut scene = Scene::new([floor(width), hills(width)]);
    for lane in 0..lanes {
        let z = LANE * (lane as f64 + 0.5) - 0.5 * width;
        let walk = [random.between(3.5, 5.0) as f32, 0.0, 0.0];
        scene.characters.push(Character { walk, ..Character::new([0.0, 0.0, z]) });

        for (step, height) in [0.2, 0.4, 0.6, 0.4, 0.2].into_iter().enumerate() {
            let place = [16.0 + 0.8 * step as f64, 0.5 * height, z];
            scene.add(Body::new(BodyKind::Static, place, [Shape::cuboid(0.4, 0.5 * height as f32, 1.5)]));
        }
        let turntable = Body::new(BodyKind::Kinematic, [24.0, 0.1, z], [Shape::cuboid(1.3, 0.1, 1.3)]);
        scene.add(Body { angular_velocity: [0.0, random.between(-1.0, 1.0) as f32, 0.0], ..turntable });
        scene.add(Body::new(BodyKind::Dynamic, [28.0, 0.5, z + random.between(-0.5, 0.5)], [Shape::sphere(0.5)]));
        for y in [0.4, 1.2] {
            scene.add(Body::new(BodyKind::Dynamic, [31.0, y, z], [Shape::cuboid(0.4, 0.4, 0.4)]));
        }
    }
    scene
}

/// A strip of mesh across all the lanes, which rises from the floor and comes down to it again.
fn hills(width: f64) -> Body {
    // Long cells, if there are very many lanes, keep it within the size that a mesh may have.
    let (rows, side) = ((width as u32).min(2000), HILLS + 1);
    let vertices = (0..(rows + 1) * side).map(|index| {
        let (x, z) = (f64::from(index % side), width * (f64::from(index / side) / f64::from(rows) - 0.5));
        let swell = libm::sin(std::f64::consts::PI * x / f64::from(HILLS));
        [x, swell * swell * (1.0 + 0.4 * libm::sin(0.9 * z + x)), z].map(|part| part as f32)
    });
    let cells = (0..rows * side).filter(|index| index % side != HILLS);
    let triangles = cells.flat_map(|at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]]);
    let mesh = ShapeKind::Mesh { vertices: vertices.collect(), triangles: triangles.collect() };
    Body::new(BodyKind::Static, [2.0, 0.0, 0.0], [Shape::new(mesh)])
}
