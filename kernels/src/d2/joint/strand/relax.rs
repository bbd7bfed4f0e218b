//! The second half of a substep: impulses along the new arms, such that no hinge is parting, and the start of the next.

use bytemuck::Zeroable;

use super::members::{Node, Twist, size};
use super::push::{PROMPT, pace};
use super::{Pass, Place, Strands};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

/// A gap of more than this many metres is more than the next push will take out.
const MENDED: f32 = 1.25 * PROMPT;
/// The most steps of Newton's method that a substep takes to close its gaps.
const MOST_MENDINGS: usize = 2;
/// No point moves farther in one than this many times the widest gap. A taut strand could close its gaps only by a great turn.
const MOST_LEVERAGE: f32 = 4.0;
/// A body is given this many times the inertia that it needs, so that a steady tension costs no new factors.
const SPARE: f32 = 1.05;
/// Impulses that grow by more than this in one substep are a blow.
const LEAP: f32 = 2.0;

impl<L: Lanes> Strands<'_, L> {
    /// Brings the factors up to date with the poses, once it has closed any gaps that the push has left.
    #[inline(always)]
    pub(super) fn settle(&mut self, pass: Pass) {
        for round in 0.. {
            self.factor();
            if self.is_driven() {
                self.whole.gap = self.whole.gap.max(self.overshoot());
            }
            let is_open = self.whole.gap.gt(L::splat(MENDED * self.params.metre));
            if !is_open.any() || round == MOST_MENDINGS || pass == Pass::Push || self.params.frozen {
                break;
            }
            self.mend(is_open);
        }
    }

    /// Ends the solve that `factor` has begun.
    #[inline(always)]
    pub(super) fn relax(&mut self) {
        let (mut after, mut load) = (Vec2::zero(), L::zero());
        if self.is_driven() {
            for hinge in self.hinges.iter_mut() {
                hinge.aim = Vec2::zero();
            }
            self.aim_drives(false);
            self.solve_drives(L::zero().le(L::zero()));
            load = self.drive_load();
        }
        for (hinge, node) in self.hinges.iter_mut().zip(&mut self.nodes[1..]).rev() {
            let change = hinge.substitute(after);
            node.take([change, after]);
            (hinge.impulse, after) = (hinge.impulse + change, change);
            load = load + (hinge.impulse.x.abs() + hinge.impulse.y.abs());
        }
        self.nodes[0].take([Vec2::zero(), after]);
        self.whole.loads = [load, self.whole.loads[0]];
    }

    /// Finds the factors for the new arms, and begins the solve that stops the hinges parting.
    #[inline(always)]
    fn factor(&mut self) {
        let (is_driven, whole) = (self.is_driven(), *self.whole);
        let [before, nodes @ ..] = self.nodes else { return };
        before.arms = before.next_arms;
        before.read(self.bodies, &self.places[0]);
        let (mut response, mut before, mut passed) = (before.response(before.arms[1]), before, Vec2::zero());
        for ((hinge, node), place) in self.hinges.iter_mut().zip(nodes).zip(&self.places[1..]) {
            node.arms = node.next_arms;
            node.read(self.bodies, place);
            if !is_driven {
                response = hinge.factor(response, node, &whole);
                passed = hinge.eliminate(-hinge.speed([before, node], &whole), passed);
            }
            before = node;
        }
        self.whole.staleness = L::splat(f32::from(is_driven));
    }

    /// Moves the strands in `mask` back on to their hinges, and gives them no velocity for it.
    #[inline(always)]
    fn mend(&mut self, mask: L::Mask) {
        // The move takes the place of the velocities, which are read again.
        if self.is_driven() {
            for node in self.nodes.iter_mut() {
                node.velocity = Twist::zeroed();
            }
            for hinge in self.hinges.iter_mut() {
                hinge.aim = -hinge.error;
            }
            self.aim_drives_back(mask);
            self.solve_held(mask, false);
        } else {
            let (weight, mut passed, mut after) = (-L::one().only(mask), Vec2::zero(), Vec2::zero());
            for hinge in self.hinges.iter_mut() {
                passed = hinge.eliminate(hinge.error * weight, passed);
            }
            for (hinge, node) in self.hinges.iter().zip(&mut self.nodes[1..]).rev() {
                let change = hinge.substitute(after);
                (node.velocity, after) = (node.answer([change, after]), change);
            }
            self.nodes[0].velocity = self.nodes[0].answer([Vec2::zero(), after]);
        }
        let mut farthest = L::splat(f32::MIN_POSITIVE);
        for node in self.nodes.iter() {
            farthest = farthest.max(node.velocity.angular.abs() * size(node.arms[0]).max(size(node.arms[1])));
        }
        let share = (L::splat(MOST_LEVERAGE) * self.whole.gap / farthest).min(L::one());
        let (mut moved, mut gap) = (Vec2::zero(), L::zero());
        for (index, place) in self.places.iter().enumerate() {
            let node = &mut self.nodes[index];
            node.shift = node.shift.plus(node.velocity, share);
            self.bodies.displacements.scatter_where(
                mask & node.is_dynamic(),
                &place.rows,
                0,
                node.shift.quad(L::zero()),
            );
            let moves = [moved, node.foresee(node.shift)];
            if let Some(earlier) = index.checked_sub(1) {
                self.hinges[earlier].measure([&self.nodes[earlier], &self.nodes[index]], moves);
                gap = gap.max(size(self.hinges[earlier].error));
            }
            moved = moves[1];
        }
        self.whole.gap = gap;
    }

    /// Fits the inertias to the tension, and has the next substep start from the steady part of the impulses, since to repeat a
    /// blow would throw a body at whatever it touches.
    #[inline(always)]
    pub(super) fn warm(&mut self, pass: Pass) {
        let (h, [load, earlier_load]) = (self.params.h, self.whole.loads);
        let is_blow = load.gt(L::splat(LEAP) * earlier_load);
        // The impulse of the hinge before a body, and the steady part of that.
        let mut before = [Vec2::zero(); 2];
        let (mut torque_before, is_driven) = (L::zero(), self.is_driven());
        let (mut hinges, mut drives) = (self.hinges.iter_mut(), self.drives.iter_mut());
        for (node, place) in self.nodes.iter_mut().zip(self.places) {
            let mut after = [Vec2::zero(); 2];
            if let Some(hinge) = hinges.next() {
                after = [hinge.impulse, Vec2::select(is_blow, hinge.earlier, hinge.impulse)];
                [hinge.earlier, hinge.impulse] = after;
            }
            if node.stiffen([before[0], after[0]], h, place, pass) {
                self.whole.staleness = L::one();
            }
            let mut guess = node.answer([before[1], after[1]]);
            if is_driven {
                let mut torque = L::zero();
                if let Some(drive) = drives.next() {
                    torque = L::select(is_blow, drive.earlier, drive.impulse);
                    (drive.earlier, drive.impulse) = (drive.impulse, torque);
                }
                (guess.angular, torque_before) =
                    (guess.angular + (torque_before - torque) * node.inverse_inertia, torque);
            }
            if pass == Pass::Prepare {
                node.velocity = node.velocity + guess;
                super::records::show_inertia(self.bodies, place, node, node.inverse_inertia);
            } else {
                node.pace = node.velocity.angular;
            }
            if pass == Pass::Relax {
                // The next substep repeats whatever a body's velocity has beyond its coasting velocity.
                let coasting = self.bodies.coasting.gather(&place.rows, 0);
                let steady = Twist::new(coasting) + (node.kick - guess);
                self.bodies.coasting.scatter_where(node.is_dynamic(), &place.rows, 0, steady.quad(coasting[3]));
            }
            // The push will leave it the spin of the substep's middle.
            (node.pace, node.kick) = (pace(node.pace + guess.angular * L::splat(0.5), h), guess);
            node.write(self.bodies, place);
            before = after;
        }
    }
}

impl<L: Lanes> Node<L> {
    /// Gives it the inertia that the `impulses` of its hinges need, where it has less. A taut hinge pulls a body back into line
    /// like a spring (Tournier and others 2015), which a substep of `h` seconds can follow only if the body is heavy enough.
    ///
    /// The sweeps must take the same inertias, and read them only once. So a body that they touch keeps its first. Returns whether
    /// any lane has changed.
    #[inline(always)]
    fn stiffen(&mut self, impulses: [Vec2<L>; 2], h: f32, place: &Place, pass: Pass) -> bool {
        let needed = L::splat(h) * (self.arms[0].dot(impulses[0]).abs() + self.arms[1].dot(impulses[1]).abs());
        let share = needed * self.inverse_inertia;
        let is_ample = share.lt(L::splat(1.0 / (SPARE * SPARE))) & self.inverse_inertia.lt(self.own_inverse_inertia);
        let mut is_due = share.gt(L::one()) | is_ample;
        if !is_due.any() {
            return false;
        }
        let inverse = (L::splat(1.0 / SPARE) / needed).min(self.own_inverse_inertia);
        if pass != Pass::Prepare {
            is_due = is_due & !place.has::<L>(Place::TOUCHED);
            // More inertia at the same spin would be energy from nowhere, and crack a chain like a whip.
            let change =
                (self.velocity.angular * ((inverse * self.inertia).sqrt() - L::one())).only(is_due & !is_ample);
            self.spin_up(change);
        }
        self.inverse_inertia = L::select(is_due, inverse, self.inverse_inertia);
        self.inertia = self.inverse_inertia.inverse_or_zero();
        is_due.any()
    }
}
