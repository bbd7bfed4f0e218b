//! Characters: capsules that walk.
//!
//! A character is a kinematic body with one shape, so rays, sensors, contacts and drawing know it like any other. The
//! solver does not move it. Before the solve it [plans](plan) and leans on the bodies that it stands on or pushes;
//! once they have moved, it [travels](travel) by casting its shape through the world as that now is.

pub(crate) mod contacts;
pub(crate) mod crossings;
mod footing;
pub(crate) mod plan;
mod planes;
pub(crate) mod probe;
mod route;
mod shove;
pub(crate) mod travel;

use crate::base::error::Result;
use crate::d2::character::contacts::end_edited_character_contacts;
use crate::d2::def::{BodyType, CharacterDef, require_room};
use crate::d2::edit::bodies::teleport;
use crate::d2::edit::lifecycle::{create_body, create_shape, reserve_shape_slots};
use crate::d2::edit::placement::{place_shape, reserve_places};
use crate::d2::math::{Pose, Position, Vec2, max, min};
use crate::d2::store::Store;
use crate::d2::store::characters::{Walker, frame_of};
use crate::edit::for_each_shape;
use crate::edit::wake::wake_with_neighbors;
pub use planes::{Plane, clip_velocity, solve_move};
use probe::Probe;

fn capped(velocity: Vec2, most: f32) -> Vec2 {
    let speed = velocity.length();
    if speed > most { velocity * (most / speed) } else { velocity }
}

/// Returns the slot of the character's shape.
pub(crate) fn create_character(store: &mut Store, def: &CharacterDef) -> Result<u32> {
    let ((body, shape, settings), up) = (def.parts(&store.settings)?, def.unit_up()?);
    let body = up.map_or(body, |up| body.rotation(frame_of(up)));
    // The shape's memory too, so that no body is left without one.
    let count = store.characters.walkers.len() + 1;
    require_room(&store.capacities, count, |capacities| capacities.characters as usize, "characters")?;
    store.characters.reserve(count)?;
    reserve_shape_slots(store, 1)?;
    store.shapes.hulls.reserve(1)?;
    reserve_places(store, 0, 1)?;
    let body = create_body(store, &body)?;
    let shape = create_shape(store, body, &shape)?;
    let [own, carried] = [Vec2::ZERO; 2];
    store.characters.insert(Walker { shape, settings, walk: 0.0, own, carried, ground: None, up, crushed_by: None });
    Ok(shape)
}

/// Takes the memory for a step's contacts, and ends those that edits have parted.
pub(crate) fn prepare_characters(store: &mut Store) -> Result<()> {
    if store.characters.need_a_step() {
        store.characters.reserve(store.characters.walkers.len())?;
        store.events.reserve(store.characters.begun.len())?;
        end_edited_character_contacts(store);
    }
    Ok(())
}

/// The body of a character, unless it is suspended: a body that is disabled or not kinematic does not walk.
pub(crate) fn walking_body(store: &Store, walker: &Walker) -> Option<u32> {
    let body = store.shapes.body(walker.shape);
    (store.bodies.info[body as usize].traits.kind == BodyType::Kinematic && store.bodies.rows.is_awake(body))
        .then_some(body)
}

/// Puts a character in the air with this velocity. It lands in the next step unless it is leaving the ground.
pub(crate) fn launch_character(store: &mut Store, index: usize, velocity: Vec2) {
    let walker = store.characters.walkers[index];
    let walker = Walker { own: walker.frame().inverse() * velocity, carried: Vec2::ZERO, ground: None, ..walker };
    write_walker(store, index, walker, velocity);
}

/// Gives a character an upward speed, on top of what its ground was giving it.
pub(crate) fn jump_character(store: &mut Store, index: usize, speed: f32) {
    let mut walker = store.characters.walkers[index];
    let rise = if walker.ground.is_some() { max(walker.local_velocity().y, 0.0) } else { 0.0 };
    walker.take_off();
    walker.own.y = rise + speed;
    write_walker(store, index, walker, walker.velocity());
}

/// Gives a character a new unit direction as up, or the usual one, and stands its body that way.
pub(crate) fn turn_character(store: &mut Store, index: usize, up: Option<Vec2>) {
    let old = store.characters.walkers[index];
    let (mut walker, probe) = (old, Probe::new(store, &old, 0.0));
    walker.up = up;
    if walker.up() == old.up() {
        return store.characters.walkers[index] = walker;
    }
    // A slight turn leaves its feet where they are, as on the way round a planet. From about 30° it turns about its
    // middle, so that a somersault does not swing it through the floor.
    let (body, turn) = (store.shapes.body(old.shape), walker.frame() * old.frame().inverse());
    let pivot = old.up() * (0.5 * probe.height * min(2.0 * (walker.up() - old.up()).length(), 1.0));
    let pose = Pose::new(store.bodies.pose(body).position + (pivot - turn * pivot), walker.frame());

    walker.carried = turn.inverse() * old.carried;
    if !old.ground.is_some_and(|ground| ground.normal.dot(walker.up()) >= probe.flattest_wall) {
        let (velocity, level) = (walker.frame().inverse() * old.velocity(), Vec2::new(walker.carried.x, 0.0));
        (walker.own, walker.carried, walker.ground) = (velocity - level, level, None);
    }
    store.characters.walkers[index] = walker;
    if teleport(store, body, pose) {
        for_each_shape(store, body, place_shape);
    }
}

/// Stores a character's state, and shows `velocity` on its body.
fn write_walker(store: &mut Store, index: usize, walker: Walker, velocity: Vec2) {
    store.characters.walkers[index] = walker;
    if let Some(body) = walking_body(store, &walker) {
        show_velocity(store, body, velocity);
    }
}

/// Gives a character's body a velocity, within the greatest that is accepted.
fn show_velocity(store: &mut Store, body: u32, velocity: Vec2) {
    store.bodies.write_velocity(body, capped(velocity, store.settings.speed_limit()), 0.0);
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
