//! Each of the solver's settings acts as its description says.

use std::f32::consts::TAU;

use talux::d3::*;

use crate::rig::*;

/// A world that has a floor, and in which nothing sleeps.
fn tuned(change: impl FnOnce(&mut Settings)) -> World {
    let mut world = floored(0.6);
    let mut settings = world.settings();
    settings.sleep = false;
    change(&mut settings);
    world.set_settings(settings).unwrap();
    world
}

/// The height of a ball of radius 0.5 above where it touches the floor, after some steps from another.
fn height_after(mut world: World, height: f64, steps: u32) -> f32 {
    let body = add(&mut world, at(0.0, 0.5 + height, 0.0), ball(0.5));
    run(&mut world, steps);
    position(&world, body).y - 0.5
}

#[test]
fn a_fall_is_off_by_half_a_substep() {
    for substeps in [1, 4, 64] {
        let mut world = World::new();
        let body = add(&mut world, at(0.0, 0.0, 0.0), cube());
        (0..30).for_each(|_| world.step(DT, substeps).unwrap());
        assert_near(position(&world, body).y, -5.0 * 0.5 * (0.5 + DT / substeps as f32), 1e-4);
    }
}

#[test]
fn a_contact_sags_as_a_spring_of_twice_its_frequency_beyond_the_allowed_overlap() {
    for (hertz, allowed) in [(3.0, 0.0), (6.0, 0.0), (6.0, 0.01)] {
        let world = tuned(|it| (it.contact_hertz, it.contact_damping, it.allowed_penetration) = (hertz, 1.0, allowed));
        let sag = 10.0 / (TAU * 2.0 * hertz) / (TAU * 2.0 * hertz);
        assert_near(height_after(world, 0.0, 90), -sag - allowed, 0.05 * sag);
    }
}

#[test]
fn an_overlap_decays_at_the_rate_of_its_damping_and_within_the_push_speed() {
    for damping in [60.0, 120.0] {
        let world = tuned(|it| (it.gravity, it.contact_hertz, it.contact_damping) = (Vec3::ZERO, 10.0, damping));
        let left = 0.1 * libm::expf(-0.5 * TAU * 20.0 / (2.0 * damping));
        assert_near(height_after(world, -0.1, 30), -left, 0.05 * left);
    }
    let world = tuned(|it| (it.gravity, it.push_speed) = (Vec3::ZERO, 0.2));
    assert_near(height_after(world, -0.4, 30), -0.3, 0.01);
}

#[test]
fn a_substep_closes_only_its_share_of_a_gap() {
    for share in [0.25, 1.0] {
        let mut world = tuned(|it| it.gap_share = share);
        let body = add(&mut world, at(0.0, 0.516, 0.0).velocity([0.0, -2.0, 0.0]), ball(0.5));
        world.step(DT, 1).unwrap();
        assert_near(position(&world, body).y - 0.5, 0.016 * (1.0 - share), 1e-4);
    }
}

#[test]
fn more_sweeps_of_either_kind_pass_a_blow_farther_along_a_row() {
    // Six balls that touch share the first one's momentum, once their contacts are solved.
    let error = |pushes, relaxes| {
        let mut world =
            tuned(|it| (it.gravity, it.solver_iterations, it.relax_iterations) = (Vec3::ZERO, pushes, relaxes));
        let row = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|x| add(&mut world, at(x, 9.0, 0.0), ball(0.5)));
        world.body_mut(row[0]).unwrap().set_velocity([0.6, 0.0, 0.0]).unwrap();
        world.step(DT, 1).unwrap();
        (velocity(&world, row[5]).x - 0.1).abs()
    };
    assert!(error(1, 1) > 0.04 && error(32, 1) < 0.02 && error(1, 32) < 0.002, "{:?}", [error(1, 1), error(32, 1)]);
}

#[test]
fn only_a_hit_above_their_thresholds_bounces_and_is_reported() {
    for (threshold, expected) in [(1.9, 2.0), (2.1, 0.0)] {
        let mut world =
            tuned(|it| (it.gravity, it.restitution_threshold, it.hit_speed) = (Vec3::ZERO, threshold, threshold));
        let body =
            add(&mut world, at(0.0, 0.51, 0.0).velocity([0.0, -2.0, 0.0]), ball(0.5).restitution(1.0).hit_events(true));
        run(&mut world, 1);
        assert_near(velocity(&world, body).y, expected, 0.02);
        assert_eq!(world.events().any(|event| matches!(event, Event::Hit(_))), expected > 0.0);
    }
}

#[test]
fn a_manifold_has_the_points_that_are_asked_for_and_is_kept_within_its_drift() {
    let points = |world: &World| Vec::from_iter(world.contacts().next().unwrap().points().map(|it| it.position.x));
    for (deepest, count) in [(false, 4), (true, 1)] {
        let mut world = tuned(|it| it.deepest_point_only = deepest);
        add(&mut world, at(0.0, 0.5, 0.0), cube());
        run(&mut world, 1);
        assert_eq!(points(&world).len(), count);
    }
    // A cube hangs over the floor's edge. The points on that edge go with the cube for as long as they are kept.
    for (kept, drift, edge) in [(true, 0.01, 100.005), (true, 0.002, 100.0), (false, 0.01, 100.0)] {
        let mut world =
            tuned(|it| (it.gravity, it.persistent_manifolds, it.manifold_drift) = (Vec3::ZERO, kept, drift));
        let body = add(&mut world, at(99.8, 0.5, 0.0), cube());
        run(&mut world, 1);
        world.body_mut(body).unwrap().set_position([99.805, 0.5, 0.0]).unwrap();
        run(&mut world, 1);
        assert_near(points(&world).into_iter().fold(0.0, f64::max) as f32, edge, 1e-3);
    }
}

#[test]
fn the_caps_on_speed_and_the_time_to_sleep_hold() {
    let mut world =
        tuned(|it| (it.max_speed, it.max_angular_speed, it.sleep, it.time_to_sleep) = (2.0, 3.0, true, 0.2));
    let [falling, lying] = [50.0, 0.5].map(|y| add(&mut world, at(0.0, y, 0.0), cube()));
    world.body_mut(falling).unwrap().apply_torque([0.0, 1000.0, 0.0]).unwrap();
    run(&mut world, 20);
    assert_close(velocity(&world, falling), [0.0, -2.0, 0.0], 1e-4);
    assert_close(world.body(falling).unwrap().angular_velocity(), [0.0, 3.0, 0.0], 1e-4);
    assert!(!world.body(lying).unwrap().is_awake());
}
