//! Cones, twists, angular motors and wheels.

use super::*;
use crate::dice::Dice;

const ORIGIN: Position = Position::ORIGIN;

#[test]
fn an_arm_that_falls_rests_on_its_cone_whichever_way_that_points() {
    for side in [Vec3::X, Vec3::new(-0.6, 0.0, 0.8)] {
        for mut world in both_solvers(10.0) {
            let cone = |a, b| JointDef::ball(a, b, ORIGIN).axis(side).cone(0.5);
            let (body, id) = tied(&mut world, BodyDef::dynamic().position(side), cone);
            run(&mut world, 90);
            assert_close(position(&world, body), side * libm::cosf(0.5) - Vec3::Y * libm::sinf(0.5), 0.01);
            assert_close(
                world.joint(id).unwrap().reaction_torque(),
                side.cross(Vec3::Y) * (60.0 * libm::cosf(0.5)),
                0.5,
            );
        }
    }
}

#[test]
fn a_limb_that_is_flung_about_keeps_within_its_cone_and_its_twist_and_gains_no_energy() {
    let mut dice = Dice(3);
    for cone in [0.2, 1.0, 2.0].repeat(4) {
        for mut world in both_solvers(0.0) {
            let limb = add(
                &mut world,
                at(0.3, 0.0, 0.0).angular_velocity(dice.vector::<3, Vec3>() * 20.0),
                slab(0.3, 0.05, 0.08),
            );
            let def = JointDef::ball(world.ground(), limb, ORIGIN).axis(Vec3::X).cone(cone).limits(-0.3, 0.6);
            let (id, start) = (world.create_joint(def).unwrap(), energy(&world));
            for _ in 0..120 {
                run(&mut world, 1);
                let joint = world.joint(id).unwrap();
                assert!(joint.swing() < cone + 0.03, "{} is outside {cone}", joint.swing());
                assert_near(joint.angle(), 0.15, 0.48);
                assert!(energy(&world) < start);
            }
        }
    }
}

#[test]
fn an_angular_motor_has_the_same_strength_about_every_axis() {
    let direction = Vec3::new(2.0, -1.0, 2.0) * (1.0 / 3.0);
    for cone in [None, Some(3.0)] {
        for mut world in both_solvers(0.0) {
            let motor = AngularMotor::new(direction * 1.5, 2.0);
            let (body, id) = tied(&mut world, at(0.0, 0.0, 0.0), |a, b| {
                JointDef::ball(a, b, ORIGIN).axis(Vec3::Y).angular_motor(motor)
            });
            world.joint_mut(id).unwrap().set_cone(cone).unwrap();
            for speed in [1.0, 1.5] {
                run(&mut world, 30);
                assert_close(spin_of(&world, body), direction * speed, 0.01);
            }
        }
    }
}

#[test]
fn a_wheel_spins_about_the_axle_that_it_is_steered_to() {
    for mut world in both_solvers(10.0) {
        let wheel =
            |a, b| JointDef::wheel(a, b, ORIGIN, Vec3::Y, Vec3::X).limits(-0.2, 0.2).motor(Motor::new(20.0, 100.0));
        let (body, id) = tied(&mut world, at(0.0, 0.0, 0.0), wheel);
        world.joint_mut(id).unwrap().set_steering(Steering::new(0.6).speed(1.0)).unwrap();
        run(&mut world, 18);
        assert_near(world.joint(id).unwrap().steering_angle(), 0.3, 0.01);
        run(&mut world, 42);
        assert_close(spin_of(&world, body), Rotation::from_axis_angle(Vec3::Y, 0.6) * Vec3::X * 20.0, 0.05);
        assert_close(position(&world, body), [0.0, -0.2, 0.0], 0.002);
        // It took 0.2 s to come up to speed.
        assert_near(world.joint(id).unwrap().angle(), 18.0, 0.1);
    }
}

#[test]
fn a_joint_that_is_made_outside_its_limits_goes_to_them() {
    let bent = Rotation::from_axis_angle(Vec3::X, 1.0);
    for mut world in both_solvers(0.0) {
        let hinge = |a, b| JointDef::revolute(a, b, ORIGIN, Vec3::Y).starting_angle(1.0).limits(0.0, 0.25);
        let (door, _) = tied(&mut world, at(0.0, 0.0, 0.0), hinge);
        let socket =
            |a, b| JointDef::ball(a, b, [5.0, 0.0, 0.0]).local_frames(Rotation::IDENTITY, Rotation::IDENTITY).cone(0.5);
        let (limb, _) = tied(&mut world, at(5.0, 0.0, 0.0).rotation(bent), socket);
        run(&mut world, 60);
        assert_close(world.body(door).unwrap().rotation().to_scaled_axis(), [0.0, -0.75, 0.0], 0.01);
        assert_close(world.body(limb).unwrap().rotation().to_scaled_axis(), [0.5, 0.0, 0.0], 0.01);
    }
}

#[test]
fn a_lopsided_body_that_is_locked_about_one_axis_keeps_its_energy() {
    let mut world = weightless();
    let def =
        at(0.0, 0.0, 0.0).rotation(Rotation::from_axis_angle([1.0, 2.0, 3.0], 1.0)).angular_velocity([3.0, 0.0, 4.0]);
    add(&mut world, def.rotation_locks([false, true, false]), slab(0.1, 0.3, 0.9));
    let start = energy(&world);
    for _ in 0..120 {
        run(&mut world, 1);
        assert_near(energy(&world), start, 0.005 * start);
    }
}
