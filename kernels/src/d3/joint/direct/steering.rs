//! The part of a push that keeps the joints together, and never makes energy.
//!
//! Once the rows have been stopped, the bodies would go on straight and their anchors on curves. A second solve finds the
//! velocities that make up for that, and for what error there is. On a smooth path they have just the energy that the last
//! relax took out, and the bodies keep them. When a chain cracks like a whip they have far more, so the bodies keep only
//! as much as was taken, and are moved by the rest without being given speed.

use super::{JointKernel, Tree, for_each_general};
use crate::d3::body::Motions;
use crate::d3::joint::general::halves;
use crate::d3::joint::rows::AXIAL;
use crate::d3::math::{Quat, Twist, Vec3};
use crate::lanes::{Lanes, Mask};

/// The share of a joint's error that a substep takes out.
const RECOVERY: f32 = 0.3;
/// A body that turns by more than this in a substep, in radians, is not planned for beyond that.
const MOST_TURN: f32 = 0.5;
/// And steering turns none by more than this. A chain that is nearly straight would otherwise be asked for any turn at all.
const MOST_STEER: f32 = 0.05;
/// The share of an allowance that was not spent which is kept for the next substep.
const THRIFT: f32 = 0.5;

impl<L: Lanes> Tree<'_, L> {
    /// Takes the velocities so far as the start, and sets the speeds that the rows are to gain.
    #[inline(always)]
    pub(super) fn aim(&mut self) {
        for node in self.nodes.iter_mut() {
            (node.kick, node.start) = (node.kick + (node.velocity - node.start), node.velocity);
        }
        let (h, rate) = (L::splat(self.params.h), L::splat(RECOVERY / self.params.h));
        let push_speed = L::splat(self.params.push_speed);
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            link.commit(L::one());
            if branch.kernel == JointKernel::General {
                continue;
            }
            let [a, b] = branch.nodes.map(|node| &self.nodes[node as usize].start.angular);
            let ([arm_a, arm_b], [a, b]) = (link.pivot.arms, [planned(*a, h), planned(*b, h)]);
            let (curve, recovery) =
                ((b.cross(b.cross(arm_b)) - a.cross(a.cross(arm_a))) * (h * L::splat(0.5)), link.pivot.error * rate);
            let closing = -(curve + capped(recovery, push_speed));
            link.targets[..3].copy_from_slice(&closing.array());
            if let (JointKernel::Hinge, axle) = (branch.kernel, &link.axle) {
                let curve = axle.axes.unapply(a.cross(b)) * (h * L::splat(0.5));
                (link.targets[3], link.targets[4]) = (curve.x - axle.swing[0] * rate, curve.y - axle.swing[1] * rate);
                link.targets[AXIAL] = (axle.angle.clamp(axle.limits[0], axle.limits[1]) - axle.angle) * rate;
            }
        }
        for_each_general!(self, |link, branch, joint| {
            let [mut a, mut b] = branch.nodes.map(|node| self.nodes[node as usize].start);
            (a.angular, b.angular) = (planned(a.angular, h), planned(b.angular, h));
            let (half, [offset, turn]) = (h * L::splat(0.5), halves(joint.errors()));
            let closing = -(joint.curve(&link.pivot, &[a, b], h) * half + capped(offset * rate, push_speed));
            let turning = joint.axes.unapply(a.angular.cross(b.angular)) * half - turn * rate;
            link.targets = bytemuck::cast([closing, turning]);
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
        let (bodies, at, h) = (self.bodies, self.at, L::splat(self.params.h));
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
        }
        let used = (L::splat(MOST_STEER) / (fastest.sqrt() * h)).min(L::one());
        let kept = (self.whole.allowance / energy).sqrt().min(used);
        self.whole.allowance = (self.whole.allowance - energy * kept * kept).max(L::zero()) * L::splat(THRIFT);
        for link in self.links.iter_mut() {
            link.commit(kept);
        }
        let is_moved = kept.lt(used);
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let moved = node.velocity * ((used - kept) * h);
            node.velocity = node.start + node.velocity * kept;
            let is_moved = is_moved & node.inverse_mass.gt(L::zero());
            if is_moved.any() {
                let mut displacement = Motions::<L>::gather(bodies.displacements.read(), rows, at);
                displacement.twist =
                    displacement.twist + Twist { linear: moved.linear.settled(), angular: moved.angular.settled() };
                bodies.displacements.scatter_fields_where(is_moved, 0, rows, at, displacement.quads());
                // To first order, and back to unit length.
                let Quat { v, w } =
                    Quat { v: moved.angular * L::splat(0.5), w: L::one() } * bodies.turned.gather(rows, at).into();
                let unit = L::one() / (v.square() + w * w).sqrt();
                bodies.turned.scatter_fields_where(is_moved, 0, rows, at, [(v * unit).quad(w * unit)]);
            }
        }
    }
}

#[inline(always)]
fn capped<L: Lanes>(vector: Vec3<L>, length: L) -> Vec3<L> {
    vector * (length / vector.length()).min(L::one())
}

/// A spin, as far as a substep of `h` can plan for it.
#[inline(always)]
fn planned<L: Lanes>(spin: Vec3<L>, h: L) -> Vec3<L> {
    spin * (L::splat(MOST_TURN) / (spin.length() * h)).min(L::one())
}
