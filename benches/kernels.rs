//! Each kernel on each back end, on data that fits the second-level cache.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod workbench;

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use talux_kernels::{BLOCK, Backend, Isa};
use workbench::{Workbench, jobs};

const BLOCKS: usize = 32;

fn kernels(criterion: &mut Criterion) {
    for (name, job) in jobs() {
        let mut start = Workbench::new(0, BLOCKS);
        start.make_ready_for(job);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements((BLOCKS * BLOCK) as u64));
        group.warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_millis(600));
        for isa in Backend::ALL.iter().copied().filter_map(Isa::new) {
            group.bench_function(isa.backend().name(), |bencher| {
                bencher.iter_batched_ref(|| start.clone(), |bench| bench.run(isa, job), BatchSize::PerIteration);
            });
        }
        black_box(start.bytes());
    }
}

criterion_group!(benches, kernels);
criterion_main!(benches);
