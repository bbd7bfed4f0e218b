//! The geometry of a joint's rows, which both solvers work from.
//!
//! The first three rows of a ball or a hinge are along the world's axes. A hinge's others are about those of its frame on A.

use std::f32::consts::TAU;

use super::{ANCHORS, DRIVE, FORCE, FRAMES, Joint, TORQUE};
use crate::d3::body::{Bodies, gather_linear};
use crate::d3::lanewise::lanewise;
use crate::d3::math::{Mat3, Quat, Twist, Vec3, settle};
use crate::d3::pair::relative;
use crate::lanes::{Ids, Index, Lanes, Quad};
use crate::trig::{atan2, round};
use crate::view::{View, ViewMut};

/// The row of a hinge's motor and limits.
pub(super) const AXIAL: usize = 5;
/// What is added to a row's response, as a share of it, so that a row which locks already hold can be factored.
pub(super) const COMPLIANCE: f32 = 1e-6;
/// A force beyond this is the solver's divergence, and is forgotten.
const RUNAWAY: f32 = 1e30;

lanewise! {
    /// Two anchors.
    pub(super) struct Pivot<L> {
        /// From each centre of mass to its anchor, in the world's axes.
        pub arms: [Vec3<L>; 2],
        /// From A's anchor to B's.
        pub error: Vec3<L>,
        /// The arms in the bodies' frames.
        own_arms: [Vec3<L>; 2],
        /// From A's centre of mass to B's at the start of the step.
        between: Vec3<L>,
    }

    /// Two axes.
    pub(super) struct Axle<L> {
        /// The joint's frame on A, in the world.
        pub axes: Mat3<L>,
        /// How far B's axis is tipped from A's, about the first two of those.
        pub swing: [L; 2],
        pub angle: L,
        pub motor_speed: L,
        pub motor_torque: L,
        pub limits: [L; 2],
        frames: [Quat<L>; 2],
    }
}

/// Where both bodies are after the substeps so far.
pub(super) struct Placement<L> {
    pub rotations: [Quat<L>; 2],
    /// How far B has moved against A.
    pub moved: Vec3<L>,
}

impl<L: Lanes> Placement<L> {
    #[inline(always)]
    pub fn gather(bodies: &Bodies<'_>, [a, b]: [&impl Index; 2], at: usize) -> Self {
        let column = bodies.displacements.read();
        Self {
            rotations: [bodies.turned.gather(a, at).into(), bodies.turned.gather(b, at).into()],
            moved: gather_linear::<L>(column, b, at) - gather_linear(column, a, at),
        }
    }
}

impl<L: Lanes> Pivot<L> {
    /// Returns what the direct solver keeps beside each anchor.
    #[inline(always)]
    pub fn load<I: Index>(
        &mut self,
        bodies: &Bodies<'_>,
        rows: [&I; 2],
        (joints, ids): (View<'_, Joint>, &Ids),
        at: usize,
    ) -> [L; 2] {
        let mut beside = [L::zero(); 2];
        for (side, rows) in rows.into_iter().enumerate() {
            let (anchor, last) = Vec3::split(joints.gather_field(ANCHORS + side * size_of::<Quad>(), ids, at));
            (self.own_arms[side], beside[side]) = (anchor - bodies.poses().extent(rows, at).0, last);
        }
        self.between = bodies.centers.read().offsets(Some(rows[0]), rows[1], at).into();
        beside
    }

    #[inline(always)]
    pub fn measure(&mut self, Placement { rotations: [a, b], moved }: &Placement<L>) {
        self.arms = [a.rotate(self.own_arms[0]), b.rotate(self.own_arms[1])];
        self.error = (self.between + (self.arms[1] - self.arms[0])) + *moved;
    }
}

impl<L: Lanes> Axle<L> {
    #[inline(always)]
    pub fn load(&mut self, joints: View<'_, Joint>, ids: &Ids, at: usize) {
        self.frames = [
            joints.gather_field(FRAMES, ids, at).into(),
            joints.gather_field(FRAMES + size_of::<Quad>(), ids, at).into(),
        ];
        [self.motor_speed, self.motor_torque, self.limits[0], self.limits[1]] = joints.gather_field(DRIVE, ids, at);
        self.angle = joints.gather_field(TORQUE, ids, at)[3];
    }

    #[inline(always)]
    pub fn measure(&mut self, Placement { rotations: [a, b], .. }: &Placement<L>) {
        let frame = *a * self.frames[0];
        let Quat { v, w } = frame.inverse() * (*b * self.frames[1]);
        self.axes = frame.axes();
        // The turn is a swing after a twist about z. The sines of the swing's halves, doubled, never fall as it grows.
        let per_cos = L::splat(2.0) / (w * w + v.z * v.z).max(L::splat(1e-12)).sqrt();
        self.swing = [(w * v.x - v.z * v.y) * per_cos, (w * v.y + v.z * v.x) * per_cos];
        self.angle = twist(Quat { v, w }, self.angle);
    }

    /// A limit that has been passed is come back to at this `rate`.
    #[inline(always)]
    pub fn travel(&self, h: f32, rate: L) -> Travel<L> {
        allowed_speeds(self.limits, [self.limits[0] - self.angle, self.limits[1] - self.angle], h, rate)
    }
}

/// The angle of a turn about z, with as many whole turns as bring it nearest to the `last`.
#[inline(always)]
pub(super) fn twist<L: Lanes>(Quat { v, w }: Quat<L>, last: L) -> L {
    let angle = atan2(v.z, L::select(v.z.abs().gt(L::zero()), w, L::one())) * L::splat(2.0);
    angle + round((last - angle) * L::splat(1.0 / TAU)) * L::splat(TAU)
}

/// What its limits allow a row in a substep.
pub(super) struct Travel<L: Lanes> {
    /// The least and the greatest speed.
    speeds: [L; 2],
    /// Whether it is beyond each limit.
    has_passed: [L::Mask; 2],
}

/// Takes the way from the coordinate to each of its `limits`, and the `rate` at which it comes back if it has passed one.
#[inline(always)]
pub(super) fn allowed_speeds<L: Lanes>(limits: [L; 2], [below, above]: [L; 2], h: f32, rate: L) -> Travel<L> {
    // Where the limits are one, the joint is held from both sides alike.
    let open = L::select(limits[0].lt(limits[1]), L::splat(1.0 / h), rate);
    let has_passed = [below.gt(L::zero()), above.lt(L::zero())];
    Travel {
        speeds: [below * L::select(has_passed[0], rate, open), above * L::select(has_passed[1], rate, open)],
        has_passed,
    }
}

impl<L: Lanes> Travel<L> {
    /// Whether a limit has been passed.
    #[inline(always)]
    pub fn is_pulling(&self) -> L::Mask {
        self.has_passed[0] | self.has_passed[1]
    }

    /// The allowed impulse that is nearest to the `wanted` one, given the row's `mass` and the impulse that would stop it.
    #[inline(always)]
    pub fn bound(&self, wanted: L, stopping: L, mass: L) -> L {
        wanted.clamp(stopping + self.speeds[0] * mass, stopping + self.speeds[1] * mass)
    }

    /// Whether a limit is in the way of that impulse, and the speed that it allows. One that has been passed also holds a row
    /// that is at rest, which nothing else would bring back. Only the limit whose speed is nearer to the row's own counts, so
    /// a row that one has held by mistake is let go, and not flung to the other.
    #[inline(always)]
    pub fn stop(&self, wanted: L, stopping: L, mass: L, speed: L) -> (L::Mask, L) {
        let [least, most] = self.speeds;
        let (low, high, is_lower) = (stopping + least * mass, stopping + most * mass, (speed - least).le(most - speed));
        let is_low = wanted.lt(low) | (wanted.le(low) & self.has_passed[0]);
        let is_high = high.lt(wanted) | (high.le(wanted) & self.has_passed[1]);
        ((is_low & is_lower) | (is_high & !is_lower) | most.le(least), L::select(is_lower, least, most))
    }
}

/// The rows of a joint, as they are now.
#[derive(Clone, Copy)]
pub(super) struct Jacobian<'a, L, const N: usize> {
    pub arms: [Vec3<L>; 2],
    /// Of the first three rows, if it is a general joint.
    pub directions: Option<&'a Mat3<L>>,
    /// Unless it is a ball.
    pub axes: Mat3<L>,
}

impl<L: Lanes, const N: usize> Jacobian<'_, L, N> {
    /// A motion at the anchor, row by row.
    #[inline(always)]
    pub fn rows_of(&self, Twist { linear, angular }: Twist<L>) -> [L; N] {
        let mut rows = [L::zero(); N];
        let along = if let Some(directions) = self.directions { directions.unapply(linear) } else { linear };
        rows[..3].copy_from_slice(&along.array());
        if N > 3 {
            rows[3..].copy_from_slice(&self.axes.unapply(angular).array());
        }
        rows
    }

    /// The speed of each row.
    #[inline(always)]
    pub fn speeds(&self, velocities: &[Twist<L>; 2]) -> [L; N] {
        self.rows_of(relative(velocities, &self.arms))
    }

    /// What one body's motion adds to those, if it is B.
    #[inline(always)]
    pub fn speeds_from(&self, side: usize, motion: Twist<L>) -> [L; N] {
        self.rows_of(Twist { linear: motion.at(self.arms[side]), angular: motion.angular })
    }

    /// The linear impulse that an impulse in each row is.
    #[inline(always)]
    pub fn linear(&self, impulses: [L; N]) -> Vec3<L> {
        let along = Vec3::new(impulses[0], impulses[1], impulses[2]);
        if let Some(directions) = self.directions { directions.apply(along) } else { along }
    }

    /// That, and its moment about each centre of mass.
    #[inline(always)]
    pub fn wrenches(&self, impulses: [L; N]) -> (Vec3<L>, [Vec3<L>; 2]) {
        let linear = self.linear(impulses);
        let moments @ [a, b] = [self.arms[0].cross(linear), self.arms[1].cross(linear)];
        if N == 3 {
            return (linear, moments);
        }
        let torque = self.axes.apply(Vec3::new(impulses[N - 3], impulses[N - 2], impulses[N - 1]));
        (linear, [a + torque, b + torque])
    }
}

/// The first impulses of a step, from the forces of the last.
#[inline(always)]
pub(super) fn warm_impulses<L: Lanes, const N: usize>(
    joints: View<'_, Joint>,
    ids: &Ids,
    seconds: f32,
    at: usize,
) -> [L; N] {
    let mut impulses = [L::zero(); N];
    for (impulses, offset) in impulses.chunks_mut(3).zip([FORCE, TORQUE]) {
        impulses.copy_from_slice(&(Vec3::split(joints.gather_field(offset, ids, at)).0 * L::splat(seconds)).array());
    }
    impulses
}

/// Keeps the impulses of a substep of `h` seconds as forces, and what stands `beside` the force and the torque.
/// Returns whether they were sound.
#[inline(always)]
pub(super) fn store_forces<L: Lanes, const N: usize>(
    joints: ViewMut<'_, Joint>,
    ids: &Ids,
    (impulses, beside): ([L; N], [L; 2]),
    h: f32,
    at: usize,
) -> L::Mask {
    let mut are_sound = L::zero().le(L::zero());
    for (impulses, (offset, last)) in impulses.chunks(3).zip([(FORCE, settle(beside[0])), (TORQUE, settle(beside[1]))])
    {
        let force = Vec3::new(impulses[0], impulses[1], impulses[2]) * L::splat(1.0 / h);
        let is_sound = (force.abs().sum() + last.abs()).lt(L::splat(RUNAWAY));
        joints.scatter_field(offset, ids, at, force.settled().only(is_sound).quad(last.only(is_sound)));
        are_sound = are_sound & is_sound;
    }
    are_sound
}
