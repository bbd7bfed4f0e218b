//! What a bundle keeps of a contact during a step.

#![allow(unsafe_code, reason = "says that structs of lanes are plain data")]

use bytemuck::{Pod, Zeroable};

use super::members::{Twist, plain};
use super::touch_solve::Coupling;
use crate::d2::body::Motion;
use crate::d2::math::Vec2;
use crate::lanes::{Index, Lanes, Mask};
use crate::view::ViewMut;

plain! {
    /// A contact between a link and another body. Its triples are for its two points and for friction.
    Touch {
        /// The bytes of this are the other bodies' [rows](Self::rows).
        others: L,
        /// One for each point that it has, and else zero.
        presence: [L; 2],
        /// One if the link is the incident body, and else minus one.
        sign: L,
        /// One for a corner, and one if the other body may move. Else zero.
        corner: L,
        moves: L,
        /// The other body's, or zero if that is a link too.
        inverse_mass: L,
        inverse_inertia: L,
        friction: L,
        conveyor_speed: L,
        /// The manifold at the start of the step in the world's axes, and the way from the reference body to the incident one.
        first_normal: Vec2<L>,
        first_points: [Vec2<L>; 2],
        offset: L,
        radius: L,
        between: Vec2<L>,

        /// Towards the link.
        normal: Vec2<L>,
        /// r × n or r × t, from the link's hinge and from the other body's centre of mass.
        arms: [[L; 3]; 2],
        coupling: Coupling<L>,
        gaps: [L; 2],
        /// Along the plane's normal: from the incident centre of mass to each point, and to that centre from the other.
        heights: [L; 3],
        /// How much faster each gap will grow in this substep than its Jacobian says, because the bodies turn.
        bends: [L; 2],
        aims: [L; 3],
        impulses: [L; 3],
        /// Those with which the substep before ended, and those that are put aside during a solve.
        earlier: [L; 3],
        saved: [L; 3],
        /// The normal and the friction impulse of the substeps so far.
        totals: [L; 2],
        /// The part of the other body's velocity that it has given it in this substep.
        kick: Twist<L>,
    }
}

/// The rows of one vector.
pub(super) struct Rows<'a>(&'a [u32]);

impl Index for Rows<'_> {
    #[inline(always)]
    fn offset(&self, slot: usize, stride: usize) -> usize {
        // SAFETY: the pointer comes from a reference. The read is volatile as that of `Ids` is.
        unsafe { std::ptr::read_volatile(&self.0[slot]) as usize * stride }
    }
}

impl<L: Lanes> Touch<L> {
    /// The other bodies' rows. Where there is no contact, the link's own.
    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        Rows(bytemuck::cast_slice(std::slice::from_ref(&self.others)))
    }

    /// The other body's item of a `column`, or zero if that body cannot move.
    #[inline(always)]
    pub fn other(&self, column: ViewMut<'_, Motion>) -> Twist<L> {
        let moves = self.moves.gt(L::zero());
        if !moves.any() {
            return Twist::zeroed();
        }
        let [x, y, angular, _] = column.gather::<L>(&self.rows(), 0);
        Twist { linear: Vec2::new(x.only(moves), y.only(moves)), angular: angular.only(moves) }
    }

    /// Adds to that item, if the body is dynamic.
    #[inline(always)]
    pub fn add_to_other(&self, column: ViewMut<'_, Motion>, mask: L::Mask, change: Twist<L>) {
        let mask = mask & self.is_loose();
        if mask.any() {
            let quad = column.gather::<L>(&self.rows(), 0);
            column.scatter_where(mask, &self.rows(), 0, (Twist::new(quad) + change).quad(quad[3]));
        }
    }

    /// Whether the other body is dynamic, and no link.
    #[inline(always)]
    pub fn is_loose(&self) -> L::Mask {
        self.inverse_mass.gt(L::zero())
    }

    /// How fast each point opens and the link slides, given the velocities of the link at its hinge and of the other body.
    #[inline(always)]
    pub fn speeds(&self, own: Twist<L>, other: Twist<L>) -> [L; 3] {
        let (apart, [arms, others]) = (own.linear - other.linear, &self.arms);
        let opening = self.normal.dot(apart);
        [
            opening + (arms[0] * own.angular - others[0] * other.angular),
            opening + (arms[1] * own.angular - others[1] * other.angular),
            self.normal.cross(apart) + (arms[2] * own.angular - others[2] * other.angular),
        ]
    }

    /// What some impulses of its rows come to on the link, about its hinge, and on the other body, about its centre of mass.
    #[inline(always)]
    pub fn combine(&self, [one, two, rub]: [L; 3]) -> [Twist<L>; 2] {
        let (linear, [arms, others]) = (self.normal * (one + two) + self.normal.perp() * rub, &self.arms);
        [
            Twist { linear, angular: arms[0] * one + arms[1] * two + arms[2] * rub },
            Twist { linear: -linear, angular: -(others[0] * one + others[1] * two + others[2] * rub) },
        ]
    }

    /// The velocity that an `impulse` gives the other body, if that is loose.
    #[inline(always)]
    pub fn answer(&self, impulse: Twist<L>) -> Twist<L> {
        Twist { linear: impulse.linear * self.inverse_mass, angular: impulse.angular * self.inverse_inertia }
    }
}
