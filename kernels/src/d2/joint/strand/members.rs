//! What a bundle keeps of its bodies and hinges during a step.

#![allow(unsafe_code, reason = "says that structs of lanes are plain data")]

use bytemuck::{Pod, Zeroable};

use super::Place;
use crate::d2::body::Bodies;
use crate::d2::math::{Rotation, Vec2};
use crate::lanes::Lanes;

/// Declares a struct that has nothing but lanes in it, and so can be kept in scratch.
macro_rules! plain {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[repr(C)]
        pub(super) struct $name<L> { $($(#[$field_doc])* pub $field: $type,)+ }

        // SAFETY: it is made of `L` alone, which is plain data.
        unsafe impl<L: Pod> Zeroable for $name<L> {}
        // SAFETY: as above, and fields of one alignment leave no padding.
        unsafe impl<L: Pod> Pod for $name<L> {}
    )+};
}

plain! {
    /// A velocity, or a displacement.
    Twist {
        linear: Vec2<L>,
        angular: L,
    }

    /// A symmetric 2×2 matrix.
    Symmetric {
        xx: L,
        xy: L,
        yy: L,
    }

    /// A symmetric 3×3 matrix, between the impulses at a point and the twists there.
    Response {
        linear: Symmetric<L>,
        mixed: Vec2<L>,
        angular: L,
    }

    /// What goes for a strand as a whole.
    Whole {
        /// The speed by which each hinge yields to a unit of impulse. Zero unless both ends are fixed.
        softness: L,
        /// A hinge does not yield at all to a steady impulse of less than this.
        firm: L,
        /// If it has drives, its length, which turns an angle into a distance, and their softness.
        lever: L,
        drive_softness: L,
        /// If it has drives, how many live hinges it has.
        hinges: L,
        /// So little energy is not worth another solve.
        trifle: L,
        /// The widest gap that a hinge will have at the end of this substep.
        gap: L,
        /// The sum of the sizes of the impulses, in this substep and in the one before.
        loads: [L; 2],
        /// Above zero if an arm, an inertia or the hold of a drive has changed since the factors were found.
        staleness: L,
    }

    /// A body.
    Node {
        inverse_mass: L,
        /// As the solver takes it, and as it is.
        inverse_inertia: L,
        own_inverse_inertia: L,
        /// Zero if it cannot turn.
        inertia: L,
        velocity: Twist<L>,
        /// From its centre of mass to the hinge before it, and to the one after it.
        arms: [Vec2<L>; 2],
        /// The same at the start of the step, and at the end of this substep.
        first_arms: [Vec2<L>; 2],
        next_arms: [Vec2<L>; 2],
        /// Its displacement in this step so far.
        shift: Twist<L>,
        /// The spin at which this substep is expected to turn it.
        pace: L,
        /// The part of its velocity that the hinges have given it in this substep.
        kick: Twist<L>,
    }

    /// A hinge. Its vectors point from the earlier body to the later, and its impulses act on the later.
    Hinge {
        /// One, or zero if it is dead.
        presence: L,
        /// Between their centres of mass, at the start of the step.
        between: Vec2<L>,
        /// Between its anchors, as last measured.
        error: Vec2<L>,
        /// The error that the push is to leave.
        goal: Vec2<L>,
        /// The speed at which the push is to part the anchors.
        aim: Vec2<L>,
        impulse: Vec2<L>,
        /// The impulse with which the substep before ended.
        earlier: Vec2<L>,
        /// The [factors](super::algebra): the inverse of its pivot, and that times its coupling with the next hinge, by row.
        inverse: Symmetric<L>,
        coupling: [Vec2<L>; 2],
        /// Its part of the solution, if the hinges after it had none.
        alone: Vec2<L>,
    }

    /// The motor and the limits of a hinge. Its angles are those of the later body from the earlier.
    Drive {
        /// Its angle at the start of the step, and its [winding](crate::d2::joint::Winding) then.
        first_angle: L,
        winding: [L; 2],
        limits: [L; 2],
        motor_speed: L,
        /// The motor's greatest impulse.
        strength: L,
        /// In this half of the substep, the least speed that the limits allow, the motor's, and the greatest.
        speeds: [L; 3],
        /// One if it is held to its `aim`, which is one of those, and zero if its impulse is given.
        hold: L,
        aim: L,
        /// Of the motor and the limits together, and that with which the substep before ended.
        impulse: L,
        earlier: L,
        /// The inverse of the pivot of the hinge's three rows, and their part of the solution: first as if the hinges after it had
        /// none, and then in full.
        inverse: Response<L>,
        alone: Twist<L>,
    }
}

impl<L: Lanes> Whole<L> {
    /// Whether the lanes have 64 bits. Only then can there be any softness, or drives.
    pub const IS_PRECISE: bool = L::WHOLE > f32::WHOLE;
}

impl<L: Lanes> Twist<L> {
    #[inline(always)]
    pub fn new([x, y, angular, _]: [L; 4]) -> Self {
        Self { linear: Vec2 { x, y }, angular }
    }

    /// This plus `other` times a `factor`.
    #[inline(always)]
    pub fn plus(self, other: Self, factor: L) -> Self {
        Self { linear: self.linear + other.linear * factor, angular: self.angular + other.angular * factor }
    }

    /// The velocity of the point at `arm`.
    #[inline(always)]
    pub fn at(self, arm: Vec2<L>) -> Vec2<L> {
        Vec2::new(self.linear.x - self.angular * arm.y, self.linear.y + self.angular * arm.x)
    }

    /// As a column holds it. A dead hinge can change the sign of a zero, which must not show, so all are made positive.
    #[inline(always)]
    pub fn quad(self, last: L) -> [L; 4] {
        [self.linear.x + L::zero(), self.linear.y + L::zero(), self.angular + L::zero(), last]
    }
}

impl<L: Lanes> std::ops::Add for Twist<L> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { linear: self.linear + other.linear, angular: self.angular + other.angular }
    }
}

impl<L: Lanes> std::ops::Sub for Twist<L> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { linear: self.linear - other.linear, angular: self.angular - other.angular }
    }
}

impl<L: Lanes> Node<L> {
    /// The velocity that it gains from these impulses of the hinge before it and of the one after it.
    #[inline(always)]
    pub fn answer(&self, [before, after]: [Vec2<L>; 2]) -> Twist<L> {
        let torque = self.arms[0].cross(before) - self.arms[1].cross(after);
        Twist { linear: (before - after) * self.inverse_mass, angular: torque * self.inverse_inertia }
    }

    /// Adds to its spin, on the hinges' account.
    #[inline(always)]
    pub fn spin_up(&mut self, change: L) {
        (self.velocity.angular, self.kick.angular) = (self.velocity.angular + change, self.kick.angular + change);
    }

    /// Notes its arms once it has made a `shift`, and returns how far that has moved its centre.
    #[inline(always)]
    pub fn foresee(&mut self, shift: Twist<L>) -> Vec2<L> {
        let rotation = Rotation::from_angle(shift.angular);
        self.next_arms = [rotation.rotate(self.first_arms[0]), rotation.rotate(self.first_arms[1])];
        shift.linear
    }

    /// Takes its velocity as the sweeps have left it.
    #[inline(always)]
    pub fn read(&mut self, bodies: &Bodies<'_>, place: &Place) {
        self.velocity = Twist::new(bodies.velocities.gather(&place.rows, 0));
    }

    /// Gives it back to them.
    #[inline(always)]
    pub fn write(&self, bodies: &Bodies<'_>, place: &Place) {
        bodies.velocities.scatter_where(self.is_dynamic(), &place.rows, 0, self.velocity.quad(self.inverse_mass));
    }

    #[inline(always)]
    pub fn is_dynamic(&self) -> L::Mask {
        self.inverse_mass.gt(L::zero())
    }
}

impl<L: Lanes> Hinge<L> {
    /// Measures it between the `next_arms` of its nodes, whose centres have made these `moves`.
    #[inline(always)]
    pub fn measure(&mut self, nodes: [&Node<L>; 2], moves: [Vec2<L>; 2]) {
        let error = (self.between + (nodes[1].next_arms[0] - nodes[0].next_arms[1])) + (moves[1] - moves[0]);
        self.error = error * self.presence;
    }
}

/// The greater size of a vector's two components.
#[inline(always)]
pub(super) fn size<L: Lanes>(vector: Vec2<L>) -> L {
    vector.x.abs().max(vector.y.abs())
}

/// A vector with each component kept within `most` of zero.
#[inline(always)]
pub(super) fn within<L: Lanes>(vector: Vec2<L>, most: L) -> Vec2<L> {
    Vec2::new(vector.x.clamp(-most, most), vector.y.clamp(-most, most))
}
