//! Fits boxes around shapes, and around the paths of bodies. Boxes count from an `origin`.

use std::ops::Range;

use super::body::{Motions, Poses, travel};
use super::math::Vec2;
use crate::boxes::{Boxes, Proxies, ROUNDING};
use crate::dispatch::kernel;
use crate::lanes::{BLOCK, Ids, Mask, live_parts, parts};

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

kernel! {
    /// Boxes the paths of the fast bodies among at most a block of rows, or of `all`, and returns a bit for each that is fast.
    /// If there is none to box, it leaves `boxes` as they were.
    pub fn sweep_boxes<L>(bodies: &'a Poses<'a>, origin: [f64; 2], rows: Range<usize>, all: bool, boxes: &'a mut Boxes<2>) -> u32 {
        let (ids, live, mut fast) = (Ids::run(rows.start, rows.end), (1 << rows.len()) - 1, 0);
        for at in live_parts::<L>(rows.len()) {
            let [_, _, reach, safe_travel] = bodies.extents.gather::<L>(&ids, at);
            fast |= travel(Motions::<L>::gather(bodies.displacements, &ids, at), reach).gt(safe_travel).bits() << at & live;
        }
        let boxed = if all { live } else { fast };
        for at in parts::<L>().take_while(|_| boxed != 0) {
            let [_, _, reach, _] = bodies.extents.gather::<L>(&ids, at);
            let half = Motions::<L>::gather(bodies.displacements, &ids, at).linear * L::splat(0.5);
            let center = bodies.centers_from(origin, &ids, at) + half;
            boxes.store(L::marked(boxed, at), [center.x, center.y], [half.x.abs() + reach, half.y.abs() + reach], at);
        }
        fast
    }
}
