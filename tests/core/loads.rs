//! Light bodies carry heavy ones, at every ratio of masses and in an island of any size.

use talux::{BodyDef, JointDef, Motor, World};

use crate::rig::*;

const RATIOS: [f32; 7] = [2.0, 3.5, 6.0, 13.0, 40.0, 300.0, 5000.0];

#[test]
fn a_load_that_is_dropped_on_a_lighter_box_stays_down() {
    for ratio in RATIOS {
        let mut world = floored(World::new(), 0.6);
        add(&mut world, at(0.0, 0.3), slab(0.6, 0.3));
        let load = add(&mut world, at(0.0, 4.0), slab(0.6, 0.3).density(ratio));
        for _ in 0..90 {
            run(&mut world, 1);
            // At this speed it would rise by 2 cm.
            assert!(world.body(load).unwrap().velocity().y < 0.63, "at {ratio}");
        }
        assert_near(world.body(load).unwrap().position().y, 0.9, 0.01);
    }
}

#[test]
fn a_load_stays_where_it_is_put_while_its_centre_is_over_its_support() {
    for (ratio, offset) in RATIOS.into_iter().flat_map(|ratio| [(ratio, 0.2), (ratio, -0.4)]) {
        let mut world = floored(World::new(), 0.6);
        add(&mut world, at(0.0, 0.5), square());
        let load = add(&mut world, at(offset, 1.5), square().density(ratio));
        run(&mut world, 240);
        let load = world.body(load).unwrap();
        assert!((load.position().x - offset).abs() < 0.02 && !load.is_awake(), "{ratio}: {:?}", load.position());
    }
}

#[test]
fn a_load_rests_as_high_on_a_long_wall_as_on_a_short_one() {
    for length in [3, 300] {
        let mut world = floored(World::new(), 0.6);
        for (x, y) in (0..length).flat_map(|x| [(x, 0.5), (x, 1.5)]) {
            add(&mut world, at(f64::from(x), y), square());
        }
        let load = add(&mut world, at(1.0, 2.5), square().density(400.0));
        run(&mut world, 120);
        assert_near(world.body(load).unwrap().position().y, 2.5, 0.02);
    }
}

#[test]
fn a_pile_of_equal_boxes_needs_no_direct_solver() {
    let mut world = floored(World::new(), 0.6);
    for (row, column) in (0..12).flat_map(|row| (row..12).map(move |column| (f64::from(row), f64::from(column)))) {
        add(&mut world, at(column - 0.5 * row, 0.5 + row), square());
    }
    for _ in 0..30 {
        run(&mut world, 1);
        assert_eq!(world.counters().refined_bodies, 0);
    }
}

#[test]
fn pebbles_that_tumble_into_a_heap_are_left_to_the_sweeps() {
    const PEBBLES: u32 = 100;
    let mut world = floored(World::new(), 0.6);
    for side in [-6.5, 6.5] {
        add(&mut world, BodyDef::fixed().position([side, 6.0]), slab(0.5, 6.0));
    }
    for index in 0..PEBBLES {
        let (column, row) = (f64::from(index % 10), f64::from(index / 10));
        let radius = 0.3 + 0.2 * (index * 7 % 11) as f32 / 10.0;
        let shape = if index % 3 == 0 { slab(0.7 * radius, 0.7 * radius) } else { disc(radius) };
        add(&mut world, at(1.1 * column + 0.5 * (row % 2.0) - 5.2, 1.0 + 1.1 * row), shape);
    }
    let mut refined = 0;
    for _ in 0..120 {
        run(&mut world, 1);
        refined += world.counters().refined_bodies;
    }
    assert!(refined < 120 * PEBBLES as usize / 40, "{refined} steps of a body were solved directly");
}

#[test]
fn light_balls_among_heavy_ones_are_not_crushed_and_the_heap_comes_to_rest() {
    for (ratio, layers) in [(20.0, 20), (100.0, 10), (100.0, 20), (300.0, 12), (1000.0, 12)] {
        let mut world = floored(World::new(), 0.6);
        for side in [-8.0, 8.0] {
            add(&mut world, BodyDef::fixed().position([side, 15.0]), slab(0.5, 15.0));
        }
        let drop = |index: u32| {
            let (lot, [x, y]) = (index * index * 7 % 23, [index % 12, index / 12].map(|it| 1.2 * f64::from(it)));
            let ball = disc(0.5).density(if lot % 2 == 0 { ratio } else { 1.0 });
            add(&mut world, at(x - 6.7 + 0.008 * f64::from(lot), y + 0.6), ball)
        };
        let balls: Vec<_> = (0..12 * layers).map(drop).collect();
        run(&mut world, 720);
        let balls: Vec<_> = balls.iter().map(|&ball| world.body(ball).unwrap()).collect();
        for (index, ball) in balls.iter().enumerate() {
            let apart = balls[..index].iter().map(|other| (ball.position() - other.position()).length());
            let (nearest, speed) = (apart.fold(1.0, f32::min), ball.velocity().length());
            // A heap of like balls sinks by about half as much. One with nothing on it may still roll.
            assert!(nearest > 0.96 && speed < 0.5, "{ratio}, {layers}: {nearest} apart at {speed}");
        }
    }
}

#[test]
fn a_heap_of_light_and_heavy_crates_shoots_none_out() {
    for (ratio, lots) in [(1000.0, 23), (1000.0, 19), (3000.0, 29), (10_000.0, 31)] {
        let mut world = floored(World::new(), 0.6);
        for side in [-10.0, 10.0] {
            add(&mut world, BodyDef::fixed().position([side, 30.0]), slab(0.5, 30.0));
        }
        let drop = |index: u16| {
            let (lot, [x, y]) = (u32::from(index).pow(2) * 7 % lots, [index % 14, index / 14].map(f64::from));
            let def = at(1.25 * x - 8.4 + 0.007 * f64::from(lot), 1.2 * y + 0.6).rotation(0.02 * lot as f32 - 0.25);
            add(&mut world, def, slab(0.5, 0.4).density(if lot % 2 == 0 { ratio } else { 1.0 }))
        };
        let crates: Vec<_> = (0..196).map(drop).collect();
        let fastest =
            |world: &World| crates.iter().map(|&it| world.body(it).unwrap().velocity().length()).fold(0.0, f32::max);
        // The last land at 11 m/s, and one that is nipped by another may leave at a few times that.
        for step in 0..720 {
            run(&mut world, 1);
            assert!(fastest(&world) < 55.0, "{ratio}, {lots}: {} in step {step}", fastest(&world));
        }
        assert!(fastest(&world) < 0.5, "{ratio}, {lots}: {}", fastest(&world));
    }
}

#[test]
fn a_motor_that_cannot_be_stopped_does_not_shoot_a_ball_out_of_a_closing_wedge() {
    let (mut world, (spin, length, angle)) = (floored(World::new(), 0.0), (5.0, 10.0, 0.12_f32));
    let middle = [libm::cosf(angle), libm::sinf(angle)].map(|part| f64::from(0.5 * length * part));
    let blade = add(
        &mut world,
        at(middle[0], middle[1] + 0.1).rotation(angle),
        slab(0.5 * length, 0.1).friction(0.0).density(10.0),
    );
    let ball = add(&mut world, at(3.0, 0.1), disc(0.1).friction(0.0));
    world.create_joint(JointDef::revolute(world.ground(), blade, [0.0, 0.1]).motor(Motor::new(-spin, 1e12))).unwrap();
    for _ in 0..6 {
        run(&mut world, 1);
        // Were both rigid, it would leave at the blade's speed over the angle that is left, which is over 400 m/s.
        let speed = world.body(ball).unwrap().velocity().length();
        assert!(speed < 3.0 * spin * length, "{speed}");
    }
}
