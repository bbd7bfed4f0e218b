//! Back ends and workers change no bit.

use std::sync::Arc;

use talux::{Backend, BodyType, Part, Pool, WorldBuilder};

use super::*;

/// Water among bodies, and with `mixed` every other kind too.
pub fn busy(builder: WorldBuilder, mixed: bool) -> World {
    let mut world = builder.build().unwrap();
    for (from, to) in [([0.0, 0.0], [6.0, 0.0]), ([0.0, 0.0], [0.0, 9.0]), ([6.0, 0.0], [6.0, 9.0])] {
        wall(&mut world, from, to);
    }
    pour(&mut world, [0.0, 0.0], [3.1, 3.1], ParticleDef::water().velocity([4.0, 0.0]));
    for index in 0..5 {
        add_box(
            &mut world,
            BodyDef::dynamic().position([3.6, 0.2 + 0.4 * f64::from(index)]).asleep(true),
            [0.2, 0.2],
            0.4,
        );
    }
    add_box(&mut world, BodyDef::new(BodyType::Kinematic).position([5.0, 1.0]).angular_velocity(5.0), [0.7, 0.02], 1.0);
    if mixed {
        pour(&mut world, [0.0, 3.1], [1.0, 4.0], ParticleDef::sand().density(2.0));
        pour(&mut world, [1.0, 3.1], [2.0, 4.0], ParticleDef::water().viscosity(0.7).tension(0.5).lifetime(0.4));
        world
            .fill_jelly(Geometry::circle(0.5).unwrap(), Pose::new([4.5, 2.3], 0.4), ParticleDef::water(), 0.3)
            .unwrap();
    }
    world
}

fn hashes(builder: WorldBuilder, mixed: bool) -> Vec<u64> {
    let mut world = busy(builder, mixed);
    let step = |_| {
        run(&mut world, DT);
        world.hash()
    };
    (0..45).map(step).collect()
}

#[test]
fn every_back_end_and_worker_count_gives_the_same_hashes() {
    let pool = Arc::new(Pool::builder().threads(7).oversubscribe(true).build().unwrap());
    for mixed in [false, true] {
        let expected = hashes(World::builder().backend(Backend::Scalar), mixed);
        for &backend in Backend::ALL[1..].iter().filter(|backend| backend.is_supported()) {
            assert_eq!(hashes(World::builder().backend(backend), mixed), expected, "{backend}");
        }
        for workers in [2, 3, 8] {
            assert_eq!(hashes(World::builder().executor(pool.clone()).workers(workers), mixed), expected, "{workers}");
        }
    }
}

#[test]
fn the_hash_sees_a_change_to_one_particle() {
    let mut world = busy(World::builder(), true);
    let hashes = |world: &World| [Part::Particles, Part::Bodies].map(|part| world.hash_of(part));
    let (before, id) = (hashes(&world), world.particle_ids()[500]);
    world.set_particle_velocity(id, [4.0, 1e-20]).unwrap();
    assert!(hashes(&world)[0] != before[0] && hashes(&world)[1] == before[1]);
}

#[test]
fn a_snapshot_and_a_checkpoint_taken_mid_splash_go_on_with_the_same_bits() {
    let mut world = busy(World::builder(), true);
    run(&mut world, 0.5);
    world.destroy_particle(world.particle_ids()[7]).unwrap();
    let (snapshot, checkpoint, mut loaded) = (world.snapshot(), world.checkpoint().unwrap(), World::new());
    loaded.load(&snapshot).unwrap();
    assert_eq!(loaded.snapshot(), snapshot);
    let go_on = |world: &mut World| {
        let id = world.create_particle([1.0, 5.0], ParticleDef::water()).unwrap();
        run(world, 0.3);
        (id, world.hash())
    };
    let expected = go_on(&mut world);
    assert_eq!(go_on(&mut loaded), expected);
    world.restore(&checkpoint).unwrap();
    assert_eq!(go_on(&mut world), expected);
}
