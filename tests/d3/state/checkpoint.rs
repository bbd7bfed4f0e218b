use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::ledger::{GLOBAL, Ledger};
use crate::rig::*;

#[test]
fn a_world_that_keeps_rewinding_from_other_futures_ends_as_one_that_never_does() {
    let (mut steady, mut restless, mut ring) = (toured(0), toured(0), CheckpointRing::new(4).unwrap());
    for step in 0..200 {
        ring.save(&restless).unwrap();
        for _ in 0..step % 4 {
            tour::advance(&mut restless, 1).unwrap();
            ring.save(&restless).unwrap();
        }
        assert_eq!(ring.rewind(&mut restless, step), Ok(step));
        [&mut steady, &mut restless].into_iter().for_each(|world| tour::advance(world, 0).unwrap());
        assert_same(&steady, &restless);
    }
}

#[test]
fn another_world_goes_on_from_a_checkpoint() {
    let (mut world, mut other) = (toured(60), elsewhere());
    other.restore(&world.checkpoint().unwrap()).unwrap();
    for _ in 0..60 {
        [&mut world, &mut other].into_iter().for_each(|world| tour::advance(world, 0).unwrap());
    }
    assert_same(&world, &other);
}

#[test]
fn a_checkpoint_copies_no_mesh_and_a_warm_one_allocates_nothing() {
    let ledger = Arc::new(Ledger::default());
    let mut world = World::builder().allocator(ledger.clone()).build().unwrap();
    world.create_shape(world.ground(), hills()).unwrap();
    add(&mut world, at(0.0, 0.5, 0.0), Geometry::hull([Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]).unwrap());
    run(&mut world, 30);
    let global = GLOBAL.get();
    let mut checkpoint = world.checkpoint().unwrap();
    let own = ledger.calls.load(Relaxed);
    world.checkpoint_into(&mut checkpoint).unwrap();
    world.restore(&checkpoint).unwrap();
    std::hint::black_box(world.hash());
    assert_eq!((GLOBAL.get(), ledger.calls.load(Relaxed)), (global, own));
}

#[test]
fn a_clone_and_a_copy_have_the_future_of_their_original() {
    let (mut original, mut copy) = (toured(60), elsewhere());
    let mut clone = original.clone();
    copy.copy_from(&original).unwrap();
    for world in [&mut clone, &mut copy, &mut original] {
        (0..60).for_each(|_| tour::advance(world, 0).unwrap());
    }
    assert_same(&clone, &original);
    assert_same(&copy, &original);
}

#[test]
fn a_clone_takes_its_memory_from_the_same_allocator_which_may_refuse() {
    let ledger = Arc::new(Ledger::default());
    let mut world = World::builder().allocator(ledger.clone()).build().unwrap();
    add(&mut world, at(0.0, 0.5, 0.0), cube());
    let (before, calls) = (ledger.bytes.load(Relaxed), ledger.calls.load(Relaxed));
    let clone = world.try_clone().unwrap();
    assert_eq!((world.counters().bytes, clone.counters().bytes), (before, ledger.bytes.load(Relaxed) - before));
    drop(clone);
    for refused in 1..=ledger.calls.load(Relaxed) - calls {
        ledger.refused.store(ledger.calls.load(Relaxed) + refused, Relaxed);
        assert_eq!((world.try_clone().err(), ledger.bytes.load(Relaxed)), (Some(Error::OutOfMemory), before));
    }
}
