//! Particles and bodies push each other.

use talux::{BodyType, Event};

use super::*;

/// The mean share of a raft's height that is under water.
fn draught(density: f32) -> f64 {
    let mut world = tank(5.0);
    pour(&mut world, [0.0, 0.0], [5.0, 2.0], ParticleDef::water());
    let raft = add_box(&mut world, BodyDef::dynamic().position([2.5, 2.45]), [0.8, 0.4], density);
    run(&mut world, 6.0);
    mean((0..240).map(|_| {
        run(&mut world, DT);
        let level = 0.5 * (surface(&world, 0.0, 0.5) + surface(&world, 4.5, 5.0));
        (level - world.body(raft).unwrap().position().y + 0.4) / 0.8
    }))
}

#[test]
fn a_box_of_half_the_density_floats_half_submerged() {
    assert_near("the draught", draught(0.5), 0.5, 0.15 * 0.5);
}

#[test]
fn other_boxes_float_as_archimedes_says() {
    for density in [0.02, 0.2, 0.8] {
        assert_near("the draught", draught(density), density.into(), 0.08);
    }
}

#[test]
fn a_dense_box_sinks() {
    let mut world = tank(3.0);
    pour(&mut world, [0.0, 0.0], [3.0, 2.0], ParticleDef::water());
    let stone = add_box(&mut world, BodyDef::dynamic().position([1.5, 2.5]), [0.4, 0.4], 3.0);
    run(&mut world, 6.0);
    // It may trap one layer of particles.
    assert_within("the stone's bottom", world.body(stone).unwrap().position().y - 0.4, -0.01..=1.1 * SPACING);
}

#[test]
fn a_ball_a_little_denser_than_the_water_sinks_to_the_floor_and_a_little_lighter_rises() {
    for (density, radius, depth) in [(1.15, 0.3, 1.2), (1.3, 0.22, 1.8), (1.3, 0.4, 2.4), (1.6, 0.16, 1.0)] {
        let mut world = tank(2.4);
        pour(&mut world, [0.0, 0.0], [2.4, depth], ParticleDef::water());
        let ball = add_ball(&mut world, [1.1, depth + radius], radius, density);
        let height = |world: &World| world.body(ball).unwrap().position().y;
        while height(&world) - radius > 4.0 * SPACING && world.steps() < 600 {
            run(&mut world, DT);
        }
        let nearly_down = world.checkpoint().unwrap();
        run(&mut world, 6.0);
        // It may trap one layer of particles.
        assert_within("the ball's bottom", height(&world) - radius, -0.01..=1.1 * SPACING);

        world.restore(&nearly_down).unwrap();
        let shape = world.body(ball).unwrap().shapes().next().unwrap();
        world.shape_mut(shape).unwrap().set_density(1.0 / density).unwrap();
        world.body_mut(ball).unwrap().set_velocity([0.0, 0.0]).unwrap();
        run(&mut world, 7.0);
        assert_within("the ball's top", height(&world) + radius - depth, 0.0..=2.0 * radius);
    }
}

#[test]
fn without_gravity_fluid_hitting_a_free_body_keeps_total_momentum() {
    let kinds = [ParticleDef::water(), ParticleDef::sand().viscosity(0.5).tension(0.5)];
    for (density, def) in [0.01, 1.0, 100.0].into_iter().flat_map(|density| kinds.map(|def| (density, def))) {
        let mut world = weightless();
        pour(&mut world, [0.0, -0.5], [1.0, 0.5], def.velocity([5.0, 1.0]));
        pour(&mut world, [-1.0, -0.5], [0.0, 0.5], def.velocity([6.0, 1.0]).density(2.0));
        let target = add_box(&mut world, BodyDef::dynamic().position([2.0, 0.5]).rotation(0.3), [0.3, 0.6], density);
        run(&mut world, 1.5);
        let (after, target) = (momentum(&world), world.body(target).unwrap());
        assert_near("the momentum along x", after[0], 17.0, 0.001 * 17.0);
        assert_near("the momentum along y", after[1], 3.0, 0.001 * 17.0);
        assert_within("the body's speed", target.velocity().x, 0.05..=12.0);
    }
}

#[test]
fn one_particle_wakes_a_sleeper_and_both_move_on_together() {
    let mut world = weightless();
    let sleeper = add_box(&mut world, BodyDef::dynamic().asleep(true), [0.15, 0.15], 1.0);
    world.create_particle([-1.0, 0.0], ParticleDef::water().velocity([2.0, 0.0])).unwrap();
    let mut wakes = 0;
    for step in 0..40 {
        run(&mut world, DT);
        wakes += world.events().filter(|event| matches!(event, Event::Wake(_))).count();
        assert!(step > 20 || wakes == 0, "it woke before it was hit");
    }
    assert_eq!(wakes, 1);
    assert_near("the body's speed", world.body(sleeper).unwrap().velocity().x, 2.0 * 0.01 / 0.1, 0.01);
}

#[test]
fn a_floating_box_falls_when_the_water_goes() {
    let mut world = tank(2.0);
    pour(&mut world, [0.0, 0.0], [2.0, 1.5], ParticleDef::water().viscosity(0.5).lifetime(6.0));
    let raft = add_box(&mut world, BodyDef::dynamic().position([1.0, 1.8]), [0.5, 0.25], 0.5);
    run(&mut world, 5.9);
    assert!(world.body(raft).unwrap().position().y > 1.4);
    run(&mut world, 1.5);
    assert_near("the height", world.body(raft).unwrap().position().y, 0.25, 0.01);
}

#[test]
fn a_light_bucket_holds_its_water_still_and_weighs_as_much_as_both() {
    for density in [0.3, 3.0] {
        let mut world = tank(4.0);
        let bucket = world.create_body(BodyDef::dynamic().position([2.0, 0.02])).unwrap();
        for (from, to) in [([-1.0, 0.0], [1.0, 0.0]), ([-1.0, 0.0], [-1.0, 3.0]), ([1.0, 0.0], [1.0, 3.0])] {
            world
                .create_shape(bucket, ShapeDef::new(Geometry::capsule(from, to, 0.02).unwrap()).density(density))
                .unwrap();
        }
        let water = pour(&mut world, [1.05, 0.1], [2.95, 1.6], ParticleDef::water());
        run(&mut world, 6.0);
        let pose = world.body(bucket).unwrap().pose();
        let held = |point: &Position| pose.to_local(*point).x.abs() < 1.0 && pose.to_local(*point).y > 0.0;
        assert!(world.particle_positions().iter().all(held));
        assert_within("the top speed", top_speed(&world), 0.0..=0.4);
        let load = mean((0..120).map(|_| {
            run(&mut world, DT);
            let mut scales = Scales(0.0);
            world.draw(talux::DrawLayers::default().contacts(true), &mut scales);
            scales.0
        }));
        let mass = f64::from(world.body(bucket).unwrap().mass_data().mass) + 0.01 * water.len() as f64;
        assert_near("the load over the weight", load / (10.0 * mass), 1.0, 0.03);
    }
}

/// Adds up the upward forces of contacts.
struct Scales(f64);

impl talux::Draw for Scales {
    fn shape(&mut self, _: &talux::DrawnShape) {}

    fn contact(&mut self, contact: &talux::DrawnContact) {
        self.0 += f64::from(contact.force * contact.normal.y);
    }
}

#[test]
fn a_kinematic_piston_lifts_water_by_the_area_that_it_takes() {
    let mut world = tank(3.0);
    pour(&mut world, [0.0, 0.0], [3.0, 1.0], ParticleDef::water());
    let piston = world.create_body(BodyDef::new(BodyType::Kinematic).velocity([0.25, 0.0])).unwrap();
    world.create_shape(piston, Geometry::segment([0.0, -1.0], [0.0, 5.0]).unwrap()).unwrap();
    run(&mut world, 6.0);
    assert!(world.particle_positions().iter().all(|point| point.x > 1.5));
    assert_near("the level", surface(&world, 1.5, 3.0), 2.0, SPACING);
}

#[test]
fn friction_stops_a_grain_in_the_distance_that_coulomb_says_and_a_conveyor_carries_it() {
    let mut world = World::new();
    let floor = ShapeDef::new(Geometry::rectangle(20.0, 0.5).unwrap()).friction(0.25);
    let floor = world.create_shape(world.ground(), floor).unwrap();
    let grain = world.create_particle([0.0, 0.55], ParticleDef::sand().velocity([4.0, 0.0])).unwrap();
    run(&mut world, 1.5);
    assert_near("the distance", world.particle(grain).unwrap().position().x, 16.0 / (2.0 * 0.5 * 10.0), 0.03);
    world.destroy_shape(floor).unwrap();
    let belt = ShapeDef::new(Geometry::rectangle(20.0, 0.5).unwrap()).conveyor_speed(2.0);
    world.create_shape(world.ground(), belt).unwrap();
    run(&mut world, 1.0);
    assert_near("the speed", world.particle(grain).unwrap().velocity().x, 2.0, 0.01);
}

#[test]
fn a_wading_character_pushes_water_aside() {
    let mut world = tank(8.0);
    pour(&mut world, [2.0, 0.0], [8.0, 0.5], ParticleDef::water());
    let id = world.create_character(talux::CharacterDef::new([1.0, 0.0])).unwrap();
    world.character_mut(id).unwrap().walk(4.0).unwrap();
    for _ in 0..75 {
        run(&mut world, DT);
        let middle = world.character(id).unwrap().position() + talux::Vec2::new(0.0, 0.6);
        let core = talux::Aabb::new(middle, middle).inflated(0.2);
        assert_eq!(world.particles_in(core).unwrap().count(), 0);
    }
    assert!(world.character(id).unwrap().position().x > 4.0 && top_speed(&world) > 4.0);
}
