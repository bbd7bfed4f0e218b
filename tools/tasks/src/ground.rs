//! The ground of an episode: a line over a grid, and blocks that stand out of it.

use std::ops::Range;

use talux::{ChainDef, Geometry, Result, ShapeDef, Vec2, World};

/// An upright box.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    pub low: Vec2,
    pub high: Vec2,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    /// The pitch of the grid, which starts at zero, in metres.
    pub cell: f32,
    /// The height at each line of the grid.
    pub heights: Vec<f32>,
    /// From left to right.
    pub blocks: Vec<Block>,
}

impl Ground {
    pub fn cells(&self) -> usize {
        self.heights.len().saturating_sub(1)
    }

    /// The cell that `x` is in, or the nearest one.
    pub fn cell_at(&self, x: f32) -> usize {
        ((x / self.cell) as usize).min(self.cells().saturating_sub(1))
    }

    pub fn point(&self, index: usize) -> Vec2 {
        Vec2::new(index as f32 * self.cell, self.heights[index])
    }

    /// How far a point is under the line.
    pub fn depth(&self, point: Vec2) -> f32 {
        let cell = self.cell_at(point.x);
        let start = self.point(cell);
        (point - start).cross(self.point(cell + 1) - start) / self.cell
    }

    /// Whether any of some `points` is under the line. All are within `reach` of `center`.
    pub fn buries(&self, mut points: impl Iterator<Item = Vec2>, center: Vec2, reach: f32) -> bool {
        let below = &self.heights[self.cell_at(center.x - reach)..=self.cell_at(center.x + reach) + 1];
        below.iter().any(|&height| height > center.y - reach) && points.any(|point| self.depth(point) > 0.0)
    }

    /// The blocks that reach into the span from `left` to `right`.
    pub fn blocks_within(&self, left: f32, right: f32) -> impl Iterator<Item = &Block> {
        let passed = self.blocks.partition_point(|block| block.high.x < left);
        self.blocks[passed..].iter().take_while(move |block| block.low.x <= right)
    }

    /// Gives a world the shapes of some `cells`, with the blocks that start in them. Each has `tag` as its user data.
    pub fn lay(&self, world: &mut World, cells: Range<usize>, friction: f32, tag: u64) -> Result<()> {
        // A link takes its smoothness from its neighbours, so the chain is made with one more at each end that goes on.
        let (first, last) = (cells.start.saturating_sub(1), (cells.end + 1).min(self.cells()));
        // A floor runs from right to left.
        let chain = ChainDef::open((first..=last).rev().map(|index| self.point(index)));
        let links = world.create_chain(world.ground(), &chain.friction(friction).user_data(tag))?;
        let (extra_right, extra_left) = (&links[..last - cells.end], &links[last - cells.start..]);
        extra_right.iter().chain(extra_left).try_for_each(|&link| world.destroy_shape(link))?;

        let starts_here = |block: &&Block| cells.contains(&self.cell_at(block.low.x + 0.5 * self.cell));
        for &Block { low, high } in self.blocks.iter().filter(starts_here) {
            let half = (high - low) * 0.5;
            let geometry = Geometry::rectangle(half.x, half.y)?.translated(low + half)?;
            world.create_shape(world.ground(), ShapeDef::new(geometry).friction(friction).user_data(tag))?;
        }
        Ok(())
    }
}
