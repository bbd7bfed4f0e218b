//! Thresholds at which joints break.

use talux::{BodyId, Event, JointDef, JointId, LinearMotor, Motor, Spring, World};

use crate::rig::{DT, G, Rig, assert_close, at};

/// Runs some steps, and returns the joints that broke with their user data.
fn breaks(rig: &mut Rig, steps: usize) -> Vec<(JointId, u64)> {
    let mut broken = Vec::new();
    for _ in 0..steps {
        rig.run(1);
        broken.extend(rig.events().filter_map(|event| match event {
            Event::JointBreak(joint, user_data) => Some((joint, user_data)),
            _ => None,
        }));
    }
    broken
}

#[test]
fn a_joint_breaks_only_under_a_force_past_its_threshold() {
    let kinds: [fn(BodyId, BodyId) -> JointDef; 8] = [
        |a, b| JointDef::revolute(a, b, [0.0, 0.0]),
        |a, b| JointDef::weld(a, b, [0.0, 0.0]),
        |a, b| JointDef::prismatic(a, b, [0.0, 0.0], [1.0, 0.0]),
        |a, b| JointDef::wheel(a, b, [0.0, 0.0], [1.0, 0.0]),
        |a, b| JointDef::distance(a, b, [0.0, 0.0], [0.0, -1.0]),
        |a, b| JointDef::rope(a, b, [0.0, 0.0], [0.0, -1.0], 1.0),
        |a, b| JointDef::motor_joint(a, b, [0.0, -1.0]).linear_motor(LinearMotor::new([0.0, 0.0], 1e4)),
        |_, b| JointDef::mouse(b, [0.0, 0.0]).spring(Spring::new(5.0, 5.0)),
    ];
    for (kind, mass) in kinds.into_iter().flat_map(|kind| [(kind, 1.0), (kind, 100.0)]) {
        let mut rig = Rig::new();
        let (ground, load) = (rig.ground(), rig.square(0.0, -1.0, mass));
        let joint = rig.join(kind(ground, load).break_force(1.05 * mass * G).user_data(7));
        assert_eq!(breaks(&mut rig, 60), []);
        rig.joint_mut(joint).unwrap().set_break_force(0.95 * mass * G).unwrap();
        assert_eq!(breaks(&mut rig, 61), [(joint, 7)]);
        assert!(rig.joint(joint).is_err());
        assert_close(rig.velocity(load).y, -G, 0.002);
    }
}

#[test]
fn a_joint_breaks_only_under_a_torque_past_its_threshold() {
    for (share, count) in [(1.05, 0), (0.95, 1)] {
        let mut rig = Rig::new();
        let (ground, load) = (rig.ground(), rig.square(3.0, 0.0, 2.0));
        rig.join(JointDef::weld(ground, load, [0.0, 0.0]).break_torque(share * 2.0 * G * 3.0));
        assert_eq!(breaks(&mut rig, 60).len(), count);
    }
}

#[test]
fn a_gear_or_a_ratchet_breaks_under_the_torque_that_it_holds() {
    let kinds: [fn(BodyId, BodyId) -> JointDef; 2] =
        [|a, b| JointDef::gear(a, b, 2.0), |a, b| JointDef::ratchet(a, b, 0.1)];
    for kind in kinds {
        let mut rig = Rig::weightless();
        let (ground, wheel) = (rig.ground(), rig.square(0.0, 0.0, 6.0));
        rig.join(JointDef::revolute(ground, wheel, [0.0, 0.0]).motor(Motor::new(-100.0, 5.0)));
        let joint = rig.join(kind(ground, wheel).break_torque(1.05 * 5.0));
        assert_eq!(breaks(&mut rig, 60), []);
        rig.joint_mut(joint).unwrap().set_break_torque(0.95 * 5.0).unwrap();
        assert_eq!(breaks(&mut rig, 1), [(joint, 0)]);
    }
}

#[test]
fn a_pulley_breaks_under_its_tension() {
    let tension = 2.0 * G * 3.0 / (1.0 + 3.0);
    for (share, count) in [(1.05, 0), (0.95, 1)] {
        let mut rig = Rig::new();
        let (a, b) = (rig.square(0.0, -10.0, 1.0), rig.square(3.0, -10.0, 3.0));
        let pulley = JointDef::pulley(a, b, [[0.0, -10.0], [3.0, -10.0]], [[0.0, 0.0], [3.0, 0.0]], 1.0);
        rig.join(pulley.break_force(share * tension));
        assert_eq!(breaks(&mut rig, 30).len(), count);
    }
}

#[test]
fn a_jerk_in_the_first_substep_breaks_a_joint() {
    let stopping_force = 5.0 / (DT / 4.0);
    for (share, count) in [(1.05, 0), (0.95, 1)] {
        let mut rig = Rig::weightless();
        let (ground, load) = (rig.ground(), rig.square_of(at(1.0, 0.0).velocity([5.0, 0.0]), 1.0));
        rig.join(JointDef::revolute(ground, load, [0.0, 0.0]).break_force(share * stopping_force));
        assert_eq!(breaks(&mut rig, 10).len(), count);
    }
}

#[test]
fn weakening_a_sleeping_joint_breaks_it() {
    let mut rig = Rig(World::new());
    let (ground, load) = (rig.ground(), rig.square(0.0, -1.0, 1.0));
    let joint = rig.join(JointDef::revolute(ground, load, [0.0, 0.0]));
    rig.run(120);
    assert!(!rig.body(load).unwrap().is_awake());
    rig.joint_mut(joint).unwrap().set_break_force(0.5 * G).unwrap();
    assert_eq!(breaks(&mut rig, 1), [(joint, 0)]);
}
