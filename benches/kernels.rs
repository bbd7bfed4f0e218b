//! Each kernel on each back end, on data that fits the second-level cache.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

#[allow(dead_code, reason = "the workbench only needs numbers")]
#[path = "../tools/cross/src/dice.rs"]
mod dice;
mod workbench;
mod workbench_3d;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use talux_kernels::{BLOCK, Backend, Isa};

const BLOCKS: usize = 32;

/// Times `run` on each back end, each time on a fresh copy of what `ready` made for it.
fn time<T: Clone>(criterion: &mut Criterion, name: String, ready: impl Fn(Isa) -> T, run: impl Fn(&mut T, Isa)) {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements((BLOCKS * BLOCK) as u64));
    group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(600));
    for isa in Backend::ALL.iter().copied().filter_map(Isa::new) {
        let start = ready(isa);
        group.bench_function(isa.backend().name(), |bencher| {
            bencher.iter_batched_ref(|| start.clone(), |bench| run(bench, isa), BatchSize::PerIteration);
        });
    }
}

fn kernels(criterion: &mut Criterion) {
    for (name, job) in workbench::jobs() {
        let mut start = workbench::Workbench::new(0, BLOCKS);
        start.make_ready_for(job);
        time(criterion, name, |_| start.clone(), |bench, isa| bench.run(isa, job));
        black_box(start.bytes());
    }
}

fn kernels_3d(criterion: &mut Criterion) {
    let start = workbench_3d::Workbench::new(0, BLOCKS);
    for job in workbench_3d::jobs() {
        let ready = |isa| {
            let mut bench = start.clone();
            bench.make_ready_for(isa, job);
            bench
        };
        time(criterion, format!("3D {job:?}"), ready, |bench, isa| bench.run(isa, job));
    }
    black_box(start.bytes());
}

criterion_group!(benches, kernels, kernels_3d);
criterion_main!(benches);
