//! Snapshots, checkpoints, journals, hashes and differences.

use super::World;
use super::edit::Edit;
use crate::base::error::{Error, Result};
use crate::d2::edit::capacity::take_store_memory;
use crate::d2::store::Store;
use crate::saving::journal::{self, Recorder};
use crate::saving::{self, Saveable, saving_methods};

/// A copy of a [`World`]'s memory, to go back to.
pub type Checkpoint = saving::Checkpoint<World>;
/// A [`World`]'s latest checkpoints.
pub type CheckpointRing = saving::CheckpointRing<World>;
/// What a [`World`] did while it recorded.
pub type Journal = journal::Journal<World>;
/// A [`World`] that does what a [`Journal`] says.
pub type Replay = journal::Replay<World>;

impl World {
    saving_methods!();
}

impl Clone for World {
    /// Does what [`try_clone`](Self::try_clone) does, and panics if the allocator refuses.
    fn clone(&self) -> Self {
        self.try_clone().expect("the allocator has room for another world")
    }
}

impl Saveable for World {
    type Store = Store;
    type Edit = Edit;
    const PHYSICS: u64 = 0x88f3_f204_31a0_e6a2;

    fn store(&self) -> &Store {
        &self.store
    }

    fn parts(&mut self) -> (&mut Store, &mut Option<Recorder<Self>>) {
        (&mut self.store, &mut self.recorder)
    }

    fn redo(&mut self, edit: Edit) -> Result<()> {
        self.apply(&edit).map(drop)
    }

    fn take_step(&mut self, dt: f32, substeps: u32) -> Result<()> {
        self.step(dt, substeps)
    }

    fn admit(&self, state: &Store) -> Result<()> {
        if self.built_with.is_some() && state.capacities != self.built_with {
            return Err(Error::Invalid(
                "a world that was built with capacities takes only a state that has the same ones",
            ));
        }
        Ok(())
    }

    fn provision(&self, state: &mut Store) -> Result<()> {
        self.built_with.map_or(Ok(()), |capacities| take_store_memory(state, &capacities))
    }
}
