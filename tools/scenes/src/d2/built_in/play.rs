//! Water to float on, and a level to run through.

use std::f64::consts::TAU;

use super::parts::{Random, box_at, dynamic, fixed, hinge, regular_polygon};
use super::piles::triangle;
use crate::{Body, BodyKind, Character, Joint, JointKind, Motor, Scene, Shape, ShapeKind, Water};

fn polygon(points: &[[f32; 2]]) -> Shape {
    Shape::new(ShapeKind::Polygon { points: points.to_vec(), radius: 0.0 })
}

fn block([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Shape {
    box_at([0.5 * (left + right), 0.5 * (bottom + top)], [0.5 * (right - left), 0.5 * (top - bottom)])
}

fn weighing(density: f32, shape: Shape) -> Shape {
    Shape { density, ..shape }
}

fn one_way(shape: Shape) -> Shape {
    Shape { one_way: Some([0.0, 1.0]), ..shape }
}

/// A hull with a rail at each end of its deck, which is at the origin.
fn hull(half_length: f32, depth: f32) -> Vec<Shape> {
    let (end, keel) = (half_length, half_length - 0.9 * depth);
    let rail = |side: f32| polygon(&[[end, 0.0], [end - 0.3, 0.0], [end + 0.3, 0.45]].map(|[x, y]| [side * x, y]));
    let body = polygon(&[[-end, 0.0], [-keel, -depth], [keel, -depth], [end, 0.0]]);
    [body, rail(-1.0), rail(1.0)].map(|shape| weighing(0.5, shape)).to_vec()
}

/// Two currents meet in the middle of a harbour. Cargo falls on a barge, a sailing boat rights itself, a buoy tugs at
/// its rope, and things of every density find their level.
pub(super) fn boats() -> Scene {
    let bank = |side: f32| polygon(&[[15.0, -7.0], [21.0, 1.0], [23.0, 1.0], [23.0, -7.0]].map(|[x, y]| [side * x, y]));
    let mut scene = Scene::new([fixed(0.0, 0.0, [block([-23.0, -8.0], [23.0, -7.0]), bank(-1.0), bank(1.0)])]);
    scene.water = vec![
        Water { flow: [0.6, 0.0], ..Water::new([-21.0, -7.0], [-6.0, 0.0]) },
        Water::new([-6.0, -7.0], [8.0, 0.0]),
        Water { flow: [-0.6, 0.0], ..Water::new([8.0, -7.0], [21.0, 0.0]) },
    ];

    scene.add(Body::new(BodyKind::Dynamic, [0.0, 1.2], hull(4.5, 1.6)));
    scene.bodies.extend(triangle(3, -1.2, 2.5).map(|mut body| {
        body.shapes.iter_mut().for_each(|shape| shape.density = 0.6);
        body
    }));
    scene.characters.push(Character { height: 1.6, radius: 0.35, ..Character::new([2.6, 1.2]) });

    let rig = [
        weighing(0.2, block([-0.06, 0.0], [0.06, 5.0])),
        weighing(0.02, polygon(&[[0.15, 0.8], [2.4, 0.8], [0.15, 4.9]])),
        weighing(0.02, polygon(&[[-0.15, 0.8], [-2.2, 0.6], [-0.15, 4.2]])),
        weighing(3.0, polygon(&[[-0.5, -1.0], [-0.3, -2.2], [0.3, -2.2], [0.5, -1.0]])),
    ];
    scene.add(Body { angle: 0.9, ..Body::new(BodyKind::Dynamic, [-11.0, 2.0], hull(2.5, 1.0).into_iter().chain(rig)) });

    let buoy = scene.add(dynamic(16.5, -3.0, weighing(0.3, Shape::circle(0.6))));
    scene.joints.push(Joint::new(JointKind::Rope { anchor_b: None, length: Some(7.2) }, 0, buoy, [14.5, -7.0]));

    let mut random = Random(7);
    for index in 0..18 {
        let shape = match index % 3 {
            0 => Shape::circle(0.35),
            1 => Shape::capsule([-0.5, 0.0], [0.5, 0.0], 0.2),
            _ => regular_polygon(3 + index % 4, 0.5),
        };
        let shape = weighing(random.between(0.2, 3.2) as f32, shape);
        let body = dynamic(random.between(7.0, 14.0), 2.0 + 0.8 * index as f64, shape);
        scene.add(Body { angle: random.between(0.0, 3.0) as f32, ..body });
    }
    scene
}

/// A loop on two storeys: stairs, crates, a pool, hills and a conveyor lead to a lift; a wheel of platforms and a rope
/// bridge lead back, and one-way ledges lead down. A jump of 11 m/s clears every gap.
pub(super) fn platformer() -> Scene {
    let mut scene = Scene::new([fixed(0.0, 0.0, lower_storey().chain(upper_storey()))]);
    let mut hero = Character { walk: 5.0, ..Character::new([-24.5, 0.0]) };
    (hero.settings.gravity_scale, hero.settings.air_acceleration) = (2.2, 30.0);
    scene.characters.push(hero);
    scene.water.push(Water { density: 2.5, ..Water::new([-6.0, -3.0], [7.0, -0.4]) });

    let crate_at = |x, y| dynamic(x, y, weighing(0.8, Shape::rectangle(0.45, 0.45)));
    scene.bodies.extend([crate_at(-9.5, 0.45), crate_at(-8.0, 0.45), crate_at(-8.0, 1.35)]);
    scene.bodies.extend(triangle(3, 17.0, 9.0).map(|body| Body { shapes: crate_at(0.0, 0.0).shapes, ..body }));
    for x in [-16.0, -14.5] {
        scene.add(dynamic(x, 9.5, Shape { density: 0.3, restitution: 0.6, ..Shape::circle(0.5) }));
    }
    lift(&mut scene, 23.9);
    wheel(&mut scene, [7.5, 9.0]);
    bridge(&mut scene, [-13.0, 8.9]);
    scene
}

fn lower_storey() -> impl Iterator<Item = Shape> {
    let stairs = (0..5_u8).map(f32::from).map(|i| block([-22.0 + 0.7 * i, 0.3 * i], [-16.0, 0.3 * i + 0.3]));
    let hills = [[16.0, 0.0], [14.5, 1.0], [13.5, 1.2], [12.5, 0.7], [11.5, 0.6], [10.5, 1.6], [9.7, 1.6], [7.5, 0.0]];
    let hills = (1..hills.len()).map(move |i| {
        let [from, to] = [hills[i - 1], hills[i]];
        polygon(&[from, to, [to[0], 0.0], [from[0], 0.0]])
    });
    let ground = [
        block([-27.0, -4.0], [-26.0, 15.0]),
        block([26.0, -4.0], [27.0, 15.0]),
        block([-26.0, -4.0], [26.0, -3.0]),
        polygon(&[[-26.0, -3.0], [-26.0, 0.0], [-6.0, 0.0], [-2.0, -3.0]]),
        polygon(&[[2.0, -3.0], [7.0, 0.0], [26.0, 0.0], [26.0, -3.0]]),
        polygon(&[[-16.0, 0.0], [-16.0, 1.5], [-12.0, 0.0]]),
        Shape { conveyor_speed: -3.0, ..Shape::capsule([17.0, 0.1], [20.5, 0.1], 0.15) },
    ];
    ground.into_iter().chain(stairs).chain(hills)
}

fn upper_storey() -> impl Iterator<Item = Shape> {
    let ledges = [[-20.5, 3.6], [-24.5, 5.4], [-21.0, 7.2], [-24.5, 9.0], [-20.5, 9.0]];
    let ledges = ledges.map(|[x, top]| one_way(block([x - 1.4, top - 0.15], [x + 1.4, top])));
    let floors = [[-18.0, -13.0], [-3.0, 1.5], [13.5, 22.0]].map(|[left, right]| block([left, 8.3], [right, 9.0]));
    ledges.into_iter().chain(floors)
}

fn platform(x: f64, y: f64) -> Body {
    Body { fixed_rotation: true, ..dynamic(x, y, one_way(weighing(40.0, Shape::rectangle(1.3, 0.15)))) }
}

/// A platform on a slider, which a crank out of sight moves between the storeys.
fn lift(scene: &mut Scene, x: f64) {
    let (low, radius, hub) = (0.15, 4.35, 30.0);
    let cabin = scene.add(platform(x, low));
    let crank = scene.add(Body { angular_velocity: 0.6, ..Body::new(BodyKind::Kinematic, [x, hub], []) });
    scene.joints.push(Joint::new(JointKind::Prismatic { axis: [0.0, 1.0] }, 0, cabin, [x, low]));
    scene.joints.push(Joint::new(JointKind::Distance { anchor_b: None }, crank, cabin, [x, hub - radius]));
}

/// Four level platforms on spokes that nothing collides with.
fn wheel(scene: &mut Scene, [x, y]: [f64; 2]) {
    const RADIUS: f32 = 3.6;
    let spokes = [[RADIUS, 0.0], [0.0, RADIUS]].map(|[x, y]| Shape::capsule([-x, -y], [x, y], 0.05));
    let shapes = spokes.into_iter().chain([Shape::circle(0.3)]).map(|shape| Shape { mask: 0, ..shape });
    let hub = scene.add(Body { angular_velocity: 0.5, ..Body::new(BodyKind::Kinematic, [x, y], shapes) });
    for quarter in 0..4 {
        let (sin, cos) = libm::sincos(0.25 * TAU * f64::from(quarter));
        let (x, y) = (x + f64::from(RADIUS) * cos, y + f64::from(RADIUS) * sin);
        let seat = scene.add(platform(x, y));
        scene.joints.push(hinge(hub, seat, x, y));
    }
}

/// Ten planks that hang in a shallow curve, with friction in their hinges.
fn bridge(scene: &mut Scene, [left, y]: [f64; 2]) {
    let pin = |index: u8| [left + f64::from(index), y - 0.025 * f64::from(index * (10 - index))];
    let stiff = |a, b, [x, y]: [f64; 2]| Joint { motor: Some(Motor::new(0.0, 0.5)), ..hinge(a, b, x, y) };
    let mut last = 0;
    for index in 0..10 {
        let ([x, y], [_, next]) = (pin(index), pin(index + 1));
        let plank = Shape::capsule([0.0, 0.0], [1.0, (next - y) as f32], 0.1);
        let plank = scene.add(dynamic(x, y, weighing(4.0, plank)));
        scene.joints.push(stiff(std::mem::replace(&mut last, plank), plank, [x, y]));
    }
    scene.joints.push(stiff(last, 0, pin(10)));
}
