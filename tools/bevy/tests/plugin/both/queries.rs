use bevy_ecs::system::SystemState;

use super::*;

/// Boxes at x = 2, 4 and 6. The first is a sensor, and the last is a child of a body in the second layer.
fn row() -> (Game, [Entity; 4]) {
    let mut game = space();
    let (first, second) = (game.spawn((block(1.0, 1.0), Sensor, at(2.0, 0.0))), game.spawn(crate_at(4.0, 0.0)));
    let body = game.spawn((RigidBody::Kinematic, at(6.0, 0.0)));
    let halves = [-0.25, 0.25].map(|x| (Vector::X * x, Default::default(), block(0.5, 1.0)));
    let third = game.spawn((Collider::compound(halves), CollisionLayers::new(2, !0), ChildOf(body)));
    game.run(1);
    (game, [first, second, third, body])
}

fn ask<T>(game: &mut Game, question: impl FnOnce(SpatialQuery) -> T) -> T {
    question(SystemState::<SpatialQuery>::new(game.world()).get(game.world()).unwrap())
}

#[test]
fn a_ray_finds_the_first_collider_that_its_filter_admits() {
    let (mut game, [first, second, third, body]) = row();
    let (all, is_second) = (SpatialQueryFilter::default(), |entity| entity == second);
    let cases = [
        (all.clone(), Some((first, 1.5))),
        (all.clone().without_sensors(), Some((second, 3.5))),
        (all.clone().with_mask(2), Some((third, 5.5))),
        (all.clone().with_predicate(&is_second), Some((second, 3.5))),
        (all.clone().with_excluded_entities([first, second]).with_excluded_entities([body]), None),
    ];
    for (filter, expected) in cases {
        let hit = ask(&mut game, |query| query.cast_ray(Vector::ZERO, Direction::X, f32::INFINITY, &filter));
        assert_eq!(hit.map(|hit| hit.entity), expected.map(|it| it.0));
        if let (Some(hit), Some((_, distance))) = (hit, expected) {
            near(hit.distance, distance, 1e-4);
            near(hit.point.x, distance, 1e-4);
            assert_eq!(hit.normal, Vector::NEG_X);
        }
    }
    assert_eq!(ask(&mut game, |query| query.cast_ray(Vector::ZERO, Direction::X, 1.4, &all)), None);
}

#[test]
fn lists_name_each_collider_once() {
    let (mut game, [first, second, third, _]) = row();
    let all = &SpatialQueryFilter::default();
    ask(&mut game, |query| {
        let hits = query.ray_hits(Vector::ZERO, Direction::X, 10.0, all);
        assert_eq!(hits.iter().map(|hit| hit.entity).collect::<Vec<_>>(), [first, second, third]);
        assert_eq!(query.point_intersections(Vector::X * 6.0, all), [third]);
        assert_eq!(query.aabb_intersections(Vector::NEG_ONE, Vector::splat(4.0), all), [first, second]);
        assert_eq!(query.shape_intersections(&ball(1.2), Vector::X * 5.0, Default::default(), all), [second, third]);
    });
}

#[test]
fn a_shape_stops_where_it_first_touches_however_far_it_may_go() {
    let (mut game, [first, ..]) = row();
    for reach in [10.0, f32::MAX] {
        let (origin, all) = (Vector::ZERO, &SpatialQueryFilter::default());
        let cast =
            |query: SpatialQuery| query.cast_shape(&ball(0.5), origin, Default::default(), Direction::X, reach, all);
        let hit = ask(&mut game, cast).unwrap();
        assert_eq!(hit.entity, first);
        near(hit.distance, 1.0, 0.01);
    }
}

#[test]
fn a_despawned_collider_is_not_found_even_before_the_next_step() {
    let (mut game, [first, second, ..]) = row();
    game.entity(first).despawn();
    let hit = ask(&mut game, |query| query.cast_ray(Vector::ZERO, Direction::X, 10.0, &Default::default()));
    assert_eq!(hit.unwrap().entity, second);
}

#[test]
fn a_bad_query_finds_nothing_and_is_reported() {
    let (mut game, _) = row();
    let all = &SpatialQueryFilter::default();
    ask(&mut game, |query| {
        assert_eq!(query.cast_ray(Vector::NAN, Direction::X, 10.0, all), None);
        assert_eq!(query.ray_hits(Vector::ZERO, Direction::X, f32::NAN, all), []);
        assert_eq!(query.shape_intersections(&ball(-1.0), Vector::ZERO, Default::default(), all), []);
    });
    game.run(1);
    assert_eq!(game.refusals(), [(None, "ray"), (None, "ray"), (None, "shape query")]);
}
