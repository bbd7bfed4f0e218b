//! Going back quickly: checkpoints, and a ring of them. A world owns both, so their handles can be checked.

use allocator_api2::vec::Vec;
use talux::{CheckpointRingOf, Error};

use crate::args::Out;
use crate::host::Heap;
use crate::session::Session;
use crate::status::{Failure, Outcome, tlx_status};
use crate::world::{done, read_any_session, tlx_world, write_any_session};

pub(crate) struct Checkpoints<C> {
    /// In the order of their handles, which count up from one.
    held: Vec<(u64, C), Heap>,
    issued: u64,
}

impl<C> Checkpoints<C> {
    pub fn new(heap: Heap) -> Self {
        Self { held: Vec::new_in(heap), issued: 0 }
    }

    fn index(&self, handle: u64) -> Outcome<usize> {
        Ok(self.held.binary_search_by_key(&handle, |&(handle, _)| handle).map_err(|_| Error::StaleId("checkpoint"))?)
    }

    pub fn find(&self, handle: u64) -> Outcome<&C> {
        self.index(handle).map(|index| &self.held[index].1)
    }

    fn get(&mut self, handle: u64) -> Outcome<&mut C> {
        self.index(handle).map(|index| &mut self.held[index].1)
    }
}

/// Copies the state of `world` within memory, which is much faster than a snapshot, and writes a handle to
/// `*checkpoint`. The copy comes from the world's allocator, and goes when the world does.
///
/// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_checkpoint_create(world: tlx_world, checkpoint: *mut u64) -> tlx_status {
    write_any_session!(world, |Session { engine, checkpoints, .. }| {
        let out = Out::new(checkpoint, "checkpoint")?;
        checkpoints.held.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        checkpoints.held.push((checkpoints.issued + 1, engine.world()?.checkpoint()?));
        checkpoints.issued += 1;
        out.put(checkpoints.issued)
    })
}

/// Overwrites `checkpoint` with the present state of `world`. It allocates only if the world has grown.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_checkpoint_save(world: tlx_world, checkpoint: u64) -> tlx_status {
    write_any_session!(world, |session| done(
        session.engine.world()?.checkpoint_into(session.checkpoints.get(checkpoint)?)
    ))
}

/// Takes `world` back to `checkpoint`. Handles of things that were created since then will be given again.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_checkpoint_restore(world: tlx_world, checkpoint: u64) -> tlx_status {
    write_any_session!(world, |session| done(session.engine.world_mut()?.restore(session.checkpoints.get(checkpoint)?)))
}

/// Frees a `checkpoint` of `world`.
///
/// Fails: STALE. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_checkpoint_destroy(world: tlx_world, checkpoint: u64) -> tlx_status {
    write_any_session!(world, |Session { checkpoints, .. }| {
        checkpoints.held.remove(checkpoints.index(checkpoint)?);
        Ok(())
    })
}

fn no_ring() -> Failure {
    Failure::invalid("the world has no ring; call tlx_ring_reset first")
}

/// Gives `world` an empty ring that will hold its latest `capacity` checkpoints, or with 0 frees the one that it has.
///
/// Fails: only as all do. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_ring_reset(world: tlx_world, capacity: u32) -> tlx_status {
    write_any_session!(world, |session| {
        session.ring = (capacity > 0).then(|| CheckpointRingOf::new(capacity as usize)).transpose()?;
        Ok(())
    })
}

/// Adds the present state of `world` to its ring, in place of the oldest, or of any from this step on.
///
/// Fails: INVALID without a ring. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_ring_save(world: tlx_world) -> tlx_status {
    write_any_session!(world, |session| done(session.ring.as_mut().ok_or_else(no_ring)?.save(session.engine.world()?)))
}

/// Takes `world` back to the latest checkpoint in its ring that is not after `step`, and forgets the later ones.
/// TLX_WORLD_STEPS then says which that was.
///
/// Fails: RANGE if the ring does not reach that far, and INVALID if it is empty. Threads: writer. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_ring_rewind(world: tlx_world, step: u64) -> tlx_status {
    write_any_session!(world, |Session { engine, ring, .. }| {
        done(ring.as_mut().ok_or_else(no_ring)?.rewind(engine.world_mut()?, step))
    })
}

/// Writes to `steps[2]` the step of the oldest checkpoint in the ring of `world`, and one more than that of the latest.
/// Both are 0 if there is none.
///
/// Fails: only as all do. Threads: reader. Worlds: 2D or 3D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tlx_ring_steps(world: tlx_world, steps: *mut u64) -> tlx_status {
    read_any_session!(world, |session| {
        let held = session.ring.as_ref().and_then(CheckpointRingOf::steps);
        Out::new(steps.cast(), "steps")?.put(held.map_or([0; 2], |held| [*held.start(), held.end().saturating_add(1)]))
    })
}
