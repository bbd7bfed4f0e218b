//! The block LDLᵀ factorisation of a strand's matrix `J M⁻¹ Jᵀ`, and the two passes of a solve with it, a hinge at a time.
//! Each step waits for the one before, so the passes do their other work in the same loops.
//!
//! An impulse at arm `q` of a body gives its arm `p` the velocity `K(p, q) = m⁻¹ + I⁻¹ p⊥ q⊥ᵀ` times that. So a hinge's
//! diagonal block is the sum of `K` at its two anchors, and the body between two hinges couples them by `−K(near, far)`.

use super::members::{Hinge, Node, Symmetric, Whole, within};
use crate::d2::math::Vec2;
use crate::lanes::Lanes;

impl<L: Lanes> Symmetric<L> {
    #[inline(always)]
    pub(super) fn times(self, vector: Vec2<L>) -> Vec2<L> {
        Vec2::new(self.xx * vector.x + self.xy * vector.y, self.xy * vector.x + self.yy * vector.y)
    }

    /// Its inverse, times a `factor`.
    #[inline(always)]
    pub(super) fn inverse(self, factor: L) -> Self {
        let Self { xx, xy, yy } = self;
        // A smaller determinant than this is rounding noise.
        let least = xx * yy * L::splat(1.0 / L::WHOLE) + L::splat(f32::MIN_POSITIVE);
        let scale = factor / (xx * yy - xy * xy).max(least);
        Self { xx: yy * scale, xy: -xy * scale, yy: xx * scale }
    }
}

impl<L: Lanes> Node<L> {
    /// `K` between one of its arms and itself.
    #[inline(always)]
    pub(super) fn response(&self, arm: Vec2<L>) -> Symmetric<L> {
        let turn = arm * self.inverse_inertia;
        Symmetric {
            xx: self.inverse_mass + turn.y * arm.y,
            xy: -(turn.x * arm.y),
            yy: self.inverse_mass + turn.x * arm.x,
        }
    }

    /// Takes these changes of the impulses of the hinge before it and of the one after it.
    #[inline(always)]
    pub(super) fn take(&mut self, changes: [Vec2<L>; 2]) {
        let gain = self.answer(changes);
        (self.velocity, self.kick) = (self.velocity + gain, self.kick + gain);
    }
}

impl<L: Lanes> Hinge<L> {
    /// Finds its factors, given its later `node` and the response at its anchor of all that lies `before` it. Returns that
    /// response for the next hinge.
    #[inline(always)]
    pub(super) fn factor(&mut self, before: Symmetric<L>, node: &Node<L>, whole: &Whole<L>) -> Symmetric<L> {
        let [near, far] = node.arms;
        let (mut own, free) = (node.response(near), node.response(far));
        if Whole::<L>::IS_PRECISE {
            (own.xx, own.yy) = (own.xx + whole.softness, own.yy + whole.softness);
        }
        self.inverse =
            Symmetric { xx: before.xx + own.xx, xy: before.xy + own.xy, yy: before.yy + own.yy }.inverse(self.presence);

        // The columns of `K(near, far)`, and of the coupling.
        let turn = near.perp() * node.inverse_inertia;
        let x = Vec2::new(node.inverse_mass - turn.x * far.y, -(turn.y * far.y));
        let y = Vec2::new(turn.x * far.x, node.inverse_mass + turn.y * far.x);
        let (by_x, by_y) = (self.inverse.times(x), self.inverse.times(y));
        self.coupling = [Vec2::new(by_x.x, by_y.x), Vec2::new(by_x.y, by_y.y)];
        Symmetric { xx: free.xx - x.dot(by_x), xy: free.xy - x.dot(by_y), yy: free.yy - y.dot(by_y) }
    }

    /// The speed at which the anchors on these nodes part, and that by which it yields to its impulse.
    #[inline(always)]
    pub(super) fn speed(&self, [a, b]: [&Node<L>; 2], whole: &Whole<L>) -> Vec2<L> {
        let speed = b.velocity.at(b.arms[0]) - a.velocity.at(a.arms[1]);
        if Whole::<L>::IS_PRECISE {
            speed + (self.impulse - within(self.impulse, whole.firm)) * whole.softness
        } else {
            speed
        }
    }

    /// Takes the speed that it lacks and what the hinge before it has passed on, and returns what it passes on.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, lack: Vec2<L>, passed: Vec2<L>) -> Vec2<L> {
        let lack = lack + passed;
        self.alone = self.inverse.times(lack);
        self.coupling[0] * lack.x + self.coupling[1] * lack.y
    }

    /// Its part of the solution, given that of the `next` hinge.
    #[inline(always)]
    pub(super) fn substitute(&self, next: Vec2<L>) -> Vec2<L> {
        self.alone + Vec2::new(self.coupling[0].dot(next), self.coupling[1].dot(next))
    }
}
