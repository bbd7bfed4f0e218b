//! Measures what a stage's barrier and a run's hand-off cost on this machine.
//!
//! `cargo run --release -p talux-scheduler --example barrier_cost`

use crossbeam::utils::CachePadded;
use std::hint::black_box;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::{Duration, Instant};
use talux_scheduler::topology::Topology;
use talux_scheduler::{Crew, Error, Pool, Stage};

/// The shape of a solver's step: many short stages.
const STAGES: [Stage; 25] = [Stage { blocks: 150, grain: 16 }; 25];
const ROUNDS: usize = 4;
/// Iterations of arithmetic in a block, for some tens of nanoseconds.
const BLOCK_WORK: usize = 40;
/// Long enough for a pool's thread to park.
const NAP: Duration = Duration::from_millis(2);
const SAMPLES: usize = 1000;

fn main() -> Result<(), Error> {
    let topology = Topology::get();
    println!("{}, {} cores. Medians of {SAMPLES} runs.", topology.name, topology.physical_cores);
    if topology.logical_cores > 1 {
        println!("One cache line from core to core: {:.0} ns", line_transfer());
    }
    println!("workers  threads  empty stage ns  empty loop ns  empty run ns  step µs  mean step µs  helped");
    for (workers, oversubscribe) in [(1, false), (2, false), (16, false), (16, true)] {
        let pool = Pool::builder().threads((workers - 1).max(1)).oversubscribe(oversubscribe).build()?;
        let threads = if oversubscribe { workers } else { workers.min(topology.logical_cores) };
        let mut crew = Crew::new(workers)?;
        crew.set_wake_threshold(0);

        let stages = STAGES.len() * ROUNDS;
        let by_caller = CachePadded::new(AtomicUsize::new(0));
        let work = |_, _, blocks: Range<usize>, worker| {
            compute(blocks.len());
            if worker == 0 {
                by_caller.store(by_caller.load(Relaxed) + blocks.len(), Relaxed);
            }
        };
        let (step, mean) = time(|| crew.run(Some(&pool), |team| team.run_stages(&STAGES, ROUNDS, work)));
        // On a busy machine the helpers may get no core, and the row then shows the caller working alone.
        let helped = 100 - 100 * by_caller.load(Relaxed) / (SAMPLES * stages * STAGES[0].blocks);
        let (run, _) = time(|| crew.run(Some(&pool), |_| {}));
        let (stage, single) = crew.run(Some(&pool), |team| {
            let (stage, _) = time(|| team.run_stages(&STAGES, ROUNDS, |_, _, _, _| {}));
            let (single, _) = time(|| (0..stages).for_each(|_| team.for_each(STAGES[0], |_, _| {})));
            (stage / stages as f64, single / stages as f64)
        });
        let (step, mean) = (step / 1e3, mean / 1e3);
        println!("{workers:7} {threads:8} {stage:15.0} {single:14.0} {run:13.0} {step:8.0} {mean:13.0} {helped:6}%");
    }

    let (pool, mut crew) = (Pool::new(1)?, Crew::new(2)?);
    crew.set_wake_threshold(0);
    let run = time_after(NAP, || crew.run(Some(&pool), |_| {})).0 / 1e3;
    let work = |_, _, blocks: Range<usize>, _| compute(blocks.len());
    let step = time_after(NAP, || crew.run(Some(&pool), |team| team.run_stages(&STAGES, ROUNDS, work))).0 / 1e3;
    println!("2 workers, one of them parked: empty run {run:.1} µs, step {step:.0} µs");
    Ok(())
}

fn compute(blocks: usize) {
    black_box((0..blocks * BLOCK_WORK).fold(black_box(1.0_f32), |sum, _| sum + 0.5));
}

/// The median and the mean time of a call, in nanoseconds.
fn time(call: impl FnMut()) -> (f64, f64) {
    time_after(Duration::ZERO, call)
}

fn time_after(nap: Duration, mut call: impl FnMut()) -> (f64, f64) {
    let sample = |_| {
        std::thread::sleep(nap);
        let start = Instant::now();
        call();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..SAMPLES).map(sample).collect();
    times.sort_unstable();
    (times[SAMPLES / 2].as_nanos() as f64, times.iter().sum::<Duration>().as_nanos() as f64 / SAMPLES as f64)
}

/// The floor for any barrier: the nanoseconds from one thread's store until another, polling, has seen it.
fn line_transfer() -> f64 {
    const RALLIES: u32 = 50;
    let ball = CachePadded::new(AtomicU32::new(0));
    let hit = |turn: u32| {
        while ball.load(Acquire) != turn {
            std::hint::spin_loop();
        }
        ball.store(turn + 1, Release);
    };
    std::thread::scope(|scope| {
        scope.spawn(|| (0..RALLIES * SAMPLES as u32).for_each(|rally| hit(2 * rally + 1)));
        let mut rallies = 0..;
        let (median, _) = time(|| rallies.by_ref().take(RALLIES as usize).for_each(|rally| hit(2 * rally)));
        median / f64::from(2 * RALLIES)
    })
}
