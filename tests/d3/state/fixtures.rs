//! Files that every later release must open, and the commands that write such files.

use std::fs;
use std::path::{Path, PathBuf};

use talux::Snapshot;

use super::*;
use crate::framing;

/// The tour's step at which the snapshot is taken.
const SAVED_AT: u64 = 30;
/// Enough for the journal to have every kind of edit but the rarest.
const RECORDED: u64 = 300;

fn in_project(path: impl AsRef<Path>) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn fixture(format: u8, kind: &str) -> PathBuf {
    in_project(format!("tests/fixtures/format-{format}-3d.{kind}"))
}

#[test]
fn the_files_of_each_format_open_whole_and_run() {
    for format in 2..=World::new().snapshot().as_bytes()[8] {
        let mut world = World::new();
        world.load(&Snapshot::read(fixture(format, "snapshot")).unwrap()).unwrap();
        assert!(world.steps() == SAVED_AT && world.contacts().count() > 0 && world.joints().count() > 0);
        crate::rig::run(&mut world, 60);
        // The tour's cube, which has lain at rest from the start.
        let cube = world.bodies().find(|body| (body.position().x + 20.0).abs() < 0.01).unwrap();
        assert!((cube.position().y - 0.5).abs() < 0.01 && !cube.is_awake());

        let mut replay = Replay::new(Journal::read(fixture(format, "journal")).unwrap(), world).unwrap();
        while replay.step().unwrap() {}
        assert_eq!((replay.world().steps(), replay.journal().is_cut()), (RECORDED, false));
    }
}

#[test]
#[ignore = "writes the fixtures of the present format, which must not change once it is released"]
fn write_fixtures() {
    let snapshot = toured(SAVED_AT).snapshot();
    let format = snapshot.as_bytes()[8];
    snapshot.write(fixture(format, "snapshot")).unwrap();
    fs::write(fixture(format, "journal"), recorded(&mut toured(0), RECORDED)).unwrap();
}

#[test]
#[ignore = "for a release: between releases, results may change freely"]
fn the_physics_that_a_journal_names_is_this_one() {
    let (expected, named) = (toured(600).hash(), &framing::frames(&recorded(&mut World::new(), 0))[0].1);
    assert!(*named == expected.to_le_bytes(), "set PHYSICS in src/d3/world/saving.rs to {expected:#018x}");
}

#[test]
#[ignore = "writes the first inputs of the fuzz targets"]
fn write_fuzz_seeds() {
    let write = |target: &str, name: &str, bytes: &[u8]| {
        let folder = in_project("fuzz/corpus").join(target);
        fs::create_dir_all(&folder).and_then(|()| fs::write(folder.join(name), bytes)).unwrap();
    };
    write("snapshot_3d", "tour", toured(SAVED_AT).snapshot().as_bytes());
    write("journal_3d", "tour", &recorded(&mut toured(0), 8));
    // The tour's edits, a few at a time, in a world that starts empty and so is small.
    let mut world = World::new();
    for part in 0..40 {
        write("journal_3d", &format!("edits-{part}"), &recorded(&mut world, 4));
        write("snapshot_3d", &format!("edits-{part}"), world.snapshot().as_bytes());
    }
}
