//! Machines, which between them use most kinds of joint.

use std::f64::consts::TAU;

use super::parts::{box_at, dynamic, fixed, hinge};
use super::piles::triangle;
use crate::{Body, BodyKind, Joint, JointKind, Motor, Scene, Shape, ShapeKind, Spring};

fn polygon(points: impl Into<Vec<[f32; 2]>>) -> Shape {
    Shape::new(ShapeKind::Polygon { points: points.into(), radius: 0.0 })
}

pub(super) fn car() -> Scene {
    const WHEEL_RADIUS: f32 = 0.4;
    const SPEED: f32 = 9.0;
    let bump = |x: f32| polygon([[x - 0.9, 0.0], [x + 0.9, 0.0], [x + 0.2, 0.2], [x - 0.2, 0.2]]);
    let ramp = polygon([[19.0, 0.0], [24.0, 0.0], [24.0, 1.0]]);
    let wall = |x: f32| box_at([x, 2.0], [0.5, 2.0]);
    let road = [box_at([22.0, -0.5], [32.0, 0.5]), bump(6.0), bump(9.5), ramp, wall(53.5), wall(-9.5)];
    let mut scene = Scene::new([fixed(0.0, 0.0, road)]);

    let hull = polygon([[-1.8, -0.25], [1.8, -0.25], [1.8, 0.1], [0.3, 0.7], [-1.2, 0.7], [-1.8, 0.2]]);
    let chassis = dynamic(0.0, 0.9, Shape { density: 30.0, ..hull });
    let chassis = scene.add(Body { name: Some("chassis".into()), ..chassis });
    for x in [-1.2, 1.2] {
        let hub = [x, WHEEL_RADIUS.into()];
        let wheel =
            scene.add(dynamic(x, hub[1], Shape { density: 20.0, friction: 1.5, ..Shape::circle(WHEEL_RADIUS) }));
        scene.joints.push(Joint {
            // Rolling to the right is turning clockwise.
            motor: Some(Motor::new(-SPEED / WHEEL_RADIUS, 60.0)),
            limits: Some([-0.25, 0.25]),
            spring: Some(Spring::new(4.0, 1.2)),
            ..Joint::new(JointKind::Wheel { axis: [0.0, 1.0] }, chassis, wheel, hub)
        });
    }
    scene.bodies.extend(triangle(5, 36.0, 0.0));
    scene
}

/// The static body that carries the machinery.
const FRAME: usize = 0;

pub(super) fn machinery() -> Scene {
    let mut scene = Scene::new([fixed(0.0, 0.0, [box_at([2.0, -0.5], [19.0, 0.5]), box_at([20.5, 1.0], [0.5, 1.0])])]);
    add_engine(&mut scene, -14.0, 3.0);
    add_hoist(&mut scene, 1.0);
    add_ratchet(&mut scene, -12.0, 9.0);
    add_wrecking_ball(&mut scene, 10.0);
    scene
}

/// A cogwheel on an axle. Its teeth are for show: a gear joint does their work.
fn add_cogwheel(scene: &mut Scene, [x, y]: [f64; 2], teeth: usize, motor: Option<Motor>) -> usize {
    let radius = pitch_radius(teeth);
    let tooth = |index: usize| {
        let (sin, cos) = libm::sincos(TAU * index as f64 / teeth as f64);
        let along = |distance: f64| [(distance * cos) as f32, (distance * sin) as f32];
        Shape::capsule(along(radius - 0.2), along(radius + 0.05), 0.1)
    };
    let shapes = (0..teeth).map(tooth).chain([Shape::circle(radius as f32 - 0.18)]);
    let wheel = scene.add(Body::new(BodyKind::Dynamic, [x, y], shapes.map(|shape| Shape { mask: 0, ..shape })));
    scene.joints.push(Joint { motor, ..hinge(FRAME, wheel, x, y) });
    wheel
}

fn pitch_radius(teeth: usize) -> f64 {
    0.1 * teeth as f64
}

/// A motor turns a crank through a pair of gears, and the crank drives a piston.
fn add_engine(scene: &mut Scene, x: f64, y: f64) {
    // An even count puts a tooth on the pinion's right, and an odd one a gap on the crank's left.
    const TEETH: [usize; 2] = [8, 19];
    let pinion = add_cogwheel(scene, [x, y], TEETH[0], Some(Motor::new(-6.0, 2000.0)));
    let x = x + pitch_radius(TEETH[0] + TEETH[1]);
    let crank = add_cogwheel(scene, [x, y], TEETH[1], None);
    let ratio = -(TEETH[0] as f32) / TEETH[1] as f32;
    scene.joints.push(Joint::new(JointKind::Gear { ratio }, pinion, crank, [0.0; 2]));

    let (pin, head) = (x + 1.2, x + 5.2);
    let rod = scene.add(dynamic(0.5 * (pin + head), y, Shape::capsule([-2.0, 0.0], [2.0, 0.0], 0.12)));
    let piston = scene.add(dynamic(head, y, Shape::rectangle(0.7, 0.5)));
    scene.joints.push(hinge(crank, rod, pin, y));
    scene.joints.push(hinge(rod, piston, head, y));
    scene.joints.push(Joint::new(JointKind::Prismatic { axis: [1.0, 0.0] }, FRAME, piston, [head, y]));
}

/// Two weights on a pulley. The lighter is tied to the floor by a spring, so they bob.
fn add_hoist(scene: &mut Scene, x: f64) {
    let (left, right) = (x - 1.5, x + 1.5);
    let light = scene.add(dynamic(left, 3.0, Shape::rectangle(0.5, 0.5)));
    let heavy = scene.add(dynamic(right, 7.0, Shape::rectangle(0.75, 0.75)));
    let pulley = JointKind::Pulley { anchor_b: Some([right, 7.75]), wheels: [[left, 11.0], [right, 11.0]], ratio: 1.0 };
    scene.joints.push(Joint::new(pulley, light, heavy, [left, 3.5]));
    let tether = Joint::new(JointKind::Distance { anchor_b: Some([left, 2.5]) }, FRAME, light, [left, 0.0]);
    scene.joints.push(Joint { spring: Some(Spring::new(0.45, 0.0)), ..tether });
}

/// A swinging lever winds a wheel on, a tooth at a time. A second ratchet keeps the wheel from turning back.
fn add_ratchet(scene: &mut Scene, x: f64, y: f64) {
    const TEETH: usize = 12;
    let wheel = add_cogwheel(scene, [x, y], TEETH, Some(Motor::new(0.0, 0.3)));
    let arm = Shape::capsule([0.0, 0.0], [3.0, 0.0], 0.1);
    let bob = Shape { density: 30.0, ..Shape::new(ShapeKind::Circle { radius: 0.4, center: [3.0, 0.0] }) };
    let lever = scene.add(Body { angle: -0.6, ..Body::new(BodyKind::Dynamic, [x, y], [arm, bob]) });
    scene.joints.push(hinge(FRAME, lever, x, y));
    let ratchet = JointKind::Ratchet { tooth: (TAU / TEETH as f64) as f32 };
    scene.joints.extend([lever, FRAME].map(|pawl| Joint::new(ratchet, pawl, wheel, [0.0; 2])));
}

/// A ball on a rope swings into a post, whose welds break.
fn add_wrecking_ball(scene: &mut Scene, x: f64) {
    let ball = scene.add(dynamic(x - 5.6, 8.0, Shape { density: 3.0, ..Shape::circle(0.7) }));
    scene.joints.push(Joint::new(JointKind::Rope { anchor_b: None, length: Some(7.0) }, FRAME, ball, [x, 11.0]));
    let mut below = FRAME;
    for y in (0..5).map(|level| 1.2 * f64::from(level)) {
        let block = scene.add(dynamic(x + 1.0, y + 0.6, Shape { density: 2.0, ..Shape::rectangle(0.3, 0.6) }));
        let weld = Joint::new(JointKind::Weld, below, block, [x + 1.0, y]);
        scene.joints.push(Joint { break_torque: Some(400.0), ..weld });
        below = block;
    }
}
