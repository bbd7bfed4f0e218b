use std::sync::Arc;

use talux::{Backend, Journal, Recording, Replay, World};

use crate::checkpoint::allocated_by;
use crate::{assert_same, cramped, elsewhere, tour, toured, toured_in};

#[test]
fn a_clone_has_the_future_of_its_original_and_leaves_it_alone() {
    let (mut original, expected) = (toured(60), toured(120));
    let mut clone = original.clone();
    assert_same(&clone, &original);
    (60..120).for_each(|_| tour::advance(&mut clone).unwrap());
    assert_same(&original, &toured(60));
    (60..120).for_each(|_| tour::advance(&mut original).unwrap());
    assert_same(&clone, &expected);
    assert_same(&original, &expected);
}

#[test]
fn a_clone_outlives_its_original_on_the_same_threads_and_does_not_record() {
    let mut original = toured_in(World::builder().workers(2).backend(Backend::Portable).build().unwrap(), 20);
    original.start_recording(Recording::default()).unwrap();
    let bytes = original.counters().bytes;
    let mut clone = original.clone();
    assert_eq!((clone.workers(), clone.backend(), clone.is_recording()), (2, Backend::Portable, false));
    assert_eq!((original.counters().bytes, original.is_recording()), (bytes, true));
    drop(original);
    (20..40).for_each(|_| tour::advance(&mut clone).unwrap());
    assert_same(&clone, &toured(40));
}

#[test]
fn a_clone_shares_the_executor() {
    let pool = Arc::new(talux::Pool::new(1).unwrap());
    let world = World::builder().workers(2).executor(pool.clone()).build().unwrap();
    let _clone = world.clone();
    assert_eq!(Arc::strong_count(&pool), 3);
}

#[test]
fn the_clone_of_a_world_with_capacities_steps_without_allocating() {
    let mut clone = cramped(30).clone();
    assert_eq!(clone.capacities(), Some(tour::cramped()));
    assert_eq!(allocated_by(|| (0..30).for_each(|_| clone.step(1.0 / 60.0, 4).unwrap())), 0);
    assert!(clone.copy_from(&World::new()).is_err());
}

#[test]
fn a_world_copies_another_and_keeps_its_workers_and_its_journal() {
    let (source, mut world) = (toured(60), elsewhere(Backend::Portable));
    world.start_recording(Recording::default()).unwrap();
    world.copy_from(&source).unwrap();
    (60..90).for_each(|_| tour::advance(&mut world).unwrap());
    let journal = Journal::from_bytes(world.stop_recording().unwrap()).unwrap();
    let mut replay = Replay::new(journal, World::new()).unwrap();
    while replay.step().unwrap() {}
    assert_same(replay.world(), &toured(90));
    assert_eq!((world.workers(), world.backend()), (3, Backend::Portable));
    assert_eq!(allocated_by(|| world.copy_from(&source).unwrap()), 0);
}
