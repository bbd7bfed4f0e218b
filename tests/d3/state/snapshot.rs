use talux::d3::*;
use talux::{FileError, Part, Snapshot};
use talux_scenes::d3::BuiltIn;

use super::*;
use crate::ledger::GLOBAL;
use crate::rig::*;

#[test]
fn a_world_that_is_loaded_before_every_step_does_as_one_that_never_is() {
    for seed in 0..3 {
        let (mut steady, mut restless) = (toured(0), if seed == 0 { elsewhere() } else { World::new() });
        for _ in 0..300 {
            let snapshot = steady.snapshot();
            restless.load(&snapshot).unwrap();
            assert_eq!(restless.snapshot(), snapshot, "{:?}", steady.diff(&restless));
            [&mut steady, &mut restless].into_iter().for_each(|world| tour::advance(world, seed).unwrap());
            assert_same(&steady, &restless);
        }
    }
}

#[test]
fn every_built_in_scene_resumes_and_replays_exactly() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(150).unwrap_or_else(|_| built_in.scene());
        let (mut world, _) = scene.build(World::builder()).unwrap();
        let run = |world: &mut World| (0..40).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
        world.start_recording(Recording::default()).unwrap();
        for _ in 0..3 {
            let mut resumed = elsewhere();
            resumed.load(&Snapshot::from_bytes(world.snapshot().into_bytes()).unwrap()).unwrap();
            [&mut world, &mut resumed].into_iter().for_each(run);
            assert_eq!(world.diff(&resumed), [], "{}", built_in.name);
        }
        let journal = Journal::from_bytes(world.stop_recording().unwrap()).unwrap();
        let mut replay = Replay::new(journal, World::new()).unwrap();
        while replay.step().unwrap() {}
        assert_eq!((replay.divergence(), replay.world().diff(&world)), (None, vec![]), "{}", built_in.name);
    }
}

#[test]
fn a_load_between_an_edit_and_its_step_keeps_forces_and_lost_ballast() {
    let mut world = floored(0.6);
    let light = add(&mut world, at(0.0, 0.5, 0.0).can_sleep(false), cube());
    add(&mut world, at(0.0, 1.5, 0.0), cube().density(1000.0));
    let top = add(&mut world, at(5.0, 9.0, 0.0).angular_velocity([1.0, 2.0, 3.0]), slab(0.2, 0.4, 0.8));
    for step in 0..60 {
        if step % 20 == 19 {
            world.body_mut(light).unwrap().set_velocity([0.01, 0.0, 0.0]).unwrap();
        }
        world.body_mut(top).unwrap().apply_torque([0.3, 0.0, 0.1]).unwrap();
        let mut copy = World::new();
        copy.load(&world.snapshot()).unwrap();
        [&mut world, &mut copy].into_iter().for_each(|world| run(world, 2));
        assert_same(&world, &copy);
    }
}

#[test]
fn each_kind_of_world_refuses_the_files_of_the_other_by_name() {
    let (mut flat, mut deep) = (talux::World::new(), toured(3));
    let (hashes, snapshots) = ((flat.hash(), deep.hash()), [flat.snapshot(), deep.snapshot().with_attachment(b"more")]);
    assert_eq!(snapshots.each_ref().map(Snapshot::dimensions), [2, 3]);
    flat.start_recording(Recording::default()).unwrap();
    let refusals = [
        (file_error(deep.load(&snapshots[0])), 2),
        (file_error(Journal::from_bytes(flat.stop_recording().unwrap())), 2),
        (file_error(flat.load(&snapshots[1])), 3),
        (file_error(talux::Journal::from_bytes(recorded(&mut deep, 0))), 3),
    ];
    for (error, dimensions) in refusals {
        assert!(matches!(error, FileError::WrongDimensions { file, .. } if file == dimensions), "{error}");
        assert!(error.to_string().contains(&format!("holds a {dimensions}D world")), "{error}");
    }
    assert_eq!((flat.hash(), deep.hash()), hashes);
}

#[test]
fn a_mesh_is_written_once_and_is_shared_again() {
    let mesh = hills();
    let [one, many] = [1, 50].map(|copies| with_meshes(copies, || mesh.clone()).snapshot());
    assert!(many.as_bytes().len() < 2 * one.as_bytes().len());
    // Meshes that are equal count as one, so the bytes do not tell how the world was built.
    assert_eq!(with_meshes(50, hills).snapshot(), many);

    // Meshes come from the global allocator, and the world's own memory here does not.
    let calls = |snapshot| {
        let mut world = World::builder().allocator(Arc::new(std::alloc::System)).build().unwrap();
        let (before, _) = GLOBAL.get();
        world.load(snapshot).unwrap();
        let calls = GLOBAL.get().0 - before;
        assert!(world.shapes().all(|shape| *shape.geometry() == mesh));
        calls
    };
    assert_eq!(calls(&many), calls(&one));
}

#[test]
fn a_difference_is_named_and_only_user_data_escapes_the_hash() {
    let [mut one, mut other] = [(); 2].map(|()| with_meshes(1, hills));
    let [body, _] = [&mut one, &mut other].map(|world| add(world, at(0.0, 5.0, 0.0), cube()));
    other.body_mut(body).unwrap().set_user_data(7).unwrap();
    assert_eq!((one.hash(), &*one.diff(&other)[0].field), (other.hash(), "body.traits.user_data"));
    other.body_mut(body).unwrap().set_angular_velocity([0.0, 0.0, 2.0]).unwrap();
    let shape = other.shapes().next().unwrap().id();
    other.shape_mut(shape).unwrap().set_geometry(terrain(16, |x, z| -0.01 * x * z)).unwrap();
    let found: Vec<_> = one.diff(&other).into_iter().map(|it| (it.part, it.slot, it.field)).collect();
    let expected = [
        (Part::Bodies, Some(body.slot()), "angular_velocity.z".to_owned()),
        (Part::Shapes, Some(shape.slot()), "shape.geometry.form.mesh.fingerprint".to_owned()),
    ];
    assert_eq!(found, expected);
    assert!([Part::Bodies, Part::Shapes].iter().all(|&part| one.hash_of(part) != other.hash_of(part)));
}
