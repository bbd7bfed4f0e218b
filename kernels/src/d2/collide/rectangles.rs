//! Pairs of rectangles, whose symmetry leaves four axes to test and no vertices to search.

use super::hulls::{Cores, Faces, judge};
use super::{Edge, Tolerances, vertex};
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::{Held, Lanes};

/// A rectangle in the first shape's frame.
#[derive(Clone, Copy)]
struct Rectangle<L> {
    center: Vec2<L>,
    turn: Rotation<L>,
    half: Vec2<L>,
}

impl<L: Lanes> Rectangle<L> {
    #[inline(always)]
    fn select(mask: L::Mask, yes: Self, no: Self) -> Self {
        Self {
            center: Vec2::select(mask, yes.center, no.center),
            turn: Rotation::select(mask, yes.turn, no.turn),
            half: Vec2::select(mask, yes.half, no.half),
        }
    }

    /// A face across its own x axis where `is_x`, and otherwise across y. It is on the side that `towards`, which is in its own
    /// frame, points to.
    #[inline(always)]
    fn face(&self, is_x: L::Mask, towards: Vec2<L>) -> Edge<L> {
        let x = Vec2::new(self.turn.cos, self.turn.sin);
        let axis = Vec2::select(is_x, x, x.perp());
        let normal = Vec2::select(L::select(is_x, towards.x, towards.y).gt(L::zero()), axis, -axis);
        let middle = self.center + normal * L::select(is_x, self.half.x, self.half.y);
        let along = normal.perp() * L::select(is_x, self.half.y, self.half.x);
        Edge { start: middle - along, end: middle + along, normal, ..Edge::none() }
    }
}

/// How far a rectangle is from another along each of its own axes, if the other is at `offset` and turned by `turn`.
#[inline(always)]
fn gaps<L: Lanes>([own, other]: [Vec2<L>; 2], offset: Vec2<L>, turn: Rotation<L>) -> Vec2<L> {
    let (cos, sin) = (turn.cos.abs(), turn.sin.abs());
    let reach = Vec2::new(cos * other.x + sin * other.y, sin * other.x + cos * other.y);
    Vec2::new(offset.x.abs(), offset.y.abs()) - reach - own
}

/// Like [`hulls::find_faces`](super::hulls::find_faces), for cores that are both [rectangles](super::Hull::is_rectangle).
#[inline(always)]
pub(super) fn find_faces<L: Lanes>(cores: &Cores<'_, L>, radii: L, tolerances: &Tolerances) -> Option<Faces<L>> {
    let Cores { table, ids, at, turn, center } = *cores;
    let (own, _) = vertex::<L>(table, &Held::new::<L>(&ids[0], at), 2);
    let (other, _) = vertex::<L>(table, &Held::new::<L>(&ids[1], at), 2);
    let offsets = [center, -turn.unrotate(center)];
    let gaps = [gaps([own, other], offsets[0], turn), gaps([other, own], offsets[1], turn)];
    let [near, flip] = judge([gaps[0].x.max(gaps[0].y), gaps[1].x.max(gaps[1].y)], radii, tolerances)?;

    let first = Rectangle { center: Vec2::zero(), turn: Rotation { cos: L::one(), sin: L::zero() }, half: own };
    let second = Rectangle { center, turn, half: other };
    let gap = Vec2::select(flip, gaps[1], gaps[0]);
    let reference =
        Rectangle::select(flip, second, first).face(gap.x.gt(gap.y), Vec2::select(flip, offsets[1], offsets[0]));
    let visitor = Rectangle::select(flip, first, second);
    let against = visitor.turn.unrotate(-reference.normal);
    let incident = visitor.face(against.x.abs().gt(against.y.abs()), against);
    Some(Faces { near, second: flip, reference, incident, of_link: [Edge::none(); 2] })
}
