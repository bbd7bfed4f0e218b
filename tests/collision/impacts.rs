//! Impacts happen at their time and in their order, and give what the laws of impact say.

use std::f32::consts::PI;
use std::f64::consts::TAU;

use talux::{BodyDef, BodyId, ChainDef, Event, Geometry, MassData, ShapeDef, Vec2, World};

use crate::common::*;

fn elastic(geometry: Geometry) -> ShapeDef {
    slick(geometry).restitution(1.0)
}

fn velocity(world: &World, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

/// The energy of all bodies, under a gravity of this strength.
fn energy(world: &World, gravity: f32) -> f32 {
    let of = |body: talux::Body<'_>| {
        let (MassData { mass, inertia, center, .. }, velocity) = (body.mass_data(), body.velocity());
        let height = body.position().y as f32 + (body.rotation() * center).y;
        0.5 * (mass * velocity.dot(velocity) + inertia * body.angular_velocity() * body.angular_velocity())
            + mass * gravity * height
    };
    world.bodies().map(of).sum()
}

#[test]
fn a_row_of_balls_hands_a_blow_on_to_its_last() {
    for (count, gap, speed) in [(3, 0.0, 2.0), (7, 0.002, 6.0), (12, 0.0005, 25.0)] {
        let mut world = weightless();
        let striker = add(&mut world, moving([-1.03, 0.0], [speed, 0.0]), elastic(circle(0.2)));
        let place = |index| moving([(0.4 + gap) * f64::from(index), 0.0], [0.0, 0.0]);
        let row = Vec::from_iter((0..count).map(|index| add(&mut world, place(index), elastic(circle(0.2)))));
        run(&mut world, 40);
        let (last, others) = row.split_last().unwrap();
        near!(velocity(&world, *last).x, speed, 0.02 * speed, "of {count}");
        for &ball in others.iter().chain([&striker]) {
            near!(velocity(&world, ball).x, 0.0, 0.02 * speed, "of {count}");
        }
    }
}

#[test]
fn a_struck_ball_leaves_along_the_line_of_centres() {
    for (speed, sine) in [(3.0, 0.25_f32), (9.0, 0.5), (30.0, 0.8)] {
        let mut world = weightless();
        add(&mut world, moving([-1.07, f64::from(-0.2 * sine)], [speed, 0.0]), elastic(circle(0.1)));
        let struck = add(&mut world, moving([0.0, 0.0], [0.0, 0.0]), elastic(circle(0.1)));
        run(&mut world, 40);
        let after = velocity(&world, struck);
        near!(after.y / after.length(), sine, 0.02, "at {speed}");
        near!(after.length(), speed * (1.0 - sine * sine).sqrt(), 0.03 * speed, "at {speed}");
    }
}

#[test]
fn elastic_balls_in_a_room_keep_their_energy() {
    let mut world = weightless();
    let walls = ChainDef::closed([[-3.0, -3.0], [-3.0, 3.0], [3.0, 3.0], [3.0, -3.0]]);
    world.create_chain(world.ground(), &walls.friction(0.0).restitution(1.0)).unwrap();
    for (row, column) in (0..5).flat_map(|row| (0..=row).map(move |column| (f64::from(row), f64::from(column)))) {
        add(&mut world, moving([0.35 * row, 0.401 * (column - 0.5 * row)], [0.0, 0.0]), elastic(circle(0.2)));
    }
    add(&mut world, moving([-2.0, 0.03], [30.0, 0.0]), elastic(circle(0.2)));
    // Slow meetings would not bounce.
    let mut settings = world.settings();
    settings.restitution_threshold = 0.0;
    world.set_settings(settings).unwrap();
    let before = energy(&world, 0.0);
    run(&mut world, 300);
    near!(energy(&world, 0.0) / before, 1.0, 0.03);
}

#[test]
fn a_bounce_takes_no_time() {
    let mut world = weightless();
    for x in [-1.6, 1.6] {
        add(&mut world, fixed_at(x, 0.0), elastic(rectangle(0.5, 5.0)));
    }
    // Its centre has two metres of room, so ten crossings bring it back.
    let ball = add(&mut world, moving([0.13, 0.0], [10.0, 0.0]), elastic(circle(0.1)));
    run(&mut world, 120);
    near!(state(&world, ball)[0], 0.13, 0.05);
}

#[test]
fn a_hit_reports_the_impulses_that_changed_the_momentum() {
    for (restitution, height) in [(0.0, 0.7), (0.5, 0.73), (0.9, 0.76)] {
        let mut world = weightless();
        let material = |geometry| ShapeDef::new(geometry).friction(0.1).restitution(restitution).hit_events(true);
        add(&mut world, fixed_at(0.0, -0.5), material(rectangle(50.0, 0.5)));
        let ball = add(&mut world, moving([0.0, height], [12.0, -4.0]), material(circle(0.5)).density(8.0 / PI));
        let mut hits = Vec::new();
        for _ in 0..10 {
            run(&mut world, 1);
            hits.extend(world.events().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None }));
        }
        // It weighs 2 kg, and skids all through the blow.
        let (blow, after) = (2.0 * 4.0 * (1.0 + restitution), velocity(&world, ball));
        assert_eq!(hits.len(), 1, "at {restitution}");
        near!(hits[0].normal_impulse, blow, 0.03 * blow, "at {restitution}");
        near!(hits[0].friction_impulse.abs(), 0.1 * blow, 0.01 * blow, "at {restitution}");
        near!(2.0 * (12.0 - after.x), 0.1 * blow, 0.01 * blow, "at {restitution}");
    }
}

#[test]
fn a_resting_contact_carries_the_weight_for_the_length_of_a_step() {
    let mut world = World::new();
    add(&mut world, fixed_at(0.0, -0.5), rectangle(50.0, 0.5));
    add(&mut world, moving([0.0, 0.5], [0.0, 0.0]), ShapeDef::new(rectangle(0.5, 0.5)).density(3.0));
    run(&mut world, 20);
    near!(world.contacts().next().unwrap().normal_impulse(), 30.0 * DT, 0.005);
}

#[test]
fn a_bat_sends_a_ball_off_at_twice_its_own_speed() {
    let mut world = weightless();
    add(&mut world, BodyDef::kinematic().rotation(-0.45).angular_velocity(12.0), elastic(rectangle(2.0, 0.05)));
    let ball = add(&mut world, moving([1.5, 0.15], [0.0, 0.0]), elastic(circle(0.1)));
    run(&mut world, 5);
    near!(velocity(&world, ball).length(), 2.0 * 12.0 * 1.5, 1.5);
}

#[test]
fn a_slick_ball_keeps_its_energy_round_a_loop() {
    // Each corner takes the square of its angle as its share of the kinetic energy, which makes 3% of the first.
    let mut world = World::new();
    let points = (0..1000)
        .map(|index| TAU * f64::from(index) / 1000.0)
        .map(|at| [libm::sin(at), libm::cos(at)].map(|x| 3.0 * x as f32));
    world.create_chain(world.ground(), &ChainDef::closed(points).friction(0.0)).unwrap();
    add(&mut world, moving([0.0, -2.7], [13.0, 0.0]), slick(circle(0.3)));
    let (before, kinetic) = (energy(&world, 10.0), energy(&world, 0.0));
    run(&mut world, 100);
    near!((energy(&world, 10.0) - before) / kinetic, -0.03, 0.03);
}

#[test]
fn a_wheel_with_a_heavy_side_rocks_and_gains_nothing() {
    let mut world = World::new();
    add(&mut world, fixed_at(0.0, -1.3), ShapeDef::new(rectangle(50.0, 0.5)).friction(1.0));
    let wheel = add(&mut world, BodyDef::dynamic().rotation(1.5), ShapeDef::new(circle(0.8)).friction(1.0));
    world.create_shape(wheel, ShapeDef::new(circle(0.2).translated([0.0, -0.5]).unwrap()).density(20.0)).unwrap();
    let (before, mass) = (energy(&world, 10.0), world.body(wheel).unwrap().mass_data());
    let lowest = 10.0 * mass.mass * mass.center.y;
    run(&mut world, 900);
    near!((energy(&world, 10.0) - lowest) / (before - lowest), 0.95, 0.07);
}

#[test]
fn a_ball_that_rolls_on_after_a_soft_bounce_is_soon_left_to_the_sweeps() {
    let mut world = world_with([0.0, -10.0]);
    add(&mut world, fixed_at(0.0, -1.0), rectangle(20.0, 1.0));
    let ball = add(&mut world, moving([0.0, 0.51], [3.0, -1.5]), slick(circle(0.5)).restitution(0.2));
    run(&mut world, 1);
    assert_eq!(world.counters().refined_bodies, 1);
    assert!(velocity(&world, ball).y > 0.1);
    run(&mut world, 2);
    assert_eq!((world.counters().contacts, world.counters().refined_bodies), (1, 0));
}

#[test]
fn a_ball_keeps_most_of_its_bounce_on_a_small_pile() {
    for (rows, x) in [(5, 0.0), (7, 0.1)] {
        let mut world = World::new();
        add(&mut world, fixed_at(0.0, -1.0), rectangle(20.0, 1.0));
        for (row, column) in (0..rows).flat_map(|row| (0..rows - row).map(move |column| (row, column))) {
            let place = [f64::from(column) - 0.5 * f64::from(rows - row - 1), f64::from(row) + 0.5];
            add(&mut world, moving(place, [0.0; 2]), rectangle(0.5, 0.5));
        }
        run(&mut world, 20);
        let start = f64::from(rows) + 0.55;
        let ball =
            add(&mut world, moving([x, start], [0.0, -6.0]).gravity_scale(0.0), slick(circle(0.5)).restitution(0.8));
        run(&mut world, 5);
        // Off the top box alone, with nothing behind that, it would have 0.56 of the speed that a floor gives it.
        near!(velocity(&world, ball).y / (0.8 * 6.0), 0.85, 0.15, "on {rows} rows");
    }
}
