//! Moves the bodies back on to their joints, after a substep that was too violent to steer through.
//!
//! Steering plans for gentle curves. A limb in a crash turns by a radian in a substep, and lands far off its joint or beyond its
//! cone. Newton's method then finds the least move that takes back what this substep has added to the errors, and gives the
//! bodies no speed. Errors that they had before, as after a teleport, are left for steering to take out gently.

use super::parts::part;
use super::{Goal, JointKernel, Tree};
use crate::d3::joint::general::halves;
use crate::d3::math::{Twist, Vec3};
use crate::lanes::{Lanes, Mask};

/// The most moves in a substep.
const MOST_MOVES: usize = 6;
/// The errors that are left to steering: a share of the bodies' mean reach, and an angle in radians.
pub(super) const TOLERANCES: [f32; 2] = [0.01, 0.02];
/// One that is beyond those already may grow by this share of them.
const CREEP: f32 = 0.25;
/// The rows yield this many times as much as usual. Those that nearly repeat each other would ask for any move at all.
const DAMPING: f32 = 100.0;
/// No move turns a body by more than this, in radians, since the rows say little about what lies beyond.
const MOST_TURN: f32 = 0.5;

impl<L: Lanes> Tree<'_, L> {
    /// The rows have just been measured, and are so again afterwards.
    pub(super) fn mend(&mut self) {
        let mut best = L::splat(f32::INFINITY);
        for moves in 0..=MOST_MOVES {
            let (excess, is_last) = (part!(self.excess()), moves == MOST_MOVES);
            let is_worse = excess.gt(best);
            let goes_on = excess.only(!is_worse).gt(L::splat(if is_last { f32::INFINITY } else { 0.0 }));
            if !(is_worse | goes_on).any() {
                return;
            }
            best = excess.min(best);
            if goes_on.any() {
                part!(self.aim_at_errors());
                self.refactor();
                self.reach(Goal::Steer);
            }
            part!(self.take_move(is_worse, goes_on, if is_last { 1.0 } else { 0.5 }));
            self.measure_all(false);
        }
    }

    /// The sum of the squares of the errors that are not allowed, in units of the tolerances.
    #[inline(always)]
    fn excess(&self) -> L {
        let (tolerances, mut excess) =
            ([self.whole.reach * L::splat(TOLERANCES[0]), L::splat(TOLERANCES[1])], L::zero());
        for link in self.links.iter() {
            for (half, error) in halves(link.errors).into_iter().enumerate() {
                let allowed = tolerances[half].max(link.former_errors[half] + tolerances[half] * L::splat(CREEP));
                let is_beyond = error.square().gt(allowed * allowed);
                if is_beyond.any() {
                    let beyond = ((error.length() - allowed) / tolerances[half]).only(is_beyond);
                    excess = excess + beyond * beyond;
                }
            }
        }
        excess
    }

    /// Takes the moves that the rows are to make for their targets. A row that has passed a limit is held from now on.
    #[inline(always)]
    fn aim_at_errors(&mut self) {
        self.whole.compliance =
            [self.whole.compliance[0] * L::splat(DAMPING), self.whole.compliance[1] * L::splat(DAMPING)];
        for (link, branch) in self.links.iter_mut().zip(self.branches) {
            let mut moves = halves(link.errors);
            for (error, former) in moves.iter_mut().zip(link.former_errors) {
                *error = *error * (former * error.length().inverse_or_zero() - L::one()).min(L::zero());
            }
            link.targets = bytemuck::cast(moves);
            for row in branch.live_rows().filter(|_| branch.kernel != JointKernel::Ball) {
                let has_passed = link.errors[row].abs().gt(L::zero());
                link.is_held[row] = L::select(has_passed, L::one(), link.is_held[row]);
                link.softness[row] = link.softness[row].only(!has_passed);
            }
        }
    }

    /// Makes the move that has been found where the search `goes_on`, and takes this `share` of the last one back where that
    /// made things worse.
    #[inline(always)]
    fn take_move(&mut self, is_worse: L::Mask, goes_on: L::Mask, share: f32) {
        let mut greatest = L::zero();
        for node in self.nodes.iter() {
            greatest = node.velocity.angular.square().max(greatest);
        }
        let used = (L::splat(MOST_TURN) / greatest.sqrt()).min(L::one());
        for (node, rows) in self.nodes.iter_mut().zip(self.rows) {
            let (back, on) = (node.trial * L::splat(-share), node.velocity * used);
            node.shift(self.bodies, (rows, self.at), select(is_worse, back, on), is_worse | goes_on);
            node.trial = select(is_worse, node.trial + back, on);
        }
    }
}

#[inline(always)]
fn select<L: Lanes>(mask: L::Mask, yes: Twist<L>, no: Twist<L>) -> Twist<L> {
    Twist { linear: Vec3::select(mask, yes.linear, no.linear), angular: Vec3::select(mask, yes.angular, no.angular) }
}
