//! Bounces come at their time and in their order.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

fn elastic(shape: ShapeDef) -> ShapeDef {
    shape.restitution(1.0).friction(0.0)
}

/// Adds a row of touching balls that ends at the origin, and a ball that will strike its start at 5 m/s.
fn cradle(world: &mut World, balls: u32, gap: f64) -> Vec<BodyId> {
    let place = |index: u32| -f64::from(index) * (1.0 + gap);
    let mut row: Vec<_> = (0..balls).map(|index| add(world, at(place(index), 0.5, 0.0), elastic(ball(0.5)))).collect();
    row.push(add(world, at(place(balls) - 1.03, 0.5, 0.0).velocity([5.0, 0.0, 0.0]), elastic(ball(0.5))));
    row
}

#[test]
fn a_blow_passes_down_a_row_and_only_the_last_ball_leaves() {
    for (balls, gap, is_floored) in [(4, 0.0, false), (4, 0.005, true), (4, 0.015, false), (40, 0.0, true)] {
        let mut world = if is_floored { floored(0.0) } else { weightless() };
        let row = cradle(&mut world, balls, gap);
        run(&mut world, 30);
        assert_close(velocity(&world, row[0]), [5.0, 0.0, 0.0], 0.01);
        // The blow takes no time but that for which the balls travel.
        assert_near(position(&world, row[0]).x, 2.5 - 1.03 - balls as f32 * gap as f32, 0.01);
        row[1..].iter().for_each(|&ball| assert_close(velocity(&world, ball), Vec3::ZERO, 0.01));
    }
}

#[test]
fn a_ball_that_meets_two_at_once_parts_them_evenly() {
    let mut world = weightless();
    let striker = add(&mut world, at(-2.0, 0.0, 0.0).velocity([5.0, 0.0, 0.0]), elastic(ball(0.5)));
    let pair = [-0.5, 0.5].map(|z| add(&mut world, at(0.0, 0.0, z), elastic(ball(0.5))));
    run(&mut world, 30);
    // Momentum and energy leave it a fifth of its speed, backwards.
    assert_close(velocity(&world, striker), [-1.0, 0.0, 0.0], 0.02);
    assert_close(velocity(&world, pair[0]), [3.0, 0.0, -3f32.sqrt()], 0.02);
    assert_close(velocity(&world, pair[1]), [3.0, 0.0, 3f32.sqrt()], 0.02);
}

#[test]
fn a_light_ball_on_a_heavy_one_leaves_at_nearly_three_times_their_speed() {
    let mut world = under_gravity(Vec3::ZERO);
    add_floor(&mut world, 0.0);
    let falling = |y| at(0.0, y, 0.0).velocity([0.0, -4.0, 0.0]);
    add(&mut world, falling(1.0), elastic(ball(0.5)).density(19.0));
    let light = add(&mut world, falling(2.0), elastic(ball(0.5)));
    run(&mut world, 20);
    assert_near(velocity(&world, light).y, 4.0 * (3.0 * 19.0 - 1.0) / 20.0, 0.02);
}

#[test]
fn an_elastic_box_that_tumbles_keeps_its_energy() {
    for seed in 0..12 {
        let (mut dice, mut world) = (Dice(seed), floored(0.0));
        let tilt = Rotation::from_axis_angle(dice.vector::<3, Vec3>(), dice.between(0.0, 3.0));
        add(&mut world, at(0.0, 3.0, 0.0).rotation(tilt), elastic(slab(0.5, 0.1, 0.3)));
        let first = energy(&world);
        for _ in 0..180 {
            run(&mut world, 1);
            assert!(energy(&world) < 1.02 * first, "seed {seed}");
        }
        assert_near(energy(&world) / first, 1.0, 0.1);
    }
}

#[test]
fn each_contact_that_a_blow_passes_reports_it() {
    let mut world = weightless();
    let row = cradle(&mut world, 3, 0.0);
    let shapes: Vec<_> = world.shapes().map(|shape| shape.id()).collect();
    shapes.into_iter().for_each(|shape| _ = world.shape_mut(shape).unwrap().set_hit_events(true).unwrap());
    let (momentum, mut hits) = (5.0 * world.body(row[0]).unwrap().mass_data().mass, Vec::new());
    for _ in 0..30 {
        run(&mut world, 1);
        hits.extend(world.events().filter_map(|event| if let Event::Hit(hit) = event { Some(hit) } else { None }));
    }
    assert_eq!(hits.len(), 3);
    for hit in hits {
        assert_near(hit.speed, 5.0, 0.01);
        assert_near(hit.normal_impulse, momentum, 0.01);
    }
}

#[test]
fn a_column_stops_a_block_of_a_thousand_times_its_cubes_mass() {
    for (cubes, aside, height) in [(4, 0.0, 3.0), (4, 0.1, 3.0), (8, 0.0, 3.0), (2, 0.0, 10.0)] {
        let (mut world, top) = (floored(0.6), f64::from(cubes) + 0.5);
        (0..cubes).for_each(|index| _ = add(&mut world, at(0.0, 0.5 + f64::from(index), 0.0), cube()));
        let block = add(&mut world, at(aside, top + height, 0.0), cube().density(1000.0));
        while position(&world, block).y > top as f32 + 0.01 {
            run(&mut world, 1);
        }
        for _ in 0..240 {
            run(&mut world, 1);
            assert_close(position(&world, block), [aside as f32, top as f32, 0.0], 0.01 + 0.005 * cubes as f32);
        }
        assert!(!world.body(block).unwrap().is_awake(), "on {cubes} cubes");
    }
}

#[test]
fn a_cradle_on_strings_lifts_its_last_ball_as_high_as_the_first_fell() {
    type Hanger = fn(BodyId, BodyId, Position, Position) -> JointDef;
    let hangers: [Hanger; 3] = [
        |ground, ball, top, _| JointDef::ball(ground, ball, top),
        |ground, ball, top, _| JointDef::revolute(ground, ball, top, Vec3::Z),
        JointDef::distance,
    ];
    for hanger in hangers {
        let mut world = World::new();
        let row = [0.0, 0.2, 0.4, 0.6, 0.8].map(|x| {
            let top = Position::new(x, 1.0, 0.0);
            let center = top + if x == 0.0 { Vec3::new(-0.6, -0.8, 0.0) } else { -Vec3::Y };
            let body = add(&mut world, BodyDef::dynamic().position(center), elastic(ball(0.1)));
            world.create_joint(hanger(world.ground(), body, top, center)).unwrap();
            body
        });
        let mut highest = 0.0;
        for _ in 0..70 {
            run(&mut world, 1);
            highest = position(&world, row[4]).y.max(highest);
        }
        assert_near(highest, 0.2, 0.01);
        (0..4).for_each(|index| assert_close(position(&world, row[index]), [0.2 * index as f32, 0.0, 0.0], 0.005));
    }
}
