//! What it costs to save the pyramid and to go back, beside one of its steps.

#![allow(missing_docs, reason = "Criterion's macros define public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use talux::World;
use talux_scenes::BuiltIn;

fn pyramid(criterion: &mut Criterion) {
    let mut scene = BuiltIn::named("pyramid").unwrap().scene();
    // Asleep, its step would cost nothing.
    scene.sleep = false;
    let mut world = scene.build(World::builder()).unwrap().0;
    let step = |world: &mut World| world.step(scene.dt, scene.substeps).unwrap();
    (0..120).for_each(|_| step(&mut world));
    let (mut checkpoint, snapshot) = (world.checkpoint().unwrap(), world.snapshot());

    let mut group = criterion.benchmark_group("pyramid");
    group.bench_function("step", |bencher| bencher.iter(|| step(&mut world)));
    group.bench_function("checkpoint", |bencher| bencher.iter(|| world.checkpoint_into(&mut checkpoint).unwrap()));
    group.bench_function("restore", |bencher| bencher.iter(|| world.restore(&checkpoint).unwrap()));
    // The first step after a restore also makes its caches again.
    group.bench_function("restore and step", |bencher| {
        bencher.iter(|| {
            world.restore(&checkpoint).unwrap();
            step(&mut world);
        });
    });
    group.bench_function("hash", |bencher| bencher.iter(|| world.hash()));
    group.bench_function("snapshot", |bencher| bencher.iter(|| world.snapshot()));
    group.bench_function("load", |bencher| bencher.iter(|| world.load(&snapshot).unwrap()));
    group.finish();
}

criterion_group!(benches, pyramid);
criterion_main!(benches);
