//! Fits boxes around shapes, and around the paths of their centres. Boxes count from an `origin`.

use super::body::{Foresight, Poses, gather_linear, gather_twist};
use super::math::{Mat3, Vec3};
use crate::boxes::{Boxes, Proxies, ROUNDING};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Floats, Ids, Lanes, Mask, parts};
use crate::view::load_quads;

/// A shape that is more than this many times as long as it is wide is slender: its ends can swing through something.
pub const SLENDER: f32 = 4.0;

/// The least and the greatest corner of a box in the world's axes, about a body's centre of mass.
///
/// It holds the rounded box that has these `axes` at the end of `arm`, as far as that is within the body's `reach`.
#[inline(always)]
pub(super) fn corners<L: Lanes>(axes: &Mat3<L>, arm: Vec3<L>, (half, radius): (Vec3<L>, L), reach: L) -> [Vec3<L>; 2] {
    let half = axes.abs().apply(half) + Vec3::all(radius);
    [(arm - half).max(Vec3::all(-reach)), (arm + half).min(Vec3::all(reach))]
}

#[inline(always)]
fn load<L: Lanes>([x, y, z]: &[Floats; 3], at: usize) -> Vec3<L> {
    Vec3::new(L::load(x, at), L::load(y, at), L::load(z, at))
}

#[inline(always)]
fn rows_of(bodies: &Poses<'_>, proxies: &Proxies<3>) -> Ids {
    Ids(proxies.bodies.map(|body| bodies.row(body)))
}

/// The centres of mass, subtracted in 64 bits and then rounded.
#[inline(always)]
fn centers_from<L: Lanes>([x, y, z]: [f64; 3], bodies: &Poses<'_>, rows: &Ids, at: usize) -> Vec3<L> {
    let mut quads = [[0.0; 4]; BLOCK];
    for slot in at..at + L::WIDTH {
        let center = bodies.centers.read_alone(rows[slot]);
        quads[slot] = [(center[0] - x) as f32, (center[1] - y) as f32, (center[2] - z) as f32, center[3] as f32];
    }
    Vec3::split(load_quads(&quads, at)).0
}

kernel! {
    /// Fits a box, grown by `margin`, around each proxy and its foreseen move, and writes the union of each block to `parents`.
    pub fn fit_boxes_3d<L>(
        bodies: &'a Poses<'a>,
        origin: [f64; 3],
        proxies: &'a [Proxies<3>],
        margin: f32,
        foresight: Foresight,
        boxes: &'a mut [Boxes<3>],
        parents: &'a mut [Boxes<3>],
    ) {
        for (index, (proxies, boxes)) in proxies.iter().zip(boxes).enumerate() {
            let rows = rows_of(bodies, proxies);
            for at in parts::<L>() {
                let (axes, (local_center, reach)) = (bodies.rotation::<L>(&rows, at).axes(), bodies.extent(&rows, at));
                let (arm, radius) = (axes.apply(load(&proxies.middle, at) - local_center), L::load(&proxies.radius, at));
                let [low, high] = corners(&axes, arm, (load(&proxies.half, at), radius), reach);
                let (ahead, _) = foresight.of(gather_linear(bodies.velocities, &rows, at));
                let center = centers_from(origin, bodies, &rows, at) + (low + high + ahead) * L::splat(0.5);
                let pad = L::splat(margin) + reach * L::splat(4.0 * ROUNDING);
                let half = (high - low + ahead.abs()) * L::splat(0.5) + Vec3::all(pad);
                boxes.store(L::zero().le(radius), center.array(), half.array(), at);
            }
            parents[index / BLOCK].set(index % BLOCK, boxes.union());
        }
    }
}

kernel! {
    /// Boxes the paths that the middle of each proxy and its ends have taken in this step, and returns a bit for each, if
    /// any may be longer than `leeway` times the safe travel. A shape that is not slender has no ends to swing.
    pub fn box_paths<L>(bodies: &'a Poses<'a>, origin: [f64; 3], proxies: &'a Proxies<3>, leeway: f32, boxes: &'a mut Boxes<3>) -> u32 {
        let (rows, mut bits) = (rows_of(bodies, proxies), 0);
        for at in parts::<L>() {
            let (moved, [_, safe_travel, ..]) = (gather_twist::<L>(bodies.displacements, &rows, at), bodies.thresholds.gather::<L>(&rows, at));
            let (length, radius) = (load::<L>(&proxies.half, at).length(), L::load(&proxies.radius, at));
            // No shape of the body is narrower than twice its safe travel.
            let may_be_slender = (length + radius).gt(safe_travel * L::splat(2.0 * SLENDER));
            // However the body has turned, those points have stayed this near its centre of mass.
            let arm = (load::<L>(&proxies.middle, at) - bodies.extent(&rows, at).0).length() + length.only(may_be_slender);
            let fast = (moved.linear.length() + moved.angular.length() * arm).gt(safe_travel * L::splat(leeway)) & L::zero().le(radius);
            let (mut center, mut half) = (Vec3::zero(), Vec3::zero());
            if fast.any() {
                center = centers_from(origin, bodies, &rows, at) + moved.linear * L::splat(0.5);
                half = moved.linear.abs() * L::splat(0.5) + Vec3::all(arm + safe_travel);
            }
            boxes.store(fast, center.array(), half.array(), at);
            bits |= fast.bits() << at;
        }
        bits
    }
}
