//! Gears and ratchets.

use talux::{BodyId, JointDef, Motor, Spring};

use crate::rig::{G, RATIOS, Rig, assert_close, assert_near, at};

/// A wheel of this inertia on an axle at `x`, with a motor.
fn wheel(rig: &mut Rig, x: f64, inertia: f32, motor: Motor) -> BodyId {
    let (ground, wheel) = (rig.ground(), rig.square(x, 0.0, 6.0 * inertia));
    rig.join(JointDef::revolute(ground, wheel, [x, 0.0]).motor(motor));
    wheel
}

#[test]
fn a_gear_adds_its_inertia_by_the_square_of_the_ratio() {
    for (inertia, ratio) in RATIOS.into_iter().flat_map(|inertia| [(inertia, -2.0), (inertia, 0.25)]) {
        let mut rig = Rig::new();
        let (a, b) =
            (wheel(&mut rig, 0.0, 1.0, Motor::new(100.0, 3.0)), wheel(&mut rig, 2.0, inertia, Motor::default()));
        let joint = rig.join(JointDef::gear(a, b, ratio));
        rig.run(60);
        let acceleration = 3.0 / (1.0 + inertia * ratio * ratio);
        assert_close(rig.spin(a), acceleration, 0.002);
        assert_close(rig.spin(b), ratio * acceleration, 0.002);
        assert_close(rig.joint(joint).unwrap().reaction_torque(), inertia * ratio * acceleration, 0.01);
    }
}

#[test]
fn gears_stay_in_mesh_over_thousands_of_turns() {
    let mut rig = Rig::new();
    let (a, b) = (wheel(&mut rig, 0.0, 1.0, Motor::new(40.0, 1e3)), wheel(&mut rig, 2.0, 1.0, Motor::default()));
    rig.join(JointDef::gear(a, b, -3.0));
    rig.run(20_000);
    assert_close(rig.spin(b), -120.0, 1e-4);
    assert_near(libm::remainderf(rig.angle(b) + 3.0 * rig.angle(a), std::f32::consts::TAU), 0.0, 0.01);
}

#[test]
fn a_gear_with_backlash_takes_up_its_play_first() {
    let mut rig = Rig::new();
    let (a, b) = (wheel(&mut rig, 0.0, 1.0, Motor::new(1.0, 1e4)), wheel(&mut rig, 2.0, 1.0, Motor::new(0.0, 1.0)));
    rig.join(JointDef::gear(a, b, 1.0).limits(-0.5, 0.5));
    rig.run(25);
    assert_eq!(rig.angle(b), 0.0);
    rig.run(35);
    assert_near(rig.angle(a) - rig.angle(b), 0.5, 0.002);
}

#[test]
fn a_ratchet_lets_a_load_fall_back_to_the_last_tooth() {
    // Thrown upwards, the arm turns until the work against gravity has taken its energy.
    let (inertia, highest) = (1.0 + 1.0 / 6.0, 0.7);
    let spin = (2.0 * G * libm::sinf(highest) / inertia).sqrt();
    for (tooth, rest) in [(0.25, 0.5), (0.3, 0.6), (1.0, 0.0), (0.0, highest)] {
        let mut rig = Rig::new();
        let (ground, arm) =
            (rig.ground(), rig.square_of(at(1.0, 0.0).velocity([0.0, spin]).angular_velocity(spin), 1.0));
        rig.join(JointDef::revolute(ground, arm, [0.0, 0.0]));
        rig.join(JointDef::ratchet(ground, arm, tooth));
        rig.run(180);
        assert_near(rig.angle(arm), rest, 0.015);
    }
}

#[test]
fn a_freewheel_drives_one_way_only() {
    for (ratio, spin) in RATIOS.into_iter().flat_map(|ratio| [(ratio, 2.0), (ratio, -2.0)]) {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square_of(at(0.0, 0.0).angular_velocity(spin), 1.0), rig.square(0.0, 0.0, ratio));
        rig.join(JointDef::ratchet(a, b, 0.0));
        rig.run(60);
        assert_close(rig.spin(b), if spin > 0.0 { spin / (1.0 + ratio) } else { 0.0 }, 0.02);
    }
}

#[test]
fn an_elastic_gear_rings_at_its_frequency() {
    for inertia in RATIOS {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square_of(at(0.0, 0.0).angular_velocity(1.0), 1.0), rig.square(2.0, 0.0, inertia));
        let joint = rig.join(JointDef::gear(a, b, -2.0).spring(Spring::new(1.5, 0.0)));
        assert_close(rig.period(240, |rig| rig.joint(joint).unwrap().angle()), 1.0 / 1.5, 0.005);
    }
}

#[test]
fn a_ratchets_motor_turns_it_forwards_and_not_back() {
    for (speed, spin) in [(100.0, 2.0), (-100.0, 0.0)] {
        let mut rig = Rig::weightless();
        let (ground, wheel) = (rig.ground(), rig.square(0.0, 0.0, 6.0));
        rig.join(JointDef::ratchet(ground, wheel, 0.1).motor(Motor::new(speed, 2.0)));
        rig.run(60);
        assert_near(rig.spin(wheel), spin, 0.002);
    }
}
