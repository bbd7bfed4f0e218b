//! The motors and the limits of a tree's hinges.
//!
//! A drive's impulse falls with its speed like a staircase. It is anything above the motor's strength at the least speed that the
//! limits allow, that strength from there to the motor's speed, anything within it at that speed, and so on. So a drive is either
//! held to one of three speeds, or has a given impulse. All are solved as they are taken to be, each that is then off its stair
//! moves to the next one, and that is [repeated](super::rounds) until none does. One solve or two are usual.

use super::members::{Drive, Link, Twist};
use super::push::{NOISE, OPEN, PROMPT};
use super::{Trees, family, lanes};
use crate::d2::joint::UNLIMITED;
use crate::lanes::{Lanes, Mask};

/// An error of speed that is left alone, in m/s.
const TOLERANCE: f32 = 1e-5;
/// An impulse within this share of the motor's strength is that strength, but for rounding.
const ROUNDING: f32 = 1e-5;

impl<L: Lanes> Drive<L> {
    /// How far it is above its lower limit, and below its upper one.
    #[inline(always)]
    pub(super) fn gaps(&self, [a, b]: [&Link<L>; 2]) -> [L; 2] {
        let angle = self.first_angle + (b.shift.angular - a.shift.angular);
        [angle - self.limits[0], self.limits[1] - angle]
    }

    /// The nearest impulse to its own at which it can be held to its aim.
    #[inline(always)]
    fn bounded(&self) -> L {
        let (Self { speeds: [low, motor, high], aim, strength, .. }, far) = (*self, L::splat(f32::MAX));
        let most = L::select(aim.le(low), far, L::select(aim.le(motor), strength, -strength));
        self.impulse.clamp(L::select(high.le(aim), -far, L::select(aim.lt(motor), strength, -strength)), most)
    }

    /// The share of the last solve that has taken it past that, if it holds its `link`.
    #[inline(always)]
    fn excess(&self, link: &Link<L>) -> L {
        let past = (self.impulse - self.bounded()).abs() * link.hold;
        (past / link.change.angular.abs()).min(L::one()).only(past.gt(L::zero()))
    }

    /// Gives it another `impulse`, and its two links the difference.
    #[inline(always)]
    fn change_to(&mut self, impulse: L, [a, b]: [&mut Link<L>; 2]) {
        let change = impulse - std::mem::replace(&mut self.impulse, impulse);
        a.spin_up(-change * a.inverse_inertia);
        b.spin_up(change * b.inverse_inertia);
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// Finds each drive's speeds, and takes it to be on the stair that its impulse says. Only while `pushing` is a limit heeded
    /// that is not reached yet: to brake for it while relaxing would undo what the push has done to others.
    #[inline(always)]
    pub(super) fn aim_drives(&mut self, pushing: bool) {
        let (unit, rate) = (L::splat(self.params.metre) / self.whole.lever, L::splat(-1.0 / self.params.h));
        let (noise, near, far) = (unit * L::splat(NOISE), unit * L::splat(OPEN), L::splat(UNLIMITED));
        let (deepest, open) = if pushing { (unit * L::splat(-PROMPT), far) } else { (L::zero(), near) };
        let len = self.tree_len();
        for (index, drive) in self.drives.iter_mut().enumerate().take(len).skip(1) {
            let [parent, link] = family(self.links, self.places, index);
            let (gaps, is_locked) = (drive.gaps([parent, link]), drive.limits[1].le(drive.limits[0]));
            let mut least = gaps;
            for speed in &mut least {
                let gap = *speed;
                *speed =
                    L::select(gap.gt(open) & !is_locked, -far, (gap - gap.clamp(-noise, noise)).max(deepest) * rate);
            }
            // Between equal limits only the one that has been passed counts.
            let locked = least[0].max(L::zero()) - least[1].max(L::zero());
            let (low, high) = (L::select(is_locked, locked, least[0]), L::select(is_locked, locked, -least[1]));
            let motor = drive.motor_speed.clamp(low, high);
            drive.speeds = [low, motor, high];

            let (size, is_up) = (drive.impulse.abs(), drive.impulse.gt(L::zero()));
            let (is_within, limit) = (size.lt(drive.strength * L::splat(1.0 - ROUNDING)), L::select(is_up, low, high));
            let is_stopped =
                size.gt(drive.strength * L::splat(1.0 + ROUNDING)) & L::select(is_up, gaps[0], gaps[1]).le(near);
            let is_held = is_within | is_stopped | is_locked;
            let hold = L::one().only(is_held);
            self.whole.staleness = self.whole.staleness.max((hold - link.hold).abs());
            (link.hold, drive.aim) = (hold, L::select(is_within, motor, limit));
            drive.change_to(
                L::select(is_held, drive.impulse, L::select(is_up, drive.strength, -drive.strength)),
                [parent, link],
            );
        }
    }

    /// Moves each drive that is off its stair to the next, in the trees of `mask`. Returns those that have any.
    #[inline(always)]
    pub(super) fn move_to_stairs(&mut self, mask: L::Mask) -> L::Mask {
        let tolerance = L::splat(TOLERANCE * self.params.metre) / self.whole.lever;
        let (mut has_moved, len) = (lanes::<L>(0), self.tree_len());
        for (index, drive) in self.drives.iter_mut().enumerate().take(len).skip(1) {
            let [parent, link] = family(self.links, self.places, index);
            let Drive { speeds: [low, motor, high], impulse, .. } = *drive;
            let (is_held, bounded) = (link.hold.gt(L::zero()), drive.bounded());
            let lets_go = mask & is_held & (impulse - bounded).abs().gt(L::zero());

            let speed = link.velocity.angular - parent.velocity.angular;
            let allowed = speed
                .clamp(L::select(impulse.lt(L::zero()), motor, low), L::select(impulse.gt(L::zero()), motor, high));
            let takes_hold = mask & !is_held & (speed - allowed).abs().gt(tolerance);
            if (lets_go | takes_hold).any() {
                link.hold = L::one().only((is_held & !lets_go) | takes_hold);
                drive.aim = L::select(takes_hold, allowed, drive.aim);
                drive.change_to(L::select(lets_go, bounded, impulse), [parent, link]);
                (has_moved, self.whole.staleness) = (has_moved | lets_go | takes_hold, L::one());
            }
        }
        has_moved
    }

    /// Takes back the part of the last solve that came after a drive had reached the end of its stair, and lets that one go.
    /// Returns the trees of `mask` that had such a part. In the others it takes back all of a solve that `is_void`.
    #[inline(always)]
    pub(super) fn cut_short(&mut self, mask: L::Mask, is_void: L::Mask) -> L::Mask {
        let mut excess = L::zero();
        for (drive, link) in self.drives.iter().zip(self.links.iter()).skip(1) {
            excess = excess.max(drive.excess(link).only(mask));
        }
        let is_cut = excess.gt(L::zero());
        if !(is_cut | is_void).any() {
            return is_cut;
        }
        let excess = L::select(is_void & !is_cut, L::one(), excess);
        for (index, (drive, link)) in self.drives.iter_mut().zip(self.links.iter_mut()).enumerate() {
            link.take(Twist { linear: link.gain.linear * -excess, angular: link.gain.angular * -excess });
            if index > 0 {
                let lets_go = is_cut & excess.le(drive.excess(link));
                link.impulse = link.impulse - link.change.linear * excess;
                drive.impulse = L::select(lets_go, drive.bounded(), drive.impulse - link.change.angular * excess);
                link.hold = link.hold.only(!lets_go);
            }
        }
        for touch in self.touches.iter_mut() {
            let mut change = touch.saved;
            for (impulse, change) in touch.impulses.iter_mut().zip(&mut change) {
                *change = (*change - *impulse) * excess;
                *impulse = *impulse + *change;
            }
            let other = touch.answer(touch.combine(change)[1]);
            touch.add_to_other(self.bodies.velocities, is_cut | is_void, other);
            touch.kick = touch.kick + other;
        }
        self.whole.staleness = self.whole.staleness.max(excess);
        is_cut
    }

    /// How far the drive that is farthest past a limit is, as a distance.
    #[inline(always)]
    pub(super) fn overshoot(&self) -> L {
        let mut least = L::zero();
        for ((drive, link), place) in self.drives.iter().zip(self.links.iter()).zip(self.places).skip(1) {
            let [below, above] = drive.gaps([&self.links[place.parent as usize], link]);
            least = least.min(below.min(above));
        }
        -least * self.whole.lever
    }

    /// Aims each drive that is past a limit to turn back to it, in the trees of `mask`. Those that are held are not to turn.
    #[inline(always)]
    pub(super) fn aim_drives_back(&mut self, mask: L::Mask) {
        for (index, drive) in self.drives.iter_mut().enumerate().skip(1) {
            let [parent, link] = family(self.links, self.places, index);
            let [below, above] = drive.gaps([parent, link]);
            drive.aim = above.min(L::zero()) - below.min(L::zero());
            link.hold = link.hold.max(L::one().only(mask & below.min(above).lt(L::zero())));
        }
    }
}
