//! Pairs whose second shape is a circle.

use super::{Edge, Hull, Touch, vertex};
use crate::d2::math::Vec2;
use crate::lanes::{Held, Lanes};
use crate::view::View;

#[inline(always)]
fn single<L: Lanes>(corner: L::Mask, normal: Vec2<L>, base: Vec2<L>, center: Vec2<L>, height: L) -> Touch<L> {
    let never = corner & !corner;
    Touch { second: never, corner, two_points: never, normal, base, points: [center; 2], heights: [height; 2] }
}

/// A circle at the origin and one at `center`. Coincident circles part along the first one's y axis.
#[inline(always)]
pub(super) fn circles<L: Lanes>(center: Vec2<L>) -> Touch<L> {
    let (normal, distance) = center.direction_or(Vec2::new(L::zero(), L::one()));
    single(L::zero().le(L::zero()), normal, Vec2::zero(), center, distance)
}

/// A hull of at most `size` vertices, and a circle at `center`. It also gives the nearest face, and the centre as an edge.
#[inline(always)]
pub(super) fn hull_and_circle<L: Lanes>(
    table: View<'_, Hull>,
    ids: &Held,
    size: usize,
    center: Vec2<L>,
) -> (Touch<L>, [Edge<L>; 2]) {
    let mut face = Edge::none();
    let first = vertex::<L>(table, ids, 0);
    let (mut start, mut normal) = first;
    for index in 1..=size {
        let next = if index == size { first } else { vertex(table, ids, index) };
        face.consider(Edge { score: normal.dot(center - start), start, end: next.0, normal });
        (start, normal) = next;
    }
    let along = face.normal.perp();
    let before = along.dot(center - face.start).lt(L::zero());
    let beyond = along.dot(center - face.end).gt(L::zero());
    let (corner, base) = (before | beyond, Vec2::select(beyond, face.end, face.start));
    let (outwards, distance) = (center - base).direction_or(face.normal);
    let (normal, height) = (Vec2::select(corner, outwards, face.normal), L::select(corner, distance, face.score));
    (single(corner, normal, base, center, height), [face, Edge { start: center, end: center, ..face }])
}
