//! Rules out the pairs whose boxes overlap only at the corners, before they are sorted and collided.

use std::mem::offset_of;

use super::probes::look_up;
use super::{Class, Core, Tolerances};
use crate::d3::body::{Poses, gather_linear};
use crate::d3::math::Vec3;
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Mask, live_parts};
use crate::view::View;

/// Balls are near within this many margins, since rolling shapes are collided a little further on.
const MARGINS: f32 = 1.5;
/// And within this share of their size, for rounding.
const ROUNDING: f32 = 1e-5;

kernel! {
    /// Returns a bit for each of up to a block of `pairs` that may touch, as far as the balls tell that hold the shapes about
    /// their bodies' centres of mass. A pair whose first shape is a mesh has one, since that may turn into the other.
    pub fn find_near_balls<L>(bodies: &'a Poses<'a>, cores: View<'a, Core>, pairs: &'a [[u32; 2]], tolerances: &'a Tolerances) -> u32 {
        let ([shapes, rows], mut near) = (look_up(bodies, cores, pairs), 0);
        for (slot, &[first, _]) in pairs.iter().take(BLOCK).enumerate() {
            near |= u32::from(cores.get(first).class == Class::Triangle as u32) << slot;
        }
        for at in live_parts::<L>(pairs.len()) {
            let (mut reach, mut moves) = (L::splat(MARGINS * tolerances.margin), [Vec3::zero(); 2]);
            for side in 0..2 {
                let (center, _) = Vec3::<L>::split(cores.gather(&shapes[side], at));
                let [.., own] = cores.gather_field::<L>(offset_of!(Core, half), &shapes[side], at);
                reach = reach + own + (center - bodies.extent(&rows[side], at).0).length();
                moves[side] = tolerances.foresight.of(gather_linear(bodies.velocities, &rows[side], at)).0;
            }
            let (between, path) = (bodies.offsets::<L>(&rows, at), moves[1] - moves[0]);
            let when = (-between.dot(path) * path.square().inverse_or_zero()).clamp(L::zero(), L::one());
            let reach = reach + (reach + path.abs().sum()) * L::splat(ROUNDING);
            near |= (between + path * when).square().le(reach * reach).bits() << at;
        }
        near & ((1 << pairs.len().min(BLOCK)) - 1)
    }
}
