//! The keys of a world.

use talux::{Capacities, ParticleSettings, Profiling, Settings, SettingsOf, World};

use crate::host::Hosting;
use crate::pool;
use crate::session::{AnySession, Dimension, Session};
use crate::status::{Failure, Outcome};
use crate::value::{Field, Given, Value, each_option, filter_field};
use crate::version::BACKENDS;
use crate::world::done;

/// How many threads a step may keep busy, the caller's included: from 1 to 64. Default: 1, which needs no thread. With
/// more, and with neither a pool nor hooks, the world starts threads of its own.
pub const TLX_WORLD_WORKERS: u32 = 200;
/// A TLX_BACKEND_ value. Reading it gives the one that runs. Default: TLX_BACKEND_AUTO.
pub const TLX_WORLD_BACKEND: u32 = 201;
/// Bits. At creation. A `tlx_pool` to take the workers from.
pub const TLX_WORLD_POOL: u32 = 202;
/// A TLX_PROFILING_ value. Setting it clears what has been measured. Default: TLX_PROFILING_OFF.
pub const TLX_WORLD_PROFILING: u32 = 203;
/// Bits. Read only. How many steps the world has taken. Going back takes it back too.
pub const TLX_WORLD_STEPS: u32 = 204;
/// Flag. Read only. Whether a journal is being recorded.
pub const TLX_WORLD_RECORDING: u32 = 205;
/// Fixed at creation. How many of the world's units of length make a metre, from 0.001 to 1000. Every length is then in
/// that unit, and densities are per square or cubic unit. Defaults, tolerances and caps keep their size in metres.
/// Default: 1.
pub const TLX_WORLD_LENGTH_UNIT: u32 = 206;
/// Read only. 2 or 3.
pub const TLX_WORLD_DIMENSIONS: u32 = 207;
/// In m/s². Default: 0.
pub const TLX_WORLD_GRAVITY_X: u32 = 210;
/// In m/s². Default: -10.
pub const TLX_WORLD_GRAVITY_Y: u32 = 211;
/// Flag: bodies fall asleep. Turning it off wakes nobody. Default: 1.
pub const TLX_WORLD_SLEEP: u32 = 212;
/// How long a whole island must be slow before it sleeps. Default: 0.5 s.
pub const TLX_WORLD_TIME_TO_SLEEP: u32 = 213;
/// Flag: fast bodies are swept, so that they cannot pass through things. Default: 1.
pub const TLX_WORLD_CONTINUOUS: u32 = 214;
/// Sweeps that push overlaps apart, in each substep: from 1 to 64. Default: 1.
pub const TLX_WORLD_SOLVER_ITERATIONS: u32 = 215;
/// Sweeps that take back the push and solve friction, in each substep: from 1 to 64. Default: 1.
pub const TLX_WORLD_RELAX_ITERATIONS: u32 = 216;
/// The stiffness of contacts, as a frequency.
pub const TLX_WORLD_CONTACT_HERTZ: u32 = 217;
/// The damping ratio of contacts.
pub const TLX_WORLD_CONTACT_DAMPING: u32 = 218;
/// The stiffness of a joint's rigid parts, as a frequency.
pub const TLX_WORLD_JOINT_HERTZ: u32 = 219;
/// The damping ratio of a joint's rigid parts.
pub const TLX_WORLD_JOINT_DAMPING: u32 = 220;
/// The greatest speed at which an overlap is pushed out. Default: 3 m/s.
pub const TLX_WORLD_PUSH_SPEED: u32 = 221;
/// The overlap that is left alone. Default: 0 m.
pub const TLX_WORLD_ALLOWED_PENETRATION: u32 = 222;
/// The share of a gap that a contact lets close in one substep: above 0, up to 1. Default: 1.
pub const TLX_WORLD_GAP_SHARE: u32 = 223;
/// Slower hits do not bounce. Default: 1 m/s.
pub const TLX_WORLD_RESTITUTION_THRESHOLD: u32 = 224;
/// Slower hits make no event. Default: 1 m/s.
pub const TLX_WORLD_HIT_SPEED: u32 = 225;
/// Flag: a manifold is kept while its bodies barely move. Default: 1.
pub const TLX_WORLD_PERSISTENT_MANIFOLDS: u32 = 226;
/// How far a kept manifold's points may drift before they are dropped: up to 0.02 m.
pub const TLX_WORLD_MANIFOLD_DRIFT: u32 = 227;
/// Flag: a manifold has only its deepest point, in place of up to two. Default: 0.
pub const TLX_WORLD_DEEPEST_POINT_ONLY: u32 = 228;
/// The most that forces, impulses and collisions speed a body up to. A velocity that is set is kept, even if it is
/// higher. Default: 1000 m/s.
pub const TLX_WORLD_MAX_SPEED: u32 = 229;
/// The same for angular speed. Default: 1000 rad/s.
pub const TLX_WORLD_MAX_ANGULAR_SPEED: u32 = 230;
/// 2D only. The distance between particles at rest, and their diameter. It can change only while there are none.
/// Default: 0.1 m.
pub const TLX_WORLD_PARTICLE_SPACING: u32 = 260;
/// 2D only. How stiff the particles' fluid is, in m/s. Default: 0, which stands for 100 times the square root of the
/// spacing.
pub const TLX_WORLD_PARTICLE_SOUND_SPEED: u32 = 261;
/// 2D only. Bits. Particles collide with shapes as a shape of this TLX_SHAPE_CATEGORY would.
pub const TLX_WORLD_PARTICLE_CATEGORY: u32 = 262;
/// 2D only. Bits. The same for TLX_SHAPE_MASK.
pub const TLX_WORLD_PARTICLE_MASK: u32 = 263;
/// 2D only. The same for TLX_SHAPE_GROUP.
pub const TLX_WORLD_PARTICLE_GROUP: u32 = 264;
/// 2D only. Flag. Read only. Whether the world has fixed capacities. If not, the next eight are read as their defaults.
pub const TLX_WORLD_FIXED: u32 = 280;
/// 2D only. Fixed at creation. The most bodies, the ground aside. Giving any of these eight keys fixes all the
/// capacities: the world takes all its memory when it is created, and refuses more things with TLX_ERROR_CAPACITY.
/// Default: 0.
pub const TLX_WORLD_MAX_BODIES: u32 = 281;
/// 2D only. Fixed at creation. The most shapes. Default: 0.
pub const TLX_WORLD_MAX_SHAPES: u32 = 282;
/// 2D only. Fixed at creation. The most contacts and sensor overlaps. Of more pairs, those with the least slots begin.
/// A heap needs about three for each shape. Default: 0.
pub const TLX_WORLD_MAX_CONTACTS: u32 = 283;
/// 2D only. Fixed at creation. The most joints. Default: 0.
pub const TLX_WORLD_MAX_JOINTS: u32 = 284;
/// 2D only. Fixed at creation. The most volumes of water. Default: 0.
pub const TLX_WORLD_MAX_WATERS: u32 = 285;
/// 2D only. Fixed at creation. The most characters, each of which also takes a body and a shape. Default: 0.
pub const TLX_WORLD_MAX_CHARACTERS: u32 = 286;
/// 2D only. Fixed at creation. The most particles. Default: 0.
pub const TLX_WORLD_MAX_PARTICLES: u32 = 287;
/// 2D only. Fixed at creation. The greatest sum of solver and relax iterations. Default: 16.
pub const TLX_WORLD_MAX_ITERATIONS: u32 = 288;

/// A step reads no clock.
pub const TLX_PROFILING_OFF: u32 = 0;
/// A step measures the time of each stage.
pub const TLX_PROFILING_TIMES: u32 = 1;
/// It also measures what each worker does, with memory from the process's allocator.
pub const TLX_PROFILING_TRACE: u32 = 2;

pub(crate) static PROFILING: [Profiling; 3] = [Profiling::Off, Profiling::Times, Profiling::Trace];

fn field(settings: &mut Settings, key: u32) -> Outcome<&mut dyn Field> {
    match key {
        TLX_WORLD_GRAVITY_X => Ok(&mut settings.gravity.x),
        TLX_WORLD_GRAVITY_Y => Ok(&mut settings.gravity.y),
        _ => common_field(settings, key),
    }
}

/// The field of a setting that has no dimension.
pub(crate) fn common_field<V>(settings: &mut SettingsOf<V>, key: u32) -> Outcome<&mut dyn Field> {
    Ok(match key {
        TLX_WORLD_SLEEP => &mut settings.sleep,
        TLX_WORLD_TIME_TO_SLEEP => &mut settings.time_to_sleep,
        TLX_WORLD_CONTINUOUS => &mut settings.continuous,
        TLX_WORLD_SOLVER_ITERATIONS => &mut settings.solver_iterations,
        TLX_WORLD_RELAX_ITERATIONS => &mut settings.relax_iterations,
        TLX_WORLD_CONTACT_HERTZ => &mut settings.contact_hertz,
        TLX_WORLD_CONTACT_DAMPING => &mut settings.contact_damping,
        TLX_WORLD_JOINT_HERTZ => &mut settings.joint_hertz,
        TLX_WORLD_JOINT_DAMPING => &mut settings.joint_damping,
        TLX_WORLD_PUSH_SPEED => &mut settings.push_speed,
        TLX_WORLD_ALLOWED_PENETRATION => &mut settings.allowed_penetration,
        TLX_WORLD_GAP_SHARE => &mut settings.gap_share,
        TLX_WORLD_RESTITUTION_THRESHOLD => &mut settings.restitution_threshold,
        TLX_WORLD_HIT_SPEED => &mut settings.hit_speed,
        TLX_WORLD_PERSISTENT_MANIFOLDS => &mut settings.persistent_manifolds,
        TLX_WORLD_MANIFOLD_DRIFT => &mut settings.manifold_drift,
        TLX_WORLD_DEEPEST_POINT_ONLY => &mut settings.deepest_point_only,
        TLX_WORLD_MAX_SPEED => &mut settings.max_speed,
        TLX_WORLD_MAX_ANGULAR_SPEED => &mut settings.max_angular_speed,
        _ => return Err(Failure::key(key)),
    })
}

fn particle_field(settings: &mut ParticleSettings, key: u32) -> Option<&mut dyn Field> {
    match key {
        TLX_WORLD_PARTICLE_SPACING => Some(&mut settings.spacing),
        TLX_WORLD_PARTICLE_SOUND_SPEED => Some(&mut settings.sound_speed),
        _ => filter_field(&mut settings.filter, TLX_WORLD_PARTICLE_CATEGORY, key),
    }
}

/// The capacity of a key from `TLX_WORLD_MAX_BODIES` on, which fixes them all if they were not.
fn capacity(capacities: &mut Option<Capacities>, key: u32) -> &mut u32 {
    let capacities = capacities.get_or_insert(Capacities::new(0, 0, 0));
    match key {
        TLX_WORLD_MAX_BODIES => &mut capacities.bodies,
        TLX_WORLD_MAX_SHAPES => &mut capacities.shapes,
        TLX_WORLD_MAX_CONTACTS => &mut capacities.contacts,
        TLX_WORLD_MAX_JOINTS => &mut capacities.joints,
        TLX_WORLD_MAX_WATERS => &mut capacities.waters,
        TLX_WORLD_MAX_CHARACTERS => &mut capacities.characters,
        TLX_WORLD_MAX_PARTICLES => &mut capacities.particles,
        _ => &mut capacities.iterations,
    }
}

/// The length unit among a new world's options. It is read first, since the defaults of the others follow it.
pub(crate) unsafe fn length_unit(options: *const f64, length: u32) -> Outcome<f32> {
    let mut unit = 1.0;
    each_option(options, length, |given| {
        if given.key == TLX_WORLD_LENGTH_UNIT {
            unit = given.real()?;
        }
        Ok(())
    })?;
    Ok(unit)
}

/// Gives `hosting` those of a new world's options that are its own, and `take` the others but the length unit.
pub(crate) unsafe fn read_options(
    (options, length): (*const f64, u32),
    hosting: &mut Hosting,
    mut take: impl FnMut(Given) -> Outcome,
) -> Outcome {
    each_option(options, length, |given| {
        match given.key {
            TLX_WORLD_LENGTH_UNIT => {}
            TLX_WORLD_WORKERS => hosting.workers = given.whole()?,
            TLX_WORLD_BACKEND => hosting.backend = given.choice(&BACKENDS, "back end")?,
            TLX_WORLD_POOL if hosting.jobs.is_some() => {
                return Err(Failure::invalid("a world takes either a pool or hooks for its tasks"));
            }
            TLX_WORLD_POOL => hosting.pool = Some(pool::share(given.bits()?)? as _),
            TLX_WORLD_PROFILING => hosting.profiling = given.choice(&PROFILING, "level of profiling")?,
            _ => take(given)?,
        }
        Ok(())
    })
}

/// The 2D world that a list of options describes.
pub(crate) unsafe fn build(options: *const f64, length: u32, mut hosting: Hosting) -> Outcome<AnySession> {
    let (unit, mut capacities) = (length_unit(options, length)?, None);
    let (mut settings, mut particles) = (Settings::for_length_unit(unit), ParticleSettings::for_length_unit(unit));
    read_options((options, length), &mut hosting, |given| match given.key {
        TLX_WORLD_MAX_BODIES..=TLX_WORLD_MAX_ITERATIONS => capacity(&mut capacities, given.key).set(given),
        key => particle_field(&mut particles, key).map_or_else(|| field(&mut settings, key), Ok)?.set(given),
    })?;
    let mut builder = World::hosted(&hosting).settings(settings);
    if let Some(capacities) = capacities {
        builder = builder.capacities(capacities);
    }
    let mut world = builder.clone().build()?;
    world.set_profiling(hosting.profiling);
    world.set_particle_settings(particles)?;
    let most_bodies = capacities.map(|capacities| capacities.bodies as usize);
    Session::new(world, builder, hosting.heap, most_bodies).map(AnySession::D2)
}

/// The value of a key that all worlds have beside their settings, or else `$other`.
macro_rules! get_common {
    ($world:ident, $key:ident, $other:expr) => {
        match $key {
            TLX_WORLD_WORKERS => ($world.workers() as u32).into(),
            TLX_WORLD_BACKEND => $crate::args::index_of(&$crate::version::BACKENDS, $world.backend()).into(),
            TLX_WORLD_PROFILING => $crate::args::index_of(&PROFILING, $world.profile().level()).into(),
            TLX_WORLD_LENGTH_UNIT => $world.settings().length_unit().into(),
            TLX_WORLD_STEPS => Value::Bits($world.steps()),
            TLX_WORLD_RECORDING => $world.is_recording().into(),
            _ => $other,
        }
    };
}

/// Sets such a key, or else does `$other`.
macro_rules! set_common {
    ($world:ident, $given:ident, $other:expr) => {
        match $given.key {
            TLX_WORLD_WORKERS => done($world.set_workers($given.whole()?)),
            TLX_WORLD_BACKEND => done($world.set_backend($given.choice(&$crate::version::BACKENDS, "back end")?)),
            TLX_WORLD_PROFILING => $given.choice(&PROFILING, "level of profiling").map(|it| $world.set_profiling(it)),
            _ => $other,
        }
    };
}
pub(crate) use {get_common, set_common};

pub(crate) fn get(world: &World, key: u32) -> Outcome<Value> {
    Ok(get_common!(
        world,
        key,
        match key {
            TLX_WORLD_DIMENSIONS => 2.into(),
            TLX_WORLD_FIXED => world.capacities().is_some().into(),
            TLX_WORLD_MAX_BODIES..=TLX_WORLD_MAX_ITERATIONS => (*capacity(&mut world.capacities(), key)).into(),
            _ => match particle_field(&mut world.particle_settings(), key) {
                Some(field) => field.get(),
                None => field(&mut world.settings(), key)?.get(),
            },
        }
    ))
}

pub(crate) fn set(world: &mut World, given: Given) -> Outcome {
    set_common!(world, given, {
        let (mut settings, mut particles) = (world.settings(), world.particle_settings());
        if let Some(field) = particle_field(&mut particles, given.key) {
            field.set(given)?;
            return done(world.set_particle_settings(particles));
        }
        field(&mut settings, given.key)?.set(given)?;
        done(world.set_settings(settings))
    })
}
