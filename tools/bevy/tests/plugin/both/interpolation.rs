use bevy_app::{FixedUpdate, Update};

use super::*;

/// A body that moves by 1 in each step, in a game of four frames to a step.
fn runner() -> (Game, Entity) {
    let mut game = Game::with(PhysicsPlugin::default().interpolate_all());
    let body = game.spawn((crate_at(0.0, 0.0), GravityScale(0.0), LinearVelocity(Vector::X * 64.0)));
    game.set_frame_time(STEP / 4);
    game.run(8);
    (game, body)
}

#[test]
fn every_frame_shows_the_same_motion_and_fixed_systems_see_the_truth() {
    let (mut game, body) = runner();
    let is_whole = |transform: Single<&Transform>| near(transform.translation.x, transform.translation.x.round(), 1e-4);
    game.0.add_systems(FixedUpdate, is_whole.before(PhysicsSystems));
    for frame in 0..12 {
        near(game.at(body).x, 1.0 + frame as f32 / 4.0, 1e-4);
        game.run(1);
    }
}

#[test]
fn a_teleport_between_steps_is_shown_at_once() {
    let (mut game, body) = runner();
    game.run(1);
    game.edit::<Transform>(body).translation.x = 100.0;
    game.run(1);
    assert_eq!(game.at(body).x, 100.0);
    game.run(3);
    near(game.at(body).x, 100.25, 1e-3);
}

#[test]
fn a_teleport_in_a_fixed_system_leaves_no_streak() {
    let (mut game, body) = runner();
    let teleport = |mut transform: Single<&mut Transform>| transform.translation.x = 100.0;
    game.0.add_systems(FixedUpdate, teleport.before(PhysicsSystems).run_if(run_once));
    game.run(5);
    near(game.at(body).x, 100.25, 1e-3);
}

#[test]
fn aiming_a_body_in_every_frame_does_not_hold_it_back() {
    let (mut game, body) = runner();
    game.0.add_systems(Update, |mut transform: Single<&mut Transform>| transform.rotate_z(0.1));
    game.run(40);
    near(game.at(body).x, 11.0, 1e-3);
}

#[test]
fn a_body_stands_still_while_physics_alone_is_paused() {
    let (mut game, body) = runner();
    game.0.configure_sets(FixedUpdate, PhysicsSystems.run_if(|| false));
    game.run(4);
    for _ in 0..8 {
        game.run(1);
        near(game.at(body).x, 2.0, 1e-4);
    }
}
