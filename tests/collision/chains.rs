//! One-sided chains.

use std::f32::consts::TAU;

use talux::{BodyDef, ChainDef, Error, Geometry, Rotation, Vec2, World};

use crate::common::*;

/// A floor along the x axis, from `length` back to −2.
fn floor(length: u16, pitch: f32) -> ChainDef {
    let count = (f32::from(length + 2) / pitch) as u16;
    ChainDef::open((0..=count).map(|i| [f32::from(length) - pitch * f32::from(i), 0.0])).friction(0.0)
}

/// A loop about the origin that faces inwards.
pub fn ring(radius: f32, sides: u16) -> ChainDef {
    let corner = |i: u16| Rotation::from_angle(-TAU * f32::from(i) / f32::from(sides)) * Vec2::new(radius, 0.0);
    ChainDef::closed((0..sides).map(corner)).friction(0.0)
}

#[test]
fn nothing_catches_on_a_vertex_at_any_speed() {
    for (kind, pitch) in [(BodyDef::fixed(), 0.5), (BodyDef::fixed(), 0.05), (BodyDef::kinematic(), 0.5)] {
        let mut world = World::new();
        let ground = world.create_body(kind).unwrap();
        world.create_chain(ground, &floor(62, pitch)).unwrap();
        for (index, shape) in sliders(0.5).into_iter().enumerate() {
            for speed in [1.0, 7.0, 50.0] {
                let upright = index == 3;
                let body = add(&mut world, moving([0.0, 0.5], [speed, 0.0]).fixed_rotation(upright), slick(shape));
                near!(worst_bump(&mut world, body, Vec2::new(0.0, 1.0), 60), 0.0, 0.02, "{shape:?} {speed} {pitch}");
                near!(state(&world, body)[0], speed, 0.01, "{shape:?} {speed} {pitch}");
                near!(world.body(body).unwrap().angle(), 0.0, 0.01, "{shape:?} {speed} {pitch}");
                world.destroy_body(body).unwrap();
            }
        }
    }
}

#[test]
fn a_chain_lets_bodies_through_from_behind_and_then_holds_them() {
    for shape in sliders(0.3) {
        for speed in [8.0, 40.0] {
            let mut world = world_with([0.0, -2.5 * speed]);
            world.create_chain(world.ground(), &floor(2, 0.5)).unwrap();
            let body = add(&mut world, moving([0.1, -0.5], [0.0, speed]).fixed_rotation(true), shape);
            run(&mut world, 120);
            near!(state(&world, body)[1], 0.3, 0.01, "{shape:?} {speed}");
        }
    }
}

#[test]
fn the_corners_and_ends_of_a_chain_are_solid() {
    let square = ChainDef::closed([[0.0, 0.0], [-2.0, 0.0], [-2.0, -2.0], [0.0, -2.0]]);
    for chain in [square, ChainDef::open([[0.0, 0.0], [-2.0, 0.0]])] {
        let mut world = weightless();
        world.create_chain(world.ground(), &chain.restitution(1.0)).unwrap();
        let ball = add(&mut world, moving([1.0, 1.0], [-2.0, -2.0]), circle(0.25));
        run(&mut world, 60);
        near!(state(&world, ball)[2], 2.0, 0.02);
        near!(state(&world, ball)[3], 2.0, 0.02);
    }
}

#[test]
fn a_plank_balances_on_a_spike() {
    let mut world = World::new();
    world.create_chain(world.ground(), &ChainDef::open([[0.2, -2.0], [0.0, 0.0], [-0.2, -2.0]])).unwrap();
    let plank = add(&mut world, moving([0.0, 0.2], [0.0, 0.0]), rectangle(1.0, 0.1));
    run(&mut world, 60);
    near!(state(&world, plank)[1], 0.1, 0.005);
}

#[test]
fn a_ball_keeps_its_energy_over_hills() {
    let mut world = World::new();
    let height = |x: f32| 0.5 * Rotation::from_angle(0.5 * x).cos;
    let points = (-10..400_i16).rev().map(|i| 0.1 * f32::from(i)).map(|x| [x, height(x)]);
    world.create_chain(world.ground(), &ChainDef::open(points).friction(0.0)).unwrap();
    let ball = add(&mut world, moving([0.0, 0.8], [4.0, 0.0]), circle(0.3));
    run(&mut world, 300);
    let [x, y, vx, vy] = state(&world, ball);
    assert!(x > 20.0, "it got to {x}");
    // Each inner vertex is a small inelastic hit, which takes the square of its angle: some 2% in all.
    near!((0.5 * (vx * vx + vy * vy) + 10.0 * y) / 16.0, 0.97, 0.03);
}

#[test]
fn a_fast_ball_wedges_in_an_inner_corner() {
    let mut world = weightless();
    world.create_chain(world.ground(), &ring(5.0, 4)).unwrap();
    let ball = add(&mut world, moving([0.0, 0.0], [120.0, 0.0]), circle(0.1));
    run(&mut world, 60);
    near!(state(&world, ball)[0], 5.0 - 0.1 * 2f64.sqrt(), 0.005);
}

#[test]
fn a_fast_body_goes_round_a_loop_without_losing_time() {
    for shape in [circle(0.1), rectangle(0.1, 0.1)] {
        let mut world = weightless();
        world.create_chain(world.ground(), &ring(20.0, 720)).unwrap();
        let body = add(&mut world, moving([0.0, -19.9], [100.0, 0.0]).angular_velocity(5.0), slick(shape));
        let (mut travelled, mut owed) = (0.0, 0.0);
        for _ in 0..60 {
            let before = world.body(body).unwrap().position();
            run(&mut world, 1);
            let now = world.body(body).unwrap();
            travelled += (now.position() - before).length();
            owed += now.velocity().length() * DT;
            near!(Vec2::new(now.position().x as f32, now.position().y as f32).length(), 19.9, 0.1, "{shape:?}");
        }
        near!(travelled / owed, 1.0, 0.05, "{shape:?}");
        assert!(travelled > 80.0, "{shape:?} went {travelled} m");
    }
}

#[test]
fn destroying_a_segment_leaves_ends_that_collide() {
    let points = [[2.0, 0.0], [0.0, 0.0], [-2.0, 0.0], [-2.0, -9.0], [2.0, -9.0]];
    // The second loop is closed at the origin.
    for (first, gone) in [(0, 0), (1, 4)] {
        let mut world = weightless();
        let chain = ChainDef::closed(points.into_iter().cycle().skip(first).take(5)).restitution(1.0);
        let links = world.create_chain(world.ground(), &chain).unwrap();
        world.destroy_shape(links[gone]).unwrap();
        let ball = add(&mut world, moving([1.0, 1.0], [-2.0, -2.0]), circle(0.25));
        run(&mut world, 60);
        near!(state(&world, ball)[2], 2.0, 0.02);
    }
}

#[test]
fn a_chain_joins_the_tiles_at_its_ends() {
    let mut world = world_with([0.0, -400.0]);
    world.create_chain(world.ground(), &ChainDef::open([[4.0, 0.0], [3.0, 0.0], [2.0, 0.0]]).friction(0.0)).unwrap();
    for x in [0.0, 6.0] {
        add(&mut world, fixed_at(x, -0.5), slick(rectangle(2.0, 0.5)));
    }
    for shape in sliders(0.4) {
        let body = add(&mut world, moving([0.0, 0.4], [2.0, 0.0]).fixed_rotation(true), slick(shape));
        run(&mut world, 180);
        near!(state(&world, body)[0], 6.0, 0.02, "{shape:?}");
        world.destroy_body(body).unwrap();
    }
}

#[test]
fn a_plank_whose_corner_stabs_a_jagged_chain_comes_to_rest_on_it() {
    let height = |link: u16| 0.03 * f32::from(link * link * 7 % 5);
    let ground = ChainDef::open((0..80).map(|link| [30.0 - 0.467 * f32::from(link), height(link)]));
    for offset in 0..60 {
        let mut world = World::new();
        world.create_chain(world.ground(), &ground).unwrap();
        let start = moving([0.083 * f64::from(offset), 2.5], [4.0, -3.0]).rotation(0.9);
        let plank = add(&mut world, start, Geometry::rectangle(1.0, 0.28).unwrap());
        let mut lowest = f64::MAX;
        for _ in 0..240 {
            run(&mut world, 1);
            let pose = world.body(plank).unwrap().pose();
            let corners = [[1.0, 0.28], [1.0, -0.28], [-1.0, 0.28], [-1.0, -0.28]];
            lowest = corners.into_iter().map(|corner| pose.to_world(corner).y).fold(lowest, f64::min);
        }
        near!(world.body(plank).unwrap().velocity().length(), 0.0, 0.05, "{offset}");
        assert!(lowest > -0.14, "a corner of plank {offset} sank to {lowest}");
    }
}

#[test]
fn repeated_points_are_ignored() {
    let mut world = World::new();
    let chain = ChainDef::closed([[0.0, 0.0], [1.0, 0.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]]).user_data(7);
    let links = world.create_chain(world.ground(), &chain).unwrap();
    assert_eq!(links.len(), 3);
    let first = world.shape(links[0]).unwrap();
    assert_eq!((first.geometry(), first.user_data()), (Geometry::segment([0.0, 0.0], [1.0, 0.0]).unwrap(), 7));
    assert_eq!(first.solid_side(), Some(Vec2::new(0.0, -1.0)));
}

#[test]
fn a_bad_chain_adds_nothing() {
    let mut world = World::new();
    let hash = world.hash();
    let ending_in = |last: [f32; 2]| ChainDef::open([[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], last]);
    let too_few = [ChainDef::open([[0.0; 2]; 0]), ChainDef::closed([[0.0; 2]; 0]), ChainDef::open([[1.0; 2]; 3])];
    for chain in too_few.into_iter().chain([ChainDef::closed([[0.0; 2], [1.0; 2]]), ending_in([2.0001, 0.0])]) {
        assert!(matches!(world.create_chain(world.ground(), &chain), Err(Error::Degenerate(_))), "{chain:?}");
    }
    for chain in [ending_in([f32::NAN, 0.0]), ending_in([1e30, 0.0]), ending_in([3.0, 0.0]).friction(-1.0)] {
        assert!(matches!(world.create_chain(world.ground(), &chain), Err(Error::OutOfRange { .. })), "{chain:?}");
    }
    assert_eq!((world.hash(), world.shapes().count()), (hash, 0));
}
