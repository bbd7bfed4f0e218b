//! A quick test of whether two shapes that are apart can meet within a step.

use super::placing::{Lookup, Side};
use super::{Shapes, vertex};
use crate::d2::body::{Motions, Poses};
use crate::d2::math::Vec2;
use crate::dispatch::kernel;
use crate::lanes::{Held, Ids, Lanes, Mask, live_parts};

/// No less than a vector's length.
#[inline(always)]
fn span<L: Lanes>(vector: Vec2<L>) -> L {
    vector.x.abs() + vector.y.abs()
}

kernel! {
    /// A bit for each of the first `len` pairs in which the circle around the second shape may reach the first shape, if their
    /// bodies keep their velocities for `dt` seconds. Slots past `len` must hold some valid shape.
    pub fn may_meet<L>(bodies: &'a Poses<'a>, shapes: Shapes<'a>, pairs: &'a [Ids; 2], len: usize, dt: f32) -> u32 {
        let (Lookup { rows, hulls }, dt, mut bits) = (Lookup::new::<L>(bodies, shapes, pairs, len), L::splat(dt), 0);
        let class = pairs[0][..len].iter().fold(0, |class, &shape| shapes.cores.get(shape).class.max(class));
        for at in live_parts::<L>(len) {
            let first = Side::<L>::gather(bodies, shapes, &pairs[0], &rows[0], at);
            let second = Side::<L>::gather(bodies, shapes, &pairs[1], &rows[1], at);
            let (a, b) = (Motions::<L>::gather(bodies.velocities, &rows[0], at), Motions::<L>::gather(bodies.velocities, &rows[1], at));
            let turns = [a.angular * dt, b.angular * dt];

            // The way of the second shape's centre in the first one's frame, which strays from a straight line as the two turn.
            let arm = second.rotation.rotate(second.center);
            let start = first.rotation.unrotate(bodies.offsets(&rows, at) + arm);
            let shift = first.rotation.unrotate((b.linear - a.linear) * dt);
            let way = shift - start.perp() * turns[0];
            let stray = turns[0].abs() * (span(shift) + L::splat(0.5) * turns[0].abs() * span(start)) + turns[1].abs() * span(arm);
            let (start, reach) = (start - first.center, second.reach + stray);

            let time = (-start.dot(way) / (way.dot(way) + L::splat(f32::MIN_POSITIVE))).clamp(L::zero(), L::one());
            let (nearest, apart) = (start + way * time, reach + first.reach);
            let (mut near, hulls) = (nearest.dot(nearest).lt(apart * apart), Held::new::<L>(&hulls[0], at));
            // It may also stay beyond one of the faces. A circle's hull has no normals, and clears nothing.
            for index in 0..if class > 0 { 1 << class } else { 0 } {
                let (corner, normal) = vertex::<L>(shapes.hulls, &hulls, index);
                near = near & (normal.dot(start - corner) + normal.dot(way).min(L::zero())).le(reach + first.radius);
            }
            bits |= near.bits() << at;
        }
        bits & ((1 << len) - 1)
    }
}
