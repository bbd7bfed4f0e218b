use std::fs;

use talux::{Backend, BodyDef, Error, Event, FileError, Geometry, Recording, Snapshot, World};
use talux_scenes::BuiltIn;

use crate::{assert_same, cramped, elsewhere, file_error, framing, tour, toured};

fn through_bytes(world: &World) -> Snapshot {
    Snapshot::from_bytes(world.snapshot().into_bytes()).unwrap()
}

#[test]
fn the_tour_reaches_every_kind_of_state() {
    let (mut world, mut kinds, mut most) = (toured(0), Vec::new(), [0; 3]);
    for _ in 0..300 {
        tour::advance(&mut world).unwrap();
        kinds.extend(world.events().map(|event: Event| format!("{event:?}").split('(').next().unwrap().to_owned()));
        let counters = world.counters();
        let now = [counters.crowded_contacts, counters.sensor_overlaps, counters.refined_bodies];
        most = std::array::from_fn(|index| most[index].max(now[index]));
    }
    for kind in ["ContactBegin", "ContactEnd", "Hit", "SensorBegin", "SensorEnd", "JointBreak", "Sleep", "Wake"] {
        assert!(kinds.iter().any(|seen| seen == kind), "no {kind}");
    }
    assert!(!most.contains(&0), "{most:?}");
}

/// So it is saved at step 0, in impacts, right after bodies are destroyed, with events pending, and while some sleep.
#[test]
fn a_world_that_is_reloaded_around_every_step_has_the_same_future() {
    let (mut original, mut copy) = (toured(0), toured(0));
    for step in 0..600 {
        for world in [&mut original, &mut copy] {
            tour::edit(world, &mut tour::Dice(!step)).unwrap();
        }
        let snapshot = through_bytes(&copy);
        if step % 2 == 0 {
            copy = World::new();
        }
        copy.load(&snapshot).unwrap_or_else(|error| panic!("at step {step}: {error}"));
        assert_eq!(copy.snapshot(), snapshot);
        assert_same(&original, &copy);
        for world in [&mut original, &mut copy] {
            tour::advance(world).unwrap();
        }
        assert_same(&original, &copy);
    }
    assert_eq!(original.create_body(BodyDef::dynamic()), copy.create_body(BodyDef::dynamic()));
}

#[test]
fn a_used_world_on_any_back_end_goes_on_alike() {
    let (snapshot, expected) = (through_bytes(&toured(70)), toured(160));
    for &backend in Backend::ALL.iter().filter(|backend| backend.is_supported()) {
        let mut world = elsewhere(backend);
        tour::build(&mut world).unwrap();
        (0..110).for_each(|_| tour::advance(&mut world).unwrap());
        world.load(&snapshot).unwrap();
        (70..160).for_each(|_| tour::advance(&mut world).unwrap());
        assert_same(&world, &expected);
    }
}

#[test]
fn capacities_are_part_of_the_state() {
    let (mut original, mut copy, mut dropped) = (cramped(0), World::new(), 0);
    for _ in 0..200 {
        copy.load(&through_bytes(&original)).unwrap();
        for world in [&mut original, &mut copy] {
            tour::advance(world).unwrap();
        }
        assert_same(&original, &copy);
        dropped += copy.counters().dropped_contacts;
    }
    assert!(dropped > 0);
}

#[test]
fn every_built_in_scene_goes_on_alike_on_another_back_end_and_worker_count() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(400).unwrap_or_else(|_| built_in.scene());
        let (before, after) = if scene.bodies.len() > 1000 { (25, 10) } else { (80, 40) };
        let advance = |world: &mut World, steps| (0..steps).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
        let (mut original, mut copy) = (scene.build(World::builder()).unwrap().0, elsewhere(Backend::Portable));
        advance(&mut original, before);
        copy.load(&through_bytes(&original)).unwrap_or_else(|error| panic!("{}: {error}", built_in.name));
        advance(&mut original, after);
        advance(&mut copy, after);
        assert_eq!(original.hash(), copy.hash(), "{}: {:?}", built_in.name, original.diff(&copy));
    }
}

#[test]
fn a_contact_begins_once_in_a_world_where_nothing_moves() {
    let mut world = World::builder().gravity([0.0, 0.0]).build().unwrap();
    for x in [0.0, 1.01] {
        let body = world.create_body(BodyDef::dynamic().position([x, 0.0])).unwrap();
        world.create_shape(body, Geometry::circle(0.5).unwrap()).unwrap();
    }
    (0..3).for_each(|_| world.step(1.0 / 60.0, 4).unwrap());
    assert_eq!(world.counters().contacts, 1);
    World::new().load(&world.snapshot()).unwrap();
}

#[test]
fn ids_outlive_a_load_and_stale_ones_stay_stale() {
    let mut world = World::new();
    let [gone, kept] = [1, 2].map(|number| world.create_body(BodyDef::dynamic().user_data(number)).unwrap());
    world.destroy_body(gone).unwrap();
    let mut copy = World::new();
    copy.load(&world.snapshot()).unwrap();
    assert_eq!(copy.body(kept).unwrap().user_data(), 2);
    let new = copy.create_body(BodyDef::dynamic()).unwrap();
    assert_eq!((new.slot(), copy.body(gone).err()), (gone.slot(), Some(Error::StaleId("body"))));
}

fn small_file() -> Vec<u8> {
    let mut world = World::new();
    let body = world.create_body(BodyDef::dynamic()).unwrap();
    world.create_shape(body, Geometry::circle(0.5).unwrap()).unwrap();
    world.snapshot().into_bytes()
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused_as_cut() {
    let file = small_file();
    for length in 0..file.len() {
        assert_eq!(file_error(Snapshot::from_bytes(&file[..length])), FileError::Cut, "{length}");
    }
}

#[test]
fn any_flipped_bit_is_refused_and_never_as_a_cut() {
    let file = small_file();
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        match (bit / 8, file_error(Snapshot::from_bytes(damaged))) {
            (..8, FileError::WrongKind("snapshot")) | (8..12, FileError::Newer(_)) | (8.., FileError::Corrupt(_)) => {}
            (byte, error) => panic!("byte {byte}: {error}"),
        }
    }
}

#[test]
fn other_files_are_refused_by_name() {
    let (mut newer, mut world) = (small_file(), World::new());
    newer[8] = 5;
    assert_eq!(file_error(Snapshot::from_bytes(newer)), FileError::Newer(5));
    world.start_recording(Recording::default()).unwrap();
    for other in [world.stop_recording().unwrap(), b"{}".to_vec()] {
        assert_eq!(file_error(Snapshot::from_bytes(other)), FileError::WrongKind("snapshot"));
    }
    let longer = [small_file(), vec![1]].concat();
    let unknown = framing::rewritten(&small_file(), |frames| frames.insert(0, (*b"WHAT", vec![0])));
    let repeated = framing::rewritten(&small_file(), |frames| frames.insert(0, frames[1].clone()));
    for corrupt in [longer, repeated] {
        assert!(matches!(file_error(Snapshot::from_bytes(corrupt)), FileError::Corrupt(_)));
    }
    assert!(matches!(file_error(world.load(&Snapshot::from_bytes(unknown).unwrap())), FileError::Corrupt(_)));
}

#[test]
fn a_refused_snapshot_leaves_the_world_as_it_was() {
    let file = framing::rewritten(toured(30).snapshot().as_bytes(), |frames| frames.retain(|(tag, _)| tag != b"SHAP"));
    let (mut world, mut untouched) = (toured(10), toured(10));
    assert!(matches!(file_error(world.load(&Snapshot::from_bytes(file).unwrap())), FileError::Corrupt(_)));
    for world in [&mut world, &mut untouched] {
        tour::advance(world).unwrap();
    }
    assert_same(&world, &untouched);
}

#[test]
fn an_attachment_travels_with_the_state_and_is_no_part_of_it() {
    let original = toured(5);
    let attached = original.snapshot().with_attachment(b"old").with_attachment(b"score: 12");
    let (read, mut copy) = (Snapshot::from_bytes(attached.as_bytes()).unwrap(), World::new());
    assert_eq!(read.attachment(), b"score: 12");
    copy.load(&read).unwrap();
    assert_same(&original, &copy);
    assert_eq!(read.with_attachment(&[]), original.snapshot());
}

#[test]
fn a_file_is_replaced_whole_and_nothing_is_left_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let (path, earlier) = (folder.path().join("save"), folder.path().join("earlier"));
    let [first, second] = [0, 5].map(|steps| toured(steps).snapshot());
    first.write(&path).unwrap();
    // A second name for the same file would show any writing in place.
    fs::hard_link(&path, &earlier).unwrap();
    second.write(&path).unwrap();
    assert_eq!((Snapshot::read(&earlier).unwrap(), Snapshot::read(&path).unwrap()), (first, second.clone()));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    let missing = folder.path().join("no/such");
    for error in [file_error(second.write(&missing)), file_error(Snapshot::read(&missing))] {
        assert!(
            matches!(&error, FileError::Io(std::io::ErrorKind::NotFound, text) if text.contains("such")),
            "{error}"
        );
    }
}
