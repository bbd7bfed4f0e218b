//! Solves a bundle's contacts one after another, each with the mass that its whole tree has at that point.
//!
//! It runs between the two passes of [the hinges' solve](super::algebra). A depth-first walk brings each link the motion that
//! all earlier impulses have given its parent, and on the way back takes the link's own impulses to the parent. So every contact
//! meets the tree as the others have left it, in time that is linear in the links.

use bytemuck::Zeroable;

use super::apart::apart;
use super::members::Twist;
use super::touch_solve::Coupling;
use super::{Trees, family, lanes};
use crate::lanes::{Lanes, Mask};

/// A walk that changes no contact's speed by more than this, in m/s, is the last. The next half of a substep goes on from there.
const TOLERANCE: f32 = 0.02;
/// The most walks of a solve.
const MOST_WALKS: usize = 8;
/// Contacts that hold a tree in more ways than it can move pass an error round, and their impulses creep until one lets go. That shows
/// in a walk which leaves more than this share of the last one's error.
const SLOW: f32 = 0.4;
/// The walks after it are over-relaxed by this factor ω, which speeds the creep by about ω / (2 − ω).
const BOOST: f32 = 1.8;

/// How far a walk has found the contacts from being solved.
pub(super) struct Unrest<L: Lanes> {
    /// The most by which any has changed its speed after another one had been solved.
    pub speed: L,
    pub has_begun: L::Mask,
    /// How many times what it lacks each contact is to make up.
    pub boost: L,
    /// The share of its friction that it has.
    pub grip: L,
}

impl<L: Lanes> Trees<'_, L> {
    /// Adds the contacts' impulses to the solve of the trees in `mask`. If that `is_move`, they move the other bodies too.
    #[inline(always)]
    pub(super) fn solve_touches(&mut self, mut mask: L::Mask, is_move: bool, is_stale: bool) {
        if is_stale {
            apart!(self.couple());
        }
        let tolerance = L::splat(TOLERANCE * self.params.metre * if is_move { self.params.h } else { 1.0 });
        self.mobilities[0].gain = self.links[0].gain;
        let firm = if is_move { L::splat(f32::MAX) } else { self.whole.firm };
        let (mut last, mut boost) = (L::splat(f32::MAX), L::one());
        for left in (0..MOST_WALKS).rev() {
            // What the last walk overshoots would stay.
            let boost_now = if left > 0 { boost } else { L::one() };
            let mut unrest = Unrest {
                speed: L::zero(),
                has_begun: lanes::<L>(0),
                boost: boost_now,
                grip: L::one() - self.whole.slip,
            };
            let outer = self.walk(mask, is_move, firm, &mut unrest);
            for index in outer..self.sites.len() {
                apart!(self.solve_inner(index, mask, firm, &mut unrest));
            }
            boost = L::select(unrest.speed.gt(last * L::splat(SLOW)), L::splat(BOOST), boost);
            self.whole.unrest = unrest.speed;
            (mask, last) = (unrest.speed.gt(tolerance), unrest.speed);
            if !mask.any() {
                break;
            }
        }
        (self.links[0].gain, self.links[0].given) = (self.mobilities[0].gain, Twist::zeroed());
    }

    /// Finds how the links that have contacts answer impulses, and from that how the contacts do.
    #[inline(always)]
    fn couple(&mut self) {
        self.mobilities[0].response = self.whole.response;
        for (index, place) in self.places.iter().enumerate().skip(1).filter(|(_, place)| place.is_loaded != 0) {
            let (link, [parent, own]) = (&self.links[index], family(self.mobilities, self.places, index));
            own.response = link.respond(&parent.response, link.span(&self.links[place.parent as usize]));
        }
        for (index, site) in self.sites.iter().enumerate() {
            let (touch, place) = (&self.touches[index], site.place as usize);
            let responses = match site.partner {
                None => touch.responses(&self.mobilities[place].response),
                Some(partner) => self.trace(touch, [place, partner as usize]),
            };
            self.touches[index].coupling =
                Coupling::new(self.loops.responses(index, responses), self.whole.touch_softness);
        }
    }

    /// Solves once each contact that has no partner, and returns how many those are.
    #[inline(always)]
    fn walk(&mut self, mask: L::Mask, is_move: bool, firm: L, unrest: &mut Unrest<L>) -> usize {
        let (softness, places, mut current, mut next) = (self.whole.touch_softness, self.places, 0, 0);
        let column = if is_move { self.bodies.displacements } else { self.bodies.velocities };
        let mut gain = self.mobilities[0].gain;
        for index in 0..=places.len() {
            let place = places.get(index);
            if place.is_some_and(|place| place.is_loaded == 0) {
                continue;
            }
            // Back to this link's parent, and at the end to the root.
            let parent = place.map_or(0, |place| place.parent as usize);
            if current != parent {
                let passed = self.go_back(current, parent);
                let (link, mobility) = (&mut self.links[parent], &mut self.mobilities[parent]);
                (link.given, gain) = (link.given + passed, mobility.gain + mobility.response.times(passed));
                mobility.gain = gain;
            }
            if place.is_none() {
                break;
            }
            if index > 0 {
                let link = &self.links[index];
                gain = link.gain + link.follow(gain.moved(link.span(&self.links[parent])));
            }
            current = index;

            let (link, mobility) = (&mut self.links[index], &mut self.mobilities[index]);
            while self.sites.get(next).is_some_and(|site| (site.partner, site.place as usize) == (None, index)) {
                let touch = &mut self.touches[next];
                let speeds = touch.speeds(link.velocity.moved(link.arms[1]) + gain, touch.other(column));
                let speeds = self.loops.speeds(next, speeds);
                let ((lack, acts), is_heeded) =
                    (touch.lacks(speeds, softness, firm), mask & touch.presence[0].gt(L::zero()));
                let acts = acts & is_heeded;
                if acts.any() {
                    let (change, speed) = touch.solve(acts, lack, unrest);
                    self.loops.answer(next, change);
                    let [own, other] = touch.combine(change);
                    (link.given, gain) = (link.given + own, gain + mobility.response.times(own));
                    let other = touch.answer(other);
                    touch.add_to_other(column, acts, other);
                    if !is_move {
                        touch.kick = touch.kick + other;
                    }
                    unrest.speed = unrest.speed.max(speed.only(unrest.has_begun));
                }
                (unrest.has_begun, next) = (unrest.has_begun | is_heeded, next + 1);
            }
            mobility.gain = gain;
        }
        next
    }

    /// Takes what the links have been given, from the one at this `place` to an `ancestor`, and returns what reaches that.
    #[inline(always)]
    fn go_back(&mut self, mut place: usize, ancestor: usize) -> Twist<L> {
        let mut passed = Twist::zeroed();
        while place != ancestor {
            let [parent, link] = family(self.links, self.places, place);
            let given = link.given.take() + passed;
            (passed, place) = (link.absorb(given).levered(link.span(parent)), self.places[place].parent as usize);
        }
        passed
    }
}
