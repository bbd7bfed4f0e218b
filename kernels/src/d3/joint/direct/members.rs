//! What a tree keeps of its bodies and its joints during a step.

use crate::d3::body::{Bodies, Motions};
use crate::d3::joint::factor::Triangular;
use crate::d3::joint::rows::{Axle, Pivot};
use crate::d3::lanewise::lanewise;
use crate::d3::math::{Mat3, Quat, Sym3, Twist, Vec3, settle};
use crate::lanes::{Ids, Lanes, Mask};

lanewise! {
    /// A body of a tree.
    pub(super) struct Node<L> {
        /// Its inverse mass by axis, its inverse inertia, and its inverse mass whatever its locks.
        pub mobility: Vec3<L>,
        pub own_inertia: Sym3<L>,
        pub inverse_mass: L,
        /// The share of that inverse inertia with which it answers its joints.
        pub agility: L,
        /// How many times its own inertia would let a substep follow the tension in its joints, per second of that substep.
        pub needed: L,
        /// By columns, how it answers an impulse, with the joints that have been eliminated so far.
        pub response: [Twist<L>; 6],
        /// Its velocity before this half is solved.
        pub start: Twist<L>,
        /// And while it is.
        pub velocity: Twist<L>,
        /// The impulse on it from the joints that have been solved so far.
        pub load: Twist<L>,
        /// What the tree has done to its velocity in this substep.
        pub kick: Twist<L>,
        /// The move that [mending](super::mending) is trying.
        pub trial: Twist<L>,
    }

    /// A joint of a tree. A ball uses the first three of each six.
    pub(super) struct Link<L> {
        pub pivot: Pivot<L>,
        /// Of a general joint, only the axes.
        pub axle: Axle<L>,
        pub matrix: Triangular<L, 6, 21>,
        /// For each row, the velocity that a unit impulse gives the parent.
        pub gains: [Twist<L>; 6],
        /// How far each row is from where it may be, and the sizes of the first three and the last three a substep ago.
        pub errors: [L; 6],
        pub former_errors: [L; 2],
        /// The speed that each row is to have.
        pub targets: [L; 6],
        /// Those of this substep before this half, and what this half adds.
        pub impulses: [L; 6],
        pub change: [L; 6],
        /// One if a row is to have its target speed, and zero if it is to have the impulse `given`.
        pub is_held: [L; 6],
        pub given: [L; 6],
        /// One if a limit stopped it in the last push.
        pub is_stopped: [L; 6],
        /// How much a row yields because it is a spring.
        pub softness: [L; 6],
        /// Of the first three rows of a general joint.
        pub directions: Mat3<L>,
    }

    /// What a whole tree has.
    pub(super) struct Whole<L> {
        /// How much a row yields, along an axis and about one.
        pub compliance: [L; 2],
        /// The mean reach of its dynamic bodies.
        pub reach: L,
        /// How many of its joints are to static or kinematic bodies. Two make a loop through those.
        pub anchorages: L,
        /// The energy that relaxing has taken out, less what pushing has given.
        pub allowance: L,
        /// The part of that which is from this step.
        pub lost: L,
        /// One until a contact, a motor or a limit has acted on it in this step.
        pub is_free: L,
        /// One if the factors of the rows that close loops are up to date.
        pub is_bordered: L,
    }
}

impl<L: Lanes> Node<L> {
    /// The inverse inertia with which it answers its joints.
    #[inline(always)]
    pub fn inertia(&self) -> Sym3<L> {
        self.own_inertia * self.agility
    }

    /// Moves its body in some `lanes`, and gives it no speed.
    #[inline(always)]
    pub fn shift(&self, bodies: &Bodies<'_>, (rows, at): (&Ids, usize), by: Twist<L>, lanes: L::Mask) {
        let lanes = lanes & self.inverse_mass.gt(L::zero());
        if lanes.any() {
            let mut displacement = Motions::<L>::gather(bodies.displacements.read(), rows, at);
            displacement.twist =
                displacement.twist + Twist { linear: by.linear.settled(), angular: by.angular.settled() };
            bodies.displacements.scatter_fields_where(lanes, 0, rows, at, displacement.quads());
            // To first order, and back to unit length.
            let Quat { v, w } =
                Quat { v: by.angular * L::splat(0.5), w: L::one() } * bodies.turned.gather(rows, at).into();
            let unit = L::one() / (v.square() + w * w).sqrt();
            bodies.turned.scatter_fields_where(lanes, 0, rows, at, [(v * unit).settled().quad(settle(w * unit))]);
        }
    }

    /// The velocity that an impulse gives the body alone.
    #[inline(always)]
    pub fn answer(&self, load: Twist<L>) -> Twist<L> {
        Twist { linear: load.linear.scale(self.mobility), angular: self.own_inertia.apply(load.angular) * self.agility }
    }
}

impl<L: Lanes> Link<L> {
    /// The impulses with their change.
    #[inline(always)]
    pub fn totals(&self) -> [L; 6] {
        let mut totals = self.impulses;
        for row in 0..6 {
            totals[row] = totals[row] + self.change[row];
        }
        totals
    }

    /// Adds a `share` of the change to the impulses, and forgets it.
    #[inline(always)]
    pub fn commit(&mut self, share: L) {
        for row in 0..6 {
            (self.impulses[row], self.change[row]) = (self.impulses[row] + self.change[row] * share, L::zero());
        }
    }
}
