//! Making, finding and destroying particles, and what is refused.

use talux::{Aabb, Error, ParticleSettings, Phase, Profiling};

use super::*;

#[test]
fn a_fill_has_the_mass_of_its_shape_and_stays_inside_it() {
    let mut world = World::new();
    let (pose, capsule) = (Pose::new([100.0, -7.0], 0.7), Geometry::capsule([-2.0, 0.0], [2.0, 0.0], 1.0).unwrap());
    world.fill_particles(capsule, pose, ParticleDef::water().density(3.0).user_data(9)).unwrap();
    let mass: f32 = world.particles().map(|particle| particle.mass()).sum();
    assert_near("the mass", mass / 3.0, 8.0 + std::f64::consts::PI, 0.1);
    for particle in world.particles() {
        let at = pose.to_local(particle.position());
        assert!(talux::Vec2::new((at.x.abs() - 2.0).max(0.0), at.y).length() <= 1.0 && particle.user_data() == 9);
    }
}

#[test]
fn a_dead_particles_id_is_harmless() {
    let mut world = World::new();
    let dead = world.create_particle([0.0, 0.0], ParticleDef::water()).unwrap();
    assert_eq!(world.destroy_particle(dead), Ok(true));
    let heir = world.create_particle([1.0, 0.0], ParticleDef::water()).unwrap();
    assert_eq!(heir.slot(), dead.slot());
    let hash = world.hash();
    for id in [dead, ParticleId::NULL, ParticleId::from_bits(u64::MAX)] {
        assert!(world.particle(id).is_none());
        assert_eq!(world.destroy_particle(id), Ok(false));
        assert_eq!(world.set_particle_velocity(id, [1.0, 1.0]), Ok(false));
        assert_eq!(world.set_particle_position(id, [1.0, 1.0]), Ok(false));
    }
    assert_eq!(world.hash(), hash);
}

#[test]
fn a_particle_lasts_its_lifetime() {
    let mut world = weightless();
    let ids = [0.5, 0.0, 1.0]
        .map(|seconds| world.create_particle([seconds.into(), 0.0], ParticleDef::water().lifetime(seconds)));
    let (ids, lasting) = (ids.map(Result::unwrap), world.create_particle([5.0, 0.0], ParticleDef::water()).unwrap());
    for step in 1..=70 {
        run(&mut world, DT);
        assert_eq!(ids.map(|id| world.particle(id).is_some()), [step < 30, false, step < 60], "after step {step}");
    }
    assert_eq!(world.particle_ids(), [lasting]);
    assert_eq!(world.particle(lasting).unwrap().lifetime(), None);
}

#[test]
fn bulk_reads_and_the_box_query_agree_with_single_reads() {
    let mut world = same_bits::busy(World::builder(), true);
    run(&mut world, 0.5);
    let region = Aabb::new([1.0, 0.5], [4.0, 1.5]);
    let mut expected = Vec::new();
    for (row, &id) in world.particle_ids().iter().enumerate() {
        let (particle, at) = (world.particle(id).unwrap(), world.particle_positions()[row]);
        assert_eq!((particle.position(), particle.velocity()), (at, world.particle_velocities()[row]));
        expected.extend(region.contains(Aabb::new(at, at)).then_some(id));
    }
    assert!(expected.len() > 100);
    assert_eq!(world.particles_in(region).unwrap().map(|particle| particle.id()).collect::<Vec<_>>(), expected);
    let before = world.counters().particles;
    assert_eq!(world.destroy_particles_in(region), Ok(expected.len()));
    assert_eq!((world.particles_in(region).unwrap().count(), world.counters().particles), (0, before - expected.len()));
    world.clear().unwrap();
    assert!(world.particle_ids().is_empty());
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut world = World::new();
    let (water, disc, here) = (ParticleDef::water(), Geometry::circle(0.3).unwrap(), Pose::default());
    let id = world.create_particle([0.0, 0.0], water).unwrap();
    let (hash, settings) = (world.hash(), world.particle_settings());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1e30] {
        let defs =
            [water.density(bad), water.viscosity(bad), water.tension(bad), water.powder(bad), water.friction(bad)];
        for def in defs.into_iter().chain([water.lifetime(bad), water.velocity([0.0, bad])]) {
            assert!(matches!(world.create_particle([0.0, 0.0], def), Err(Error::OutOfRange { .. })));
            assert!(world.fill_particles(disc, here, def).is_err() && world.fill_jelly(disc, here, def, 0.5).is_err());
        }
        let nowhere = [0.0, f64::from(bad)];
        assert!(world.create_particle(nowhere, water).is_err() && world.set_particle_position(id, nowhere).is_err());
        assert!(world.fill_particles(disc, Pose::new(nowhere, 0.0), water).is_err());
        assert!(
            world.fill_jelly(disc, here, water, bad).is_err() && world.set_particle_velocity(id, [bad, 0.0]).is_err()
        );
        assert!(world.set_particle_settings(settings.spacing(bad)).is_err());
        assert!(world.set_particle_settings(settings.sound_speed(bad)).is_err());
        let region = Aabb::new(nowhere, [1.0, 1.0]);
        assert!(world.particles_in(region).is_err() && world.destroy_particles_in(region).is_err());
    }
    assert!(world.create_particle([0.0, 0.0], water.density(0.0)).is_err());
    assert!(world.fill_jelly(disc, here, water, 0.0).is_err());
    assert!(world.fill_particles(disc, Pose::new([1e7, 0.0], 0.0), water).is_err());
    for half_side in [150.0, 1e5] {
        let error = world.fill_particles(Geometry::rectangle(half_side, half_side).unwrap(), here, water).unwrap_err();
        assert!(error.to_string().contains("number of particles"), "{error}");
    }
    assert!(matches!(world.set_particle_settings(ParticleSettings::default().spacing(0.2)), Err(Error::Invalid(_))));
    assert_eq!((world.hash(), world.particle_settings()), (hash, settings));
}

#[test]
fn a_world_without_particles_never_enters_their_phase() {
    let mut world = tank(3.0);
    add_box(&mut world, BodyDef::dynamic().position([1.0, 1.0]), [0.3, 0.3], 1.0);
    world.set_profiling(Profiling::Times);
    let time = |world: &World| world.profile().phases()[Phase::Particles.index()].wall;
    run(&mut world, 0.5);
    assert!(time(&world).is_zero());
    pour(&mut world, [2.0, 0.0], [3.0, 1.0], ParticleDef::water());
    run(&mut world, 0.5);
    assert!(!time(&world).is_zero());
}

#[test]
fn a_warm_step_takes_no_more_memory() {
    let mut world = same_bits::busy(World::builder(), true);
    run(&mut world, 5.0);
    let bytes = world.counters().bytes;
    run(&mut world, 2.0);
    assert_eq!(world.counters().bytes, bytes);
}

#[test]
fn stabilizing_moves_no_particle() {
    let mut world = same_bits::busy(World::builder(), false);
    run(&mut world, 0.3);
    let before = world.particle_positions().to_vec();
    world.stabilize(DT, 4).unwrap();
    assert_eq!(world.particle_positions(), before);
}
