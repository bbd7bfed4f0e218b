//! Braces: welds that close a loop of welds.
//!
//! The rest of its loop holds a brace shut, so it changes no motion and the solves leave it out. But it carries a share of the load. The
//! tree takes that over for the step, and gives it back at the end. Adding one impulse to every weld round a loop leaves each body in
//! balance, so the shares are then evened out loop by loop. Under a steady load they come to those of welds that are all equally stiff.

use super::members::{Twist, size};
use super::{Place, Trees, family};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

/// How many times each loop is evened out in a step.
const ROUNDS: usize = 2;

/// The welds of the tree that are in the loop of a brace, each with its sign round that loop.
struct Way<'a> {
    places: &'a [Place],
    ends: [usize; 2],
}

impl Iterator for Way<'_> {
    type Item = (usize, f32);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, f32)> {
        // A parent's place is before its child's, so the later of the two cannot be where they meet.
        let ([a, b], places) = (self.ends, self.places);
        let (end, sign) = if a > b { (&mut self.ends[0], 1.0) } else { (&mut self.ends[1], -1.0) };
        (a != b).then(|| (std::mem::replace(end, places[*end].parent as usize), sign))
    }
}

impl<'a, L: Lanes> Trees<'a, L> {
    #[inline(always)]
    fn braces(&self) -> std::ops::Range<usize> {
        self.tree_len() + self.loops.pivots.len()..self.places.len()
    }

    #[inline(always)]
    fn way_round(&self, brace: usize) -> Way<'a> {
        Way { places: self.places, ends: self.places[brace].ends() }
    }

    /// Has the tree carry the braces' impulses, or at the `end` of the step takes those back and evens them out.
    #[inline(always)]
    pub(super) fn share_with_braces(&mut self, end: bool) {
        // Outside the substeps, a link's goal is free to say where its hinge is.
        self.links[0].goal = Vec2::zero();
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            link.goal = parent.goal + link.span(parent);
        }
        for round in 0..if end { 1 + ROUNDS } else { 1 } {
            for brace in self.braces() {
                let mut change = Twist { linear: self.links[brace].impulse, angular: self.drives[brace].impulse };
                if round > 0 {
                    change = self.evening(brace, change);
                    self.add_to_weld(brace, change, L::one());
                }
                for (index, sign) in self.way_round(brace) {
                    let arm = self.links[brace].goal - self.links[index].goal;
                    self.add_to_weld(index, change.levered(arm), L::splat(if end { sign } else { -sign }));
                }
            }
        }
    }

    /// What must be added round the loop of a `brace`, which has this `impulse`, for the least sum of the squares of the forces there, and
    /// then of the torques.
    #[inline(always)]
    fn evening(&self, brace: usize, impulse: Twist<L>) -> Twist<L> {
        let (mut sum, mut arms, mut count) = (impulse, Vec2::zero(), 1.0);
        for (index, sign) in self.way_round(brace) {
            let own = Twist { linear: self.links[index].earlier, angular: self.drives[index].earlier };
            (sum, count) = (sum.plus(own, L::splat(sign)), count + 1.0);
            arms = arms + (self.links[brace].goal - self.links[index].goal);
        }
        let share = L::splat(-1.0 / count);
        let linear = sum.linear * share;
        Twist { linear, angular: (sum.angular + arms.cross(linear)) * share }
    }

    #[inline(always)]
    fn add_to_weld(&mut self, index: usize, impulse: Twist<L>, sign: L) {
        let (link, drive) = (&mut self.links[index], &mut self.drives[index]);
        let (linear, angular) = (impulse.linear * sign, impulse.angular * sign);
        (link.impulse, link.earlier) = (link.impulse + linear, link.earlier + linear);
        (drive.impulse, drive.earlier) = (drive.impulse + angular, drive.earlier + angular);
    }

    /// Measures the braces at the end of a step. One that is open was made so, and is at odds with the rest of its loop.
    #[inline(always)]
    pub(super) fn measure_braces(&mut self) {
        self.mirror();
        for index in self.braces() {
            let [parent, link] = family(self.links, self.places, index);
            (link.arms, link.earlier) = (link.next_arms(parent), link.impulse);
            link.measure(parent, L::zero());
            let [below, above] = self.drives[index].gaps([parent, link]);
            self.whole.gap = self.whole.gap.max(size(link.error)).max(-below.min(above) * self.whole.lever);
        }
    }
}
