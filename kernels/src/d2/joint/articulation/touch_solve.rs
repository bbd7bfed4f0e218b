//! Solves one contact of an articulation.
//!
//! A light link gives way far more easily in one direction than in another, which ties friction closely to the load. So a
//! contact's points and its friction are solved together.

use super::members::Tensor;
use super::touch::Touch;
use crate::lanes::{Lanes, Mask};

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
    pub(super) fn responses(&self, response: &Tensor<L>) -> [[L; 3]; 3] {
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

    /// What its rows lack at these `speeds`, and the lanes in which that, or an impulse, gives it anything to do. Its points yield by
    /// `softness` to an impulse beyond the `firm` one.
    #[inline(always)]
    pub(super) fn lacks(&self, speeds: [L; 3], softness: L, firm: L) -> ([L; 3], L::Mask) {
        let [one, two, rub] = self.impulses;
        let lack = [
            (self.aims[0] - speeds[0]) - (one - firm).max(L::zero()) * softness,
            (self.aims[1] - speeds[1]) - (two - firm).max(L::zero()) * softness,
            self.aims[2] - speeds[2],
        ];
        (lack, lack[0].max(lack[1]).max(one + two + rub.abs()).gt(L::zero()))
    }

    /// Changes its impulses in the lanes of `mask`, to make up what its rows `lack` as far as Coulomb's law allows. Returns the
    /// changes, and the greatest change of speed. Each row yields by `softness`.
    #[inline(always)]
    pub(super) fn solve(&mut self, mask: L::Mask, lack: [L; 3], responses: [[L; 3]; 3], softness: L) -> ([L; 3], L) {
        let [[mut first, both, first_rub], [_, mut second, second_rub], [.., rub]] = responses;
        // A link that is pushed the way in which it cannot give has a response that is all rounding.
        let least = softness + (first + rub).abs() * L::splat(16.0 / L::WHOLE);
        (first, second) = (first.max(L::zero()) + least, second.max(L::zero()) + least);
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
        let change @ [first_change, second_change, rubbing] =
            [change[0].only(mask), change[1].only(mask), rubbing.only(mask)];
        self.impulses = [one + first_change, two + second_change, rubbed + rubbing];
        let opened = (first * first_change + both * second_change + first_rub * rubbing).abs();
        let opened = opened.max((both * first_change + second * second_change + second_rub * rubbing).abs());
        (change, opened.max((first_rub * first_change + second_rub * second_change + rub * rubbing).abs()))
    }
}
