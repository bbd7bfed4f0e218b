//! Reading many bodies in one call.

use crate::base::error::{Error, Result};

/// Fitting one shape's box alone costs about as much as fitting this many in the wide pass over all that are awake.
pub(crate) const LONE_FIT_COST: usize = 16;

pub(crate) fn check_lengths(ids: usize, values: usize) -> Result<()> {
    if ids == values { Ok(()) } else { Err(Error::Invalid("a bulk call needs exactly one value for each id")) }
}

/// Defines the bulk reads of a world. The types are those of the dimension that uses it. `$poses` is a function that gives
/// the pose in a slot of the store's `$bodies`.
macro_rules! bulk_reads {
    (|$bodies:ident| $poses:expr) => {
        /// The bodies that may have moved in the last step: those that are awake, and those that it put to sleep.
        ///
        /// Each comes once, in no particular order. A body that only you have moved, such as a static one, is not listed.
        pub fn moved_bodies(&self) -> impl Iterator<Item = BodyId> {
            let (bodies, events) = (&self.store.bodies, &self.store.events);
            let latest = events.entries[..events.published].iter().rev();
            let stopped = latest.take_while(|entry| entry.kind == $crate::graph::events::EventKind::Sleep);
            let stopped = stopped.filter_map(|entry| bodies.slots.find(entry.ids[0]));
            let awake = bodies.rows.order.slots[..bodies.rows.order.awake].iter().copied();
            awake.chain(stopped.filter(|&slot| !bodies.rows.is_awake(slot))).map(|slot| bodies.id(slot))
        }

        /// Copies the pose of each body in `ids` to the same place in `poses`.
        ///
        /// Returns how many ids were stale. Their places are left as they were.
        ///
        /// # Errors
        /// If the slices differ in length.
        pub fn read_poses(&self, ids: &[BodyId], poses: &mut [Pose]) -> Result<usize> {
            let _mode = talux_scheduler::FloatMode::standard();
            let $bodies = &self.store.bodies;
            self.read_each(ids, poses, $poses)
        }

        /// Like [`read_poses`](Self::read_poses), for velocities.
        pub fn read_velocities(&self, ids: &[BodyId], velocities: &mut [Velocity]) -> Result<usize> {
            self.read_each(ids, velocities, |slot| {
                let (linear, angular) = self.store.bodies.velocity(slot);
                Velocity { linear, angular }
            })
        }

        #[inline(always)]
        fn read_each<T>(&self, ids: &[BodyId], values: &mut [T], read: impl Fn(u32) -> T) -> Result<usize> {
            check_lengths(ids.len(), values.len())?;
            let mut stale = 0;
            for (id, value) in ids.iter().zip(values) {
                match self.store.bodies.slots.find(id.to_bits()) {
                    Some(slot) => *value = read(slot),
                    None => stale += 1,
                }
            }
            Ok(stale)
        }
    };
}
pub(crate) use bulk_reads;
