//! The first half of a substep: impulses along the present arms, such that the hinges will hold where it ends.

use super::Strands;
use super::members::{Node, size, within};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

/// An error of less than this, in metres, may be rounding, and is left alone.
pub(super) const NOISE: f32 = 1e-5;
/// An error of up to this many metres is taken out by the push. It is what a substep's straight path leaves on a curved one,
/// and to take it out in any other way would cost energy.
pub(super) const PROMPT: f32 = 2e-4;
/// A turn of more than this in a substep, in radians, is too far to plan for.
const MOST_TURN: f32 = 1.0;
/// The most times that a push is aimed again.
const MOST_REPLANS: usize = 2;

impl<L: Lanes> Node<L> {
    /// How much faster than its spin says each of its anchors will move in `h` seconds, because its arm turns meanwhile.
    #[inline(always)]
    fn bends(&self, h: L) -> [Vec2<L>; 2] {
        let turn = self.pace * h;
        let (square, rate) = (turn * turn, turn * self.pace);
        let inwards = rate * (square * L::splat(1.0 / 24.0) - L::splat(0.5));
        let forwards = rate * turn * L::splat(-1.0 / 6.0);
        let [near, far] = self.arms;
        [near * inwards + near.perp() * forwards, far * inwards + far.perp() * forwards]
    }
}

impl<L: Lanes> Strands<'_, L> {
    #[inline(always)]
    pub(super) fn push(&mut self) {
        let h = L::splat(if self.params.frozen { 0.0 } else { self.params.h });
        self.aim(h);
        if self.is_driven() {
            self.aim_drives(!self.params.frozen);
        }
        let (mut wanting, mut doubted) = (L::zero().le(L::zero()), L::zero().lt(L::zero()));
        for round in 0.. {
            if self.is_driven() {
                self.solve_drives(wanting);
            }
            let (missed, excess) = self.look_ahead(h);
            let is_doubtful = excess.gt(L::zero()) & !doubted;
            doubted = doubted | is_doubtful;
            let allowed = if round < MOST_REPLANS { PROMPT * self.params.metre } else { f32::INFINITY };
            let is_off = missed.gt(L::splat(allowed)) & !doubted;
            wanting = is_off | is_doubtful;
            if !wanting.any() {
                break;
            }
            self.aim_again(is_off, is_doubtful);
        }
        for (node, place) in self.nodes.iter_mut().zip(self.places) {
            node.shift = node.shift.plus(node.velocity, h);
            node.write(self.bodies, place);
        }
    }

    /// Aims each hinge to stay shut for `h` seconds if its bodies keep their pace, and begins the solve for that.
    #[inline(always)]
    fn aim(&mut self, h: L) {
        let (noise, prompt) = (L::splat(NOISE * self.params.metre), L::splat(PROMPT * self.params.metre));
        let (whole, rate) = (*self.whole, L::splat(if self.params.frozen { 0.0 } else { 1.0 / self.params.h }));
        let [before, nodes @ ..] = self.nodes else { return };
        before.read(self.bodies, &self.places[0]);
        let (mut bend, mut before, mut passed) = (before.bends(h)[1], before, Vec2::zero());
        for ((hinge, node), place) in self.hinges.iter_mut().zip(nodes).zip(&self.places[1..]) {
            node.read(self.bodies, place);
            let ([near, far], closing) = (node.bends(h), within(hinge.error - within(hinge.error, noise), prompt));
            (hinge.goal, hinge.aim) = (hinge.error - closing, (bend - near) - closing * rate);
            passed = hinge.eliminate(hinge.aim - hinge.speed([before, node], &whole), passed);
            (bend, before) = (far, node);
        }
    }

    /// Ends a solve, and measures the strands where `h` seconds will take them. Returns the most by which a hinge misses its goal,
    /// and the most by which one does more work than its [`budget`].
    #[inline(always)]
    fn look_ahead(&mut self, h: L) -> (L, L) {
        let (mut missed, mut excess, mut gap, trifle) = (L::zero(), L::zero(), L::zero(), self.whole.trifle);
        let ([nodes @ .., after], [.., last]) = (&mut *self.nodes, &*self.hinges) else { return (missed, excess) };
        let mut change = last.alone;
        after.take([change, Vec2::zero()]);
        let (mut moved, mut after) = (after.foresee(after.shift.plus(after.velocity, h)), after);
        for (index, node) in nodes.iter_mut().enumerate().rev() {
            let earlier = if index > 0 { self.hinges[index - 1].substitute(change) } else { Vec2::zero() };
            node.take([earlier, change]);
            let (hinge, moves) = (&mut self.hinges[index], [node.foresee(node.shift.plus(node.velocity, h)), moved]);
            hinge.impulse = hinge.impulse + change;
            hinge.measure([node, after], moves);
            (missed, gap) = (missed.max(size(hinge.error - hinge.goal)), gap.max(size(hinge.error)));
            excess = excess.max(hinge.impulse.dot(hinge.aim) - budget([node, after], trifle));
            (change, moved, after) = (earlier, moves[0], node);
        }
        self.whole.gap = gap;
        (missed, excess)
    }

    /// Corrects the aim of the strands that are `off` by what they have missed, lowers that of the `doubtful` ones to their
    /// budget, and begins another solve for both.
    #[inline(always)]
    fn aim_again(&mut self, off: L::Mask, doubtful: L::Mask) {
        let (rate, weight) = (L::splat(1.0 / self.params.h).only(off), L::one().only(off | doubtful));
        let (whole, mut passed) = (*self.whole, Vec2::zero());
        for node in self.nodes.iter_mut() {
            node.pace = L::select(off, pace(node.velocity.angular, self.params.h), node.pace);
        }
        for (hinge, pair) in self.hinges.iter_mut().zip(self.nodes.windows(2)) {
            let nodes = [&pair[0], &pair[1]];
            if doubtful.any() {
                let (work, budget) = (hinge.impulse.dot(hinge.aim), budget(nodes, whole.trifle));
                hinge.aim = hinge.aim * L::select(doubtful & work.gt(budget), budget / work, L::one());
            }
            hinge.aim = hinge.aim - (hinge.error - hinge.goal) * rate;
            passed = hinge.eliminate((hinge.aim - hinge.speed(nodes, &whole)) * weight, passed);
        }
    }
}

/// The work that a hinge may do. A push that follows a curve, or closes a gap, does work that must come out of the
/// spins of its bodies. A blow can ask for far more than they have, as when a heavy load snaps a light chain taut.
#[inline(always)]
fn budget<L: Lanes>([a, b]: [&Node<L>; 2], trifle: L) -> L {
    trifle + (a.inertia * a.pace * a.pace + b.inertia * b.pace * b.pace)
}

/// The pace to plan with, for a body of this `spin` in a substep of `h` seconds.
#[inline(always)]
pub(super) fn pace<L: Lanes>(spin: L, h: f32) -> L {
    spin.clamp(L::splat(-MOST_TURN / h), L::splat(MOST_TURN / h))
}
