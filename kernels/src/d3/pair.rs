//! The two bodies of a constraint, while a sweep works on them.

use super::body::{Bodies, Motions};
use super::math::{Sym3, Twist, Vec3};
use crate::lanes::{BodyRows, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Pair<L> {
    pub motion: [Motions<L>; 2],
    /// The inverse mass, by axis.
    pub mobility: [Vec3<L>; 2],
    /// Whether A is known to be static or kinematic in every lane.
    pub is_anchored: bool,
}

impl<L: Lanes> Pair<L> {
    #[inline(always)]
    pub fn gather(bodies: &Bodies<'_>, rows: &[BodyRows; 2], at: usize) -> Self {
        let column = bodies.velocities.read();
        let motion @ [a, b] = [Motions::gather(column, &rows[0], at), Motions::gather(column, &rows[1], at)];
        Self { motion, mobility: [a.mobility(), b.mobility()], is_anchored: false }
    }

    #[inline(always)]
    pub fn velocities(&self) -> [Twist<L>; 2] {
        [self.motion[0].twist, self.motion[1].twist]
    }

    /// Gives B the linear `impulse` and the second of the `moments`, and takes `impulse` and the first from A.
    #[inline(always)]
    pub fn apply(&mut self, inertia: &[Sym3<L>; 2], impulse: Vec3<L>, moments: [Vec3<L>; 2]) {
        let [a, b] = &mut self.motion;
        if !self.is_anchored {
            a.twist =
                a.twist - Twist { linear: impulse.scale(self.mobility[0]), angular: inertia[0].apply(moments[0]) };
        }
        b.twist = b.twist + Twist { linear: impulse.scale(self.mobility[1]), angular: inertia[1].apply(moments[1]) };
    }
}

/// How B's end of `arms` moves and turns against A's.
#[inline(always)]
pub(super) fn relative<L: Lanes>([a, b]: &[Twist<L>; 2], arms: &[Vec3<L>; 2]) -> Twist<L> {
    Twist { linear: b.at(arms[1]) - a.at(arms[0]), angular: b.angular - a.angular }
}

/// The moment about each centre of mass of a `wrench` that acts at the ends of `arms`.
#[inline(always)]
pub(super) fn moments<L: Lanes>(wrench: Twist<L>, arms: &[Vec3<L>; 2]) -> [Vec3<L>; 2] {
    [arms[0].cross(wrench.linear) + wrench.angular, arms[1].cross(wrench.linear) + wrench.angular]
}
