use std::io::{self, Write};

use talux::{Backend, BodyDef, Error, FileError, Journal, Part, Recording, Replay, World};

use crate::checkpoint::allocated_by;
use crate::{assert_same, elsewhere, file_error, framing, tour, toured};

/// The tour from its step 10 on.
pub fn recorded(steps: u64, hash_interval: u32) -> Vec<u8> {
    let mut world = toured(10);
    world.start_recording(Recording::default().hash_interval(hash_interval)).unwrap();
    (0..steps).for_each(|_| tour::advance(&mut world).unwrap());
    world.stop_recording().unwrap()
}

fn played(file: impl Into<Vec<u8>>) -> Replay {
    let mut replay = Replay::new(Journal::from_bytes(file).unwrap(), World::new()).unwrap();
    while replay.step().unwrap() {}
    replay
}

/// Changes the contents of the frame of a step, counted from 1.
fn with_step(file: &[u8], step: usize, change: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    framing::rewritten(file, |frames| change(&mut frames[step + 1].1))
}

#[test]
fn a_replay_does_every_edit_and_step_again_on_another_back_end() {
    let (mut world, mut file) = (World::new(), Vec::new());
    world.start_recording(Recording::default().hash_interval(1).attachment(*b"level 3")).unwrap();
    tour::build(&mut world).unwrap();
    world.clear().unwrap();
    tour::build(&mut world).unwrap();
    for step in 0..600 {
        tour::advance(&mut world).unwrap();
        assert!(
            world.create_body(BodyDef::dynamic().velocity([f32::NAN, 0.0])).is_err() && world.step(0.0, 4).is_err()
        );
        if step % 7 == 0 {
            world.drain_recording(&mut file).unwrap();
        }
    }
    world.create_body(BodyDef::dynamic()).unwrap();
    file.extend(world.stop_recording().unwrap());

    let journal = Journal::from_bytes(file).unwrap();
    assert_eq!((journal.steps(), journal.is_cut(), journal.hashes_apply()), (600, false, true));
    assert_eq!(journal.opening().attachment(), b"level 3");
    let mut replay = Replay::new(journal, elsewhere(Backend::Portable)).unwrap();
    while replay.step().unwrap() {}
    assert_eq!((replay.step(), replay.position(), replay.divergence()), (Ok(false), 600, None));
    assert_same(&replay.into_world(), &world);
}

#[test]
fn rollbacks_and_loads_are_recorded_and_any_step_can_be_sought() {
    let mut world = toured(10);
    let (checkpoint, snapshot, mut hashes) = (world.checkpoint().unwrap(), toured(50).snapshot(), vec![world.hash()]);
    world.start_recording(Recording::default().hash_interval(4)).unwrap();
    for step in 0..30 {
        tour::edit(&mut world, &mut tour::Dice(step)).unwrap();
        match step {
            0 | 20 => world.load(&snapshot).unwrap(),
            10 => world.restore(&checkpoint).unwrap(),
            _ => {}
        }
        tour::advance(&mut world).unwrap();
        hashes.push(world.hash());
    }
    world.restore(&checkpoint).unwrap();
    let mut replay = played(world.stop_recording().unwrap());
    assert_same(replay.world(), &world);
    for step in [30, 0, 0, 11, 10, 10, 25, 21, 20, 1, 29] {
        replay.seek(step).unwrap();
        assert_eq!((replay.position(), replay.world().hash()), (step, hashes[step as usize]));
    }
    assert_eq!(replay.divergence(), None);
    assert!(matches!(replay.seek(31), Err(Error::OutOfRange { max: 30.0, .. })));
}

#[test]
fn the_first_step_that_diverges_is_reported() {
    let longer = |step: &mut Vec<u8>| step[..4].copy_from_slice(&0.02_f32.to_le_bytes());
    for (hash_interval, expected, text) in
        [(1, (12, 13), "at step 13"), (5, (10, 15), "steps 11 to 15"), (0, (0, 30), "1 to 30")]
    {
        let replay = played(with_step(&recorded(30, hash_interval), 13, longer));
        let divergence = replay.divergence().unwrap();
        assert_eq!(((divergence.last_agreed, divergence.step), replay.position()), (expected, 30));
        assert!(divergence.parts.contains(&Part::Bodies) && divergence.to_string().contains(text), "{divergence}");
    }
}

/// Adds the destruction of a body that never was to step 3.
fn with_stale_edit(file: &[u8]) -> Vec<u8> {
    with_step(file, 3, |step| step.extend([2, 0, 1, 0, 0, 9, 0, 0, 0]))
}

#[test]
fn a_refused_edit_is_a_divergence() {
    let replay = played(with_stale_edit(&recorded(10, 0)));
    let divergence = replay.divergence().unwrap();
    assert_eq!((divergence.step, &divergence.refusal), (3, &Some(Error::StaleId("body"))));
}

#[test]
fn a_journal_of_other_physics_plays_and_says_that_its_hashes_do_not_apply() {
    let file = with_step(&with_stale_edit(&recorded(10, 1)), 5, |step| step[4] += 1);
    assert!(played(&file[..]).divergence().is_some());
    let replay = played(framing::rewritten(&file, |frames| frames[0].1[0] ^= 1));
    assert_eq!((replay.journal().hashes_apply(), replay.position(), replay.divergence()), (false, 10, None));
}

#[test]
fn a_journal_that_is_cut_anywhere_plays_to_its_last_whole_step() {
    let (mut world, mut file, mut ends) = (World::new(), Vec::new(), Vec::new());
    world.start_recording(Recording::default().hash_interval(2)).unwrap();
    for _ in 0..5 {
        world.drain_recording(&mut file).unwrap();
        ends.push((file.len(), world.hash()));
        tour::advance(&mut world).unwrap();
    }
    for length in 0..=file.len() {
        let whole = ends.iter().rposition(|&(end, _)| end <= length);
        let Some(steps) = whole else {
            assert_eq!(file_error(Journal::from_bytes(&file[..length])), FileError::Cut);
            continue;
        };
        let replay = played(&file[..length]);
        assert_eq!((replay.position(), replay.world().hash()), (steps as u64, ends[steps].1));
        assert!(replay.journal().is_cut() && replay.divergence().is_none());
        // A power cut can leave zeros where the rest should be. They may happen to be right.
        let padded = Journal::from_bytes([&file[..length], &[0; 40]].concat()).unwrap();
        assert!(padded.is_cut() && padded.steps() >= steps as u64);
    }
}

#[test]
fn damage_is_not_taken_for_a_cut() {
    let file = recorded(5, 1);
    let last_steps: usize = framing::frames(&file)[2..].iter().map(|(_, body)| body.len() + 20).sum();
    for byte in file.len() - last_steps..file.len() {
        let mut damaged = file.clone();
        damaged[byte] ^= 0x40;
        assert!(matches!(file_error(Journal::from_bytes(damaged)), FileError::Corrupt(_)), "{byte}");
    }
    let unknown_edit = with_step(&file, 2, |step| step.push(255));
    assert!(file_error(Journal::from_bytes(unknown_edit)).to_string().contains("step 2: no Edit has this tag"));
    assert_eq!(file_error(Journal::from_bytes(toured(0).snapshot().into_bytes())), FileError::WrongKind("journal"));
}

/// Takes a few bytes, and fails at every other call.
struct Faltering(Vec<u8>, bool);

impl Write for Faltering {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(io::ErrorKind::StorageFull.into()) } else { self.0.write(&bytes[..bytes.len().min(999)]) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_writer_that_fails_loses_nothing() {
    let (mut world, mut out) = (toured(10), Faltering(Vec::new(), false));
    assert!(world.drain_recording(&mut out).is_err() && world.stop_recording().is_err());
    world.start_recording(Recording::default().hash_interval(1)).unwrap();
    assert!(world.is_recording() && world.start_recording(Recording::default()).is_err());
    for _ in 0..5 {
        tour::advance(&mut world).unwrap();
        assert!(matches!(file_error(world.drain_recording(&mut out)), FileError::Io(io::ErrorKind::StorageFull, _)));
    }
    assert_eq!([out.0, world.stop_recording().unwrap()].concat(), recorded(5, 1));
}

#[test]
fn a_warm_step_that_is_recorded_and_drained_allocates_nothing() {
    let mut world = World::new();
    let body = world.create_body(BodyDef::dynamic()).unwrap();
    world.start_recording(Recording::default().hash_interval(1)).unwrap();
    let mut step = || {
        world.body_mut(body).unwrap().set_velocity([1.0, 0.0]).unwrap();
        world.step(1.0 / 60.0, 4).unwrap();
        world.drain_recording(io::sink()).unwrap();
    };
    (0..3).for_each(|_| step());
    assert_eq!(allocated_by(step), 0);
}
