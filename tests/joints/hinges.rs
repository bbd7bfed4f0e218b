//! Revolute joints.

use std::f32::consts::{PI, TAU};

use talux::{BodyDef, BodyId, Geometry, JointDef, JointId, Motor, Position, Spring, World};

use crate::rig::{DT, G, RATIOS, Rig, assert_close, assert_near, at};

/// A plain hinge, and one with limits that it never reaches, which another kernel solves.
const VARIANTS: [fn(JointDef) -> JointDef; 2] = [|def| def, |def| def.limits(-1e4, 1e4)];

#[test]
fn a_pendulum_swings_with_the_period_of_a_compound_pendulum() {
    for variant in VARIANTS {
        let mut rig = Rig::new();
        let (ground, bob) =
            (rig.ground(), rig.square_of(at(0.0, -2.0).velocity([0.2, 0.0]).angular_velocity(0.1), 1.0));
        rig.join(variant(JointDef::revolute(ground, bob, [0.0, 0.0])));
        let expected = TAU * ((4.0 + 1.0 / 6.0) / (G * 2.0)).sqrt();
        assert_close(rig.period(900, |rig| rig.angle(bob)), expected, 0.002);
    }
}

#[test]
fn a_pendulum_keeps_its_energy_for_a_minute() {
    for variant in VARIANTS {
        let mut rig = Rig::new();
        let (ground, bob) = (rig.ground(), rig.square(2.0, 0.0, 1.0));
        rig.join(variant(JointDef::revolute(ground, bob, [0.0, 0.0])));
        for _ in 0..3600 {
            rig.run(1);
            // Within 2% of the energy that it trades in each swing.
            assert_near(rig.energy(&[bob], G), 0.0, 0.02 * 2.0 * f64::from(G));
        }
    }
}

#[test]
fn a_whirling_body_keeps_its_speed_and_pulls_with_the_centripetal_force() {
    for variant in VARIANTS {
        let mut rig = Rig::weightless();
        let (ground, bob) =
            (rig.ground(), rig.square_of(at(2.0, 0.0).velocity([0.0, 20.0]).angular_velocity(10.0), 3.0));
        let joint = rig.join(variant(JointDef::revolute(ground, bob, [0.0, 0.0])));
        rig.run(60);
        assert_close(rig.spin(bob), 10.0, 0.01);
        assert_close(rig.joint(joint).unwrap().reaction_force().length(), 3.0 * 10.0 * 10.0 * 2.0, 0.03);
    }
}

/// Twenty links along `direction` from the origin, and a ball of a hundred times a link's mass.
fn loaded_chain(rig: &mut Rig, [x, y]: [f64; 2]) -> (Vec<BodyId>, Vec<JointId>) {
    let end = [0.25 * x as f32, 0.25 * y as f32];
    let link = Geometry::capsule(end.map(|value| -value), end, 0.05).unwrap();
    let (mut bodies, mut joints) = (vec![rig.ground()], Vec::new());
    for index in 0..=20 {
        let top = 0.5 * index as f64;
        let (geometry, half, density) =
            if index < 20 { (link, 0.25, 1.0) } else { (Geometry::circle(0.5).unwrap(), 0.5, 7.366) };
        bodies.push(rig.add(at(x * (top + half), y * (top + half)), geometry, density));
        joints.push(rig.join(JointDef::revolute(bodies[index], bodies[index + 1], [x * top, y * top])));
    }
    (bodies.split_off(1), joints)
}

#[test]
fn a_chain_carries_a_hundred_times_a_links_mass_without_stretching() {
    let mut rig = Rig(World::new());
    let (bodies, joints) = loaded_chain(&mut rig, [0.0, -1.0]);
    rig.run(600);
    assert_near(rig.position(bodies[20]).y, -10.5, 0.05);
    let weight: f32 = bodies.iter().map(|&body| rig.body(body).unwrap().mass_data().mass * G).sum();
    assert_close(rig.joint(joints[0]).unwrap().reaction_force().y, weight, 0.02);
}

#[test]
fn a_loaded_chain_swings_without_stretching_or_gaining_energy() {
    let mut rig = Rig::new();
    let (bodies, _) = loaded_chain(&mut rig, [1.0, 0.0]);
    let drop = rig.body(bodies[20]).unwrap().mass_data().mass * G * 10.5;
    let mut leftmost = 0.0;
    for _ in 0..600 {
        rig.run(1);
        let ball = rig.position(bodies[20]);
        assert!(ball.x * ball.x + ball.y * ball.y < 10.7 * 10.7, "the ball is at {ball:?}");
        assert!(rig.energy(&bodies, G) < 0.01 * drop);
        leftmost = ball.x.min(leftmost);
    }
    assert!(leftmost < -10.0, "it swung only to {leftmost}");
}

#[test]
fn a_chain_comes_to_rest_at_any_length_of_substep() {
    for (dt, substeps) in [(DT, 2), (2.0 * DT, 4), (DT, 8)] {
        let mut rig = Rig::new();
        let mut last = rig.ground();
        for top in (0..20).map(|index| -f64::from(index)) {
            let link = rig.square(0.0, top - 0.5, 1.0);
            rig.join(JointDef::revolute(std::mem::replace(&mut last, link), link, [0.0, top]));
        }
        (0..600).for_each(|_| rig.step(dt, substeps).unwrap());
        assert_near(rig.velocity(last).length(), 0.0, 0.001);
        assert_near(rig.position(last).y, -19.5, 0.15);
    }
}

#[test]
fn a_limit_near_a_half_turn_is_not_jumped() {
    for (spin, limit) in [(20.0, 3.1), (-20.0, 3.1), (150.0, 3.1), (20.0, 10.0), (-60.0, 4.0)] {
        let mut rig = Rig::weightless();
        let (ground, bar) = (rig.ground(), rig.square_of(at(0.0, 0.0).angular_velocity(spin), 1.0));
        let joint = rig.join(JointDef::revolute(ground, bar, [0.0, 0.0]).limits(-limit, limit));
        rig.run(120);
        assert_near(rig.joint(joint).unwrap().angle(), limit * f32::signum(spin), 0.005);
        assert_near(rig.spin(bar), 0.0, 0.01);
    }
}

#[test]
fn a_limit_ends_in_one_spin_that_keeps_angular_momentum() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 1.0), rig.square_of(at(0.0, 0.0).angular_velocity(4.0), ratio));
        let joint = rig.join(JointDef::revolute(a, b, [0.0, 0.0]).limits(-1.0, 1.0));
        rig.run(60);
        assert_near(rig.joint(joint).unwrap().angle(), 1.0, 0.005);
        assert_close(rig.spin(a), 4.0 * ratio / (1.0 + ratio), 0.002);
        assert_close(rig.spin(b), 4.0 * ratio / (1.0 + ratio), 0.002);
    }
}

#[test]
fn a_limit_holds_a_small_weight_on_a_long_arm() {
    let mut rig = Rig::new();
    let (ground, weight) = (rig.ground(), rig.add(at(5.0, 0.0), Geometry::circle(0.1).unwrap(), 1.0));
    let joint = rig.join(JointDef::revolute(ground, weight, [0.0, 0.0]).limits(-0.5, 0.5));
    rig.run(180);
    let joint = rig.joint(joint).unwrap();
    assert_near(joint.angle(), -0.5, 0.001);
    assert_close(joint.reaction_torque(), 0.01 * PI * G * 5.0 * libm::cosf(0.5), 0.01);
}

#[test]
fn a_motor_accelerates_both_bodies_by_its_torque_and_then_holds_its_speed() {
    for ratio in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 6.0), rig.square(0.0, 0.0, 6.0 * ratio));
        // This torque gains 2 rad/s each second.
        let torque = 2.0 * ratio / (1.0 + ratio);
        let joint = rig.join(JointDef::revolute(a, b, [0.0, 0.0]).motor(Motor::new(3.0, torque)));
        rig.run(60);
        assert_close(rig.spin(a), -torque, 0.001);
        assert_close(rig.spin(b), torque / ratio, 0.001);
        assert_close(rig.joint(joint).unwrap().motor_force(), torque, 0.001);
        rig.run(60);
        assert_close(rig.spin(b) - rig.spin(a), 3.0, 0.001);
    }
}

#[test]
fn a_motor_at_rest_holds_a_load_only_if_it_is_strong_enough() {
    for (strength, holds) in [(1.02, true), (0.9, false)] {
        let mut rig = Rig::new();
        let (ground, arm) = (rig.ground(), rig.square(2.0, 0.0, 1.0));
        rig.join(JointDef::revolute(ground, arm, [0.0, 0.0]).motor(Motor::new(0.0, strength * 2.0 * G)));
        rig.run(30);
        let slip = if holds { 0.0 } else { -0.1 * 2.0 * G / (4.0 + 1.0 / 6.0) * 0.5 };
        assert_near(rig.spin(arm), slip, 0.005);
    }
}

#[test]
fn a_motor_of_any_strength_stops_at_a_limit() {
    for speed in [3.0, -3.0] {
        let mut rig = Rig::new();
        let (ground, arm) = (rig.ground(), rig.square(2.0, 0.0, 1.0));
        let joint =
            rig.join(JointDef::revolute(ground, arm, [0.0, 0.0]).motor(Motor::new(speed, 1e9)).limits(-1.0, 1.0));
        rig.run(300);
        assert_near(rig.angle(arm), f32::signum(speed), 0.001);
        assert_close(rig.joint(joint).unwrap().reaction_torque(), 2.0 * G * libm::cosf(1.0), 0.01);
    }
}

#[test]
fn a_joint_counts_its_turns() {
    let mut rig = Rig::weightless();
    let (ground, wheel) = (rig.ground(), rig.square_of(at(0.0, 0.0).angular_velocity(50.0), 1.0));
    let joint = rig.join(JointDef::revolute(ground, wheel, [0.0, 0.0]).motor(Motor::new(50.0, 100.0)));
    rig.run(6000);
    assert_close(rig.joint(joint).unwrap().angle(), 50.0 * 6000.0 * DT, 1e-5);
    assert_close(rig.spin(wheel), 50.0, 1e-6);
}

#[test]
fn a_spring_settles_at_its_target() {
    for (target, ratio) in [1.571, 2.356, 3.0, -7.0].into_iter().flat_map(|target| RATIOS.map(|ratio| (target, ratio)))
    {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(-1.0, 0.0, 1.0), rig.square(1.0, 0.0, ratio));
        let joint = rig.join(JointDef::revolute(a, b, [0.0, 0.0]).spring(Spring::new(1.0, 1.0).target(target)));
        rig.run(300);
        assert_near(rig.joint(joint).unwrap().angle(), target, 0.01);
    }
}

#[test]
fn a_spring_rings_at_its_frequency_about_the_hinge() {
    let mut rig = Rig::weightless();
    let (ground, arm) = (rig.ground(), rig.square(2.0, 0.0, 5.0));
    rig.join(JointDef::revolute(ground, arm, [0.0, 0.0]).spring(Spring::new(2.0, 0.0)).starting_angle(0.3));
    assert_close(rig.period(180, |rig| rig.angle(arm) + 0.3), 0.5, 0.005);
}

#[test]
fn a_hinge_on_the_ground_is_as_exact_far_from_the_origin() {
    let swing = |x: f64, y: f64| {
        let mut rig = Rig::new();
        let (ground, bob) = (rig.ground(), rig.square(x + 2.0, y, 1.0));
        rig.join(JointDef::revolute(ground, bob, [x, y]));
        rig.run(100);
        rig.position(bob) - Position::new(x, y)
    };
    assert_near((swing(-3e6 + 0.1, 4e6 + 0.1) - swing(0.0, 0.0)).length(), 0.0, 1e-4);
}

#[test]
fn a_hinge_respects_an_axis_lock() {
    // A pendulum on a trolley of its own mass: their common centre stays where it is.
    for variant in VARIANTS {
        let mut rig = Rig::new();
        let (trolley, bob) = (rig.square_of(at(0.0, 0.0).lock_y(true), 1.0), rig.square(2.0, 0.0, 1.0));
        let joint = rig.join(variant(JointDef::revolute(trolley, bob, [0.0, 0.0])));
        rig.run(50);
        assert_eq!(rig.position(trolley).y, 0.0);
        assert!(rig.position(trolley).x > 0.5);
        assert_near(rig.position(trolley).x + rig.position(bob).x, 2.0, 1e-3);
        assert_near(rig.joint(joint).unwrap().length(), 0.0, 2e-3);
    }
}

#[test]
fn a_sleeping_ball_follows_its_kinematic_holder() {
    let mut rig = Rig(World::new());
    let (holder, ball) = (rig.create_body(BodyDef::kinematic()).unwrap(), rig.square(0.0, -2.0, 1.0));
    rig.join(JointDef::revolute(holder, ball, [0.0, 0.0]));
    rig.run(120);
    assert!(!rig.body(ball).unwrap().is_awake());
    rig.body_mut(holder).unwrap().set_velocity([0.0, 1.0]).unwrap();
    rig.run(60);
    assert_near(rig.position(holder).y, 1.0, 1e-4);
    assert_near(rig.position(ball).y, -1.0, 0.005);
}
