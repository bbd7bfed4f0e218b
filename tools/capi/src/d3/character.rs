//! Characters.

use talux::d3::{CharacterDef, CharacterSettings, World};
use talux::{CharacterId, Filter, ShapeId};

use super::parts::{index_or_none, part, part_mut, placed};
use super::world::{read, write};
use crate::args::{Out, Records, index_of};
use crate::character::*;
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option, filter_field};
use crate::world::{done, tlx_world};

/// Read only. See TLX_CHARACTER_X.
pub const TLX3_CHARACTER_Z: u32 = 1900;
/// Read only. See TLX_CHARACTER_VELOCITY_X.
pub const TLX3_CHARACTER_VELOCITY_Z: u32 = 1901;
/// The velocity that it was last told to walk at. See `tlx3_character_walk`.
pub const TLX3_CHARACTER_WALK_X: u32 = 1902;
/// See the one before.
pub const TLX3_CHARACTER_WALK_Y: u32 = 1903;
/// See the one before.
pub const TLX3_CHARACTER_WALK_Z: u32 = 1904;
/// Read only. See TLX_CHARACTER_GROUND_X.
pub const TLX3_CHARACTER_GROUND_Z: u32 = 1905;
/// Read only. See TLX_CHARACTER_GROUND_NORMAL_X.
pub const TLX3_CHARACTER_GROUND_NORMAL_Z: u32 = 1906;
/// Read only. See TLX_CHARACTER_GROUND_VELOCITY_X.
pub const TLX3_CHARACTER_GROUND_VELOCITY_Z: u32 = 1907;
/// Read only. The triangle or cell that it stands on, or TLX3_NONE.
pub const TLX3_CHARACTER_GROUND_TRIANGLE: u32 = 1908;
/// Read only. That triangle's material, or TLX3_NONE.
pub const TLX3_CHARACTER_GROUND_MATERIAL: u32 = 1909;
/// Read only. See TLX_CHARACTER_UP_X.
pub const TLX3_CHARACTER_UP_Z: u32 = 1910;

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    let character = world.character(CharacterId::from_bits(handle));
    if key == TLX_CHARACTER_EXISTS {
        return Ok(character.is_ok().into());
    }
    let character = character?;
    let (ground, mut settings) = (character.ground(), character.settings());
    Ok(match key {
        TLX3_CHARACTER_Z => character.position().z.into(),
        TLX3_CHARACTER_VELOCITY_Z => character.velocity().z.into(),
        TLX3_CHARACTER_WALK_X..=TLX3_CHARACTER_WALK_Z => part(character.walk_velocity(), key - TLX3_CHARACTER_WALK_X),
        TLX3_CHARACTER_GROUND_Z => ground.map_or(0.0, |ground| ground.point.z).into(),
        TLX3_CHARACTER_GROUND_NORMAL_Z => ground.map_or(0.0, |ground| ground.normal.z).into(),
        TLX3_CHARACTER_GROUND_VELOCITY_Z => ground.map_or(0.0, |ground| ground.velocity.z).into(),
        TLX3_CHARACTER_GROUND_TRIANGLE => index_or_none(ground.and_then(|ground| ground.triangle)).into(),
        TLX3_CHARACTER_GROUND_MATERIAL => index_or_none(ground.and_then(|ground| ground.material)).into(),
        TLX3_CHARACTER_UP_Z => character.up().z.into(),
        _ => get_common!(character, key, field!(settings, key).get()),
    })
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut character = world.character_mut(CharacterId::from_bits(handle))?;
    if let TLX3_CHARACTER_WALK_X..=TLX3_CHARACTER_WALK_Z = given.key {
        let mut velocity = character.get().walk_velocity();
        part_mut(&mut velocity, given.key - TLX3_CHARACTER_WALK_X).set(given)?;
        return done(character.walk(velocity));
    }
    let mut settings = character.get().settings();
    field!(settings, given.key).set(given)?;
    done(character.set_settings(settings))
}

/// Adds a character to `world`: an upright capsule with its feet at (`x`, `y`, `z`), which has a kinematic body and a
/// shape of its own. Writes its handle to `*character`.
///
/// `options` has `length` items, with the TLX_CHARACTER_ keys from TLX_CHARACTER_RADIUS on.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_character_create(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    options: *const f64,
    length: u32,
    character: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let settings = CharacterSettings::for_length_unit(world.settings().length_unit());
        let def = with_options!(CharacterDef::new([x, y, z]), settings, options, length);
        Out::new(character, "character")?.put(world.create_character(def)?.to_bits())
    })
}

/// Makes `character` in `world` walk at the velocity (`x`, `y`, `z`) until it is told otherwise. Any part along its up
/// is ignored. In the air it steers towards this velocity.
///
/// Fails: STALE, RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_character_walk(world: tlx_world, character: u64, x: f32, y: f32, z: f32) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.walk([x, y, z])))
}

/// Replaces the velocity of `character` in `world` by (`x`, `y`, `z`), as for a blow or a dash.
///
/// Fails: STALE, RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_character_set_velocity(
    world: tlx_world,
    character: u64,
    x: f32,
    y: f32,
    z: f32,
) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.set_velocity([x, y, z])))
}

/// Makes (`x`, `y`, `z`), of any length, the direction that is up to `character` in `world`. Its body turns to match,
/// and it falls the opposite way.
///
/// Fails: STALE, RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_character_set_up(world: tlx_world, character: u64, x: f32, y: f32, z: f32) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.set_up([x, y, z])))
}

/// Writes the ground, walls and ceilings that `character` in `world` touched in the last step, with `capacity` and
/// `*total`. There are at most 16.
///
/// A record is 5 `ids`: the shape, its body, the triangle and the material as for `tlx3_cast_ray`, and a TLX_SURFACE_
/// value. Its 6 `numbers` are the point, and the normal from the shape to the character.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_character_contacts(
    world: tlx_world,
    character: u64,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let out = Records::<_, [f64; 6]>::new(ids, numbers, capacity, total)?;
        out.fill(world.character(CharacterId::from_bits(character))?.contacts().map(|contact| {
            let [triangle, material, surface] = [
                index_or_none(contact.triangle),
                index_or_none(contact.material),
                index_of(&SURFACES, contact.surface),
            ]
            .map(u64::from);
            (
                [contact.shape.to_bits(), contact.body.to_bits(), triangle, material, surface],
                placed(contact.point, contact.normal, []),
            )
        }))
    })
}
