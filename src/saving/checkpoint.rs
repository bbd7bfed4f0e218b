//! Copies of a world's memory.

use std::fmt;

use super::journal::record_jump;
use super::{Saveable, State};
use crate::base::error::Result;
use crate::base::mirror::Mirror;

/// A copy of a world's memory, to go back to. It is much faster than a [`Snapshot`](crate::Snapshot), and cannot leave the
/// process.
///
/// Its memory comes from the allocator of the world that made it, and counts in that world's
/// [`bytes`](crate::Counters::bytes). It shares hulls and meshes with that world, and copies none.
pub struct Checkpoint<W: Saveable>(W::Store);

impl<W: Saveable> Checkpoint<W> {
    /// The [steps](crate::World::steps) that its world had taken.
    pub fn steps(&self) -> u64 {
        self.0.globals().1.steps
    }

    pub(crate) fn of(world: &W) -> Result<Self> {
        let mut checkpoint = Self(world.store().fresh()?);
        checkpoint.save(world)?;
        Ok(checkpoint)
    }

    pub(crate) fn save(&mut self, world: &W) -> Result<()> {
        self.0.reserve_like(world.store())?;
        self.0.copy_from(world.store());
        Ok(())
    }

    /// Does all of [`restore`](Self::restore) that can fail, and changes no state.
    pub(crate) fn make_room_in(&self, world: &mut W) -> Result<()> {
        world.admit(&self.0)?;
        world.parts().0.reserve_like(&self.0)
    }

    pub(crate) fn restore(&self, world: &mut W) -> Result<()> {
        copy_state(world, &self.0)
    }
}

/// Replaces a world's state by a copy of `source`, memory for memory.
pub(crate) fn copy_state<W: Saveable>(world: &mut W, source: &W::Store) -> Result<()> {
    world.admit(source)?;
    let (store, _) = world.parts();
    store.reserve_like(source)?;
    store.copy_from(source);
    store.outdate_caches();
    record_jump(world);
    Ok(())
}

impl<W: Saveable> fmt::Debug for Checkpoint<W> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Checkpoint").field("steps", &self.steps()).finish_non_exhaustive()
    }
}
