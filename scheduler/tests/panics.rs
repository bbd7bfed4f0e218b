//! A panic releases every waiter, reaches the caller, and leaves the pool and the crew usable.
#![cfg(not(loom))]

mod common;

use common::{Host, STAGES, check_stages, crowded_pool, meet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{thread, time::Duration};
use talux_scheduler::{Barrier, Crew, Error, Executor, Stage};

/// Unwinds with a number, and without a message in the test's output.
fn fail(code: usize) {
    resume_unwind(Box::new(code));
}

fn code_of(call: impl FnOnce()) -> usize {
    *catch_unwind(AssertUnwindSafe(call)).unwrap_err().downcast().unwrap()
}

#[test]
fn a_panic_in_any_worker_arrives_after_the_others_have_let_go() {
    let (pool, mut crew) = (crowded_pool(3), Crew::new(4).unwrap());
    for culprit in 0..4 {
        let (arrived, returned) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = |_, stage, _, worker| {
            assert_eq!(stage, 0, "a stage started after a panic");
            meet(&arrived, 4);
            if worker == culprit {
                fail(culprit);
            }
            thread::sleep(Duration::from_millis(5));
            returned.fetch_add(1, Relaxed);
        };
        crew.run(Some(&pool), |team| {
            assert_eq!(code_of(|| team.run_stages(&[Stage { blocks: 4, grain: 1 }; 2], 1, work)), culprit);
            assert_eq!(returned.load(Relaxed), 3);
            check_stages(team, &STAGES, 1);
        });
    }
}

#[test]
fn a_panic_in_any_stage_or_the_body_reaches_the_caller_on_any_host() {
    let pool = crowded_pool(2);
    let hosts = Host::ALL.iter().map(|host| Some(host as &dyn Executor));
    for executor in hosts.chain([Some(&pool as _), None]) {
        let mut crew = Crew::new(3).unwrap();
        for failing in [0, 1, 4, 8] {
            let later = AtomicUsize::new(0);
            let work = |round, stage, _, _| match (round, stage) {
                at if at == (1, failing) => fail(failing),
                at => drop(later.fetch_add((at > (1, failing)).into(), Relaxed)),
            };
            assert_eq!(code_of(|| crew.run(executor, |team| team.run_stages(&STAGES, 3, work))), failing);
            assert_eq!(later.into_inner(), 0);
        }
        assert_eq!(code_of(|| crew.run(executor, |_| fail(99))), 99);
        crew.run(executor, |team| check_stages(team, &STAGES, 1));
    }
}

#[test]
fn a_panicking_task_is_raised_by_finish_or_else_by_the_scope() {
    let (pool, ran) = (crowded_pool(2), AtomicUsize::new(0));
    let task = |index| {
        ran.fetch_add(1, Relaxed);
        if index == 3 {
            fail(3);
        }
    };
    assert_eq!(pool.scope(|scope| code_of(|| scope.enqueue(10, task).unwrap().finish())), 3);
    assert_eq!(code_of(|| pool.scope(|scope| drop(scope.enqueue(10, task)))), 3);
    assert_eq!(ran.into_inner(), 20);
}

#[test]
fn a_panicking_scope_still_waits_for_its_tasks() {
    let (pool, ran) = (crowded_pool(2), AtomicUsize::new(0));
    let slow = |_| {
        thread::sleep(Duration::from_millis(10));
        ran.fetch_add(1, Relaxed);
    };
    assert_eq!(code_of(|| pool.scope(|scope| fail(scope.enqueue(4, slow).map_or(0, |_| 7)))), 7);
    assert_eq!(ran.into_inner(), 4);
}

#[test]
fn a_panicking_party_releases_the_meeting() {
    let (pool, released) = (crowded_pool(4), AtomicUsize::new(0));
    let party = |index, barrier: &Barrier| {
        if index != 2 {
            released.fetch_add((barrier.wait() == Err(Error::Abandoned)).into(), Relaxed);
        }
        // The others fail too once released, but the cause is what must be reported.
        fail(index);
    };
    assert_eq!(code_of(|| pool.scope(|scope| scope.enqueue_meeting(4, party).unwrap().finish())), 2);
    assert_eq!(released.into_inner(), 3);
}

#[test]
fn a_panic_in_a_lent_task_reaches_the_lender() {
    let pool = crowded_pool(1);
    for code in 0..2 {
        let arrived = AtomicUsize::new(0);
        let task = |_| {
            meet(&arrived, 2);
            fail(code);
        };
        assert_eq!(code_of(|| pool.execute(1, &task, &mut || meet(&arrived, 2))), code);
    }
}
