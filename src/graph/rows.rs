//! The order of the bodies' rows, which is free to change.
//!
//! A body keeps its slot for life, but what kernels read of it is in a row of some columns. The awake rows come first,
//! and are sorted in space now and then.

use bytemuck::Pod;
use talux_kernels::{BLOCK, Ids};
use talux_scheduler::{Stage, Team};

use super::colors::CONTACT_COLORS;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;
use crate::base::parts::for_each_part;

/// The fewest blocks of rows that are worth a worker's while to reorder.
const GRAIN: usize = 32;

/// For a block of rows and each colour, the contact in which the body is B. A body is in at most one contact of a
/// colour, so packing a colour's entries gives its awake contacts, already in the bodies' spatial order.
pub(crate) type Owned = [Ids; CONTACT_COLORS];

/// Which body is in which row.
pub(crate) struct RowOrder {
    /// The row of each slot.
    pub of: Buffer<u32>,
    /// The slot of each row.
    pub slots: Buffer<u32>,
    /// How many rows, from the first, are awake.
    pub awake: usize,
    /// The lowest row whose body has changed or woken since the batches were last checked, or the greatest number.
    pub lowest_moved: usize,
    pub owned: Buffer<Owned>,
}

mirror!(RowOrder {
    parts: of, slots, owned;
    values: awake, lowest_moved;
});

impl RowOrder {
    pub fn new(memory: &Memory) -> Self {
        let (of, slots, owned) = (Buffer::new(memory), Buffer::new(memory), Buffer::new(memory));
        Self { of, slots, awake: 0, lowest_moved: 0, owned }
    }

    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.slots.reserve(slots)?;
        self.owned.extend_to(slots.div_ceil(BLOCK), [Ids([NONE; BLOCK]); CONTACT_COLORS])?;
        self.of.extend_to(slots, 0)
    }

    #[inline]
    pub fn row(&self, slot: u32) -> usize {
        self.of[slot as usize] as usize
    }

    #[inline]
    pub fn is_awake(&self, slot: u32) -> bool {
        self.row(slot) < self.awake
    }

    /// The contact of `color` in which the body in `row` is B, or [`NONE`].
    #[inline]
    pub(super) fn owner(&mut self, row: usize, color: usize) -> &mut u32 {
        &mut self.owned[row / BLOCK][color][row % BLOCK]
    }

    /// Adds a last row for `slot`.
    pub fn push(&mut self, slot: u32) {
        self.of[slot as usize] = self.slots.len() as u32;
        self.slots.push(slot);
    }

    /// Removes the last row.
    pub fn pop(&mut self) {
        if let Some(slot) = self.slots.pop() {
            self.of[slot as usize] = 0;
        }
    }

    pub fn swap(&mut self, one: usize, other: usize) {
        self.lowest_moved = self.lowest_moved.min(one).min(other);
        self.slots.swap(one, other);
        for color in 0..CONTACT_COLORS {
            let first = *self.owner(one, color);
            *self.owner(one, color) = std::mem::replace(self.owner(other, color), first);
        }
        self.of[self.slots[one] as usize] = one as u32;
        self.of[self.slots[other] as usize] = other as u32;
    }

    /// See [`permute`].
    pub fn permute(&mut self, order: &[u32], spare: &mut [Spare], team: &mut Team<'_>) {
        self.lowest_moved = 0;
        permute(&mut self.slots, order, spare, team);
        let (spare, owned) = (&mut spare[..order.len()], &mut self.owned[..]);
        // Four colours at a time, which is what a row's scratch holds.
        for first in (0..CONTACT_COLORS).step_by(4) {
            for_each_part(team, stage_of(order), (spare, BLOCK), |blocks, spare| {
                for (new, &old) in spare.iter_mut().zip(&order[blocks.start * BLOCK..]) {
                    new.0 = std::array::from_fn(|at| owned[old as usize / BLOCK][first + at][old as usize % BLOCK]);
                }
            });
            for_each_part(team, stage_of(order), (owned, 1), |blocks, owned| {
                for (owned, spare) in owned.iter_mut().zip(spare[blocks.start * BLOCK..].chunks(BLOCK)) {
                    for (place, new) in spare.iter().enumerate() {
                        owned[first..].iter_mut().zip(new.0).for_each(|(ids, slot)| ids[place] = slot);
                    }
                }
            });
        }
        for (row, &slot) in self.slots[..order.len()].iter().enumerate() {
            self.of[slot as usize] = row as u32;
        }
    }
}

fn stage_of(rows: &[u32]) -> Stage {
    Stage { blocks: rows.len().div_ceil(BLOCK), grain: GRAIN }
}

/// Reorders the first items of a column, so that item `i` is what item `order[i]` was. `spare` is scratch.
pub(crate) fn permute<T: Pod + Send + Sync>(column: &mut [T], order: &[u32], spare: &mut [Spare], team: &mut Team<'_>) {
    let bytes: &mut [u8] = bytemuck::cast_slice_mut(spare);
    let spare: &mut [T] = bytemuck::cast_slice_mut(&mut bytes[..order.len() * size_of::<T>()]);
    for_each_part(team, stage_of(order), (spare, BLOCK), |blocks, spare| {
        spare.iter_mut().zip(&order[blocks.start * BLOCK..]).for_each(|(new, &old)| *new = column[old as usize]);
    });
    for_each_part(team, stage_of(order), (&mut column[..order.len()], BLOCK), |blocks, column| {
        column.copy_from_slice(&spare[blocks.start * BLOCK..][..column.len()]);
    });
}

/// A quad of scratch.
#[derive(Clone, Copy, Default, Pod, bytemuck::Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Spare([u32; 4]);

/// Defines a struct of columns that keeps them in step with its [`RowOrder`]. The largest item is made of whole quads, and one
/// column is the [`steadiness`](super::steadiness).
macro_rules! rows {
    ($(#[$doc:meta])* $name:ident { $($column:ident: $type:ty,)+ }) => {
        $(#[$doc])*
        pub(crate) struct $name {
            pub order: $crate::graph::rows::RowOrder,
            $(pub $column: $crate::base::buffer::Buffer<$type>,)+
            /// Scratch for any one phase, as large as any column.
            pub spare: $crate::base::buffer::Buffer<$crate::graph::rows::Spare>,
            /// Whether an awake row may have a steadiness.
            pub has_steadied: bool,
        }

        $crate::base::mirror::mirror!([] $name {
            parts: order, $($column),+;
            values: has_steadied;
            scratch: spare;
        });

        impl $name {
            pub fn new(memory: &$crate::base::buffer::Memory) -> Self {
                use $crate::base::buffer::Buffer;
                let order = $crate::graph::rows::RowOrder::new(memory);
                Self { order, $($column: Buffer::new(memory),)+ spare: Buffer::new(memory), has_steadied: false }
            }

            /// Makes room for `slots` bodies.
            pub fn reserve(&mut self, slots: usize) -> $crate::base::error::Result<()> {
                $(self.$column.reserve(slots)?;)+
                let quads = [$(size_of::<$type>()),+].into_iter().fold(0, usize::max) / size_of::<$crate::graph::rows::Spare>();
                self.spare.extend_to(slots * quads, Default::default())?;
                self.order.reserve(slots)
            }

            #[inline]
            pub fn row(&self, slot: u32) -> usize {
                self.order.row(slot)
            }

            #[inline]
            pub fn is_awake(&self, slot: u32) -> bool {
                self.order.is_awake(slot)
            }

            /// Adds a row of zeros for `slot`, which is not awake.
            pub fn push(&mut self, slot: u32) {
                $(self.$column.push(Default::default());)+
                self.order.push(slot);
            }

            /// Removes the row of `slot`, which is not awake and has no contacts.
            pub fn remove(&mut self, slot: u32) {
                self.swap(self.row(slot), self.order.slots.len() - 1);
                $(self.$column.pop();)+
                self.order.pop();
            }

            /// Moves the row of `slot`, which is not awake, among those that are. Returns where it is then.
            fn move_to_awake(&mut self, slot: u32) -> usize {
                let row = self.order.awake;
                self.swap(self.row(slot), row);
                (self.order.awake, self.order.lowest_moved) = (row + 1, self.order.lowest_moved.min(row));
                self.has_steadied |= self.steadiness[row].amount > 0.0;
                row
            }

            /// Moves the row of `slot`, which is awake, among the others. Returns where it is then.
            fn move_from_awake(&mut self, slot: u32) -> usize {
                self.order.awake -= 1;
                self.swap(self.row(slot), self.order.awake);
                self.order.awake
            }

            fn swap(&mut self, one: usize, other: usize) {
                if one != other {
                    $(self.$column.swap(one, other);)+
                    self.order.swap(one, other);
                }
            }

            /// Reorders the awake rows, so that row `i` holds what row `order[i]` held.
            pub fn permute(&mut self, order: &[u32], caches: &mut $crate::graph::caches::Caches, team: &mut talux_scheduler::Team<'_>) {
                $($crate::graph::rows::permute(&mut self.$column, order, &mut self.spare, team);)+
                self.order.permute(order, &mut self.spare, team);
                caches.note($crate::graph::caches::Change::Rows);
            }
        }
    };
}
pub(crate) use rows;
