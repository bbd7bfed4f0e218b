use super::*;
use crate::d3::{body_edit::*, joint_edit::*};
use crate::tests::header::functions;

#[test]
fn each_misuse_is_refused_changes_nothing_and_counts_once() {
    let (sim, flat) = (Sim::new3(&[]), Sim::new(&[]));
    let (w, body, gone) = (sim.0, sim.cube(0.0, 0.5, 0.0), sim.cube(9.0, 9.0, 9.0));
    ok!(tlx_body_destroy(w, gone));
    let hinge = sim.joint3(TLX_REVOLUTE, [sim.ground(), body], &[]);
    let (mut id, mut numbers, before) = (7, [7.0; 8], sim.snapshot());
    let (id, numbers) = (&raw mut id, numbers.as_mut_ptr());
    let create = |options: &[f64]| unsafe { tlx3_body_create(w, options.as_ptr(), options.len() as u32, id) };
    let shape = |form: &[f32]| unsafe { tlx3_shape_create(w, body, form.as_ptr(), form.len() as u32, null(), 0, id) };
    let joint = |kind, options: &[f64]| unsafe {
        tlx3_joint_create(w, kind, sim.ground(), body, options.as_ptr(), options.len() as u32, id)
    };
    let second_is_bad = [at(5.0, 5.0, 5.0), [0.0; 7]];
    crate::tests::misuse::refused! {
        sim, before;
        TLX_ERROR_INVALID: tlx_body_create(w, null(), 0, id);
        TLX_ERROR_INVALID: crate::bulk::tlx_bodies_pull_poses(w, &body, 1, 0, numbers, null_mut());
        TLX_ERROR_INVALID: tlx_world_diff(w, flat.0, null_mut(), 0, id);
        TLX_ERROR_INVALID: shape(&[]);
        TLX_ERROR_INVALID: shape(&form![TLX3_BOX, 1, 1]);
        TLX_ERROR_INVALID: shape(&form![TLX3_HULL, 4e9, 0, 0, 0]);
        TLX_ERROR_INVALID: joint(TLX_WELD, &list![TLX3_JOINT_CONE => 1]);
        TLX_ERROR_INVALID: tlx_set(w, hinge, TLX3_ALONG_X + TLX_JOINT_LOWER, -1.0);
        TLX_ERROR_INVALID: tlx_set(w, hinge, TLX_JOINT_SPRING_DAMPING, 1.0);
        TLX_ERROR_STALE: tlx3_body_apply_torque(w, gone, 1.0, 0.0, 0.0);
        TLX_ERROR_STALE: tlx_get(w, u64::MAX, TLX3_JOINT_SWING, numbers);
        TLX_ERROR_NULL: tlx3_body_set_pose(w, body, null());
        TLX_ERROR_NULL: tlx3_cast_ray(w, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, null(), 0, null_mut(), numbers);
        TLX_ERROR_NULL: tlx3_mesh_create(w, null(), 3, [0, 1, 2].as_ptr(), 1, id);
        TLX_ERROR_NULL: shape(&shared(0));
        TLX_ERROR_NULL: shape(&shared(w));
        TLX_ERROR_RANGE: create(&list![TLX3_BODY_ROTATION_X => 1]);
        TLX_ERROR_RANGE: shape(&form![TLX3_HULL, -1]);
        TLX_ERROR_RANGE: tlx3_body_velocity_at(w, body, 0.0, 0.0, f64::NAN, numbers.cast());
        TLX_ERROR_RANGE: tlx3_bodies_push_poses(w, [body; 2].as_ptr(), 2, second_is_bad.as_ptr().cast(), null_mut());
        TLX_ERROR_RANGE: tlx3_height_field_create(w, 1, 1, 1.0, 1.0, &0.0, null(), 0, id);
        TLX_ERROR_UNKNOWN: create(&list![TLX_BODY_ANGLE => 1]);
        TLX_ERROR_UNKNOWN: shape(&UNIT_BOX);
        TLX_ERROR_UNKNOWN: shape(&form![TLX3_SPHERE, 1, 0, 0, 0]);
        TLX_ERROR_UNKNOWN: joint(TLX_GEAR, &[]);
        TLX_ERROR_UNKNOWN: joint(TLX3_SIX_AXIS, &list![TLX3_ABOUT_Z + TLX3_ALONG_X + TLX_JOINT_LOWER => 0]);
        TLX_ERROR_UNKNOWN: tlx3_joint_set_axis_limits(w, hinge, 1, 0.0, 0.0);
        TLX_ERROR_UNKNOWN: tlx_list(w, TLX_LIST_PARTICLES, 0, null_mut(), 0, id.cast());
        TLX_ERROR_DEGENERATE: shape(&form![TLX3_HULL, 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0]);
    }
    assert_eq!(unsafe { (*id, *numbers) }, (7, 7.0), "a refused call writes no result");
}

#[test]
fn a_world_of_the_other_dimension_is_refused_by_name() {
    let (flat, solid) = (Sim::new(&[]), Sim::new3(&[]));
    let statuses =
        unsafe { [tlx3_body_create(flat.0, null(), 0, &mut 0), tlx_body_create(solid.0, null(), 0, &mut 0)] };
    assert_eq!(statuses, [TLX_ERROR_INVALID; 2]);
    assert!(flat.last_error().contains("the world is 2D") && solid.last_error().contains("the world is 3D"));
    for (sim, bytes) in [(&flat, solid.snapshot()), (&solid, flat.snapshot())] {
        assert_eq!(unsafe { tlx_snapshot_load(sim.0, bytes.as_ptr(), bytes.len() as u64) }, TLX_ERROR_FORMAT);
    }
}

#[test]
fn every_2d_call_serves_3d_or_has_a_twin_or_is_known_to_lack_one() {
    let lacking = ["water", "particle", "wind", "chain", "one_way", "drop_through", "draw", "_impulses"];
    let name = |head: &'static str| head.rsplit([' ', '*']).next().unwrap();
    for (comment, head, _) in functions().filter(|(.., arguments)| arguments.contains(&"tlx_world world")) {
        let twin = name(head).replace("tlx_", "tlx3_");
        let has_twin = functions().any(|(_, head, _)| name(head) == twin);
        assert!(
            has_twin || comment.contains("Worlds: 2D or 3D.") || lacking.iter().any(|word| head.contains(word)),
            "{head}"
        );
    }
}
