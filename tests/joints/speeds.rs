//! A joint's speeds are the rates of its coordinates.

use talux::{BodyId, JointDef, JointKind, Motor, Pose};

use crate::rig::*;

/// Where the bodies would be after `time` if nothing held them. Their origins are their centres of mass.
fn coast(rig: &mut Rig, bodies: [BodyId; 2], time: f32) {
    for body in bodies {
        let pose = Pose::new(rig.position(body) + rig.velocity(body) * time, rig.angle(body) + rig.spin(body) * time);
        rig.body_mut(body).unwrap().set_pose(pose).unwrap();
    }
}

#[test]
fn the_speeds_of_every_kind_match_the_differences_of_its_coordinates() {
    const TIME: f32 = 0.002;
    let kinds: [fn(BodyId, BodyId) -> JointDef; 6] = [
        |a, b| JointDef::prismatic(a, b, [1.0, 1.0], [3.0, 1.0]),
        |a, b| JointDef::wheel(a, b, [1.0, 1.0], [0.0, 1.0]),
        |a, b| JointDef::distance(a, b, [0.3, 0.2], [2.5, 1.0]),
        |a, b| JointDef::pulley(a, b, [[0.3, 0.2], [2.5, 1.0]], [[1.0, 5.0], [2.0, 6.0]], 2.5),
        |a, b| JointDef::gear(a, b, -3.0),
        |a, b| JointDef::revolute(a, b, [1.0, 1.0]),
    ];
    for join in kinds {
        let mut rig = Rig::weightless();
        let a = rig.square_of(at(0.0, 0.0).velocity([1.0, -0.5]).angular_velocity(0.7), 1.0);
        let b = rig.square_of(at(3.0, 1.0).velocity([-0.3, 2.0]).angular_velocity(-1.1), 1.0);
        let id = rig.join(join(a, b));
        // The anchors are now apart, as they are when a joint has slid.
        coast(&mut rig, [a, b], 0.5);
        let coordinates = |rig: &Rig| {
            let joint = rig.joint(id).unwrap();
            let slides = matches!(joint.kind(), JointKind::Prismatic | JointKind::Wheel);
            [joint.angle(), if slides { joint.translation() } else { joint.length() }]
        };
        let before = coordinates(&rig);
        coast(&mut rig, [a, b], TIME);
        let speeds = [rig.joint(id).unwrap().angular_speed(), rig.joint(id).unwrap().linear_speed()];
        coast(&mut rig, [a, b], TIME);
        for ((before, after), speed) in before.into_iter().zip(coordinates(&rig)).zip(speeds) {
            assert_near(speed, (after - before) / (2.0 * TIME), 0.005);
        }
    }
}

#[test]
fn a_strong_motor_brings_the_speed_to_its_own() {
    let kinds: [fn(BodyId, BodyId) -> JointDef; 4] = [
        |a, b| JointDef::revolute(a, b, [2.0, 0.0]),
        |a, b| JointDef::prismatic(a, b, [2.0, 0.0], [1.0, 1.0]),
        |a, b| JointDef::distance(a, b, [0.0, 0.0], [2.0, 0.0]),
        |a, b| JointDef::wheel(a, b, [2.0, 0.0], [0.0, 1.0]),
    ];
    for join in kinds {
        let mut rig = Rig::weightless();
        let (a, b) = (rig.square(0.0, 0.0, 5.0), rig.square(2.0, 0.0, 1.0));
        let id = rig.join(join(a, b).motor(Motor::new(1.5, 1e4)));
        rig.run(20);
        assert_near(rig.joint(id).unwrap().speed(), 1.5, 0.01);
    }
}
