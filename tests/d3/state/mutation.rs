//! Files that are wrong, with checksums that are right.

use talux::Snapshot;
use talux_scenes::d3::BuiltIn;

use super::*;
use crate::damage::{mutated, with_seeds};
use crate::{exercise, framing};

#[test]
fn a_mutated_snapshot_is_refused_or_runs() {
    let files = [3, 90].map(|steps| toured(steps).snapshot().into_bytes());
    with_seeds(700, |dice| exercise::snapshot(&mutated(&files[dice.below(2)], dice)));
}

#[test]
fn a_mutated_snapshot_of_ragdolls_a_car_or_a_character_is_refused_or_runs() {
    let files = ["ragdolls-3d", "car-3d", "walker-3d"].map(|name| {
        let built_in = BuiltIn::named(name).unwrap();
        let (mut world, _) = built_in.scaled(12).unwrap_or_else(|_| built_in.scene()).build(World::builder()).unwrap();
        crate::rig::run(&mut world, 60);
        world.snapshot().into_bytes()
    });
    with_seeds(150, |dice| exercise::snapshot(&mutated(&files[dice.below(3)], dice)));
}

#[test]
fn a_mutated_journal_is_refused_or_plays() {
    let file = recorded(&mut toured(20), 8);
    with_seeds(150, |dice| exercise::journal(&mutated(&file, dice)));
}

/// Manifolds and warm starts have no bound but to be finite, so a file can make a step overflow. That must stay a matter
/// of numbers.
#[test]
fn the_greatest_number_in_any_field_of_every_contact_breaks_nothing() {
    let world = toured(60);
    let (file, counters) = (world.snapshot().into_bytes(), world.counters());
    let frames = framing::frames(&file);
    let index = frames.iter().position(|(tag, _)| tag == b"CONT").unwrap();
    let size = frames[index].1.len() / (counters.contacts + counters.sensor_overlaps);
    // After its shapes and its colour, a record has only floats. An overlap's colour is 33, and it must stay blank.
    let accepted = (9..size).step_by(4).flat_map(|at| [(at, f32::MAX), (at, f32::MIN)]).filter(|&(at, number)| {
        exercise::snapshot(&framing::rewritten(&file, |frames| {
            let records = frames[index].1.chunks_mut(size).filter(|record| record[8] != 33);
            records.for_each(|record| record[at..at + 4].copy_from_slice(&number.to_le_bytes()));
        }))
    });
    assert!(accepted.count() > 40);
}

#[test]
fn shared_data_that_is_missing_or_cut_is_refused_with_its_cause() {
    let file = with_meshes(1, hills).snapshot().into_bytes();
    type Change = fn(&mut Vec<u8>);
    let cases: [(Change, &str); 3] = [
        (|data| data.clear(), "shared data that is missing"),
        (|data| data.truncate(100), "runs past the end"),
        // The count of triangles, which must not be trusted with memory.
        (|data| data[8..12].fill(0xff), "ends in the middle"),
    ];
    for (change, cause) in cases {
        let changed = framing::rewritten(&file, |frames| {
            change(&mut frames.iter_mut().find(|(tag, _)| tag == b"DATA").unwrap().1);
        });
        let error = file_error(World::new().load(&Snapshot::from_bytes(changed).unwrap()));
        assert!(matches!(&error, FileError::Corrupt(text) if text.contains(cause)), "{error}, and not {cause}");
    }
}

#[test]
fn memory_is_bounded_by_the_size_of_the_file() {
    // Nothing is smaller in a file, for what it takes in memory, than a slot that has retired.
    let (retired, file) = ((u32::MAX - 1).to_le_bytes().repeat(20_000), toured(0).snapshot().into_bytes());
    for tag in [b"BODY", b"SHAP", b"JOIN"] {
        let file = framing::rewritten(&file, |frames| {
            frames.iter_mut().find(|(own, _)| own == tag).unwrap().1.extend(&retired);
        });
        let mut world = World::new();
        world.load(&Snapshot::from_bytes(&file[..]).unwrap()).unwrap();
        assert!(world.counters().bytes < 300 * retired.len(), "{}", world.counters().bytes);
    }
}
