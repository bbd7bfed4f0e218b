//! Nothing passes through a thing because that thing moves, and no body needs to be a bullet for that.

use talux::{BodyDef, Geometry, ShapeDef, World};

use crate::common::*;

#[test]
fn a_thin_platform_catches_what_falls_on_it_however_it_moves() {
    for drift in [[0.02, 0.0], [0.0, 5.0], [0.0, -2.0]] {
        let mut world = World::new();
        let platform = add(&mut world, BodyDef::kinematic().velocity(drift), rectangle(20.0, 0.02));
        let fallers = Vec::from_iter(sliders(0.1).into_iter().cycle().zip(0..15).map(|(shape, index)| {
            let place = [f64::from(index) - 7.0, 3.0 + 0.07 * f64::from(index)];
            add(&mut world, moving(place, [0.0, -15.0 - 6.0 * index as f32]), shape)
        }));
        run(&mut world, 60);
        for body in fallers {
            // The upright capsules may have fallen over.
            near!(state(&world, body)[1] - state(&world, platform)[1], 0.1, 0.035, "at {drift:?}");
        }
    }
}

#[test]
fn a_loose_board_on_two_posts_stops_a_falling_box_asleep_or_awake() {
    for (wait, speed) in [(0, 20.0), (90, 35.0), (90, 80.0)] {
        let mut world = World::new();
        for x in [-1.5, 1.5] {
            add(&mut world, fixed_at(x, -0.53), rectangle(0.2, 0.5));
        }
        let board = add(&mut world, moving([0.0, 0.0], [0.0, 0.0]), rectangle(2.0, 0.03));
        run(&mut world, wait);
        let faller = add(&mut world, moving([0.3, 2.1], [0.0, -speed]), rectangle(0.15, 0.15));
        run(&mut world, 120);
        near!(state(&world, board)[1], 0.0, 0.01, "at {speed}");
        near!(state(&world, faller)[1], 0.18, 0.01, "at {speed}");
    }
}

#[test]
fn bodies_that_fly_together_rest_on_each_other_as_at_a_standstill() {
    let (mut world, speed) = (World::new(), [-90.0, 70.0]);
    let deck = add(&mut world, BodyDef::kinematic().velocity(speed), rectangle(3.0, 0.04));
    let cargo = [0.4, 1.3].map(|y| add(&mut world, moving([0.0, y], speed), rectangle(0.3, 0.3)));
    run(&mut world, 120);
    for (body, height) in cargo.into_iter().zip([0.34, 0.94]) {
        near!(state(&world, body)[0] - state(&world, deck)[0], 0.0, 0.02);
        near!(state(&world, body)[1] - state(&world, deck)[1], height, 0.02);
    }
}

#[test]
fn a_body_that_is_made_inside_a_hill_does_not_end_under_the_ground() {
    for (shape, x) in sliders(0.4).into_iter().zip([-1.0, 0.0, 1.0, 2.0, 3.0]) {
        let mut world = World::new();
        add(&mut world, fixed_at(0.0, -40.0), rectangle(100.0, 40.0));
        add(&mut world, BodyDef::fixed(), Geometry::polygon([[-8.0, 0.0], [8.0, 0.0], [2.0, 6.0]]).unwrap());
        let body = add(&mut world, moving([x, 1.0], [0.0, 0.0]), ShapeDef::new(shape));
        run(&mut world, 240);
        assert!(state(&world, body)[1] > 0.0, "{shape:?} is at {:?}", state(&world, body));
    }
}
