//! Columns that are far taller than the springs of their contacts alone could hold.

use talux::{BodyId, World};

use crate::rig::*;

/// Boxes that are up to a hundredth of their `side` off centre and have a `gap` between them, from the lowest up.
fn column(world: &mut World, height: u32, side: f32, gap: f64, can_sleep: bool) -> Vec<BodyId> {
    let place = |level: u32| {
        let (x, y) = (0.002 * f64::from(level * level * 7 % 11) - 0.01, 0.5 + f64::from(level) * (1.0 + gap));
        let def = at(x * f64::from(side), y * f64::from(side)).can_sleep(can_sleep);
        add(world, def, slab(0.5 * side, 0.5 * side))
    };
    (0..height).map(place).collect()
}

fn assert_at(world: &World, body: BodyId, height: f64, tolerance: f64) {
    let position = world.body(body).unwrap().position();
    assert_near(position.x, 0.0, tolerance);
    assert_near(position.y, height, tolerance);
}

#[test]
fn a_tall_column_stands_straight_and_at_its_full_height() {
    for (height, side, can_sleep) in [(26, 1.0, false), (60, 1.0, true), (100, 1.0, false), (40, 0.4, false)] {
        let mut world = floored(World::new(), 0.6);
        let top = *column(&mut world, height, side, 0.0, can_sleep).last().unwrap();
        for _ in 0..30 {
            run(&mut world, 60);
            assert_at(&world, top, (f64::from(height) - 0.5) * f64::from(side), 0.15);
        }
    }
}

#[test]
fn a_tall_column_of_boxes_that_drop_into_place_stands() {
    for gap in [0.01, 0.1] {
        let mut world = floored(World::new(), 0.6);
        let top = *column(&mut world, 30, 1.0, gap, false).last().unwrap();
        run(&mut world, 1800);
        assert_at(&world, top, 29.5, 0.3);
    }
}

#[test]
fn a_column_that_grows_a_box_at_a_time_stands() {
    let mut world = floored(World::new(), 0.6);
    let mut place = |level: u32| {
        let body = add(&mut world, at(0.01 * f64::from(level % 2), 0.5 + f64::from(level)).can_sleep(false), square());
        run(&mut world, 30);
        body
    };
    let top = (0..50).map(&mut place).last().unwrap();
    run(&mut world, 900);
    assert_at(&world, top, 49.5, 0.15);
}

#[test]
fn a_tall_column_falls_freely_once_its_lowest_boxes_are_gone() {
    let mut world = floored(World::new(), 0.6);
    let boxes = column(&mut world, 50, 1.0, 0.0, false);
    run(&mut world, 120);
    boxes[..10].iter().for_each(|&body| world.destroy_body(body).unwrap());
    run(&mut world, 60);
    let speeds = boxes[10..].iter().map(|&body| world.body(body).unwrap().velocity().y);
    assert_near(speeds.sum::<f32>() / 40.0, -10.0, 0.3);
}

#[test]
fn a_box_of_a_tall_column_is_knocked_out_with_its_own_mass() {
    let mut world = floored(World::new(), 0.0);
    let boxes: Vec<_> =
        (0..40).map(|level| add(&mut world, at(0.0, 0.5 + f64::from(level)), square().friction(0.0))).collect();
    run(&mut world, 120);
    let striker = slab(0.25, 0.25).density(4.0).friction(0.0);
    add(&mut world, at(-2.0, 1.5).velocity([10.0, 0.0]).gravity_scale(0.0), striker);
    run(&mut world, 10);
    // Two equal masses go on together at half the speed.
    assert_near(world.body(boxes[1]).unwrap().velocity().x, 5.0, 0.25);
}

#[test]
fn a_tall_column_whose_weight_is_beyond_its_foot_topples() {
    // Its weight falls 0.6 m from the middle of its foot, which reaches 0.5 m.
    let mut world = floored(under_gravity(0.3, -10.0), 0.6);
    let top = *column(&mut world, 40, 1.0, 0.0, false).last().unwrap();
    run(&mut world, 900);
    assert!(world.body(top).unwrap().position().y < 10.0);
}
