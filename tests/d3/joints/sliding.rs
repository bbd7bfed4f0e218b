//! Sliders, rods, ropes, and the linear parts of other joints.

use super::*;

const ORIGIN: Position = Position::ORIGIN;

#[test]
fn a_slanted_slider_speeds_up_along_its_axis_and_stops_at_its_limit() {
    let axis = Vec3::new(1.0, 2.0, 2.0) * (1.0 / 3.0);
    for mut world in both_solvers(9.0) {
        let start = at(0.0, 0.0, 0.0).angular_velocity([1.0, 2.0, 3.0]);
        let (body, id) = tied(&mut world, start, |a, b| JointDef::prismatic(a, b, ORIGIN, axis).limits(-2.0, 2.0));
        run(&mut world, 30);
        assert_close(velocity(&world, body), axis * -3.0, 0.01);
        assert_close(spin_of(&world, body), Vec3::ZERO, 0.01);
        run(&mut world, 60);
        assert_close(position(&world, body), axis * -2.0, 0.01);
        assert_near(world.joint(id).unwrap().translation(), -2.0, 0.005);
        assert_close(world.joint(id).unwrap().reaction_force(), [0.0, 54.0, 0.0], 0.1);
    }
}

#[test]
fn a_lift_carries_its_weight_if_its_motor_is_strong_enough() {
    for mut world in both_solvers(10.0) {
        let lift = |a, b| JointDef::prismatic(a, b, ORIGIN, Vec3::Y).motor(Motor::new(2.0, 500.0));
        let (body, id) = tied(&mut world, at(1.0, 0.0, 0.0), lift);
        run(&mut world, 30);
        assert_close(velocity(&world, body), [0.0, 2.0, 0.0], 0.01);
        assert_near(world.joint(id).unwrap().motor_force(), 60.0, 0.1);
        assert_close(world.joint(id).unwrap().reaction_torque(), [0.0, 0.0, 60.0], 0.5);
        world.joint_mut(id).unwrap().set_motor(Motor::new(2.0, 30.0)).unwrap();
        run(&mut world, 60);
        assert_close(velocity(&world, body), [0.0, -3.0, 0.0], 0.02);
    }
}

#[test]
fn a_bead_on_a_turning_rail_flies_out_as_the_hyperbolic_cosine() {
    for mut world in both_solvers(0.0) {
        let rail = world.create_body(BodyDef::kinematic().angular_velocity([0.0, 2.0, 0.0])).unwrap();
        let bead = add(&mut world, at(1.0, 0.0, 0.0).velocity([0.0, 0.0, -2.0]), ball(0.1));
        let id = world.create_joint(JointDef::prismatic(rail, bead, [1.0, 0.0, 0.0], Vec3::X)).unwrap();
        run(&mut world, 60);
        assert_near(1.0 + world.joint(id).unwrap().translation(), libm::coshf(2.0), 0.06);
    }
}

#[test]
fn a_rod_keeps_its_length_and_a_whirling_body_its_speed() {
    let mut world = weightless();
    let rod = |a, b| JointDef::distance(a, b, ORIGIN, [2.0, 0.0, 0.0]);
    let (body, id) = tied(&mut world, at(2.0, 0.0, 0.0).velocity([0.0, 6.0, 8.0]), rod);
    run(&mut world, 600);
    assert_near(position(&world, body).length(), 2.0, 0.001);
    assert_near(velocity(&world, body).length(), 10.0, 0.1);
    assert_near(world.joint(id).unwrap().reaction_force().length(), 300.0, 6.0);
}

#[test]
fn a_rope_does_nothing_until_it_is_taut() {
    for mut world in both_solvers(10.0) {
        let (body, id) = tied(&mut world, at(0.0, 1.0, 0.0), |a, b| JointDef::rope(a, b, ORIGIN, [0.0, 1.0, 0.0], 3.0));
        run(&mut world, 48);
        assert_close(velocity(&world, body), [0.0, -8.0, 0.0], 0.001);
        run(&mut world, 60);
        assert_close(position(&world, body), [0.0, -3.0, 0.0], 0.005);
        assert_close(world.joint(id).unwrap().reaction_force(), [0.0, 60.0, 0.0], 0.1);
    }
}

#[test]
fn a_body_on_a_rope_from_inside_the_ground_lands_on_it() {
    let mut world = World::new();
    world.create_shape(world.ground(), slab(9.0, 1.0, 9.0)).unwrap();
    let (body, _) = tied(&mut world, at(0.0, 3.0, 0.0), |a, b| JointDef::rope(a, b, ORIGIN, [0.0, 3.0, 0.0], 9.0));
    run(&mut world, 120);
    assert_near(position(&world, body).y, 1.5, 0.01);
}

#[test]
fn a_linear_motor_has_the_same_strength_in_every_direction() {
    let direction = Vec3::new(2.0, -1.0, 2.0) * (1.0 / 3.0);
    for mut world in both_solvers(0.0) {
        let start = at(0.0, 0.0, 0.0).rotation(Rotation::from_axis_angle([1.0, 2.0, 3.0], 1.0));
        let motor = LinearMotor::new(direction * 3.0, 12.0);
        let (body, _) = tied(&mut world, start, |a, b| JointDef::motor_joint(a, b, ORIGIN).linear_motor(motor));
        for speed in [2.0, 3.0] {
            run(&mut world, 60);
            assert_close(velocity(&world, body), direction * speed, 0.01);
        }
    }
}

#[test]
fn each_axis_of_a_six_axis_joint_moves_alone_and_stops_at_its_limit() {
    let frame = Rotation::from_axis_angle([3.0, 1.0, 2.0], 2.0);
    for (index, axis) in JointAxis::ALL.into_iter().enumerate() {
        for mut world in both_solvers(10.0) {
            let freedom = Freedom::limited(-1.0, 2.0).motor(Motor::new(1.5, 500.0));
            let (body, id) = tied(&mut world, at(0.0, 0.0, 0.0), |a, b| {
                JointDef::six_axis(a, b, ORIGIN, frame).freedom(axis, freedom)
            });
            run(&mut world, 30);
            let moving = [velocity(&world, body), spin_of(&world, body)];
            assert_close(moving[index / 3], frame * [Vec3::X, Vec3::Y, Vec3::Z][index % 3] * 1.5, 0.01);
            assert_close(moving[1 - index / 3], Vec3::ZERO, 0.01);
            run(&mut world, 90);
            for other in JointAxis::ALL {
                assert_near(world.joint(id).unwrap().coordinate(other), if other == axis { 2.0 } else { 0.0 }, 0.005);
            }
        }
    }
}
