//! Snapshots, checkpoints and journals of a world of any dimensions.
//!
//! [`crate::state`] has the form of the state. A dimension lists its sections, implements the two traits here, and
//! gives its world the [methods](saving_methods).

#![allow(private_bounds, reason = "only this crate's worlds can be saved")]

pub(crate) mod characters;
mod checkpoint;
pub(crate) mod departures;
pub(crate) mod graph;
pub(crate) mod journal;
mod methods;
mod ring;
pub(crate) mod transplant;
pub(crate) mod world;

use talux_scheduler::FloatMode;

use crate::base::error::Result;
use crate::base::mirror::Mirror;
use crate::def::{Settings, Vector};
use crate::edit::Editable;
use crate::graph::events::Events;
use crate::state::Snapshot;
use crate::state::field::Field;
use crate::state::section::Sections;
use crate::state::shared::{Encoder, Shelf};
use crate::step::Clock;
pub use checkpoint::Checkpoint;
pub(crate) use checkpoint::copy_state;
use journal::Recorder;
pub(crate) use methods::saving_methods;
pub use ring::CheckpointRing;

/// A dimension's store.
pub(crate) trait State: Sections + Mirror + Editable<Hit: Field> {
    type Vector: Vector + Field;

    /// One that holds only the ground, and takes its memory from where this does.
    fn fresh(&self) -> Result<Self>;
    fn globals(&self) -> (Settings<Self::Vector>, Clock);
    fn set_globals(&mut self, settings: Settings<Self::Vector>, clock: Clock);
    fn events(&self) -> &Events<Self::Hit>;
    fn is_enabled(&self, body: u32) -> bool;
    /// Says that whatever a step has cached is of some other state.
    fn outdate_caches(&mut self);
}

/// A dimension's world.
pub(crate) trait Saveable: Sized {
    type Store: State;
    type Edit: Field;
    /// Names the behaviour of this release: two that have the same number give the same hashes.
    const PHYSICS: u64;

    fn store(&self) -> &Self::Store;
    fn parts(&mut self) -> (&mut Self::Store, &mut Option<Recorder<Self>>);
    /// Makes an edit as the public calls do.
    fn redo(&mut self, edit: Self::Edit) -> Result<()>;
    fn take_step(&mut self, dt: f32, substeps: u32) -> Result<()>;

    /// Refuses a state that does not suit how the world was built.
    fn admit(&self, _state: &Self::Store) -> Result<()> {
        Ok(())
    }

    /// Gives a state that has been loaded the memory that the world must never have to ask for.
    fn provision(&self, _state: &mut Self::Store) -> Result<()> {
        Ok(())
    }
}

/// Replaces a world's state by that of a snapshot that stands alone.
pub(crate) fn load<W: Saveable>(world: &mut W, snapshot: &Snapshot) -> Result<()> {
    if !<W::Store as Sections>::Encoder::SHARES {
        return load_with(world, snapshot, Shelf::default());
    }
    let (file, mut pieces) = (snapshot.as_bytes(), Vec::new());
    snapshot.find_pieces(file, 0, &mut pieces)?;
    load_with(world, snapshot, Shelf { file, pieces: &pieces })
}

fn load_with<W: Saveable>(world: &mut W, snapshot: &Snapshot, shelf: Shelf<'_>) -> Result<()> {
    let _mode = FloatMode::standard();
    // Into a new store, so that a refusal changes nothing.
    let mut store = world.store().fresh()?;
    snapshot.restore(&mut store, shelf)?;
    store.outdate_caches();
    world.admit(&store)?;
    world.provision(&mut store)?;
    *world.parts().0 = store;
    journal::record_jump(world);
    Ok(())
}
