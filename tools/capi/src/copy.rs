//! From one world to another: clones, copies and checkpoints.

use crate::args::Out;
use crate::checkpoint::tlx_checkpoint_restore;
use crate::session::{AnySession, Session};
use crate::status::{Failure, tlx_status};
use crate::world::{Instance, done, enter, tlx_world, write_any};

/// Creates a world in the same state as `world`, and writes its handle to `*clone`. The handles of things are the same
/// in both, and so is the future, given the same calls.
///
/// It has the same back end, workers and capacities. It starts no thread, but shares those of `world`, and its hooks,
/// whose contexts must therefore outlive both. It has no checkpoints, ring, clock, journal or profile.
///
/// Fails: MEMORY. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_clone(world: tlx_world, clone: *mut tlx_world) -> tlx_status {
    enter(world, |instance| {
        let (out, heap) = (Out::new(clone, "clone")?, instance.heap);
        macro_rules! twin {
            ($of:ident) => {
                Session::new($of.engine.world()?.try_clone()?, $of.builder.clone(), heap, $of.poses.fixed)
            };
        }
        let session = instance.read_any(|any| match any {
            AnySession::D2(session) => twin!(session).map(AnySession::D2),
            AnySession::D3(session) => twin!(session).map(AnySession::D3),
        })?;
        out.put(Instance::create(heap, session)?)
    })
}

/// Runs a call that changes one world and reads the session of another, of the same dimension.
macro_rules! from_other {
    ($handle:expr, $other:expr, |$world:ident, $source:ident| $work:expr) => {
        enter($handle, |instance| {
            let other = Instance::of($other)?;
            instance.write_any(|own| {
                other.read_any(|other| match (own, other) {
                    (AnySession::D2(own), AnySession::D2($source)) => own.engine.world_mut().and_then(|$world| $work),
                    (AnySession::D3(own), AnySession::D3($source)) => own.engine.world_mut().and_then(|$world| $work),
                    _ => Err(Failure::invalid("one of the two worlds is 2D and the other 3D")),
                })
            })
        })
    };
}

/// Replaces the state of `world` by that of `source`, as restoring a checkpoint of that would. It keeps its own back
/// end, workers and hooks, and uses its memory again.
///
/// Fails: INVALID if their dimensions differ, or `world` has fixed capacities that `source` lacks. Threads: writer of
/// `world`, and reader of `source`. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_world_copy(world: tlx_world, source: tlx_world) -> tlx_status {
    if world == source {
        return write_any!(world, |_world| Ok(()));
    }
    from_other!(world, source, |world, source| done(world.copy_from(source.engine.world()?)))
}

/// Like `tlx_checkpoint_restore` of `world`, for a `checkpoint` that belongs to `source`.
///
/// Fails: STALE, and as `tlx_world_copy`. Threads: writer of `world`, and reader of `source`. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_checkpoint_restore_from(
    world: tlx_world,
    source: tlx_world,
    checkpoint: u64,
) -> tlx_status {
    if world == source {
        return tlx_checkpoint_restore(world, checkpoint);
    }
    from_other!(world, source, |world, source| done(world.restore(source.checkpoints.find(checkpoint)?)))
}
