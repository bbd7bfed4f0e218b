//! Solves a contact between two links of one tree, after a [walk](super::walk).
//!
//! Each of its rows is taken from both links to the root as an impulse would be. On the way it picks up the speed that each hinge
//! adds, and the response that each has. Where the two ways meet the rows are summed, which cancels what the links share.

use bytemuck::Zeroable;

use super::members::Twist;
use super::walk::Unrest;
use super::{Site, Trees, family};
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Trees<'_, L> {
    /// Solves the touch of this `index` in the trees of `mask`.
    #[inline(always)]
    pub(super) fn solve_inner(&mut self, index: usize, mask: L::Mask, firm: L, unrest: &mut Unrest<L>) {
        let Site { partner: Some(partner), place, .. } = self.sites[index] else { return };
        let (ends, is_heeded) =
            ([place as usize, partner as usize], mask & self.touches[index].presence[0].gt(L::zero()));
        if !is_heeded.any() {
            return;
        }
        let (speeds, responses) = self.trace(index, ends);
        let (touch, softness) = (&mut self.touches[index], self.whole.touch_softness);
        let (lack, acts) = touch.lacks(speeds, softness, firm);
        let has_begun = unrest.has_begun;
        unrest.has_begun = has_begun | is_heeded;
        if !(acts & is_heeded).any() {
            return;
        }
        let (change, speed) = touch.solve(acts & is_heeded, lack, responses, softness);
        unrest.speed = unrest.speed.max(speed.only(has_begun));

        let [own, other] = touch.combine(change);
        for (mut at, mut impulse) in [(ends[0], own), (ends[1], other.levered(-self.links[ends[1]].arms[1]))] {
            while at > 0 {
                let [parent, link] = family(self.links, self.places, at);
                (impulse, at) = (link.absorb(impulse).levered(link.span(parent)), self.places[at].parent as usize);
            }
            self.mobilities[0].gain = self.mobilities[0].gain + self.whole.response.times(impulse);
        }
    }

    /// The speeds of that touch's rows, and their responses to each other.
    #[inline(always)]
    fn trace(&self, index: usize, mut at: [usize; 2]) -> ([L; 3], [[L; 3]; 3]) {
        let (touch, link, partner) = (&self.touches[index], &self.links[at[0]], &self.links[at[1]]);
        let (mut speeds, mut responses) =
            (touch.speeds(link.velocity.moved(link.arms[1]), partner.velocity), [[L::zero(); 3]; 3]);
        let mut rows = [[Twist::zeroed(); 3]; 2];
        for (row, linear) in [touch.normal, touch.normal, touch.normal.perp()].into_iter().enumerate() {
            rows[0][row] = Twist { linear, angular: touch.arms[0][row] };
            rows[1][row] = Twist { linear: -linear, angular: -touch.arms[1][row] }.levered(-partner.arms[1]);
        }
        loop {
            // A parent's place is before its child's, so the later of the two cannot be where they meet.
            if at[0] < at[1] {
                (at, rows) = ([at[1], at[0]], [rows[1], rows[0]]);
            }
            let [own, others] = &mut rows;
            if at[0] == at[1] {
                for (own, other) in own.iter_mut().zip(others) {
                    *own = *own + other.take();
                }
                at[1] = 0;
            }
            if at[0] == 0 {
                break;
            }
            let (link, parent) = (&self.links[at[0]], self.places[at[0]].parent as usize);
            let (torques, span) = ([own[0].angular, own[1].angular, own[2].angular], link.span(&self.links[parent]));
            for (row, own) in own.iter_mut().enumerate() {
                for (response, torque) in responses[row].iter_mut().zip(torques) {
                    *response = *response + link.give * own.angular * torque;
                }
                speeds[row] = speeds[row] + own.dot(link.gain);
                *own = link.pass_on(*own).levered(span);
            }
            at[0] = parent;
        }
        for (row, own) in rows[0].into_iter().enumerate() {
            let gain = self.whole.response.times(own);
            for (response, other) in responses[row].iter_mut().zip(rows[0]) {
                *response = *response + other.dot(gain);
            }
            speeds[row] = speeds[row] + own.dot(self.mobilities[0].gain);
        }
        (speeds, responses)
    }
}
