use super::*;

fn listening(mut game: Game) -> Game {
    game.listen::<CollisionStart>();
    game.listen::<CollisionEnd>();
    game
}

fn counts(game: &mut Game) -> [usize; 2] {
    [game.heard::<CollisionStart>().len(), game.heard::<CollisionEnd>().len()]
}

#[test]
fn a_collision_starts_once_and_ends_once_though_its_entity_is_despawned() {
    let mut game = listening(game());
    let (floor, body) =
        (game.spawn((floor(), CollidingEntities::default())), game.spawn((RigidBody::Dynamic, at(0.0, 1.0))));
    let foot = game.spawn((block(1.0, 1.0), ChildOf(body)));
    game.0.add_observer(move |start: On<CollisionStart>, mut commands: Commands| {
        assert_eq!((start.collider1, start.collider2, start.body1, start.body2), (floor, foot, None, Some(body)));
        commands.entity(floor).insert(Name::new("touched"));
    });
    game.run(100);
    assert!(game.has::<Sleeping>(body) && game.has::<Name>(floor));
    assert_eq!(counts(&mut game), [1, 0]);
    assert!(game.get::<CollidingEntities>(floor).contains(&foot));

    game.entity(body).despawn();
    game.run(1);
    let [end] = game.heard::<CollisionEnd>()[..] else { panic!("one end") };
    assert!([(end.collider1, end.body1), (end.collider2, end.body2)].contains(&(foot, Some(body))));
    assert!(game.get::<CollidingEntities>(floor).is_empty());
}

#[test]
fn nothing_is_reported_until_a_collider_listens_and_then_what_it_touches_is() {
    let mut game = listening(game());
    let (floor, body) = (game.spawn(floor()), game.spawn(crate_at(0.0, 0.5)));
    game.run(64);
    assert_eq!(counts(&mut game), [0, 0]);
    for (listener, other, starts) in [(body, floor, 1), (floor, body, 0)] {
        game.entity(listener).insert(CollidingEntities::default());
        game.run(1);
        assert_eq!(counts(&mut game), [starts, 0]);
        assert!(game.get::<CollidingEntities>(listener).contains(&other));
    }
}

#[test]
fn a_compound_is_one_collider_to_a_body_that_crosses_its_parts() {
    let mut game = listening(space());
    let parts = (0..5).map(|part| (Vector::X * part as f32, Default::default(), block(1.0, 1.0)));
    let gate = game.spawn((Collider::compound(parts), Sensor, CollisionEventsEnabled));
    game.spawn((crate_at(-3.0, 0.0), LinearVelocity(Vector::X * 10.0)));
    game.run(64);
    assert_eq!(game.heard::<CollisionStart>().iter().map(|it| it.collider1).collect::<Vec<_>>(), [gate]);
    assert_eq!(counts(&mut game), [0, 1]);
}

#[test]
fn sensors_see_each_other_and_weigh_nothing() {
    let mut game = listening(space());
    game.spawn((ball(1.0), Sensor, CollisionEventsEnabled));
    let body = game.spawn((crate_at(0.0, 5.0), Friction::new(0.3)));
    game.spawn((ball(5.0), Sensor, ChildOf(body)));
    game.run(2);
    assert_eq!((counts(&mut game), mass(&game, body)), ([1, 0], 1.0));
}

#[test]
fn a_collider_that_grows_keeps_its_collision() {
    let mut game = listening(game());
    game.spawn((floor(), CollisionEventsEnabled));
    let body = game.spawn(crate_at(0.0, 0.5));
    for _ in 0..32 {
        game.edit::<Transform>(body).scale.x += 0.05;
        game.run(1);
    }
    assert_eq!(counts(&mut game), [1, 0]);
}

#[test]
fn a_hit_tells_its_speed_and_impulse() {
    let mut game = space();
    game.listen::<CollisionHit>();
    game.spawn((floor(), HitEventsEnabled));
    game.spawn((crate_at(0.0, 1.0), Mass(2.0), LinearVelocity(Vector::Y * -32.0)));
    game.run(10);
    let [hit] = game.heard::<CollisionHit>()[..] else { panic!("one hit") };
    near(hit.speed, 32.0, 0.01);
    near(hit.normal.y.abs(), 1.0, 1e-4);
    near(hit.impulse, 64.0, 2.0);
}

#[test]
fn a_step_of_no_time_reports_contacts_and_moves_nothing() {
    let mut game = game();
    let (floor, body) = (game.spawn(floor()), game.spawn((crate_at(0.0, 0.4), CollidingEntities::default())));
    game.world().step_physics(std::time::Duration::ZERO);
    assert!(game.get::<CollidingEntities>(body).contains(&floor));
    assert_eq!(game.at(body).y, 0.4);
}
