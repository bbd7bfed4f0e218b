//! Small worlds stepped one by one, and as a batch.

#![allow(missing_docs, reason = "Criterion's macros define public functions")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use talux::{BodyDef, Geometry, JointDef, Motor, Result, World, WorldBatch};

const WORLDS: usize = 4096;
const DT: f32 = 1.0 / 60.0;

/// A creature of twelve links with motors, which has landed on a floor.
fn creature() -> Result<World> {
    let mut world = World::builder().sleep(false).build()?;
    world.create_shape(world.ground(), Geometry::rectangle(300.0, 1.0)?.translated([0.0, -1.0])?)?;
    let mut last = None;
    for link in 0..12 {
        let x = 0.5 * f64::from(link);
        let body = world.create_body(BodyDef::dynamic().position([x, 0.5]))?;
        world.create_shape(body, Geometry::capsule([-0.2, 0.0], [0.2, 0.0], 0.08)?)?;
        if let Some(last) = last.replace(body) {
            let motor = Motor::new(if link / 2 % 2 == 0 { 2.0 } else { -2.0 }, 0.4);
            world.create_joint(JointDef::revolute(last, body, [x - 0.25, 0.5]).limits(-0.7, 0.7).motor(motor))?;
        }
    }
    (0..60).try_for_each(|_| world.step(DT, 4)).map(|()| world)
}

fn creatures(criterion: &mut Criterion) {
    let world = creature().unwrap();
    let (mut worlds, mut batch) = (vec![world.clone(); WORLDS], WorldBatch::copies(&world, WORLDS).unwrap());
    let mut group = criterion.benchmark_group("4096 creatures");
    group.throughput(Throughput::Elements(WORLDS as u64)).sample_size(20);
    group.bench_function("one by one", |bencher| {
        bencher.iter(|| worlds.iter_mut().for_each(|world| world.step(DT, 4).unwrap()));
    });
    for workers in [1, 2] {
        batch.set_workers(workers).unwrap();
        group.bench_function(format!("batch on {workers}"), |bencher| bencher.iter(|| batch.step(DT, 4).unwrap()));
    }
    group.bench_function("reset and step", |bencher| {
        bencher.iter(|| batch.reset(&[true; WORLDS]).and_then(|()| batch.step(DT, 4)).unwrap());
    });
    group.finish();
}

criterion_group!(benches, creatures);
criterion_main!(benches);
