//! Prismatic and wheel joints.

use std::f32::consts::{SQRT_2, TAU};

use talux::{Geometry, JointDef, Motor, Spring, Vec2, World};

use crate::rig::{G, RATIOS, Rig, assert_close, assert_near, at};

#[test]
fn a_diagonal_slider_runs_down_to_its_limit_and_sleeps() {
    let mut rig = Rig(World::new());
    let (ground, slider) = (rig.ground(), rig.square(0.0, 0.0, 1.0));
    let joint = rig.join(JointDef::prismatic(ground, slider, [0.0, 0.0], [1.0, 1.0]).limits(-2.0, 2.0));
    rig.run(30);
    assert_close(rig.velocity(slider).length(), 0.5 * G / SQRT_2, 0.001);
    rig.run(150);
    assert_near(rig.position(slider).x, -SQRT_2, 0.001);
    assert_near(rig.position(slider).y, -SQRT_2, 0.001);
    assert_near(rig.joint(joint).unwrap().translation(), -2.0, 0.001);
    assert!(!rig.body(slider).unwrap().is_awake());
}

#[test]
fn a_fast_slider_does_not_pass_its_limit() {
    let mut rig = Rig::weightless();
    let (ground, slider) = (rig.ground(), rig.square_of(at(0.0, 0.0).velocity([300.0, 0.0]), 1.0));
    rig.join(JointDef::prismatic(ground, slider, [0.0, 0.0], [1.0, 0.0]).limits(-0.1, 0.1));
    for _ in 0..10 {
        rig.run(1);
        assert_near(rig.position(slider).x, 0.1, 0.001);
    }
}

#[test]
fn a_slider_holds_an_overhanging_load() {
    for ratio in RATIOS {
        let mut rig = Rig::new();
        let (ground, rail, load) = (rig.ground(), rig.square(0.0, 0.0, 1.0), rig.square(2.0, 0.0, ratio));
        rig.join(JointDef::weld(ground, rail, [0.0, 0.0]));
        let joint = rig.join(JointDef::prismatic(rail, load, [0.5, 0.0], [1.0, 0.0]).limits(0.0, 0.0));
        rig.run(180);
        assert_near(rig.position(load).y, 0.0, 0.02);
        assert_close(rig.joint(joint).unwrap().reaction_force().y, ratio * G, 0.02);
        assert_close(rig.joint(joint).unwrap().reaction_torque(), 1.5 * ratio * G, 0.02);
    }
}

#[test]
fn a_slider_motor_pushes_both_bodies_by_its_force_and_then_holds_its_speed() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(1.0, 0.0, ratio));
        let force = 2.0 * ratio / (1.0 + ratio);
        rig.join(JointDef::prismatic(a, b, [0.0, 0.0], [1.0, 0.0]).motor(Motor::new(3.0, force)));
        rig.run(60);
        assert_close(rig.velocity(a).x, -force, 0.001);
        assert_close(rig.velocity(b).x, force / ratio, 0.001);
        rig.run(60);
        assert_close(rig.velocity(b).x - rig.velocity(a).x, 3.0, 0.001);
    }
}

#[test]
fn a_sprung_slider_sags_by_gravity_over_its_frequency_squared() {
    let mut rig = Rig::new();
    let (ground, load) = (rig.ground(), rig.square(0.0, 0.0, 7.0));
    rig.join(JointDef::prismatic(ground, load, [0.0, 0.0], [0.0, 1.0]).spring(Spring::new(1.0, 1.0)));
    rig.run(300);
    assert_close(rig.position(load).y as f32, -G / (TAU * TAU), 0.002);
}

#[test]
fn a_spring_dies_away_by_its_damping_ratio() {
    let mut rig = Rig::weightless();
    let (ground, load, damping) = (rig.ground(), rig.square(0.0, 0.0, 1.0), 0.1);
    // Damped, it has a period of one second.
    let hertz = 1.0 / f32::sqrt(1.0 - damping * damping);
    rig.join(JointDef::prismatic(ground, load, [0.0, 0.0], [1.0, 0.0]).spring(Spring::new(hertz, damping).target(1.0)));
    rig.run(120);
    assert_close(1.0 - rig.position(load).x as f32, libm::expf(-damping * TAU * hertz * 2.0), 0.03);
}

#[test]
fn a_light_hub_between_heavy_discs_keeps_momentum_and_gains_no_energy() {
    for push in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0), Vec2::new(0.6, 0.8)] {
        let mut rig = Rig::weightless();
        let hub = rig.add(at(0.0, 0.0), Geometry::circle(0.1).unwrap(), 1.0);
        let discs = [(-3.0, push), (3.0, Vec2::ZERO)].map(|(x, velocity)| {
            let disc = rig.add(at(x, 0.0).velocity(velocity), Geometry::circle(2.0).unwrap(), 1.0);
            rig.join(JointDef::prismatic(hub, disc, [0.0, 0.0], [1.0, 0.0]).spring(Spring::new(10.0, 0.0)));
            disc
        });
        let bodies = [hub, discs[0], discs[1]];
        let energy = rig.energy(&bodies, 0.0);
        for _ in 0..600 {
            rig.run(1);
            assert!(rig.energy(&bodies, 0.0) < 1.05 * energy);
            let momentum = rig.velocity(hub) * (1.0 / 400.0) + rig.velocity(discs[0]) + rig.velocity(discs[1]);
            assert_near((momentum - push).length(), 0.0, 0.01);
        }
    }
}

#[test]
fn a_bead_on_a_turning_rail_flies_out_as_the_hyperbolic_cosine() {
    let mut rig = Rig::weightless();
    let rail = rig.create_body(talux::BodyDef::kinematic().angular_velocity(1.0)).unwrap();
    let bead = rig.square_of(at(1.0, 0.0).velocity([0.0, 1.0]).angular_velocity(1.0), 1.0);
    let joint = rig.join(JointDef::prismatic(rail, bead, [1.0, 0.0], [1.0, 0.0]));
    rig.run(120);
    assert_close(1.0 + rig.joint(joint).unwrap().translation(), libm::coshf(2.0), 0.005);
}

#[test]
fn a_wheel_hangs_on_its_spring_while_its_motor_turns_it() {
    let mut rig = Rig::new();
    let (ground, wheel) = (rig.ground(), rig.square(0.0, 0.0, 6.0));
    let def = JointDef::wheel(ground, wheel, [0.0, 0.0], [1.0, 1.0]).spring(Spring::new(1.0, 1.0));
    let joint = rig.join(def.motor(Motor::new(-100.0, 2.0)));
    rig.run(300);
    assert_close(rig.joint(joint).unwrap().translation(), -G / SQRT_2 / (TAU * TAU), 0.002);
    assert_near(rig.position(wheel).x - rig.position(wheel).y, 0.0, 0.001);
    assert_close(rig.spin(wheel), -2.0 * 5.0, 0.001);
}

#[test]
fn a_wheel_stops_at_the_end_of_its_travel() {
    for ratio in RATIOS {
        let mut rig = Rig::new();
        let (ground, chassis, wheel) = (rig.ground(), rig.square(0.0, 0.0, 1.0), rig.square(0.0, -1.0, ratio));
        rig.join(JointDef::weld(ground, chassis, [0.0, 0.0]));
        let joint = rig.join(JointDef::wheel(chassis, wheel, [0.0, -1.0], [0.0, 1.0]).limits(-0.25, 0.25));
        for _ in 0..120 {
            rig.run(1);
            assert!(rig.position(wheel).y < -0.99, "the stop has thrown it higher than it fell from");
        }
        assert_near(rig.position(wheel).y, -1.25, 0.005);
        assert_close(rig.joint(joint).unwrap().reaction_force().y, ratio * G, 0.02);
    }
}
