//! Solves a contact between two links of one tree, after a [walk](super::walk).
//!
//! Its speeds come down from the root to both links, and its impulses go back up. To find its responses, each of its rows is
//! taken to the root as an impulse would be. Where the two ways meet the rows are summed, which cancels what the links share.

use bytemuck::Zeroable;

use super::members::Twist;
use super::touch::Touch;
use super::walk::Unrest;
use super::{Site, Trees, family};
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Trees<'_, L> {
    /// Solves the touch of this `index` in the trees of `mask`.
    #[inline(always)]
    pub(super) fn solve_inner(&mut self, index: usize, mask: L::Mask, firm: L, unrest: &mut Unrest<L>) {
        let Site { partner: Some(partner), place, .. } = self.sites[index] else { return };
        let ([place, partner], touch) = ([place as usize, partner as usize], &self.touches[index]);
        let is_heeded = mask & touch.presence[0].gt(L::zero());
        if !is_heeded.any() {
            return;
        }
        let (link, other) = (&self.links[place], &self.links[partner]);
        let to_center = -other.arms[1];
        let own = link.velocity.moved(link.arms[1]) + self.gain_of(place);
        let speeds = touch.speeds(own, other.velocity + self.gain_of(partner).moved(to_center));
        let (lack, acts) = touch.lacks(self.loops.speeds(index, speeds), self.whole.touch_softness, firm);
        let has_begun = unrest.has_begun;
        unrest.has_begun = has_begun | is_heeded;
        if !(acts & is_heeded).any() {
            return;
        }
        let (change, speed) = self.touches[index].solve(acts & is_heeded, lack, unrest);
        unrest.speed = unrest.speed.max(speed.only(has_begun));

        self.loops.answer(index, change);
        let [own, other] = self.touches[index].combine(change);
        let impulse = self.pass_to_root(place, own) + self.pass_to_root(partner, other.levered(to_center));
        self.mobilities[0].gain = self.mobilities[0].gain + self.whole.response.times(impulse);
    }

    /// What the link at this `place` has gained in the solve so far, at its hinge.
    #[inline(always)]
    fn gain_of(&self, place: usize) -> Twist<L> {
        let (mut gain, mut parent) = (self.mobilities[0].gain, 0);
        while parent < place {
            let mut child = parent + 1;
            while self.places[child].end as usize <= place {
                child = self.places[child].end as usize;
            }
            let link = &self.links[child];
            (gain, parent) = (link.gain + link.follow(gain.moved(link.span(&self.links[parent]))), child);
        }
        gain
    }

    /// Gives the link at this `place` an `impulse` at its hinge, and returns what reaches the root.
    #[inline(always)]
    fn pass_to_root(&mut self, mut place: usize, mut impulse: Twist<L>) -> Twist<L> {
        while place > 0 {
            let [parent, link] = family(self.links, self.places, place);
            (impulse, place) = (link.absorb(impulse).levered(link.span(parent)), self.places[place].parent as usize);
        }
        impulse
    }

    /// The [responses](Touch::responses) of a `touch` between the links `at` two places.
    #[inline(always)]
    pub(super) fn trace(&self, touch: &Touch<L>, mut at: [usize; 2]) -> [[L; 3]; 3] {
        let (partner, mut responses) = (&self.links[at[1]], [[L::zero(); 3]; 3]);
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
                for later in row..3 {
                    responses[row][later] = responses[row][later] + link.give * torques[row] * torques[later];
                }
                *own = link.pass_on(*own).levered(span);
            }
            at[0] = parent;
        }
        for (row, own) in rows[0].into_iter().enumerate() {
            let gain = self.whole.response.times(own);
            for later in row..3 {
                responses[row][later] = responses[row][later] + rows[0][later].dot(gain);
            }
        }
        responses
    }
}
