//! A world on a host's memory and threads.

mod allocator;
mod capacities;
#[path = "../../tools/cross/src/dice.rs"]
mod dice;
mod executors;
#[cfg(unix)]
mod files;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
mod float_mode;
mod ledger;
#[allow(dead_code, reason = "these tests choose their own capacities")]
#[path = "../../tools/cross/src/tour.rs"]
mod tour;

use talux::{BodyDef, BodyId, Geometry, Part, ParticleDef, Pose, Result, World};

const DT: f32 = 1.0 / 60.0;

fn run(world: &mut World, steps: usize) {
    (0..steps).for_each(|_| world.step(DT, 4).unwrap());
}

/// The hash of each part but the one that holds the capacities.
fn hashes(world: &World) -> Vec<u64> {
    Part::ALL.iter().filter(|&&part| part != Part::World).map(|&part| world.hash_of(part)).collect()
}

/// Adds a body of one shape at each place.
fn scatter(world: &mut World, geometry: Geometry, places: impl IntoIterator<Item = [f64; 2]>) -> Result<Vec<BodyId>> {
    let poses: Vec<_> = places.into_iter().map(|place| Pose::new(place, 0.0)).collect();
    let mut ids = vec![BodyId::NULL; poses.len()];
    world.create_bodies(BodyDef::dynamic(), &[geometry.into()], &poses, &mut ids).map(|()| ids)
}

/// Drops sand and jelly on the tour's raft.
fn pour(world: &mut World) -> Result<()> {
    let block = Geometry::rectangle(0.3, 0.2)?;
    world.fill_particles(block, Pose::new([-46.3, 1.6], 0.0), ParticleDef::sand().lifetime(2.0))?;
    world.fill_jelly(block, Pose::new([-43.7, 1.6], 0.0), ParticleDef::water(), 0.2).map(drop)
}
