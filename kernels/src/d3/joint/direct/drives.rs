//! Motors, limits and springs, whose row either has a speed to keep or an impulse to give.
//!
//! Which of the two it is follows from the impulse and the speed that the row has now, as in a primal-dual active-set method.
//! A spring is a row that keeps a speed, but yields.

use super::{Branch, JointKernel, Link, Node, Pass, Tree};
use crate::d3::joint::general::General;
use crate::d3::joint::rows::AXIAL;
use crate::lanes::{Lanes, Mask};

/// What a row is to do.
struct Choice<L: Lanes> {
    is_held: L::Mask,
    /// The speed and the compliance of a row that is held, and the impulse of one that is not.
    target: L,
    softness: L,
    given: L,
}

/// One round of choices.
struct Round<L: Lanes> {
    h: f32,
    is_pushing: bool,
    /// The lanes whose choices are still changing in the last round.
    is_unsettled: L::Mask,
    /// Above zero where they have changed the matrix, and where they have changed anything.
    of_matrix: L,
    of_any: L,
}

impl<L: Lanes> Round<L> {
    /// Takes whether a limit is in a row's way and the speed that it allows, and amends both so that no wrong choice can make
    /// energy. A row that is held still never does, and nor does one that has no impulse.
    ///
    /// A row that is held by mistake to the speed that closes its gap is pulled along, so an unsettled one stops where it is.
    /// To let go of a limit in a relax would take the push's impulse back along rows that have turned since, so that waits for
    /// the next push.
    #[inline(always)]
    fn heed(&self, (is_stopped, allowed): (L::Mask, L), in_push: &mut L) -> (L::Mask, L) {
        if self.is_pushing {
            *in_push = L::one().only(is_stopped);
            return (is_stopped, allowed.only(!self.is_unsettled));
        }
        let stays = in_push.gt(L::zero());
        (is_stopped | stays, allowed.only(!(self.is_unsettled | stays)))
    }
}

impl<L: Lanes> Tree<'_, L> {
    /// Decides what each row that is not locked is to do, and returns the lanes in which that has changed for any.
    #[inline(always)]
    pub(super) fn choose_drives(&mut self, pass: Pass, is_first_round: bool, is_unsettled: L::Mask) -> L::Mask {
        let mut round = Round {
            h: self.params.h,
            is_pushing: matches!(pass, Pass::Prepare | Pass::Push),
            is_unsettled,
            of_matrix: L::zero(),
            of_any: L::zero(),
        };
        let mut generals = self.generals.iter_mut();
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let ends = branch.nodes.map(|node| &self.nodes[node as usize]);
            if branch.kernel == JointKernel::Hinge {
                let choice = link.choose_for_hinge(ends, self.whole.compliance[1], &round);
                link.adopt(AXIAL, choice, &mut round);
            } else if branch.kernel == JointKernel::General
                && let Some(joint) = generals.next()
            {
                let speeds = link.jacobian::<6>(branch).speeds(&[ends[0].velocity, ends[1].velocity]);
                if is_first_round {
                    joint.share_strengths(link.totals(), speeds);
                }
                link.choose_for_general(branch, joint, speeds, &mut round);
            }
        }
        self.is_stale |= round.of_matrix.gt(L::zero()).any();
        round.of_any.gt(L::zero())
    }
}

impl<L: Lanes> Link<L> {
    #[inline(always)]
    fn choose_for_hinge(&mut self, [a, b]: [&Node<L>; 2], compliance: L, round: &Round<L>) -> Choice<L> {
        let (axle, axis, travel) = (&self.axle, self.axle.axes.z, self.axle.travel(round.h, L::zero()));
        let mass = (axis.dot((a.inertia() + b.inertia()).apply(axis)) + compliance).inverse_or_zero();
        let speed = axis.dot(b.velocity.angular - a.velocity.angular);
        // The impulse that would stop the joint, and from that the one for the motor's speed.
        let (stopping, strength) =
            (self.impulses[AXIAL] + self.change[AXIAL] - speed * mass, axle.motor_torque * L::splat(round.h));
        let driving = stopping + axle.motor_speed * mass;
        let given = driving.clamp(-strength, strength);
        let (is_stopped, allowed) = round.heed(travel.stop(given, stopping, mass, speed), &mut self.is_stopped[AXIAL]);
        let target = L::select(is_stopped, allowed, axle.motor_speed);
        Choice { is_held: is_stopped | driving.abs().lt(strength), target, softness: L::zero(), given }
    }

    #[inline(always)]
    fn choose_for_general(&mut self, branch: &Branch, joint: &General<L>, speeds: [L; 6], round: &mut Round<L>) {
        for index in branch.live_rows() {
            let row = &joint.rows[index];
            let stopping = self.impulses[index] + self.change[index] - speeds[index] * row.mass;
            let answer = row.answer(stopping);
            let given = answer.driven + answer.sprung;
            let (is_stopped, allowed) = round.heed(
                row.travel(round.h, L::zero()).stop(given, stopping, row.mass, speeds[index]),
                &mut self.is_stopped[index],
            );
            let is_rigid = is_stopped | answer.is_driving;
            let softness = row.impedance.inverse_or_zero().only(answer.is_elastic & !is_rigid);
            let target = L::select(
                is_stopped,
                allowed.only(!round.is_unsettled),
                L::select(is_rigid, row.aim, (answer.driven - row.pull) * softness),
            );
            self.adopt(index, Choice { is_held: is_rigid | answer.is_elastic, target, softness, given }, round);
        }
    }

    #[inline(always)]
    fn adopt(&mut self, row: usize, Choice { is_held, target, softness, given }: Choice<L>, round: &mut Round<L>) {
        let (is_held, target, given) = (L::one().only(is_held), target.only(is_held), given.only(!is_held));
        let of_matrix = (is_held - self.is_held[row]).abs() + (softness - self.softness[row]).abs();
        round.of_matrix = round.of_matrix + of_matrix;
        round.of_any =
            round.of_any + (of_matrix + (given - self.given[row]).abs() + (target - self.targets[row]).abs());
        (self.is_held[row], self.targets[row], self.softness[row], self.given[row]) =
            (is_held, target, softness, given);
    }
}
