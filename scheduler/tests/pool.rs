//! Tasks, meetings, and pools that are shared or busy.
#![cfg(not(loom))]

mod common;

use common::{STAGES, check_stages, crowded_pool, meet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};
use std::thread;
use talux_scheduler::{Barrier, Crew, Error, Executor, Idle, Pool};

/// Each party checks, at every meeting, that all the others have arrived and none has gone ahead.
fn hold_meetings(pool: &Pool, parties: usize, meetings: usize) {
    let (arrived, last) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let party = |_, barrier: &Barrier| {
        for meeting in 1..=meetings {
            arrived.fetch_add(1, Relaxed);
            last.fetch_add(barrier.wait().unwrap().into(), Relaxed);
            assert_eq!(arrived.load(Relaxed), meeting * parties);
            barrier.wait().unwrap();
        }
    };
    pool.scope(|scope| scope.enqueue_meeting(parties, party).unwrap().finish());
    assert_eq!(last.into_inner(), meetings);
}

#[test]
fn every_task_runs_once_and_never_inline() {
    let (pool, caller) = (Pool::new(3).unwrap(), thread::current().id());
    for tasks in [0, 1, 3, 1000] {
        let ran = Mutex::new(Vec::new());
        let task = |index| ran.lock().unwrap().push((index, thread::current().id() == caller));
        // The scope waits, although nobody finishes the group.
        pool.scope(|scope| drop(scope.enqueue(tasks, task).unwrap()));
        let mut ran = ran.into_inner().unwrap();
        ran.sort_unstable();
        assert!(ran.into_iter().eq((0..tasks).map(|index| (index, false))));
    }
}

#[test]
fn as_many_tasks_as_threads_always_meet() {
    for threads in [1, 2, 16] {
        hold_meetings(&Pool::new(threads).unwrap(), threads, 10);
    }
}

#[test]
fn tasks_enqueued_one_by_one_meet_too() {
    let pool = Pool::new(4).unwrap();
    for _ in 0..20 {
        let arrived = AtomicUsize::new(0);
        pool.scope(|scope| (0..4).for_each(|_| drop(scope.enqueue(1, |_| meet(&arrived, 4)).unwrap())));
        assert_eq!(arrived.into_inner(), 4);
    }
}

#[test]
fn a_meeting_larger_than_the_pool_is_refused() {
    let refusal = Pool::new(2).unwrap().scope(|scope| scope.enqueue_meeting(3, |_, _| unreachable!()).unwrap_err());
    assert_eq!(refusal, Error::MeetingTooLarge { tasks: 3, threads: 2 });
}

#[test]
fn enqueueing_from_work_on_the_same_pool_is_refused() {
    let pool = crowded_pool(1);
    let enqueue = || pool.scope(|scope| scope.enqueue(1, |_| {}).map(drop));
    pool.scope(|scope| scope.enqueue(1, |_| assert_eq!(enqueue(), Err(Error::Nested))).unwrap().finish());
    assert_eq!(Crew::new(2).unwrap().run(Some(&pool), |_| enqueue()), Err(Error::Nested));
    assert_eq!(enqueue(), Ok(()));
}

#[test]
fn crews_and_meetings_share_one_pool() {
    let pool = crowded_pool(4);
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| (0..10).for_each(|_| hold_meetings(&pool, 4, 2)));
            scope.spawn(|| {
                let mut crew = Crew::new(3).unwrap();
                (0..20).for_each(|_| crew.run(Some(&pool), |team| check_stages(team, &STAGES, 2)));
            });
        }
    });
}

#[test]
fn a_run_goes_on_without_threads_that_are_busy() {
    let (pool, arrived) = (crowded_pool(2), AtomicUsize::new(0));
    pool.scope(|scope| {
        let blockers = scope.enqueue(2, |_| meet(&arrived, 3)).unwrap();
        // At first the threads may still be waking, and later they are blocked.
        (0..5).for_each(|_| Crew::new(3).unwrap().run(Some(&pool), |team| check_stages(team, &STAGES, 2)));
        assert!(!blockers.is_finished());
        meet(&arrived, 3);
    });
}

#[test]
fn a_task_can_run_a_crew_on_its_own_pool() {
    let pool = crowded_pool(3);
    let task = |_| Crew::new(4).unwrap().run(Some(&pool), |team| check_stages(team, &STAGES, 2));
    pool.scope(|scope| scope.enqueue(6, task).unwrap().finish());
}

#[test]
fn a_pool_lends_no_more_threads_than_there_are_cpus() {
    let cpus = thread::available_parallelism().unwrap().get();
    assert_eq!(Pool::new(64).unwrap().concurrency(), Some(cpus.min(65)));
    assert_eq!(crowded_pool(16).concurrency(), Some(17));
}

#[test]
#[allow(unsafe_code)]
fn dropping_a_pool_finishes_its_unscoped_tasks() {
    let pool = Pool::new(2).unwrap();
    let (sender, receiver) = mpsc::channel();
    // SAFETY: the task borrows nothing.
    let ticket = unsafe { pool.enqueue_unscoped(100, move |index| sender.send(index).unwrap()) }.unwrap();
    drop(pool);
    assert!(ticket.is_finished());
    ticket.finish();
    assert_eq!(receiver.iter().sum::<usize>(), 99 * 100 / 2);
}

#[test]
fn spinning_and_pinned_pools_do_the_same_work() {
    for builder in [Pool::builder().idle(Idle::Spin), Pool::builder().pin(true)] {
        let pool = builder.threads(3).build().unwrap();
        Crew::new(4).unwrap().run(Some(&pool), |team| check_stages(team, &STAGES, 2));
        hold_meetings(&pool, 3, 2);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_pinned_thread_may_run_on_its_core_alone() {
    use talux_scheduler::topology::{Topology, pin_current_thread};

    let order = &Topology::get().pin_order;
    let allowed = || core_affinity::get_core_ids().unwrap().iter().map(|core| core.id).collect::<Vec<_>>();
    let pool = Pool::builder().threads(1).pin(true).build().unwrap();
    pool.scope(|scope| scope.enqueue(1, |_| assert_eq!(allowed(), [order[1 % order.len()]])).unwrap().finish());
    pin_current_thread(0).unwrap();
    assert_eq!(allowed(), [order[0]]);
}

#[test]
#[cfg(target_os = "linux")]
fn helpers_do_not_inherit_the_pin_of_the_thread_that_starts_them() {
    use talux_scheduler::Executor;

    let allowed = || core_affinity::get_core_ids().unwrap();
    let (all, unpinned) = (allowed(), Pool::new(7).unwrap().concurrency());
    assert!(core_affinity::set_for_current(all[0]));
    let pool = Pool::new(7).unwrap();
    assert_eq!((pool.concurrency(), allowed()), (unpinned, vec![all[0]]));
    pool.scope(|scope| scope.enqueue_meeting(7, |_, _| assert_eq!(allowed(), all)).unwrap().finish());
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod fork {
    use super::*;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    /// Runs `checks` in a child process, in which this thread is the only one.
    fn in_child(checks: impl FnOnce()) {
        /// A child that hangs is ended after this many seconds.
        const PATIENCE: u32 = 120;
        // SAFETY: the child takes no lock of another thread's unless a check fails, and it never returns.
        unsafe {
            let (child, mut status) = (libc::fork(), -1);
            if child == 0 {
                libc::alarm(PATIENCE);
                libc::_exit(catch_unwind(AssertUnwindSafe(checks)).is_err().into());
            }
            assert_eq!((libc::waitpid(child, &mut status, 0), status), (child, 0));
        }
    }

    #[test]
    fn a_child_works_alone_and_drops_its_copy_of_a_pool() {
        let mut pool = Some(common::crowded_pool(3));
        let work = |pool: &Pool| Crew::new(4).unwrap().run(Some(pool), |team| check_stages(team, &STAGES, 2));
        in_child(|| {
            let (inherited, own) = (pool.take().unwrap(), common::crowded_pool(3));
            assert!(inherited.is_inherited() && !own.is_inherited());
            work(&inherited);
            assert_eq!(inherited.scope(|scope| scope.enqueue(1, |_| {}).err()), Some(Error::Forked));
            drop(inherited);
            hold_meetings(&own, 3, 2);
        });
        hold_meetings(&pool.unwrap(), 3, 2);
    }

    #[test]
    fn a_child_is_told_of_tasks_that_will_never_end() {
        let (pool, gate) = (Pool::new(1).unwrap(), std::sync::Barrier::new(2));
        // SAFETY: every ticket is finished or dropped before the gate.
        let (done, held, queued) = unsafe {
            let done = pool.enqueue_unscoped(1, |_| {}).unwrap();
            (done, pool.enqueue_unscoped(1, |_| _ = gate.wait()).unwrap(), pool.enqueue_unscoped(1, |_| {}).unwrap())
        };
        while !done.is_finished() {
            std::thread::yield_now();
        }
        let mut tickets = Some((done, held, queued));
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            in_child(|| {
                let (done, held, _dropped) = tickets.take().unwrap();
                assert_eq!((done.try_finish(), held.try_finish()), (Ok(()), Err(Error::Forked)));
            });
        }));
        gate.wait();
        assert!(outcome.is_ok() && tickets.unwrap().2.try_finish().is_ok());
    }

    #[test]
    fn a_process_whose_only_thread_is_pinned_still_has_its_other_cpus() {
        let all = core_affinity::get_core_ids().unwrap();
        in_child(|| {
            assert!(core_affinity::set_for_current(all[0]));
            let unpinned = |_| assert_eq!(core_affinity::get_core_ids().unwrap(), all);
            Pool::new(1).unwrap().scope(|scope| scope.enqueue(1, unpinned).unwrap().finish());
        });
    }
}
