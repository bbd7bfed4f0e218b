//! Cars on wheel joints.

use talux::d3::Rotation;

use super::parts::dynamic;
use crate::common::cell;
use crate::d3::{Body, BodyKind, Joint, JointKind, Motor, Scene, Shape, ShapeKind, Spring, Steering};

/// A chassis and four wheels.
const PARTS: usize = 5;
/// In metres.
const WHEEL_RADIUS: f32 = 0.35;
const LANE: f64 = 4.0;
const HEADWAY: f64 = 12.0;
/// The road beyond the first car, which takes it over twenty seconds.
const RUN: f64 = 1200.0;
/// In m/s.
const SPEED: f32 = 50.0;

/// Cars cruise along x over a level road of triangles. More cars fill more lanes, and stand in longer queues.
pub(super) fn cars(bodies: usize) -> Scene {
    let count = ((bodies + PARTS / 2) / PARTS).max(1);
    let lanes = count.isqrt();
    let mut scene = Scene::new([road(lanes, HEADWAY * count.div_ceil(lanes) as f64)]);
    for index in 0..count {
        let (lane, place) = cell(index, lanes);
        add_car(&mut scene, -HEADWAY * place, LANE * lane);
    }
    scene
}

/// It starts so far `behind` the origin, and has a spare lane on each side.
fn road(lanes: usize, behind: f64) -> Body {
    let (stride, cells) = (lanes as u32 + 3, ((behind + RUN) / LANE) as u32);
    let vertex = |index| {
        let (across, along) = cell(index as usize, stride as usize);
        [LANE * along - behind, 0.0, LANE * (across - 1.5)].map(|part| part as f32)
    };
    let corners = (0..cells * stride).filter(|corner| corner % stride != stride - 1);
    let triangles =
        corners.flat_map(|at| [[at, at + 1, at + stride], [at + 1, at + stride + 1, at + stride]]).collect();
    let mesh = ShapeKind::Mesh { vertices: (0..(cells + 1) * stride).map(vertex).collect(), triangles };
    Body::new(BodyKind::Static, [0.0; 3], [Shape { friction: 1.0, ..Shape::new(mesh) }])
}

/// A car of 1.2 t, whose rear wheels are driven and whose front ones are steered.
fn add_car(scene: &mut Scene, x: f64, z: f64) {
    let moving = |position, shape| Body { velocity: [SPEED, 0.0, 0.0], ..dynamic(position, Rotation::IDENTITY, shape) };
    let chassis = scene.add(moving([x, 0.6, z], Shape { density: 350.0, ..Shape::cuboid(2.0, 0.25, 0.75) }));
    let cylinder =
        ShapeKind::Cylinder { a: [0.0, 0.0, -0.12], b: [0.0, 0.0, 0.12], radius: WHEEL_RADIUS, rounding: 0.0 };
    let (tyre, spin) = (Shape { density: 250.0, friction: 1.0, ..Shape::new(cylinder) }, SPEED / WHEEL_RADIUS);
    for [ahead, aside] in [[1.4, 0.85], [1.4, -0.85], [-1.4, 0.85], [-1.4, -0.85]] {
        let hub = [x + ahead, WHEEL_RADIUS.into(), z + aside];
        let wheel = scene.add(Body { angular_velocity: [0.0, 0.0, -spin], ..moving(hub, tyre.clone()) });
        scene.joints.push(Joint {
            spring: Some(Spring::new(5.0, 2.5)),
            limits: Some([-0.2, 0.2]),
            motor: (ahead < 0.0).then(|| Motor::new(spin, 500.0)),
            steering: (ahead > 0.0).then(|| Steering::new(0.0)),
            ..Joint::new(JointKind::Wheel { axis: [0.0, 1.0, 0.0], axle: [0.0, 0.0, -1.0] }, chassis, wheel, hub)
        });
    }
}
