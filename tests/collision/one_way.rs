//! Shapes that are solid from one side.

use talux::{BodyDef, BodyId, Error, Geometry, ShapeDef, Vec2, World};

use crate::common::*;

/// A platform whose top is at y = 0.
fn platform(world: &mut World, def: BodyDef, x: f64) -> BodyId {
    add(world, def.position([x, -0.25]), slick(rectangle(1.0, 0.25)).one_way([0.0, 1.0]))
}

#[test]
fn a_body_jumps_through_and_lands_on_top() {
    for def in [BodyDef::fixed(), BodyDef::kinematic(), BodyDef::dynamic().lock_y(true).fixed_rotation(true)] {
        for shape in sliders(0.4) {
            let mut world = World::new();
            platform(&mut world, def, 0.0);
            let body = add(&mut world, moving([0.0, -2.0], [0.0, 10.0]).fixed_rotation(true), shape);
            run(&mut world, 60);
            near!(state(&world, body)[1], 3.0, 0.03, "{shape:?}");
            run(&mut world, 120);
            near!(state(&world, body)[1], 0.4, 0.005, "{shape:?}");
        }
    }
}

#[test]
fn a_jump_that_falls_short_falls_back() {
    for shape in sliders(0.4) {
        let mut world = World::new();
        platform(&mut world, BodyDef::fixed(), 0.0);
        // It peaks with its foot 10 cm under the top.
        let body = add(&mut world, moving([0.0, -1.5], [0.0, 6.0]), shape);
        run(&mut world, 72);
        near!(state(&world, body)[1], -1.5, 0.03, "{shape:?}");
    }
}

#[test]
fn a_fast_body_is_stopped_from_above_only() {
    for (from, stops) in [([0.0, 1.0], true), ([0.0, -1.0], false), ([1.0, 0.0], false)] {
        let mut world = weightless();
        platform(&mut world, BodyDef::fixed(), 0.0);
        let start = [3.0 * f64::from(from[0]), 3.0 * f64::from(from[1]) - 0.25];
        let ball = add(&mut world, moving(start, (Vec2::from(from) * -120.0).into()), circle(0.1));
        run(&mut world, 5);
        let moved = (world.body(ball).unwrap().position() - talux::Position::from(start)).length();
        near!(moved, if stops { 2.65 } else { 10.0 }, 0.005, "from {from:?}");
    }
}

#[test]
fn the_direction_turns_with_the_body_and_suits_any_shape() {
    for shape in [circle(0.5), rectangle(0.5, 0.5), Geometry::capsule([-1.0, 0.0], [1.0, 0.0], 0.5).unwrap()] {
        for (x, end) in [(-2.0, -0.7), (2.0, -4.0)] {
            let mut world = weightless();
            add(
                &mut world,
                BodyDef::fixed().rotation(std::f32::consts::FRAC_PI_2),
                ShapeDef::new(shape).one_way([0.0, 3.0]),
            );
            let ball = add(&mut world, moving([x, 0.0], [-1.5 * x as f32, 0.0]), circle(0.2));
            run(&mut world, 120);
            near!(state(&world, ball)[0], end, 0.01, "{shape:?} from {x}");
        }
    }
}

#[test]
fn platforms_and_solid_tiles_make_one_floor() {
    for shape in sliders(0.4) {
        let mut world = world_with([0.0, -400.0]);
        for x in [0.0, 2.0, 6.0] {
            platform(&mut world, BodyDef::fixed(), x);
        }
        add(&mut world, fixed_at(4.0, -0.5), slick(rectangle(1.0, 0.5)));
        let body = add(&mut world, moving([0.0, 0.4], [2.0, 0.0]).fixed_rotation(true), slick(shape));
        run(&mut world, 180);
        near!(state(&world, body)[0], 6.0, 0.02, "{shape:?}");
        near!(state(&world, body)[1], 0.4, 0.01, "{shape:?}");
    }
}

#[test]
fn turning_a_platform_over_drops_a_sleeper() {
    let mut world = World::new();
    let shelf = world.create_shape(world.ground(), rectangle(1.0, 0.1)).unwrap();
    let body = add(&mut world, moving([0.0, 0.6], [0.0, 0.0]), rectangle(0.5, 0.5));
    world.shape_mut(shelf).unwrap().set_one_way(Some(Vec2::new(0.0, 2.0))).unwrap();
    run(&mut world, 60);
    assert!(!world.body(body).unwrap().is_awake());
    world.shape_mut(shelf).unwrap().set_one_way(Some(Vec2::new(0.0, -1.0))).unwrap();
    run(&mut world, 60);
    near!(state(&world, body)[1], 0.6 - 5.0, 0.05);
}

#[test]
fn a_direction_must_be_one() {
    let mut world = World::new();
    for direction in [[0.0, 0.0], [f32::NAN, 1.0], [f32::INFINITY, 0.0]] {
        let refusal = world.create_shape(world.ground(), ShapeDef::new(circle(1.0)).one_way(direction));
        assert!(matches!(refusal, Err(Error::OutOfRange { .. })), "{direction:?}");
    }
}
