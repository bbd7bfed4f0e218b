//! Scenes that never come to rest, where finding pairs and colliding them is most of the work.

use super::parts::{box_at, cell, dynamic, fixed, hinge};
use crate::{Body, BodyKind, Joint, Motor, Scene, Shape, ShapeKind};

pub(super) fn tumbler() -> Scene {
    let sides = [10.0, -10.0].map(|x| box_at([x, 0.0], [0.5, 10.0]));
    let ends = [10.0, -10.0].map(|y| box_at([0.0, y], [10.0, 0.5]));
    let walls = sides.into_iter().chain(ends).map(|wall| Shape { density: 50.0, ..wall });
    let mut scene = Scene::new([fixed(0.0, 0.0, []), Body::new(BodyKind::Dynamic, [0.0, 10.0], walls)]);
    scene.joints.push(Joint { motor: Some(Motor::new(25f64.to_radians() as f32, 1e8)), ..hinge(0, 1, 0.0, 10.0) });
    for (column, row) in (0..45 * 45).map(|index| cell(index, 45)) {
        scene.add(dynamic(0.4 * column - 9.0, 0.4 * row + 1.0, Shape::rectangle(0.125, 0.125)));
    }
    scene
}

pub(super) fn smash() -> Scene {
    let block = dynamic(-20.0, 0.0, Shape { density: 8.0, ..Shape::rectangle(4.0, 4.0) });
    let mut scene = Scene { gravity: [0.0; 2], ..Scene::new([Body { velocity: [40.0, 0.0], ..block }]) };
    for (row, column) in (0..120 * 80).map(|index| cell(index, 80)) {
        scene
            .add(Body { asleep: true, ..dynamic(0.4 * column + 30.0, 0.4 * (row - 40.0), Shape::rectangle(0.2, 0.2)) });
    }
    scene
}

pub(super) fn spinner() -> Scene {
    // Clockwise, so that the loop faces inwards.
    let points = (0..360).map(|degrees| {
        let (sin, cos) = libm::sincos(-f64::from(degrees).to_radians());
        [(40.0 * cos) as f32, (32.0 + 40.0 * sin) as f32]
    });
    let ring = Shape { friction: 0.1, ..Shape::new(ShapeKind::Chain { points: points.collect(), closed: true }) };
    let blade = ShapeKind::Box { half_extents: [0.4, 20.0], center: [0.0; 2], radius: 0.2 };
    let paddle = dynamic(0.0, 12.0, Shape { friction: 0.0, ..Shape::new(blade) });
    let mut scene = Scene::new([fixed(0.0, 0.0, [ring]), paddle]);
    scene.joints.push(Joint { motor: Some(Motor::new(5.0, 1e12)), ..hinge(0, 1, 0.0, 12.0) });

    let grains = [Shape::capsule([-0.25, 0.0], [0.25, 0.0], 0.25), Shape::circle(0.35), Shape::rectangle(0.35, 0.35)];
    let grains = grains.map(|grain| Shape { density: 0.25, friction: 0.1, restitution: 0.1, ..grain });
    for index in 0..6076 {
        let (column, row) = cell(index, 92);
        scene.add(dynamic(column * 0.5 - 23.0, row * 0.5 + 2.0, grains[index % 3].clone()));
    }
    scene
}
