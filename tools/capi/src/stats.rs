//! Counts and times.

use std::ffi::{CStr, c_char};

use talux::{Counters, Phase};

use crate::args::Records;
use crate::session::either;
use crate::status::tlx_status;
use crate::world::{enter, read_any, tlx_world};

/// What `tlx_world_misuse` gives.
pub const TLX_COUNTER_MISUSE: u32 = 0;
/// Bytes that the world and its checkpoints hold.
pub const TLX_COUNTER_BYTES: u32 = 1;
/// Bodies, the ground aside.
pub const TLX_COUNTER_BODIES: u32 = 2;
/// Bodies that a step moves.
pub const TLX_COUNTER_AWAKE_BODIES: u32 = 3;
/// Shapes.
pub const TLX_COUNTER_SHAPES: u32 = 4;
/// Pairs of solid shapes in contact, awake or asleep.
pub const TLX_COUNTER_CONTACTS: u32 = 5;
/// Contacts that found no graph colour, because a body has too many.
pub const TLX_COUNTER_CROWDED_CONTACTS: u32 = 6;
/// Overlaps of a sensor with a shape.
pub const TLX_COUNTER_SENSOR_OVERLAPS: u32 = 7;
/// Joints.
pub const TLX_COUNTER_JOINTS: u32 = 8;
/// Groups of dynamic bodies that contacts and joints connect.
pub const TLX_COUNTER_ISLANDS: u32 = 9;
/// Graph colours in use.
pub const TLX_COUNTER_COLORS: u32 = 10;
/// Pairs that the last step tested and that were not yet in contact.
pub const TLX_COUNTER_CANDIDATE_PAIRS: u32 = 11;
/// Bodies that the last step gave finer substeps.
pub const TLX_COUNTER_REFINED_BODIES: u32 = 12;
/// Particles.
pub const TLX_COUNTER_PARTICLES: u32 = 13;
/// Springs between particles of jelly.
pub const TLX_COUNTER_PARTICLE_LINKS: u32 = 14;
/// Pairs that touched and found no room within TLX_WORLD_MAX_CONTACTS, summed over all steps.
pub const TLX_COUNTER_DROPPED_CONTACTS: u32 = 15;
/// Volumes of water.
pub const TLX_COUNTER_WATERS: u32 = 16;
/// Characters.
pub const TLX_COUNTER_CHARACTERS: u32 = 17;

type Counter = (&'static str, fn(&Counters) -> u64);

macro_rules! counters {
    ($($field:ident)+) => { &[$((concat!(stringify!($field), "\0"), |counters| counters.$field as u64)),+] };
}

/// By index, from the one after misuse.
static COUNTERS: &[Counter] = counters!(
    bytes bodies awake_bodies shapes contacts crowded_contacts sensor_overlaps joints islands colors candidate_pairs
    refined_bodies particles particle_links dropped_contacts waters characters
);

pub(crate) static STAGES: &[(&CStr, Phase)] = &[
    (c"sort", Phase::Sort),
    (c"pairs", Phase::Pairs),
    (c"narrow", Phase::Narrow),
    (c"transitions", Phase::Transitions),
    (c"solve", Phase::Solve),
    (c"continuous", Phase::Continuous),
    (c"advance", Phase::Advance),
    (c"sleep", Phase::Sleep),
    (c"water", Phase::Water),
    (c"characters", Phase::Characters),
    (c"particles", Phase::Particles),
];

/// Writes the `counters` of `world`, by the TLX_COUNTER_ indices, with `capacity` and `*total`. Later releases add
/// more at the end. It walks every body and contact to find the islands, so it is not for hot loops.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_counters(
    world: tlx_world,
    counters: *mut u64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    enter(world, |instance| {
        let out = Records::list(counters, capacity, total)?;
        let counters = instance.read_any(|any| either!(any, |session| Ok(session.engine.world()?.counters())))?;
        out.fill_list([instance.misuse()].into_iter().chain(COUNTERS.iter().map(|(_, get)| get(&counters))))
    })
}

/// The name of the counter at `index`, such as "contacts", or NULL past the last. The string is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_counter_name(index: u32) -> *const c_char {
    let mut names = ["misuse\0"].into_iter().chain(COUNTERS.iter().map(|&(name, _)| name));
    names.nth(index as usize).map_or(std::ptr::null(), |name| name.as_ptr().cast())
}

/// Writes the `seconds` that `world` has spent in each stage of its steps since TLX_WORLD_PROFILING was last set, with
/// `capacity` and `*total`. `tlx_stage_name` says which is which.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_stage_times(
    world: tlx_world,
    seconds: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any!(world, |world| {
        let times = STAGES.iter().map(|(_, phase)| world.profile().phases()[phase.index()].wall.as_secs_f64());
        Records::list(seconds, capacity, total)?.fill_list(times)
    })
}

/// The name of the stage at `index`, such as "solve", or NULL past the last. The string is static.
///
/// Threads: any.
#[unsafe(no_mangle)]
pub extern "C" fn tlx_stage_name(index: u32) -> *const c_char {
    STAGES.get(index as usize).map_or(std::ptr::null(), |(name, _)| name.as_ptr())
}

/// Writes two `seconds` for each worker of `world`, with `capacity` and `*total`: how long it was busy, and how long it
/// waited. There are none below TLX_PROFILING_TRACE.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_worker_times(
    world: tlx_world,
    seconds: *mut f64,
    capacity: u32,
    total: *mut u32,
) -> tlx_status {
    read_any!(world, |world| {
        let times = world.profile().workers().into_iter().map(|worker| [worker.busy, worker.waiting]);
        Records::list(seconds.cast(), capacity, total)?
            .fill_list(times.map(|times| times.map(|time| time.as_secs_f64())))
    })
}
