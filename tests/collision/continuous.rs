//! Fast bodies against static ones.

use talux::{BodyDef, ChainDef, Geometry, Position, Settings, World};

use crate::common::*;

#[test]
fn no_shape_passes_through_a_thin_wall_at_any_speed() {
    let walls = [Geometry::segment([0.0, -500.0], [0.0, 500.0]).unwrap(), rectangle(0.01, 500.0)];
    let needle = rectangle(0.5, 0.01);
    for wall in walls {
        for shape in sliders(0.05).into_iter().chain([needle]) {
            for (speed, spin) in [(5.0, 0.0), (30.0, 0.0), (30.0, 40.0), (900.0, 0.0), (900.0, -200.0)] {
                let mut world = weightless();
                add(&mut world, BodyDef::fixed(), wall);
                let body = add(
                    &mut world,
                    moving([-1.23, 0.0], [speed, 0.3 * speed]).rotation(0.3).angular_velocity(spin),
                    shape,
                );
                run(&mut world, 40);
                assert!(state(&world, body)[0] < 0.0, "{shape:?} at {speed} m/s and {spin} rad/s through {wall:?}");
            }
        }
    }
}

#[test]
fn the_sweep_can_be_turned_off() {
    let mut world = weightless();
    let mut settings = world.settings();
    settings.continuous = false;
    world.set_settings(settings).unwrap();
    add(&mut world, BodyDef::fixed(), rectangle(0.05, 1.0));
    let ball = add(&mut world, moving([-1.0, 0.0], [120.0, 0.0]), circle(0.1));
    run(&mut world, 2);
    near!(state(&world, ball)[0], 3.0, 1e-4);
}

#[test]
fn a_stopped_body_lies_on_the_surface() {
    let mut world = weightless();
    add(&mut world, fixed_at(4e6, 0.0), rectangle(0.05, 1.0));
    let ball = add(&mut world, moving([4e6 - 1.0, 0.0], [120.0, 0.0]), circle(0.1));
    run(&mut world, 1);
    near!(state(&world, ball)[0], 4e6 - 0.15, 2e-4);
}

#[test]
fn an_elastic_ball_keeps_its_speed_in_a_room() {
    let mut world = weightless();
    for side in [-5.05, 5.05] {
        add(&mut world, fixed_at(side, 0.0), slick(rectangle(0.05, 5.1)));
        add(&mut world, fixed_at(0.0, side), slick(rectangle(5.1, 0.05)));
    }
    let ball = add(&mut world, moving([0.0, 0.0], [80.0, 100.0]), slick(circle(0.1)).restitution(1.0));
    for _ in 0..600 {
        run(&mut world, 1);
        let [x, y, vx, vy] = state(&world, ball);
        assert!(x.abs() < 4.96 && y.abs() < 4.96, "it is at {x}, {y}");
        near!(vx.abs(), 80.0, 0.1);
        near!(vy.abs(), 100.0, 0.1);
    }
}

#[test]
fn swept_bounces_add_no_energy() {
    let mut world = World::new();
    add(&mut world, fixed_at(0.0, -0.5), rectangle(5.0, 0.5));
    let ball = add(&mut world, moving([0.0, 5.05], [0.0, 0.0]), slick(circle(0.05)).restitution(1.0));
    for _ in 0..1200 {
        run(&mut world, 1);
        let [_, y, _, vy] = state(&world, ball);
        assert!(10.0 * (y - 0.05) + 0.5 * vy * vy < 50.5);
    }
    let [_, y, _, vy] = state(&world, ball);
    near!((10.0 * (y - 0.05) + 0.5 * vy * vy) / 50.0, 1.0, 0.1);
}

#[test]
fn a_near_miss_deflects_nothing() {
    for speed in [3.0, 30.0, 300.0] {
        let mut world = weightless();
        add(&mut world, BodyDef::fixed(), rectangle(0.5, 0.5));
        let ball = add(&mut world, moving([0.5185, 1.0], [0.0, -speed]), circle(0.0135));
        run(&mut world, 40);
        near!(state(&world, ball)[0], 0.5185, 1e-6);
        near!(state(&world, ball)[1], 1.0 - 40.0 * DT * speed, 1e-3);
    }
}

#[test]
fn a_spinning_rod_is_stopped_by_a_peg() {
    let mut world = weightless();
    add(&mut world, fixed_at(0.0, 0.9), circle(0.02));
    let rod =
        add(&mut world, BodyDef::dynamic().angular_velocity(150.0).lock_x(true).lock_y(true), rectangle(1.0, 0.02));
    run(&mut world, 10);
    near!(world.body(rod).unwrap().angle(), std::f32::consts::FRAC_PI_2 - 0.04 / 0.9, 0.01);
}

#[test]
fn every_shape_of_a_body_is_swept() {
    let mut world = weightless();
    add(&mut world, fixed_at(0.0, 2.0), rectangle(0.02, 0.5));
    let body = add(
        &mut world,
        moving([-1.0, 0.0], [200.0, 0.0]).fixed_rotation(true),
        circle(0.1).translated([0.0, 2.0]).unwrap(),
    );
    world.create_shape(body, circle(0.5)).unwrap();
    run(&mut world, 10);
    near!(state(&world, body)[0], -0.12, 0.005);
}

#[test]
fn a_hail_of_spinning_shapes_stays_in_its_room() {
    let mut world = World::new();
    let corners = [[6.0, 0.0], [3.0, -5.0], [0.0, -3.0], [-3.0, -5.0], [-9.0, 0.0], [0.0, 5.0]];
    world.create_chain(world.ground(), &ChainDef::closed(corners).restitution(0.9)).unwrap();
    let shapes = sliders(0.1);
    for i in 0..150_u8 {
        let heading = talux::Rotation::from_angle(f32::from(i)) * talux::Vec2::new(40.0 + 2.0 * f32::from(i), 0.0);
        let place = [0.4 * f64::from(i % 15) - 3.0, 0.4 * f64::from(i / 15) - 2.0];
        add(
            &mut world,
            moving(place, heading.into()).angular_velocity(f32::from(i) - 75.0),
            shapes[usize::from(i % 5)],
        );
    }
    run(&mut world, 240);
    for body in world.bodies() {
        assert!((body.position() - Position::ORIGIN).length() < 9.0, "{:?} is at {:?}", body.id(), body.position());
    }
}

#[test]
fn a_contact_closes_its_share_of_a_gap_in_each_substep() {
    for share in [1.0, 0.5, 0.1] {
        let mut world = weightless();
        let mut settings = world.settings();
        settings.gap_share = share;
        world.set_settings(settings).unwrap();
        add(&mut world, fixed_at(0.0, -0.5), rectangle(5.0, 0.5));
        let gap = 0.9 * Settings::CONTACT_MARGIN;
        let ball = add(&mut world, moving([0.0, 0.5 + f64::from(gap)], [0.0, -10.0]), circle(0.5));
        run(&mut world, 1);
        near!(state(&world, ball)[1] - 0.5, (0..4).fold(gap, |gap, _| gap * (1.0 - share)), 1e-5, "{share}");
    }
}
