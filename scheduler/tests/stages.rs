//! Every block of every stage runs once and in order, whatever the executor does.
#![cfg(not(loom))]

mod common;

use common::{Host, STAGES, check_stages, crowded_pool, meet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use talux_scheduler::{Crew, Error, Executor, MAX_WORKERS, Pool, Stage};

#[test]
fn stages_run_in_order_on_any_number_of_workers() {
    let pool = crowded_pool(MAX_WORKERS);
    let mut crew = Crew::new(1).unwrap();
    for workers in [1, 2, 3, 8, 16, MAX_WORKERS] {
        crew.set_workers(workers).unwrap();
        for _ in 0..10 {
            crew.run(Some(&pool), |team| (0..3).for_each(|_| check_stages(team, &STAGES, 4)));
        }
    }
}

#[test]
fn stages_run_in_order_whatever_the_host_does() {
    for host in Host::ALL {
        let mut crew = Crew::new(4).unwrap();
        for run in 0..3 {
            let result = crew.run(Some(&host), |team| {
                check_stages(team, &STAGES, 3);
                run
            });
            assert_eq!(result, run, "{host:?}");
        }
    }
}

#[test]
fn a_very_long_list_of_stages_runs_in_order() {
    let stages: Vec<_> = STAGES.into_iter().cycle().take(300).collect();
    Crew::new(3).unwrap().run(Some(&crowded_pool(2)), |team| check_stages(team, &stages, 2));
}

#[test]
fn the_largest_stage_is_covered_exactly() {
    let ranges = Mutex::new(Vec::new());
    Crew::new(3).unwrap().run(Some(&crowded_pool(2)), |team| {
        team.for_each(Stage { blocks: usize::MAX, grain: 0 }, |blocks, _| ranges.lock().unwrap().push(blocks));
    });
    let mut ranges = ranges.into_inner().unwrap();
    ranges.sort_by_key(|range| range.start);
    assert_eq!(ranges.iter().try_fold(0, |end, range| (range.start == end).then_some(range.end)), Some(usize::MAX));
}

#[test]
fn a_lone_worker_gets_each_stage_whole_on_the_calling_thread() {
    let caller = thread::current().id();
    for (workers, executor) in [(1, Some(&Host::Threads as &dyn Executor)), (4, None)] {
        let calls = Mutex::new(Vec::new());
        Crew::new(workers).unwrap().run(executor, |team| {
            team.for_each(Stage { blocks: 1000, grain: 1 }, |blocks, worker| {
                calls.lock().unwrap().push((blocks, worker, thread::current().id()));
            });
        });
        assert_eq!(calls.into_inner().unwrap(), [(0..1000, 0, caller)]);
    }
}

#[test]
fn each_thread_keeps_its_index_and_its_home() {
    let pool = crowded_pool(3);
    let mut crew = Crew::new(4).unwrap();
    let mut run = || {
        let (arrived, seen) = (AtomicUsize::new(0), Mutex::new(vec![None; 4]));
        crew.run(Some(&pool), |team| {
            // A home is one claim, and nobody finishes theirs before all have begun, so nothing can be stolen.
            team.for_each(Stage { blocks: 40, grain: 10 }, |blocks, worker| {
                assert_eq!(blocks, worker * 10..worker * 10 + 10);
                seen.lock().unwrap()[worker] = Some(thread::current().id());
                meet(&arrived, 4);
            });
        });
        seen.into_inner().unwrap()
    };
    let first = run();
    assert_eq!(first[0], Some(thread::current().id()));
    (0..5).for_each(|_| assert_eq!(run(), first));
}

#[test]
fn parked_helpers_are_woken_for_the_next_loop() {
    Crew::new(3).unwrap().run(Some(&crowded_pool(2)), |team| {
        for _ in 0..3 {
            thread::sleep(std::time::Duration::from_millis(20));
            let arrived = AtomicUsize::new(0);
            team.for_each(Stage { blocks: 3, grain: 1 }, |_, _| meet(&arrived, 3));
            assert_eq!(arrived.into_inner(), 3);
        }
    });
}

#[test]
fn small_runs_stop_waking_helpers_until_the_work_grows() {
    struct Counting(AtomicUsize);
    impl Executor for Counting {
        fn execute(&self, _: usize, _: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
            self.0.fetch_add(1, Relaxed);
            caller();
        }
    }
    let host = Counting(AtomicUsize::new(0));
    let wakes = |crew: &mut Crew, runs: usize, blocks: usize| {
        (0..runs).for_each(|_| crew.run(Some(&host), |team| team.for_each(Stage { blocks, grain: 8 }, |_, _| {})));
        host.0.swap(0, Relaxed)
    };
    let mut crew = Crew::new(4).unwrap();
    assert_eq!(wakes(&mut crew, 20, 15), 4);
    crew.expect_work();
    assert_eq!(wakes(&mut crew, 20, 15), 1);
    assert_eq!(wakes(&mut crew, 20, 16), 19);
    crew.set_wake_threshold(10);
    assert_eq!(wakes(&mut crew, 20, 79), 4);
    assert_eq!(wakes(&mut crew, 20, 80), 19);
}

#[test]
fn odd_counts_are_refused() {
    for count in [0, MAX_WORKERS + 1, 1000, usize::MAX] {
        assert_eq!(Crew::new(count).unwrap_err(), Error::WorkerCount(count));
        assert_eq!(Pool::new(count).unwrap_err(), Error::ThreadCount(count));
    }
}
