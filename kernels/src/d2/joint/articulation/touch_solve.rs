//! Solves one contact of an articulation.
//!
//! A light link gives way far more easily in one direction than in another, which ties friction closely to the load. So a
//! contact's points and its friction are solved together.

#![allow(unsafe_code, reason = "says that structs of lanes are plain data")]

use bytemuck::{Pod, Zeroable};

use super::members::{Tensor, plain};
use super::touch::Touch;
use super::walk::Unrest;
use crate::lanes::{Lanes, Mask};

/// Points that all but coincide make a contact's system singular. This bounds the noise that it then amplifies.
const LEAST_DETERMINANT: f32 = 1e-4;
/// Friction that would wedge a sliding link is let take all but this share of its response.
const LEAST_FREEDOM: f32 = 0.25;

plain! {
    /// The factors of a contact's two points.
    Pair {
        masses: [L; 2],
        /// How much of its own impulse each gives up for a unit of the other's.
        shares: [L; 2],
        inverse_determinant: L,
    }

    /// How a contact's rows answer impulses. It lasts as long as the factors of its tree, which is for many walks.
    Coupling {
        /// The speed that a unit impulse gives: a point its own, one point the other, friction a point, and friction its own.
        own: [L; 2],
        across: L,
        rubs: [L; 2],
        rub: L,
        /// While it sticks: the mass of friction, how much of each point's impulse that gives up, and the points then.
        rub_mass: L,
        shares: [L; 2],
        stuck: Pair<L>,
        /// The least responses of the points while it slides.
        floors: [L; 2],
    }
}

impl<L: Lanes> Pair<L> {
    /// `responses` are by point and then by impulse, and no point answers its own with less than its `floor`.
    #[inline(always)]
    fn new(responses: [[L; 2]; 2], floors: [L; 2]) -> Self {
        let masses = [L::one() / responses[0][0].max(floors[0]), L::one() / responses[1][1].max(floors[1])];
        let shares = [responses[0][1] * masses[0], responses[1][0] * masses[1]];
        let determinant = (L::one() - shares[0] * shares[1]).max(L::splat(LEAST_DETERMINANT));
        Self { masses, shares, inverse_determinant: L::one() / determinant }
    }

    /// The changes of two impulses, which may fall by no more than `impulses`, that best make up the speeds that they `lack`.
    #[inline(always)]
    fn solve(&self, lack: [L; 2], impulses: [L; 2]) -> [L; 2] {
        let (alone, shares) = ([lack[0] * self.masses[0], lack[1] * self.masses[1]], self.shares);
        // From the unconstrained answer, one projection each way is exact.
        let one = ((alone[0] - shares[0] * alone[1]) * self.inverse_determinant).max(-impulses[0]);
        let two = (alone[1] - shares[1] * one).max(-impulses[1]);
        [(alone[0] - shares[0] * two).max(-impulses[0]), two]
    }
}

impl<L: Lanes> Coupling<L> {
    /// `responses` are the speed that a unit impulse of each row gives each later one, and itself. Each row also yields by `softness`.
    #[inline(always)]
    pub(super) fn new(responses: [[L; 3]; 3], softness: L) -> Self {
        let [[first, across, first_rub], [_, second, second_rub], [.., rub]] = responses;
        // A link that is pushed the way in which it cannot give has a response that is all rounding.
        let least = softness + (first + rub).abs() * L::splat(16.0 / L::WHOLE);
        let (own, rub) = ([first.max(L::zero()) + least, second.max(L::zero()) + least], rub.max(L::zero()) + least);
        let (rubs, rub_mass) = ([first_rub, second_rub], L::one() / rub);
        let shares = [first_rub * rub_mass, second_rub * rub_mass];
        let (first, second) = (own[0] - shares[0] * first_rub, own[1] - shares[1] * second_rub);
        let (both, freedom) = (across - shares[0] * second_rub, L::splat(LEAST_FREEDOM));
        let stuck = Pair::new([[first, both], [both, second]], [least; 2]);
        let floors = [(first * freedom).max(least), (second * freedom).max(least)];
        Self { own, across, rubs, rub, rub_mass, shares, stuck, floors }
    }
}

impl<L: Lanes> Touch<L> {
    /// The speed that a unit impulse of each row gives itself and each later one, where the link has this `response` at its hinge.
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
                all[column][row] = (linear[row][column] + turns[column] * arms[row])
                    + (spin * arms[column] + other_spin * others[column]);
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

    /// Changes its impulses in the lanes of `mask`, to make up what its rows `lack`, with the walk's boost, as far as Coulomb's law allows. Returns the
    /// changes, and the greatest change of speed.
    #[inline(always)]
    pub(super) fn solve(&mut self, mask: L::Mask, lack: [L; 3], unrest: &Unrest<L>) -> ([L; 3], L) {
        let (boost, friction) = (unrest.boost, self.friction * unrest.grip);
        let lack = [lack[0] * boost, lack[1] * boost, lack[2] * boost];
        let Coupling { own: [first, second], across: both, rubs: [first_rub, second_rub], rub, .. } = self.coupling;
        let (Coupling { rub_mass, shares, stuck, floors, .. }, [one, two, rubbed]) = (self.coupling, self.impulses);

        // If it sticks, friction takes its share of each change.
        let mut change = stuck.solve([lack[0] - shares[0] * lack[2], lack[1] - shares[1] * lack[2]], [one, two]);
        let sticking = rubbed + lack[2] * rub_mass;
        let grip = sticking - (shares[0] * change[0] + shares[1] * change[1]);

        // If it slides, friction is in proportion to the load.
        let slides = grip.abs().gt(friction * ((one + change[0]) + (two + change[1])));
        if slides.any() {
            let slope = L::select(grip.gt(L::zero()), friction, -friction);
            let (shift, tilts) = (slope * (one + two) - rubbed, [slope * first_rub, slope * second_rub]);
            let responses = [[first + tilts[0], both + tilts[0]], [both + tilts[1], second + tilts[1]]];
            let wanted = [lack[0] - first_rub * shift, lack[1] - second_rub * shift];
            let sliding = Pair::new(responses, floors).solve(wanted, [one, two]);
            change = [L::select(slides, sliding[0], change[0]), L::select(slides, sliding[1], change[1])];
        }

        // Friction could wedge it even where it would part by itself. Only one that is wedged already stays so, since to drop
        // its load at once would let the motors behind it throw the link.
        let parts = (slides | (one + two).le(L::zero()))
            & (lack[0] + (first * one + both * two + first_rub * rubbed)).le(L::zero())
            & (lack[1] + (both * one + second * two + second_rub * rubbed)).le(L::zero());
        change = [L::select(parts, -one, change[0]), L::select(parts, -two, change[1])];
        let most = friction * ((one + change[0]) + (two + change[1]));
        let rubbing = (sticking - (shares[0] * change[0] + shares[1] * change[1])).clamp(-most, most) - rubbed;
        let change @ [first_change, second_change, rubbing] =
            [change[0].only(mask), change[1].only(mask), rubbing.only(mask)];
        self.impulses = [one + first_change, two + second_change, rubbed + rubbing];
        let opened = (first * first_change + both * second_change + first_rub * rubbing).abs();
        let opened = opened.max((both * first_change + second * second_change + second_rub * rubbing).abs());
        (change, opened.max((first_rub * first_change + second_rub * second_change + rub * rubbing).abs()))
    }
}
