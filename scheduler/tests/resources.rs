//! The memory, threads and CPU that a crew and a pool leave alone.
#![cfg(not(loom))]
#![allow(unsafe_code)]

mod common;

use common::{STAGES, crowded_pool, meet};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use talux_scheduler::{Crew, Pool, Profiling, Stage};

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);
thread_local!(static IS_COUNTED: Cell<bool> = const { Cell::new(false) });

struct Counting;

// SAFETY: every call goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(IS_COUNTED.get().into(), Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Calls `visit` once on each thread of a crew as large as the pool allows.
fn visit_all(pool: &Pool, visit: impl Fn(usize) + Sync) {
    let (workers, arrived) = (pool.threads() + 1, AtomicUsize::new(0));
    Crew::new(workers).unwrap().run(Some(pool), |team| {
        team.for_each(Stage { blocks: workers, grain: 1 }, |_, worker| {
            visit(worker);
            meet(&arrived, workers);
        });
    });
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "the standard library allocates a lock when a thread first parks on it")]
fn making_and_running_a_crew_allocates_nothing() {
    let pool = crowded_pool(3);
    visit_all(&pool, |_| IS_COUNTED.set(true));
    for (workers, level) in [(1, Profiling::Off), (4, Profiling::Off), (4, Profiling::Times)] {
        let mut crew = Crew::new(workers).unwrap();
        crew.set_profiling(level);
        (0..20).for_each(|_| crew.run(Some(&pool), |team| team.run_stages(&STAGES, 4, |_, _, _, _| {})));
    }
    assert_eq!(ALLOCATIONS.load(Relaxed), 0);
    visit_all(&pool, |_| drop(std::hint::black_box(Box::new(1))));
    assert_eq!(ALLOCATIONS.load(Relaxed), 4, "the counter must see all four threads");
}

#[test]
fn a_dropped_pool_has_ended_its_threads() {
    static ENDED: AtomicUsize = AtomicUsize::new(0);
    struct CountsItsEnd;
    impl Drop for CountsItsEnd {
        fn drop(&mut self) {
            ENDED.fetch_add(1, Relaxed);
        }
    }
    thread_local!(static WITNESS: CountsItsEnd = const { CountsItsEnd });

    for round in 1..=1000 {
        visit_all(&crowded_pool(2), |worker| {
            if worker > 0 {
                WITNESS.with(|_| {});
            }
        });
        assert_eq!(ENDED.load(Relaxed), 2 * round);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_idle_pool_is_never_scheduled() {
    use std::{fs, path::Path, sync::Mutex, thread::sleep, time::Duration};

    let (pool, threads) = (crowded_pool(3), Mutex::new(Vec::new()));
    visit_all(&pool, |worker| {
        if worker > 0 {
            threads.lock().unwrap().push(Path::new("/proc").join(fs::read_link("/proc/thread-self").unwrap()));
        }
    });
    for thread in threads.into_inner().unwrap() {
        let state_and_switches = || {
            let status = fs::read_to_string(thread.join("status")).unwrap();
            status.lines().filter(|line| line.starts_with("State") || line.contains("ctxt")).collect::<String>()
        };
        // However loaded the machine is, the thread must reach a sleep that nothing interrupts.
        let stays_asleep = |_| {
            let before = state_and_switches();
            sleep(Duration::from_millis(100));
            before.contains("sleeping") && state_and_switches() == before
        };
        assert!((0..600).any(stays_asleep));
    }
}
