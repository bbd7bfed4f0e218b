//! No result depends on the back end or the workers.

use std::sync::Arc;

use talux::d3::{World, WorldBuilder};
use talux::{Backend, Phase, Pool, Profiling};
use talux_scenes::d3::BuiltIn;

use crate::rig::run;
use crate::tour;

fn backends() -> impl Iterator<Item = Backend> + Clone {
    Backend::ALL.iter().copied().filter(|backend| backend.is_supported())
}

/// For a world whose workers are real threads, however few CPUs there are.
fn builder(backend: Backend, workers: usize) -> WorldBuilder {
    let pool = Pool::builder().threads(6).oversubscribe(true).build().unwrap();
    World::builder().backend(backend).workers(workers).executor(Arc::new(pool))
}

#[test]
fn every_back_end_tells_the_same_story_of_the_tour() {
    for seed in 0..3 {
        let mut worlds: Vec<_> =
            backends().zip([1, 2, 3, 7]).map(|(it, workers)| builder(it, workers).build().unwrap()).collect();
        worlds.iter_mut().for_each(|world| tour::build(world).unwrap());
        for step in 0..400 {
            worlds.iter_mut().for_each(|world| tour::advance(world, seed).unwrap());
            for world in &worlds[1..] {
                assert_eq!(world.hash(), worlds[0].hash(), "{}, seed {seed}, step {step}", world.backend());
                assert!(world.events().eq(worlds[0].events()));
            }
        }
    }
}

#[test]
fn every_built_in_scene_keeps_its_hash_while_back_end_and_workers_change() {
    for built_in in BuiltIn::all() {
        let scene = built_in.scaled(1200).unwrap();
        let [mut steady, mut restless] = [(); 2].map(|()| scene.build(builder(Backend::Auto, 1)).unwrap().0);
        restless.set_profiling(Profiling::Trace);
        let workers = [1, 2, 3, 7].into_iter().flat_map(|workers| backends().map(move |backend| (backend, workers)));
        for (backend, workers) in workers.cycle().take(144) {
            let before = steady.hash();
            restless.set_backend(backend).unwrap();
            restless.set_workers(workers).unwrap();
            run(&mut steady, 1);
            run(&mut restless, 1);
            assert_eq!(restless.hash(), steady.hash(), "{} on {backend} and {workers} workers", built_in.name);
            assert_ne!(steady.hash(), before);
        }
        assert!(!restless.profile().phases()[Phase::Solve.index()].shared.is_zero(), "{} is too small", built_in.name);
    }
}
