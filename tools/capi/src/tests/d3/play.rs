use super::*;
use crate::d3::{body_edit::*, character::*, event::*};
use crate::{character::*, checkpoint::*, clock::*, event::*, journal::*};

#[test]
fn impulses_and_forces_act_as_mechanics_says() {
    let sim = Sim::new3(&list![TLX_WORLD_GRAVITY_Y => 0]);
    let (w, cube, inertia) = (sim.0, sim.cube(0.0, 0.0, 0.0), form![4, 0, 0, 0, 4, 0, 0, 0, 4]);
    ok!(tlx3_body_set_mass(w, cube, 2.0, 0.0, 0.0, 0.0, inertia.as_ptr()));
    assert_eq!(result(|to: *mut [f32; 9]| unsafe { tlx3_body_inertia(w, cube, to.cast()) }), inertia);
    ok!(tlx3_body_set_velocity(w, cube, 1.0, 0.0, 0.0));
    ok!(tlx3_body_set_angular_velocity(w, cube, 0.0, 0.0, 1.0));
    ok!(tlx3_body_apply_impulse(w, cube, 0.0, 4.0, 0.0));
    ok!(tlx3_body_apply_impulse_at(w, cube, 0.0, 0.0, 6.0, 0.0, 2.0, 0.0));
    ok!(tlx3_body_apply_angular_impulse(w, cube, 0.0, 8.0, 0.0));
    let velocity =
        result(|to: *mut [f32; 6]| unsafe { tlx3_bodies_pull_velocities(w, &cube, 1, to.cast(), null_mut()) });
    assert_all_near(&velocity.map(f64::from), &[1.0, 2.0, 3.0, 3.0, 2.0, 1.0], 1e-5);
    let at_point = result(|to: *mut [f32; 3]| unsafe { tlx3_body_velocity_at(w, cube, 0.0, 0.0, 1.0, to.cast()) });
    assert_all_near(&at_point.map(f64::from), &[3.0, -1.0, 3.0], 1e-5);

    ok!(tlx3_body_apply_force(w, cube, 1.0, 0.0, 0.0));
    ok!(tlx3_body_apply_force_at(w, cube, 0.0, 0.0, 3.0, 0.0, 2.0, 0.0));
    ok!(tlx3_body_apply_torque(w, cube, 0.0, 0.0, 5.0));
    let keys = [TLX_BODY_FORCE_X, TLX3_BODY_FORCE_Z, TLX3_BODY_TORQUE_X, TLX3_BODY_TORQUE_Z];
    assert_eq!(keys.map(|key| sim.get(cube, key)), [1.0, 3.0, 6.0, 5.0]);

    // The blast sees one square metre of a cube of one kilogram.
    let target = sim.cube(50.0, 0.0, 2.0);
    ok!(tlx3_world_explode(w, 50.0, 0.0, 0.0, 3.0, 4.0, null(), 0));
    assert_near(sim.get(target, TLX3_BODY_VELOCITY_Z), 4.0, 1e-3);
}

#[test]
fn a_cube_falls_through_a_sensor_hits_the_floor_and_rests_its_weight_on_four_points() {
    let sim = Sim::new3(&[]);
    let (w, floor, cube) = (sim.0, sim.floor(), sim.cube(1.0, 2.3, 2.0));
    let sensor =
        sim.shape3(sim.ground(), &form![TLX3_SPHERE, 0.1, TLX3_TRANSLATED, 1, 1.5, 2], &list![TLX_SHAPE_SENSOR => 1]);
    let (shape, mut kinds, mut hits) = (sim.list(TLX_LIST_BODY_SHAPES, cube)[0], Vec::new(), Vec::new());
    ok!(tlx_set(w, shape, TLX_SHAPE_HIT_EVENTS, 1.0));
    for _ in 0..60 {
        sim.run(1);
        kinds.extend(
            sim.events().into_iter().filter(|event| event[1..] == [sensor, shape]).map(|event| event[0] as u32),
        );
        hits.extend(records::<2, 11>(|ids, numbers, room, total| unsafe {
            tlx3_world_hits(w, ids, numbers, room, total)
        }));
    }
    assert_eq!((kinds, hits.len(), hits[0].0), (vec![TLX_EVENT_SENSOR_BEGIN, TLX_EVENT_SENSOR_END], 1, [floor, shape]));
    assert_all_near(&hits[0].1[3..], &[0.0, 1.0, 0.0, 6.0, 6.0, 0.0, 0.0, 0.0], 0.4);

    let contacts = records::<6, 10>(|ids, numbers, room, total| unsafe {
        tlx3_contacts(w, TLX_CONTACTS_OF_BODY, cube, ids, numbers, room, total)
    });
    assert_eq!(contacts[0].0, [floor, shape, sim.ground(), cube, 4, NONE]);
    assert_all_near(&contacts[0].1, &[0.0, 1.0, 0.0, 0.0, 10.0, 0.0, 0.0, 0.0, 0.0, 10.0 / 60.0], 0.05);
    let points = records::<3, 8>(|ids, numbers, room, total| unsafe {
        tlx3_contact_points(w, TLX_CONTACTS_OF_WORLD, 0, ids, numbers, room, total)
    });
    let sums = [0, 2, 7].map(|index| points.iter().map(|point| point.1[index]).sum());
    assert_all_near(&sums, &[4.0, 8.0, 10.0], 0.05);
}

#[test]
fn bulk_calls_move_many_skip_the_stale_and_push_back_what_they_pulled_unchanged() {
    const COUNT: usize = 200;
    let (sim, count) = (Sim::new3(&list![TLX_WORLD_GRAVITY_Y => 0]), COUNT as u32);
    let (w, mut bodies, mut narrow) = (sim.0, [0; COUNT], [[7.0_f32; 7]; COUNT]);
    let mut poses: [_; COUNT] = std::array::from_fn(|index| at(0.1, 0.2, 3.1 * index as f64));
    ok!(tlx3_bodies_create(
        w,
        count,
        poses.as_ptr().cast(),
        null(),
        0,
        CUBE.as_ptr(),
        4,
        null(),
        0,
        bodies.as_mut_ptr()
    ));
    ok!(crate::bulk::tlx_bodies_destroy(w, &bodies[150], 1, null_mut()));
    let (ids, hash) = (bodies.as_ptr(), sim.hash());
    assert_eq!(
        result(|skipped| unsafe { tlx3_bodies_pull_poses_f32(w, ids, count, narrow.as_mut_ptr().cast(), skipped) }),
        1
    );
    assert_eq!((narrow[150], narrow[151]), ([7.0; 7], poses[151].map(|part| part as f32)));
    ok!(tlx3_bodies_push_poses_f32(w, ids, count, narrow.as_ptr().cast(), null_mut()));
    assert_eq!((sim.hash(), sim.misuse()), (hash, 2));

    poses.iter_mut().for_each(|pose| pose[0] = 1.1);
    ok!(tlx3_bodies_push_targets(w, ids, 100, poses.as_ptr().cast(), DT, null_mut()));
    ok!(tlx3_body_set_target_pose(w, bodies[100], poses[100].as_ptr(), DT));
    ok!(tlx3_bodies_push_velocities(w, &bodies[101], 1, form![60, 0, 0, 0, 0, 0].as_ptr(), null_mut()));
    ok!(tlx3_bodies_push_poses(w, &bodies[102], 1, poses[102].as_ptr(), null_mut()));
    ok!(tlx3_body_set_pose(w, bodies[103], poses[103].as_ptr()));
    ok!(tlx_clock_reset(w, DT, 4, 8));
    assert_eq!(result(|due| unsafe { tlx_clock_add_time(w, 1.25 * DT, due) }), 1);
    ok!(tlx_clock_step(w));
    let mut pulled = [[0.0; 7]; 104];
    ok!(tlx3_bodies_pull_poses(w, ids, 104, pulled.as_mut_ptr().cast(), null_mut()));
    assert_all_near(pulled.as_flattened(), poses[..104].as_flattened(), 1e-4);
    let fraction = result(|fraction| unsafe {
        tlx3_clock_pull_poses(w, ids, 1, pulled.as_mut_ptr().cast(), fraction, null_mut())
    });
    assert_all_near(&[fraction.into(), pulled[0][0]], &[0.25, 0.35], 1e-4);
}

#[test]
fn a_character_walks_into_a_wall_and_jumps() {
    let sim = Sim::new3(&[]);
    let (w, floor, wall) =
        (sim.0, sim.floor(), sim.shape3(sim.ground(), &form![TLX3_BOX, 5, 5, 1, TLX3_TRANSLATED, 0, 0, 3], &[]));
    let hero = result(|hero| unsafe {
        tlx3_character_create(w, 0.0, 0.0, 0.5, list![TLX_CHARACTER_RADIUS => 0.5].as_ptr(), 2, hero)
    });
    ok!(tlx3_character_walk(w, hero, 0.0, 0.0, 4.0));
    sim.run(30);
    assert_near(sim.get(hero, TLX3_CHARACTER_Z), 1.5, 0.03);
    let contacts = records::<5, 6>(|ids, numbers, room, total| unsafe {
        tlx3_character_contacts(w, hero, ids, numbers, room, total)
    });
    let surfaces: Vec<_> = contacts.iter().map(|(ids, _)| (ids[0], ids[4] as u32)).collect();
    assert_eq!(surfaces, [(floor, TLX_SURFACE_GROUND), (wall, TLX_SURFACE_WALL)]);
    assert_all_near(&contacts[1].1[2..], &[2.0, 0.0, 0.0, -1.0], 1e-3);
    ok!(tlx_character_jump(w, hero, 5.0));
    sim.run(30);
    assert_near(sim.get(hero, TLX_CHARACTER_Y), 1.25, 0.06);
    ok!(tlx3_character_set_up(w, hero, 0.0, 0.0, -2.0));
    ok!(tlx3_character_set_velocity(w, hero, 0.0, 0.0, -3.0));
    assert_eq!([TLX3_CHARACTER_UP_Z, TLX3_CHARACTER_VELOCITY_Z].map(|key| sim.get(hero, key)), [-1.0, -3.0]);
}

#[test]
fn snapshots_checkpoints_the_ring_and_a_journal_all_give_the_same_future() {
    let (sim, copy) = (Sim::new3(&[]), Sim::new3(&[]));
    let (w, _, top) = (sim.0, sim.floor(), [0.5, 1.5, 2.5].map(|y| sim.cube(0.0, y, 0.0))[2]);
    ok!(tlx_world_stabilize(w, DT, 4));
    let future = |sim: &Sim| {
        ok!(tlx3_body_apply_impulse(sim.0, top, 3.0, 0.0, 1.0));
        sim.run(10);
        sim.hash()
    };
    let (snapshot, checkpoint) = (sim.snapshot(), result(|checkpoint| unsafe { tlx_checkpoint_create(w, checkpoint) }));
    let (before, step) = (sim.hash(), sim.get_bits(0, TLX_WORLD_STEPS));
    ok!(tlx_ring_reset(w, 2));
    ok!(tlx_ring_save(w));
    ok!(tlx_journal_start(w, 1, b"mine".as_ptr(), 4));
    let expected = future(&sim);
    assert_ne!(expected, before);
    ok!(tlx_journal_stop(w));
    let journal = all_bytes(|bytes, room, total| unsafe { tlx_journal_drain(w, bytes, room, total) });
    let size = journal.len() as u64;
    assert_eq!(
        all_bytes(|to, room, total| unsafe { tlx_journal_attachment(journal.as_ptr(), size, to, room, total) }),
        b"mine"
    );

    ok!(tlx_checkpoint_restore(w, checkpoint));
    assert_eq!(future(&sim), expected);
    ok!(tlx_ring_rewind(w, step));
    assert_eq!(future(&sim), expected);
    ok!(tlx_snapshot_load(copy.0, snapshot.as_ptr(), snapshot.len() as u64));
    assert_eq!(future(&copy), expected);
    ok!(tlx_replay_begin(copy.0, journal.as_ptr(), size));
    assert_eq!(copy.hash(), before);
    while result(|played| unsafe { tlx_replay_step(copy.0, played) }) == 1 {}
    ok!(tlx_replay_end(copy.0));
    assert_eq!(all_bytes(|text, room, total| unsafe { tlx_world_diff(w, copy.0, text.cast(), room, total) }), [0]);
}

/// The hash after a floor of cubes, which is large enough for a step to share, has stood for a while.
fn play(sim: &Sim) -> u64 {
    let poses: Vec<_> = (0..1600).map(|i| at(f64::from(i % 40) * 1.1, 0.5, f64::from(i / 40) * 1.1)).collect();
    let mut bodies = vec![0; poses.len()];
    sim.floor();
    ok!(tlx3_bodies_create(
        sim.0,
        1600,
        poses.as_ptr().cast(),
        null(),
        0,
        CUBE.as_ptr(),
        4,
        null(),
        0,
        bodies.as_mut_ptr()
    ));
    sim.run(3);
    sim.hash()
}

#[test]
fn a_pool_and_the_hosts_threads_and_memory_give_the_same_bits() {
    use crate::tests::hooks::{Host, pool};
    use std::sync::atomic::Ordering::Relaxed;
    let (expected, host, workers) = (play(&Sim::new3(&[])), Host::default(), list![TLX_WORLD_WORKERS => 2]);
    let sim = host.try_create(tlx3_world_create_hosted, &workers).unwrap();
    assert_eq!(play(&sim), expected);
    assert!(host.groups.load(Relaxed) > 0 && host.bytes.load(Relaxed) > 0);
    drop(sim);
    assert_eq!(host.bytes.load(Relaxed), 0);

    let pool = pool(&list![crate::pool::TLX_POOL_THREADS => 1]);
    assert_eq!(play(&Sim::new3(&[&workers[..], &bits(TLX_WORLD_POOL, pool)].concat())), expected);
    ok!(crate::pool::tlx_pool_destroy(pool));
}
