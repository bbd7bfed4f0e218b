use std::f64::consts::PI;

use talux::{BodyDef, Geometry, Rotation, ShapeDef, World};

use super::*;
use crate::{bulk::*, clock::*, settings::*, trig};

/// More than fit in one batch, at awkward places and angles. Their centres of mass are off their origins.
fn heap(sim: &Sim) -> Vec<u64> {
    let poses: Vec<_> =
        (0..150).map(|i| [f64::from(i) * 1.3 - 97.1, 1.0 + f64::from(i % 3), f64::from(i) * 0.77]).collect();
    let (form, mut bodies) = ([TLX_BOX as f32, 0.5, 0.3, 0.1, 0.05], vec![0; poses.len()]);
    sim.tower(0);
    ok!(tlx_bodies_create(
        sim.0,
        150,
        TLX_POSE_ANGLE,
        poses.as_ptr().cast(),
        null(),
        0,
        form.as_ptr(),
        5,
        null(),
        0,
        bodies.as_mut_ptr()
    ));
    bodies
}

#[test]
fn creating_in_bulk_gives_the_bits_of_a_rust_loop() {
    let (sim, mut world) = (Sim::new(&[]), World::new());
    let bodies = heap(&sim);
    world
        .create_shape(world.ground(), Geometry::rectangle(100.0, 1.0).unwrap().translated([0.0, -1.0]).unwrap())
        .unwrap();
    for (i, handle) in (0..150).zip(bodies) {
        let def = BodyDef::dynamic().position([f64::from(i) * 1.3 - 97.1, 1.0 + f64::from(i % 3)]);
        let body = world.create_body(def.rotation((f64::from(i) * 0.77) as f32)).unwrap();
        world
            .create_shape(body, ShapeDef::new(Geometry::rectangle(0.5, 0.3).unwrap().translated([0.1, 0.05]).unwrap()))
            .unwrap();
        assert_eq!(body.to_bits(), handle);
    }
    sim.run(60);
    (0..60).for_each(|_| world.step(DT, 4).unwrap());
    assert_eq!(sim.hash(), world.hash());
}

#[test]
fn one_bad_pose_or_shape_creates_no_body() {
    let sim = Sim::new(&[]);
    let (before, mut bodies) = (sim.snapshot(), [0; 2]);
    for (last, friction) in [(f64::NAN, 0.5), (0.0, -1.0)] {
        let (poses, shape) = ([0.0, 0.0, 0.0, 2.0, 0.0, last], list![TLX_SHAPE_FRICTION => friction]);
        let status = unsafe {
            tlx_bodies_create(
                sim.0,
                2,
                0,
                poses.as_ptr(),
                null(),
                0,
                UNIT_BOX.as_ptr(),
                3,
                shape.as_ptr(),
                2,
                bodies.as_mut_ptr(),
            )
        };
        assert_eq!((status, bodies, sim.snapshot()), (TLX_ERROR_RANGE, [0; 2], before.clone()));
    }
}

#[test]
fn pushing_back_what_was_pulled_changes_no_bit_in_any_form_awake_or_asleep() {
    let sim = Sim::new(&[]);
    let bodies = heap(&sim);
    let (w, ids, count) = (sim.0, bodies.as_ptr(), bodies.len() as u32);
    let (mut doubles, mut floats) = (vec![0.0; 4 * bodies.len()], vec![0.0; 4 * bodies.len()]);
    for (steps, awake) in [(10, 150), (30, 150), (600, 0)] {
        sim.run(steps);
        assert_eq!(sim.list(TLX_LIST_AWAKE_BODIES, 0).len(), awake);
        let before = sim.snapshot();
        for format in [TLX_POSE_ANGLE, TLX_POSE_COS_SIN] {
            ok!(tlx_bodies_pull_poses(w, ids, count, format, doubles.as_mut_ptr(), null_mut()));
            ok!(tlx_bodies_push_poses(w, ids, count, format, doubles.as_ptr(), null_mut()));
            ok!(tlx_bodies_pull_poses_f32(w, ids, count, format, floats.as_mut_ptr(), null_mut()));
            ok!(tlx_bodies_push_poses_f32(w, ids, count, format, floats.as_ptr(), null_mut()));
        }
        ok!(tlx_bodies_pull_velocities(w, ids, count, floats.as_mut_ptr(), null_mut()));
        ok!(tlx_bodies_push_velocities(w, ids, count, floats.as_ptr(), null_mut()));
        assert!(sim.snapshot() == before);
    }
}

#[test]
fn stale_handles_are_skipped_and_counted() {
    let sim = Sim::new(&[]);
    let (w, ids) = (sim.0, [sim.unit_box(1.0, 2.0), sim.unit_box(3.0, 4.0), 0, sim.unit_box(5.0, 6.0)]);
    assert_eq!(result(|skipped| unsafe { tlx_bodies_destroy(w, [ids[1]; 2].as_ptr(), 2, skipped) }), 1);
    let (mut poses, mut velocities, mut heights) = ([[9.0; 3]; 4], [[9.0_f32; 3]; 4], [9.0; 4]);
    let skipped = [
        result(|n| unsafe { tlx_bodies_pull_poses(w, ids.as_ptr(), 4, TLX_POSE_ANGLE, poses.as_mut_ptr().cast(), n) }),
        result(|n| unsafe { tlx_bodies_pull_velocities(w, ids.as_ptr(), 4, velocities.as_mut_ptr().cast(), n) }),
        result(|n| unsafe { tlx_get_many(w, ids.as_ptr(), 4, TLX_BODY_Y, heights.as_mut_ptr(), n) }),
        result(|n| unsafe { tlx_bodies_push_poses_f32(w, ids.as_ptr(), 4, TLX_POSE_ANGLE, [0.5; 12].as_ptr(), n) }),
    ];
    assert_eq!((skipped, sim.misuse()), ([2; 4], 9));
    assert_eq!(poses, [[1.0, 2.0, 0.0], [9.0; 3], [9.0; 3], [5.0, 6.0, 0.0]]);
    assert_eq!((velocities, heights), ([[0.0; 3], [9.0; 3], [9.0; 3], [0.0; 3]], [2.0, 9.0, 9.0, 6.0]));
    assert_eq!((sim.get(ids[3], TLX_BODY_X), sim.get(ids[0], TLX_BODY_Y)), (0.5, 0.5));
    assert_near(sim.get(ids[3], TLX_BODY_ANGLE), 0.5, 1e-7);
}

#[test]
fn a_kinematic_body_reaches_its_target_in_one_step() {
    let sim = Sim::new(&[]);
    let body = sim.body(&list![TLX_BODY_TYPE => TLX_KINEMATIC]);
    ok!(tlx_bodies_push_targets_f32(sim.0, &body, 1, TLX_POSE_ANGLE, [0.5, -0.25, 0.1].as_ptr(), DT, null_mut()));
    sim.run(1);
    for (key, expected) in [(TLX_BODY_X, 0.5), (TLX_BODY_Y, -0.25), (TLX_BODY_ANGLE, 0.1), (TLX_BODY_VELOCITY_X, 30.0)]
    {
        assert_near(sim.get(body, key), expected, 1e-4);
    }
}

#[test]
fn a_pulled_angle_is_within_its_stated_error() {
    for radians in (-20_000..=20_000).map(|step| f64::from(step) * PI / 20_001.0) {
        let rotation = Rotation::from_angle(radians as f32);
        #[allow(clippy::disallowed_methods, reason = "it is the oracle, and its last bit does not matter")]
        let exact = f64::from(rotation.sin).atan2(rotation.cos.into());
        assert_near(trig::angle(rotation).into(), exact, 3e-7);
    }
}

#[test]
fn the_clock_draws_a_step_behind_the_time_that_has_passed() {
    let sim = Sim::new(&list![TLX_WORLD_GRAVITY_Y => 0]);
    let (puck, mut pose) = (sim.body(&list![TLX_BODY_VELOCITY_X => 1]), [0.0; 3]);
    ok!(tlx_clock_reset(sim.0, 0.01, 4, 8));
    assert_eq!(result(|due| unsafe { tlx_clock_add_time(sim.0, 0.025, due) }), 2);
    (0..3).for_each(|_| ok!(tlx_clock_step(sim.0)));
    let fraction =
        result(|share| unsafe { tlx_clock_pull_poses(sim.0, &puck, 1, 0, pose.as_mut_ptr(), share, null_mut()) });
    assert_near(fraction.into(), 0.5, 1e-5);
    assert_near(pose[0], 0.015, 1e-6);
}
