//! The working columns of the particle kernels.

#![allow(unsafe_code, reason = "makes the views that the particle kernels write through")]

use bytemuck::Zeroable;
use talux_kernels::d2::collide::Hull;
use talux_kernels::d2::particle::{Block, Carrier, LINKS, MAX_NEIGHBORS, Obstacle, Particles, Reach};
use talux_kernels::{BLOCK, Ids, Quad, View, ViewMut};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;

/// See [`Particles`] for what they hold.
pub(super) struct Columns {
    blocks: Buffer<Block>,
    pub reach: Buffer<Reach>,
    neighbors: Buffer<[Ids; MAX_NEIGHBORS]>,
    links: Buffer<[Ids; LINKS]>,
    motions: Buffer<Quad>,
    pushes: Buffer<Quad>,
    traits: Buffer<Quad>,
    shears: Buffer<Quad>,
}

impl Columns {
    pub fn new(memory: &Memory) -> Self {
        Self {
            blocks: Buffer::new(memory),
            reach: Buffer::new(memory),
            neighbors: Buffer::new(memory),
            links: Buffer::new(memory),
            motions: Buffer::new(memory),
            pushes: Buffer::new(memory),
            traits: Buffer::new(memory),
            shears: Buffer::new(memory),
        }
    }

    pub fn reserve(&mut self, blocks: usize, [general, sheared, jelly]: [bool; 3]) -> Result<()> {
        let only = |needed: bool, len: usize| if needed { len } else { 0 };
        self.blocks.extend_to(blocks, Zeroable::zeroed())?;
        self.reach.extend_to(blocks, Reach::default())?;
        self.neighbors.extend_to(blocks, Zeroable::zeroed())?;
        self.links.extend_to(only(jelly, blocks), Zeroable::zeroed())?;
        self.motions.extend_to(blocks * BLOCK, Quad::default())?;
        self.pushes.extend_to(blocks * BLOCK, Quad::default())?;
        self.traits.extend_to(only(general, blocks * BLOCK), Quad::default())?;
        self.shears.extend_to(only(sheared, blocks * BLOCK), Quad::default())
    }

    /// The columns with the shapes that particles meet, for the substeps.
    ///
    /// # Safety
    /// Each block must go to one worker in a stage, and the lists in the columns must be of the present order.
    pub unsafe fn among<'a>(
        &'a mut self,
        obstacles: &'a mut [Obstacle],
        carriers: ViewMut<'a, Carrier>,
        hulls: &'a [Hull],
    ) -> Particles<'a> {
        // SAFETY: promised by the caller.
        unsafe {
            Particles {
                blocks: ViewMut::new(&mut self.blocks),
                reach: ViewMut::new(&mut self.reach),
                neighbors: ViewMut::new(&mut self.neighbors),
                links: ViewMut::new(&mut self.links),
                motions: ViewMut::new(&mut self.motions),
                pushes: ViewMut::new(&mut self.pushes),
                traits: ViewMut::new(&mut self.traits),
                shears: ViewMut::new(&mut self.shears),
                obstacles: ViewMut::new(obstacles),
                carriers,
                hulls: View::new(hulls),
            }
        }
    }

    /// The columns alone, for the stages that meet no shape.
    ///
    /// # Safety
    /// As for [`among`](Self::among).
    pub unsafe fn alone(&mut self) -> Particles<'_> {
        // SAFETY: promised by the caller, and these stages use no obstacle or carrier.
        unsafe { self.among(&mut [], ViewMut::new(&mut []), &[]) }
    }
}
