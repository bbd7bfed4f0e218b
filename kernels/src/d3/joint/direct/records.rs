//! What a tree takes from its joints' records, and keeps in them for the next step.

use super::parts::part;
use super::{Goal, JointKernel, Tree};
use crate::d3::joint::general::halves;
use crate::d3::joint::rows::{store_forces, warm_impulses};
use crate::d3::joint::tear::heal;
use crate::d3::joint::{FORCE, Records};
use crate::d3::math::Twist;
use crate::lanes::{Ids, Lanes, Mask};

impl<L: Lanes> Tree<'_, L> {
    #[inline(always)]
    pub(super) fn load(&mut self, records: Records<'_>, ids: &[Ids]) {
        let (joints, mut generals) = (records.joints.read(), self.generals.iter_mut());
        for ((link, branch), ids) in self.links.iter_mut().zip(self.branches).zip(ids) {
            let [a, b] = branch.nodes.map(|node| node as usize);
            [self.nodes[a].agility, self.nodes[b].agility] =
                link.pivot.load(self.bodies, [&self.rows[a], &self.rows[b]], (joints, ids), self.at);
            [link.targets, link.given, link.softness] = [[L::zero(); 6]; 3];
            if branch.kernel == JointKernel::General
                && let Some(joint) = generals.next()
            {
                (link.impulses, link.is_held) = (joint.load(records, ids, self.params, self.at), [L::zero(); 6]);
            } else {
                link.axle.load(joints, ids, self.at);
                (link.impulses, link.is_held) =
                    (warm_impulses(joints, ids, self.params.warm_start, self.at), [L::one(); 6]);
            }
        }
        self.whole.allowance = joints.gather_field::<L>(FORCE, &ids[0], self.at)[3];
        (self.whole.lost, self.whole.is_free) = (L::zero(), L::one());
        for node in self.nodes.iter_mut() {
            node.kick = Twist::zero();
        }
    }

    /// Makes the impulses of a tree with loops such that along the rows as they are now, they repeat the last substep's kick.
    ///
    /// Rows that nearly repeat each other may strain against each other with great impulses, which cancel only as the rows were
    /// when each was found. The next step's warm start would fling the bodies about, and their contacts would answer that.
    pub(super) fn reconcile(&mut self) {
        let has_loops = self.whole.anchorages.gt(L::splat(if self.loops > 0 { -1.0 } else { 1.0 }));
        if has_loops.any() {
            part!(self.aim_at_kick());
            self.reach(Goal::Steer);
            self.links.iter_mut().for_each(|link| link.commit(L::one().only(has_loops)));
            self.nodes.iter_mut().for_each(|node| node.velocity = node.start);
        }
    }

    /// Takes the velocities as the start, and sets the speeds that the kick gives the rows beyond what the impulses do.
    #[inline(always)]
    fn aim_at_kick(&mut self) {
        self.sum_impulses();
        for node in self.nodes.iter_mut() {
            (node.start, node.velocity) = (node.velocity, node.kick - node.answer(node.load));
        }
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            link.targets = link.speeds(branch, self.nodes);
        }
    }

    #[inline(always)]
    pub(super) fn store(&self, records: Records<'_>, ids: &[Ids]) {
        let (allowance, h, mut generals) = (self.whole.allowance, self.params.h, self.generals.iter());
        for ((link, branch), ids) in self.links.iter().zip(self.branches).zip(ids) {
            if branch.kernel == JointKernel::General
                && let Some(joint) = generals.next()
            {
                joint.store(records, ids, [link.impulses, link.speeds(branch, self.nodes)], (allowance, h), self.at);
            } else {
                let angle = if branch.kernel == JointKernel::Hinge { link.axle.angle } else { L::zero() };
                store_forces(records.joints, ids, (link.impulses, [allowance, angle]), h, self.at);
            }
            heal(records.joints, (ids, self.at), halves(link.errors), self.params);
            self.store_agility(records.joints, ids, branch);
        }
    }
}
