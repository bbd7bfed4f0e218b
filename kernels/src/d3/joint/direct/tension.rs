//! Keeps light links steady under a great tension.
//!
//! A taut joint pulls a body back into line like a spring (Tournier and others 2015). A body that is too light for a substep
//! to follow that answers its joints with as much inertia as it needs.

use super::{Branch, Tree};
use crate::d3::body::{Motions, inverse_inertia};
use crate::d3::joint::{ANCHORS, Joint};
use crate::d3::math::{Quat, Sym3, Vec3};
use crate::lanes::{Ids, Lanes, Mask, Quad};
use crate::view::ViewMut;

/// A row yields as if it were this many times as heavy as the whole tree, so that rows which repeat each other can be solved.
const STIFFNESS: f32 = 1e5;
/// The same where joints close loops. Those repeat each other far more, and a strain among them would pass for tension.
const LOOP_STIFFNESS: f32 = 1e3;
/// A body is given this share of the inertia with which it would swing by a radian of phase in a substep. A quarter is the
/// least that is stable, and whatever a body is given costs it energy when the tension comes and goes.
const MARGIN: f32 = 0.3;
/// A half is solved again if a body turns out to need this many times the inertia that it had.
const SURPRISE: f32 = 2.0;

impl<L: Lanes> Tree<'_, L> {
    /// Turns the inertias with the bodies, and finds how much the rows yield.
    #[inline(always)]
    pub(super) fn weigh(&mut self) {
        let (bodies, at, mut mass, mut size) = (self.bodies, self.at, L::zero(), L::zero());
        let mut count = L::zero();
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let (motion, (inverse, _)) = (
                Motions::<L>::gather(bodies.velocities.read(), rows, at),
                Vec3::<L>::split(bodies.masses.gather(rows, at)),
            );
            let rotation = Quat::from(bodies.turned.gather(rows, at)) * bodies.principals.gather(rows, at).into();
            (node.mobility, node.own_inertia, node.inverse_mass) =
                (motion.mobility(), inverse_inertia(rotation, inverse, motion.locks), motion.inverse_mass);
            let reach = bodies.poses().extent::<L>(rows, at).1.only(motion.inverse_mass.gt(L::zero()));
            count = count + L::one().only(motion.inverse_mass.gt(L::zero()));
            (mass, size) = (mass + motion.inverse_mass.inverse_or_zero(), size + reach);
        }
        let yielding = L::one() / (mass * L::splat(if self.loops > 0 { LOOP_STIFFNESS } else { STIFFNESS }));
        (self.whole.compliance, self.whole.reach) = ([yielding, yielding / (size * size)], size / count);
        self.whole.anchorages = L::splat(self.nodes.len() as f32) - count;
    }

    /// Gives each body the inertia that the present impulses ask for. Unless it `may_relent`, it only heeds a great rise, and
    /// returns whether there was one.
    #[inline(always)]
    pub(super) fn stiffen(&mut self, may_relent: bool) -> bool {
        for node in self.nodes.iter_mut() {
            node.needed = L::zero();
        }
        for (link, branch) in self.links.iter().zip(self.branches) {
            let tension = link.jacobian::<6>(branch).linear(link.totals());
            for (node, arm) in branch.nodes.into_iter().zip(link.pivot.arms) {
                // It acts on the two turns that swing the arm.
                let node = &mut self.nodes[node as usize];
                let swing = node.own_inertia.diagonal.sum()
                    - arm.dot(node.own_inertia.apply(arm)) * arm.square().inverse_or_zero();
                node.needed = node.needed + tension.dot(arm).abs() * swing;
            }
        }
        let mut has_changed = false;
        for node in self.nodes.iter_mut() {
            let agility = L::one() / (node.needed * L::splat(MARGIN * self.params.h)).max(L::one());
            let is_surprised = (agility * L::splat(SURPRISE)).lt(node.agility);
            let agility = if may_relent { agility } else { L::select(is_surprised, agility, node.agility) };
            // It gains inertia but no energy.
            let slowed = node.start.angular * ((agility / node.agility).min(L::one()).sqrt() - L::one());
            (node.start.angular, node.velocity.angular) = (node.start.angular + slowed, node.velocity.angular + slowed);
            (node.kick.angular, node.agility) = (node.kick.angular + slowed, agility);
            has_changed |= is_surprised.any();
        }
        self.is_stale |= has_changed;
        has_changed
    }

    /// Has the sweeps use the same inertias. If a contact spun a link as easily as its own allows, the joints would then take
    /// that for far more momentum than it was given.
    #[inline(always)]
    pub(super) fn share_inertias(&self) {
        for (node, rows) in self.nodes.iter().zip(self.rows) {
            let (Sym3 { diagonal, opposite }, is_dynamic) = (node.inertia(), node.inverse_mass.gt(L::zero()));
            self.bodies.inertias.scatter_fields_where(
                is_dynamic,
                0,
                rows,
                self.at,
                [diagonal.quad(L::zero()), opposite.quad(L::zero())],
            );
        }
    }

    #[inline(always)]
    pub(super) fn store_agility(&self, joints: ViewMut<'_, Joint>, ids: &Ids, branch: &Branch) {
        for (side, node) in branch.nodes.into_iter().enumerate() {
            let (offset, agility) = (ANCHORS + side * size_of::<Quad>(), self.nodes[node as usize].agility);
            let (anchor, _) = Vec3::split(joints.read().gather_field(offset, ids, self.at));
            joints.scatter_field(
                offset,
                ids,
                self.at,
                anchor.quad(L::select(agility.gt(L::splat(1e-30)), agility, L::one())),
            );
        }
    }
}
