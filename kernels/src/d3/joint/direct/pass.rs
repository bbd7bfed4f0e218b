//! One pass over a tree. [`Tree::solve`] is the list of its parts.

use bytemuck::Zeroable;

use super::parts::part;
use super::{Goal, JointKernel, Pass, Tree, for_each_general};
use crate::d3::body::Motions;
use crate::d3::joint::general::Response;
use crate::d3::joint::rows::{AXIAL, Placement};
use crate::d3::math::{Twist, Vec3};
use crate::lanes::{Lanes, Mask};

/// The most times that a half is solved, if motors, limits or tensions keep changing.
const MOST_ROUNDS: usize = 6;

impl<L: Lanes> Tree<'_, L> {
    pub(super) fn solve(&mut self, pass: Pass) {
        if pass != Pass::Push {
            self.measure_all(pass == Pass::Prepare);
        }
        if matches!(pass, Pass::Relax | Pass::Store) && !self.params.is_frozen {
            part!(self.note_contacts());
            self.mend();
        }
        part!(self.begin(pass));
        if pass == Pass::Prepare {
            part!(self.warm_start());
        }
        self.hold(pass);
        match pass {
            Pass::Prepare => part!(self.share_inertias()),
            Pass::Push if self.params.is_frozen => {}
            Pass::Push => {
                part!(self.aim());
                self.reach(Goal::Steer);
                part!(self.steer());
            }
            Pass::Relax | Pass::Store => part!(self.take_stock()),
        }
        part!(self.finish());
    }

    /// Solves the rows until none changes what it does. To prepare only factors them.
    fn hold(&mut self, pass: Pass) {
        let nowhere = L::zero().lt(L::zero());
        for round in 0..MOST_ROUNDS {
            let has_changed = self.choose(pass, round == 0, nowhere);
            if round + 1 == MOST_ROUNDS && has_changed.any() {
                self.choose(pass, false, has_changed);
            }
            let has_stiffened = part!(self.stiffen(round == 0 && pass != Pass::Push));
            if round > 0 && !has_changed.any() && !has_stiffened {
                return;
            }
            if std::mem::take(&mut self.is_stale) {
                self.refactor();
            }
            if pass == Pass::Prepare {
                return;
            }
            self.reach(Goal::Hold);
        }
    }

    fn choose(&mut self, pass: Pass, is_first_round: bool, is_unsettled: L::Mask) -> L::Mask {
        part!(self.choose_drives(pass, is_first_round, is_unsettled))
    }

    pub(super) fn refactor(&mut self) {
        part!(self.factor());
    }

    /// Brings the inertias and the rows up to date.
    pub(super) fn measure_all(&mut self, is_first: bool) {
        part!(self.weigh());
        part!(self.measure());
        part!(self.measure_generals(is_first));
    }

    /// Finds the change of every impulse, and the velocities that follow.
    pub(super) fn reach(&mut self, goal: Goal) {
        if const { L::WIDTH == 1 } && self.loops > 0 { self.close_loops(goal) } else { self.solve_tree(goal) }
    }

    /// The same, where the joints that close loops have their changes already.
    pub(super) fn solve_tree(&mut self, goal: Goal) {
        part!(self.substitute(goal));
    }

    /// Brings the anchors, and the axes of the hinges, up to date.
    #[inline(always)]
    fn measure(&mut self) {
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let placement = Placement::gather(self.bodies, branch.nodes.map(|node| &self.rows[node as usize]), self.at);
            link.pivot.measure(&placement);
            let mut turn = Vec3::zero();
            if let (JointKernel::Hinge, axle) = (branch.kernel, &mut link.axle) {
                axle.measure(&placement);
                turn = Vec3::new(
                    axle.swing[0],
                    axle.swing[1],
                    axle.angle - axle.angle.clamp(axle.limits[0], axle.limits[1]),
                );
            }
            link.errors = bytemuck::cast([link.pivot.error, turn]);
        }
    }

    /// Then does the same for the rows of the general joints. Their masses are taken once in a step.
    #[inline(always)]
    fn measure_generals(&mut self, is_first: bool) {
        for_each_general!(self, |link, branch, joint| {
            let placement = Placement::gather(self.bodies, branch.nodes.map(|node| &self.rows[node as usize]), self.at);
            let [a, b] = branch.nodes.map(|node| &self.nodes[node as usize]);
            let (mobility, inertia) = (a.mobility + b.mobility, [a.own_inertia, b.own_inertia]);
            if is_first {
                joint.tune(&link.pivot, &placement, mobility, &inertia);
            }
            joint.measure(&mut link.pivot, &placement, self.params.h);
            if is_first {
                joint.weigh(&mut Response::zeroed(), &link.pivot, mobility, &inertia);
            }
            (link.directions, link.axle.axes, link.errors) = (joint.directions, joint.axes, joint.errors());
        });
    }

    /// Ends a substep: notes the energy that relaxing has taken out, and the joints that break.
    #[inline(always)]
    fn take_stock(&mut self) {
        self.note_drives();
        let taken = self.energy_of_change();
        (self.whole.allowance, self.whole.lost) = (self.whole.allowance + taken, self.whole.lost + taken);
        for_each_general!(self, |link, _, joint| joint.bear(link.totals(), self.params.h));
    }

    /// Takes the velocities. Every row is to stop, and a push starts its impulses afresh.
    #[inline(always)]
    fn begin(&mut self, pass: Pass) {
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            node.velocity = Motions::gather(self.bodies.velocities.read(), rows, self.at).twist;
            // The warm start has repeated the last substep's kick, along rows that have turned since.
            node.start = if pass == Pass::Push { node.velocity - node.kick } else { node.velocity };
            node.kick = if pass == Pass::Push { Twist::zero() } else { node.kick };
        }
        for link in self.links.iter_mut() {
            link.targets[..AXIAL].fill(L::zero());
            (link.change, link.impulses) =
                if pass == Pass::Push { (link.impulses, [L::zero(); 6]) } else { ([L::zero(); 6], link.impulses) };
        }
        for_each_general!(self, |link, _, joint| match pass {
            Pass::Push => joint.wind_springs(),
            _ => joint.carry_over(&mut link.impulses, pass == Pass::Prepare),
        });
    }

    /// Gives the bodies their new velocities.
    #[inline(always)]
    fn finish(&mut self) {
        for link in self.links.iter_mut() {
            link.commit(L::one());
        }
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let mut motion = Motions::gather(self.bodies.velocities.read(), rows, self.at);
            node.kick = node.kick + (node.velocity - node.start);
            motion.twist = Twist { linear: node.velocity.linear.settled(), angular: node.velocity.angular.settled() };
            motion.scatter_dynamic(self.bodies.velocities, rows, self.at);
        }
    }
}
