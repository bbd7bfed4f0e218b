//! Characters: capsules that walk.
//!
//! A character is a kinematic body with one shape, so rays, sensors and contacts know it like any other. The solver does not
//! move it. Before the solve it [plans](plan) and leans on the bodies that it stands on or pushes; once they have moved, it
//! [travels](travel) by casting its shape through the world as that now is.

pub(crate) mod contacts;
mod footing;
pub(crate) mod plan;
mod planes;
mod probe;
pub(crate) mod ram;
mod route;
mod settle;
mod shove;
mod stride;
pub(crate) mod travel;

use crate::base::error::Result;
use crate::base::float::{max, min};
use crate::d3::def::CharacterDef;
use crate::d3::edit::bodies::teleport;
use crate::d3::edit::lifecycle::{create_body, create_shape};
use crate::d3::edit::placement::{place_shape, reserve_places};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::Store;
use crate::d3::store::characters::{Walker, level};
use crate::def::BodyType;
use crate::edit::for_each_shape;
use crate::edit::wake::wake_with_neighbors;
pub use planes::{Plane, clip_velocity, solve_move};
use probe::{Build, flattest_wall};

fn capped(vector: Vec3, most: f32) -> Vec3 {
    let length = vector.length();
    if length > most { vector * (most / length) } else { vector }
}

/// Returns the slot of the character's shape.
pub(crate) fn create_character(store: &mut Store, def: &CharacterDef) -> Result<u32> {
    let (body, shape, settings, up) = def.parts(&store.settings)?;
    // The shape's memory too, so that no body is left without one.
    store.characters.reserve(store.characters.walkers.len() + 1)?;
    store.graph.reserve_shapes(store.shapes.reserve(1)?)?;
    reserve_places(store, 0, 1)?;
    let body = create_body(store, &body)?;
    let (shape, [walk, own, carried]) = (create_shape(store, body, shape)?, [Vec3::ZERO; 3]);
    store.characters.insert(Walker { shape, settings, walk, own, carried, ground: None, up, crushed_by: None });
    Ok(shape)
}

/// The body of a character, unless it is suspended: a body that is disabled or not kinematic does not walk, and nor does a mesh.
fn walking_body(store: &Store, walker: &Walker) -> Option<u32> {
    let body = store.shapes.body(walker.shape);
    let is_kinematic = store.bodies.info[body as usize].traits.kind == BodyType::Kinematic;
    (is_kinematic && store.bodies.rows.is_awake(body) && !store.shapes.is_mesh(walker.shape)).then_some(body)
}

/// Puts a character in the air with this velocity. It lands in the next step unless it is leaving the ground.
pub(crate) fn launch_character(store: &mut Store, index: usize, velocity: Vec3) {
    let mut walker = store.characters.walkers[index];
    walker.launch(velocity, Vec3::ZERO);
    write_walker(store, index, walker, velocity);
}

/// Gives a character an upward speed, on top of what its ground was giving it.
pub(crate) fn jump_character(store: &mut Store, index: usize, speed: f32) {
    let mut walker = store.characters.walkers[index];
    let rise = if walker.ground.is_some() { max(walker.velocity().dot(walker.up()), 0.0) } else { 0.0 };
    walker.take_off();
    walker.own = level(walker.own, walker.up()) + walker.up() * (rise + speed);
    write_walker(store, index, walker, walker.velocity());
}

/// Gives a character a new unit direction as up, or the usual one, and stands its body that way.
pub(crate) fn turn_character(store: &mut Store, index: usize, up: Option<Vec3>) {
    let old = store.characters.walkers[index];
    let mut walker = Walker { up, ..old };
    if walker.up() == old.up() {
        return store.characters.walkers[index] = walker;
    }
    // A slight turn leaves its feet where they are, as on the way round a planet. From about 30° it turns about its
    // middle, so that a somersault does not swing it through the floor.
    let (body, share) = (store.shapes.body(old.shape), min(2.0 * (walker.up() - old.up()).length(), 1.0));
    let (Pose { position, rotation }, pivot) = (store.bodies.pose(body), 0.5 * Build::of(store, &old).height * share);
    let righted = Rotation::between((rotation * Vec3::Y).normalized().unwrap_or(Vec3::Y), walker.up()) * rotation;
    let pose = Pose::new(position + (old.up() - walker.up()) * pivot, righted.normalized().unwrap_or(rotation));

    if old.ground.is_some_and(|ground| ground.normal.dot(walker.up()) >= flattest_wall(&walker.settings)) {
        walker.own = Rotation::between(old.up(), walker.up()) * old.own;
    } else {
        walker.launch(old.velocity(), old.carried);
    }
    store.characters.walkers[index] = walker;
    teleport(store, body, pose);
}

/// Stores a character's state, and shows `velocity` on its body.
fn write_walker(store: &mut Store, index: usize, walker: Walker, velocity: Vec3) {
    store.characters.walkers[index] = walker;
    if let Some(body) = walking_body(store, &walker) {
        show_velocity(store, body, velocity);
    }
}

/// Gives a character's body a velocity, within the greatest that is accepted.
fn show_velocity(store: &mut Store, body: u32, velocity: Vec3) {
    let velocity = capped(velocity, store.settings.speed_limit()) + Vec3::ZERO;
    if store.bodies.velocity(body) != (velocity, Vec3::ZERO) {
        store.bodies.write_velocity(body, velocity, Vec3::ZERO);
        for_each_shape(store, body, place_shape);
    }
}

/// Moves a character's body, and wakes what leans on it or lies under it.
fn move_walker(store: &mut Store, body: u32, position: Position) {
    let pose = store.bodies.pose(body);
    if pose.position != position {
        store.bodies.write_pose(body, Pose { position, ..pose });
        for_each_shape(store, body, place_shape);
        wake_with_neighbors(store, body);
    }
}
