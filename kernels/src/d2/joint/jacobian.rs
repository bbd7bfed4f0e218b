//! One row of a joint's Jacobian.

use super::ends::Pair;
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

/// One row of a Jacobian, or an impulse on both bodies. Each pair is for A, which counts as negative, and for B.
#[derive(Clone, Copy)]
pub(super) struct JacobianRow<L> {
    pub linear: [Vec2<L>; 2],
    pub angular: [L; 2],
    /// Whether its parts along x and along y can be other than zero. The compiler may not drop a product with zero, which
    /// has a sign, but it knows these flags and drops what they rule out. That is nearly half of a hinge's arithmetic.
    pub moves: [bool; 2],
}

impl<L: Lanes> JacobianRow<L> {
    #[inline(always)]
    pub fn new(linear: [Vec2<L>; 2], angular: [L; 2]) -> Self {
        Self { linear, angular, moves: [true; 2] }
    }

    /// One that has only angular parts.
    #[inline(always)]
    pub fn angular(angular: [L; 2]) -> Self {
        Self { linear: [Vec2::zero(); 2], angular, moves: [false; 2] }
    }

    /// The angle of B less `ratio` times that of A.
    #[inline(always)]
    pub fn turn(ratio: L) -> Self {
        Self::angular([ratio, L::one()])
    }

    #[inline(always)]
    pub fn times(self, factor: L) -> Self {
        let Self { linear: [a, b], angular, moves } = self;
        Self { linear: [a * factor, b * factor], angular: [angular[0] * factor, angular[1] * factor], moves }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        let (x, y) = ([self.moves[0], other.moves[0]], [self.moves[1], other.moves[1]]);
        let ([a, b], [c, d]) = (self.linear, other.linear);
        let linear = [Vec2::new(sum(x, a.x, c.x), sum(y, a.y, c.y)), Vec2::new(sum(x, b.x, d.x), sum(y, b.y, d.y))];
        let angular = [self.angular[0] + other.angular[0], self.angular[1] + other.angular[1]];
        Self { linear, angular, moves: [x[0] | x[1], y[0] | y[1]] }
    }

    /// How fast this row's coordinate grows.
    #[inline(always)]
    pub fn speed(&self, pair: &Pair<L>) -> L {
        let ([a, b], moves) = (pair.velocity, self.moves);
        let linear = dot(moves, self.linear[1], b.linear) - dot(moves, self.linear[0], a.linear);
        sum([moves[0] | moves[1], true], linear, self.angular[1] * b.angular - self.angular[0] * a.angular)
    }

    /// The speed that a unit impulse along this row gives `other`.
    #[inline(always)]
    pub fn response(&self, other: &Self, pair: &Pair<L>) -> L {
        let (mass, inertia) = (pair.inverse_mass, pair.inverse_inertia);
        let both = [self.moves[0] & other.moves[0], self.moves[1] & other.moves[1]];
        let linear = dot(both, self.linear[0].scale(mass[0]), other.linear[0])
            + dot(both, self.linear[1].scale(mass[1]), other.linear[1]);
        let angular = self.angular[0] * inertia[0] * other.angular[0] + self.angular[1] * inertia[1] * other.angular[1];
        sum([both[0] | both[1], true], linear, angular)
    }

    /// Gives it to the bodies as an impulse.
    #[inline(always)]
    pub fn apply_to(&self, pair: &mut Pair<L>) {
        let before = pair.velocity;
        pair.apply(self.linear, self.angular);
        if !(self.moves[0] | self.moves[1]) {
            (pair.velocity[0].linear, pair.velocity[1].linear) = (before[0].linear, before[1].linear);
        }
    }
}

/// The sum of those of two terms that `count`.
#[inline(always)]
fn sum<L: Lanes>(count: [bool; 2], one: L, other: L) -> L {
    match count {
        [true, true] => one + other,
        [true, false] => one,
        [false, true] => other,
        [false, false] => L::zero(),
    }
}

#[inline(always)]
fn dot<L: Lanes>(axes: [bool; 2], one: Vec2<L>, other: Vec2<L>) -> L {
    sum(axes, one.x * other.x, one.y * other.y)
}
