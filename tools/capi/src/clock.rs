//! Equal steps under a frame rate that varies.

use talux::{FixedStepOf, World};

use crate::args::Out;
use crate::bulk::{TLX_POSE_ANGLE, TLX_POSE_COS_SIN, in_format};
use crate::session::Session;
use crate::status::{Failure, tlx_status};
use crate::transfer::{on_bodies, pull_drawn_poses};
use crate::world::{tlx_world, write_any_session};

pub(crate) fn no_clock() -> Failure {
    Failure::invalid("the world has no clock; call tlx_clock_reset first")
}

/// Gives `world` a clock, which turns the time that frames take into steps of `dt` seconds and `substeps`. Time past
/// `max_steps` in one frame is dropped. The clock is no part of the world's state.
///
/// Fails: RANGE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_reset(world: tlx_world, dt: f32, substeps: u32, max_steps: u32) -> tlx_status {
    write_any_session!(world, |session| {
        session.clock = Some(FixedStepOf::new(dt, substeps)?.max_steps(max_steps)?);
        Ok(())
    })
}

/// Adds the `elapsed` seconds of a frame to the clock of `world`, and writes how many steps are due to `*due`.
///
/// Fails: RANGE, and INVALID without a clock. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_add_time(world: tlx_world, elapsed: f32, due: *mut u32) -> tlx_status {
    write_any_session!(world, |session| {
        Out::new(due, "due")?.put(session.clock.as_mut().ok_or_else(no_clock)?.add_time(elapsed)?)
    })
}

/// Takes one step of `world` if one is due.
///
/// Fails: INVALID without a clock. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_clock_step(world: tlx_world) -> tlx_status {
    write_any_session!(world, |Session { engine, clock, .. }| {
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
        in_format!(format, F => {
            pull_drawn_poses::<World, F<f64>>(instance, ids, poses.cast(), fraction)
        })
    })
}
