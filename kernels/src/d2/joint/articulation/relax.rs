//! The second half of a substep: turns the arms to where the push has left them, and closes any gaps that it has left.

use bytemuck::Zeroable;

use super::members::{Twist, size};
use super::push::{OPEN, PROMPT};
use super::{Trees, family, lanes};
use crate::lanes::Lanes;

/// A gap of more than this many metres is more than the next push will take out.
const MENDED: f32 = 1.25 * PROMPT;
/// The most steps of Newton's method that a substep takes to close its gaps.
const MOST_MENDINGS: usize = 2;
/// No point moves farther in one than this many times the widest gap. A taut rope could close its gaps only by a great turn.
const MOST_LEVERAGE: f32 = 4.0;

impl<L: Lanes> Trees<'_, L> {
    /// Brings the arms up to date with the poses. Returns the trees that are to be mended in this `round`.
    #[inline(always)]
    pub(super) fn turn(&mut self, round: usize) -> L::Mask {
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            link.arms = link.next_arms(parent);
        }
        self.whole.staleness = L::one();
        self.measure_touches();
        if self.is_driven() {
            self.whole.gap = self.whole.gap.max(self.overshoot());
        }
        let is_open = self.whole.gap.gt(L::splat(MENDED * self.params.metre));
        match round {
            _ if self.params.frozen => lanes::<L>(0),
            0 => is_open | self.whole.depth.gt(L::splat(OPEN * self.params.metre)),
            1..MOST_MENDINGS => is_open,
            _ => lanes::<L>(0),
        }
    }

    /// Aims the trees in `mask` back on to their hinges. The move takes the place of the velocities, which are read again.
    #[inline(always)]
    pub(super) fn aim_to_mend(&mut self, mask: L::Mask) {
        for link in self.links.iter_mut() {
            (link.velocity, link.aim) = (Twist::zeroed(), -link.error);
        }
        if self.is_driven() {
            self.aim_drives_back(mask);
        }
        self.aim_touches_apart();
    }

    /// Makes that move, and gives them no velocity for it.
    #[inline(always)]
    pub(super) fn mend(&mut self, mask: L::Mask) {
        for touch in self.touches.iter_mut() {
            touch.impulses = touch.saved;
        }
        let mut farthest = L::splat(f32::MIN_POSITIVE);
        for index in 1..self.places.len() {
            let [parent, link] = family(self.links, self.places, index);
            farthest = farthest.max(parent.velocity.angular.abs() * size(link.arms[0]));
            farthest = farthest.max(link.velocity.angular.abs() * size(link.arms[1]));
        }
        let error = self.whole.gap.max(self.whole.depth);
        let (share, mut gap) = ((L::splat(MOST_LEVERAGE) * error / farthest).min(L::one()), L::zero());
        for (index, place) in self.places.iter().enumerate() {
            let link = &mut self.links[index];
            link.shift = link.shift.plus(link.velocity, share);
            self.bodies.displacements.scatter_where(
                mask & link.is_dynamic(),
                &place.rows,
                0,
                link.shift.quad(L::zero()),
            );
            link.foresee(L::zero());
            if index > 0 {
                let [parent, link] = family(self.links, self.places, index);
                link.measure(parent, L::zero());
                gap = gap.max(size(link.error));
            }
        }
        self.whole.gap = gap;
    }
}
