//! Grows a large buffer on all workers.
//!
//! The first write to a fresh page takes the system a few microseconds. In a step that makes many contacts, those add up to
//! more than the solve.

use std::mem::MaybeUninit;
use std::slice;

use talux_scheduler::{Stage, Team};

use super::Buffer;
use crate::base::error::Result;
use crate::base::parts::for_each_part;

/// The bytes that a worker takes at once: four pages.
const PIECE: usize = 1 << 14;

impl<T: Copy + Send + Sync> Buffer<T> {
    /// Makes the length at least `len`, growing [amply](Self::reserve_amply) if need be. New items are `fill`. The workers of
    /// the `team`, if there is one, share the writing.
    #[inline]
    pub fn extend_amply(&mut self, len: usize, fill: T, team: Option<&mut Team<'_>>) -> Result<()> {
        match team {
            _ if len <= self.len => Ok(()),
            Some(team) if team.concurrency() > 1 && len > 2 * PIECE / size_of::<T>() => {
                self.extend_together(len, fill, team)
            }
            _ => self.reserve_amply(len).map(|()| self.resize(len, fill)),
        }
    }

    #[cold]
    fn extend_together(&mut self, len: usize, fill: T, team: &mut Team<'_>) -> Result<()> {
        // The allocator would copy on one thread.
        let mut old = Self::new(self.memory());
        if len > self.capacity() {
            old.reserve_exact(len.max(self.capacity().saturating_add(self.capacity() / 2)))?;
            std::mem::swap(self, &mut old);
        }
        // SAFETY: there is room for `len` items, and nothing else refers to those beyond the length.
        let new =
            unsafe { slice::from_raw_parts_mut(self.room.start::<MaybeUninit<T>>().add(self.len), len - self.len) };
        let per_piece = PIECE.div_ceil(size_of::<T>());
        for_each_part(
            team,
            Stage { blocks: new.len().div_ceil(per_piece), grain: 1 },
            (new, per_piece),
            |pieces, new| {
                for (index, place) in (pieces.start * per_piece..).zip(new) {
                    place.write(*old.get(index).unwrap_or(&fill));
                }
            },
        );
        self.len = len;
        Ok(())
    }
}
