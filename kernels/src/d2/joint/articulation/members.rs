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
pub(super) use plain;

plain! {
    /// A velocity, a displacement or an impulse.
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

    /// A symmetric 3×3 matrix between the twists at a point and the impulses there: an inertia, or the inverse of one.
    Tensor {
        linear: Symmetric<L>,
        mixed: Vec2<L>,
        angular: L,
    }

    /// What goes for a tree as a whole.
    Whole {
        /// The speed by which a fixed leaf yields to a unit of impulse, and that by which a contact does.
        softness: L,
        touch_softness: L,
        /// Neither yields at all to a steady impulse of less than this.
        firm: L,
        /// Its length, which turns an angle into a distance.
        lever: L,
        /// How many live hinges it has, and how many contacts.
        hinges: L,
        touches: L,
        /// So little energy is not worth another solve.
        trifle: L,
        /// The widest gap that a hinge will have at the end of this substep.
        gap: L,
        /// The deepest overlap, as last measured and at the start of the step.
        depth: L,
        first_depth: L,
        /// One if its drives and its contacts have once found no answer together in this step, and else zero.
        deadlock: L,
        /// One while its contacts have no friction for that reason, and else zero.
        slip: L,
        /// The most by which the last walk has changed a contact's speed.
        unrest: L,
        /// The greatest speed that a loop has lacked along an [idle](super::loops) axis in the last solve.
        unmet: L,
        /// One if this solve is to make that up by a great impulse, and else zero.
        forcing: L,
        /// The sum of the sizes of the impulses in the substep before.
        load: L,
        /// Above zero if an arm, an inertia or the hold of a drive has changed since the factors were found.
        staleness: L,
        /// The root's answer to an impulse.
        response: Tensor<L>,
    }

    /// A body, and its hinge. The hinge's vectors point from the parent to the body, and its impulses act on the body.
    Link {
        inverse_mass: L,
        /// As the solver takes it, and as it is.
        inverse_inertia: L,
        own_inverse_inertia: L,
        /// Very great for what cannot move, or cannot turn. A dead link has no mass.
        mass: L,
        inertia: L,
        velocity: Twist<L>,
        /// Its displacement in this step so far.
        shift: Twist<L>,
        /// The cosine and the sine of the angle through which it will have turned at the end of this substep.
        turn: Vec2<L>,
        /// The spin at which this substep is expected to turn it.
        pace: L,
        /// The part of its velocity that the tree has given it in this substep.
        kick: Twist<L>,

        /// One, or zero if the hinge is dead.
        presence: L,
        /// To the hinge from the parent's centre of mass, and from the body's: now, and at the start of the step.
        arms: [Vec2<L>; 2],
        first_arms: [Vec2<L>; 2],
        /// Between those centres, at the start of the step.
        between: Vec2<L>,
        /// Between the anchors, as last measured.
        error: Vec2<L>,
        /// The error that the push is to leave.
        goal: Vec2<L>,
        /// The speed at which the anchors are to part.
        aim: Vec2<L>,
        impulse: Vec2<L>,
        /// The impulse with which the substep before ended.
        earlier: Vec2<L>,

        /// The [factors](super::algebra): the inertia at the hinge of the body with all its descendants; one if a drive holds the
        /// hinge, and else zero; and if none does, the spin that a unit of torque gives it, and that which a unit of speed takes.
        articulated: Tensor<L>,
        hold: L,
        give: L,
        lean: Vec2<L>,
        /// The change of its velocity at the hinge, and of the hinge's impulse: first as if the parent were still, and then in full.
        gain: Twist<L>,
        change: Twist<L>,
        /// What a pass towards the root has brought it so far: an impulse, and the inertia that a tension needs. Else zero.
        given: Twist<L>,
        needed: L,
    }

    /// The motor and the limits of a hinge. Its angles are those of the body from its parent.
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
        /// The one of those that it has while it is held.
        aim: L,
        /// Of the motor and the limits together, and that with which the substep before ended.
        impulse: L,
        earlier: L,
    }

    /// How a link moves under its contacts, at its hinge.
    Mobility {
        /// The velocity that an impulse gives it, as a part of its tree.
        response: Tensor<L>,
        /// What it has gained in this solve, when the walk was last there.
        gain: Twist<L>,
    }
}

impl<L: Lanes> Whole<L> {
    /// Whether the lanes have 64 bits. Only then can there be any softness.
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

    /// The same motion, at a point that is `arm` from this one.
    #[inline(always)]
    pub fn moved(self, arm: Vec2<L>) -> Self {
        Self { linear: self.at(arm), angular: self.angular }
    }

    /// The same impulse, about a point from which this one is at `arm`.
    #[inline(always)]
    pub fn levered(self, arm: Vec2<L>) -> Self {
        Self { linear: self.linear, angular: self.angular + arm.cross(self.linear) }
    }

    /// The work of an impulse along a velocity.
    #[inline(always)]
    pub fn dot(self, other: Self) -> L {
        self.linear.dot(other.linear) + self.angular * other.angular
    }

    /// Returns it, and leaves zero.
    #[inline(always)]
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::zeroed())
    }

    /// As a column holds it. A dead link can change the sign of a zero, which must not show, so all are made positive.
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

impl<L: Lanes> Link<L> {
    /// Takes a change of velocity at its hinge.
    #[inline(always)]
    pub fn take(&mut self, mut gain: Twist<L>) {
        gain.linear = Vec2::select(self.is_dynamic(), gain.at(-self.arms[1]), Vec2::zero());
        gain.angular = gain.angular.only(self.inverse_inertia.gt(L::zero()));
        (self.velocity, self.kick) = (self.velocity + gain, self.kick + gain);
    }

    /// Adds to its spin, on the tree's account.
    #[inline(always)]
    pub fn spin_up(&mut self, change: L) {
        (self.velocity.angular, self.kick.angular) = (self.velocity.angular + change, self.kick.angular + change);
    }

    /// From its parent's hinge to its own.
    #[inline(always)]
    pub fn span(&self, parent: &Self) -> Vec2<L> {
        self.arms[0] - parent.arms[1]
    }

    /// Notes its turn once it has gone on for `time`.
    #[inline(always)]
    pub fn foresee(&mut self, time: L) {
        let Rotation { cos, sin } = Rotation::from_angle(self.shift.angular + self.velocity.angular * time);
        self.turn = Vec2::new(cos, sin);
    }

    #[inline(always)]
    pub fn rotation(&self) -> Rotation<L> {
        Rotation { cos: self.turn.x, sin: self.turn.y }
    }

    /// Its arms, once it and its parent have made the turns that were foreseen.
    #[inline(always)]
    pub fn next_arms(&self, parent: &Self) -> [Vec2<L>; 2] {
        [parent.rotation().rotate(self.first_arms[0]), self.rotation().rotate(self.first_arms[1])]
    }

    /// Measures its hinge then, which is after `time`.
    #[inline(always)]
    pub fn measure(&mut self, parent: &Self, time: L) {
        let arms = self.next_arms(parent);
        let moved = self.shift.plus(self.velocity, time).linear - parent.shift.plus(parent.velocity, time).linear;
        self.error = ((self.between + (arms[1] - arms[0])) + moved) * self.presence;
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
