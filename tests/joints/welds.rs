//! Weld joints.

use std::f32::consts::TAU;

use talux::{Geometry, JointDef, Spring};

use crate::rig::{G, RATIOS, Rig, assert_close, assert_near, at};

#[test]
fn a_weld_holds_a_small_weight_on_a_long_arm() {
    let mut rig = Rig::new();
    let (ground, weight) = (rig.ground(), rig.add(at(5.0, 0.0), Geometry::circle(0.1).unwrap(), 1.0));
    rig.join(JointDef::weld(ground, weight, [0.0, 0.0]));
    rig.run(120);
    assert_near(rig.position(weight).y, 0.0, 0.001);
}

#[test]
fn a_cantilever_carries_the_weight_and_the_moment_of_its_load() {
    for ratio in RATIOS {
        let mut rig = Rig::new();
        let (ground, beam, load) = (rig.ground(), rig.square(0.5, 0.0, 1.0), rig.square(1.5, 0.0, ratio));
        let root = rig.join(JointDef::weld(ground, beam, [0.0, 0.0]));
        rig.join(JointDef::weld(beam, load, [1.0, 0.0]));
        rig.run(180);
        assert_near(rig.position(load).y, 0.0, 0.02);
        assert_close(rig.joint(root).unwrap().reaction_force().y, (1.0 + ratio) * G, 0.02);
        assert_close(rig.joint(root).unwrap().reaction_torque(), (0.5 + 1.5 * ratio) * G, 0.02);
    }
}

#[test]
fn welded_bodies_share_a_blow_as_one_body() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square_of(at(0.0, 0.0).velocity([0.0, 1.0]), 1.0), rig.square(1.0, 0.0, ratio));
        rig.join(JointDef::weld(a, b, [0.5, 0.0]));
        rig.run(120);
        let center = ratio / (1.0 + ratio);
        let inertia = (1.0 + ratio) / 6.0 + center;
        assert_close(rig.spin(a), -center / inertia, 0.002);
        assert_close(rig.spin(b), -center / inertia, 0.002);
    }
}

#[test]
fn a_sprung_weld_bends_and_stretches_by_its_frequencies() {
    let stiffness = (2.0 * TAU) * (2.0 * TAU);
    let mut rig = Rig::new();
    let (ground, arm, load) = (rig.ground(), rig.square(1.0, 0.0, 1.0), rig.square(0.0, 0.0, 1.0));
    let bending = rig.join(JointDef::weld(ground, arm, [0.0, 0.0]).spring(Spring::new(2.0, 1.0)));
    let stretching = rig.join(JointDef::weld(ground, load, [0.0, 0.0]).linear_spring(Spring::new(2.0, 1.0)));
    rig.run(180);
    assert_close(rig.angle(arm), -G / (stiffness * (1.0 + 1.0 / 6.0)), 0.005);
    assert_close(rig.position(load).y as f32, -G / stiffness, 0.005);

    rig.joint_mut(bending).unwrap().set_spring(None).unwrap();
    rig.joint_mut(stretching).unwrap().set_linear_spring(None).unwrap();
    rig.run(60);
    assert_near(rig.angle(arm), 0.0, 0.001);
    assert_near(rig.position(load).y, 0.0, 0.001);
}
