//! What a world takes from the allocator.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use talux::World;
use talux_scenes::BuiltIn;

use crate::rig::{add, at, floored, run, slab};

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
    static BYTES: Cell<usize> = const { Cell::new(0) };
}

/// Counts for each thread, since tests run side by side.
struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        BYTES.set(BYTES.get().wrapping_add(layout.size()));
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get().wrapping_sub(layout.size()));
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn build(name: &str, bodies: usize, workers: usize) -> World {
    BuiltIn::named(name).unwrap().scaled(bodies).unwrap().build(World::builder().workers(workers)).unwrap().0
}

#[test]
fn a_warmed_up_step_allocates_nothing() {
    for (name, workers) in [("pyramid", 1), ("pyramid", 2), ("joint-grid", 2), ("pyramids", 1)] {
        let (start, mut world) = (CALLS.get(), build(name, 1000, workers));
        run(&mut world, 30);
        let warm = CALLS.get();
        run(&mut world, 100);
        assert!(warm > start);
        assert_eq!(CALLS.get(), warm, "{name} on {workers} workers");
    }
}

#[test]
fn the_pyramid_takes_under_1700_bytes_a_body_and_its_counter_says_so() {
    let (before, mut world) = (BYTES.get(), build("pyramid", 5050, 1));
    run(&mut world, 60);
    let (taken, counters) = (BYTES.get().wrapping_sub(before), world.counters());
    assert!(taken < 1700 * counters.bodies, "{} bytes a body", taken / counters.bodies);
    assert!(
        (counters.bytes..counters.bytes + 8192).contains(&taken),
        "{taken} bytes are counted as {}",
        counters.bytes
    );
}

#[test]
fn a_world_of_twelve_boxes_takes_at_most_16_kilobytes() {
    let mut world = floored(World::new(), 0.6);
    for index in 0..12 {
        add(&mut world, at(1.5 * f64::from(index % 4), 0.5 + f64::from(index / 4)), slab(0.5, 0.5));
    }
    run(&mut world, 120);
    assert_eq!(world.contacts().count(), 12);
    assert!(world.counters().bytes <= 16 << 10, "{} bytes", world.counters().bytes);
}
