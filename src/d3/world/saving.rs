//! Snapshots, checkpoints, journals, hashes and differences.

use super::World;
use super::edit::Edit;
use crate::base::error::Result;
use crate::d3::store::Store;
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
    const PHYSICS: u64 = 0x0960_dc0b_6b9a_67c0;

    fn store(&self) -> &Store {
        &self.store
    }

    fn parts(&mut self) -> (&mut Store, &mut Option<Recorder<Self>>) {
        (&mut self.store, &mut self.recorder)
    }

    fn redo(&mut self, edit: Edit) -> Result<()> {
        self.apply(edit).map(drop)
    }

    fn take_step(&mut self, dt: f32, substeps: u32) -> Result<()> {
        self.step(dt, substeps)
    }
}
