//! The [algebra](super::algebra) of strands whose hinges have a third row, which may hold their turning.
//!
//! Eliminating a hinge leaves its later body with the response of all that it is then held by. Moved to that body's other anchor,
//! this is what the next hinge meets.

use super::Strands;
use super::members::{Drive, Node, Response, Symmetric, Twist, Whole};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Response<L> {
    #[inline(always)]
    fn times(&self, Twist { linear, angular }: Twist<L>) -> Twist<L> {
        Twist {
            linear: self.linear.times(linear) + self.mixed * angular,
            angular: self.mixed.dot(linear) + self.angular * angular,
        }
    }

    /// The same response, at a point that is `arm` from this one.
    #[inline(always)]
    fn moved(self, arm: Vec2<L>) -> Self {
        let (Self { linear: Symmetric { xx, xy, yy }, mixed: old, angular }, across) = (self, arm.perp());
        let mixed = old + across * angular;
        let linear = Symmetric {
            xx: xx + across.x * (old.x + mixed.x),
            xy: xy + across.x * old.y + mixed.x * across.y,
            yy: yy + across.y * (old.y + mixed.y),
        };
        Self { linear, mixed, angular }
    }
}

impl<L: Lanes> Twist<L> {
    /// The same motion, at a point that is `arm` from this one.
    #[inline(always)]
    fn moved(self, arm: Vec2<L>) -> Self {
        Self { linear: self.at(arm), angular: self.angular }
    }
}

impl<L: Lanes> Node<L> {
    /// Its own response at one of its anchors.
    #[inline(always)]
    fn whole_response(&self, arm: Vec2<L>) -> Response<L> {
        Response { linear: self.response(arm), mixed: arm.perp() * self.inverse_inertia, angular: self.inverse_inertia }
    }

    /// The velocity that it gains from an `impulse` at `arm`.
    #[inline(always)]
    fn gain(&self, arm: Vec2<L>, impulse: Twist<L>) -> Twist<L> {
        let torque = impulse.angular + arm.cross(impulse.linear);
        Twist { linear: impulse.linear * self.inverse_mass, angular: torque * self.inverse_inertia }
    }

    /// Like [`take`](Self::take), with the impulses of the drives.
    #[inline(always)]
    pub(super) fn take_whole(&mut self, [before, after]: [Twist<L>; 2]) {
        self.take([before.linear, after.linear]);
        self.spin_up((before.angular - after.angular) * self.inverse_inertia);
    }

    /// Its response at its far anchor, once a hinge whose pivot has this `inverse` holds it at the near one.
    #[inline(always)]
    fn held_response(&self, inverse: &Response<L>) -> Response<L> {
        let (across, mass, inertia) = (self.arms[0].perp(), self.inverse_mass, self.inverse_inertia);
        let mixed = inverse.linear.times(across) + inverse.mixed;
        let (angular, square) = (across.dot(mixed + inverse.mixed) + inverse.angular, mass * mass);
        let Symmetric { xx, xy, yy } = inverse.linear;
        let linear = Symmetric { xx: mass - square * xx, xy: -(square * xy), yy: mass - square * yy };
        Response { linear, mixed: mixed * -(mass * inertia), angular: inertia - inertia * inertia * angular }
            .moved(self.arms[1])
    }
}

impl<L: Lanes> Drive<L> {
    /// Like [`Hinge::factor`](super::members::Hinge::factor), for a hinge of this `presence` with its drive.
    #[inline(always)]
    fn factor(&mut self, before: Response<L>, presence: L, node: &Node<L>, whole: &Whole<L>) -> Response<L> {
        let own = node.whole_response(node.arms[0]);
        let xx = before.linear.xx + (own.linear.xx + whole.softness);
        let yy = before.linear.yy + (own.linear.yy + whole.softness);
        let (pin, mixed) =
            (Symmetric { xx, xy: before.linear.xy + own.linear.xy, yy }.inverse(presence), before.mixed + own.mixed);
        // What the pin takes of a turn, and the inertia that is left to the drive.
        let (share, angular) = (pin.times(mixed), before.angular + own.angular);
        let inertia = self.hold / ((angular - share.dot(mixed)).max(L::zero()) + whole.drive_softness);
        let taken = share * inertia;
        let linear = Symmetric {
            xx: pin.xx + taken.x * share.x,
            xy: pin.xy + taken.x * share.y,
            yy: pin.yy + taken.y * share.y,
        };
        self.inverse = Response { linear, mixed: -taken, angular: inertia };
        node.held_response(&self.inverse)
    }
}

// The passes share one copy of this in WebAssembly, which has to be downloaded, and in an unoptimised build, where each copy
// would have stack of its own.
impl<L: Lanes> Strands<'_, L> {
    /// Gives the strands in `mask` the velocities at which each hinge parts at its aim, and each drive that is held turns at its
    /// own. Unless the solve `is_real` it finds a move, and leaves the impulses alone.
    #[cfg_attr(any(target_family = "wasm", unoptimised), inline(never))]
    #[cfg_attr(not(any(target_family = "wasm", unoptimised)), inline(always))]
    pub(super) fn solve_held(&mut self, mask: L::Mask, is_real: bool) {
        let (mut whole, weight, kept) = (*self.whole, L::one().only(mask), L::splat(f32::from(is_real)));
        if !is_real {
            whole.firm = L::splat(f32::MAX);
        }
        let is_stale = std::mem::replace(&mut self.whole.staleness, L::zero()).gt(L::zero()).any();
        let (most, none) = (whole.firm * whole.lever, Twist { linear: Vec2::zero(), angular: L::zero() });
        let (mut before, mut passed) = (self.nodes[0].whole_response(self.nodes[0].arms[1]), none);
        for ((drive, hinge), pair) in self.drives.iter_mut().zip(&*self.hinges).zip(self.nodes.windows(2)) {
            let node = &pair[1];
            if is_stale {
                before = drive.factor(before, hinge.presence, node, &whole);
            }
            let yielded = (drive.impulse - drive.impulse.clamp(-most, most)) * whole.drive_softness;
            let spin = (node.velocity.angular - pair[0].velocity.angular) + yielded;
            let lack = Twist { linear: hinge.aim - hinge.speed([&pair[0], node], &whole), angular: drive.aim - spin };
            drive.alone = drive.inverse.times(passed.plus(lack, weight));
            passed = node.gain(node.arms[0], drive.alone).moved(node.arms[1]);
        }
        let mut after = none;
        for ((drive, hinge), node) in self.drives.iter_mut().zip(&mut *self.hinges).zip(&mut self.nodes[1..]).rev() {
            let loss = node.gain(node.arms[1], after);
            after = drive.alone + drive.inverse.times(loss.moved(node.arms[0]));
            drive.alone = after;
            (hinge.impulse, drive.impulse) =
                (hinge.impulse + after.linear * kept, drive.impulse + after.angular * kept);
            let gain = node.gain(node.arms[0], after) - loss;
            (node.velocity, node.kick) = (node.velocity + gain, node.kick.plus(gain, kept));
        }
        let first = &mut self.nodes[0];
        let loss = first.gain(first.arms[1], after);
        (first.velocity, first.kick) = (first.velocity - loss, first.kick.plus(loss, -kept));
    }
}
