//! Adds up what the crowded contacts have asked of their bodies.

#![allow(unsafe_code, reason = "writes the velocities of a group's own bodies")]

use bytemuck::cast;
use talux_kernels::{BLOCK, prefetch};
use wide::f32x4;

use super::sweep::Sweeper;
use crate::schedule::CROWD;

impl Sweeper<'_> {
    /// The crowd is listed in the order of shape slots, so these sums have the same bits whoever solved what.
    pub(super) fn add_kicks(&self) {
        let (run, first) = (self.group.contacts[CROWD], self.first_blocks[CROWD]);
        let blocks = self.solve.scratch.blocks.read().slice(first..first + run.blocks());
        let all_extras = self.solve.scratch.extras.read().slice(self.extras_of(CROWD, 0..run.blocks()));
        let velocities = self.solve.columns.bodies.velocities;
        for (index, (block, extras)) in blocks.iter().zip(all_extras).enumerate() {
            if let Some((block, extras)) = blocks.get(index + 2).zip(all_extras.get(index + 2)) {
                block.rows.iter().for_each(|rows| prefetch(rows));
                extras.kicks.as_flattened().iter().step_by(4).for_each(|kick| prefetch(kick));
            }
            for slot in 0..BLOCK.min(run.len - index * BLOCK) {
                for side in 0..2 {
                    let (row, kick) = (block.rows[side].get(slot), extras.kicks[side][slot]);
                    // Its kick is zero unless the solver has diverged, which must not spread through the ground.
                    if velocities.read().get(row).inverse_mass > 0.0 {
                        // SAFETY: this stage has one block, and the group's dynamic bodies are its own.
                        let velocity = unsafe { velocities.get_mut(row) };
                        // All four lanes, since the next kernel reads all four. A kick has no mass.
                        *velocity = cast(cast::<_, f32x4>(*velocity) + cast::<_, f32x4>(kick));
                    }
                }
            }
        }
    }
}
