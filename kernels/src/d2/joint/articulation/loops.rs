//! The hinges that close loops, which border the [tree's solve](super::algebra) as a Schur complement.
//!
//! A unit impulse of each is taken through the tree, which gives the speed that it adds to each such hinge and to each contact. That
//! matrix is factored as L D Lᵀ, in blocks of 2×2, as far as the hinges go. What is left is how the contacts answer impulses with all
//! loops shut. So a [walk](super::walk) still carries only the motion of the open tree, and each contact adds the little sum that the
//! loops make of it. Their impulses are found once the contacts have theirs.
//!
//! A pivot has no response along an axis on which the rest holds it already, as a third parallel rod does, or at a dead centre. It is
//! then *idle* along that axis. But if two drives hold one loop to different speeds, one must give way: see [`rounds`](super::rounds).

#![allow(unsafe_code, reason = "says that structs of lanes are plain data")]

use bytemuck::{Pod, Zeroable};

use super::members::{Link, Symmetric, Twist, plain, size};
use super::{Place, Trees, family};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

/// A pivot of less than this many roundings of its hinge's own response is noise: the loop is locked, or at a dead centre.
const NOISE: f32 = 128.0;
/// An impulse along an idle axis only strains the hinges against each other. Each solve takes away this share of it.
const FADING: f32 = 0.02;

plain! {
    /// A hinge that closes a loop, once those before it have been eliminated.
    Pivot {
        /// The inverse of its response, and the projection on to the axes along which it has none.
        mass: Symmetric<L>,
        idle: Symmetric<L>,
        /// The impulse that it needs, if the later ones give none.
        impulse: Vec2<L>,
        /// To it from the hinge of each of its two bodies.
        spans: [Vec2<L>; 2],
    }

    /// What a link gains at its hinge from a unit impulse along x, and from one along y.
    Probe {
        gains: [Twist<L>; 2],
        /// The link's [span](super::members::Link::span).
        span: Vec2<L>,
    }

    /// The speed that those two impulses of a pivot give a row.
    Entry {
        speeds: Vec2<L>,
    }
}

/// The loops of a bundle. All of these are empty if it has none.
pub(super) struct Loops<'a, L> {
    pub pivots: &'a mut [Pivot<L>],
    /// One for each place of the tree.
    pub probes: &'a mut [Probe<L>],
    /// A row of one for each pivot: two rows for each pivot, which come to hold L, and then three for each touch.
    pub entries: &'a mut [Entry<L>],
}

impl<L: Lanes> Loops<'_, L> {
    /// The entries of a pivot in the rows of the touch of this `index`.
    #[inline(always)]
    fn of_touch(&self, index: usize, pivot: usize) -> [Vec2<L>; 3] {
        let len = self.pivots.len();
        let first = (2 * len + 3 * index) * len + pivot;
        [self.entries[first].speeds, self.entries[first + len].speeds, self.entries[first + 2 * len].speeds]
    }

    /// The block of L in the rows of one pivot and the columns of an `earlier` one.
    #[inline(always)]
    fn block(&self, pivot: usize, earlier: usize) -> [Vec2<L>; 2] {
        let len = self.pivots.len();
        [self.entries[2 * pivot * len + earlier].speeds, self.entries[(2 * pivot + 1) * len + earlier].speeds]
    }

    /// The `speeds` that the open tree gives the touch of this `index`, with the loops shut.
    #[inline(always)]
    pub fn speeds(&self, index: usize, mut speeds: [L; 3]) -> [L; 3] {
        for (column, pivot) in self.pivots.iter().enumerate() {
            let ([one, two, rub], impulse) = (self.of_touch(index, column), pivot.impulse);
            speeds = [speeds[0] + one.dot(impulse), speeds[1] + two.dot(impulse), speeds[2] + rub.dot(impulse)];
        }
        speeds
    }

    /// The same for its [responses](super::touch::Touch::responses).
    #[inline(always)]
    pub fn responses(&self, index: usize, mut responses: [[L; 3]; 3]) -> [[L; 3]; 3] {
        for (column, pivot) in self.pivots.iter().enumerate() {
            let entries = self.of_touch(index, column);
            for row in 0..3 {
                let impulse = pivot.mass.times(entries[row]);
                for later in row..3 {
                    responses[row][later] = responses[row][later] - entries[later].dot(impulse);
                }
            }
        }
        responses
    }

    /// Keeps the loops shut against this `change` of its impulses.
    #[inline(always)]
    pub fn answer(&mut self, index: usize, change: [L; 3]) {
        for column in 0..self.pivots.len() {
            let ([one, two, rub], pivot) = (self.of_touch(index, column), &mut self.pivots[column]);
            pivot.impulse = pivot.impulse - pivot.mass.times(one * change[0] + two * change[1] + rub * change[2]);
        }
    }

    /// Eliminates the earlier pivots from the `column` of one, which has just been probed, and [inverts](Pivot::invert) that pivot.
    #[inline(always)]
    fn eliminate(&mut self, column: usize, softness: L, is_forced: L::Mask) {
        let (len, first) = (self.pivots.len(), 2 * column * self.pivots.len());
        let [x, y] = self.block(column, column);
        let least = softness + (x.x + y.y) * L::splat(NOISE / L::WHOLE);
        for (earlier, pivot) in self.pivots[..column].iter().enumerate() {
            let [x, y] = self.block(column, earlier);
            let (x, y) = (pivot.mass.times(x), pivot.mass.times(y));
            for row in self.entries[first..].chunks_exact_mut(len) {
                let (entry, own) = (row[earlier].speeds, &mut row[column].speeds);
                *own = *own - Vec2::new(entry.dot(x), entry.dot(y));
            }
            (self.entries[first + earlier].speeds, self.entries[first + len + earlier].speeds) = (x, y);
        }

        let [x, y] = self.block(column, column);
        let response = Symmetric { xx: x.x.max(L::zero()), xy: x.y, yy: y.y.max(L::zero()) };
        self.pivots[column].invert(response, least, is_forced);
    }
}

impl<L: Lanes> Pivot<L> {
    /// How fast it parts under the gains of the `probes` along one `axis`. It has this `place`.
    #[inline(always)]
    fn parting(&self, place: &Place, probes: &[Probe<L>], axis: usize) -> Vec2<L> {
        let [a, b] = place.ends();
        probes[b].gains[axis].at(self.spans[1]) - probes[a].gains[axis].at(self.spans[0])
    }

    /// Inverts its `response` along the axes on which that is above the `least`. Along the others it acts only if it `is_forced`.
    #[inline(always)]
    fn invert(&mut self, response: Symmetric<L>, least: L, is_forced: L::Mask) {
        // Scaled, or the determinant of a light or a heavy tree would leave the range of 32 bits.
        let scale = L::one() / (response.xx + response.yy + least);
        let (xx, xy, yy, least) = (response.xx * scale, response.xy * scale, response.yy * scale, least * scale);
        let (trace, determinant) = (xx + yy, (xx * yy - xy * xy).max(L::zero()));
        let is_regular = determinant.gt(least * trace);
        let (raise, is_inverted) = (least.only(!is_regular), is_regular | is_forced);
        let whole = scale / (determinant + raise * (trace + raise));
        // If it has one axis, it is its trace times the projection on to that.
        let inverse_trace = (L::one() / trace.max(least)).only(trace.gt(least));
        let (along, part) = ([xx * inverse_trace, xy * inverse_trace, yy * inverse_trace], scale * inverse_trace);
        self.mass = Symmetric {
            xx: L::select(is_inverted, (yy + raise) * whole, along[0] * part),
            xy: L::select(is_inverted, -xy * whole, along[1] * part),
            yy: L::select(is_inverted, (xx + raise) * whole, along[2] * part),
        };
        let is_idle = L::one().only(!is_inverted);
        self.idle = Symmetric {
            xx: (L::one() - along[0]) * is_idle,
            xy: -along[1] * is_idle,
            yy: (L::one() - along[2]) * is_idle,
        };
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// Finds the factors of the loops, once the tree has its own.
    #[inline(always)]
    pub(super) fn factor_loops(&mut self) {
        let (len, first) = (self.loops.pivots.len(), self.tree_len());
        for (index, (link, place)) in self.links.iter().zip(self.places).enumerate().skip(1) {
            let span = link.span(&self.links[place.parent as usize]);
            match index.checked_sub(first) {
                None => self.loops.probes[index].span = span,
                Some(row) => {
                    self.loops.pivots[row].spans = [span, link.arms[1] - self.links[place.body as usize].arms[1]]
                }
            }
        }
        for column in 0..len {
            self.probe(self.places[first + column].ends(), self.loops.pivots[column].spans);
            let Loops { pivots, probes, entries } = &mut self.loops;
            for (row, (pivot, place)) in pivots.iter().zip(&self.places[first..]).enumerate().skip(column) {
                let (x, y) = (pivot.parting(place, probes, 0), pivot.parting(place, probes, 1));
                entries[2 * row * len + column].speeds = Vec2::new(x.x, y.x);
                entries[(2 * row + 1) * len + column].speeds = Vec2::new(x.y, y.y);
            }
            for (index, (touch, site)) in self.touches.iter().zip(self.sites).enumerate() {
                let mut others = [Twist::zeroed(); 2];
                if let Some(partner) = site.partner {
                    let ([x, y], arm) = (probes[partner as usize].gains, -self.links[partner as usize].arms[1]);
                    others = [x.moved(arm), y.moved(arm)];
                }
                let [x, y] = probes[site.place as usize].gains;
                let (x, y) = (touch.speeds(x, others[0]), touch.speeds(y, others[1]));
                for row in 0..3 {
                    entries[(2 * len + 3 * index + row) * len + column].speeds = Vec2::new(x[row], y[row]);
                }
            }
            self.loops.eliminate(column, self.whole.softness, self.whole.forcing.gt(L::zero()));
        }
    }

    /// Finds what each link gains from the unit impulses of a hinge, which has these `spans` from the links `at` two places.
    #[inline(always)]
    fn probe(&mut self, mut at: [usize; 2], spans: [Vec2<L>; 2]) {
        let (links, probes) = (&*self.links, &mut *self.loops.probes);
        for probe in probes.iter_mut() {
            (probe.gains[0].angular, probe.gains[1].angular) = (L::zero(), L::zero());
        }
        let x = Twist { linear: Vec2::new(L::one(), L::zero()), angular: L::zero() };
        let (y, zero) = (Twist { linear: x.linear.perp(), ..x }, Twist::zeroed());
        let mut impulses =
            [[zero - x.levered(spans[0]), zero - y.levered(spans[0])], [x.levered(spans[1]), y.levered(spans[1])]];
        // To the root, as for a contact between two links.
        loop {
            if at[0] < at[1] {
                (at, impulses) = ([at[1], at[0]], [impulses[1], impulses[0]]);
            }
            let [own, others] = &mut impulses;
            if at[0] == at[1] {
                (*own, at[1]) = ([own[0] + others[0].take(), own[1] + others[1].take()], 0);
            }
            if at[0] == 0 {
                break;
            }
            let (link, Probe { gains, span }) = (&links[at[0]], &mut probes[at[0]]);
            (gains[0].angular, gains[1].angular) = (link.give * own[0].angular, link.give * own[1].angular);
            *own = [link.pass_on(own[0]).levered(*span), link.pass_on(own[1]).levered(*span)];
            at[0] = self.places[at[0]].parent as usize;
        }
        probes[0].gains = [self.whole.response.times(impulses[0][0]), self.whole.response.times(impulses[0][1])];
        for (index, link) in links[..probes.len()].iter().enumerate().skip(1) {
            let [parent, own] = family(probes, self.places, index);
            for (gain, parent) in own.gains.iter_mut().zip(&parent.gains) {
                let (spin, followed) = (gain.angular, link.follow(parent.moved(own.span)));
                *gain = Twist { angular: followed.angular + spin, ..followed };
            }
        }
    }

    /// Finds the impulses that the loops of the trees in `mask` need, after the pass towards the root and before any contact acts.
    #[inline(always)]
    pub(super) fn aim_loops(&mut self, mask: L::Mask, is_move: bool) {
        let (first, links, loops) = (self.tree_len(), &*self.links, &mut self.loops);
        loops.probes[0].gains[0] = links[0].gain;
        for (index, link) in links[..first].iter().enumerate().skip(1) {
            let [parent, own] = family(loops.probes, self.places, index);
            own.gains[0] = link.gain + link.follow(parent.gains[0].moved(own.span));
        }
        for row in 0..loops.pivots.len() {
            let (hinge, place) = (&links[first + row], &self.places[first + row]);
            let [a, b] = place.ends();
            let parting = links[b].velocity.at(hinge.arms[1]) - links[a].velocity.at(hinge.arms[0]);
            let lack = (hinge.aim - parting) - loops.pivots[row].parting(place, loops.probes, 0);
            let mut lack = Vec2::select(mask, lack, Vec2::zero());
            for earlier in 0..row {
                let ([x, y], other) = (loops.block(row, earlier), loops.pivots[earlier].impulse);
                lack = lack - Vec2::new(x.dot(other), y.dot(other));
            }
            loops.pivots[row].impulse = lack;
        }
        let (fading, mut unmet) = (L::splat(if is_move { 0.0 } else { FADING }).only(mask), L::zero());
        for (pivot, hinge) in loops.pivots.iter_mut().zip(&links[first..]) {
            unmet = unmet.max(size(pivot.idle.times(pivot.impulse)));
            pivot.impulse = pivot.mass.times(pivot.impulse) - pivot.idle.times(hinge.impulse) * fading;
        }
        self.whole.unmet = unmet;
    }

    /// Gives the tree the impulses of its loops, before the pass back.
    #[inline(always)]
    pub(super) fn close_loops(&mut self, is_move: bool) {
        let first = self.tree_len();
        for row in (0..self.loops.pivots.len()).rev() {
            let Pivot { impulse, spans, .. } = self.loops.pivots[row];
            for earlier in 0..row {
                let ([x, y], other) = (self.loops.block(row, earlier), &mut self.loops.pivots[earlier].impulse);
                *other = *other - (x * impulse.x + y * impulse.y);
            }
            let [a, b] = self.places[first + row].ends();
            let given = Twist { linear: impulse, angular: L::zero() };
            self.links[a].given = self.links[a].given - given.levered(spans[0]);
            self.links[b].given = self.links[b].given + given.levered(spans[1]);
            let hinge = &mut self.links[first + row];
            if !is_move {
                (hinge.change, hinge.impulse) = (given, hinge.impulse + impulse);
            }
        }
        for index in (1..first).rev() {
            let [parent, link] = family(self.links, self.places, index);
            let given = link.given.take();
            parent.given = parent.given + link.absorb(given).levered(link.span(parent));
        }
        let root = &mut self.links[0];
        root.gain = root.gain + self.whole.response.times(root.given.take());
    }

    /// Gives each place beyond the tree the motion of the body that it stands for.
    #[inline(always)]
    pub(super) fn mirror(&mut self) {
        for index in self.tree_len()..self.places.len() {
            let &Link { velocity, shift, turn, pace, .. } = &self.links[self.places[index].body as usize];
            let link = &mut self.links[index];
            (link.velocity, link.shift, link.turn, link.pace) = (velocity, shift, turn, pace);
        }
    }
}
