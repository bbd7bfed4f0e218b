//! Creating a 3D world, its settings, and explosions.

use std::ffi::c_void;

use talux::d3::{Explosion, Settings, World};

use crate::field::read_explosion;
use crate::host::{Hosting, tlx_allocate_fn, tlx_enqueue_fn, tlx_finish_fn, tlx_release_fn};
use crate::session::{AnySession, Dimension, Session};
use crate::settings::*;
use crate::status::{Outcome, tlx_status};
use crate::value::{Field, Given, Value};
use crate::world::{create, done, enter, tlx_world};

/// In m/s². Default: 0.
pub const TLX3_WORLD_GRAVITY_Z: u32 = 1200;

/// Runs a call that reads a 3D world.
pub(crate) unsafe fn read(world: tlx_world, call: impl FnOnce(&World) -> Outcome) -> tlx_status {
    enter(world, |instance| instance.read(|session: &Session<World>| call(session.engine.world()?)))
}

/// Runs a call that changes a 3D world.
pub(crate) unsafe fn write(world: tlx_world, call: impl FnOnce(&mut World) -> Outcome) -> tlx_status {
    enter(world, |instance| instance.write(|session: &mut Session<World>| call(session.engine.world_mut()?)))
}

fn field(settings: &mut Settings, key: u32) -> Outcome<&mut dyn Field> {
    match key {
        TLX_WORLD_GRAVITY_X => Ok(&mut settings.gravity.x),
        TLX_WORLD_GRAVITY_Y => Ok(&mut settings.gravity.y),
        TLX3_WORLD_GRAVITY_Z => Ok(&mut settings.gravity.z),
        _ => common_field(settings, key),
    }
}

unsafe fn build(options: *const f64, length: u32, mut hosting: Hosting) -> Outcome<AnySession> {
    let mut settings = Settings::for_length_unit(length_unit(options, length)?);
    read_options((options, length), &mut hosting, |given| field(&mut settings, given.key)?.set(given))?;
    let builder = World::hosted(&hosting).settings(settings);
    let mut world = builder.clone().build()?;
    world.set_profiling(hosting.profiling);
    Session::new(world, builder, hosting.heap, None).map(AnySession::D3)
}

pub(crate) fn get(world: &World, key: u32) -> Outcome<Value> {
    Ok(match key {
        TLX_WORLD_DIMENSIONS => 3.into(),
        _ => get_common!(world, key, field(&mut world.settings(), key)?.get()),
    })
}

pub(crate) fn set(world: &mut World, given: Given) -> Outcome {
    set_common!(world, given, {
        let mut settings = world.settings();
        field(&mut settings, given.key)?.set(given)?;
        done(world.set_settings(settings))
    })
}

/// Creates a 3D world that holds only its ground, and writes its handle to `*world`.
///
/// `abi_version` is TLX_ABI_VERSION. `options` has `length` items, with TLX_WORLD_ and TLX3_WORLD_ keys other than
/// those of particles and of fixed capacities.
///
/// Fails: VERSION, UNKNOWN, RANGE, INVALID, UNSUPPORTED, THREADS, MEMORY. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_world_create(
    abi_version: u32,
    options: *const f64,
    length: u32,
    world: *mut tlx_world,
) -> tlx_status {
    create(abi_version, Ok(Hosting::default()), |hosting| build(options, length, hosting), world)
}

/// Like `tlx3_world_create` of `abi_version`, `options`, `length` and `world`, on the host's threads or memory or both.
/// `enqueue`, `finish`, `jobs`, `allocate`, `release` and `memory` are as for `tlx_world_create_hosted`.
///
/// Fails: as `tlx3_world_create`, and NULL for half a pair. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_world_create_hosted(
    abi_version: u32,
    options: *const f64,
    length: u32,
    enqueue: tlx_enqueue_fn,
    finish: tlx_finish_fn,
    jobs: *mut c_void,
    allocate: tlx_allocate_fn,
    release: tlx_release_fn,
    memory: *mut c_void,
    world: *mut tlx_world,
) -> tlx_status {
    let hosting = Hosting::of_hooks((enqueue, finish, jobs), (allocate, release, memory));
    create(abi_version, hosting, |hosting| build(options, length, hosting), world)
}

/// Pushes each shape in `world` that is within `radius` of (`x`, `y`, `z`) away, with `impulse` for each square metre
/// of the area that it shows. `options` has `length` items, with TLX_EXPLOSION_ keys.
///
/// Fails: UNKNOWN, RANGE, INVALID. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx3_world_explode(
    world: tlx_world,
    x: f64,
    y: f64,
    z: f64,
    radius: f32,
    impulse: f32,
    options: *const f64,
    length: u32,
) -> tlx_status {
    let explosion = Explosion::new([x, y, z], radius, impulse);
    write(world, |world| done(world.explode(read_explosion(explosion, options, length)?)))
}
