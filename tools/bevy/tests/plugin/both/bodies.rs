use bevy_app::FixedUpdate;
use bevy_ecs::entity_disabling::Disabled;
use bevy_time::{Time, Virtual};

use super::*;

#[test]
fn a_body_falls_as_gravity_and_its_scale_say() {
    let mut game = game();
    let (plain, light) = (game.spawn(crate_at(0.0, 0.0)), game.spawn((crate_at(5.0, 0.0), GravityScale(0.5))));
    game.run(64);
    near(game.at(plain).y, -G / 2.0, 0.03);
    near(game.get::<LinearVelocity>(plain).y, -G, 1e-3);
    game.entity(light).remove::<GravityScale>();
    game.run(64);
    near(game.get::<LinearVelocity>(light).y, -1.5 * G, 1e-3);
}

#[test]
fn the_default_gravity_follows_the_length_unit() {
    let mut game = Game::with(PhysicsPlugin::default().with_length_unit(100.0));
    let body = game.spawn((RigidBody::Dynamic, ball(50.0)));
    game.run(64);
    near(game.get::<LinearVelocity>(body).y, -100.0 * G, 0.1);
}

#[test]
fn a_sleeper_is_marked_and_falls_when_its_floor_goes_in_any_way() {
    let ways: [fn(EntityWorldMut); 6] = [
        |floor| floor.despawn(),
        |mut floor| _ = floor.remove::<Collider>(),
        |mut floor| _ = floor.insert(ColliderDisabled),
        |mut floor| _ = floor.insert(Disabled),
        |mut floor| _ = floor.insert(CollisionLayers::new(1, 0)),
        |mut floor| _ = floor.insert(at(100.0, 0.0)),
    ];
    for take_away in ways {
        let mut game = game();
        let (floor, body) = (game.spawn(floor()), game.spawn(crate_at(0.0, 0.5)));
        game.run(64);
        assert!(game.has::<Sleeping>(body));
        near(game.at(body).y, 0.5, 0.01);
        take_away(game.entity(floor));
        game.run(64);
        assert!(!game.has::<Sleeping>(body));
        near(game.at(body).y, 0.5 - G / 2.0, 0.2);
    }
}

#[test]
fn inserting_and_removing_sleeping_stops_and_wakes_a_body() {
    let mut game = game();
    let body = game.spawn((crate_at(0.0, 0.0), Sleeping));
    game.run(10);
    assert_eq!(game.at(body).y, 0.0);
    game.entity(body).remove::<Sleeping>();
    game.run(1);
    near(game.get::<LinearVelocity>(body).y, -G * DT, 1e-5);
}

#[test]
fn a_removal_is_followed_however_many_frames_pass_before_the_next_step() {
    let mut game = space();
    let body = game.spawn(crate_at(0.0, 0.0));
    game.run(1);
    game.set_frame_time(STEP / 8);
    game.entity(body).despawn();
    game.run(8);
    assert_eq!(physics(&game).world().bodies().count(), 0);
}

#[test]
fn forces_last_and_impulses_act_once() {
    let mut game = space();
    let pushed = game.spawn((crate_at(0.0, 0.0), Mass(2.0), ExternalForce::new(Vector::X * 6.0)));
    let struck = game.spawn((crate_at(0.0, 5.0), ExternalImpulse::at_point(Vector::X, Vector::Y * 0.5, Vector::ZERO)));
    game.run(64);
    near(game.get::<LinearVelocity>(pushed).x, 3.0, 1e-3);
    near(game.get::<LinearVelocity>(struck).x, 1.0, 1e-5);
    // A moment of −0.5 on an inertia of 1/6.
    near(spin(&game, struck), -3.0, 1e-2);
    assert_eq!(*game.get::<ExternalImpulse>(struck), ExternalImpulse::default());
}

#[test]
fn an_overridden_mass_outlasts_a_change_of_shape_and_goes_with_its_component() {
    let mut game = space();
    let body = game.spawn((crate_at(0.0, 0.0), Mass(7.0), CenterOfMass(Vector::X), LockedAxes::ROTATION_LOCKED));
    let bare = game.spawn((RigidBody::Dynamic, Mass(3.0)));
    game.run(1);
    game.entity(body).insert((block(2.0, 1.0), ColliderDensity(2.0)));
    game.run(1);
    assert_eq!([mass(&game, body), mass(&game, bare)], [7.0, 3.0]);
    game.entity(body).remove::<Mass>();
    game.run(1);
    near(mass(&game, body), 4.0, 1e-4);
    assert_eq!(physics(&game).body(body).unwrap().center_of_mass().x, 1.0);
}

#[test]
fn locks_and_damping_hold_a_body_back() {
    let mut game = game();
    let locks = LockedAxes::new().lock_translation_y();
    let body = game.spawn((crate_at(0.0, 0.0), locks, LinearDamping(1.0), LinearVelocity(Vector::X * 10.0)));
    game.run(64);
    assert_eq!(game.at(body).y, 0.0);
    near(game.get::<LinearVelocity>(body).x, 10.0 / std::f32::consts::E, 0.02);
}

#[test]
fn a_body_stops_while_it_is_static_or_disabled_and_then_goes_on() {
    let mut game = space();
    let body = game.spawn((crate_at(0.0, 0.0), LinearVelocity(Vector::X * 64.0)));
    game.run(1);
    game.entity(body).insert(RigidBody::Static);
    game.run(5);
    game.entity(body).insert((RigidBody::Kinematic, RigidBodyDisabled));
    game.run(5);
    near(game.at(body).x, 1.0, 1e-4);
    game.entity(body).remove::<RigidBodyDisabled>();
    game.run(1);
    near(game.at(body).x, 2.0, 1e-4);
    game.entity(body).remove::<RigidBody>();
    game.run(5);
    near(game.at(body).x, 2.0, 1e-4);
}

#[test]
fn a_position_based_platform_carries_its_load_and_stops_with_its_transform() {
    let mut game = game();
    let (platform, load) = (game.spawn((RigidBody::KinematicPositionBased, floor())), game.spawn(crate_at(0.0, 0.5)));
    for _ in 0..64 {
        game.edit::<Transform>(platform).translation.x += DT;
        game.run(1);
    }
    near(game.get::<LinearVelocity>(load).x, 1.0, 0.01);
    game.run(64);
    assert_eq!(physics(&game).body(platform).unwrap().position().x, 1.0);
    near(game.get::<LinearVelocity>(load).x, 0.0, 0.01);
}

#[test]
fn friction_and_restitution_mix_by_their_rules() {
    let mut game = game();
    game.spawn((floor(), Friction::new(0.8), Restitution::new(1.0)));
    let (friction, restitution) = (Friction::new(0.1), Restitution::new(0.0));
    let least = (friction.with_combine_rule(CombineRule::Min), restitution.with_combine_rule(CombineRule::Min));
    let slider = game.spawn((crate_at(-10.0, 0.5), least, LinearVelocity(Vector::X * 5.0)));
    let half = restitution.with_combine_rule(CombineRule::Average);
    let falling = (LinearVelocity(Vector::Y * -8.0), GravityScale(0.0));
    let bouncer = game.spawn((RigidBody::Dynamic, ball(0.5), at(10.0, 2.0), half, falling));
    game.run(64);
    near(game.get::<LinearVelocity>(slider).x, 5.0 - 0.1 * G, 0.05);
    near(game.get::<LinearVelocity>(bouncer).y, 4.0, 0.1);
}

#[test]
fn an_edit_from_an_unordered_system_is_never_lost() {
    let mut game = space();
    let body = game.spawn((crate_at(0.0, 0.0), SleepingDisabled));
    game.0.add_systems(FixedUpdate, |mut velocity: Single<&mut LinearVelocity>| velocity.x += 1.0);
    game.run(10);
    assert_eq!(game.get::<LinearVelocity>(body).x, 10.0);
}

#[test]
fn what_is_done_through_the_engine_reaches_the_components() {
    let mut game = space();
    let body = game.spawn(crate_at(0.0, 0.0));
    game.run(64);
    let id = physics(&game).body(body).unwrap().id();
    let mut engine = game.world().resource_mut::<Physics>();
    engine.world_mut().body_mut(id).unwrap().apply_impulse(Vector::X.to_array()).unwrap();
    game.entity(body).insert(AngularDamping(1.0));
    game.run(1);
    near(game.get::<LinearVelocity>(body).x, 1.0, 1e-5);
    assert!(!game.has::<Sleeping>(body));
}

#[test]
fn edits_reach_the_engine_while_time_is_paused() {
    let mut game = game();
    game.world().resource_mut::<Time<Virtual>>().pause();
    let body = game.spawn(crate_at(0.0, 3.0));
    game.run(3);
    assert_eq!(physics(&game).body(body).unwrap().position().y, 3.0);
    assert_eq!(physics(&game).world().steps(), 0);
}

#[test]
fn bevys_threads_give_the_bits_of_one() {
    let hashes = [1, 4].map(|workers| {
        let mut game = game();
        game.world().resource_mut::<Physics>().world_mut().set_workers(workers).unwrap();
        game.spawn(floor());
        (0..1200).for_each(|index| _ = game.spawn(crate_at((index % 30) as f32 - 15.0, (index / 30) as f32 + 0.5)));
        game.run(6);
        physics(&game).world().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
