#[path = "both/mod.rs"]
mod both;

mod dim {
    use bevy_ecs::entity::Entity;
    pub use bevy_math::{Dir2 as Direction, Vec2 as Vector};
    pub use bevy_talux::d2::*;

    pub const DIMENSIONS: u32 = 2;

    pub fn ball(radius: f32) -> Collider {
        Collider::circle(radius)
    }

    pub fn block(width: f32, height: f32) -> Collider {
        Collider::rectangle(width, height)
    }

    pub fn hinge(a: Entity, b: Entity) -> Joint {
        Joint::revolute(a, b)
    }

    pub fn wheel(a: Entity, b: Entity) -> Joint {
        Joint::wheel(a, b, Vector::Y)
    }

    pub fn spinning(speed: f32) -> AngularVelocity {
        AngularVelocity(speed)
    }

    pub fn spin(game: &crate::app::Game, body: Entity) -> f32 {
        game.get::<AngularVelocity>(body).0
    }
}

use std::f32::consts::PI;

use bevy_math::{Quat, Vec2, Vec3};
use bevy_talux::d2::*;
use bevy_transform::components::Transform;

use crate::app::*;

#[test]
fn a_sprite_keeps_its_layer_and_its_flip_and_its_collider_is_flipped_with_it() {
    let mut game = Game::with(PhysicsPlugin::default());
    let flipped = Transform::from_xyz(0.0, 0.0, 7.0).with_rotation(Quat::from_rotation_y(PI));
    let wedge = Collider::convex_hull(&[Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(0.0, 6.0)]);
    let body = game.spawn((RigidBody::Dynamic, wedge, flipped, GravityScale(0.0), AngularVelocity(1.0)));
    game.run(64);
    let (transform, center) = (*game.get::<Transform>(body), Vec3::new(1.0, 2.0, 0.0));
    assert!(transform.rotation.angle_between(Quat::from_rotation_z(1.0) * flipped.rotation) < 0.01);
    assert!(transform.transform_point(center).abs_diff_eq(Vec3::new(-1.0, 2.0, 7.0), 1e-3));
}

#[test]
fn a_concave_polygon_rests_on_a_polyline() {
    let mut game = Game::with(PhysicsPlugin::default());
    game.spawn(Collider::polyline(&[-9.0, 1.0, 1.0, 9.0].map(|x| Vec2::new(x, 0.0))));
    let ell = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 2.0], [0.0, 2.0]].map(Vec2::from);
    let body = game.spawn((RigidBody::Dynamic, Collider::polygon(&ell), at(0.0, 1.0)));
    game.run(64);
    near(game.at(body).y, 0.0, 0.01);
    near(game.world().resource::<Physics>().body(body).unwrap().mass_data().mass, 3.0, 1e-4);
}
