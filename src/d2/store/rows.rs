//! The body columns that kernels read, in an order that is free to change.

use talux_kernels::d2::body::{Extent, Frame, Mobility, Motion, Rest};
use talux_kernels::{BLOCK, Ids};

use super::colors::CONTACT_COLORS;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;

/// For a block of rows and each colour, the contact in which the body is B. A body is in at most one contact of a
/// colour, so packing a colour's entries gives its awake contacts, already in the bodies' spatial order.
pub(crate) type Owned = [Ids; CONTACT_COLORS];

const NOTHING_OWNED: Owned = [Ids([NONE; BLOCK]); CONTACT_COLORS];

macro_rules! rows {
    ($($column:ident: $type:ty,)+) => {
        /// See [`talux_kernels::d2::body::Bodies`] for what the columns hold.
        pub(crate) struct Rows {
            /// The row of each slot.
            pub of: Buffer<u32>,
            /// How many rows, from the first, are awake.
            pub awake: usize,
            /// The lowest row whose body has changed or woken since the batches were last checked, or the greatest number.
            pub lowest_moved: usize,
            pub owned: Buffer<Owned>,
            $(pub $column: Buffer<$type>,)+
        }

        mirror!(Rows {
            parts: of, owned, $($column),+;
            values: awake, lowest_moved;
        });

        impl Rows {
            pub fn new(memory: &Memory) -> Self {
                let (of, owned) = (Buffer::new(memory), Buffer::new(memory));
                Self { of, awake: 0, lowest_moved: 0, owned, $($column: Buffer::new(memory),)+ }
            }

            /// Makes room for `slots` bodies.
            pub fn reserve(&mut self, slots: usize) -> Result<()> {
                $(self.$column.reserve(slots)?;)+
                self.owned.extend_to(slots.div_ceil(BLOCK), NOTHING_OWNED)?;
                self.of.extend_to(slots, 0)
            }

            /// Adds a row of zeros for `slot`, which is not awake.
            pub fn push(&mut self, slot: u32) -> usize {
                $(self.$column.push(Default::default());)+
                let row = self.slots.len() - 1;
                (self.slots[row], self.of[slot as usize]) = (slot, row as u32);
                row
            }

            /// Removes the row of `slot`, which is not awake and has no contacts.
            pub fn remove(&mut self, slot: u32) {
                self.swap(self.row(slot), self.slots.len() - 1);
                $(self.$column.pop();)+
                self.of[slot as usize] = 0;
            }

            pub fn swap(&mut self, one: usize, other: usize) {
                if one == other {
                    return;
                }
                self.lowest_moved = self.lowest_moved.min(one).min(other);
                $(self.$column.swap(one, other);)+
                for color in 0..CONTACT_COLORS {
                    let first = *self.owner(one, color);
                    *self.owner(one, color) = std::mem::replace(self.owner(other, color), first);
                }
                self.of[self.slots[one] as usize] = one as u32;
                self.of[self.slots[other] as usize] = other as u32;
            }

            /// Reorders the awake rows, so that row `i` holds what row `order[i]` held.
            pub fn permute(&mut self, order: &[u32]) {
                self.lowest_moved = 0;
                // Displacements are all zero between steps, so their column can serve as scratch.
                let mut scratch = self.displacements.take();
                $(permute(&mut self.$column, order, bytemuck::cast_slice_mut(&mut scratch));)+
                let spare: &mut [u32] = bytemuck::cast_slice_mut(&mut scratch[..order.len()]);
                let spare = &mut spare[..order.len()];
                for color in 0..CONTACT_COLORS {
                    for (block, owned) in spare.chunks_mut(BLOCK).zip(&self.owned[..order.len().div_ceil(BLOCK)]) {
                        block.copy_from_slice(&owned[color][..block.len()]);
                    }
                    for (block, owned) in order.chunks(BLOCK).zip(self.owned.iter_mut()) {
                        block.iter().zip(owned[color].iter_mut()).for_each(|(&old, new)| *new = spare[old as usize]);
                    }
                }
                scratch[..order.len()].fill(Motion::default());
                self.displacements = scratch;
                for (row, &slot) in self.slots[..order.len()].iter().enumerate() {
                    self.of[slot as usize] = row as u32;
                }
            }
        }
    };
}

rows! {
    slots: u32,
    centers: [f64; 2],
    frames: Frame,
    extents: Extent,
    mobility: Mobility,
    velocities: Motion,
    coasting: Motion,
    displacements: Motion,
    accelerations: Motion,
    damping: Motion,
    rest: Rest,
}

fn permute<T: Copy>(column: &mut [T], order: &[u32], spare: &mut [T]) {
    let len = order.len().min(column.len());
    spare[..len].copy_from_slice(&column[..len]);
    column.iter_mut().zip(order).for_each(|(new, &old)| *new = spare[old as usize]);
}

impl Rows {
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
    pub fn owner(&mut self, row: usize, color: usize) -> &mut u32 {
        &mut self.owned[row / BLOCK][color][row % BLOCK]
    }

    /// Moves a row that is not awake among those that are.
    pub fn wake(&mut self, slot: u32) {
        self.swap(self.row(slot), self.awake);
        self.rest[self.awake].time = 0.0;
        self.lowest_moved = self.lowest_moved.min(self.awake);
        self.awake += 1;
    }

    /// Moves an awake row among the others, and stops it.
    pub fn halt(&mut self, slot: u32) {
        self.awake -= 1;
        self.swap(self.row(slot), self.awake);
        let velocity = &mut self.velocities[self.awake];
        (velocity.linear, velocity.angular) = ([0.0; 2], 0.0);
        self.coasting[self.awake] = Motion::default();
    }
}
