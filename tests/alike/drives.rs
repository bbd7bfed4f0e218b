//! Forces and motor targets in bulk.

use super::rig::*;

/// Three cubes that are each hinged to the ground at their centre.
fn hinged(finish: impl Fn(JointDef) -> JointDef) -> (World, [BodyId; 3], [JointId; 3]) {
    let mut world = weightless();
    let bodies = [0.0, 3.0, 6.0].map(|x| add(&mut world, at(x, 0.0), cube()).0);
    let joints = bodies.map(|body| {
        let def = hinge(world.ground(), body, world.body(body).unwrap().position());
        world.create_joint(finish(def)).unwrap()
    });
    (world, bodies, joints)
}

#[test]
fn forces_torques_and_impulses_add_up_wake_sleepers_and_skip_stale_ids() {
    let mut world = weightless();
    let [a, b, gone] = [0.0, 3.0, 6.0].map(|x| add(&mut world, at(x, 0.0).asleep(true), cube()).0);
    world.destroy_body(gone).unwrap();
    let ids = [a, gone, b, world.ground(), a];
    assert_replays(&mut world, |world| {
        let forces = [v(60.0, 0.0), v(f32::NAN, 0.0), v(0.0, 120.0), v(1.0, 1.0), v(120.0, 0.0)];
        assert_eq!(world.apply_forces(&ids, &forces), Ok(2));
        assert_eq!(world.apply_torques(&[b], &[turn(10.0)]), Ok(0));
        assert_eq!(world.apply_impulses(&[gone, a], &[v(0.0, 5.0); 2]), Ok(1));
        run(world, 2);
    });
    assert_near((velocity(&world, a) - v(3.0, 5.0)).length(), 0.0, 1e-5);
    assert_near((velocity(&world, b) - v(0.0, 2.0)).length(), 0.0, 1e-5);
    // A sixth of a newton-metre-second, on an inertia of a sixth.
    let rim = world.body(b).unwrap().position() + v(1.0, 0.0);
    assert_near(world.body(b).unwrap().velocity_at(rim).y - 2.0, 1.0, 1e-4);
}

#[test]
fn motors_run_at_the_speeds_that_are_written() {
    let (mut world, _, joints) = hinged(|def| def);
    let mut speeds = [9.0; 3];
    assert_replays(&mut world, |world| {
        assert_eq!(world.write_motors(&joints, &[Motor::new(5.0, 100.0); 3]), Ok(0));
        world.destroy_joint(joints[1]).unwrap();
        assert_eq!(world.write_motor_speeds(&joints, &[1.0, 2.0, -3.0]), Ok(1));
        run(world, 10);
    });
    assert_eq!(world.read_joint_speeds(&joints, &mut speeds), Ok(1));
    speeds.into_iter().zip([1.0, 9.0, -3.0]).for_each(|(speed, expected)| assert_near(speed, expected, 1e-3));
    assert_eq!(world.joint(joints[2]).unwrap().motor(), Some(Motor::new(-3.0, 100.0)));
}

#[test]
fn springs_settle_at_the_targets_that_are_written() {
    let (mut world, _, joints) = hinged(|def| def.spring(Spring::new(4.0, 1.0)));
    run(&mut world, 60);
    let targets = [0.5, -1.0, 2.0];
    assert_eq!(world.write_spring_targets(&joints, &targets), Ok(0));
    run(&mut world, 60);
    joints.into_iter().zip(targets).for_each(|(id, target)| assert_near(world.joint(id).unwrap().angle(), target, 0.01));
}

#[test]
fn one_bad_value_refuses_the_whole_call() {
    let (mut world, bodies, joints) = hinged(|def| def.motor(Motor::new(0.0, 1.0)).spring(Spring::new(1.0, 1.0)));
    let weld = world.create_joint(JointDef::weld(bodies[0], bodies[1], place(1.0, 0.0))).unwrap();
    let (before, mixed) = (world.snapshot(), [joints[0], weld]);
    let vectors = [v(1.0, 0.0), v(1.0, 0.0), v(f32::INFINITY, 0.0)];
    let outcomes = [
        world.apply_forces(&bodies, &vectors),
        world.apply_forces(&bodies, &vectors[..2]),
        world.apply_impulses(&bodies, &vectors),
        world.apply_torques(&bodies, &[1.0, 1.0, f32::NAN].map(turn)),
        world.write_motors(&mixed, &[Motor::new(1.0, 1.0); 2]),
        world.write_motors(&joints, &[1.0, 1.0, -1.0].map(|strength| Motor::new(1.0, strength))),
        world.write_motor_speeds(&mixed, &[1.0; 2]),
        world.write_motor_speeds(&joints, &[1.0, 1.0, f32::NAN]),
        world.write_motor_speeds(&joints, &[1.0; 4]),
        world.write_spring_targets(&mixed, &[1.0; 2]),
        world.write_spring_targets(&joints, &[1.0, 1.0, f32::NAN]),
        world.read_joint_speeds(&joints, &mut [0.0]),
    ];
    assert!(outcomes.iter().all(Result::is_err), "{outcomes:?}");
    assert_eq!(world.snapshot(), before);
}
