//! The velocities that take bodies to their targets.

use crate::d2::math::{Rotation, Vec2};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Quad, live_parts};
use crate::view::{load_quads, store_quads};

/// A target nearer than this, in metres or radians, has been reached. Chasing rounding errors would prevent sleep.
const ARRIVED: f32 = 1e-6;

kernel! {
    /// Replaces the first `len` moves, each an offset and the cosine and sine of a turn, by the velocity and the spin that
    /// make it in `dt` seconds, turning the shorter way.
    pub fn aim<L>(moves: &'a mut [[Quad; BLOCK]], len: usize, dt: f32, metre: f32) {
        for (index, moves) in moves.iter_mut().enumerate().take(len.div_ceil(BLOCK)) {
            for at in live_parts::<L>(len - index * BLOCK) {
                let [x, y, cos, sin] = load_quads::<L>(moves, at);
                let (offset, arrived, dt) = (Vec2 { x, y }, ARRIVED * metre, L::splat(dt));
                let goes = L::splat(arrived * arrived).le(offset.dot(offset));
                let turn = Rotation { cos, sin }.angle().only(cos.le(L::zero()) | L::splat(ARRIVED).le(sin.abs()));
                store_quads(moves, 0, at, [x.only(goes) / dt, y.only(goes) / dt, turn / dt, L::zero()]);
            }
        }
    }
}
