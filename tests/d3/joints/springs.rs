//! Springs.

use std::f32::consts::TAU;

use super::*;

const ORIGIN: Position = Position::ORIGIN;

type Join<'a> = &'a dyn Fn(BodyId, BodyId) -> JointDef;

#[test]
fn every_spring_rings_at_its_frequency_and_keeps_ringing() {
    let (spring, hub) = (Spring::new(2.0, 0.0), [-1.0, 0.0, 0.0]);
    let sliding = at(0.0, 0.0, 0.0).velocity([1.0, 0.0, 0.0]);
    let swinging = at(0.0, 0.0, 0.0).velocity([0.0, 1.0, 0.0]).angular_velocity([0.0, 0.0, 1.0]);
    let cases: [(BodyDef, Join<'_>); 9] = [
        (sliding, &|a, b| JointDef::prismatic(a, b, ORIGIN, Vec3::X).spring(spring)),
        (sliding, &|a, b| JointDef::distance(a, b, hub, ORIGIN).spring(spring)),
        (sliding, &|a, b| JointDef::wheel(a, b, ORIGIN, Vec3::X, Vec3::Y).spring(spring)),
        (sliding, &|a, b| JointDef::weld(a, b, hub).linear_spring(spring)),
        (sliding, &|_, b| JointDef::mouse(b, ORIGIN).spring(spring)),
        (swinging, &|a, b| JointDef::revolute(a, b, hub, Vec3::Z).spring(spring)),
        (swinging, &|a, b| JointDef::weld(a, b, hub).spring(spring)),
        (swinging, &|a, b| JointDef::ball(a, b, hub).spring(spring)),
        (swinging, &|a, b| JointDef::ball(a, b, hub).axis(Vec3::X).cone(1.0).spring(spring)),
    ];
    for (index, (start, join)) in cases.into_iter().enumerate() {
        for mut world in both_solvers(0.0) {
            let (body, _) = tied(&mut world, start, join);
            let heading = velocity(&world, body);
            run(&mut world, 60);
            let (speed, offset) = (velocity(&world, body).dot(heading), position(&world, body).length());
            assert!((0.95..=1.001).contains(&speed) && offset < 0.005, "case {index}: {speed} m/s at {offset} m");
        }
    }
}

#[test]
fn a_spring_sags_by_gravity_over_the_square_of_its_frequency_however_stiff_it_is() {
    for hertz in [1.0, 10.0, 1000.0] {
        for mut world in both_solvers(10.0) {
            let hang = |a, b| JointDef::distance(a, b, [0.0, 1.0, 0.0], ORIGIN).spring(Spring::new(hertz, 1.0));
            let (body, _) = tied(&mut world, at(0.0, 0.0, 0.0), hang);
            run(&mut world, 150);
            let sag = 10.0 / (TAU * hertz * TAU * hertz);
            assert_near(position(&world, body).y, -sag, 0.01 * sag + 1e-4);
        }
    }
}

#[test]
fn a_motor_joint_takes_its_body_to_a_target_pose() {
    let (spring, turned) = (Spring::new(3.0, 1.0), Rotation::from_axis_angle([1.0, -2.0, 0.5], 2.8));
    for mut world in both_solvers(0.0) {
        let start = at(0.0, 0.0, 0.0).rotation(Rotation::from_axis_angle(Vec3::X, -1.0));
        let (body, id) =
            tied(&mut world, start, |a, b| JointDef::motor_joint(a, b, ORIGIN).spring(spring).linear_spring(spring));
        world.joint_mut(id).unwrap().set_target([1.0, 2.0, 3.0]).unwrap().set_target_rotation(turned).unwrap();
        run(&mut world, 90);
        assert_close(position(&world, body), [1.0, 2.0, 3.0], 0.001);
        assert_close((world.body(body).unwrap().rotation() * turned.inverse()).to_scaled_axis(), Vec3::ZERO, 0.001);
    }
}

#[test]
fn a_capped_spring_pulls_straight_and_no_harder_than_its_cap() {
    for mut world in both_solvers(0.0) {
        let grip =
            |_, b| JointDef::mouse(b, ORIGIN).spring(Spring::new(5.0, 0.7).max_force(18.0)).target([20.0, 10.0, -20.0]);
        let (body, _) = tied(&mut world, at(0.0, 0.0, 0.0), grip);
        run(&mut world, 60);
        assert_close(velocity(&world, body), [2.0, 1.0, -2.0], 0.01);
    }
}

#[test]
fn a_spring_stops_at_a_limit_and_where_friction_matches_it() {
    for mut world in both_solvers(0.0) {
        let spring = Spring::new(1.0, 2.0).target(3.0);
        let (_, id) = tied(&mut world, at(0.0, 0.0, 0.0), |a, b| {
            JointDef::revolute(a, b, ORIGIN, Vec3::Y).spring(spring).limits(0.0, 1.0)
        });
        run(&mut world, 60);
        assert_near(world.joint(id).unwrap().angle(), 1.0, 0.002);
        world.joint_mut(id).unwrap().set_limits(None).unwrap().set_motor(Motor::new(0.0, 0.5 * TAU * TAU)).unwrap();
        run(&mut world, 240);
        assert_near(world.joint(id).unwrap().angle(), 2.5, 0.01);
        assert_near(world.joint(id).unwrap().motor_force(), -0.5 * TAU * TAU, 0.1);
    }
}

#[test]
fn undamped_springs_between_tumbling_bodies_make_no_energy_and_keep_momentum() {
    let (soft, firm) = (Spring::new(1.0, 0.0), Spring::new(2.0, 0.0));
    let sprung = Freedom::FREE.spring(firm);
    let six_axis = |a, b| JointDef::six_axis(a, b, ORIGIN, Rotation::IDENTITY);
    let joins: [Join<'_>; 9] = [
        &|a, b| JointDef::motor_joint(a, b, ORIGIN).spring(soft).linear_spring(soft),
        &|a, b| JointDef::motor_joint(a, b, ORIGIN).linear_spring(soft),
        &|a, b| JointDef::weld(a, b, ORIGIN).spring(firm).linear_spring(firm),
        &|a, b| JointDef::ball(a, b, ORIGIN).spring(soft),
        &|a, b| JointDef::ball(a, b, ORIGIN).axis(Vec3::X).cone(3.0).spring(firm),
        &|a, b| JointDef::revolute(a, b, ORIGIN, Vec3::Y).spring(soft),
        &|a, b| JointDef::wheel(a, b, ORIGIN, Vec3::Y, Vec3::X).spring(firm),
        &|a, b| JointDef::distance(a, b, [-0.5, 0.5, 0.0], [0.5, 0.0, 0.5]).spring(firm),
        &|a, b| {
            let ball = six_axis(a, b).freedom(JointAxis::TurnX, Freedom::FREE).freedom(JointAxis::TurnY, sprung);
            ball.freedom(JointAxis::TurnZ, Freedom::FREE)
        },
    ];
    let momentum = |world: &World| {
        let orbit = |body: Body<'_>| (body.center_of_mass() - ORIGIN).cross(body.velocity()) * body.mass_data().mass;
        world.bodies().fold(Vec3::ZERO, |sum, body| sum + spin(body) + orbit(body))
    };
    for (index, join) in joins.into_iter().enumerate() {
        for rate in [3.0, 30.0] {
            // In the sweeps any joint that pins two bodies, sprung or not, loses some momentum in so fast a tumble.
            for (mut world, most_drift) in
                both_solvers(0.0).into_iter().zip([0.02, if rate < 10.0 { 0.001 } else { 0.3 }])
            {
                let a = at(-1.0, 0.0, 0.0).velocity(Vec3::Y * 0.5 * rate).angular_velocity([rate, 0.3 * rate, 0.0]);
                let b = at(1.0, 0.0, 0.0).velocity(Vec3::Y * -0.5 * rate).angular_velocity([0.0, rate, -0.4 * rate]);
                let [a, b] = [a, b].map(|body| add(&mut world, body, cube()));
                world.create_joint(join(a, b)).unwrap();
                let (start, turning, mut most) = (energy(&world), momentum(&world), 0.0_f32);
                for _ in 0..600 {
                    run(&mut world, 1);
                    most = most.max(energy(&world) / start);
                }
                let drift = (momentum(&world) - turning).length() / turning.length();
                assert!(most < 1.001, "case {index} at {rate} rad/s: {most} times the energy");
                assert!(drift < most_drift, "case {index} at {rate} rad/s: the momentum is off by {drift}");
            }
        }
    }
}
