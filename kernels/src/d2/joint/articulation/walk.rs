//! Solves a bundle's contacts one after another, each with the mass that its whole tree has at that point.
//!
//! It runs between the two passes of [the hinges' solve](super::algebra). A depth-first walk brings each link the motion that
//! all earlier impulses have given its parent, and on the way back takes the link's own impulses to the parent. So every contact
//! meets the tree as the others have left it, in time that is linear in the links.
//!
//! A light link gives way far more easily in one direction than in another, which ties friction closely to the load. So each
//! contact's points and friction are solved together.

use bytemuck::Zeroable;

use super::members::{Tensor, Twist, Whole};
use super::touch::Touch;
use super::{Trees, family, lanes};
use crate::lanes::{Lanes, Mask};

/// A walk that changes no contact's speed by more than this, in m/s, is the last. The next half of a substep goes on from there.
const TOLERANCE: f32 = 0.02;
/// The most walks of a solve.
const MOST_WALKS: usize = 8;
/// Points that all but coincide make a contact's system singular. This bounds the noise that it then amplifies.
const LEAST_DETERMINANT: f32 = 1e-4;
/// Friction that would wedge a sliding link is let take all but this share of its response.
const LEAST_FREEDOM: f32 = 0.25;

/// The changes of two impulses, which may fall by no more than `impulses`, that best make up the speeds that they `lack`.
/// `responses` are by point and then by impulse, and no point answers its own with less than its `floor`.
#[inline(always)]
fn solve_pair<L: Lanes>(lack: [L; 2], responses: [[L; 2]; 2], floors: [L; 2], impulses: [L; 2]) -> [L; 2] {
    let masses = [L::one() / responses[0][0].max(floors[0]), L::one() / responses[1][1].max(floors[1])];
    let (alone, shares) =
        ([lack[0] * masses[0], lack[1] * masses[1]], [responses[0][1] * masses[0], responses[1][0] * masses[1]]);
    let inverse = L::one() / (L::one() - shares[0] * shares[1]).max(L::splat(LEAST_DETERMINANT));
    // From the unconstrained answer, one projection each way is exact.
    let one = ((alone[0] - shares[0] * alone[1]) * inverse).max(-impulses[0]);
    let two = (alone[1] - shares[1] * one).max(-impulses[1]);
    [(alone[0] - shares[0] * two).max(-impulses[0]), two]
}

impl<L: Lanes> Touch<L> {
    /// The speed that a unit impulse of each row gives each, where the link has this `response` at its hinge.
    #[inline(always)]
    fn responses(&self, response: &Tensor<L>) -> [[L; 3]; 3] {
        let (pressed, [arms, others]) = (response.linear.times(self.normal), &self.arms);
        let (normal, both) = (self.normal.dot(pressed), self.normal.cross(pressed));
        let tangent = (response.linear.xx + response.linear.yy) - normal;
        let (normal, tangent) = (normal + self.inverse_mass, tangent + self.inverse_mass);
        let linear = [[normal, normal, both], [normal, normal, both], [both, both, tangent]];
        let turn = self.normal.dot(response.mixed);
        let turns = [turn, turn, self.normal.cross(response.mixed)];
        let mut all = linear;
        for row in 0..3 {
            let (spin, other_spin) = (turns[row] + arms[row] * response.angular, others[row] * self.inverse_inertia);
            for column in 0..row + 1 {
                all[row][column] = (linear[row][column] + turns[column] * arms[row])
                    + (spin * arms[column] + other_spin * others[column]);
                all[column][row] = all[row][column];
            }
        }
        all
    }

    /// The changes of its impulses that make up what its rows `lack` as far as Coulomb's law allows, and the greatest change of speed
    /// that any makes alone. Each row yields by `softness`.
    #[inline(always)]
    fn solve(&self, lack: [L; 3], response: &Tensor<L>, softness: L) -> ([L; 3], L) {
        let [[mut first, both, first_rub], [_, mut second, second_rub], [.., rub]] = self.responses(response);
        // A link that is pushed the way in which it cannot give has a response that is all rounding.
        let least = softness + (response.linear.xx + response.linear.yy) * L::splat(16.0 / L::WHOLE);
        (first, second) = (first + least, second + least);
        let ([one, two, rubbed], rub) = (self.impulses, rub.max(L::zero()) + least);
        let rub_mass = L::one() / rub;

        // If it sticks, friction takes its share of each change.
        let shares = [first_rub * rub_mass, second_rub * rub_mass];
        let (own, across) =
            ([first - shares[0] * first_rub, second - shares[1] * second_rub], both - shares[0] * second_rub);
        let wanted = [lack[0] - shares[0] * lack[2], lack[1] - shares[1] * lack[2]];
        let mut change = solve_pair(wanted, [[own[0], across], [across, own[1]]], [least; 2], [one, two]);
        let sticking = rubbed + lack[2] * rub_mass;
        let grip = sticking - (shares[0] * change[0] + shares[1] * change[1]);

        // If it slides, friction is in proportion to the load.
        let slides = grip.abs().gt(self.friction * ((one + change[0]) + (two + change[1])));
        if slides.any() {
            let slope = L::select(grip.gt(L::zero()), self.friction, -self.friction);
            let (shift, tilts) = (slope * (one + two) - rubbed, [slope * first_rub, slope * second_rub]);
            let responses = [[first + tilts[0], both + tilts[0]], [both + tilts[1], second + tilts[1]]];
            let floors = [(own[0] * L::splat(LEAST_FREEDOM)).max(least), (own[1] * L::splat(LEAST_FREEDOM)).max(least)];
            let sliding =
                solve_pair([lack[0] - first_rub * shift, lack[1] - second_rub * shift], responses, floors, [one, two]);
            change = [L::select(slides, sliding[0], change[0]), L::select(slides, sliding[1], change[1])];
        }

        // Friction could wedge it even where it would part by itself.
        let parts = (lack[0] + (first * one + both * two + first_rub * rubbed)).le(L::zero())
            & (lack[1] + (both * one + second * two + second_rub * rubbed)).le(L::zero());
        change = [L::select(parts, -one, change[0]), L::select(parts, -two, change[1])];
        let most = self.friction * ((one + change[0]) + (two + change[1]));
        let rubbing = (sticking - (shares[0] * change[0] + shares[1] * change[1])).clamp(-most, most) - rubbed;
        let opened = (first * change[0] + both * change[1] + first_rub * rubbing).abs();
        let slid = (first_rub * change[0] + second_rub * change[1] + rub * rubbing).abs();
        (
            [change[0], change[1], rubbing],
            opened.max(slid).max((both * change[0] + second * change[1] + second_rub * rubbing).abs()),
        )
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// Adds the contacts' impulses to the solve of the trees in `mask`. If that `is_move`, they move the other bodies too.
    #[inline(always)]
    pub(super) fn solve_touches(&mut self, mut mask: L::Mask, is_move: bool, is_stale: bool) {
        if is_stale {
            self.mobilities[0].response = self.whole.response;
            for (index, place) in self.places.iter().enumerate().skip(1).filter(|(_, place)| place.touches[1] > 0) {
                let (link, [parent, own]) = (&self.links[index], family(self.mobilities, self.places, index));
                own.response = link.respond(&parent.response, link.span(&self.links[place.parent as usize]));
            }
        }
        let tolerance = L::splat(TOLERANCE * self.params.metre * if is_move { self.params.h } else { 1.0 });
        self.mobilities[0].gain = self.links[0].gain;
        for _ in 0..MOST_WALKS {
            mask = self.walk(mask, is_move).gt(tolerance);
            if !mask.any() {
                break;
            }
        }
        (self.links[0].gain, self.links[0].given) = (self.mobilities[0].gain, Twist::zeroed());
    }

    /// Solves each contact once. Returns the most by which any has changed its speed after another one had been solved.
    #[inline(always)]
    fn walk(&mut self, mask: L::Mask, is_move: bool) -> L {
        let (Whole { touch_softness, firm, .. }, places) = (*self.whole, self.places);
        let (column, firm) =
            if is_move { (self.bodies.displacements, L::splat(f32::MAX)) } else { (self.bodies.velocities, firm) };
        let (mut touches, mut current, mut unrest, mut has_begun) =
            (self.touches.iter_mut(), 0, L::zero(), lanes::<L>(0));
        for index in 0..=places.len() {
            let place = places.get(index);
            if place.is_some_and(|place| place.touches[1] == 0) {
                continue;
            }
            // Back to this link's parent, and at the end to the root.
            while current != place.map_or(0, |place| place.parent as usize) {
                let [parent, link] = family(self.links, places, current);
                let given = link.given.take();
                let passed = link.absorb(given).levered(link.span(parent));
                (parent.given, current) = (parent.given + passed, places[current].parent as usize);
                let mobility = &mut self.mobilities[current];
                mobility.gain = mobility.gain + mobility.response.times(passed);
            }
            let Some(place) = place else { break };
            if index > 0 {
                let (link, [parent, own]) = (&self.links[index], family(self.mobilities, places, index));
                own.gain = link.gain + link.follow(parent.gain.moved(link.span(&self.links[current])));
            }
            current = index;

            let (link, mobility) = (&mut self.links[index], &mut self.mobilities[index]);
            for touch in touches.by_ref().take(place.touches[0] as usize) {
                let speeds = touch.speeds(link.velocity.moved(link.arms[1]) + mobility.gain, touch.other(column));
                let [one, two, rub] = touch.impulses;
                let lack = [
                    (touch.aims[0] - speeds[0]) - (one - firm).max(L::zero()) * touch_softness,
                    (touch.aims[1] - speeds[1]) - (two - firm).max(L::zero()) * touch_softness,
                    touch.aims[2] - speeds[2],
                ];
                let is_heeded = mask & touch.presence[0].gt(L::zero());
                let acts = is_heeded & lack[0].max(lack[1]).max(one + two + rub.abs()).gt(L::zero());
                if acts.any() {
                    let (mut change, speed) = touch.solve(lack, &mobility.response, touch_softness);
                    for (impulse, change) in touch.impulses.iter_mut().zip(&mut change) {
                        *change = change.only(acts);
                        *impulse = *impulse + *change;
                    }
                    let [own, other] = touch.combine(change);
                    (link.given, mobility.gain) = (link.given + own, mobility.gain + mobility.response.times(own));
                    touch.add_to_other(column, acts, other);
                    if !is_move {
                        touch.kick = touch.kick + other;
                    }
                    unrest = unrest.max(speed.only(acts & has_begun));
                }
                has_begun = has_begun | is_heeded;
            }
        }
        unrest
    }
}
