//! The barriers and the hand-off under `loom`, which tries the interleavings and the stale reads that the memory model
//! allows. It fails on a data race, a lost wake-up or a deadlock. Waits park at once here, which is the hard case.
//!
//! `RUSTFLAGS="--cfg loom" cargo test -p talux-scheduler --test model --target-dir target/loom`
#![cfg(loom)]
#![allow(unsafe_code)]

use loom::cell::UnsafeCell;
use loom::thread;
use std::sync::Arc;
use talux_scheduler::{Barrier, Crew, Error, Executor, Pool, Stage};

/// A plain number, on which `loom` reports any two accesses that are not ordered.
#[derive(Default)]
struct Data(UnsafeCell<usize>);

// SAFETY: `loom` runs one thread at a time, and panics before an access that would race.
unsafe impl Sync for Data {}

impl Data {
    fn get(&self) -> usize {
        // SAFETY: as for `Sync`.
        self.0.with(|value| unsafe { *value })
    }

    fn add(&self, amount: usize) {
        // SAFETY: as for `Sync`.
        self.0.with_mut(|value| unsafe { *value += amount });
    }
}

/// Explores every execution with at most this many forced switches between threads.
fn check(preemptions: usize, model: fn()) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    // `loom`'s first thread has a very small stack.
    builder.check(move || thread::Builder::new().stack_size(1 << 15).spawn(model).unwrap().join().unwrap());
}

/// A thread per task, so that a crew can be checked apart from the pool.
struct Threads;

impl Executor for Threads {
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        // SAFETY: the threads are joined before the borrow ends.
        let task: &'static (dyn Fn(usize) + Sync) = unsafe { std::mem::transmute(task) };
        let spawn = |index| thread::Builder::new().stack_size(1 << 15).spawn(move || task(index)).unwrap();
        let threads: Vec<_> = (0..tasks).map(spawn).collect();
        caller();
        threads.into_iter().for_each(|thread| thread.join().unwrap());
    }
}

/// Runs loops of stages of these sizes. Each block reads all of the stage before, and then writes its own cell.
fn run_loops(workers: usize, loops: &[&[usize]]) {
    Crew::new(workers).unwrap().run(Some(&Threads), |team| {
        for sizes in loops {
            let stages: Vec<_> = sizes.iter().map(|&blocks| Stage { blocks, grain: 1 }).collect();
            let cells: Vec<Vec<_>> = sizes.iter().map(|&size| (0..size).map(|_| Data::default()).collect()).collect();
            // Stands for the closure, which the leader frees when the loop returns.
            let freed = Data::default();
            team.run_stages(&stages, 1, |_, index, blocks, _| {
                assert_eq!(freed.get(), 0);
                assert!(cells[..index].iter().flatten().all(|cell| cell.get() == 1));
                cells[index][blocks].iter().for_each(|cell| cell.add(1));
            });
            freed.add(1);
            assert!(cells.iter().flatten().all(|cell| cell.get() == 1));
        }
    });
}

#[test]
fn a_stage_sees_all_of_the_stage_before() {
    check(2, || run_loops(2, &[&[2, 2]]));
}

#[test]
fn an_owner_and_a_thief_never_claim_the_same_block() {
    check(2, || run_loops(2, &[&[4]]));
}

#[test]
fn an_unshared_stage_is_ordered_between_shared_ones() {
    check(2, || run_loops(2, &[&[2, 1, 2]]));
}

#[test]
fn a_late_helper_never_mixes_two_loops() {
    check(2, || run_loops(2, &[&[2], &[3]]));
}

#[test]
fn three_workers_leave_nobody_asleep() {
    check(1, || run_loops(3, &[&[3]]));
}

#[test]
fn a_lent_task_runs_within_the_loan_or_not_at_all() {
    check(3, || {
        let pool = Pool::new(1).unwrap();
        for _ in 0..2 {
            let data = Data::default();
            data.add(1);
            pool.execute(1, &|_| data.add(1), &mut || {});
            assert!(data.get() <= 2);
            data.add(1);
        }
    });
}

#[test]
fn an_offer_wakes_a_sleeping_thread() {
    check(3, || {
        let (pool, barrier) = (Pool::new(1).unwrap(), Barrier::new(2).unwrap());
        let meet = || assert!(barrier.wait().is_ok());
        pool.execute(1, &|_| meet(), &mut || meet());
    });
}

#[test]
fn two_lenders_never_get_each_others_task() {
    check(2, || {
        let pool = Arc::new(Pool::new(1).unwrap());
        let lend = |pool: &Pool| {
            let data = Data::default();
            pool.execute(1, &|_| data.add(1), &mut || {});
            assert!(data.get() <= 1);
        };
        let rival = thread::spawn({
            let pool = Arc::clone(&pool);
            move || lend(&pool)
        });
        lend(&pool);
        rival.join().unwrap();
    });
}

#[test]
fn a_meeting_comes_together_and_shares_its_writes() {
    check(2, || {
        let pool = Pool::new(2).unwrap();
        let cells = [Data::default(), Data::default()];
        pool.scope(|scope| {
            let party = |index: usize, barrier: &Barrier| {
                cells[index].add(1);
                barrier.wait().unwrap();
                assert_eq!(cells[1 - index].get(), 1);
            };
            scope.enqueue_meeting(2, party).unwrap().finish();
        });
        cells.iter().for_each(|cell| cell.add(1));
    });
}

#[test]
fn a_barrier_is_reusable_until_it_is_abandoned() {
    check(4, || {
        let (barrier, data) = (Barrier::new(2).unwrap(), Data::default());
        let helper = |_| {
            data.add(1);
            barrier.wait().unwrap();
            barrier.wait().unwrap();
            assert_eq!(data.get(), 2);
            barrier.abandon();
        };
        Threads.execute(1, &helper, &mut || {
            barrier.wait().unwrap();
            data.add(1);
            barrier.wait().unwrap();
            assert_eq!(barrier.wait(), Err(Error::Abandoned));
        });
    });
}
