//! Fits boxes around shapes, and around the paths of bodies. Boxes count from an `origin`.

use std::ops::Range;

use super::body::{Motions, Poses, Rest, travel};
use super::math::Vec2;
use crate::boxes::{Boxes, Proxies, ROUNDING};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Held, Ids, Mask, live_parts, parts};
use crate::view::View;

kernel! {
    /// Fits a box, grown by `margin` and `skin`, around each proxy, and writes the union of each block to `parents`.
    /// A small shape's margin is no more than its size.
    pub fn fit_boxes<L>(bodies: &'a Poses<'a>, origin: [f64; 2], proxies: &'a [Proxies<2>], margin: f32, skin: f32, boxes: &'a mut [Boxes<2>], parents: &'a mut [Boxes<2>]) {
        let mut rows = Ids::default();
        for (index, (proxies, boxes)) in proxies.iter().zip(boxes).enumerate() {
            for slot in 0..BLOCK {
                rows[slot] = bodies.row(proxies.bodies[slot]);
            }
            for at in parts::<L>() {
                let rotation = bodies.frames::<L>(&rows, at).rotation;
                let arm = rotation.rotate(Vec2::load(&proxies.middle, at) - bodies.local_centers(&rows, at));
                let center = bodies.centers_from(origin, &rows, at) + arm;
                let (half, radius) = (Vec2::<L>::load(&proxies.half, at), L::load(&proxies.radius, at));
                let (cos, sin) = (rotation.cos.abs(), rotation.sin.abs());
                let margin = ((half.x + half.y + radius) * L::splat(1.1)).min(L::splat(margin));
                let pad = (radius + margin) + L::splat(skin) + (arm.x.abs() + arm.y.abs()) * L::splat(ROUNDING);
                let half = Vec2::new(cos * half.x + sin * half.y + pad, sin * half.x + cos * half.y + pad);
                boxes.store(L::zero().le(radius), [center.x, center.y], [half.x, half.y], at);
            }
            parents[index / BLOCK].set(index % BLOCK, boxes.union());
        }
    }
}

/// A bit for each body of a block, by how it has moved in a solve.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moves {
    /// It has gone farther than its safe travel.
    pub fast: u32,
    /// It has fallen short of the way that its [earlier](Rest::earlier) velocity would have taken it, by more than that.
    pub checked: u32,
}

kernel! {
    /// Judges the displacements of at most a block of rows, in a step of `dt` seconds.
    pub fn judge_moves<L>(bodies: &'a Poses<'a>, rest: View<'a, Rest>, rows: Range<usize>, dt: f32) -> Moves {
        let (ids, live, mut moves) = (Ids::run(rows.start, rows.end), (1 << rows.len()) - 1, Moves::default());
        for at in live_parts::<L>(rows.len()) {
            let ids = &Held::new::<L>(&ids, at);
            let ([_, _, reach, safe_travel], [rested, _, x, y]) = (bodies.extents.gather::<L>(ids, 0), rest.gather::<L>(ids, 0));
            let (moved, course) = (Motions::<L>::gather(bodies.displacements, ids, 0), Vec2 { x, y } * L::splat(dt));
            moves.fast |= travel(moved, reach).gt(safe_travel).bits() << at & live;
            let lost = (course - moved.linear).dot(course);
            let is_short = (lost * lost.abs()).gt(safe_travel * safe_travel * course.dot(course));
            moves.checked |= (is_short & rested.le(L::zero())).bits() << at & live;
        }
        moves
    }
}

kernel! {
    /// Boxes the paths of those among at most a block of rows that have a bit in `boxed`. The other boxes are empty.
    pub fn sweep_boxes<L>(bodies: &'a Poses<'a>, origin: [f64; 2], rows: Range<usize>, boxed: u32, boxes: &'a mut Boxes<2>) {
        let (ids, boxed) = (Ids::run(rows.start, rows.end), boxed & ((1 << rows.len()) - 1));
        for at in parts::<L>() {
            let [_, _, reach, _] = bodies.extents.gather::<L>(&ids, at);
            let half = Motions::<L>::gather(bodies.displacements, &ids, at).linear * L::splat(0.5);
            let center = bodies.centers_from(origin, &ids, at) + half;
            boxes.store(L::marked(boxed, at), [center.x, center.y], [half.x.abs() + reach, half.y.abs() + reach], at);
        }
    }
}
