use bevy_ecs::entity_disabling::Disabled;

use super::*;

/// A heap that tumbles and falls asleep, beside a weight that snaps its rope.
fn yard() -> (Game, Vec<Entity>) {
    let mut game = game();
    game.listen::<CollisionStart>();
    let level = game.spawn(at(1.0, 0.0).with_rotation(Quat::from_rotation_z(0.01)));
    game.spawn((floor(), CollidingEntities::default(), ChildOf(level)));
    let mut bodies: Vec<_> =
        (0..8).map(|index| game.spawn(crate_at(index as f32 * 0.7, 0.6 + index as f32 * 1.1))).collect();
    bodies.push(game.spawn((crate_at(-4.0, 1.0), TransformInterpolation, Mass(3.0), ChildOf(level))));
    game.spawn((ball(0.4), at(0.3, 0.7), ChildOf(bodies[0])));
    let (post, weight) = (game.spawn((RigidBody::Static, at(-10.0, 9.0))), game.spawn(crate_at(-10.0, 8.0)));
    game.spawn(Joint::rope(post, weight, 3.0).with_break_force(2.0 * G));
    bodies.push(weight);
    (game, bodies)
}

/// Plays on with some input, and tells all that can be seen at the end.
fn play(game: &mut Game, bodies: &[Entity]) -> impl PartialEq + std::fmt::Debug + use<> {
    game.heard::<CollisionStart>();
    game.run(5);
    game.edit::<LinearVelocity>(bodies[1]).x += 2.0;
    game.entity(bodies[2]).insert(ExternalImpulse::new(Vector::Y * 3.0));
    game.run(150);
    let seen =
        |&body: &Entity| (*game.get::<Transform>(body), *game.get::<LinearVelocity>(body), game.has::<Sleeping>(body));
    let seen: Vec<_> = bodies.iter().map(seen).collect();
    (physics(game).world().hash(), seen, game.heard::<CollisionStart>())
}

#[test]
fn the_same_input_after_a_rollback_gives_the_same_bits_and_events() {
    for steps in [0, 20, 200] {
        let (mut game, bodies) = yard();
        game.run(steps);
        let checkpoint = game.world().checkpoint_physics().unwrap();
        let first = play(&mut game, &bodies);
        for _ in 0..2 {
            game.world().restore_physics(&checkpoint).unwrap();
            assert_eq!(physics(&game).world().steps(), checkpoint.steps());
            assert_eq!(play(&mut game, &bodies), first);
        }
    }
}

#[test]
fn taking_checkpoints_changes_nothing() {
    let hashes = [false, true].map(|saves| {
        let (mut game, _) = yard();
        for _ in 0..60 {
            _ = saves.then(|| game.world().checkpoint_physics().unwrap());
            game.run(1);
        }
        physics(&game).world().hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn spawns_and_disablings_that_the_game_rewinds_are_replayed_exactly() {
    let (mut game, bodies) = yard();
    game.run(30);
    let checkpoint = game.world().checkpoint_physics().unwrap();
    let hashes = [(); 2].map(|()| {
        game.run(3);
        game.entity(bodies[3]).insert(Disabled);
        let shots = [game.spawn((crate_at(1.0, 9.0), SweptCcd)), game.spawn(crate_at(2.5, 9.0))];
        game.run(90);
        let hash = physics(&game).world().hash();
        shots.into_iter().for_each(|shot| game.entity(shot).despawn());
        game.entity(bodies[3]).remove::<Disabled>();
        game.world().restore_physics(&checkpoint).unwrap();
        hash
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn what_the_game_does_not_rewind_counts_as_an_edit() {
    let mut game = space();
    let [kept, gone] = [0.0, 5.0].map(|x| game.spawn((crate_at(x, 0.0), LinearVelocity(Vector::Y))));
    let checkpoint = game.world().checkpoint_physics().unwrap();
    game.entity(gone).despawn();
    game.entity(kept).insert(Mass(5.0));
    let new = game.spawn(crate_at(10.0, 0.0));
    game.run(10);
    game.world().restore_physics(&checkpoint).unwrap();
    assert_eq!(game.at(kept).y, 0.0);
    game.run(1);
    assert_eq!((physics(&game).world().bodies().count(), mass(&game, kept), mass(&game, new)), (2, 5.0, 1.0));
}
