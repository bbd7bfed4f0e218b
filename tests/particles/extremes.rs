//! Heaps, distances, scales and time steps that nobody intends.

use talux::ParticleSettings;
use talux::limits::{
    MAX_DENSITY, MAX_LENGTH_UNIT, MAX_PARTICLE_POSITION, MAX_SPACING, MAX_SPEED, MIN_LENGTH_UNIT, MIN_SPACING,
};

use super::*;

#[test]
fn particles_on_one_point_ooze_apart() {
    let mut world = tank(3.0);
    for _ in 0..600 {
        world.create_particle([1.5, 0.5], ParticleDef::water()).unwrap();
    }
    let mut fastest = 0.0_f64;
    for _ in 0..600 {
        run(&mut world, DT);
        fastest = fastest.max(top_speed(&world));
    }
    // Pressure let loose would throw them at several times the speed of sound, which is 32 m/s.
    assert_within("the top speed", fastest, 0.0..=20.0);
    assert_near("the level", surface(&world, 0.0, 3.0), 2.0, SPACING);
}

/// If each looked at every other, this would be 10¹⁰ pairs in each substep.
#[test]
fn a_hundred_thousand_particles_in_two_heaps_take_a_step() {
    let mut world = weightless();
    for index in 0..100_000 {
        world.create_particle([0.0, 0.21 * f64::from(index % 2)], ParticleDef::water()).unwrap();
    }
    run(&mut world, DT);
    assert_within("the top speed", top_speed(&world), 0.0..=20.0);
}

#[test]
fn particles_a_whole_period_apart_do_not_feel_each_other() {
    let mut world = weightless();
    // The kernels see positions modulo a power of two.
    for index in 0..400 {
        let at = [8.0, 1024.0, 65536.0].map(|period| [period * f64::from(index % 20), period * f64::from(index / 20)]);
        for (shift, [x, y]) in at.into_iter().enumerate() {
            world
                .create_particle([x + 0.01 * f64::from(index % 3), y + 0.3 * shift as f64], ParticleDef::water())
                .unwrap();
        }
    }
    run(&mut world, 0.2);
    assert_eq!(top_speed(&world), 0.0);
}

#[test]
fn a_pool_far_from_the_origin_is_as_calm_as_one_at_it() {
    let mut world = World::new();
    for [x, y] in [[0.0, 0.0], [-9e6, 9e6]] {
        let basin = world.create_body(BodyDef::fixed().position([x, y])).unwrap();
        for (from, to) in [([-1.0, 0.0], [1.0, 0.0]), ([-1.0, 0.0], [-1.0, 3.0]), ([1.0, 0.0], [1.0, 3.0])] {
            world.create_shape(basin, Geometry::segment(from, to).unwrap()).unwrap();
        }
        pour(&mut world, [x - 1.0, y], [x + 1.0, y + 1.0], ParticleDef::water());
    }
    run(&mut world, 4.0);
    let (near, far) = world.particle_ids().split_at(200);
    assert_near("the far pool's height", centroid(&world, far).y - 9e6, centroid(&world, near).y, 0.01);
    assert_within("the top speed", top_speed(&world), 0.0..=0.3);
}

#[test]
fn a_particle_that_leaves_the_particles_world_is_destroyed() {
    let mut world = weightless();
    let id =
        world.create_particle([MAX_PARTICLE_POSITION - 1.0, 0.0], ParticleDef::water().velocity([100.0, 0.0])).unwrap();
    run(&mut world, DT);
    assert!(world.particle(id).is_none());
}

#[test]
fn an_uneven_time_step_leaves_a_pool_calm() {
    let mut world = tank(2.0);
    pour(&mut world, [0.0, 0.0], [2.0, 2.0], ParticleDef::water());
    let raft = add_box(&mut world, BodyDef::dynamic().position([1.0, 2.3]), [0.5, 0.25], 0.5);
    for dt in [1.0 / 30.0, 1.0 / 240.0, 1.0 / 60.0, 1e-6].into_iter().cycle().take(600) {
        world.step(dt, 4).unwrap();
    }
    assert_within("the top speed", top_speed(&world), 0.0..=0.6);
    assert_near("the raft's height", world.body(raft).unwrap().position().y, 2.125, SPACING);
}

#[test]
fn every_corner_of_the_accepted_ranges_stays_finite() {
    for corner in 0..192 {
        let pick = |bit: u32, values: [f32; 2]| values[corner >> bit & 1];
        let unit = [1.0, MIN_LENGTH_UNIT, MAX_LENGTH_UNIT][corner / 64];
        let most = MAX_SPEED * unit.min(1.0);
        // Shapes have bounds of their own on size.
        let spacing = (unit * pick(0, [MIN_SPACING, MAX_SPACING])).clamp(1e-3, 2e4);
        let mut world =
            World::builder().length_unit(unit).gravity([0.0, -pick(1, [10.0 * unit, most])]).build().unwrap();
        world
            .set_particle_settings(ParticleSettings::default().spacing(spacing).sound_speed(unit * pick(2, [0.1, 1e4])))
            .unwrap();
        let (lump, size) = (Geometry::circle(2.0 * spacing).unwrap(), f64::from(spacing));
        let def = ParticleDef::sand().viscosity(1.0).tension(1.0).friction(1e4);
        world
            .fill_jelly(lump, Pose::default(), def.density(MAX_DENSITY).velocity([pick(3, [0.0, most]), 0.0]), 1.0)
            .unwrap();
        world.fill_particles(lump, Pose::new([size, 0.0], 1.0), def.density(1.0 / MAX_DENSITY)).unwrap();
        add_box(&mut world, BodyDef::dynamic().position([2.0 * size, 0.0]), [spacing; 2], pick(4, [0.0, MAX_DENSITY]));
        wall(&mut world, [-1e4, -3.0 * spacing], [1e4, -3.0 * spacing]);
        for _ in 0..3 {
            world.step(pick(5, [1e-6, 10.0]), 4).unwrap();
        }
        assert_eq!(world.particle_ids().len(), 24, "corner {corner}");
        assert!(momentum(&world).iter().all(|part| part.is_finite()), "corner {corner}");
    }
}
