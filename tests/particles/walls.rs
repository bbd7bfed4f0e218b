//! Shapes of every kind keep particles out.

use talux::{BodyType, ChainDef, Filter, JointDef, ParticleSettings};

use super::*;

#[test]
fn nothing_passes_through_a_wall_of_no_thickness_at_any_speed() {
    for speed in [10.0, 100.0, 1000.0] {
        let mut world = weightless();
        wall(&mut world, [3.0, -2000.0], [3.0, 2000.0]);
        pour(&mut world, [0.0, -0.5], [2.0, 0.5], ParticleDef::water().velocity([speed, 0.0]));
        run(&mut world, 1.0);
        assert!(world.particle_positions().iter().all(|point| point.x < 3.0), "at {speed} m/s");
        assert_within("the top speed over the first", top_speed(&world) / f64::from(speed), 0.0..=2.5);
    }
}

#[test]
fn a_sharp_funnel_of_segments_or_of_a_chain_holds_a_fast_fall() {
    let corners = [[1.5, 12.0], [0.0, 0.0], [-1.5, 12.0]];
    for chain in [false, true] {
        let mut world = World::new();
        if chain {
            world.create_chain(world.ground(), &ChainDef::closed(corners)).unwrap();
        } else {
            (0..3).for_each(|side| wall(&mut world, corners[side], corners[(side + 1) % 3]));
        }
        pour(&mut world, [-0.8, 8.0], [0.8, 11.0], ParticleDef::water().velocity([5.0, -40.0]));
        run(&mut world, 3.0);
        assert!(world.particle_positions().iter().all(|point| 8.0 * point.x.abs() < point.y && point.y < 12.0));
    }
}

#[test]
fn a_spinning_drum_of_segments_keeps_its_water() {
    for kind in [BodyType::Kinematic, BodyType::Dynamic] {
        let mut world = tank(40.0);
        let height = if kind == BodyType::Dynamic { 3.0 } else { 10.0 };
        let drum = world.create_body(BodyDef::new(kind).position([20.0, height]).angular_velocity(4.0)).unwrap();
        let corners = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
        for side in 0..4 {
            let plank = Geometry::capsule(corners[side], corners[(side + 1) % 4], 0.01).unwrap();
            world.create_shape(drum, ShapeDef::new(plank).density(5.0)).unwrap();
        }
        pour(&mut world, [19.1, height - 0.9], [20.9, height + 0.3], ParticleDef::water());
        run(&mut world, 5.0);
        let pose = world.body(drum).unwrap().pose();
        let farthest = world.particle_positions().iter().map(|&point| pose.to_local(point));
        assert_within(
            "the farthest",
            farthest.fold(0.0, |most: f32, at| most.max(at.x.abs()).max(at.y.abs())),
            0.0..=1.0,
        );
    }
}

#[test]
fn a_fast_thin_paddle_sweeps_particles_before_it() {
    let mut world = weightless();
    pour(&mut world, [2.0, -0.3], [3.0, 0.3], ParticleDef::water());
    let paddle = world.create_body(BodyDef::new(BodyType::Kinematic).velocity([80.0, 0.0])).unwrap();
    world.create_shape(paddle, Geometry::segment([0.0, -200.0], [0.0, 200.0]).unwrap()).unwrap();
    run(&mut world, 0.5);
    assert!(world.particle_positions().iter().all(|point| point.x > 40.0));
}

#[test]
fn a_particle_rests_half_a_spacing_above_every_kind_of_shape() {
    let flat = [[-1.0, 0.0], [1.0, 0.0]];
    let shapes = [
        (Geometry::circle(2.0), 2.0),
        (Geometry::segment(flat[0], flat[1]), 0.0),
        (Geometry::capsule(flat[0], flat[1], 0.3), 0.3),
        (Geometry::rectangle(1.0, 0.5).and_then(|sharp| sharp.rounded(0.2)), 0.7),
        (Geometry::polygon([[-1.0, 1.0], [1.0, 1.0], [0.0, -3.0]]), 1.0),
    ];
    for (geometry, top) in shapes {
        let mut world = World::new();
        world.create_shape(world.ground(), geometry.unwrap()).unwrap();
        let grain = world.create_particle([0.0, 4.0], ParticleDef::sand()).unwrap();
        run(&mut world, 2.0);
        assert_near("the height", world.particle(grain).unwrap().position().y, top + 0.5 * SPACING, 1e-3);
    }
}

#[test]
fn chains_and_one_way_shapes_let_particles_through_from_behind() {
    for chain in [false, true] {
        let mut world = World::new();
        if chain {
            world.create_chain(world.ground(), &ChainDef::open([[2.0, 0.0], [0.0, 0.0], [-2.0, 0.0]])).unwrap();
        } else {
            let slab = Geometry::rectangle(2.0, 0.1).unwrap().translated([0.0, -0.1]).unwrap();
            world.create_shape(world.ground(), ShapeDef::new(slab).one_way([0.0, 1.0])).unwrap();
        }
        let id = world.create_particle([0.5, -1.0], ParticleDef::water().velocity([0.0, 8.0])).unwrap();
        run(&mut world, 0.8);
        assert_near("the top of the arc", world.particle(id).unwrap().position().y, 2.2, 0.05);
        run(&mut world, 2.0);
        assert_near("the height at rest", world.particle(id).unwrap().position().y, 0.5 * SPACING, 1e-3);
    }
}

#[test]
fn sensors_and_filtered_shapes_stop_nothing() {
    let mut world = World::new();
    world.set_particle_settings(ParticleSettings::default().filter(Filter::default().category(2))).unwrap();
    let slab = ShapeDef::new(Geometry::rectangle(1.0, 0.1).unwrap());
    world.create_shape(world.ground(), slab.sensor(true)).unwrap();
    world.create_shape(world.ground(), slab.filter(Filter::default().mask(1))).unwrap();
    world.create_particle([0.0, 1.0], ParticleDef::water()).unwrap();
    run(&mut world, 1.0);
    assert_near("the speed", world.particle_velocities()[0].y, -10.0, 1e-3);
}

#[test]
fn a_particle_made_inside_a_shape_is_eased_out() {
    let mut world = weightless();
    world.create_shape(world.ground(), Geometry::rectangle(2.0, 0.5).unwrap()).unwrap();
    world.create_particle([0.0, 0.1], ParticleDef::water()).unwrap();
    run(&mut world, 1.0);
    assert_near("the height", world.particle_positions()[0].y, 0.55, 1e-3);
    assert_eq!(top_speed(&world), 0.0);
}

#[test]
fn a_thin_light_gate_on_a_joint_holds_back_twenty_times_its_mass() {
    let mut world = tank(5.0);
    let gate = add_box(&mut world, BodyDef::dynamic().position([2.03, 2.0]), [0.03, 1.98], 1.0);
    world.create_joint(JointDef::weld(world.ground(), gate, [2.03, 2.0])).unwrap();
    pour(&mut world, [0.0, 0.0], [2.0, 2.5], ParticleDef::water());
    run(&mut world, 6.0);
    assert!(world.particle_positions().iter().all(|point| point.x < 2.03));
    assert_near("the level", surface(&world, 0.0, 2.0), 2.5, SPACING);
}

#[test]
fn no_water_passes_a_ball_that_fits_its_pipe() {
    for (radius, depth, density) in [(0.2, 0.8, 2.0), (0.4, 1.2, 4.0), (0.45, 1.0, 15.0), (1.0, 1.4, 3.0)] {
        let mut world = tank(2.0 * radius as f32);
        pour(&mut world, [0.0, 0.0], [2.0 * radius, depth], ParticleDef::water());
        let plug = add_ball(&mut world, [radius, depth + radius + 0.1], radius, density);
        run(&mut world, 8.0);
        let height = world.body(plug).unwrap().position().y;
        assert!(world.particle_positions().iter().all(|point| point.y < height), "{radius}");
        // The water fills the pipe up to the ball's middle, less half of the ball. The load compresses it by p / c².
        let squeeze = 10.0 * (f64::from(density) * std::f64::consts::FRAC_PI_2 * radius + 0.5 * depth) / 1000.0;
        assert_near("the height", height, depth * (1.0 - squeeze) + std::f64::consts::FRAC_PI_4 * radius, SPACING);
    }
}

#[test]
fn no_water_passes_a_round_piston_that_is_driven_down_on_it() {
    let mut world = tank(1.0);
    pour(&mut world, [0.0, 0.0], [1.0, 2.0], ParticleDef::water());
    let piston =
        world.create_body(BodyDef::new(BodyType::Kinematic).position([0.5, 2.5]).velocity([0.0, -0.1])).unwrap();
    world.create_shape(piston, Geometry::circle(0.5).unwrap()).unwrap();
    run(&mut world, 3.0);
    assert!(world.particle_positions().iter().all(|point| point.y < 2.2));
}

#[test]
fn a_heavy_press_drives_no_particle_through_the_floor() {
    let mut world = tank(3.0);
    pour(&mut world, [0.0, 0.0], [3.0, 1.0], ParticleDef::water());
    let press = add_box(&mut world, BodyDef::dynamic().position([1.5, 2.0]).velocity([0.0, -20.0]), [1.3, 0.4], 100.0);
    run(&mut world, 2.0);
    assert_within("the press's bottom", world.body(press).unwrap().position().y - 0.4, -0.01..=SPACING);
    assert!(world.particle_positions().iter().all(|point| point.y > 0.0));
}
