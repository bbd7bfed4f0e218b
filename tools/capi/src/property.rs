//! Reading and changing one property of anything by its key, and listing things.
//!
//! A key's hundreds say what it belongs to, so one call serves every noun and a new property needs no new call.

use talux::{BodyId, ParticleId, ShapeId, World};

use crate::args::{Out, Records, loose_input, output};
use crate::session::either;
use crate::status::{Failure, Outcome, TLX_ERROR_STALE, TLX_OK, tlx_status};
use crate::value::{Given, Value};
use crate::world::{enter, read_any, tlx_world, write_any};
use crate::{body, character, joint, particle, settings, shape, water};

/// Added to a key, in a list of options, for the upper 32 bits of the value just before. TLX_BITS does that.
pub const TLX_HIGH_HALF: u32 = 65536;

/// What the calls of this file need of a dimension's world.
pub(crate) trait Properties {
    fn get(&self, handle: u64, key: u32) -> Outcome<Value>;
    fn set(&mut self, handle: u64, given: Given) -> Outcome;

    /// Writes a list that only this dimension has.
    fn list(&self, list: u32, _owner: u64, _out: Records<'_, u64, ()>) -> Outcome {
        Err(Failure::Unknown("list", list.into()))
    }
}

/// Writes ids as handles.
macro_rules! ids {
    ($out:ident, $ids:expr) => {
        $out.fill_list($ids.map(|id| id.to_bits()))
    };
}

impl Properties for World {
    fn get(&self, handle: u64, key: u32) -> Outcome<Value> {
        match key / 100 {
            2 => settings::get(self, key),
            3 => body::get(self, handle, key),
            4 => shape::get(self, handle, key),
            5 => joint::get(self, handle, key),
            8 => water::get(self, handle, key),
            9 => character::get(self, handle, key),
            10 => particle::get(self, handle, key),
            _ => Err(Failure::key(key)),
        }
    }

    fn set(&mut self, handle: u64, given: Given) -> Outcome {
        match given.key / 100 {
            2 => settings::set(self, given),
            3 => body::set(self, handle, given),
            4 => shape::set(self, handle, given),
            5 => joint::set(self, handle, given),
            8 => water::set(self, handle, given),
            9 => character::set(self, handle, given),
            10 => particle::set(self, handle, given),
            _ => Err(given.unknown()),
        }
    }

    fn list(&self, list: u32, owner: u64, out: Records<'_, u64, ()>) -> Outcome {
        match list {
            TLX_LIST_WATERS => ids!(out, self.waters().map(|water| water.id())),
            TLX_LIST_PARTICLES => ids!(out, self.particle_ids().iter()),
            TLX_LIST_PARTICLE_LINKS => {
                let alive = self.particle(ParticleId::from_bits(owner));
                ids!(out, alive.into_iter().flat_map(|particle| particle.links()).map(|other| other.id()))
            }
            _ => Err(Failure::Unknown("list", list.into())),
        }
    }
}

/// Writes the property `key` of the thing `handle` in `world` to `*value`. A TLX_WORLD_ key ignores the handle.
///
/// Any key can be read unless it is marked "At creation".
///
/// Fails: STALE, UNKNOWN. Gives TLX_GONE for a dead particle. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_get(world: tlx_world, handle: u64, key: u32, value: *mut f64) -> tlx_status {
    read_any!(world, |world| Out::new(value, "value")?.put(world.get(handle, key)?.number(key)?))
}

/// Like `tlx_get` of `world`, `handle` and `key`, for a key that is marked "Bits". It writes to `*bits`.
///
/// Fails: STALE, UNKNOWN. Gives TLX_GONE for a dead particle. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_get_bits(world: tlx_world, handle: u64, key: u32, bits: *mut u64) -> tlx_status {
    read_any!(world, |world| Out::new(bits, "bits")?.put(world.get(handle, key)?.bits(key)?))
}

/// Changes the property `key` of the thing `handle` in `world` to `value`. A TLX_WORLD_ key ignores the handle.
///
/// Any key can be set unless it is marked "Read only", "At creation" or "Fixed at creation". A change wakes the bodies
/// that it affects, and setting the value that is there wakes nothing.
///
/// Fails: STALE, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_set(world: tlx_world, handle: u64, key: u32, value: f64) -> tlx_status {
    write_any!(world, |world| world.set(handle, Given { key, value: Value::Number(value) }))
}

/// Like `tlx_set` of `world`, `handle` and `key`, for a key that is marked "Bits". Its value is `bits`.
///
/// Fails: STALE, UNKNOWN, INVALID. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_set_bits(world: tlx_world, handle: u64, key: u32, bits: u64) -> tlx_status {
    write_any!(world, |world| world.set(handle, Given { key, value: Value::Bits(bits) }))
}

unsafe fn get_many<T>(
    world: tlx_world,
    (handles, count): (*const u64, u32),
    (values, skipped): (*mut T, *mut u32),
    key: u32,
    convert: impl Fn(Value, u32) -> Outcome<T>,
) -> tlx_status {
    enter(world, |instance| {
        instance.read_any(|any| {
            let (handles, values) = (loose_input(handles, count, "handles")?, output(values, count, "values")?);
            let world: &dyn Properties = either!(any, |session| session.engine.world()?);
            let skipped = Out::optional(skipped, "skipped")?;
            let (mut stale, mut gone) = (0, 0);
            for (handle, value) in handles.iter().zip(values) {
                match world.get(handle.get(), key).and_then(|found| convert(found, key)) {
                    Ok(found) => value.write(found),
                    Err(failure) if failure.status() == TLX_ERROR_STALE => stale += 1,
                    Err(failure) if failure.status() > TLX_OK => gone += 1,
                    // The key is at fault, so no value has been written.
                    Err(failure) => return Err(failure),
                }
            }
            instance.add_misuse(stale);
            skipped.put((stale + gone) as u32)
        })
    })
}

/// Does `tlx_get` of `key` for `count` `handles` in `world`, into the same places of `values`.
///
/// The places of stale handles and dead particles are left alone, and counted in `*skipped`, which may be NULL.
///
/// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_get_many(
    world: tlx_world,
    handles: *const u64,
    count: u32,
    key: u32,
    values: *mut f64,
    skipped: *mut u32,
) -> tlx_status {
    get_many(world, (handles, count), (values, skipped), key, Value::number)
}

/// Like `tlx_get_many` of `world`, `handles`, `count`, `key`, `values` and `skipped`, for a key that is marked "Bits".
///
/// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_get_many_bits(
    world: tlx_world,
    handles: *const u64,
    count: u32,
    key: u32,
    values: *mut u64,
    skipped: *mut u32,
) -> tlx_status {
    get_many(world, (handles, count), (values, skipped), key, Value::bits)
}

/// Every body but the ground, in the order of their slots. A handle's slot is its lower 32 bits: a small number that
/// nothing else of its kind has while it lives, and so an index for arrays of your own.
pub const TLX_LIST_BODIES: u32 = 0;
/// The bodies that are awake, in no fixed order.
pub const TLX_LIST_AWAKE_BODIES: u32 = 1;
/// The bodies that may have moved in the last step, in no fixed order: the awake ones, and those that it put to sleep.
pub const TLX_LIST_MOVED_BODIES: u32 = 2;
/// Every shape, in the order of their slots.
pub const TLX_LIST_SHAPES: u32 = 3;
/// Every joint, in the order of their slots.
pub const TLX_LIST_JOINTS: u32 = 4;
/// The shapes of the body `owner`, the newest first.
pub const TLX_LIST_BODY_SHAPES: u32 = 5;
/// The joints of the body `owner`, in no fixed order.
pub const TLX_LIST_BODY_JOINTS: u32 = 6;
/// The shapes inside the sensor `owner`, and the sensors that the shape `owner` is inside, in no fixed order.
pub const TLX_LIST_SENSOR_OVERLAPS: u32 = 7;
/// Every volume of water, in the order of their slots.
pub const TLX_LIST_WATERS: u32 = 8;
/// Every character, in the order of their slots.
pub const TLX_LIST_CHARACTERS: u32 = 9;
/// Every particle. New ones go at the end, and the last takes the place of one that is destroyed.
pub const TLX_LIST_PARTICLES: u32 = 10;
/// The particles that springs tie the particle `owner` to: at most eight, and none if it is dead.
pub const TLX_LIST_PARTICLE_LINKS: u32 = 11;

/// Writes the `handles` that `list`, a TLX_LIST_ value, names in `world`, with `capacity` and `*total`.
///
/// A list that does not speak of `owner` ignores it.
///
/// Fails: STALE, UNKNOWN. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_list(
    world: tlx_world,
    list: u32,
    owner: u64,
    handles: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any!(world, |world| {
        let out = Records::list(handles, capacity, total)?;
        match list {
            TLX_LIST_BODIES => ids!(out, world.bodies().map(|body| body.id())),
            TLX_LIST_AWAKE_BODIES => ids!(out, world.body_columns().awake().ids()),
            TLX_LIST_MOVED_BODIES => ids!(out, world.moved_bodies()),
            TLX_LIST_SHAPES => ids!(out, world.shapes().map(|shape| shape.id())),
            TLX_LIST_JOINTS => ids!(out, world.joints().map(|joint| joint.id())),
            TLX_LIST_BODY_SHAPES => ids!(out, world.body(BodyId::from_bits(owner))?.shapes()),
            TLX_LIST_BODY_JOINTS => ids!(out, world.body(BodyId::from_bits(owner))?.joints()),
            TLX_LIST_SENSOR_OVERLAPS => ids!(out, world.shape(ShapeId::from_bits(owner))?.sensor_overlaps()),
            TLX_LIST_CHARACTERS => ids!(out, world.characters().map(|character| character.id())),
            _ => world.list(list, owner, out),
        }
    })
}
