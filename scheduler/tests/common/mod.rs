//! Hosts of every temperament, and a loop that checks its own schedule.
#![allow(dead_code)] // Each test file uses its own part.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;
use talux_scheduler::{Executor, Pool, Stage, Team};

/// Shared, unshared and empty stages, next to each other in every order, with unshared ones at both ends.
pub const STAGES: [Stage; 9] = [
    Stage { blocks: 3, grain: 4 },
    Stage { blocks: 150, grain: 16 },
    Stage { blocks: 2, grain: 1 },
    Stage { blocks: 0, grain: 1 },
    Stage { blocks: 7, grain: 4 },
    Stage { blocks: 1, grain: 0 },
    Stage { blocks: 1501, grain: 3 },
    Stage { blocks: 0, grain: 0 },
    Stage { blocks: 5, grain: usize::MAX },
];

/// A pool that really runs all its threads, however few cores there are.
pub fn crowded_pool(threads: usize) -> Pool {
    Pool::builder().threads(threads).oversubscribe(true).build().unwrap()
}

/// Returns once `parties` threads have called this.
pub fn meet(arrived: &AtomicUsize, parties: usize) {
    arrived.fetch_add(1, Relaxed);
    while arrived.load(Relaxed) < parties {
        thread::sleep(std::time::Duration::from_micros(50));
    }
}

/// Runs the stages, and checks that each block runs once per round, after all earlier stages, under an unshared index.
pub fn check_stages(team: &mut Team<'_>, stages: &[Stage], rounds: usize) {
    let counters = |count: usize| (0..count).map(|_| AtomicUsize::new(0)).collect::<Vec<_>>();
    let visits: Vec<_> = stages.iter().map(|stage| counters(stage.blocks)).collect();
    let in_use: Vec<_> = (0..team.workers()).map(|_| AtomicBool::new(false)).collect();
    let blocks_before = |index: usize| stages[..index].iter().map(|stage| stage.blocks).sum::<usize>();
    let finished = AtomicUsize::new(0);
    team.run_stages(stages, rounds, |round, index, blocks, worker| {
        assert!(!in_use[worker].swap(true, Relaxed), "two threads share an index");
        assert!(!blocks.is_empty());
        assert!(stages[index].is_shareable() || blocks.len() == stages[index].blocks);
        let start = round * blocks_before(stages.len()) + blocks_before(index);
        assert!((start..start + stages[index].blocks).contains(&finished.load(Relaxed)), "stages overlap");
        if blocks.start % 7 == 0 {
            // Lets other threads in at an awkward moment, even on one core.
            thread::yield_now();
        }
        blocks.clone().for_each(|block| assert_eq!(visits[index][block].fetch_add(1, Relaxed), round));
        finished.fetch_add(blocks.len(), Relaxed);
        in_use[worker].store(false, Relaxed);
    });
    assert!(visits.iter().flatten().all(|visits| visits.load(Relaxed) == rounds));
}

/// What a host's job system might do with the tasks.
#[derive(Clone, Copy, Debug)]
pub enum Host {
    Threads,
    Inline,
    InlineReversed,
    AfterTheCaller,
    Never,
    OneThreadForAll,
    WaitsForEachTask,
    WaitsForAllTasks,
    RepeatsAndInventsIndices,
    ForgetsTheCaller,
}

impl Host {
    pub const ALL: [Self; 10] = [
        Self::Threads,
        Self::Inline,
        Self::InlineReversed,
        Self::AfterTheCaller,
        Self::Never,
        Self::OneThreadForAll,
        Self::WaitsForEachTask,
        Self::WaitsForAllTasks,
        Self::RepeatsAndInventsIndices,
        Self::ForgetsTheCaller,
    ];
}

impl Executor for Host {
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        let on_threads = |indices: &[usize], meanwhile: &mut dyn FnMut()| {
            thread::scope(|scope| {
                for &index in indices {
                    scope.spawn(move || task(index));
                }
                meanwhile();
            });
        };
        let all: Vec<_> = (0..tasks).collect();
        match self {
            Self::Threads => return on_threads(&all, caller),
            Self::RepeatsAndInventsIndices => return on_threads(&[0, 0, 1, 1, tasks, usize::MAX], caller),
            Self::ForgetsTheCaller => return,
            Self::AfterTheCaller => {
                caller();
                return on_threads(&all, &mut || {});
            }
            Self::OneThreadForAll => {
                return thread::scope(|scope| {
                    scope.spawn(|| (0..tasks).rev().for_each(task));
                    caller();
                });
            }
            Self::Inline => (0..tasks).for_each(task),
            Self::InlineReversed => (0..tasks).rev().for_each(task),
            Self::WaitsForEachTask => (0..tasks).for_each(|index| on_threads(&[index], &mut || {})),
            Self::WaitsForAllTasks => on_threads(&all, &mut || {}),
            Self::Never => {}
        }
        caller();
    }
}
