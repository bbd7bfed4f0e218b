//! Each world setting, changed while contacts exist.

use std::f32::consts::TAU;
use std::f64::consts::FRAC_PI_2;

use talux::{BodyDef, BodyId, Geometry, JointDef, Result, Settings, World};

use crate::common::*;

/// A ball that has rested on a floor for a while and never sleeps.
fn resting_ball() -> (World, BodyId) {
    let mut world = World::builder().sleep(false).build().unwrap();
    floor(&mut world);
    let ball = add(&mut world, at(0.0, 0.5), disc());
    run(&mut world, 10);
    (world, ball)
}

#[test]
fn a_contact_sags_as_a_spring_of_the_set_frequency() {
    for hertz in [2.0, 3.0] {
        let (mut world, ball) = resting_ball();
        tune(&mut world, |settings| (settings.contact_hertz, settings.contact_damping) = (hertz, 1.0));
        run(&mut world, 400);
        // A contact with a static body has twice the frequency.
        let rate = TAU * 2.0 * hertz;
        assert_near!(0.5 - y(&world, ball), 10.0 / (rate * rate), 0.0001);
    }
}

#[test]
fn an_overlap_decays_at_the_rate_that_the_damping_gives() -> Result<()> {
    for damping in [10.0, 40.0] {
        let (mut world, ball) = resting_ball();
        tune(&mut world, |settings| (settings.contact_hertz, settings.contact_damping) = (5.0, damping));
        world.set_gravity([0.0, 0.0])?;
        world.body_mut(ball)?.set_position([0.0, 0.4])?.clear_contact_cache()?;
        run(&mut world, 20);
        // Each of the 80 substeps starts at rest, and is a backward Euler step of ẍ + 2ζΩẋ + Ω²x = 0.
        let turn = TAU * 10.0 * DT / 4.0;
        let left = 1.0 - turn * turn / (1.0 + 2.0 * damping * turn + turn * turn);
        assert_near!(0.5 - y(&world, ball), 0.1 * libm::powf(left, 80.0), 0.0005);
    }
    Ok(())
}

#[test]
fn a_deep_overlap_is_pushed_out_at_the_set_speed() -> Result<()> {
    let (mut world, ball) = resting_ball();
    tune(&mut world, |settings| settings.push_speed = 0.3);
    world.body_mut(ball)?.set_position([0.0, 0.1])?;
    run(&mut world, 30);
    assert_near!(y(&world, ball), 0.1 + 0.15, 0.005);
    assert_near!(vy(&world, ball), 0.0, 1e-3);
    Ok(())
}

#[test]
fn the_allowed_penetration_is_left_alone() -> Result<()> {
    let (mut world, ball) = resting_ball();
    tune(&mut world, |settings| settings.allowed_penetration = 0.05);
    world.body_mut(ball)?.set_position([0.0, 0.3])?;
    run(&mut world, 120);
    assert_near!(y(&world, ball), 0.45, 0.001);
    tune(&mut world, |settings| settings.allowed_penetration = 0.0);
    run(&mut world, 120);
    assert_near!(y(&world, ball), 0.5, 0.001);
    Ok(())
}

#[test]
fn a_slow_elastic_hit_swaps_speeds_only_above_the_threshold() {
    for (threshold, speeds) in [(0.0, [0.0, 0.5]), (1.0, [0.25, 0.25])] {
        let mut world = weightless();
        tune(&mut world, |settings| settings.restitution_threshold = threshold);
        let mover = add(&mut world, at(0.0, 0.0).velocity([0.5, 0.0]), disc().restitution(1.0));
        let target = add(&mut world, at(1.5, 0.0), disc().restitution(1.0));
        run(&mut world, 90);
        assert_near!(vx(&world, mover), speeds[0], 0.01);
        assert_near!(vx(&world, target), speeds[1], 0.01);
    }
}

#[test]
fn speeds_are_capped_and_keep_their_direction() -> Result<()> {
    let mut world = weightless();
    let body = add(&mut world, at(0.0, 0.0).velocity([30.0, 40.0]).angular_velocity(-50.0), disc());
    tune(&mut world, |settings| (settings.max_speed, settings.max_angular_speed) = (5.0, 2.0));
    for _ in 0..60 {
        run(&mut world, 1);
        world.body_mut(body)?.apply_impulse([300.0, 400.0])?;
    }
    assert_near!(x(&world, body), 3.0, 1e-3);
    assert_near!(y(&world, body), 4.0, 1e-3);
    assert_near!(world.body(body)?.angle(), -2.0, 1e-3);

    world.set_gravity([0.0, -10.0])?;
    run(&mut world, 300);
    assert_near!(vy(&world, body), -5.0, 0.01);
    Ok(())
}

#[test]
fn the_deepest_point_can_stand_in_for_a_full_manifold() {
    let mut world = World::builder().sleep(false).build().unwrap();
    floor(&mut world);
    let body = column(&mut world, 1)[0];
    for (deepest_only, points) in [(false, 2), (true, 1), (false, 2)] {
        tune(&mut world, |settings| settings.deepest_point_only = deepest_only);
        run(&mut world, 1);
        assert_eq!(world.contacts().next().unwrap().points().len(), points);
        run(&mut world, 120);
        assert_near!(y(&world, body), 0.5, 0.015);
    }
}

#[test]
fn a_kept_point_drifts_no_farther_than_the_settings_allow() -> Result<()> {
    // A box creeps over the edge of a ledge. A fresh manifold has a point on that edge; a kept one lets it ride along.
    let worst_drift = |change: fn(&mut Settings)| -> Result<f64> {
        let mut world = World::builder().sleep(false).build()?;
        add(&mut world, BodyDef::fixed().position([-5.0, -0.5]), Geometry::rectangle(5.0, 0.5)?);
        add(&mut world, at(-0.4, 0.5).velocity([0.06, 0.0]), square().friction(0.0));
        run(&mut world, 5);
        tune(&mut world, change);
        Ok((0..60).fold(0.0, |worst, _| {
            run(&mut world, 1);
            world.contacts().flat_map(|contact| contact.points()).map(|point| point.position.x).fold(worst, f64::max)
        }))
    };
    // The box moves a millimetre in the step after its manifold is checked.
    assert_near!(worst_drift(|settings| settings.manifold_drift = 0.0155)?, 0.016, 0.0006);
    assert_near!(worst_drift(|settings| settings.manifold_drift = 0.0045)?, 0.005, 0.0006);
    assert_near!(worst_drift(|settings| settings.persistent_manifolds = false)?, 0.001, 0.0006);
    Ok(())
}

#[test]
fn enough_relaxation_stops_a_whole_train_in_one_substep() -> Result<()> {
    let fastest_after = |iterations: u32| -> Result<f32> {
        let mut world = weightless();
        floor(&mut world);
        let boxes = column(&mut world, 4);
        run(&mut world, 1);
        tune(&mut world, |settings| settings.relax_iterations = iterations);
        boxes.iter().try_for_each(|&body| world.body_mut(body)?.set_velocity([0.0, -1.0]).map(drop))?;
        world.step(DT / 4.0, 1)?;
        Ok(boxes.iter().map(|&body| vy(&world, body).abs()).fold(0.0, f32::max))
    };
    assert!(fastest_after(1)? > 0.3);
    assert_near!(fastest_after(64)?, 0.0, 0.002);
    Ok(())
}

#[test]
fn enough_solver_iterations_hold_a_chain_up_from_the_first_substep() -> Result<()> {
    let fall_after = |iterations: u32| -> Result<f64> {
        let mut world = World::new();
        tune(&mut world, |settings| (settings.solver_iterations, settings.joint_hertz) = (iterations, 15.0));
        let mut last = world.ground();
        for link in 0..4 {
            let next = add(&mut world, at(0.0, -0.5 - f64::from(link)), disc());
            world.create_joint(JointDef::revolute(last, next, [0.0, -f64::from(link)]))?;
            last = next;
        }
        world.step(DT, 1)?;
        Ok((-3.5 - y(&world, last)) / f64::from(10.0 * DT * DT))
    };
    // As a share of free fall. Each joint is an implicit spring and damper, at Ωh = π/2 and ζ = 2, which passes on this much.
    let give = 1.0 / (FRAC_PI_2 * (4.0 + FRAC_PI_2));
    let mut speeds = [0.0; 5];
    for _ in 0..1000 {
        for link in 1..5 {
            let above = if link == 1 { 1.0 } else { 0.5 } / give;
            let (below, next) = if link == 4 { (0.0, 0.0) } else { (0.5 / give, speeds[link + 1]) };
            speeds[link] = (1.0 + above * speeds[link - 1] + below * next) / (1.0 + above + below);
        }
    }
    assert!(fall_after(1)? > 1.2 * speeds[4]);
    assert_near!(fall_after(64)?, speeds[4], 0.01);
    Ok(())
}

#[test]
fn a_joint_sags_as_a_spring_of_the_set_frequency() -> Result<()> {
    let mut world = World::builder().sleep(false).build()?;
    let bob = add(&mut world, at(0.0, 0.0), disc());
    world.create_joint(JointDef::revolute(world.ground(), bob, [0.0, 0.0]))?;
    run(&mut world, 10);
    tune(&mut world, |settings| (settings.joint_hertz, settings.joint_damping) = (4.0, 1.0));
    run(&mut world, 400);
    assert_near!(y(&world, bob), -10.0 / (4.0 * TAU * 4.0 * TAU), 0.0001);
    Ok(())
}

#[test]
fn a_speed_that_is_set_past_the_cap_is_kept_until_something_slows_the_body() -> Result<()> {
    let mut world = weightless();
    let born = add(&mut world, at(0.0, 0.0).velocity([1500.0, 2000.0]).angular_velocity(-1200.0), disc());
    let [set, struck] = [-10.0, -20.0].map(|y| add(&mut world, at(0.0, y), disc()));
    let aimed = add(&mut world, talux::BodyDef::kinematic().position([0.0, -30.0]), disc());
    world.body_mut(set)?.set_velocity([1500.0, 0.0])?.apply_impulse([100.0, 0.0])?;
    world.body_mut(struck)?.apply_impulse([1500.0, 0.0])?;
    world.body_mut(aimed)?.set_target_pose(talux::Pose::new([50.0, -30.0], 0.0), DT)?;
    run(&mut world, 30);
    world.load(&world.snapshot())?;
    run(&mut world, 30);
    assert_eq!((vx(&world, born), vy(&world, born), spin(&world, born)), (1500.0, 2000.0, -1200.0));
    for (body, distance) in [(born, 1500.0), (set, 1500.0), (struck, 1000.0), (aimed, 3000.0)] {
        assert_near!(x(&world, body), distance, 0.01);
    }

    for (impulse, speed) in [(-300.0, 1200.0), (300.0, 1200.0), (-400.0, 800.0), (400.0, 1000.0)] {
        world.body_mut(set)?.apply_impulse([impulse, 0.0])?;
        run(&mut world, 1);
        assert_near!(vx(&world, set), speed, 0.01);
    }
    Ok(())
}
