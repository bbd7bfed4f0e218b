//! Snapshots, hashes and differences.

use std::ffi::c_char;

use talux::{Part, Snapshot};

use crate::args::{Bytes, Out, choice, input};
use crate::session::AnySession::{D2, D3};
use crate::status::{Failure, alone, tlx_status};
use crate::world::{Instance, done, enter, read_any, tlx_world, write_any};

/// Poses, velocities, masses, pending forces and sleep.
pub const TLX_PART_BODIES: u32 = 0;
/// Geometry, materials and filters.
pub const TLX_PART_SHAPES: u32 = 1;
/// Manifolds, colours and warm starts.
pub const TLX_PART_CONTACTS: u32 = 2;
/// Joints' settings, colours and warm starts.
pub const TLX_PART_JOINTS: u32 = 3;
/// The settings, the clock and the events.
pub const TLX_PART_WORLD: u32 = 4;
/// The volumes of water.
pub const TLX_PART_WATER: u32 = 5;
/// The characters' settings, velocities and ground.
pub const TLX_PART_CHARACTERS: u32 = 6;
/// Particles and jelly, and their settings.
pub const TLX_PART_PARTICLES: u32 = 7;

pub(crate) static PARTS: &[Part] = &[
    Part::Bodies,
    Part::Shapes,
    Part::Contacts,
    Part::Joints,
    Part::World,
    Part::Water,
    Part::Characters,
    Part::Particles,
];

/// Writes a hash of the whole state of `world`, but for user data, to `*hash`. Worlds that were given the same calls
/// have the same hash on every back end, worker count and platform.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_hash(world: tlx_world, hash: *mut u64) -> tlx_status {
    read_any!(world, |world| Out::new(hash, "hash")?.put(world.hash()))
}

/// Writes the hash of one `part` of `world`, a TLX_PART_ value, to `*hash`.
///
/// Fails: UNKNOWN. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_hash_part(world: tlx_world, part: u32, hash: *mut u64) -> tlx_status {
    read_any!(world, |world| Out::new(hash, "hash")?.put(world.hash_of(choice(PARTS, part, "part")?)))
}

/// Writes a line of `text` on the first difference between `world` and `other` in each part of the state. It is empty
/// if there is none. `capacity` and `*total` are as for `tlx_world_last_error`.
///
/// Fails: INVALID if one is 2D and the other 3D. Threads: reader of both. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_diff(
    world: tlx_world,
    other: tlx_world,
    text: *mut c_char,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    enter(world, |instance| {
        let out = Bytes::new(text.cast(), capacity, total)?;
        let differences = instance.read_any(|ours| {
            Instance::of(other)?.read_any(|theirs| match (ours, theirs) {
                (D2(ours), D2(theirs)) => Ok(ours.engine.world()?.diff(theirs.engine.world()?)),
                (D3(ours), D3(theirs)) => Ok(ours.engine.world()?.diff(theirs.engine.world()?)),
                _ => Err(Failure::invalid("a 2D world cannot be compared with a 3D one")),
            })
        })?;
        out.fill_text(&differences.iter().map(|difference| format!("{difference}\n")).collect::<String>())
    })
}

/// Writes all that affects the future of `world` to `bytes`, with `capacity` and `*total`. Any platform and any later
/// release can load it. It also holds `attachment`, which is `attachment_size` bytes of your own.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_snapshot_save(
    world: tlx_world,
    attachment: *const u8,
    attachment_size: u64,
    bytes: *mut u8,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    read_any!(world, |world| {
        let (attachment, out) =
            (input(attachment, attachment_size, "attachment")?, Bytes::new(bytes, capacity, total)?);
        let snapshot = world.snapshot();
        out.fill(if attachment.is_empty() { snapshot } else { snapshot.with_attachment(attachment) }.as_bytes())
    })
}

/// Replaces the state of `world` by the snapshot in `size` `bytes`, with the handles that it had. The back end and the
/// workers stay. Any bytes are safe to load, and refusing them is not misuse.
///
/// Fails: FORMAT. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_snapshot_load(world: tlx_world, bytes: *const u8, size: u64) -> tlx_status {
    write_any!(world, |world| done(world.load(&Snapshot::from_bytes(input(bytes, size, "bytes")?)?)))
}

/// Writes the `attachment` of the snapshot in `size` `bytes`, with `capacity` and `*total`.
///
/// Fails: FORMAT. Threads: any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_snapshot_attachment(
    bytes: *const u8,
    size: u64,
    attachment: *mut u8,
    capacity: u64,
    total: *mut u64,
) -> tlx_status {
    alone(|| {
        Bytes::new(attachment, capacity, total)?.fill(Snapshot::from_bytes(input(bytes, size, "bytes")?)?.attachment())
    })
}
