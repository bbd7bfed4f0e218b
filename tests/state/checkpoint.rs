use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use talux::{Backend, CheckpointRing, Error, World};
use talux_scenes::BuiltIn;

use crate::{assert_same, elsewhere, tour, toured};

thread_local! {
    static ALLOCATED: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[allow(unsafe_code, reason = "an allocator is an unsafe trait")]
// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATED.set(ALLOCATED.get() + layout.size());
        // SAFETY: the caller's promise is passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise is passed on.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes that this thread allocates for `work`.
pub fn allocated_by(work: impl FnOnce()) -> usize {
    let before = ALLOCATED.get();
    work();
    ALLOCATED.get() - before
}

#[test]
fn a_world_that_tries_another_future_before_every_step_has_the_same_one() {
    let (mut original, mut world) = (toured(0), toured(0));
    let mut checkpoint = world.checkpoint().unwrap();
    for step in 0..400 {
        world.checkpoint_into(&mut checkpoint).unwrap();
        for detour in 0..step % 5 {
            tour::edit(&mut world, &mut tour::Dice(!step ^ detour)).unwrap();
            tour::advance(&mut world).unwrap();
        }
        world.restore(&checkpoint).unwrap();
        assert_eq!((checkpoint.steps(), world.steps()), (step, step));
        for world in [&mut original, &mut world] {
            tour::advance(world).unwrap();
        }
        assert_same(&original, &world);
    }
}

#[test]
fn a_checkpoint_moves_into_a_smaller_or_a_larger_world() {
    let (checkpoint, expected) = (toured(60).checkpoint().unwrap(), toured(150));
    let mut larger = BuiltIn::named("pyramid").unwrap().scaled(500).unwrap().build(World::builder()).unwrap().0;
    larger.step(1.0 / 60.0, 4).unwrap();
    for mut world in [elsewhere(Backend::Portable), larger] {
        world.restore(&checkpoint).unwrap();
        (60..150).for_each(|_| tour::advance(&mut world).unwrap());
        assert_same(&world, &expected);
    }
}

#[test]
fn a_warm_rollback_allocates_nothing() {
    let mut world = BuiltIn::named("small").unwrap().scene().build(World::builder()).unwrap().0;
    let (start, mut ring) = (world.checkpoint().unwrap(), CheckpointRing::new(4).unwrap());
    let mut round = || {
        world.restore(&start).unwrap();
        for step in 0..90 {
            ring.save(&world).unwrap();
            world.step(1.0 / 60.0, 4).unwrap();
            ring.rewind(&mut world, step).unwrap();
            world.step(1.0 / 60.0, 4).unwrap();
            std::hint::black_box(world.hash());
        }
    };
    assert!(allocated_by(&mut round) > 0);
    round();
    assert_eq!(allocated_by(round), 0);
}

#[test]
fn a_ring_keeps_the_latest_and_forgets_a_future_that_was_rewound() {
    let (mut world, mut ring) = (toured(0), CheckpointRing::new(3).unwrap());
    assert!(matches!(ring.rewind(&mut world, 0), Err(Error::Invalid(_))));
    for _ in 0..6 {
        ring.save(&world).unwrap();
        ring.save(&world).unwrap();
        (0..2).for_each(|_| tour::advance(&mut world).unwrap());
    }
    assert_eq!(ring.steps(), Some(6..=10));
    assert!(matches!(ring.rewind(&mut world, 5), Err(Error::OutOfRange { min: 6.0, .. })));
    assert_eq!(world.steps(), 12);

    assert_eq!((ring.rewind(&mut world, 9), ring.steps()), (Ok(8), Some(6..=8)));
    assert_same(&world, &toured(8));
    tour::advance(&mut world).unwrap();
    ring.save(&world).unwrap();
    assert_eq!((ring.rewind(&mut world, u64::MAX), ring.steps()), (Ok(9), Some(6..=9)));
    ring.clear();
    assert_eq!(ring.steps(), None);
    assert!(CheckpointRing::new(0).is_err());
}
