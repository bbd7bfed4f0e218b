//! Files that every later release must open, and the commands that write such files.

use std::fs;
use std::path::{Path, PathBuf};

use talux::{Journal, Replay, Snapshot, World};

use crate::{cramped, framing, journal, tour, toured};

const FORMATS: [u8; 4] = [1, 2, 3, 4];
/// The tour's step at which the snapshot is taken.
const SAVED_AT: u64 = 30;
/// Enough for the journal to have every kind of edit but the rarest.
const RECORDED: u64 = 300;

fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn a_snapshot_of_each_format_opens_whole_and_runs() {
    FORMATS.into_iter().for_each(open_snapshot);
}

#[test]
fn a_journal_of_each_format_opens_whole_and_plays() {
    FORMATS.into_iter().for_each(open_journal);
}

fn open_snapshot(format: u8) {
    let snapshot = Snapshot::read(in_project(format!("tests/fixtures/format-{format}.snapshot"))).unwrap();
    let mut world = World::new();
    world.load(&snapshot).unwrap();
    assert_eq!(snapshot.attachment(), b"the tour");
    let counters = world.counters();
    assert!(![counters.contacts, counters.joints, counters.particles].contains(&0), "{counters:?}");
    assert_eq!((world.steps(), world.characters().count()), (SAVED_AT, 2));

    (0..60).for_each(|_| tour::advance(&mut world).unwrap());
    // The tour's cube, which has lain at rest from the start.
    let cube = world.bodies().find(|body| (body.position().x + 20.0).abs() < 0.01).unwrap();
    assert!((cube.position().y - 0.5).abs() < 0.01 && !cube.is_awake());
}

fn open_journal(format: u8) {
    let journal = Journal::read(in_project(format!("tests/fixtures/format-{format}.journal"))).unwrap();
    assert_eq!((journal.steps(), journal.is_cut()), (RECORDED, false));
    let mut replay = Replay::new(journal, World::new()).unwrap();
    let start = replay.world().steps();
    while replay.step().unwrap() {}
    assert_eq!(replay.world().steps(), start + RECORDED);
}

#[test]
#[ignore = "writes the fixtures of the present format, which must not change once it is released"]
fn write_fixtures() {
    let (snapshot, folder) = (cramped(SAVED_AT).snapshot().with_attachment(b"the tour"), in_project("tests/fixtures"));
    let format = snapshot.as_bytes()[8];
    fs::create_dir_all(&folder).unwrap();
    snapshot.write(folder.join(format!("format-{format}.snapshot"))).unwrap();
    fs::write(folder.join(format!("format-{format}.journal")), journal::recorded(RECORDED, 60)).unwrap();
}

#[test]
#[ignore = "for a release: between releases, results may change freely"]
fn the_physics_that_a_journal_names_is_this_one() {
    let (expected, named) = (toured(600).hash(), &framing::frames(&journal::recorded(0, 0))[0].1);
    assert!(*named == expected.to_le_bytes(), "set PHYSICS in src/d2/world/saving.rs to {expected:#018x}");
}

#[test]
#[ignore = "writes the first inputs of the fuzz targets"]
fn write_fuzz_seeds() {
    let write = |target: &str, name: &str, bytes: &[u8]| {
        let folder = in_project("fuzz/corpus").join(target);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), bytes)).unwrap();
    };
    for (name, scene) in crate::mutation::small_scenes() {
        let mut world = scene.build(World::builder()).unwrap().0;
        (0..40).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
        write("scene", name, scene.to_json().as_bytes());
        write("snapshot", name, world.snapshot().as_bytes());
    }
    write("snapshot", "tour", cramped(SAVED_AT).snapshot().as_bytes());
    write("journal", "tour", &journal::recorded(8, 4));
    // The tour's edits, a few at a time, in a world that starts empty and so is small.
    let mut world = World::new();
    for part in 0..40 {
        world.start_recording(Default::default()).unwrap();
        (0..4).for_each(|_| tour::advance(&mut world).unwrap());
        write("journal", &format!("edits-{part}"), &world.stop_recording().unwrap());
    }
}
