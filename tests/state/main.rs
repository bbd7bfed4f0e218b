//! Snapshots, checkpoints, journals and hashes.

mod checkpoint;
mod clone;
mod damage;
#[path = "../../tools/cross/src/dice.rs"]
mod dice;
mod exercise;
mod fixtures;
mod framing;
mod hash;
mod journal;
mod mutation;
mod snapshot;
#[path = "../../tools/cross/src/tour.rs"]
mod tour;

use std::sync::Arc;

use talux::{Backend, Error, FileError, Pool, World};

/// The tour after some steps.
fn toured(steps: u64) -> World {
    toured_in(World::new(), steps)
}

/// The same with fixed capacities.
fn cramped(steps: u64) -> World {
    toured_in(World::builder().capacities(tour::cramped()).build().unwrap(), steps)
}

fn toured_in(mut world: World, steps: u64) -> World {
    tour::build(&mut world).unwrap();
    (0..steps).for_each(|_| tour::advance(&mut world).unwrap());
    world
}

/// An empty world that runs as differently from the default as this machine allows.
fn elsewhere(backend: Backend) -> World {
    let pool = Pool::builder().threads(2).oversubscribe(true).build().unwrap();
    World::builder().backend(backend).workers(3).executor(Arc::new(pool)).build().unwrap()
}

#[track_caller]
fn assert_same(one: &World, other: &World) {
    assert_eq!(one.diff(other), [], "after step {}", one.steps());
    assert_eq!(one.hash(), other.hash());
    assert!(one.events().eq(other.events()));
}

#[track_caller]
fn file_error<T: std::fmt::Debug>(outcome: talux::Result<T>) -> FileError {
    match outcome {
        Err(Error::File(error)) => error,
        other => panic!("expected a file error, not {other:?}"),
    }
}
