use super::*;
use crate::d3::joint_edit::*;
use crate::event::TLX_EVENT_JOINT_BREAK;

/// A cube at the origin, jointed to the ground there.
fn hung(gravity: f64, kind: u32, options: &[f64]) -> (Sim, u64, u64) {
    let sim = Sim::new3(&list![TLX_WORLD_GRAVITY_Y => -gravity, TLX_WORLD_SLEEP => 0]);
    let cube = sim.cube(0.0, 0.0, 0.0);
    let joint = sim.joint3(kind, [sim.ground(), cube], options);
    assert_eq!(sim.get(joint, TLX_JOINT_KIND), f64::from(kind));
    (sim, cube, joint)
}

#[test]
fn each_kind_that_holds_carries_the_weight_and_breaks_under_it() {
    let slung = list![TLX_JOINT_ANCHOR_A_Y => 2];
    let cases: [(u32, &[f64]); 7] = [
        (TLX3_BALL, &[]),
        (TLX_REVOLUTE, &[]),
        (TLX_PRISMATIC, &[]),
        (TLX_WELD, &[]),
        (TLX3_SIX_AXIS, &[]),
        (TLX_DISTANCE, &slung),
        (TLX_WHEEL, &list![TLX_JOINT_LIMITS => 1]),
    ];
    for (kind, options) in cases {
        let (sim, _, joint) = hung(10.0, kind, &[options, &list![TLX_JOINT_USER_DATA => 7]].concat());
        sim.run(20);
        let force = [TLX_JOINT_REACTION_X, TLX_JOINT_REACTION_Y, TLX3_JOINT_REACTION_Z].map(|key| sim.get(joint, key));
        assert_all_near(&force, &[0.0, 10.0, 0.0], 0.05);
        ok!(tlx_set(sim.0, joint, TLX_JOINT_BREAK_FORCE, 9.0));
        sim.run(1);
        assert!(sim.events().contains(&[TLX_EVENT_JOINT_BREAK.into(), joint, 7]), "{kind}");
    }
}

#[test]
fn a_motor_turns_a_hinge_about_its_axis_up_to_its_limit() {
    let options = list![TLX3_JOINT_AXIS_Z => 1, TLX_JOINT_MOTOR_SPEED => 2, TLX_JOINT_MOTOR_MAX_FORCE => 100];
    let (sim, cube, joint) = hung(0.0, TLX_REVOLUTE, &options);
    ok!(crate::joint::tlx_joint_set_limits(sim.0, joint, -1.0, 0.5));
    sim.run(10);
    assert_near(sim.get(cube, TLX3_BODY_ANGULAR_VELOCITY_Z), 2.0, 1e-3);
    sim.run(20);
    assert_near(sim.get(joint, TLX_JOINT_ANGLE), 0.5, 0.01);
}

#[test]
fn a_ball_is_driven_to_its_cone_and_a_wheel_to_its_steering_angle() {
    let (sim, _, ball) = hung(0.0, TLX3_BALL, &list![TLX3_JOINT_CONE => 0.4]);
    ok!(tlx3_joint_set_angular_motor(sim.0, ball, 2.0, 0.0, 0.0, 1.0));
    sim.run(40);
    assert_near(sim.get(ball, TLX3_JOINT_SWING), 0.4, 0.01);

    // A quaternion's y is the sine of half the angle, which is half the angle to within 0.001 here.
    let (sim, cube, wheel) = hung(0.0, TLX_WHEEL, &list![TLX3_JOINT_AXLE_X => 1, TLX3_JOINT_STEERING_ANGLE => 0.3]);
    sim.run(30);
    assert_all_near(
        &[sim.get(wheel, TLX3_JOINT_STEERED), 2.0 * sim.get(cube, TLX3_BODY_ROTATION_Y)],
        &[0.3, 0.3],
        0.01,
    );
}

#[test]
fn a_six_axis_joint_moves_only_where_it_is_freed() {
    let options = list![
        TLX3_ALONG_Z + TLX_JOINT_LIMITS => 0, TLX3_ALONG_Z + TLX_JOINT_MOTOR_SPEED => 1,
        TLX3_ALONG_Z + TLX_JOINT_MOTOR_MAX_FORCE => 1000,
    ];
    let (sim, cube, joint) = hung(10.0, TLX3_SIX_AXIS, &options);
    sim.run(30);
    assert_all_near(&sim.position(cube), &[0.0, 0.0, 0.5], 0.01);
    ok!(tlx3_joint_set_axis_limits(sim.0, joint, TLX3_ALONG_Y, -0.25, 0.0));
    ok!(tlx_set(sim.0, joint, TLX3_ALONG_Z + TLX_JOINT_MOTOR_SPEED, 0.0));
    sim.run(30);
    let keys =
        [TLX3_ALONG_Y + TLX3_JOINT_COORDINATE, TLX3_ALONG_Z + TLX3_JOINT_COORDINATE, TLX3_ALONG_Y + TLX_JOINT_LOWER];
    assert_all_near(&keys.map(|key| sim.get(joint, key)), &[-0.25, 0.5, -0.25], 0.01);
}

#[test]
fn mouse_and_motor_joints_reach_their_targets() {
    let (sim, cube, mouse) = hung(0.0, TLX_MOUSE, &list![TLX3_JOINT_TARGET_Z => 1]);
    sim.run(40);
    assert_all_near(&sim.position(cube), &[0.0, 0.0, 1.0], 0.01);
    ok!(tlx3_joint_set_target(sim.0, mouse, 1.0, 2.0, 3.0));
    sim.run(40);
    assert_all_near(&sim.position(cube), &[1.0, 2.0, 3.0], 0.01);

    let (sim, cube, motor) = hung(0.0, TLX_MOTOR, &list![TLX_JOINT_SPRING_HERTZ => 5, TLX_JOINT_SPRING_DAMPING => 1]);
    ok!(tlx3_joint_set_target_rotation(sim.0, motor, 0.6, 0.0, 0.0, 0.8));
    ok!(tlx3_joint_set_linear_motor(sim.0, motor, 0.0, 0.0, 3.0, 1000.0));
    sim.run(40);
    assert_all_near(&[TLX3_BODY_ROTATION_X, TLX3_BODY_VELOCITY_Z].map(|key| sim.get(cube, key)), &[0.6, 3.0], 0.01);
}
