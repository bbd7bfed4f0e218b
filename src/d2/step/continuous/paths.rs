//! Boxes around the paths of all awake bodies, in which bullets look for their targets.

use talux_kernels::BLOCK;
use talux_kernels::boxes::{Bounds, Boxes};
use talux_scheduler::Stage;

use super::ContinuousScope;
use crate::base::bits::set_bits;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::parts::for_each_part_of_two;
use crate::d2::step::{Context, views};

/// Rows are in spatial order, so the union of a block of them is small.
pub(super) struct Paths {
    /// By row.
    boxes: Buffer<Boxes<2>>,
    /// The union of each block of `boxes`.
    parents: Buffer<Boxes<2>>,
    /// For each block of rows, a bit for each body that is swept as a bullet.
    bullets: Buffer<u16>,
}

impl Paths {
    pub fn new(memory: &Memory) -> Self {
        Self { boxes: Buffer::new(memory), parents: Buffer::new(memory), bullets: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, rows: usize) -> Result<()> {
        self.boxes.reserve(rows.div_ceil(BLOCK))?;
        self.bullets.reserve(rows.div_ceil(BLOCK))?;
        self.parents.reserve(rows.div_ceil(BLOCK * BLOCK))
    }

    pub fn fit(&mut self, store: &ContinuousScope<'_>, step: &mut Context<'_, '_>, bullets: &[u32]) {
        let (rows, awake) = (&store.bodies.rows, store.bodies.rows.order.awake);
        let blocks = awake.div_ceil(BLOCK);
        self.bullets.clear();
        self.bullets.resize(blocks, 0);
        bullets.iter().map(|&body| rows.row(body)).for_each(|row| self.bullets[row / BLOCK] |= 1 << (row % BLOCK));
        self.boxes.resize(blocks, Boxes::EMPTY);
        self.parents.resize(blocks.div_ceil(BLOCK), Boxes::EMPTY);
        // SAFETY: the kernel gets only awake rows.
        let (poses, isa) = (unsafe { views::box_poses(rows, &store.graph.members) }, step.isa);
        let stage = Stage { blocks: self.parents.len(), grain: 1 };
        for_each_part_of_two(
            step.team,
            stage,
            (&mut self.boxes, BLOCK),
            (&mut self.parents, 1),
            |groups, boxes, parents| {
                for ((group, parent), boxes) in groups.zip(parents).zip(boxes.chunks_mut(BLOCK)) {
                    *parent = Boxes::EMPTY;
                    for (block, boxes) in (group * BLOCK..).zip(boxes) {
                        isa.sweep_boxes(
                            &poses,
                            store.broad.origin(),
                            block * BLOCK..awake.min((block + 1) * BLOCK),
                            u32::MAX,
                            boxes,
                        );
                        parent.set(block % BLOCK, boxes.union());
                    }
                }
            },
        );
    }

    /// Whether an awake body is swept as a bullet.
    pub fn is_bullet(&self, store: &ContinuousScope<'_>, body: u32) -> bool {
        let row = store.bodies.rows.row(body);
        self.bullets[row / BLOCK] >> (row % BLOCK) & 1 != 0
    }

    /// Visits each awake body whose path overlaps `bounds`.
    pub fn search(&self, store: &ContinuousScope<'_>, bounds: Bounds<2>, mut visit: impl FnMut(u32)) {
        let bodies = &store.bodies.rows.order.slots[..store.bodies.rows.order.awake];
        for (group, parent) in self.parents.iter().enumerate() {
            for block in set_bits(parent.overlapping(bounds)).map(|bit| group * BLOCK + bit) {
                set_bits(self.boxes[block].overlapping(bounds)).for_each(|place| visit(bodies[block * BLOCK + place]));
            }
        }
    }
}
