//! Pulling and pushing the poses of 5000 bodies.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{Criterion, criterion_group, criterion_main};
use talux::{BodyDef, Geometry, Pose, World};

fn bulk(criterion: &mut Criterion) {
    let mut world = World::new();
    let mut ids = Vec::new();
    for index in 0..5000 {
        let place = [f64::from(index % 100) * 2.0, f64::from(index / 100) * 2.0];
        ids.push(world.create_body(BodyDef::kinematic().position(place)).unwrap());
        world.create_shape(ids[index as usize], Geometry::rectangle(0.5, 0.5).unwrap()).unwrap();
    }
    // A step sorts the bodies in space, so that the order of their ids is no longer that of their data.
    world.step(1.0 / 60.0, 4).unwrap();
    let mut here = vec![Pose::default(); ids.len()];
    world.read_poses(&ids, &mut here).unwrap();
    let there = Vec::from_iter(here.iter().map(|pose| Pose::new([pose.position.x + 0.1, pose.position.y], 0.1)));

    let mut group = criterion.benchmark_group("bulk");
    let mut pulled = here.clone();
    group.bench_function("pull", |bencher| bencher.iter(|| world.read_poses(&ids, &mut pulled)));
    group.bench_function("push back", |bencher| bencher.iter(|| world.write_poses(&ids, &here)));
    let mut poses = [&there, &here].into_iter().cycle();
    group.bench_function("push", |bencher| bencher.iter(|| world.write_poses(&ids, poses.next().unwrap())));
    group.bench_function("push targets", |bencher| {
        bencher.iter(|| world.write_target_poses(&ids, poses.next().unwrap(), 1.0 / 60.0));
    });
}

criterion_group!(benches, bulk);
criterion_main!(benches);
