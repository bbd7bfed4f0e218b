//! Keeps in the world only the pieces of the ground that the robot is near.
//!
//! The whole ground has 200 shapes, and to create them all for each episode would take as long as its steps do.

use std::ops::Range;

use talux::{Result, World};

use crate::ground::Ground;

/// The length of a piece, in cells.
const PIECE: usize = 12;
/// No part of the robot gets farther than this from its hull's origin in one step, in metres.
const REACH: f32 = 3.5;
/// A block belongs to the piece in which it starts, and is no wider than this many cells.
const WIDEST_BLOCK: usize = 4;
const FRICTION: f32 = 2.5;

/// The pieces that a robot at `x` needs.
pub(super) fn needed(ground: &Ground, x: f32) -> Range<usize> {
    let overhang = if ground.blocks.is_empty() { 0 } else { WIDEST_BLOCK };
    ground.cell_at(x - REACH).saturating_sub(overhang) / PIECE..ground.cell_at(x + REACH) / PIECE + 1
}

/// Changes the pieces that a world has, which are those that are `laid`, to those that are `needed`.
pub(super) fn pave(world: &mut World, ground: &Ground, laid: &mut Range<usize>, needed: Range<usize>) -> Result<()> {
    let is_stale = |piece: u64| !needed.contains(&(piece as usize));
    let stale = world.shapes().filter(|shape| shape.body() == world.ground() && is_stale(shape.user_data()));
    for shape in stale.map(|shape| shape.id()).collect::<Vec<_>>() {
        world.destroy_shape(shape)?;
    }
    for piece in needed.clone().filter(|piece| !laid.contains(piece)) {
        ground.lay(world, piece * PIECE..ground.cells().min((piece + 1) * PIECE), FRICTION, piece as u64)?;
    }
    *laid = needed;
    Ok(())
}
