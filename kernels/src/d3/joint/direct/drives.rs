//! Motors and limits, whose row either has a speed to keep or an impulse to give.

use super::{JointKernel, Tree};
use crate::d3::joint::rows::AXIAL;
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Tree<'_, L> {
    /// Decides for each hinge whether its motor or a limit holds it, from the impulse and the speed that it has now, as in a
    /// primal-dual active-set method. Returns whether any has changed.
    #[inline(always)]
    pub(super) fn choose_drives(&mut self) -> bool {
        let (h, mut has_changed) = (self.params.h, false);
        for (link, branch) in
            self.links.iter_mut().zip(self.branches).filter(|(_, branch)| branch.kernel == JointKernel::Hinge)
        {
            let ([a, b], axle) = (branch.nodes.map(|node| &self.nodes[node as usize]), &link.axle);
            let (axis, [least, most]) = (axle.axes.z, axle.allowed_speeds(h, L::zero()));
            let mass = (axis.dot((a.inertia() + b.inertia()).apply(axis)) + self.whole.compliance[1]).inverse_or_zero();
            let (impulse, speed) =
                (link.impulses[AXIAL] + link.change[AXIAL], axis.dot(b.velocity.angular - a.velocity.angular));
            // The impulse that would stop the joint, and from that those for the motor's speed and for the limits'.
            let (stopping, strength) = (impulse - speed * mass, axle.motor_torque * L::splat(h));
            let driving = stopping + axle.motor_speed * mass;
            let driven = driving.clamp(-strength, strength);
            let (is_low, is_high) =
                (driven.lt(stopping + least * mass) | most.le(least), driven.gt(stopping + most * mass));
            let is_held = is_low | is_high | driving.abs().lt(strength);
            let target = L::select(is_low, least, L::select(is_high, most, axle.motor_speed)).only(is_held);
            let (is_held, given) = (L::one().only(is_held), driven.only(!is_held));
            let change =
                (is_held - link.is_held).abs() + (given - link.given).abs() + (target - link.targets[AXIAL]).abs();
            has_changed |= change.gt(L::zero()).any();
            (link.is_held, link.given, link.targets[AXIAL]) = (is_held, given, target);
        }
        has_changed
    }
}
