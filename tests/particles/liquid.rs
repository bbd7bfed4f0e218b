//! Water, syrup, drops and sand.

use talux::ParticleSettings;

use super::*;

fn mean_height(world: &World) -> f64 {
    mean(world.particle_positions().iter().map(|point| point.y))
}

#[test]
fn a_tank_forty_deep_settles_level_keeps_every_particle_and_compresses_under_five_percent() {
    let mut world = tank(3.0);
    pour(&mut world, [0.0, 0.0], [2.0, 6.0], ParticleDef::water());
    run(&mut world, 20.0);
    let inside = |point: &&Position| point.y > 0.0 && point.x > 0.0 && point.x < 3.0;
    assert_eq!(world.particle_positions().iter().filter(inside).count(), 30 * 40);
    assert_near("the tilt", surface(&world, 0.0, 1.0) - surface(&world, 2.0, 3.0), 0.0, 0.5 * SPACING);
    assert_within("the compression", 1.0 - surface(&world, 0.0, 3.0) / 4.0, 0.0..=0.05);
    assert_within("the fall of the centre", 1.0 - mean_height(&world) / 2.0, 0.0..=0.05);
    assert_within("the top speed over a wave's", top_speed(&world) / (10.0_f64 * 4.0).sqrt(), 0.0..=0.1);
}

#[test]
fn compression_is_at_most_about_weight_over_the_square_of_the_speed_of_sound() {
    let height = |sound_speed: f32| {
        let mut world = tank(1.5);
        world.set_particle_settings(ParticleSettings::default().sound_speed(sound_speed)).unwrap();
        pour(&mut world, [0.0, 0.0], [1.5, 3.0], ParticleDef::water());
        run(&mut world, 5.0);
        mean_height(&world)
    };
    // Under a strain of g (H − y) / c², the centre of a column falls by g H² / 3 c². Particles that come very close
    // also repel each other, which bears a part of the load.
    let fall = |sound_speed: f64| 10.0 * 9.0 / (3.0 * sound_speed * sound_speed);
    let share = (height(60.0) - height(20.0)) / (fall(20.0) - fall(60.0));
    assert_within("the fall over the expected", share, 0.5..=1.1);
}

#[test]
fn connected_vessels_level_out() {
    let mut world = tank(3.0);
    wall(&mut world, [1.0, 0.5], [1.0, 50.0]);
    pour(&mut world, [0.0, 0.0], [1.0, 4.5], ParticleDef::water());
    run(&mut world, 15.0);
    assert_near("the left level", surface(&world, 0.0, 1.0), 1.5, SPACING);
    assert_near("the difference", surface(&world, 0.0, 1.0) - surface(&world, 1.0, 3.0), 0.0, 0.5 * SPACING);
}

#[test]
fn water_sloshes_at_the_period_of_a_standing_wave() {
    let (width, depth) = (4.0, 1.5);
    let mut world = tank(width as f32);
    let ids = pour(&mut world, [0.0, 0.0], [width, depth], ParticleDef::water());
    world.set_gravity([1.0, -10.0]).unwrap();
    run(&mut world, 1.0);
    world.set_gravity([0.0, -10.0]).unwrap();
    let (mut crossings, mut side) = (Vec::new(), true);
    for step in 0..330 {
        run(&mut world, DT);
        if std::mem::replace(&mut side, centroid(&world, &ids).x > 0.5 * width) != side {
            crossings.push(f64::from(step) / 60.0);
        }
    }
    let k = std::f64::consts::PI / width;
    let period = std::f64::consts::TAU / (10.0 * k * (k * depth).tanh()).sqrt();
    assert_near("the period", crossings[2] - crossings[0], period, 0.05 * period);
}

#[test]
fn a_lone_particle_falls_freely() {
    let mut world = World::new();
    let id = world.create_particle([0.0, 0.0], ParticleDef::water().velocity([3.0, 0.0])).unwrap();
    run(&mut world, 2.0);
    let particle = world.particle(id).unwrap();
    assert_near("x", particle.position().x, 6.0, 1e-3);
    assert_near("y", particle.position().y, -20.0, 0.05);
    assert_near("the speed", particle.velocity().y, -20.0, 1e-3);
}

/// The slope of what is left of a column against the left wall, after some seconds.
fn slope_after(def: ParticleDef, seconds: &[f32]) -> Vec<f64> {
    let mut world = tank(6.0);
    pour(&mut world, [0.0, 0.0], [2.0, 2.5], def);
    let slope = |&seconds: &f32| {
        run(&mut world, seconds);
        (surface(&world, 0.5, 1.0) - surface(&world, 2.5, 3.0)) / 2.0
    };
    seconds.iter().map(slope).collect()
}

#[test]
fn powder_keeps_a_slope_and_water_does_not() {
    let sand = slope_after(ParticleDef::sand(), &[5.0, 10.0]);
    assert_within("the slope of sand", sand[0], 0.35..=1.0);
    assert_near("the slope of sand later", sand[1], sand[0], 0.03);
    assert_within(
        "the slope of slippery powder",
        slope_after(ParticleDef::sand().powder(0.4), &[5.0])[0],
        0.05..=0.8 * sand[0],
    );
    assert_near("the slope of water", slope_after(ParticleDef::water(), &[25.0])[0], 0.0, 0.04);
}

#[test]
fn viscosity_slows_a_spreading_puddle() {
    let front = |viscosity: f32| {
        let mut world = tank(20.0);
        pour(&mut world, [0.0, 0.0], [1.0, 1.5], ParticleDef::water().viscosity(viscosity));
        run(&mut world, 1.5);
        2.0 * mean(world.particle_positions().iter().map(|point| point.x))
    };
    let [water, oil, honey] = [0.0, 0.2, 1.0].map(front);
    // Ritter's front, on a dry bed with no friction, runs at twice the speed of a wave.
    assert_within("the reach of water", water, 5.0..=1.0 + 1.5 * 2.0 * (10.0_f64 * 1.5).sqrt());
    assert_within("the reach of oil", oil, honey..=0.8 * water);
    assert_within("the reach of honey", honey, 1.2..=0.5 * water);
}

#[test]
fn tension_pulls_a_strip_into_a_round_drop() {
    let spread = |tension: f32| {
        let mut world = weightless();
        pour(&mut world, [-1.0, -0.3], [1.0, 0.3], ParticleDef::water().tension(tension));
        run(&mut world, 10.0);
        mean(world.particle_positions().iter().map(|point| point.x * point.x + point.y * point.y))
    };
    // The mean square of the distance from the middle: of a strip, and of a disc of the same area.
    assert_near("the spread of the strip", spread(0.0), (4.0 + 0.36) / 12.0, 0.01);
    assert_near("the spread of the drop over a disc's", spread(1.0) / (1.2 / std::f64::consts::TAU), 1.0, 0.12);
}

#[test]
fn a_light_liquid_rises_through_a_heavy_one() {
    let mut world = tank(2.0);
    let oil = pour(&mut world, [0.0, 0.0], [2.0, 1.0], ParticleDef::water().density(0.4));
    let water = pour(&mut world, [0.0, 1.0], [2.0, 2.0], ParticleDef::water());
    run(&mut world, 12.0);
    // Wholly parted, they would be a metre apart. Drops of a few particles stay trapped.
    assert_within(
        "the height of the oil over the water",
        centroid(&world, &oil).y - centroid(&world, &water).y,
        0.5..=1.0,
    );
}
