use std::f32::consts::FRAC_PI_2;

use bevy_transform::components::GlobalTransform;

use super::*;

/// Where Bevy draws an entity.
fn drawn(game: &Game, entity: Entity) -> GlobalTransform {
    let parent = game.0.world().get::<ChildOf>(entity).map_or(GlobalTransform::IDENTITY, |it| drawn(game, it.parent()));
    parent * *game.get::<Transform>(entity)
}

/// The least and the greatest x, and the same for y, of a collider's first shape.
fn extent(game: &Game, collider: Entity) -> [f32; 4] {
    let bounds = physics(game).world().shape(physics(game).shapes(collider)[0]).unwrap().bounds();
    [bounds.min.x, bounds.max.x, bounds.min.y, bounds.max.y].map(|it| it as f32)
}

#[track_caller]
fn has_extent(game: &Game, collider: Entity, expected: [f32; 4]) {
    extent(game, collider).into_iter().zip(expected).for_each(|(value, expected)| near(value, expected, 1e-3));
}

#[test]
fn colliders_on_descendants_are_placed_and_scaled_as_they_are_drawn() {
    let mut game = space();
    let turned = at(10.0, 0.0).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
    let body = game.spawn((RigidBody::Dynamic, turned.with_scale(Vec3::new(2.0, 3.0, 1.0))));
    let arm = game.spawn((at(1.0, 0.0), ChildOf(body)));
    let hand = game.spawn((block(1.0, 1.0), at(1.0, 0.0), ChildOf(arm)));
    game.run(1);
    has_extent(&game, hand, [8.5, 11.5, 3.0, 5.0]);
    near(mass(&game, body), 6.0, 1e-4);

    game.edit::<Transform>(arm).translation.x = 2.0;
    game.edit::<Transform>(body).scale = Vec3::new(-1.0, 1.0, 1.0);
    game.run(1);
    has_extent(&game, hand, [9.5, 10.5, -3.5, -2.5]);
    near(mass(&game, body), 1.0, 1e-4);
}

#[test]
fn a_stretched_ball_becomes_an_ellipse() {
    let mut game = space();
    let scales = [Vec3::ONE, Vec3::new(3.0, 1.0, 1.0), Vec3::splat(2.0)];
    let [plain, long, large] =
        scales.map(|scale| game.spawn((RigidBody::Dynamic, ball(1.0), at(scale.x * 20.0, 0.0).with_scale(scale))));
    game.run(1);
    near(mass(&game, long) / mass(&game, plain), 3.0, 0.2);
    near(mass(&game, large) / mass(&game, plain), if DIMENSIONS == 2 { 4.0 } else { 8.0 }, 1e-4);
}

#[test]
fn a_collider_goes_to_its_new_body_or_becomes_static() {
    let mut game = space();
    let [first, second] = [0.0, 10.0].map(|x| game.spawn(crate_at(x, 0.0)));
    let part = game.spawn((block(1.0, 1.0), at(0.0, 2.0), ChildOf(first)));
    game.run(1);
    game.entity(part).insert(ChildOf(second));
    game.run(1);
    assert_eq!([mass(&game, first), mass(&game, second)], [1.0, 2.0]);
    has_extent(&game, part, [9.5, 10.5, 1.5, 2.5]);
    game.entity(part).remove::<ChildOf>();
    game.run(1);
    assert_eq!(mass(&game, second), 1.0);
    has_extent(&game, part, [-0.5, 0.5, 1.5, 2.5]);
    game.entity(part).insert(ChildOf(first));
    game.run(1);
    game.entity(first).despawn();
    game.run(1);
    assert_eq!((physics(&game).world().bodies().count(), physics(&game).world().shapes().count()), (1, 1));
}

#[test]
fn a_child_collider_takes_its_bodys_friction_unless_it_has_its_own() {
    let mut game = space();
    let body = game.spawn((RigidBody::Dynamic, Friction::new(0.1)));
    let parts = [game.spawn((ball(1.0), ChildOf(body))), game.spawn((ball(1.0), Friction::new(0.9), ChildOf(body)))];
    game.run(1);
    game.edit::<Friction>(body).coefficient = 0.2;
    game.run(1);
    let friction = |part| physics(&game).world().shape(physics(&game).shapes(part)[0]).unwrap().material().friction;
    assert_eq!(parts.map(friction), [0.2, 0.9]);
}

#[test]
fn moving_a_level_moves_all_that_is_in_it() {
    let mut game = game();
    let level = game.spawn(at(0.0, 0.0));
    let (floor, body) = (game.spawn((floor(), ChildOf(level))), game.spawn((crate_at(0.0, 0.5), ChildOf(level))));
    game.run(64);
    game.edit::<Transform>(level).translation = Vec3::new(100.0, 7.0, 0.0);
    game.run(10);
    has_extent(&game, floor, [80.0, 120.0, 6.0, 7.0]);
    near(physics(&game).body(body).unwrap().position().y as f32, 7.5, 0.01);
    near(game.at(body).y, 0.5, 0.01);
}

#[test]
fn a_body_under_a_turned_and_mirrored_parent_is_drawn_where_it_is_simulated() {
    let mut game = space();
    let frame = at(3.0, 1.0).with_rotation(Quat::from_rotation_z(0.7)).with_scale(Vec3::new(-2.0, 2.0, 2.0));
    let parent = game.spawn(frame);
    let body = game.spawn((crate_at(1.0, 0.0), LinearVelocity(Vector::Y), spinning(1.0), ChildOf(parent)));
    let before = drawn(&game, body);
    game.run(64);
    let after = drawn(&game, body);
    assert!(after.translation().abs_diff_eq(before.translation() + Vec3::Y, 1e-3));
    let [was, is] = [before, after].map(|it| it.affine().transform_vector3(Vec3::Y));
    assert!(is.abs_diff_eq(Quat::from_rotation_z(1.0) * was, 1e-2));
}

#[test]
fn a_body_inside_another_is_not_dragged_by_it() {
    let mut game = space();
    let outer = game.spawn((crate_at(0.0, 0.0), LinearVelocity(Vector::X), spinning(1.0)));
    let inner = game.spawn((crate_at(0.0, 5.0), ChildOf(outer)));
    let innermost = game.spawn((crate_at(0.0, 5.0), LinearVelocity(Vector::Y), ChildOf(inner)));
    game.run(128);
    assert!(game.has::<Sleeping>(inner));
    assert!(drawn(&game, inner).translation().abs_diff_eq(Vec3::Y * 5.0, 1e-3));
    assert!(drawn(&game, innermost).translation().abs_diff_eq(Vec3::Y * 12.0, 1e-3));
}
