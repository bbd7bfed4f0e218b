//! The part of a push that keeps the joints together, and never makes energy.
//!
//! Once the rows have been stopped, the bodies would go on straight and their anchors on curves. A second solve finds the
//! velocities that make up for that, and for what error there is. On a smooth path they have just the energy that the last
//! relax took out, and the bodies keep them. When a chain cracks like a whip they have far more, so the bodies keep only
//! about as much as was taken, and are moved by the rest without being given speed.

use super::mending::TOLERANCES;
use super::{JointKernel, Tree, for_each_general};
use crate::d3::joint::general::halves;
use crate::d3::math::Vec3;
use crate::lanes::Lanes;

/// The share of a joint's error that a substep takes out, but for the gap of a ball or a hinge, which it closes.
const RECOVERY: f32 = 0.3;
/// A body that turns by more than this in a substep, in radians, is not planned for beyond that.
const MOST_TURN: f32 = 0.5;
/// And steering turns none by more than this. A chain that is nearly straight would otherwise be asked for any turn at all.
const MOST_STEER: f32 = 0.2;
/// On a path that bends more and more, a push needs energy that only the next relax takes out again. So a tree may owe, or
/// save, this share of the energy of its bodies' moves.
const CREDIT: f32 = 0.03;
/// A tree that gets a [refund](super::refund) saves this share of that.
const RESERVE: f32 = 0.5;
/// The share of any greater savings that is kept for the next substep.
const THRIFT: f32 = 0.5;

impl<L: Lanes> Tree<'_, L> {
    /// Takes the velocities so far as the start, and sets the speeds that the rows are to gain.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        for node in self.nodes.iter_mut() {
            (node.kick, node.start) = (node.kick + (node.velocity - node.start), node.velocity);
        }
        let (h, rate) = (L::splat(self.params.h), L::splat(RECOVERY / self.params.h));
        // However large the bodies are, the errors that mending leaves are taken out at the full rate.
        let push_speed = L::splat(self.params.push_speed).max(self.whole.reach * L::splat(TOLERANCES[0]) * rate);
        let half = h * L::splat(0.5);
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            link.commit(L::one());
            let ([offset, turn], [a, b]) =
                (halves(link.errors), branch.nodes.map(|node| &self.nodes[node as usize].start));
            let (a, b, [arm_a, arm_b]) = (planned(a.angular, h), planned(b.angular, h), link.pivot.arms);
            link.former_errors = [offset.length(), L::zero()];
            // An error that is left to the next substep adds up in a whip, until mending takes it out with its energy.
            let promptly = if branch.kernel == JointKernel::General { rate } else { L::splat(1.0 / self.params.h) };
            let [mut closing, mut turning] = [offset * -promptly.min(push_speed / link.former_errors[0]), Vec3::zero()];
            if branch.kernel != JointKernel::General {
                closing = closing - (swerve(b, arm_b, h) - swerve(a, arm_a, h)) * half;
            }
            if branch.kernel != JointKernel::Ball {
                (turning, link.former_errors[1]) =
                    (link.axle.axes.unapply(a.cross(b)) * half - turn * rate, turn.length());
            }
            link.targets = bytemuck::cast([closing, turning]);
        }
        for_each_general!(self, |link, branch, joint| {
            let [mut a, mut b] = branch.nodes.map(|node| self.nodes[node as usize].start);
            (a.angular, b.angular) = (planned(a.angular, h), planned(b.angular, h));
            for (target, curve) in link.targets.iter_mut().zip(joint.curve(&link.pivot, &[a, b], h).array()) {
                *target = *target - curve * half;
            }
        });
    }

    /// The kinetic energy of what the last solve has added to the velocities.
    #[inline(always)]
    pub(super) fn energy_of_change(&self) -> L {
        let mut twice = L::zero();
        for node in self.nodes.iter() {
            let change = node.answer(node.load);
            twice = twice + (change.linear.dot(node.load.linear) + change.angular.dot(node.load.angular));
        }
        twice * L::splat(0.5)
    }

    /// Gives the bodies as much of the steering velocities as is allowed, and moves them by the rest.
    #[inline(always)]
    pub(super) fn steer(&mut self) {
        let (h, mut credit) = (L::splat(self.params.h), L::zero());
        let (mut energy, mut fastest) = (self.energy_of_change(), L::zero());
        // A move counts as the turn that would carry the end of the whole tree as far.
        let mut span = L::splat(self.params.push_speed * self.params.h / MOST_STEER);
        for link in self.links.iter() {
            // What rows that cannot be met store by yielding would come out as speed once they can.
            let [along, about] = halves(link.change).map(Vec3::square);
            energy = energy + (along * self.whole.compliance[0] + about * self.whole.compliance[1]) * L::splat(0.5);
            span = span + (link.pivot.arms[0].square() + link.pivot.arms[1].square()).sqrt();
        }
        let per_span = L::one() / (span * span);
        for node in self.nodes.iter() {
            fastest = node.velocity.angular.square().max(node.velocity.linear.square() * per_span).max(fastest);
            credit = credit + node.start.linear.square() * node.inverse_mass.inverse_or_zero() * L::splat(0.5 * CREDIT);
        }
        let used = (L::splat(MOST_STEER) / (fastest.sqrt() * h)).min(L::one());
        let kept = ((self.whole.allowance + credit).max(L::zero()) / energy).sqrt().min(used);
        let spent = energy * kept * kept;
        for link in self.links.iter_mut() {
            link.commit(kept);
        }
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            node.shift(self.bodies, (rows, self.at), node.velocity * ((used - kept) * h), kept.lt(used));
            node.velocity = node.start + node.velocity * kept;
        }
        self.whole.lost = (self.whole.lost - spent).max(L::zero());
        let refund = self.refund(self.whole.allowance - spent - credit * L::splat(RESERVE));
        let left = self.whole.allowance - spent - refund;
        (self.whole.allowance, self.whole.lost) =
            (left.min(credit.max(left * L::splat(THRIFT))), self.whole.lost - refund);
    }
}

/// A spin, as far as a substep of `h` can plan for it.
#[inline(always)]
fn planned<L: Lanes>(spin: Vec3<L>, h: L) -> Vec3<L> {
    spin * (L::splat(MOST_TURN) / (spin.length() * h)).min(L::one())
}

/// The steady acceleration that takes the end of an `arm` as far off its tangent as a `spin` does in a substep of `h`.
#[inline(always)]
fn swerve<L: Lanes>(spin: Vec3<L>, arm: Vec3<L>, h: L) -> Vec3<L> {
    // The series of the sine and the cosine, to the fourth power.
    let (along, square) = (spin.cross(arm), spin.square() * h);
    spin.cross(along) * (L::one() - square * h * L::splat(1.0 / 12.0)) - along * (square * L::splat(1.0 / 3.0))
}
