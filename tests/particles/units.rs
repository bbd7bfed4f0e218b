//! Particles in worlds whose unit of length is not the metre.

use talux::{ChainDef, ParticleSettings};

use super::*;

#[test]
fn water_bears_a_raft_and_sleeps_alike_in_every_unit() {
    for unit in [0.001_f32, 0.05, 64.0, 1000.0] {
        let (mut world, metre) = (World::builder().length_unit(unit).build().unwrap(), f64::from(unit));
        assert_near("the spacing", world.particle_settings().spacing / unit, SPACING, 1e-6);
        // Shapes have a least size in the world's own numbers, so these are all larger than a metre.
        let corners = [[5.0, 9.0], [5.0, 0.0], [0.0, 0.0], [0.0, 9.0]].map(|[x, y]| [x * unit, y * unit]);
        world.create_chain(world.ground(), &ChainDef::open(corners)).unwrap();
        pour(&mut world, [0.0, 0.0], [5.0 * metre, 2.1 * metre], ParticleDef::water());
        let raft = add_box(
            &mut world,
            BodyDef::dynamic().position([2.5 * metre, 3.2 * metre]),
            [1.6 * unit, 1.05 * unit],
            0.2,
        );
        world.load(&world.snapshot()).unwrap();
        run(&mut world, 25.0);
        // It displaces 0.2 of its 6.72 m², which raises the water by 0.27 m and leaves its middle 0.63 m above that.
        assert_near("the raft's height", world.body(raft).unwrap().position().y / metre, 3.0, 0.06);
        assert!(world.particles().all(|particle| !particle.is_awake()), "{unit}");
    }
}

#[test]
fn the_ranges_of_spacing_and_speed_follow_the_unit() {
    let mut world = World::builder().length_unit(1000.0).gravity([0.0, 0.0]).build().unwrap();
    assert!(world.set_particle_settings(ParticleSettings::default()).is_err());
    world.set_particle_settings(ParticleSettings::for_length_unit(1000.0).spacing(500.0).sound_speed(1e5)).unwrap();
    world.create_particle([0.0, 0.0], ParticleDef::water().velocity([9e5, 0.0])).unwrap();
    run(&mut world, 20.0);
    assert_near("the distance in metres", world.particle_positions()[0].x / 1000.0, 18_000.0, 2.0);
}
