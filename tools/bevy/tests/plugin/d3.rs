#[expect(clippy::duplicate_mod, reason = "the same tests run in each dimension")]
#[path = "both/mod.rs"]
mod both;

mod dim {
    use bevy_ecs::entity::Entity;
    pub use bevy_math::{Dir3 as Direction, Vec3 as Vector};
    pub use bevy_talux::d3::*;

    pub const DIMENSIONS: u32 = 3;

    pub fn ball(radius: f32) -> Collider {
        Collider::sphere(radius)
    }

    /// As deep as it is high, unless it is a floor.
    pub fn block(width: f32, height: f32) -> Collider {
        Collider::cuboid(width, height, if width > 10.0 { width } else { height })
    }

    pub fn hinge(a: Entity, b: Entity) -> Joint {
        Joint::revolute(a, b, Vector::Z)
    }

    pub fn wheel(a: Entity, b: Entity) -> Joint {
        Joint::wheel(a, b, Vector::Y, Vector::X)
    }

    pub fn spinning(speed: f32) -> AngularVelocity {
        AngularVelocity(Vector::Z * speed)
    }

    pub fn spin(game: &crate::app::Game, body: Entity) -> f32 {
        game.get::<AngularVelocity>(body).z
    }
}

use std::f32::consts::PI;

use bevy_math::Vec3;
use bevy_talux::d3::*;
use bevy_transform::components::Transform;

use crate::app::*;

/// A square that faces up, at a height of 1 between x = 0 and x = 2.
fn terrace() -> Collider {
    let corners = [[0.0, 1.0, -1.0], [0.0, 1.0, 1.0], [2.0, 1.0, 1.0], [2.0, 1.0, -1.0]].map(Vec3::from);
    Collider::trimesh(&corners, &[[0, 1, 2], [0, 2, 3]])
}

#[test]
fn a_scaled_and_mirrored_mesh_still_faces_up() {
    let mut game = Game::with(PhysicsPlugin::default());
    game.spawn((terrace(), Transform::from_scale(Vec3::new(-5.0, 2.0, 5.0))));
    let ball = game.spawn((RigidBody::Dynamic, Collider::sphere(0.5), at(-8.0, 4.0)));
    game.run(96);
    near(game.at(ball).y, 2.5, 0.01);
}

#[test]
fn a_mesh_is_refused_on_a_dynamic_body_but_may_come_and_go_with_its_type() {
    let mut game = Game::with(PhysicsPlugin::default());
    let body = game.spawn((RigidBody::Dynamic, terrace()));
    game.run(1);
    assert_eq!(game.refusals(), [(Some(body), "Collider")]);
    for (kind, collider) in
        [(RigidBody::Static, terrace()), (RigidBody::Dynamic, Collider::sphere(1.0)), (RigidBody::Kinematic, terrace())]
    {
        game.entity(body).insert((kind, collider));
        game.run(1);
        assert_eq!(game.world().resource::<Physics>().shapes(body).len(), 1);
    }
}

#[test]
fn scale_multiplies_the_volume_of_every_kind() {
    let tetrahedron = Collider::convex_hull(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z]);
    let solids = [
        (Collider::cylinder(1.0, 2.0), 2.0 * PI),
        (Collider::cone(1.0, 3.0), PI),
        (Collider::capsule(1.0, 2.0), 10.0 / 3.0 * PI),
        (tetrahedron, 1.0 / 6.0),
    ];
    let mut game = Game::with(PhysicsPlugin::default());
    for (collider, volume) in solids {
        for (scale, tolerance) in
            [(Vec3::splat(-2.0), 1e-3), (Vec3::new(2.0, 3.0, 2.0), 0.06), (Vec3::new(1.0, 2.0, 3.0), 0.06)]
        {
            let body = game.spawn((RigidBody::Dynamic, collider.clone(), Transform::from_scale(scale)));
            game.run(1);
            let mass = game.world().resource::<Physics>().body(body).unwrap().mass_data().mass;
            near(mass / volume / scale.element_product().abs(), 1.0, tolerance);
            game.entity(body).despawn();
        }
    }
}

#[test]
fn an_arm_swings_down_to_its_cone_and_a_wheel_steers() {
    let mut game = Game::with(PhysicsPlugin::default());
    let post = game.spawn(RigidBody::Static);
    let [arm, wheel] = [1.0, 5.0].map(|x| game.spawn((RigidBody::Dynamic, Collider::sphere(0.3), at(x, 0.0))));
    let kind = JointKind::Spherical { axis: Vec3::X, swing_limit: Some(0.5) };
    game.spawn(Joint::new(kind, post, arm).with_anchor(Vec3::ZERO));
    let axle = game.spawn(Joint::wheel(post, wheel, Vec3::Y, Vec3::X).with_anchor(Vec3::X * 5.0).with_limits(0.0, 0.0));
    game.run(1);
    game.edit::<Joint>(axle).kind =
        JointKind::Wheel { axis: Vec3::Y, axle: Vec3::X, steering: Some(Steering::new(0.4)) };
    game.run(96);
    near(game.at(arm).angle_between(Vec3::X), 0.5, 0.02);
    near((game.get::<Transform>(wheel).rotation * Vec3::X).angle_between(Vec3::X), 0.4, 0.01);
}

#[test]
fn both_dimensions_share_an_app() {
    use bevy_talux::d2;
    let mut game = Game::with((PhysicsPlugin::default(), d2::PhysicsPlugin::default()));
    game.spawn((d2::Collider::rectangle(9.0, 1.0), at(0.0, -1.0)));
    let flat = game.spawn((d2::RigidBody::Dynamic, d2::Collider::circle(0.5)));
    let solid = game.spawn((RigidBody::Dynamic, Collider::sphere(0.5)));
    game.run(64);
    near(game.at(flat).y, 0.0, 0.01);
    near(game.at(solid).y, -G / 2.0, 0.03);
}
