//! Takes pairs from their bodies' frames to that of the first shape, and their manifolds back.

use std::mem::offset_of;

use super::{Shapes, Touch};
use crate::d2::body::Poses;
use crate::d2::manifold::Manifold;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{BLOCK, BodyRows, Held, Ids, Lanes, live_parts};
use crate::view::store_quads;

/// The bodies' rows and the hulls of a block of pairs, by side.
pub(super) struct Lookup {
    pub rows: [BodyRows; 2],
    pub hulls: [Ids; 2],
}

impl Lookup {
    /// For each vector that has one of the first `len` pairs.
    #[inline(always)]
    pub fn new<L: Lanes>(bodies: &Poses<'_>, shapes: Shapes<'_>, pairs: &[Ids; 2], len: usize) -> Self {
        let (mut rows, mut hulls) = ([BodyRows::default(); 2], [Ids::default(); 2]);
        for at in live_parts::<L>(len) {
            for side in 0..2 {
                for (slot, &shape) in (at..).zip(&pairs[side][at..at + L::WIDTH]) {
                    let core = shapes.cores.get(shape);
                    rows[side].set(slot, bodies.row(core.body));
                    hulls[side][slot] = core.hull;
                }
            }
        }
        Self { rows, hulls }
    }
}

/// One side of a block of pairs.
pub(super) struct Side<L> {
    /// From the body's centre of mass, in the body's frame.
    pub center: Vec2<L>,
    pub radius: L,
    pub reach: L,
    pub rotation: Rotation<L>,
}

impl<L: Lanes> Side<L> {
    #[inline(always)]
    pub fn gather(bodies: &Poses<'_>, shapes: Shapes<'_>, slots: &Ids, rows: &BodyRows, at: usize) -> Self {
        let ([x, y, radius, reach], rows) = (shapes.cores.gather(slots, at), Held::rows::<L>(rows, at));
        let center = Vec2 { x, y } - bodies.local_centers(&rows, 0);
        Self { center, radius, reach, rotation: bodies.frames(&rows, 0).rotation }
    }
}

/// How the two bodies lie, in the first one's frame.
pub(super) struct Placing<L> {
    pub first: Side<L>,
    pub second: Side<L>,
    pub turn: Rotation<L>,
    pub between: Vec2<L>,
}

impl<L: Lanes> Placing<L> {
    /// Takes a point from the first shape's frame to that of the second body where `second` is set, else the first's.
    #[inline(always)]
    fn to_body(&self, second: L::Mask, point: Vec2<L>) -> Vec2<L> {
        let point = point + self.first.center;
        Vec2::select(second, self.turn.unrotate(point - self.between), point)
    }

    #[inline(always)]
    pub fn store(&self, touch: &Touch<L>, flipped: L::Mask, separation: L, out: &mut [Manifold; BLOCK], at: usize) {
        let Self { first, second, turn, between } = self;
        let normal = Vec2::select(touch.second, turn.unrotate(touch.normal), touch.normal);
        let base = self.to_body(touch.second, touch.base);
        let (low, high) = (self.to_body(!touch.second, touch.points[0]), self.to_body(!touch.second, touch.points[1]));
        let reach = low.dot(low).max(high.dot(high)).sqrt();
        let one = Vec2::select(flipped, high, low);
        let two = Vec2::select(touch.corner, base, Vec2::select(flipped, low, high));

        let offset = first.radius + second.radius + normal.dot(base).only(!touch.corner);
        let radius = L::select(touch.second, first.radius, second.radius);
        let position = Vec2::select(touch.second, -turn.unrotate(*between), *between);
        let sin = L::select(touch.second, -turn.sin, turn.sin);

        let single = L::select(touch.corner, flags(Manifold::CORNER, flipped), flags(0, flipped));
        let flags = L::select(touch.two_points, flags(Manifold::TWO_POINTS, flipped), single);
        store_quads(
            out,
            offset_of!(Manifold, flags),
            at,
            [flags, reach, separation, self.first.reach.min(self.second.reach)],
        );
        store_quads(out, offset_of!(Manifold, pose), at, [position.x, position.y, turn.cos, sin]);
        store_quads(out, offset_of!(Manifold, normal), at, [normal.x, normal.y, offset, radius]);
        store_quads(out, offset_of!(Manifold, points), at, [one.x, one.y, two.x, two.y]);
    }
}

/// Lanes that hold, as integers, the flags of a `kind` of manifold.
#[inline(always)]
fn flags<L: Lanes>(kind: u32, flipped: L::Mask) -> L {
    L::select(flipped, L::splat(f32::from_bits(kind | Manifold::FLIPPED)), L::splat(f32::from_bits(kind)))
}
