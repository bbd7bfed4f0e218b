//! Conveyors, rolling resistance and concave outlines.

use talux::{BodyDef, ChainDef, Material, ShapeDef, World, split_concave};

use crate::common::*;

#[test]
fn a_belt_accelerates_a_box_by_friction_up_to_its_own_speed() {
    let mut material = Material::default();
    material.conveyor_speed = 3.0;
    for as_chain in [false, true] {
        let mut world = World::new();
        if as_chain {
            let belt = ChainDef::open((-2..20_i8).rev().map(|x| [x.into(), 0.0])).material(material);
            world.create_chain(world.ground(), &belt).unwrap();
        } else {
            add(&mut world, fixed_at(0.0, -0.5), ShapeDef::new(rectangle(20.0, 0.5)).material(material));
        }
        let body = add(&mut world, moving([0.0, 0.25], [0.0, 0.0]), rectangle(0.5, 0.25));
        run(&mut world, 15);
        near!(state(&world, body)[2], 0.6 * 10.0 * 0.25, 0.03);
        run(&mut world, 105);
        near!(state(&world, body)[2], 3.0, 0.005);
    }
}

#[test]
fn a_belt_runs_clockwise_around_its_shape() {
    // Under a ceiling it runs to the left.
    let mut world = world_with([0.0, 10.0]);
    add(&mut world, fixed_at(0.0, 0.5), ShapeDef::new(rectangle(20.0, 0.5)).conveyor_speed(2.0));
    let body = add(&mut world, moving([0.0, -0.25], [0.0, 0.0]), rectangle(0.5, 0.25));
    run(&mut world, 60);
    near!(state(&world, body)[2], -2.0, 0.005);

    // And as a track it drives its body to the right.
    let mut world = World::new();
    add(&mut world, fixed_at(0.0, -0.5), rectangle(20.0, 0.5));
    let tank =
        add(&mut world, moving([0.0, 0.25], [0.0, 0.0]), ShapeDef::new(rectangle(0.5, 0.25)).conveyor_speed(2.0));
    run(&mut world, 60);
    near!(state(&world, tank)[2], 2.0, 0.005);
}

#[test]
fn rolling_resistance_slows_a_disc_and_stops_it() {
    // A torque of c·m·g·r on a rolling disc, whose inertia about the ground is 1.5·m·r², takes c·g/1.5 from its speed.
    for (radius, rounding) in [(0.25, 0.0), (1.0, 0.0), (0.25, 0.4)] {
        let mut world = World::new();
        add(&mut world, fixed_at(0.0, -0.5), rectangle(20.0, 0.5 - rounding).rounded(rounding).unwrap());
        let def = moving([0.0, radius.into()], [2.0, 0.0]).angular_velocity(-2.0 / radius);
        let disc = add(&mut world, def, ShapeDef::new(circle(radius)).rolling_resistance(0.15));
        run(&mut world, 60);
        near!(state(&world, disc)[2], 1.0, 0.01, "{radius}");
        run(&mut world, 120);
        near!(state(&world, disc)[0], 2.0, 0.03, "{radius}");
        assert!(!world.body(disc).unwrap().is_awake());
    }
}

#[test]
fn rolling_resistance_holds_a_disc_on_a_slope_whose_tangent_is_less() {
    for (resistance, speed) in [(0.11, 0.0), (0.04, (1.0 - 0.4) / 1.5)] {
        let mut world = world_with([1.0, -10.0]);
        add(&mut world, fixed_at(0.0, -0.5), ShapeDef::new(rectangle(20.0, 0.5)).rolling_resistance(resistance));
        let disc = add(&mut world, moving([0.0, 0.5], [0.0, 0.0]), circle(0.5));
        run(&mut world, 60);
        near!(state(&world, disc)[2], speed, 0.005);
    }
}

const CUP: [[f32; 2]; 8] =
    [[-2.0, -1.0], [2.0, -1.0], [2.0, 2.0], [1.0, 2.0], [1.0, 0.0], [-1.0, 0.0], [-1.0, 2.0], [-2.0, 2.0]];

#[test]
fn a_split_outline_has_its_mass_and_its_hollow() {
    let mut world = World::new();
    add(&mut world, fixed_at(0.0, -1.5), rectangle(20.0, 0.5));
    let cup = world.create_body(BodyDef::dynamic()).unwrap();
    for part in split_concave(CUP).unwrap() {
        world.create_shape(cup, part).unwrap();
    }
    let ball = add(&mut world, moving([0.0, 3.0], [0.0, 0.0]), circle(0.5));
    run(&mut world, 120);
    near!(world.body(cup).unwrap().mass_data().mass, 4.0 * 3.0 - 2.0 * 2.0, 1e-4);
    near!(state(&world, ball)[1], 0.5, 0.01);
}
