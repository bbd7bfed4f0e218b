//! Collides rolling shapes where they will be halfway through the step.
//!
//! The solver keeps a contact's lever arms for a whole step. Those of a shape that rocks on a curved surface are what swings it
//! back, and if they were those of the step's start they would always be late: it would gain energy on every swing, and never
//! sleep. With the arms of the step's middle it gains none.

use super::{Side, Tolerances, Touch};
use crate::d3::manifold::POINTS;
use crate::d3::math::{Quat, Twist, Vec3};
use crate::lanes::Lanes;

/// No point is moved by more than this share of the contact margin, or of the rolling shape's least half extent. A faster
/// pair is moved through less of the step, and loses more energy to the solver than it gains by that.
const FARTHEST: f32 = 0.25;

/// How the two shapes of a pair have been moved.
pub(super) struct Midway<L> {
    /// The turn of each body.
    turns: [Vec3<L>; 2],
    /// The share of the step that they have been moved through.
    pub share: L,
    /// No point of one has moved farther than this against the other.
    pub travel: L,
}

impl<L: Lanes> Midway<L> {
    /// Moves the shapes, and the way `between` their bodies. The side that has the index `rolling` is a cylinder or a cone.
    ///
    /// The bodies' own rotations stay, so that the solver will find the normal and the arms as they are found here.
    #[inline(always)]
    pub fn advance(
        (sides, between): (&mut [Side<L>; 2], &mut Vec3<L>),
        velocities: [Twist<L>; 2],
        rolling: usize,
        Tolerances { margin, foresight, .. }: Tolerances,
    ) -> Self {
        let linear = velocities[1].linear - velocities[0].linear;
        let mut speed = linear.length();
        for side in 0..2 {
            speed = speed + velocities[side].angular.length() * (sides[side].arm.length() + sides[side].reach);
        }
        let farthest = (sides[rolling].half.least() + sides[rolling].radius).min(L::splat(margin)) * L::splat(FARTHEST);
        let time = (farthest / speed).min(L::splat(0.5 * foresight.dt));
        let turns = [velocities[0].angular * time, velocities[1].angular * time];
        for side in 0..2 {
            let (turn, side) = (Quat::exp(turns[side]), &mut sides[side]);
            (side.rotation, side.arm) = (turn * side.rotation, turn.rotate(side.arm));
        }
        *between = *between + linear * time;
        Self { turns, share: time * L::splat(foresight.dt).inverse_or_zero(), travel: speed * time }
    }

    /// Takes what the turns have added out of the gaps. The solver measures the way between the bodies for itself.
    #[inline(always)]
    pub fn rewind(&self, touch: &mut Touch<L>, [one, two]: &[Side<L>; 2], between: Vec3<L>, normal: Vec3<L>) {
        let normal = one.rotation.rotate(normal);
        let levers = [normal.cross(self.turns[0]), normal.cross(self.turns[1])];
        for point in 0..POINTS {
            let arm = two.arm + one.rotation.rotate(touch.points[point]);
            touch.gaps[point] = touch.gaps[point] - (levers[1].dot(arm) - levers[0].dot(between + arm));
        }
    }
}
