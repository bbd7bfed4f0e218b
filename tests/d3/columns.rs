//! Columns that are far taller than the springs of their contacts alone could hold.

use talux::d3::*;

use crate::dice::Dice;
use crate::rig::*;

/// Cubes that never sleep, each up to a hundredth of its `side` off centre, from the lowest up.
fn column(world: &mut World, height: u32, side: f32) -> Vec<BodyId> {
    let mut dice = Dice(3);
    let place = |level| {
        let center = Vec3::new(dice.between(-0.01, 0.01), 0.5 + level as f32, dice.between(-0.01, 0.01)) * side;
        let def = BodyDef::dynamic().position(center).can_sleep(false);
        add(world, def, slab(0.5 * side, 0.5 * side, 0.5 * side))
    };
    (0..height).map(place).collect()
}

#[test]
fn a_tall_column_that_is_kept_awake_stands_straight_and_at_its_full_height() {
    for (height, side) in [(26, 1.0), (40, 1.0), (60, 1.0), (25, 0.1)] {
        let mut world = floored(0.6);
        let top = *column(&mut world, height, side).last().unwrap();
        let start = position(&world, top);
        for _ in 0..30 {
            run(&mut world, 60);
            assert_close(position(&world, top), start, 0.1 * side);
        }
    }
}

#[test]
fn a_column_that_grows_a_cube_at_a_time_stands() {
    let mut world = floored(0.6);
    let mut place = |level| {
        let body =
            add(&mut world, at(0.01 * f64::from(level % 2), 0.5 + f64::from(level), 0.0).can_sleep(false), cube());
        run(&mut world, 30);
        body
    };
    let top = (0..50).map(&mut place).last().unwrap();
    run(&mut world, 900);
    assert_close(position(&world, top), [0.0, 49.5, 0.0], 0.1);
}

#[test]
fn a_tall_column_falls_freely_once_its_floor_is_gone() {
    let mut world = World::new();
    let floor = add_floor(&mut world, 0.6);
    let cubes = column(&mut world, 40, 1.0);
    run(&mut world, 120);
    world.destroy_body(floor).unwrap();
    run(&mut world, 60);
    let mean = cubes.iter().map(|&cube| velocity(&world, cube).y).sum::<f32>() / 40.0;
    assert_near(mean, -10.0, 0.3);
}

#[test]
fn a_cube_of_a_tall_column_is_knocked_out_with_its_own_mass() {
    let mut world = floored(0.0);
    let cubes: Vec<_> =
        (0..40).map(|level| add(&mut world, at(0.0, 0.5 + f64::from(level), 0.0), cube().friction(0.0))).collect();
    run(&mut world, 120);
    let striker = slab(0.25, 0.25, 0.25).density(8.0).friction(0.0);
    add(&mut world, at(-2.0, 1.5, 0.0).velocity([10.0, 0.0, 0.0]).gravity_scale(0.0), striker);
    run(&mut world, 10);
    // Two equal masses go on together at half the speed.
    assert_near(velocity(&world, cubes[1]).x, 5.0, 0.25);
}

#[test]
fn a_tall_column_whose_weight_is_beyond_its_foot_topples() {
    let mut world = under_gravity([0.3, -10.0, 0.0]);
    add_floor(&mut world, 0.6);
    // Its weight falls 0.6 m from the middle of its foot, which reaches 0.5 m.
    let top = *column(&mut world, 40, 1.0).last().unwrap();
    run(&mut world, 1500);
    assert!(position(&world, top).y < 10.0);
}
