//! Jelly.

use super::*;

fn set(world: &mut World, low: [f64; 2], high: [f64; 2], def: ParticleDef, stiffness: f32) -> Vec<ParticleId> {
    let (geometry, pose) = block(low, high);
    world.fill_jelly(geometry, pose, def, stiffness).unwrap().to_vec()
}

/// The area within the outermost particles of a square lump, which was made row by row.
fn area(world: &World, ids: &[ParticleId]) -> f64 {
    let (side, last) = (ids.len().isqrt(), ids.len() - 1);
    let half: Vec<_> = (0..side - 1).chain((1..side).map(|row| row * side - 1)).collect();
    let rim = half.iter().copied().chain(half.iter().map(|index| last - index));
    let rim: Vec<_> = rim.map(|index| world.particle(ids[index]).unwrap().position()).collect();
    rim.iter().zip(rim.iter().cycle().skip(1)).map(|(a, b)| 0.5 * (a.x * b.y - a.y * b.x)).sum()
}

#[test]
fn dropped_jelly_regains_its_area_and_its_shape() {
    for (stiffness, height) in [(0.1, 2.0), (0.3, 3.0), (1.0, 6.0)] {
        let mut world = tank(10.0);
        let ids = set(&mut world, [4.5, height], [5.5, height + 1.0], ParticleDef::water().friction(0.5), stiffness);
        assert_near("the first area", area(&world, &ids), 0.81, 1e-6);
        let diagonal = |world: &World| (centroid(world, &ids[..1]) - centroid(world, &ids[99..])).length();
        let width = |world: &World| (centroid(world, &ids[10..11]) - centroid(world, &ids[19..20])).length();
        let mut widest = 0.0_f32;
        for _ in 0..480 {
            run(&mut world, DT);
            widest = widest.max(width(&world));
        }
        assert_within("the greatest width", widest / 0.9, 1.1..=3.0);
        assert_near("the area", area(&world, &ids) / 0.81, 1.0, 0.05);
        world.set_gravity([0.0, 0.0]).unwrap();
        run(&mut world, 4.0);
        assert_near("the diagonal", diagonal(&world) / (0.9 * 2.0_f32.sqrt()), 1.0, 0.02);
        assert_near("the area with no load", area(&world, &ids) / 0.81, 1.0, 0.01);
    }
}

#[test]
fn jelly_holds_up_a_crate_where_water_would_not() {
    let mut world = tank(6.0);
    set(&mut world, [2.0, 0.0], [4.0, 1.0], ParticleDef::water().friction(0.6), 0.5);
    let load = add_box(&mut world, BodyDef::dynamic().position([3.0, 1.5]), [0.4, 0.4], 2.0);
    run(&mut world, 4.0);
    assert_within("the crate's bottom", world.body(load).unwrap().position().y - 0.4, 0.6..=1.0);
}

#[test]
fn springs_go_with_their_particles() {
    let mut world = weightless();
    let ids = set(&mut world, [0.0, 0.0], [0.5, 0.4], ParticleDef::water(), 0.5);
    // Five columns and four rows: along, up, and twice across.
    assert_eq!(world.counters().particle_links, 4 * 4 + 5 * 3 + 2 * 4 * 3);
    assert_eq!(world.particle(ids[6]).unwrap().links().count(), 8);
    (0..4).for_each(|row| assert!(world.destroy_particle(ids[5 * row + 2]).unwrap()));
    assert_eq!(world.counters().particle_links, 2 * (4 + 2 * 3 + 2 * 3));

    // A new particle in a freed slot inherits nothing, and the halves part freely.
    let stranger = world.create_particle([9.0, 9.0], ParticleDef::water()).unwrap();
    assert_eq!(world.particle(stranger).unwrap().links().count(), 0);
    let right: Vec<_> = ids.chunks(5).flat_map(|row| row[3..].to_vec()).collect();
    right.iter().for_each(|&id| assert!(world.set_particle_velocity(id, [1.0, 0.0]).unwrap()));
    run(&mut world, 1.0);
    assert_near("the right half", centroid(&world, &right).x, 1.4, 1e-3);
    assert_near("the left half", centroid(&world, &ids[..2]).x, 0.1, 1e-3);
}

#[test]
fn a_spinning_lump_keeps_its_angular_momentum() {
    let mut world = weightless();
    for id in set(&mut world, [-0.5, -0.5], [0.5, 0.5], ParticleDef::water(), 0.5) {
        let at = world.particle(id).unwrap().position() - Position::ORIGIN;
        world.set_particle_velocity(id, at.perp() * 3.0).unwrap();
    }
    let spin = |world: &World| {
        mean(world.particles().map(|it| (it.position() - Position::ORIGIN).cross(it.velocity()).into()))
    };
    let before = spin(&world);
    run(&mut world, 5.0);
    assert_near("the angular momentum over the first", spin(&world) / before, 1.0, 0.001);
}
