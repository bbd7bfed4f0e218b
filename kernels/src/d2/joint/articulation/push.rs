//! The first half of a substep: impulses along the present arms, such that the hinges will hold where it ends.

use super::members::{Link, size, within};
use super::{Trees, family};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

/// An error of less than this, in metres, may be rounding, and is left alone.
pub(super) const NOISE: f32 = 1e-5;
/// An error of up to this many metres is taken out by the push. It is what a substep's straight path leaves on a curved one,
/// and to take it out in any other way would cost energy.
pub(super) const PROMPT: f32 = 2e-4;
/// A limit or a surface that is more than this many metres away is plainly not reached.
pub(super) const OPEN: f32 = 1e-3;
/// A turn of more than this in a substep, in radians, is too far to plan for.
const MOST_TURN: f32 = 1.0;
/// The most times that a push is aimed again.
const MOST_REPLANS: usize = 2;

impl<L: Lanes> Link<L> {
    /// How much faster than its spin says the point at `arm` will move in `h` seconds, because that arm turns meanwhile.
    #[inline(always)]
    fn bend(&self, arm: Vec2<L>, h: L) -> Vec2<L> {
        let turn = self.pace * h;
        let (square, rate) = (turn * turn, turn * self.pace);
        arm * (rate * (square * L::splat(1.0 / 24.0) - L::splat(0.5)))
            + arm.perp() * (rate * turn * L::splat(-1.0 / 6.0))
    }

    /// The work that its hinge may do. A push that follows a curve, or closes a gap, does work that must come out of the
    /// spins of its bodies. A blow can ask for far more than they have, as when a heavy load snaps a light chain taut.
    #[inline(always)]
    fn budget(&self, parent: &Self, trifle: L) -> L {
        trifle + (self.spin_energy() + parent.spin_energy())
    }

    #[inline(always)]
    fn spin_energy(&self) -> L {
        (self.inertia * self.pace * self.pace).only(self.inverse_inertia.gt(L::zero()))
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// The time for which a push moves the bodies.
    #[inline(always)]
    fn duration(&self) -> L {
        L::splat(if self.params.frozen { 0.0 } else { self.params.h })
    }

    /// Reads the velocities, and aims all constraints. While `pushing`, each hinge is to stay shut for a substep if its bodies
    /// keep their pace, and otherwise it is not to part.
    #[inline(always)]
    pub(super) fn aim(&mut self, pushing: bool) {
        let (noise, prompt) = (L::splat(NOISE * self.params.metre), L::splat(PROMPT * self.params.metre));
        let (h, rate) = (self.duration(), L::splat(if self.params.frozen { 0.0 } else { 1.0 / self.params.h }));
        self.links[0].read(self.bodies, &self.places[0]);
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            link.read(self.bodies, &self.places[index]);
            link.aim = Vec2::zero();
            if pushing {
                let closing = within(link.error - within(link.error, noise), prompt);
                let bend = parent.bend(link.arms[0], h) - link.bend(link.arms[1], h);
                (link.goal, link.aim) = (link.error - closing, bend - closing * rate);
            }
        }
        if self.is_driven() {
            self.aim_drives(pushing && !self.params.frozen);
        }
        self.aim_touches(pushing && !self.params.frozen);
    }

    /// Measures the trees where the push would take them, and aims again those that it has failed, which it returns. A tree is
    /// `doubted` once one of its hinges has done more work than its budget.
    #[inline(always)]
    pub(super) fn review_push(&mut self, round: usize, doubted: &mut L::Mask) -> L::Mask {
        let (h, trifle) = (self.duration(), self.whole.trifle);
        let (mut missed, mut excess, mut gap) = (L::zero(), L::zero(), L::zero());
        self.links[0].foresee(h);
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            link.foresee(h);
            link.measure(parent, h);
            (missed, gap) = (missed.max(size(link.error - link.goal)), gap.max(size(link.error)));
            excess = excess.max(link.impulse.dot(link.aim) - link.budget(parent, trifle));
        }
        self.whole.gap = gap;
        let is_doubtful = excess.gt(L::zero()) & !*doubted;
        *doubted = *doubted | is_doubtful;
        let allowed = if round < MOST_REPLANS { PROMPT * self.params.metre } else { f32::INFINITY };
        let is_off = missed.gt(L::splat(allowed)) & !*doubted;
        if (is_off | is_doubtful).any() {
            self.aim_again(is_off, is_doubtful);
        }
        is_off | is_doubtful
    }

    /// Corrects the aim of the trees that are `off` by what they have missed, and lowers that of the `doubtful` ones to their budget.
    #[inline(always)]
    fn aim_again(&mut self, off: L::Mask, doubtful: L::Mask) {
        let rate = L::splat(1.0 / self.params.h).only(off);
        for link in self.links.iter_mut() {
            link.pace = L::select(off, pace(link.velocity.angular, self.params.h), link.pace);
        }
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            let (work, budget) = (link.impulse.dot(link.aim), link.budget(parent, self.whole.trifle));
            let trust = L::select(doubtful & work.gt(budget), budget / work, L::one());
            link.aim = link.aim * trust - (link.error - link.goal) * rate;
        }
    }

    /// Ends a push.
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        let h = self.duration();
        for (link, place) in self.links.iter_mut().zip(self.places) {
            link.shift = link.shift.plus(link.velocity, h);
            link.write(self.bodies, place);
        }
    }
}

/// The pace to plan with, for a body of this `spin` in a substep of `h` seconds.
#[inline(always)]
pub(super) fn pace<L: Lanes>(spin: L, h: f32) -> L {
    spin.clamp(L::splat(-MOST_TURN / h), L::splat(MOST_TURN / h))
}
