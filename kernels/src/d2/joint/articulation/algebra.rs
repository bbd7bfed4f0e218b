//! Featherstone's articulated-body method, for impulses in the plane.
//!
//! To its parent, a link with all its descendants is an inertia `A` at the hinge. If a change `Δ` of the link's velocity there
//! takes the impulse `A Δ − b`, and the hinge passes no torque, the link's spin follows from the hinge's velocity. Putting that in
//! leaves an inertia and an impulse that are added to the parent's. So one pass reaches the root, which is solved, and one pass
//! back gives each link the motion that follows from its parent's. A fixed leaf is a body of very great mass.

use super::apart::apart;
use super::members::{Link, Symmetric, Tensor, Twist, Whole, within};
use super::{Trees, family};
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

impl<L: Lanes> Symmetric<L> {
    #[inline(always)]
    pub(super) fn times(self, vector: Vec2<L>) -> Vec2<L> {
        Vec2::new(self.xx * vector.x + self.xy * vector.y, self.xy * vector.x + self.yy * vector.y)
    }

    /// This less the product of two parallel vectors.
    #[inline(always)]
    fn less(self, one: Vec2<L>, other: Vec2<L>) -> Self {
        Self { xx: self.xx - one.x * other.x, xy: self.xy - one.x * other.y, yy: self.yy - one.y * other.y }
    }
}

impl<L: Lanes> Tensor<L> {
    #[inline(always)]
    pub(super) fn times(&self, Twist { linear, angular }: Twist<L>) -> Twist<L> {
        Twist {
            linear: self.linear.times(linear) + self.mixed * angular,
            angular: self.mixed.dot(linear) + self.angular * angular,
        }
    }

    /// Adds an inertia that is about a point at `arm` from this one's.
    #[inline(always)]
    fn carry(&mut self, Self { linear, mixed, angular }: Self, arm: Vec2<L>) {
        let (across, Symmetric { xx, xy, yy }) = (arm.perp(), self.linear);
        let shifted = mixed + linear.times(across);
        self.linear = Symmetric { xx: xx + linear.xx, xy: xy + linear.xy, yy: yy + linear.yy };
        (self.mixed, self.angular) = (self.mixed + shifted, (self.angular + angular) + across.dot(mixed + shifted));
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

impl<L: Lanes> Link<L> {
    /// Its own inertia at its hinge. A fixed leaf has all its mass there.
    #[inline(always)]
    fn own_inertia(&self) -> Tensor<L> {
        let mut across = -self.arms[1].perp();
        if Whole::<L>::IS_PRECISE {
            across = Vec2::select(self.is_dynamic(), across, Vec2::zero());
        }
        let (linear, mixed) = (Symmetric { xx: self.mass, xy: L::zero(), yy: self.mass }, across * self.mass);
        Tensor { linear, mixed, angular: self.inertia + mixed.dot(across) }
    }

    /// Finds its factors, once its children have been added to its inertia. Returns what its hinge passes on of that.
    #[inline(always)]
    fn factor(&mut self) -> Tensor<L> {
        let Tensor { linear, mixed, angular } = self.articulated;
        self.give = (L::one() - self.hold) / angular.max(self.inertia);
        self.lean = mixed * self.give;
        Tensor { linear: linear.less(self.lean, mixed), mixed: mixed * self.hold, angular: angular * self.hold }
    }

    /// The velocity at its hinge that follows from its parent's there.
    #[inline(always)]
    pub(super) fn follow(&self, Twist { linear, angular }: Twist<L>) -> Twist<L> {
        Twist { linear, angular: self.hold * angular - self.lean.dot(linear) }
    }

    /// Its response at its hinge, given its parent's at a point `span` before that.
    #[inline(always)]
    pub(super) fn respond(&self, parent: &Tensor<L>, span: Vec2<L>) -> Tensor<L> {
        self.hung_from(parent.moved(span))
    }

    #[inline(always)]
    fn hung_from(&self, Tensor { linear, mixed, angular }: Tensor<L>) -> Tensor<L> {
        let mixed = mixed * self.hold - linear.times(self.lean);
        Tensor { linear, mixed, angular: (angular * self.hold + self.give) - self.lean.dot(mixed) }
    }

    /// The part of an `impulse` that its hinge passes on.
    #[inline(always)]
    pub(super) fn pass_on(&self, impulse: Twist<L>) -> Twist<L> {
        Twist { linear: impulse.linear - self.lean * impulse.angular, angular: self.hold * impulse.angular }
    }

    /// Takes an `impulse` while its parent stays still, and returns that part.
    #[inline(always)]
    pub(super) fn absorb(&mut self, impulse: Twist<L>) -> Twist<L> {
        let passed = self.pass_on(impulse);
        (self.gain.angular, self.change) = (self.gain.angular + self.give * impulse.angular, self.change - passed);
        passed
    }

    /// The response of a root. It is as if it hung from a point of no mass.
    #[inline(always)]
    fn invert(&mut self) -> Tensor<L> {
        let Symmetric { xx, xy, yy } = self.factor().linear;
        // A smaller determinant than this is rounding noise.
        let least = xx * yy * L::splat(1.0 / L::WHOLE) + L::splat(f32::MIN_POSITIVE);
        let scale = (L::one() / (xx * yy - xy * xy).max(least)).only(self.is_dynamic());
        self.give = self.give.only(self.is_dynamic());
        let linear = Symmetric { xx: yy * scale, xy: -xy * scale, yy: xx * scale };
        self.hung_from(Tensor { linear, mixed: Vec2::zero(), angular: L::zero() })
    }
}

impl<L: Lanes> Trees<'_, L> {
    /// Gives the trees in `mask` the velocities at which each hinge parts at its aim, each drive that is held turns at its own, and
    /// the contacts hold. If the solve `is_move` it finds a displacement, and leaves the hinges' impulses alone.
    #[inline(always)]
    pub(super) fn solve_held(&mut self, mask: L::Mask, is_move: bool) {
        let is_stale = std::mem::replace(&mut self.whole.staleness, L::zero()).gt(L::zero()).any();
        if is_stale {
            for link in self.links[..self.places[0].end as usize].iter_mut() {
                link.articulated = link.own_inertia();
            }
        }
        self.eliminate(mask, is_move, is_stale);
        let root = &mut self.links[0];
        if is_stale && root.is_dynamic().any() {
            self.whole.response = root.invert();
        }
        root.gain = self.whole.response.times(root.given.take());
        let has_loops = !self.loops.pivots.is_empty();
        if has_loops {
            if is_stale {
                apart!(self.factor_loops());
            }
            apart!(self.aim_loops(mask, is_move));
        }
        if !self.touches.is_empty() {
            apart!(self.solve_touches(mask, is_move, is_stale));
        }
        if has_loops {
            apart!(self.close_loops(is_move));
        }
        self.substitute(is_move);
    }

    /// The pass towards the root. Each step waits for the one before, so it also finds the factors if they are stale.
    #[inline(always)]
    fn eliminate(&mut self, mask: L::Mask, is_move: bool, is_stale: bool) {
        let (weight, Whole { softness, firm, lever, .. }) = (L::one().only(mask), *self.whole);
        for index in (1..self.tree_len()).rev() {
            let [parent, link] = family(self.links, self.places, index);
            let span = link.span(parent);
            if is_stale {
                parent.articulated.carry(link.factor(), span);
            }
            let parting = link.velocity.at(link.arms[1]) - parent.velocity.at(link.arms[0]);
            let mut lack = Twist { linear: link.aim - parting, angular: L::zero() };
            let drive = self.drives.get(index);
            if let Some(drive) = drive {
                lack.angular = drive.aim - (link.velocity.angular - parent.velocity.angular);
            }
            if Whole::<L>::IS_PRECISE && !is_move && (!link.is_dynamic()).any() {
                let softness = softness.only(!link.is_dynamic());
                lack.linear = lack.linear - (link.impulse - within(link.impulse, firm)) * softness;
                if let Some(drive) = drive {
                    let excess = drive.impulse - drive.impulse.clamp(-firm * lever, firm * lever);
                    lack.angular = lack.angular - excess * softness / (lever * lever);
                }
            }
            link.gain = link.follow(Twist { linear: lack.linear * weight, angular: lack.angular * weight });
            link.change = link.articulated.times(link.gain);
            link.change.angular = link.change.angular * link.hold;
            let given = link.given.take();
            link.absorb(given);
            parent.given = parent.given - link.change.levered(span);
        }
    }

    /// The pass back.
    #[inline(always)]
    fn substitute(&mut self, is_move: bool) {
        let root = &mut self.links[0];
        let kick = root.kick;
        root.take(root.gain);
        if is_move {
            root.kick = kick;
        }
        for index in 1..self.tree_len() {
            let [parent, link] = family(self.links, self.places, index);
            let (followed, kick) = (link.follow(parent.gain.moved(link.span(parent))), link.kick);
            link.gain = link.gain + followed;
            link.take(link.gain);
            if is_move {
                link.kick = kick;
                continue;
            }
            let change = link.articulated.times(followed);
            link.change.linear = link.change.linear + change.linear;
            link.impulse = link.impulse + link.change.linear;
            if let Some(drive) = self.drives.get_mut(index) {
                link.change.angular = link.change.angular + change.angular * link.hold;
                drive.impulse = drive.impulse + link.change.angular;
            }
        }
    }
}
