mod bodies;
mod debug;
mod events;
mod hierarchy;
mod interpolation;
mod joints;
mod queries;
mod refusals;
mod rollback;

use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;

use super::dim::*;
use crate::app::*;

fn game() -> Game {
    Game::with(PhysicsPlugin::default())
}

/// A game without gravity.
fn space() -> Game {
    let mut game = game();
    game.0.insert_resource(Gravity(Vector::ZERO));
    game
}

fn physics(game: &Game) -> &Physics {
    game.0.world().resource()
}

fn mass(game: &Game, body: Entity) -> f32 {
    physics(game).body(body).unwrap().mass_data().mass
}

/// A floor whose top is at zero.
fn floor() -> impl Bundle {
    (block(40.0, 1.0), at(0.0, -0.5))
}

/// A dynamic box of side 1 and mass 1.
fn crate_at(x: f32, y: f32) -> impl Bundle {
    (RigidBody::Dynamic, block(1.0, 1.0), at(x, y))
}
