//! The 5000-body stack by worker count.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use talux::World;
use talux_scenes::BuiltIn;

fn stack(criterion: &mut Criterion) {
    let stack = BuiltIn::named("stack").unwrap();
    let scene = stack.scene();
    let run = |world: &mut World, steps| (0..steps).for_each(|_| world.step(scene.dt, scene.substeps).unwrap());
    let most = std::thread::available_parallelism().map_or(1, usize::from);
    let mut group = criterion.benchmark_group("stack");
    group.sample_size(10).throughput(Throughput::Elements(stack.steps.into()));
    for workers in (0..).map(|power| 1 << power).take_while(|&workers| workers <= most) {
        // Every sample takes the same steps from the same state, so none times a pile that has fallen asleep.
        let warmed_up = || {
            let (mut world, _) = scene.build(World::builder().workers(workers)).unwrap();
            run(&mut world, stack.warmup);
            world
        };
        group.bench_function(BenchmarkId::new("workers", workers), |bencher| {
            bencher.iter_batched_ref(warmed_up, |world| run(world, stack.steps), BatchSize::PerIteration);
        });
    }
}

criterion_group!(benches, stack);
criterion_main!(benches);
