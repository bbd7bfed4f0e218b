use super::*;
use crate::d3::{body::*, drives::*};
use crate::{drives::*, joint::*, joint_key::*, settings::*};

#[test]
fn forces_torques_and_impulses_reach_their_bodies_and_stale_ones_are_counted() {
    let weightless = list![TLX_WORLD_GRAVITY_Y => 0];
    let (flat, solid) = (Sim::new(&weightless), Sim::new3(&weightless));
    let (square, cube) = ([0, flat.unit_box(0.0, 0.0)], [0, solid.cube(0.0, 0.0, 0.0)]);
    let (forces, torques, impulses) =
        ([9.0, 9.0, 9.0, 60.0, 0.0, 0.0], [9.0, 9.0, 9.0, 0.0, 0.0, 10.0], [0.0, 2.0, 0.0]);
    assert_eq!(
        result(|out| unsafe { tlx_bodies_apply_forces(flat.0, square.as_ptr(), 2, forces[1..].as_ptr(), out) }),
        1
    );
    ok!(tlx_bodies_apply_torques(flat.0, &square[1], 1, &torques[5], null_mut()));
    ok!(tlx_bodies_apply_impulses(flat.0, &square[1], 1, impulses.as_ptr(), null_mut()));
    assert_eq!(result(|out| unsafe { tlx3_bodies_apply_forces(solid.0, cube.as_ptr(), 2, forces.as_ptr(), out) }), 1);
    ok!(tlx3_bodies_apply_torques(solid.0, &cube[1], 1, torques[3..].as_ptr(), null_mut()));
    ok!(tlx3_bodies_apply_impulses(solid.0, &cube[1], 1, impulses.as_ptr(), null_mut()));
    for (sim, body, spin) in
        [(flat, square[1], TLX_BODY_ANGULAR_VELOCITY), (solid, cube[1], TLX3_BODY_ANGULAR_VELOCITY_Z)]
    {
        sim.run(1);
        for (key, expected) in [(TLX_BODY_VELOCITY_X, 1.0), (TLX_BODY_VELOCITY_Y, 2.0), (spin, 1.0)] {
            assert_near(sim.get(body, key), expected, 1e-4);
        }
        assert_eq!(sim.misuse(), 1);
    }
}

#[test]
fn joints_run_at_the_speeds_and_go_to_the_targets_that_are_pushed() {
    let (flat, solid) = (Sim::new(&[]), Sim::new3(&[]));
    let (square, cube) = (flat.unit_box(0.0, 0.0), solid.cube(0.0, 0.0, 0.0));
    let slider = result(|id| unsafe { tlx_joint_create(flat.0, TLX_PRISMATIC, flat.ground(), square, null(), 0, id) });
    let hinge = solid.joint3(TLX_REVOLUTE, [solid.ground(), cube], &[]);
    for (sim, joint, [speed, position]) in [
        (flat, slider, [TLX_JOINT_LINEAR_SPEED, TLX_JOINT_TRANSLATION]),
        (solid, hinge, [TLX_JOINT_ANGULAR_SPEED, TLX_JOINT_ANGLE]),
    ] {
        let before = sim.snapshot();
        misuse::refused! {
            sim, before;
            TLX_ERROR_INVALID: tlx_joints_push_motor_speeds(sim.0, &joint, 1, &1.0, null_mut());
            TLX_ERROR_INVALID: tlx_joints_push_spring_targets(sim.0, &joint, 1, &1.0, null_mut());
            TLX_ERROR_RANGE: tlx_joints_push_motors(sim.0, &joint, 1, [1.0, -1.0].as_ptr(), null_mut());
            TLX_ERROR_NULL: tlx_joints_push_motors(sim.0, &joint, 1, null(), null_mut());
        }
        ok!(tlx_joints_push_motors(sim.0, &joint, 1, [1.0, 500.0].as_ptr(), null_mut()));
        ok!(tlx_joints_push_motor_speeds(sim.0, &joint, 1, &-2.0, null_mut()));
        sim.run(10);
        [speed, TLX_JOINT_SPEED].into_iter().for_each(|key| assert_near(sim.get(joint, key), -2.0, 1e-3));

        for (key, value) in [(TLX_JOINT_MOTOR, 0.0), (TLX_JOINT_SPRING_HERTZ, 4.0), (TLX_JOINT_SPRING_DAMPING, 1.0)] {
            ok!(tlx_set(sim.0, joint, key, value));
        }
        ok!(tlx_joints_push_spring_targets(sim.0, &joint, 1, &0.5, null_mut()));
        sim.run(60);
        assert_near(sim.get(joint, position), 0.5, 0.01);
    }
}
