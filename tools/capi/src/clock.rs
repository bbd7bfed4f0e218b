//! Equal steps under a frame rate that varies.

use talux::{BodyId, FixedStep, Pose};

use crate::args::Out;
use crate::bulk::{on_bodies, pull};
use crate::status::{Failure, tlx_status};
use crate::world::{Session, tlx_world, write_session};

fn no_clock() -> Failure {
    Failure::invalid("the world has no clock; call tlx_clock_reset first")
}

/// Gives `world` a clock, which turns the time that frames take into steps of `dt` seconds and `substeps`. Time past
/// `max_steps` in one frame is dropped. The clock is no part of the world's state.
///
/// Fails: RANGE. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_reset(world: tlx_world, dt: f32, substeps: u32, max_steps: u32) -> tlx_status {
    write_session(world, |session| {
        session.clock = Some(FixedStep::new(dt, substeps)?.max_steps(max_steps)?);
        Ok(())
    })
}

/// Adds the `elapsed` seconds of a frame to the clock of `world`, and writes how many steps are due to `*due`.
///
/// Fails: RANGE, and INVALID without a clock. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_add_time(world: tlx_world, elapsed: f32, due: *mut u32) -> tlx_status {
    write_session(world, |session| {
        Out::new(due, "due")?.put(session.clock.as_mut().ok_or_else(no_clock)?.add_time(elapsed)?)
    })
}

/// Takes one step of `world` if one is due.
///
/// Fails: INVALID without a clock. Threads: writer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_step(world: tlx_world) -> tlx_status {
    write_session(world, |Session { engine, clock, .. }| {
        clock.as_mut().ok_or_else(no_clock)?.step(engine.world_mut()?)?;
        Ok(())
    })
}

/// Like `tlx_bodies_pull_poses` of `world`, `bodies`, `count`, `format`, `poses` and `skipped`, but gives where to draw
/// the bodies: part of the way through the last step. Writes that share to `*fraction`, which may be NULL.
///
/// Fails: UNKNOWN, and INVALID without a clock. Threads: reader.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_pull_poses(
    world: tlx_world,
    bodies: *const u64,
    count: u32,
    format: u32,
    poses: *mut f64,
    fraction: *mut f32,
    skipped: *mut u32,
) -> tlx_status {
    on_bodies(world, (bodies, count), skipped, |instance, ids| {
        instance.read(|session| {
            let (world, clock) = (session.engine.world()?, session.clock.as_ref().ok_or_else(no_clock)?);
            let fraction = Out::optional(fraction, "fraction")?;
            let blend = |ids: &[BodyId], poses: &mut [Pose]| {
                let written =
                    ids.iter().zip(poses).map(|(&id, pose)| world.body(id).map(|body| *pose = clock.pose(body)));
                Ok(written.filter(Result::is_err).count())
            };
            let stale = pull(world, ids, (format, poses), blend)?;
            fraction.put(clock.fraction()).map(|()| stale)
        })
    })
}
