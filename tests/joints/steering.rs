//! Motor and mouse joints.

use std::f32::consts::TAU;

use talux::{BodyDef, JointDef, LinearMotor, Motor, Spring, Vec2, World};

use crate::rig::{G, RATIOS, Rig, assert_close, assert_near, at};

#[test]
fn a_motor_joint_at_rest_is_friction_in_any_direction() {
    let mut rig = Rig::weightless();
    let (ground, puck) = (rig.ground(), rig.square_of(at(0.0, 0.0).velocity([3.0, 4.0]).angular_velocity(5.0), 6.0));
    let def = JointDef::motor_joint(ground, puck, [0.0, 0.0]).motor(Motor::new(0.0, 2.0));
    rig.join(def.linear_motor(LinearMotor::new([0.0, 0.0], 15.0)));
    rig.run(60);
    assert_near((rig.velocity(puck) - Vec2::new(1.5, 2.0)).length(), 0.0, 0.001);
    assert_close(rig.spin(puck), 3.0, 0.001);
    rig.run(120);
    assert_near(rig.velocity(puck).length() + rig.spin(puck).abs(), 0.0, 1e-4);
}

#[test]
fn a_motor_joint_drives_along_the_first_bodys_axes() {
    let mut rig = Rig::new();
    let base = rig.create_body(BodyDef::fixed().rotation(TAU / 4.0)).unwrap();
    let load = rig.square(0.0, 0.0, 2.0);
    let joint = rig.join(JointDef::motor_joint(base, load, [0.0, 0.0]).linear_motor(LinearMotor::new([1.0, 2.0], 1e3)));
    rig.run(30);
    assert_near((rig.velocity(load) - Vec2::new(-2.0, 1.0)).length(), 0.0, 0.001);
    assert_close(rig.joint(joint).unwrap().reaction_force().y, 2.0 * G, 0.001);
}

#[test]
fn a_motor_joints_springs_reach_their_targets_and_keep_the_centre_of_mass() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(1.0, 0.0, ratio));
        let def = JointDef::motor_joint(a, b, [1.0, 0.0]).spring(Spring::new(2.0, 1.0).target(1.0));
        let joint = rig.join(def.linear_spring(Spring::new(2.0, 1.0)).target([0.0, 2.0]));
        rig.run(900);
        let offset = rig.body(a).unwrap().pose().to_local(rig.position(b));
        assert_near((offset - Vec2::new(0.0, 2.0)).length(), 0.0, 0.005);
        assert_near(rig.joint(joint).unwrap().angle(), 1.0, 0.005);
        let share = f64::from(ratio / (1.0 + ratio));
        assert_near(rig.position(a).x * (1.0 - share) + rig.position(b).x * share, share, 0.001);
    }
}

#[test]
fn a_mouse_joint_wakes_its_body_and_carries_it_to_the_target() {
    for mass in [1.0, 100.0] {
        let mut rig = Rig(World::new());
        let load = rig.square(0.0, 0.0, mass);
        let joint = rig.join(JointDef::mouse(load, [0.0, 0.0]));
        rig.run(120);
        assert!(!rig.body(load).unwrap().is_awake());
        rig.joint_mut(joint).unwrap().set_target([3.0, 4.0]).unwrap();
        rig.run(120);
        assert_near(rig.position(load).x, 3.0, 0.001);
        assert_near(rig.position(load).y, 4.0 - G / (5.0 * TAU * 5.0 * TAU), 0.001);
    }
}

#[test]
fn a_mouse_joint_pulls_no_harder_than_its_greatest_force() {
    let mut rig = Rig::weightless();
    let load = rig.square(0.0, 0.0, 2.0);
    rig.join(JointDef::mouse(load, [0.0, 0.0]).spring(Spring::new(5.0, 0.7).max_force(10.0)).target([60.0, 80.0]));
    rig.run(60);
    assert_near((rig.velocity(load) - Vec2::new(3.0, 4.0)).length(), 0.0, 0.001);
}

#[test]
fn a_motor_joint_turns_as_far_as_its_limit() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(3.0, 0.0, ratio));
        rig.join(JointDef::motor_joint(a, b, [3.0, 0.0]).motor(Motor::new(2.0, 0.1)).limits(-0.5, 0.5));
        rig.run(180);
        assert_near(rig.angle(a), -0.5 * ratio / (1.0 + ratio), 0.002);
        assert_near(rig.angle(b), 0.5 / (1.0 + ratio), 0.002);
    }
}

#[test]
fn a_mouse_joints_motor_brakes_the_spin_by_its_torque() {
    let mut rig = Rig::weightless();
    let load = rig.square_of(at(0.0, 0.0).angular_velocity(5.0), 6.0);
    rig.join(JointDef::mouse(load, [0.0, 0.0]).motor(Motor::new(0.0, 2.0)));
    rig.run(60);
    assert_close(rig.spin(load), 3.0, 0.001);
}
