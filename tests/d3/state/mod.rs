//! Snapshots, checkpoints and journals.

mod checkpoint;
mod fixtures;
mod journal;
mod mutation;
mod snapshot;

use std::sync::Arc;

use talux::d3::*;
use talux::{Backend, FileError, Pool, Recording};

use crate::tour;

/// The tour after some steps.
fn toured(steps: u64) -> World {
    let mut world = World::new();
    tour::build(&mut world).unwrap();
    (0..steps).for_each(|_| tour::advance(&mut world, 0).unwrap());
    world
}

/// A journal of the tour's next steps, with hashes after each.
fn recorded(world: &mut World, steps: u64) -> Vec<u8> {
    world.start_recording(Recording::default().hash_interval(1)).unwrap();
    (0..steps).for_each(|_| tour::advance(world, 0).unwrap());
    world.stop_recording().unwrap()
}

/// An empty world that runs as differently from the default as this machine allows.
fn elsewhere() -> World {
    let pool = Pool::builder().threads(2).oversubscribe(true).build().unwrap();
    World::builder().backend(Backend::Portable).workers(3).executor(Arc::new(pool)).build().unwrap()
}

#[track_caller]
fn assert_same(one: &World, other: &World) {
    assert_eq!(one.diff(other), [], "after step {}", one.steps());
    assert_eq!(one.hash(), other.hash());
    assert!(one.events().eq(other.events()));
}

#[track_caller]
fn file_error<T: std::fmt::Debug>(outcome: Result<T>) -> FileError {
    match outcome {
        Err(Error::File(error)) => error,
        other => panic!("expected a file error, not {other:?}"),
    }
}

/// A world in which `copies` bodies each have a mesh that `mesh` gives.
fn with_meshes(copies: u32, mesh: impl Fn() -> Geometry) -> World {
    let mut world = World::new();
    for copy in 0..copies {
        crate::rig::add(&mut world, BodyDef::fixed().position([0.0, copy.into(), 0.0]), mesh());
    }
    world
}

fn hills() -> Geometry {
    crate::rig::terrain(16, |x, z| 0.01 * x * z)
}
