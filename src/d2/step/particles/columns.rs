//! The working columns of the particle kernels.

use bytemuck::Zeroable;
use talux_kernels::d2::collide::Hull;
use talux_kernels::d2::particle::{Block, Carrier, LINKS, MAX_NEIGHBORS, Obstacle, Particles, Reach};
use talux_kernels::{BLOCK, Ids, Quad, ViewMut};

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::d2::step::shared::{divided, indexed};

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
    pub fn among<'a>(
        &'a mut self,
        obstacles: &'a mut [Obstacle],
        carriers: ViewMut<'a, Carrier>,
        hulls: &'a [Hull],
    ) -> Particles<'a> {
        Particles {
            blocks: divided(&mut self.blocks),
            reach: divided(&mut self.reach),
            neighbors: divided(&mut self.neighbors),
            links: divided(&mut self.links),
            motions: divided(&mut self.motions),
            pushes: divided(&mut self.pushes),
            traits: divided(&mut self.traits),
            shears: divided(&mut self.shears),
            obstacles: divided(obstacles),
            carriers,
            hulls: indexed(hulls),
        }
    }

    /// The columns alone, for the stages that meet no shape.
    pub fn alone(&mut self) -> Particles<'_> {
        self.among(&mut [], divided(&mut []), &[])
    }
}
