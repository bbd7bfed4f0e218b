//! Gives a freely swinging tree back the energy that only the length of the substeps has taken from it.
//!
//! When a chain cracks like a whip, each relax takes out more than the next push puts back, and with shorter substeps it would
//! not. If nothing acted that could truly take energy, the difference is returned by speeding all the bodies up alike, which
//! their joints allow. That is a projection on to the level of the energy (Hairer, Lubich and Wanner 2006).

use super::{JointKernel, Tree};
use crate::d3::body::gather_linear;
use crate::d3::joint::rows::AXIAL;
use crate::d3::math::{Sym3, Vec3};
use crate::lanes::{Lanes, Mask};

/// A velocity that has changed by more than this share of itself, which is well above rounding, has felt a contact.
const TOUCHED: f32 = 1e-6;
/// The most that a substep adds, as a share of the kinetic energy.
const MOST_REFUND: f32 = 0.05;

impl<L: Lanes> Tree<'_, L> {
    /// After a relax, notes the trees in which a motor or a limit has acted.
    #[inline(always)]
    pub(super) fn note_drives(&mut self) {
        for (link, branch) in self.links.iter().zip(self.branches) {
            match branch.kernel {
                JointKernel::Ball => {}
                JointKernel::Hinge => {
                    let drive = link.impulses[AXIAL].abs() + link.change[AXIAL].abs();
                    self.whole.is_free = self.whole.is_free.only(drive.le(L::zero()));
                }
                JointKernel::General => self.whole.is_free = L::zero(),
            }
        }
    }

    /// Before a relax, notes the trees that a contact has acted on since the push.
    #[inline(always)]
    pub(super) fn note_contacts(&mut self) {
        for (node, rows) in self.nodes.iter().zip(self.rows) {
            let (now, pushed) =
                (gather_linear::<L>(self.bodies.velocities.read(), rows, self.at), node.velocity.linear);
            let is_touched = (now - pushed).square().gt(pushed.square() * L::splat(TOUCHED * TOUCHED));
            self.whole.is_free = self.whole.is_free.only(!is_touched);
        }
    }

    /// Whether a tree hangs from something that is still, and nothing else has acted on it.
    #[inline(always)]
    fn swings_freely(&self) -> L::Mask {
        let mut is_free = (self.whole.is_free * self.whole.anchorages).gt(L::zero());
        for node in self.nodes.iter() {
            let is_still = (node.start.linear.square() + node.start.angular.square()).le(L::zero());
            is_free = is_free & (node.inverse_mass.gt(L::zero()) | is_still);
        }
        is_free
    }

    /// Adds as much of a `surplus` of energy to the velocities as is due, and returns that.
    #[inline(always)]
    pub(super) fn refund(&mut self, surplus: L) -> L {
        // Nothing is known of what acted before this step.
        let surplus = surplus.min(self.whole.lost * self.whole.is_free).max(L::zero());
        if !surplus.gt(L::zero()).any() {
            return L::zero();
        }
        let mut twice = L::zero();
        for node in self.nodes.iter() {
            let linear = node.start.linear.square() * node.inverse_mass.inverse_or_zero();
            twice = twice + (linear + weighted_square(&node.inertia(), node.start.angular));
        }
        let share =
            ((surplus + surplus) * twice.inverse_or_zero()).min(L::splat(MOST_REFUND)).only(self.swings_freely());
        let gain = (L::one() + share).sqrt() - L::one();
        for node in self.nodes.iter_mut() {
            node.velocity = node.velocity + node.start * gain;
        }
        share * twice * L::splat(0.5)
    }
}

/// Twice the energy of a `spin`, from the `inverse` of the inertia. It is zero if that has none, as under a lock.
#[inline(always)]
fn weighted_square<L: Lanes>(inverse: &Sym3<L>, spin: Vec3<L>) -> L {
    let [x, y, z] = inverse.columns();
    let adjugate = Vec3::new(y.cross(z).dot(spin), z.cross(x).dot(spin), x.cross(y).dot(spin));
    adjugate.dot(spin) * x.dot(y.cross(z)).inverse_or_zero()
}
