//! Snapshots, checkpoints, hashes and differences.

use std::fmt;

use talux_scheduler::FloatMode;

use super::World;
use crate::base::error::{Error, Result};
use crate::base::mirror::Mirror;
use crate::d2::def::Settings;
use crate::d2::edit::capacity::take_store_memory;
use crate::d2::edit::lifecycle::new_store;
use crate::d2::store::Store;
use crate::state::{self, Difference, Part, Snapshot};

/// A copy of a world's memory, to go back to. It is much faster than a [`Snapshot`], and cannot leave the process.
///
/// Its memory comes from the allocator of the world that made it, and counts in that world's
/// [`bytes`](crate::Counters::bytes).
pub struct Checkpoint(Store);

impl Checkpoint {
    /// The [steps](World::steps) that its world had taken.
    pub fn steps(&self) -> u64 {
        self.0.clock.steps
    }
}

impl fmt::Debug for Checkpoint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Checkpoint").field("steps", &self.steps()).finish_non_exhaustive()
    }
}

impl World {
    /// How many steps the world has taken. It is part of the state, so going back takes it back too.
    pub fn steps(&self) -> u64 {
        self.store.clock.steps
    }

    /// A hash of the whole state but user data. Worlds that were given the same calls have the same hash, whatever
    /// their back end, worker count and platform. It walks all that the world holds, and allocates nothing.
    pub fn hash(&self) -> u64 {
        state::hash::whole(&self.store)
    }

    /// The hash of one part of the state.
    pub fn hash_of(&self, part: Part) -> u64 {
        state::hash::part(&self.store, part)
    }

    /// The first difference from `other` in each part of the state, bodies first. There is none if their snapshots are
    /// equal.
    pub fn diff(&self, other: &Self) -> Vec<Difference> {
        state::differences([&self.store, &other.store])
    }

    /// Saves all that affects the future, and the last step's events.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.store, &[])
    }

    /// Replaces the state by a snapshot's, with the ids that it had. The back end and the workers stay.
    ///
    /// # Errors
    /// [`FileError::Corrupt`](crate::FileError::Corrupt) if it holds a state that no world can have. Any bytes are
    /// safe to load, and a world that refuses them is as it was. A world that was built with
    /// [capacities](crate::WorldBuilder::capacities) takes only a state that has the same ones.
    pub fn load(&mut self, snapshot: &Snapshot) -> Result<()> {
        let _mode = FloatMode::standard();
        // Into a new store, so that a refusal changes nothing.
        let mut store = new_store(&self.store.memory, Settings::default())?;
        snapshot.restore(&mut store)?;
        store.outdate_caches();
        self.accept_capacities_of(&store)?;
        self.built_with.map_or(Ok(()), |capacities| take_store_memory(&mut store, &capacities))?;
        self.store = store;
        self.record_jump();
        Ok(())
    }

    /// Makes a checkpoint of the present state.
    pub fn checkpoint(&self) -> Result<Checkpoint> {
        let mut checkpoint = Checkpoint(new_store(&self.store.memory, Settings::default())?);
        self.checkpoint_into(&mut checkpoint)?;
        Ok(checkpoint)
    }

    /// Overwrites a checkpoint with the present state. It allocates only if the world has grown.
    pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) -> Result<()> {
        checkpoint.0.reserve_like(&self.store)?;
        checkpoint.0.copy_from(&self.store);
        Ok(())
    }

    /// Goes back to a checkpoint, which may be another world's. Going back to one of its own allocates nothing.
    ///
    /// Ids that were given since then are forgotten, and will be given again.
    pub fn restore(&mut self, checkpoint: &Checkpoint) -> Result<()> {
        self.accept_capacities_of(&checkpoint.0)?;
        self.store.reserve_like(&checkpoint.0)?;
        self.store.copy_from(&checkpoint.0);
        self.store.outdate_caches();
        self.record_jump();
        Ok(())
    }

    fn accept_capacities_of(&self, state: &Store) -> Result<()> {
        if self.built_with.is_some() && state.capacities != self.built_with {
            return Err(Error::Invalid(
                "a world that was built with capacities takes only a state that has the same ones",
            ));
        }
        Ok(())
    }
}
