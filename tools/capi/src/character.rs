//! Characters.

use talux::{CharacterDef, CharacterId, CharacterSettings, Filter, ShapeId, Surface, World};

use crate::args::{Out, Records, index_of};
use crate::status::{Failure, Outcome, tlx_status};
use crate::value::{Field, Given, Value, each_option, filter_field};
use crate::world::{done, read, tlx_world, write, write_any};

/// Flag. Read only. Whether the handle names a character. Asking is never misuse.
pub const TLX_CHARACTER_EXISTS: u32 = 900;
/// Bits. Read only. Its body, whose origin is at its feet. Teleport that to move it.
pub const TLX_CHARACTER_BODY: u32 = 901;
/// Bits. Read only. Its shape, which events and queries name, and which has its filter.
pub const TLX_CHARACTER_SHAPE: u32 = 902;
/// Read only. Where its feet are.
pub const TLX_CHARACTER_X: u32 = 903;
/// Read only. See the one before.
pub const TLX_CHARACTER_Y: u32 = 904;
/// Read only. Its velocity in the world, with what it has from its ground.
pub const TLX_CHARACTER_VELOCITY_X: u32 = 905;
/// Read only. See the one before.
pub const TLX_CHARACTER_VELOCITY_Y: u32 = 906;
/// 2D only. The speed to the right at which it walks along its ground, or steers in the air, until it is told
/// otherwise.
pub const TLX_CHARACTER_WALK_SPEED: u32 = 907;
/// Bits. Read only. The shape that it stands on. In the air this and the next seven are 0.
pub const TLX_CHARACTER_GROUND_SHAPE: u32 = 908;
/// Bits. Read only. That shape's body.
pub const TLX_CHARACTER_GROUND_BODY: u32 = 909;
/// Read only. The point on which it stands.
pub const TLX_CHARACTER_GROUND_X: u32 = 910;
/// Read only. See the one before.
pub const TLX_CHARACTER_GROUND_Y: u32 = 911;
/// Read only. The ground's unit normal.
pub const TLX_CHARACTER_GROUND_NORMAL_X: u32 = 912;
/// Read only. See the one before.
pub const TLX_CHARACTER_GROUND_NORMAL_Y: u32 = 913;
/// Read only. The ground's velocity there.
pub const TLX_CHARACTER_GROUND_VELOCITY_X: u32 = 914;
/// Read only. See the one before.
pub const TLX_CHARACTER_GROUND_VELOCITY_Y: u32 = 915;
/// Read only. The unit direction that is up to it. See `tlx_character_set_up`.
pub const TLX_CHARACTER_UP_X: u32 = 916;
/// Read only. See the one before.
pub const TLX_CHARACTER_UP_Y: u32 = 917;
/// Bits. Read only. The shape that crushed it in the last step, or 0.
pub const TLX_CHARACTER_CRUSHED_BY: u32 = 918;
/// At creation. Half its width, from 0.05 m. Default: 0.4 m.
pub const TLX_CHARACTER_RADIUS: u32 = 930;
/// At creation. From its feet to its top, which is at least twice the radius. Default: 1.8 m.
pub const TLX_CHARACTER_HEIGHT: u32 = 931;
/// Bits. At creation. Its shape's TLX_SHAPE_CATEGORY.
pub const TLX_CHARACTER_CATEGORY: u32 = 932;
/// Bits. At creation. Its shape's TLX_SHAPE_MASK.
pub const TLX_CHARACTER_MASK: u32 = 933;
/// At creation. Its shape's TLX_SHAPE_GROUP.
pub const TLX_CHARACTER_GROUP: u32 = 934;
/// Bits. At creation. The user data of its body and its shape.
pub const TLX_CHARACTER_USER_DATA: u32 = 935;
/// The steepest ground that it stands on, up to 1.4 rad. Default: π/4.
pub const TLX_CHARACTER_MAX_SLOPE: u32 = 936;
/// The highest ledge that it walks onto. Default: 0.35 m.
pub const TLX_CHARACTER_STEP_HEIGHT: u32 = 937;
/// How far the ground may fall away in one step before it loses its footing. Default: 0.35 m.
pub const TLX_CHARACTER_SNAP_DISTANCE: u32 = 938;
/// How fast it reaches its walking speed on the ground. Default: 60 m/s².
pub const TLX_CHARACTER_ACCELERATION: u32 = 939;
/// The same in the air or in water. Default: 20 m/s².
pub const TLX_CHARACTER_AIR_ACCELERATION: u32 = 940;
/// The share of gravity that it feels. Default: 1.
pub const TLX_CHARACTER_GRAVITY_SCALE: u32 = 941;
/// What it weighs on a dynamic body and in water. Default: 2 kg.
pub const TLX_CHARACTER_MASS: u32 = 942;
/// The greatest force with which it pushes a dynamic body. Default: 30 N.
pub const TLX_CHARACTER_PUSH_FORCE: u32 = 943;
/// The acceleration with which it falls away from its up. Default: 0, which stands for the world's gravity.
pub const TLX_CHARACTER_GRAVITY: u32 = 944;

/// A character stands on it, or could.
pub const TLX_SURFACE_GROUND: u32 = 0;
/// It is neither ground nor a ceiling.
pub const TLX_SURFACE_WALL: u32 = 1;
/// It would be ground if the character were upside down.
pub const TLX_SURFACE_CEILING: u32 = 2;

pub(crate) static SURFACES: [Surface; 3] = [Surface::Ground, Surface::Wall, Surface::Ceiling];

/// The field of either dimension's settings that a key stands for. It returns from the function if there is none.
macro_rules! field {
    ($settings:expr, $key:expr) => {{
        let (settings, key) = (&mut $settings, $key);
        let field: &mut dyn Field = match key {
            TLX_CHARACTER_MAX_SLOPE => &mut settings.max_slope,
            TLX_CHARACTER_STEP_HEIGHT => &mut settings.step_height,
            TLX_CHARACTER_SNAP_DISTANCE => &mut settings.snap_distance,
            TLX_CHARACTER_ACCELERATION => &mut settings.acceleration,
            TLX_CHARACTER_AIR_ACCELERATION => &mut settings.air_acceleration,
            TLX_CHARACTER_GRAVITY_SCALE => &mut settings.gravity_scale,
            TLX_CHARACTER_MASS => &mut settings.mass,
            TLX_CHARACTER_PUSH_FORCE => &mut settings.push_force,
            TLX_CHARACTER_GRAVITY => &mut settings.gravity,
            _ => return Err(Failure::key(key)),
        };
        field
    }};
}

/// Gives either dimension's `CharacterDef` a list of options.
macro_rules! with_options {
    ($def:expr, $settings:expr, $options:ident, $length:ident) => {{
        let (mut def, mut settings, mut filter) = ($def, $settings, Filter::default());
        each_option($options, $length, |given| {
            match given.key {
                TLX_CHARACTER_RADIUS => def = def.radius(given.real()?),
                TLX_CHARACTER_HEIGHT => def = def.height(given.real()?),
                TLX_CHARACTER_USER_DATA => def = def.user_data(given.bits()?),
                key => match filter_field(&mut filter, TLX_CHARACTER_CATEGORY, key) {
                    Some(field) => field.set(given)?,
                    None => field!(settings, key).set(given)?,
                },
            }
            Ok(())
        })?;
        def.settings(settings).filter(filter)
    }};
}

/// The value of a key that both dimensions have beside the settings, or else `$other`.
macro_rules! get_common {
    ($character:ident, $key:ident, $other:expr) => {
        match $key {
            TLX_CHARACTER_BODY => Value::Bits($character.body().to_bits()),
            TLX_CHARACTER_SHAPE => Value::Bits($character.shape().to_bits()),
            TLX_CHARACTER_X => $character.position().x.into(),
            TLX_CHARACTER_Y => $character.position().y.into(),
            TLX_CHARACTER_VELOCITY_X => $character.velocity().x.into(),
            TLX_CHARACTER_VELOCITY_Y => $character.velocity().y.into(),
            TLX_CHARACTER_UP_X => $character.up().x.into(),
            TLX_CHARACTER_UP_Y => $character.up().y.into(),
            TLX_CHARACTER_CRUSHED_BY => Value::Bits($character.crushed_by().map_or(0, ShapeId::to_bits)),
            TLX_CHARACTER_GROUND_SHAPE => Value::Bits($character.ground().map_or(0, |it| it.shape.to_bits())),
            TLX_CHARACTER_GROUND_BODY => Value::Bits($character.ground().map_or(0, |it| it.body.to_bits())),
            TLX_CHARACTER_GROUND_X => $character.ground().map_or(0.0, |it| it.point.x).into(),
            TLX_CHARACTER_GROUND_Y => $character.ground().map_or(0.0, |it| it.point.y).into(),
            TLX_CHARACTER_GROUND_NORMAL_X => $character.ground().map_or(0.0, |it| it.normal.x).into(),
            TLX_CHARACTER_GROUND_NORMAL_Y => $character.ground().map_or(0.0, |it| it.normal.y).into(),
            TLX_CHARACTER_GROUND_VELOCITY_X => $character.ground().map_or(0.0, |it| it.velocity.x).into(),
            TLX_CHARACTER_GROUND_VELOCITY_Y => $character.ground().map_or(0.0, |it| it.velocity.y).into(),
            _ => $other,
        }
    };
}
pub(crate) use {field, get_common, with_options};

pub(crate) fn get(world: &World, handle: u64, key: u32) -> Outcome<Value> {
    let character = world.character(CharacterId::from_bits(handle));
    if key == TLX_CHARACTER_EXISTS {
        return Ok(character.is_ok().into());
    }
    let character = character?;
    let mut settings = character.settings();
    Ok(get_common!(
        character,
        key,
        match key {
            TLX_CHARACTER_WALK_SPEED => character.walk_speed().into(),
            _ => field!(settings, key).get(),
        }
    ))
}

pub(crate) fn set(world: &mut World, handle: u64, given: Given) -> Outcome {
    let mut character = world.character_mut(CharacterId::from_bits(handle))?;
    if given.key == TLX_CHARACTER_WALK_SPEED {
        return done(character.walk(given.real()?));
    }
    let mut settings = character.get().settings();
    field!(settings, given.key).set(given)?;
    done(character.set_settings(settings))
}

/// Adds a character to `world`: an upright capsule with its feet at (`x`, `y`), which has a kinematic body and a shape
/// of its own. Writes its handle to `*character`.
///
/// `options` has `length` items, with the TLX_CHARACTER_ keys from TLX_CHARACTER_RADIUS on.
///
/// Fails: UNKNOWN, RANGE, INVALID, CAPACITY. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_create(
    world: tlx_world,
    x: f64,
    y: f64,
    options: *const f64,
    length: u32,
    character: *mut u64,
) -> tlx_status {
    write(world, |world| {
        let settings = CharacterSettings::for_length_unit(world.settings().length_unit());
        let def = with_options!(CharacterDef::new([x, y]), settings, options, length);
        Out::new(character, "character")?.put(world.create_character(def)?.to_bits())
    })
}

/// Removes `character` from `world`, with its body. Destroying its body or its shape removes it too.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_destroy(world: tlx_world, character: u64) -> tlx_status {
    write_any!(world, |world| done(world.destroy_character(CharacterId::from_bits(character))))
}

/// Makes `character` in `world` leave the ground at this upward `speed`. It works in the air too, so look at
/// TLX_CHARACTER_GROUND_SHAPE first.
///
/// Fails: STALE, RANGE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_jump(world: tlx_world, character: u64, speed: f32) -> tlx_status {
    write_any!(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.jump(speed)))
}

/// Lets `character` in `world` fall through the one-way shape that it stands on, if it stands on one.
///
/// Fails: STALE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_drop_through(world: tlx_world, character: u64) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.drop_through()))
}

/// Replaces the velocity of `character` in `world` by (`x`, `y`), as for a blow or a dash.
///
/// Fails: STALE, RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_set_velocity(world: tlx_world, character: u64, x: f32, y: f32) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.set_velocity([x, y])))
}

/// Changes the `radius` and `height` of `character` in `world`, as for crouching. It does not look for room.
///
/// Fails: STALE, RANGE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_set_size(
    world: tlx_world,
    character: u64,
    radius: f32,
    height: f32,
) -> tlx_status {
    write_any!(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.set_size(radius, height)))
}

/// Makes (`x`, `y`), of any length, the direction that is up to `character` in `world`. Its body turns to match, and it
/// falls the opposite way.
///
/// Fails: STALE, RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_set_up(world: tlx_world, character: u64, x: f32, y: f32) -> tlx_status {
    write(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.set_up([x, y])))
}

/// Makes +y up to `character` in `world` again, and lets it fall whichever way the world's gravity points.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_reset_up(world: tlx_world, character: u64) -> tlx_status {
    write_any!(world, |world| done(world.character_mut(CharacterId::from_bits(character))?.reset_up()))
}

/// Writes the ground, walls and ceilings that `character` in `world` touched in the last step, with `capacity` and
/// `*total`. There are at most 16.
///
/// A record is 3 `ids`: the shape, its body and a TLX_SURFACE_ value. Its 4 `numbers` are the x and y of the point, and
/// of the normal from the shape to the character.
///
/// Fails: STALE. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_character_contacts(
    world: tlx_world,
    character: u64,
    ids: *mut u64,
    numbers: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read(world, |world| {
        let out = Records::new(ids, numbers, capacity, total)?;
        out.fill(world.character(CharacterId::from_bits(character))?.contacts().map(|contact| {
            let ids = [contact.shape.to_bits(), contact.body.to_bits(), index_of(&SURFACES, contact.surface).into()];
            (ids, [contact.point.x, contact.point.y, contact.normal.x.into(), contact.normal.y.into()])
        }))
    })
}
