//! What every world offers for saving, comparing and recording itself.

/// Defines the methods of a [`Saveable`](super::Saveable) world that has the fields `store` and `recorder`, and a method
/// `empty_twin`. `Checkpoint` is that of its dimension.
macro_rules! saving_methods {
    () => {
        /// How many steps the world has taken. It is part of the state, so going back takes it back too.
        pub fn steps(&self) -> u64 {
            self.store.clock.steps
        }

        /// A hash of the whole state but user data. Worlds that were given the same calls have the same hash, whatever
        /// their back end, worker count and platform. It walks all that the world holds, and allocates nothing.
        pub fn hash(&self) -> u64 {
            $crate::state::hash::whole(&self.store)
        }

        /// The hash of one part of the state.
        pub fn hash_of(&self, part: $crate::Part) -> u64 {
            $crate::state::hash::part(&self.store, part)
        }

        /// The first difference from `other` in each part of the state, bodies first. There is none if their snapshots are
        /// equal.
        pub fn diff(&self, other: &Self) -> Vec<$crate::Difference> {
            $crate::state::differences([&self.store, &other.store])
        }

        /// Saves all that affects the future, and the last step's events.
        pub fn snapshot(&self) -> $crate::Snapshot {
            $crate::Snapshot::of(&self.store, &mut Default::default(), &[])
        }

        /// Replaces the state by a snapshot's, with the ids that it had. The back end and the workers stay.
        ///
        /// # Errors
        /// [`FileError::Corrupt`](crate::FileError::Corrupt) if it holds a state that no world can have, and
        /// [`WrongDimensions`](crate::FileError::WrongDimensions) if it is of another kind of world. Any bytes are safe to
        /// load, and a world that refuses them is as it was. A world that was built with
        /// [capacities](crate::WorldBuilder::capacities) takes only a state that has the same ones.
        pub fn load(&mut self, snapshot: &$crate::Snapshot) -> $crate::Result<()> {
            $crate::saving::load(self, snapshot)
        }

        /// Makes a checkpoint of the present state.
        pub fn checkpoint(&self) -> $crate::Result<Checkpoint> {
            Checkpoint::of(self)
        }

        /// Overwrites a checkpoint with the present state. It allocates only if the world has grown.
        pub fn checkpoint_into(&self, checkpoint: &mut Checkpoint) -> $crate::Result<()> {
            checkpoint.save(self)
        }

        /// Goes back to a checkpoint, which may be another world's. Going back to one of its own allocates nothing.
        ///
        /// Ids that were given since then are forgotten, and will be given again.
        pub fn restore(&mut self, checkpoint: &Checkpoint) -> $crate::Result<()> {
            checkpoint.restore(self)
        }

        /// Does what [restoring](Self::restore) a checkpoint of `source` would, with one copy in place of two.
        ///
        /// This world keeps its back end, its workers and its recording, and uses its memory again.
        pub fn copy_from(&mut self, source: &Self) -> $crate::Result<()> {
            $crate::saving::copy_state(self, &source.store)
        }

        /// A second world with the same state and ids, and so the same future if it is given the same calls.
        ///
        /// It has the same back end, number of workers and capacities. It starts no thread, but shares this world's pool or
        /// executor, and its allocator. It is neither recording nor profiling.
        ///
        /// # Errors
        /// If the allocator refuses, where [`clone`](Clone::clone) would panic.
        pub fn try_clone(&self) -> $crate::Result<Self> {
            let mut twin = self.empty_twin()?;
            twin.copy_from(self)?;
            Ok(twin)
        }

        /// Starts a [`Journal`] of the present state and of every later edit and step.
        ///
        /// Its bytes gather in memory until they are [drained](Self::drain_recording) or the recording
        /// [stops](Self::stop_recording). Each [`load`](Self::load), [`restore`](Self::restore) or
        /// [`copy_from`](Self::copy_from) adds a snapshot.
        ///
        /// # Errors
        /// If the world is recording already.
        pub fn start_recording(&mut self, recording: $crate::Recording) -> $crate::Result<()> {
            $crate::saving::journal::start(self, recording)
        }

        /// Whether a journal is being recorded.
        pub fn is_recording(&self) -> bool {
            self.recorder.is_some()
        }

        /// Moves the journal's new bytes, up to the last step, to `out`. Drain into a file after each step, and a crash
        /// loses nothing but the step that it came in.
        ///
        /// # Errors
        /// If the world is not recording, or `out` fails. What `out` did not take is kept for the next call.
        pub fn drain_recording(&mut self, out: impl std::io::Write) -> $crate::Result<()> {
            $crate::saving::journal::drain(self, out)
        }

        /// Ends the journal, and returns those of its bytes that have not been drained.
        ///
        /// # Errors
        /// If the world is not recording.
        pub fn stop_recording(&mut self) -> $crate::Result<Vec<u8>> {
            $crate::saving::journal::stop(self)
        }
    };
}
pub(crate) use saving_methods;
