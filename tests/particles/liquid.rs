//! Water, syrup, drops and sand.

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
    assert_within("the top speed", top_speed(&world), 0.0..=0.3);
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
