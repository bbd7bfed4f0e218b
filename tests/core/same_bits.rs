//! No result depends on the back end or the workers.

use std::sync::Arc;

use talux::{Backend, Phase, Pool, Profiling, World};
use talux_scenes::{BuiltIn, Scene};

fn backends() -> impl Iterator<Item = Backend> + Clone {
    Backend::ALL.iter().copied().filter(|backend| backend.is_supported())
}

/// A world whose workers are real threads, however few CPUs there are.
fn build(scene: &Scene, backend: Backend, workers: usize) -> World {
    let pool = Pool::builder().threads(7).oversubscribe(true).build().unwrap();
    scene.build(World::builder().backend(backend).workers(workers).executor(Arc::new(pool))).unwrap().0
}

fn step(world: &mut World, scene: &Scene) -> u64 {
    world.step(scene.dt, scene.substeps).unwrap();
    world.hash()
}

#[test]
fn every_back_end_and_worker_count_has_the_same_hash_at_every_step() {
    let scene = BuiltIn::named("mixed").unwrap().scaled(1500).unwrap();
    let mut oracle = build(&scene, Backend::Scalar, 1);
    let hashes: Vec<_> = (0..150).map(|_| step(&mut oracle, &scene)).collect();
    assert!(hashes.windows(2).all(|pair| pair[0] != pair[1]) && oracle.counters().contacts > 500);
    for backend in backends() {
        for workers in [1, 2, 3, 8] {
            let mut world = build(&scene, backend, workers);
            world.set_profiling(Profiling::Trace);
            for (index, &hash) in hashes.iter().enumerate() {
                assert_eq!(step(&mut world, &scene), hash, "{backend} on {workers} workers, step {index}");
            }
            for phase in [Phase::Pairs, Phase::Narrow, Phase::Solve, Phase::Advance] {
                assert!(!world.profile().phases()[phase.index()].shared.is_zero(), "{phase:?} is too small to share");
            }
        }
    }
}

#[test]
fn every_built_in_scene_keeps_its_hash_while_back_end_and_workers_change() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(800).unwrap_or_else(|_| built_in.scene());
        let (mut steady, mut restless) = (build(&scene, Backend::Auto, 1), build(&scene, Backend::Auto, 1));
        let choices = backends().cycle().zip([2, 1, 8, 3, 2].into_iter().cycle());
        for (backend, workers) in choices.take(if scene.bodies.len() > 3000 { 15 } else { 90 }) {
            restless.set_backend(backend).unwrap();
            restless.set_workers(workers).unwrap();
            assert_eq!(step(&mut restless, &scene), step(&mut steady, &scene), "{}", built_in.name);
        }
    }
}

#[test]
fn worlds_on_separate_threads_can_share_one_pool() {
    let scene = BuiltIn::named("pyramid").unwrap().scaled(1000).unwrap();
    let finish = |mut world: World| (0..30).map(|_| step(&mut world, &scene)).last();
    let (expected, pool) = (finish(build(&scene, Backend::Auto, 1)), Arc::new(Pool::new(2).unwrap()));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            let world = scene.build(World::builder().workers(3).executor(pool.clone())).unwrap().0;
            scope.spawn(|| assert_eq!(finish(world), expected));
        }
    });
}
