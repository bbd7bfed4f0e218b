//! The one thing that a crew needs from whoever owns the threads.

/// Whoever lends threads: a [`Pool`](crate::Pool), or a host's job system.
///
/// ```
/// struct FreshThreads;
///
/// impl talux_scheduler::Executor for FreshThreads {
///     fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut()) {
///         std::thread::scope(|scope| {
///             for index in 0..tasks {
///                 scope.spawn(move || task(index));
///             }
///             caller();
///         });
///     }
/// }
/// ```
pub trait Executor: Send + Sync {
    /// Starts up to `tasks` calls `task(i)`, each with its own `i < tasks`, then calls `caller` once on this thread,
    /// then returns once every started task has returned.
    ///
    /// Tasks may run inline, late, in reverse, on fewer threads, or not at all. Caches stay warmest when the same
    /// thread gets the same `i` every time.
    fn execute(&self, tasks: usize, task: &(dyn Fn(usize) + Sync), caller: &mut dyn FnMut());

    /// The most threads that can work at the same moment, the caller's included, if that is known.
    ///
    /// A crew with more workers than this divides its stages among this many.
    fn concurrency(&self) -> Option<usize> {
        None
    }
}
