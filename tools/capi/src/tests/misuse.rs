use super::*;
use crate::{body_edit::*, bulk::*, draw::*, joint::*, joint_key::*, pool::*, query::*, settings::*};

/// Checks that each call gives its status, counts as one misuse, and leaves the world's snapshot as it was before.
macro_rules! refused {
    ($sim:ident, $before:ident; $($status:ident: $call:expr;)+) => {$(
        let count = $sim.misuse();
        #[allow(unused_unsafe)]
        let status = unsafe { $call };
        assert_eq!((status, $sim.misuse()), ($status, count + 1), "{}", stringify!($call));
        assert!($sim.snapshot() == $before, "{}", stringify!($call));
    )+};
}
pub(super) use refused;

#[test]
fn each_misuse_is_refused_changes_nothing_and_counts_once() {
    let sim = Sim::new(&[]);
    let (w, body, gone) = (sim.0, sim.tower(2)[0], sim.unit_box(9.0, 9.0));
    ok!(tlx_body_destroy(w, gone));
    sim.run(5);
    let (mut id, mut number, mut total, nan) = (7, 7.0, 7, f64::NAN);
    let (id, number, total) = (&raw mut id, &raw mut number, &raw mut total);
    let create = |options: &[f64]| unsafe { tlx_body_create(w, options.as_ptr(), options.len() as u32, id) };
    let shape = |form: &[f32]| unsafe { tlx_shape_create(w, body, form.as_ptr(), form.len() as u32, null(), 0, id) };
    let hinge = |options: &[f64]| unsafe {
        tlx_joint_create(w, TLX_REVOLUTE, tlx_world_ground(w), body, options.as_ptr(), options.len() as u32, id)
    };
    let (before, second_is_bad) = (sim.snapshot(), [5.0, 5.0, 0.0, 5.0, 5.0, nan]);
    refused! {
        sim, before;
        TLX_ERROR_STALE: tlx_body_destroy(w, gone);
        TLX_ERROR_STALE: tlx_body_apply_torque(w, 0, 1.0);
        TLX_ERROR_STALE: tlx_get(w, u64::MAX, TLX_SHAPE_FRICTION, number);
        TLX_ERROR_STALE: tlx_joint_create(w, TLX_WELD, body, gone, null(), 0, id);
        TLX_ERROR_NULL: tlx_body_create(w, null(), 0, null_mut());
        TLX_ERROR_NULL: tlx_body_create(w, null(), 2, id);
        TLX_ERROR_NULL: tlx_body_create(w, null(), 0, id.byte_add(1));
        TLX_ERROR_NULL: tlx_bodies_push_velocities(w, &body, 1, null(), total);
        TLX_ERROR_NULL: tlx_list(w, TLX_LIST_BODIES, 0, null_mut(), 4, total);
        TLX_ERROR_NULL: tlx_snapshot_load(w, null(), 100);
        TLX_ERROR_RANGE: tlx_world_step(w, f32::NAN, 4);
        TLX_ERROR_RANGE: tlx_world_step(w, DT, 0);
        TLX_ERROR_RANGE: tlx_set(w, 0, TLX_WORLD_WORKERS, -1.0);
        TLX_ERROR_RANGE: tlx_set(w, 0, TLX_WORLD_WORKERS, 0.0);
        TLX_ERROR_RANGE: tlx_set(w, 0, TLX_WORLD_WORKERS, 1000.0);
        TLX_ERROR_RANGE: tlx_set(w, body, TLX_BODY_DOMINANCE, 0.5);
        TLX_ERROR_RANGE: tlx_set(w, body, TLX_BODY_GRAVITY_SCALE, 1e300);
        TLX_ERROR_RANGE: tlx_body_set_pose(w, body, 0.0, 0.0, f32::INFINITY);
        TLX_ERROR_RANGE: tlx_body_velocity_at(w, body, nan, 0.0, number.cast());
        TLX_ERROR_RANGE: tlx_cast_ray_any(w, nan, 0.0, 1.0, 0.0, null(), 0, total);
        TLX_ERROR_RANGE: tlx_bodies_push_poses(w, [body; 2].as_ptr(), 2, 0, second_is_bad.as_ptr(), total);
        TLX_ERROR_RANGE: create(&list![TLX_BODY_X => nan]);
        TLX_ERROR_RANGE: create(&list![TLX_BODY_USER_DATA => 1e10]);
        TLX_ERROR_RANGE: shape(&[TLX_CIRCLE as f32, f32::NAN]);
        TLX_ERROR_UNKNOWN: create(&list![TLX_BODY_TYPE => 3]);
        TLX_ERROR_UNKNOWN: create(&list![TLX_BODY_BULLET => 2]);
        TLX_ERROR_UNKNOWN: create(&list![TLX_SHAPE_FRICTION => 1]);
        TLX_ERROR_UNKNOWN: create(&list![nan => 1]);
        TLX_ERROR_UNKNOWN: create(&list![TLX_BODY_USER_DATA + TLX_HIGH_HALF => 1]);
        TLX_ERROR_UNKNOWN: shape(&[0.5, 0.5]);
        TLX_ERROR_UNKNOWN: hinge(&list![TLX_JOINT_RATIO => 2]);
        TLX_ERROR_UNKNOWN: tlx_joint_create(w, 99, body, body, null(), 0, id);
        TLX_ERROR_UNKNOWN: tlx_get(w, body, TLX_BODY_USER_DATA, number);
        TLX_ERROR_UNKNOWN: tlx_set(w, body, TLX_BODY_MASS, 2.0);
        TLX_ERROR_UNKNOWN: tlx_set_bits(w, body, TLX_BODY_X, 2);
        TLX_ERROR_UNKNOWN: tlx_bodies_pull_poses(w, &body, 1, 2, number, total);
        TLX_ERROR_UNKNOWN: tlx_world_draw(w, 1 << 30, null_mut(), null_mut(), 0, total);
        TLX_ERROR_INVALID: create(&[f64::from(TLX_BODY_X)]);
        TLX_ERROR_INVALID: shape(&[TLX_BOX as f32, 1.0]);
        TLX_ERROR_INVALID: hinge(&list![TLX_JOINT_LINEAR_MOTOR_X => 2]);
        TLX_ERROR_INVALID: tlx_body_destroy(w, tlx_world_ground(w));
        TLX_ERROR_DEGENERATE: shape(&[TLX_POLYGON as f32, 0.0, 0.0, 0.0, 1.0, 1.0, 2.0, 2.0]);
    }
    assert_eq!(unsafe { (*id, *number, *total) }, (7, 7.0, 7), "a refused call writes no result");
}

#[test]
fn numbers_of_eight_bytes_need_only_be_aligned_to_four() {
    #[repr(C, align(8))]
    struct Stack(u32, [[u8; 8]; 6]);
    let (sim, mut stack) = (Sim::new(&[]), Stack(0, [[0; 8]; 6]));
    stack.1[..2].copy_from_slice(&list![TLX_BODY_Y => 4].map(f64::to_ne_bytes));
    let slots = stack.1.as_mut_ptr();
    let (options, body, pose) =
        (slots.cast(), slots.wrapping_add(2).cast::<u64>(), slots.wrapping_add(3).cast::<f64>());
    assert!(!body.is_aligned() || align_of::<u64>() == 4);
    ok!(tlx_body_create(sim.0, options, 2, body));
    ok!(tlx_bodies_pull_poses(sim.0, body, 1, TLX_POSE_ANGLE, pose, null_mut()));
    ok!(tlx_bodies_push_poses(sim.0, body, 1, TLX_POSE_ANGLE, pose, null_mut()));
    ok!(tlx_get_many(sim.0, body, 1, TLX_BODY_GRAVITY_SCALE, pose, null_mut()));
    assert_eq!(([3, 4, 5].map(|slot| f64::from_ne_bytes(stack.1[slot])), sim.misuse()), ([1.0, 4.0, 0.0], 0));
}

#[test]
fn corrupt_bytes_are_a_format_error_and_not_misuse() {
    let sim = Sim::new(&[]);
    sim.tower(2);
    let (whole, mut flipped) = (sim.snapshot(), sim.snapshot());
    flipped[whole.len() / 2] ^= 1;
    let cases: [(&[u8], _); 3] = [(&flipped, "corrupt"), (&whole[..whole.len() - 3], "cut"), (&[7; 64], "not a Talux")];
    for (bytes, cause) in cases {
        assert_eq!(unsafe { tlx_snapshot_load(sim.0, bytes.as_ptr(), bytes.len() as u64) }, TLX_ERROR_FORMAT);
        assert!(sim.last_error().contains(cause), "{}", sim.last_error());
    }
    assert_eq!(
        unsafe { crate::journal::tlx_replay_begin(sim.0, whole.as_ptr(), whole.len() as u64) },
        TLX_ERROR_FORMAT
    );
    assert_eq!((sim.misuse(), sim.snapshot()), (0, whole));
}

#[test]
fn only_this_abi_or_an_older_minor_version_is_accepted() {
    for version in [0, TLX_ABI_VERSION + 1, TLX_ABI_VERSION + (1 << 16), TLX_ABI_VERSION - (1 << 16), u32::MAX] {
        let mut world = 0;
        assert_eq!((unsafe { tlx_world_create(version, null(), 0, &mut world) }, world), (TLX_ERROR_VERSION, 0));
    }
    drop(Sim(result(|world| unsafe { tlx_world_create(tlx_abi_version() & !0xffff, null(), 0, world) })));
}

#[test]
fn a_back_end_is_accepted_exactly_if_it_is_said_to_be_supported() {
    for backend in 0..=BACKENDS.len() as u32 {
        let (options, mut world) = (list![TLX_WORLD_BACKEND => backend], 0);
        let status = unsafe { tlx_world_create(TLX_ABI_VERSION, options.as_ptr(), 2, &mut world) };
        assert_eq!(status == TLX_OK, tlx_backend_supported(backend) == 1);
        if status == TLX_OK {
            let running = Sim(world).get(0, TLX_WORLD_BACKEND);
            assert!(running == f64::from(backend) || backend == TLX_BACKEND_AUTO && running > 0.0);
        }
    }
}

#[test]
fn a_null_handle_or_one_of_another_kind_is_not_a_world_or_a_pool() {
    let (sim, pool) =
        (Sim::new(&[]), result(|pool| unsafe { tlx_pool_create(list![TLX_POOL_THREADS => 1].as_ptr(), 2, pool) }));
    unsafe {
        assert_eq!([0, pool].map(|world| tlx_world_step(world, DT, 4)), [TLX_ERROR_NULL; 2]);
        assert_eq!([tlx_world_destroy(0), tlx_pool_destroy(0), tlx_pool_destroy(sim.0)], [TLX_ERROR_NULL; 3]);
    }
    ok!(tlx_pool_destroy(pool));
}

#[test]
fn a_panic_stays_inside_and_a_writers_closes_its_world() {
    let sim = Sim::new(&[]);
    unsafe {
        assert_eq!(crate::world::read(sim.0, |_| panic!("on purpose")), TLX_ERROR_PANIC);
        sim.run(1);
        assert_eq!(write(sim.0, |_| panic!("on purpose")), TLX_ERROR_PANIC);
        assert_eq!(tlx_world_step(sim.0, DT, 4), TLX_ERROR_PANIC);
    }
    assert_eq!(sim.misuse(), 0);
}

#[test]
fn the_last_error_names_the_cause_and_is_cut_at_a_whole_character() {
    let sim = Sim::new(&[]);
    assert_eq!(sim.last_error(), "");
    unsafe { tlx_body_set_pose(sim.0, sim.body(&[]), 0.0, 0.0, f32::NAN) };
    let whole = sim.last_error();
    assert!(whole.contains("cos² + sin² is NaN"), "{whole}");
    for capacity in 1..=whole.len() {
        let (mut text, mut total) = (vec![1_u8; capacity], 0);
        let status = unsafe { tlx_world_last_error(sim.0, text.as_mut_ptr().cast(), capacity as u64, &mut total) };
        assert_eq!((status, total), (TLX_INCOMPLETE, whole.len() as u64 + 1));
        assert!(whole.starts_with(CStr::from_bytes_until_nul(&text).unwrap().to_str().unwrap()));
    }
}
