//! Repeats the solve of a tree until each of its [drives](super::drives) is on its stair.
//!
//! Moving all at once can go round in a circle. So after a few solves, each is cut short where the first drive reaches the end of
//! its stair, as in Lawson and Hanson's method for bounded least squares. Every one then lowers the energy. A tree that has contacts or
//! loops is solved so from the start: against held drives those can find any impulse, which the next solve would not take back exactly.
//!
//! Held drives that disagree leave a loop parting along an [idle](super::loops) axis. One more solve then *forces* it, with an impulse so
//! great that it is cut short where the weakest drive lets go. If none does, all of that solve is taken back.
//!
//! With friction there is no energy to lower, and a foot that wedges can send a drive to and fro between two stairs for ever. A tree in
//! such a *deadlock* ends its solve without friction, where there is always one answer.

use super::Trees;
use crate::lanes::{Lanes, Mask};

/// After so many solves, drives let go one at a time.
const BOLD_SOLVES: usize = 5;
/// The most solves in half a substep: so many, and so many more for each hinge. The next half goes on from there.
const MOST_SOLVES: [f32; 2] = [20.0, 3.0];
/// A loop that parts faster than this along an idle axis, in m/s, is forced. A lower speed may be only that of hinges which are closing.
const UNMET: f32 = 5e-3;
/// Contacts whose last walk has changed a speed by more than this, in m/s, are driving each other on. That is a deadlock too.
const WILD: f32 = 50.0;

impl<L: Lanes> Trees<'_, L> {
    /// Solves the trees in `mask` until every drive is on its stair, or once if the solve `is_move`.
    #[inline(always)]
    pub(super) fn solve(&mut self, mut mask: L::Mask, is_move: bool) {
        let most = L::splat(MOST_SOLVES[0]) + self.whole.hinges * L::splat(MOST_SOLVES[1]);
        let (mut left, is_touched, metre) = (most, self.whole.touches.gt(L::zero()), self.params.metre);
        for round in 0.. {
            if self.is_driven() && !is_move {
                for touch in self.touches.iter_mut() {
                    touch.saved = touch.impulses;
                }
            }
            self.solve_held(mask, is_move);
            if is_move || !self.is_driven() {
                break;
            }
            let has_grip = mask & is_touched & self.whole.slip.le(L::zero());
            let is_forced = std::mem::replace(&mut self.whole.forcing, L::zero()).gt(L::zero());
            let is_wild = has_grip & !is_forced & self.whole.unrest.gt(L::splat(WILD * metre));
            let is_wary = if round < BOLD_SOLVES && self.loops.pivots.is_empty() { mask & is_touched } else { mask };
            let is_cut = if is_wary.any() { self.cut_short(is_wary & !is_wild, is_forced | is_wild) } else { is_wary };

            left = left - L::one();
            let is_deadlock = is_wild | (has_grip & left.le(L::zero()));
            if is_deadlock.any() {
                left = L::select(is_deadlock, most, left);
                self.whole.slip = self.whole.slip.max(L::one().only(is_deadlock));
                self.whole.deadlock = self.whole.deadlock.max(self.whole.slip);
            }
            mask = mask & left.gt(L::zero());

            let (is_due, is_unforced) = (mask & (is_cut | is_deadlock), mask & !is_forced);
            mask = self.move_to_stairs(is_unforced & !is_due) | is_due;
            let is_unmet = is_unforced & !mask & self.whole.unmet.gt(L::splat(UNMET * metre));
            if (is_unmet | is_forced).any() {
                (mask, self.whole.forcing, self.whole.staleness) = (mask | is_unmet, L::one().only(is_unmet), L::one());
            }
            if !mask.any() {
                break;
            }
        }
        self.whole.slip = L::zero();
        self.mirror();
    }
}
