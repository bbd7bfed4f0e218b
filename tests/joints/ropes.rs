//! Distance joints and pulleys.

use std::f32::consts::TAU;

use talux::{JointDef, JointId, Motor, Spring};

use crate::rig::{G, RATIOS, Rig, assert_close, assert_near, at};

#[test]
fn a_rod_makes_a_simple_pendulum() {
    let mut rig = Rig::new();
    let (ground, bob) = (rig.ground(), rig.square_of(at(0.0, -2.0).velocity([0.2, 0.0]), 1.0));
    rig.join(JointDef::distance(ground, bob, [0.0, 0.0], [0.0, -2.0]));
    assert_close(rig.period(900, |rig| rig.position(bob).x as f32), TAU * (2.0 / G).sqrt(), 0.002);
}

#[test]
fn a_rod_pushes_as_well_as_pulls() {
    for (ratio, y) in RATIOS.into_iter().flat_map(|ratio| [(ratio, 2.0), (ratio, -2.0)]) {
        let mut rig = Rig::new();
        let (ground, base, load) = (rig.ground(), rig.square(0.0, 0.0, 1.0), rig.square(0.0, y, ratio));
        rig.join(JointDef::weld(ground, base, [0.0, 0.0]));
        let joint = rig.join(JointDef::distance(base, load, [0.0, 0.0], [0.0, y]));
        rig.run(120);
        assert_near(rig.position(load).y, y, 0.005);
        assert_close(rig.joint(joint).unwrap().reaction_force().y, ratio * G, 0.02);
    }
}

#[test]
fn a_rope_is_slack_until_it_is_taut() {
    let mut rig = Rig::new();
    let (ground, load) = (rig.ground(), rig.square(0.0, 1.0, 1.0));
    let joint = rig.join(JointDef::rope(ground, load, [0.0, 0.0], [0.0, 1.0], 3.0));
    rig.run(45);
    assert_close(rig.velocity(load).y, -0.75 * G, 1e-4);
    rig.run(45);
    assert_near(rig.position(load).y, -3.0, 0.001);
    assert_close(rig.joint(joint).unwrap().reaction_force().y, G, 0.01);
}

#[test]
fn a_spring_between_two_free_bodies_rings_at_its_frequency() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square(2.0, 0.0, ratio));
        let joint =
            rig.join(JointDef::distance(a, b, [0.0, 0.0], [2.0, 0.0]).spring(Spring::new(1.0, 0.0).target(1.5)));
        assert_close(rig.period(300, |rig| rig.joint(joint).unwrap().length() - 1.5), 1.0, 0.002);
    }
}

#[test]
fn an_undamped_spring_keeps_ringing() {
    let mut rig = Rig::weightless();
    let (ground, load) = (rig.ground(), rig.square(2.0, 0.0, 1.0));
    rig.join(JointDef::distance(ground, load, [0.0, 0.0], [2.0, 0.0]).spring(Spring::new(1.0, 0.0).target(1.5)));
    rig.run(600);
    assert_close(rig.position(load).x as f32 - 1.5, 0.5, 0.1);
}

#[test]
fn a_winch_lifts_at_its_speed_up_to_its_limit() {
    let mut rig = Rig::new();
    let (ground, load) = (rig.ground(), rig.square(0.0, -5.0, 2.0));
    let def = JointDef::distance(ground, load, [0.0, 0.0], [0.0, -5.0]).motor(Motor::new(-1.0, 100.0));
    let joint = rig.join(def.limits(3.0, 6.0));
    rig.run(60);
    assert_close(rig.velocity(load).y, 1.0, 0.001);
    assert_close(rig.joint(joint).unwrap().motor_force(), -2.0 * G, 0.001);
    rig.run(120);
    assert_near(rig.position(load).y, -3.0, 0.002);
}

#[test]
fn a_pulley_is_an_atwood_machine() {
    for (mass, ratio) in [(3.0, 1.0), (100.0, 1.0), (0.01, 1.0), (1.0, 2.0), (2.0, 2.0)] {
        let mut rig = Rig::new();
        let (a, b) = (rig.square(0.0, -10.0, 1.0), rig.square(3.0, -10.0, mass));
        let joint = rig.join(JointDef::pulley(a, b, [[0.0, -10.0], [3.0, -10.0]], [[0.0, 0.0], [3.0, 0.0]], ratio));
        rig.run(60);
        let rise = G * (ratio - mass) / (mass + ratio * ratio);
        assert_near(rig.velocity(b).y, rise, 0.01);
        assert_near(rig.velocity(a).y, -ratio * rise, 0.01);
        assert_close(rig.joint(joint).unwrap().reaction_force().y, mass * (G + rise), 0.01);
        assert_near(rig.joint(joint).unwrap().length(), 10.0 * (1.0 + ratio), 0.002);
    }
}

#[test]
fn a_pulley_rope_does_not_push() {
    let mut rig = Rig::new();
    let [a, b] = [0.0, 3.0].map(|x| rig.square_of(at(x, -10.0).velocity([0.0, 4.0]), 1.0));
    rig.join(JointDef::pulley(a, b, [[0.0, -10.0], [3.0, -10.0]], [[0.0, 0.0], [3.0, 0.0]], 1.0));
    rig.run(30);
    assert_close(rig.velocity(a).y, 4.0 - 0.5 * G, 0.001);
}

/// Masses of 1 and `mass` that hang 10 m below their wheels, from a pulley with some settings.
fn hoist(rig: &mut Rig, mass: f32, settings: impl Fn(JointDef) -> JointDef) -> JointId {
    let (a, b) = (rig.square(0.0, -10.0, 1.0), rig.square(3.0, -10.0, mass));
    rig.join(settings(JointDef::pulley(a, b, [[0.0, -10.0], [3.0, -10.0]], [[0.0, 0.0], [3.0, 0.0]], 1.0)))
}

#[test]
fn a_pulleys_motor_reels_in_up_to_its_limit() {
    for mass in RATIOS {
        let mut rig = Rig::new();
        let joint = hoist(&mut rig, mass, |def| def.motor(Motor::new(-2.0, 1e3 * mass.min(1.0))).limits(18.5, 25.0));
        rig.run(30);
        assert_near(rig.joint(joint).unwrap().length(), 19.0, 0.02);
        // The tension of Atwood's machine.
        assert_close(rig.joint(joint).unwrap().motor_force(), -2.0 * G * mass / (1.0 + mass), 0.002);
        rig.run(30);
        assert_near(rig.joint(joint).unwrap().length(), 18.5, 0.01);
    }
}

#[test]
fn a_pulleys_spring_stretches_by_its_tension() {
    for mass in RATIOS {
        let mut rig = Rig::new();
        let joint = hoist(&mut rig, mass, |def| def.spring(Spring::new(2.0, 1.0)));
        rig.run(60);
        assert_close(rig.joint(joint).unwrap().length() - 20.0, 2.0 * G / (2.0 * TAU * 2.0 * TAU), 0.005);
    }
}
