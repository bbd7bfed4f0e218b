//! How time grows in awkward worlds. Each is timed at two sizes.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

mod awkward;

use std::time::Duration;

use criterion::{BatchSize, BenchmarkId, Criterion, criterion_group, criterion_main};
use talux::World;

fn step(world: &mut World) {
    world.step(1.0 / 60.0, 4).unwrap();
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    group.sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    for circles in [250, 1000] {
        group.bench_function(BenchmarkId::new("coincident", circles), |bencher| {
            bencher.iter_batched_ref(|| awkward::coincident(circles), step, BatchSize::PerIteration);
        });
    }
    for (name, build) in [("many parts", awkward::many_parts as fn(_) -> _), ("plank", awkward::plank)] {
        for size in [1000, 4000] {
            group.bench_function(BenchmarkId::new(format!("{name}: build, 10 steps, destroy"), size), |bencher| {
                bencher.iter(|| {
                    let (mut world, body) = build(size);
                    (0..10).for_each(|_| step(&mut world));
                    world.destroy_body(body).unwrap();
                });
            });
        }
    }
    for parts in [5000, 20_000] {
        let mut world = awkward::coincident_parts(parts);
        group.bench_function(BenchmarkId::new("coincident parts", parts), |bencher| bencher.iter(|| step(&mut world)));
    }
    for side in [100, 400] {
        let mut map = awkward::TileMap::new(side);
        for replaced in [0, 100] {
            group.bench_function(
                BenchmarkId::new(format!("tiles: replace {replaced}, step"), side * side),
                |bencher| {
                    bencher.iter(|| {
                        map.replace(replaced);
                        step(&mut map.world);
                    });
                },
            );
        }
    }
}

criterion_group!(benches, growth);
criterion_main!(benches);
