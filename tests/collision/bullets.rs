//! Bullets against moving bodies.

use talux::{BodyDef, BodyId, World};

use crate::common::*;

/// A bullet of one kilogram.
fn shoot(world: &mut World, position: [f64; 2], velocity: [f32; 2]) -> BodyId {
    add(world, moving(position, velocity).bullet(true), slick(circle(0.05)).density(127.324))
}

/// A plate of one kilogram.
fn plate(world: &mut World, def: BodyDef) -> BodyId {
    add(world, def, slick(rectangle(0.05, 1.0)).density(5.0))
}

#[test]
fn a_bullet_shares_its_momentum_with_a_plate() {
    for (speed, asleep) in [(0.0, false), (0.0, true), (90.0, false), (-300.0, false)] {
        let mut world = weightless();
        let bullet = shoot(&mut world, [-5.0, 0.0], [200.0, 0.0]);
        let plate = plate(&mut world, moving([0.0, 0.0], [speed, 0.0]).asleep(asleep));
        run(&mut world, 30);
        near!(state(&world, bullet)[2], 0.5 * (200.0 + speed), 0.1, "{speed} {asleep}");
        near!(state(&world, plate)[2], 0.5 * (200.0 + speed), 0.1, "{speed} {asleep}");
        near!(state(&world, plate)[0] - state(&world, bullet)[0], 0.1, 0.01, "{speed} {asleep}");
    }
}

#[test]
fn a_body_need_not_be_a_bullet_to_hit_what_moves() {
    let mut world = weightless();
    let shot = add(&mut world, moving([-5.0, 0.0], [200.0, 0.0]), circle(0.05));
    let plate = plate(&mut world, BodyDef::dynamic());
    run(&mut world, 5);
    let [shot, plate] = [shot, plate].map(|body| state(&world, body));
    assert!(shot[0] < plate[0] && plate[2] > 0.0);
    near!(shot[2], plate[2], 1e-3);
}

#[test]
fn two_bullets_meet() {
    let mut world = weightless();
    let pair = [shoot(&mut world, [-5.0, 0.0], [200.0, 0.0]), shoot(&mut world, [4.0, 0.0], [-120.0, 0.0])];
    run(&mut world, 10);
    for bullet in pair {
        near!(state(&world, bullet)[2], 40.0, 0.1);
    }
}

#[test]
fn a_bullet_misses_what_has_moved_out_of_its_way() {
    let mut world = weightless();
    let bullet = shoot(&mut world, [-3.0, 0.0], [200.0, 0.0]);
    plate(&mut world, moving([0.0, 0.0], [0.0, 120.0]));
    run(&mut world, 3);
    near!(state(&world, bullet)[0], 7.0, 1e-3);
}

#[test]
fn a_wall_shields_what_is_behind_it() {
    let mut world = weightless();
    let bullet = shoot(&mut world, [-1.0, 0.0], [200.0, 0.0]);
    add(&mut world, BodyDef::fixed(), rectangle(0.05, 1.0));
    let plate = plate(&mut world, moving([1.0, 0.0], [0.0, 0.0]));
    run(&mut world, 5);
    near!(state(&world, bullet)[0], -0.1, 0.005);
    assert_eq!(state(&world, plate), [1.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_flipper_strikes_a_bullet_at_rest() {
    let mut world = weightless();
    let ball = shoot(&mut world, [1.0, 0.3], [0.0, 0.0]);
    add(&mut world, BodyDef::kinematic().angular_velocity(40.0), slick(rectangle(2.0, 0.02)));
    run(&mut world, 2);
    // It slides out as the hyperbolic cosine of the angle through which it has been carried.
    let (carried, height) = (80.0 / 60.0 - 0.23_f32, 0.07);
    let (cosh, sinh) = (libm::coshf(carried), libm::sinhf(carried));
    let (reach, outwards) = (1.04 * cosh + height * sinh, 1.04 * sinh + height * cosh - height);
    near!(world.body(ball).unwrap().velocity().length(), 40.0 * libm::hypotf(reach, outwards), 5.0);
}

#[test]
fn each_of_many_bullets_finds_its_own_plate() {
    let mut world = weightless();
    let rows = (0..300).map(|row| 3.0 * f64::from(row));
    let plates: Vec<_> = rows.clone().map(|y| plate(&mut world, moving([0.0, y], [0.0, 0.0]))).collect();
    for y in rows {
        shoot(&mut world, [-1.0 - 0.01 * y, y], [200.0, 0.0]);
    }
    run(&mut world, 8);
    for plate in plates {
        near!(state(&world, plate)[2], 100.0, 0.1);
    }
}
