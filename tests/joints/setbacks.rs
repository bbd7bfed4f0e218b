//! Continuous collision stops a limb without tearing it off.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use talux::{ChainDef, Filter, Geometry, JointDef, Motor, ShapeDef};

use crate::rig::{DT, Rig, at};

/// The widest gap in any joint of a hull on two thin legs, which falls on rough ground and kicks at random.
fn widest_gap(seed: u8, joint_hertz: f32, continuous: bool) -> f32 {
    let (mut rig, mut random) = (Rig::new(), TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]));
    let mut settings = rig.settings();
    (settings.joint_hertz, settings.continuous) = (joint_hertz, continuous);
    rig.set_settings(settings).unwrap();
    let points: Vec<_> = (-150..150).map(|k| [-0.5 * k as f32, random.random_range(0.0..0.15)]).collect();
    let ground = rig.ground();
    rig.create_chain(ground, &ChainDef::open(points).friction(2.5)).unwrap();

    let velocity = [random.random_range(-6.0..6.0), random.random_range(-9.0..0.0)];
    let mut part = |y: f64, [width, height]: [f32; 2], density: f32| {
        let body = rig.create_body(at(0.0, y).velocity(velocity)).unwrap();
        let shape = ShapeDef::new(Geometry::rectangle(width, height).unwrap()).density(density).friction(0.2);
        rig.create_shape(body, shape.filter(Filter::default().category(2).mask(1))).unwrap();
        body
    };
    let hull = part(3.0, [1.0, 0.3], 5.0);
    let legs = [(); 2].map(|()| [part(2.15, [0.13, 0.55], 1.0), part(1.05, [0.1, 0.55], 1.0)]);
    let mut joints = Vec::new();
    for [thigh, shin] in legs {
        joints.push(rig.join(JointDef::revolute(hull, thigh, [0.0, 2.7]).limits(-0.8, 1.1)));
        joints.push(rig.join(JointDef::revolute(thigh, shin, [0.0, 1.6]).limits(-1.6, 0.0)));
    }
    let mut widest = 0.0_f32;
    for _ in 0..200 {
        for &joint in &joints {
            let throttle: f32 = random.random_range(-1.0..1.0);
            rig.joint_mut(joint)
                .unwrap()
                .set_motor(Motor::new(6.0_f32.copysign(throttle), 80.0 * throttle.abs()))
                .unwrap();
        }
        rig.step(DT, 6).unwrap();
        widest = rig.joints().map(|joint| joint.anchors()).map(|[a, b]| (b - a).length()).fold(widest, f32::max);
    }
    widest
}

#[test]
fn continuous_collision_does_not_open_the_joints_of_a_walker() {
    for joint_hertz in [59.0, 60.0] {
        let [with, without] =
            [true, false].map(|on| (0..60).map(|seed| widest_gap(seed, joint_hertz, on)).fold(0.0, f32::max));
        assert!(with < without + 0.02, "at {joint_hertz} Hz a joint opens by {with}, and otherwise by {without}");
    }
}
