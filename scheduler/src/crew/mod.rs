//! A run: one leader executes sequential code, and the other workers help with its loops.
//!
//! `team` is what the leader's code sees, `board` how it tells the helpers of a loop, `member` how each of them walks
//! through the loop's stages, and `home` how they divide one stage.

mod board;
mod home;
mod member;
mod team;

pub(crate) use team::Share;
pub use team::{Stage, Team};

use crate::profile::{Logs, Profile, Profiling, Stopwatch};
use crate::sync::atomic::AtomicBool;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Mutex, PanicSlot, lock, thread_token};
use crate::{Error, Executor, FloatMode, HAS_THREADS, MAX_WORKERS, wait};
use member::{Member, Shared};

/// Runs in a row with too little to share before a crew stops waking helpers. With fewer, work that is large on every
/// other run would get help on just the wrong ones.
const QUIET_RUNS: u8 = 4;

/// A number of workers that share loops, and what they remember from run to run.
///
/// A crew owns no thread and, unless it [traces or records](Profiling), no heap memory: what the workers share during a
/// run, about 20 KB, is on the caller's stack.
#[derive(Debug)]
pub struct Crew {
    workers: usize,
    wake_threshold: usize,
    quiet_runs: u8,
    profile: Profile,
}

impl Crew {
    /// A crew of the caller and `workers - 1` helpers.
    ///
    /// # Errors
    /// [`Error::WorkerCount`] unless `workers` is from 1 to [`MAX_WORKERS`].
    pub fn new(workers: usize) -> Result<Self, Error> {
        let mut crew = Self { workers: 1, wake_threshold: 1, quiet_runs: 0, profile: Profile::new() };
        crew.set_workers(workers)?;
        Ok(crew)
    }

    /// The number of workers, the caller included.
    pub fn workers(&self) -> usize {
        self.workers
    }

    /// Changes the number of workers, and keeps the other settings.
    ///
    /// # Errors
    /// [`Error::WorkerCount`] unless `workers` is from 1 to [`MAX_WORKERS`].
    pub fn set_workers(&mut self, workers: usize) -> Result<(), Error> {
        if !(1..=MAX_WORKERS).contains(&workers) {
            return Err(Error::WorkerCount(workers));
        }
        self.workers = workers;
        Ok(())
    }

    /// Sets how much work makes a run worth waking helpers for, in grains summed over its shareable stages.
    ///
    /// After four runs in a row with less, the caller works alone until a run has that much again. The default is 1,
    /// which any shareable stage meets. With 0, every run wakes the helpers.
    pub fn set_wake_threshold(&mut self, grains: usize) {
        self.wake_threshold = grains;
        self.expect_work();
    }

    /// Makes the next run wake the helpers, however small the last ones were.
    pub fn expect_work(&mut self) {
        self.quiet_runs = self.quiet_runs.min(QUIET_RUNS - 1);
    }

    /// Chooses what later runs measure, and clears the profile. A target without a clock stays at [`Profiling::Off`].
    pub fn set_profiling(&mut self, level: Profiling) {
        self.profile.set_level(level);
    }

    /// What has been measured, summed over the runs since the profile was last cleared.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// Forgets what has been measured, and keeps the memory.
    pub fn clear_profile(&mut self) {
        self.profile.clear();
    }

    /// Runs `body`, whose loops are shared with helpers that `executor` lends, in the [standard](FloatMode) float mode.
    ///
    /// `body` runs on this thread, unless the executor holds this thread back: then a helper takes the lead. With one
    /// worker or no executor, every loop is a direct call.
    ///
    /// # Panics
    /// A panic in `body` or in one of its loops is raised again here, once all workers have let go. The crew and the
    /// executor stay usable.
    pub fn run<R: Send>(&mut self, executor: Option<&dyn Executor>, body: impl FnOnce(&mut Team<'_>) -> R + Send) -> R {
        let mut body = Some(body);
        let mut result = None;
        self.run_erased(executor, &mut |team| result = body.take().map(|body| body(team)));
        result.expect("a run that returns has run its body")
    }

    fn run_erased(&mut self, executor: Option<&dyn Executor>, body: Body<'_>) {
        let workers = self.workers;
        let wants_help = HAS_THREADS && workers > 1 && self.quiet_runs < QUIET_RUNS;
        let is_recorded = self.profile.level() == Profiling::Blocks;
        let executor = executor.filter(|_| wants_help && !is_recorded);
        let seats = executor.map_or(1, |executor| executor.concurrency().unwrap_or(workers).clamp(1, workers));
        let concurrency = if is_recorded && wants_help { workers } else { seats };

        let started = self.profile.begin_run(workers, wants_help);
        let (totals, logs) = self.profile.split();
        let mut grains = 0;
        let mut lead = |member: Option<Member<'_>>| {
            let tracer = logs.tracer(member.as_ref().map_or(0, Member::worker));
            let mut team = Team::new([workers, concurrency], member, Stopwatch::start(totals, tracer));
            body(&mut team);
            grains = team.finish();
        };
        match executor {
            Some(executor) if seats > 1 => run_together(executor, seats, logs, &mut lead),
            _ => {
                let _mode = FloatMode::standard();
                lead(None);
            }
        }
        self.profile.end_run(started);
        self.quiet_runs = if grains < self.wake_threshold { self.quiet_runs.saturating_add(1) } else { 0 };
    }
}

type Body<'a> = &'a mut (dyn FnMut(&mut Team<'_>) + Send);
type Lead<'a> = &'a mut (dyn FnMut(Option<Member<'_>>) + Send);

/// Has one of `seats` workers call `lead`, and any others that turn up help it.
#[inline(never)] // Keeps the large frame off the one-worker path.
fn run_together(executor: &dyn Executor, seats: usize, logs: &Logs, lead: Lead<'_>) {
    let shared = Shared::new(seats);
    let lead = Mutex::new(Some(lead));
    // Only a hint that spares helpers the mutex, which is what decides.
    let led = AtomicBool::new(false);
    let panic = PanicSlot::default();

    let take_part = |worker: usize| {
        let Some(member) = shared.seat(worker, logs) else { return };
        let _mode = FloatMode::standard();
        // The caller should lead, since its cache holds the serial data. But a host may not let it until this task
        // has returned, so a helper waits only so long.
        let is_led = worker != 0 && wait::linger(|| led.load(Relaxed));
        let lead = if is_led { None } else { lock(&lead).take() };
        match lead {
            Some(lead) => {
                led.store(true, Relaxed);
                panic.catch(|| lead(Some(member)));
                shared.close();
            }
            None => member.help(),
        }
    };

    let caller = thread_token();
    let task = |index: usize| {
        // A task that runs on the caller's own thread adds no hands, and must not wait for the frames beneath it.
        if thread_token() != caller {
            take_part(index.saturating_add(1));
        }
    };
    executor.execute(seats - 1, &task, &mut || take_part(0));
    if !led.load(Relaxed) {
        // The executor broke its promise to call the caller.
        take_part(0);
    }
    panic.resume();
}
