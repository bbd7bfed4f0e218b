//! Kinds of fault that users of other engines have reported. Those of joints, chains, tiles and fast bodies are with
//! the tests of these features.

use talux::{BodyDef, Geometry, World};

use crate::rig::*;

#[test]
fn a_ball_that_clears_a_corner_by_millimetres_is_not_deflected() {
    for clearance in [0.002, 0.005, 0.015] {
        let mut world = under_gravity(0.0, 0.0);
        add(&mut world, BodyDef::fixed(), square());
        let x = 0.52 + clearance;
        let ball = add(&mut world, at(x, 1.0).velocity([0.0, -3.0]), disc(0.02));
        run(&mut world, 40);
        assert_near(world.body(ball).unwrap().position().x, x, 1e-3);
        assert_near(world.body(ball).unwrap().position().y, -1.0, 1e-3);
    }
}

#[test]
fn an_elastic_ball_neither_gains_nor_loses_energy() {
    let mut world = floored(World::new(), 0.0);
    let ball = add(&mut world, at(0.0, 5.5), disc(0.5).restitution(1.0));
    run(&mut world, 1200);
    let ball = world.body(ball).unwrap();
    let share = (10.0 * (ball.position().y as f32 - 0.5) + 0.5 * ball.velocity().dot(ball.velocity())) / 50.0;
    assert!((0.9..1.02).contains(&share), "{share} of the energy is left");
}

#[test]
fn a_flat_bounce_returns_all_the_speed_and_adds_no_spin() {
    let mut world = under_gravity(0.0, 0.0);
    add(&mut world, BodyDef::fixed().position([0.0, -0.25]), slab(0.3, 0.25).friction(0.0));
    let thrown = add(&mut world, at(0.0, 1.5).velocity([0.0, -5.0]), square().restitution(1.0));
    run(&mut world, 60);
    assert_near(world.body(thrown).unwrap().velocity().y, 5.0, 0.05);
    assert_near(world.body(thrown).unwrap().angular_velocity(), 0.0, 0.01);
}

#[test]
fn a_box_does_not_creep_down_a_slope_in_a_minute() {
    let mut world = floored(World::builder().gravity([4.0, -9.0]).sleep(false).build().unwrap(), 0.6);
    let resting = add(&mut world, at(0.0, 0.5), square());
    run(&mut world, 3600);
    assert_near(world.body(resting).unwrap().position().x, 0.0, 0.005);
}

#[test]
fn a_light_box_carries_a_heavy_one_whether_it_is_set_down_or_dropped() {
    for (ratio, drop) in [10.0, 30.0, 100.0, 300.0, 1000.0].into_iter().flat_map(|r| [0.0, 0.5, 2.0].map(|d| (r, d))) {
        let mut world = floored(World::new(), 0.6);
        let light = add(&mut world, at(0.0, 0.5), square());
        let heavy = add(&mut world, at(0.0, 1.5 + drop), square().density(ratio));
        run(&mut world, 300);
        assert_near(world.body(light).unwrap().position().y, 0.5, 0.02);
        assert_near(world.body(heavy).unwrap().position().y, 1.5, 0.02);
        assert!(!world.body(heavy).unwrap().is_awake(), "{ratio} to 1 from {drop} m");
        assert_near(world.body(heavy).unwrap().position().x, 0.0, 0.05);
    }
}

#[test]
fn a_tall_staggered_stack_stands_and_sleeps() {
    let mut world = floored(World::new(), 0.6);
    let stagger = |level: i32| if level % 2 == 0 { 0.01 } else { -0.01 };
    let boxes: Vec<_> =
        (0..20).map(|level| add(&mut world, at(stagger(level), 0.5 + f64::from(level)), square())).collect();
    run(&mut world, 1200);
    let top = world.body(boxes[19]).unwrap();
    assert_near(top.position().y, 19.5, 0.1);
    assert_near(top.position().x, 0.0, 0.06);
    assert!(!top.is_awake());
}

#[test]
fn a_platform_far_below_the_sleep_speed_keeps_carrying_its_rider() {
    let mut world = World::new();
    add(&mut world, BodyDef::kinematic().position([0.0, -0.25]).velocity([0.002, 0.0]), slab(2.0, 0.25));
    let rider = add(&mut world, at(0.0, 0.5), square());
    run(&mut world, 1800);
    assert_near(world.body(rider).unwrap().position().x, 0.06, 0.002);
}

#[test]
fn a_kinematic_pusher_wakes_a_sleeper() {
    let mut world = floored(World::new(), 0.6);
    let sleeper = add(&mut world, at(0.0, 0.5), square());
    add(&mut world, BodyDef::kinematic().position([-4.0, 0.55]).velocity([1.0, 0.0]), square());
    run(&mut world, 120);
    assert!(!world.body(sleeper).unwrap().is_awake());
    run(&mut world, 240);
    assert_near(world.body(sleeper).unwrap().position().x, 3.0, 0.03);
}

#[test]
fn a_clockwise_polygon_is_as_solid_as_any() {
    let mut world = floored(World::new(), 0.6);
    let triangle = Geometry::polygon([[-1.0, 0.0], [0.0, 1.0], [1.0, 0.0]]).unwrap();
    let body = add(&mut world, at(0.0, 1.0), triangle.into());
    run(&mut world, 180);
    assert_near(world.body(body).unwrap().position().y, 0.0, 0.005);
}

#[test]
fn thousands_of_kilometres_out_bodies_still_drift_and_stack() {
    let (x, y) = (-3e6, -4e6);
    let mut world = World::builder().sleep(false).build().unwrap();
    let drifter = add(&mut world, at(x, y + 20.0).velocity([0.06, 0.0]).gravity_scale(0.0), disc(0.5));
    add(&mut world, BodyDef::fixed().position([x, y - 0.5]), slab(5.0, 0.5));
    let boxes = [0.5, 1.5, 2.5].map(|height| add(&mut world, at(x, y + height), square()));
    run(&mut world, 600);
    assert_near(world.body(drifter).unwrap().position().x, x + 0.6, 1e-3);
    assert_near(world.body(boxes[2]).unwrap().position().y, y + 2.5, 0.005);
}

#[test]
fn a_free_spin_loses_no_angle() {
    let mut world = under_gravity(0.0, 0.0);
    let top = add(&mut world, at(0.0, 0.0).angular_velocity(10.0), square());
    run(&mut world, 600);
    assert_near(world.body(top).unwrap().angle(), 100.0 - 16.0 * std::f64::consts::TAU, 0.005);
}

#[test]
fn coincident_circles_part_about_their_midpoint() {
    let mut world = under_gravity(0.0, 0.0);
    let pair = [(); 2].map(|()| add(&mut world, at(0.0, 0.0), disc(0.5)));
    run(&mut world, 120);
    let [a, b] = pair.map(|id| world.body(id).unwrap().position());
    assert!((0.98..3.0).contains(&(a - b).length()));
    assert_near(a.x + b.x, 0.0, 1e-3);
    assert_near(a.y + b.y, 0.0, 1e-3);
}

#[test]
fn a_plank_carries_a_thousand_riders() {
    let mut world = floored(World::builder().sleep(false).build().unwrap(), 0.6);
    add(&mut world, at(0.0, 0.25), slab(126.0, 0.25));
    let riders: Vec<_> =
        (0..1000).map(|index| add(&mut world, at(0.25 * (f64::from(index) - 499.5), 0.6), disc(0.1))).collect();
    run(&mut world, 120);
    riders.iter().for_each(|&id| assert_near(world.body(id).unwrap().position().y, 0.6, 0.01));
}
