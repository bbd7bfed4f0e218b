//! Lends Bevy's compute threads to a step.

use bevy_tasks::ComputeTaskPool;

pub struct ComputeThreads;

impl ComputeThreads {
    /// The most workers that a step could use. The pool may not exist yet, so its size is asked at each step.
    pub fn most_workers() -> usize {
        bevy_tasks::available_parallelism().min(talux::limits::MAX_WORKERS)
    }

    fn pool() -> Option<&'static ComputeTaskPool> {
        // Without Bevy's `multi_threaded`, a pool claims to have one thread, which is the caller's.
        ComputeTaskPool::try_get().filter(|_| bevy_tasks::cfg::multi_threaded!())
    }
}

impl talux::Executor for ComputeThreads {
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
        let Some(pool) = Self::pool() else { return caller() };
        pool.scope(|scope| {
            for index in 0..tasks {
                scope.spawn(async move { task(index) });
            }
            caller();
        });
    }

    fn concurrency(&self) -> Option<usize> {
        Some(1 + Self::pool().map_or(0, |pool| pool.thread_num()))
    }
}
