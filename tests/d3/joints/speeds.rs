//! A joint's speeds are the rates of its coordinates.

use super::*;

/// Where the bodies would be after `time` if nothing held them. Their origins are their centres of mass.
fn coast(world: &mut World, bodies: [BodyId; 2], time: f32) {
    for id in bodies {
        let body = world.body(id).unwrap();
        let spin = body.angular_velocity();
        let turn = Rotation::from_axis_angle(spin.normalized().unwrap(), spin.length() * time);
        let pose = Pose::new(body.position() + body.velocity() * time, turn * body.rotation());
        world.body_mut(id).unwrap().set_pose(pose).unwrap();
    }
}

#[test]
fn the_speeds_of_every_kind_match_the_differences_of_its_coordinates() {
    const TIME: f32 = 0.002;
    let kinds: [fn(BodyId, BodyId) -> JointDef; 4] = [
        |a, b| JointDef::prismatic(a, b, [1.0, 1.0, 0.0], [3.0, 1.0, 2.0]),
        |a, b| JointDef::six_axis(a, b, [1.0, 1.0, 0.0], Rotation::IDENTITY),
        |a, b| JointDef::distance(a, b, [0.3, 0.2, 0.1], [2.5, 1.0, 0.0]),
        |a, b| JointDef::ball(a, b, [1.0, 1.0, 0.0]),
    ];
    for join in kinds {
        let mut world = weightless();
        let a = add(&mut world, at(0.0, 0.0, 0.0).velocity([1.0, -0.5, 0.2]).angular_velocity([0.7, 0.1, 0.4]), cube());
        let b =
            add(&mut world, at(3.0, 1.0, 0.0).velocity([-0.3, 2.0, 1.0]).angular_velocity([0.2, 1.0, -1.0]), cube());
        let id = world.create_joint(join(a, b)).unwrap();
        // The anchors are now apart, and the axes have swung.
        coast(&mut world, [a, b], 0.5);
        let coordinates = |world: &World| {
            let joint = world.joint(id).unwrap();
            let slides = matches!(joint.kind(), JointKind::Prismatic | JointKind::SixAxis);
            [joint.angle(), if slides { joint.translation() } else { joint.length() }]
        };
        let before = coordinates(&world);
        coast(&mut world, [a, b], TIME);
        let speeds = [world.joint(id).unwrap().angular_speed(), world.joint(id).unwrap().linear_speed()];
        coast(&mut world, [a, b], TIME);
        for ((before, after), speed) in before.into_iter().zip(coordinates(&world)).zip(speeds) {
            assert_near(speed, (after - before) / (2.0 * TIME), 0.005);
        }
    }
}

#[test]
fn a_strong_motor_brings_the_speed_to_its_own() {
    let kinds: [fn(BodyId, BodyId) -> JointDef; 4] = [
        |a, b| JointDef::revolute(a, b, [2.0, 0.0, 0.0], [1.0, 2.0, 3.0]),
        |a, b| JointDef::prismatic(a, b, [2.0, 0.0, 0.0], [1.0, 2.0, 3.0]),
        |a, b| JointDef::distance(a, b, [0.0; 3], [2.0, 0.0, 0.0]),
        |a, b| JointDef::wheel(a, b, [2.0, 0.0, 0.0], Vec3::Y, Vec3::Z),
    ];
    for (join, mut world) in kinds.into_iter().flat_map(|join| both_solvers(0.0).map(|world| (join, world))) {
        let (_, id) = tied(&mut world, at(2.0, 0.0, 0.0), |a, b| join(a, b).motor(Motor::new(1.5, 1e4)));
        run(&mut world, 20);
        assert_near(world.joint(id).unwrap().speed(), 1.5, 0.01);
    }
}
