//! Scenes of particles.

use super::parts::{box_at, dynamic, fixed, regular_polygon};
use crate::{Body, Particles, Scene, Shape, ShapeKind};

/// A floor whose top is at `y` = 0, from `x` = 0 to `width`, between two thin walls.
fn tank(width: f32, height: f32) -> Body {
    const HALF_THICKNESS: f32 = 0.15;
    let wall = |x: f32| box_at([x, 0.5 * height], [HALF_THICKNESS, 0.5 * height]);
    let floor = box_at([0.5 * width, -HALF_THICKNESS], [0.5 * width + 2.0 * HALF_THICKNESS, HALF_THICKNESS]);
    fixed(0.0, 0.0, [floor, wall(-HALF_THICKNESS), wall(width + HALF_THICKNESS)])
}

/// Water from the corner of a tank to the point (`width`, `depth`).
fn column(width: f32, depth: f32) -> Particles {
    Particles::new(Shape::rectangle(0.5 * width, 0.5 * depth).kind, [0.5 * f64::from(width), 0.5 * f64::from(depth)])
}

/// It is coarse enough to run in real time on one core, in a browser too.
pub(super) fn water() -> Scene {
    let light = |density: f32, shape: Shape| Shape { density, ..shape };
    let mut scene = Scene::new([
        tank(14.0, 8.0),
        fixed(
            0.0,
            0.0,
            [Shape::new(ShapeKind::Polygon { points: vec![[6.0, 0.0], [8.2, 0.0], [7.8, 0.7]], radius: 0.0 })],
        ),
        dynamic(10.0, 0.4, light(0.5, regular_polygon(6, 0.46))),
        dynamic(0.8, 5.4, light(0.4, Shape::rectangle(0.35, 0.35))),
        dynamic(5.2, 0.4, light(0.2, Shape::circle(0.4))),
        dynamic(3.4, 5.2, light(0.5, Shape::capsule([-0.8, 0.0], [0.8, 0.0], 0.15))),
        dynamic(2.0, 6.5, light(3.0, regular_polygon(5, 0.45))),
    ]);
    scene.particle_settings.spacing = 0.075;
    scene.particle_settings.sound_speed = Some(40.0);
    scene.particles.push(column(4.5, 5.0));
    scene
}

pub(super) fn jelly() -> Scene {
    let ramp = Shape::capsule([0.3, 4.2], [4.0, 3.0], 0.1);
    let mut scene = Scene::new([
        tank(12.0, 6.0),
        fixed(0.0, 0.0, [ramp, Shape::new(ShapeKind::Circle { radius: 0.5, center: [6.3, 1.2] })]),
        dynamic(10.0, 7.0, Shape { density: 2.0, ..Shape::rectangle(0.4, 0.4) }),
    ]);
    scene.particle_settings.spacing = 0.075;
    let lumps = [
        (Shape::circle(0.75), [1.5, 5.5], 0.0, 0.3),
        (Shape::capsule([-1.4, 0.0], [1.4, 0.0], 0.3), [6.2, 3.2], 0.1, 0.12),
        (Shape::rectangle(1.2, 0.75), [10.0, 1.5], 0.0, 0.2),
        (regular_polygon(5, 0.9), [3.5, 7.0], 0.3, 0.5),
    ];
    for (shape, position, angle, stiffness) in lumps {
        let mut lump = Particles { angle, stiffness: Some(stiffness), ..Particles::new(shape.kind, position) };
        lump.material.friction = 0.6;
        scene.particles.push(lump);
    }
    scene
}

/// A column of water fills half of a tank. It is at most 100 particles deep, so a larger one needs no more substeps.
pub(super) fn dam_break(particles: usize) -> Scene {
    const SPACING: f32 = 0.05;
    let rows = (particles / 2).isqrt().clamp(1, 100);
    let (width, depth) = ((particles / rows) as f32 * SPACING, rows as f32 * SPACING);
    let mut scene = Scene::new([tank(2.0 * width, 3.0 * depth)]);
    scene.particle_settings.spacing = SPACING;
    scene.particle_settings.sound_speed = Some(43.0);
    scene.particles.push(column(width, depth));
    scene
}
