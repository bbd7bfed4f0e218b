//! What a bundle leaves for the next substep to start from.

use super::members::{Link, Twist};
use super::push::pace;
use super::{Place, Trees, family, lanes};
use crate::Pass;
use crate::d2::math::Vec2;
use crate::lanes::{Lanes, Mask};

/// A body is given this many times the inertia that it needs, so that a steady tension costs no new factors.
const SPARE: f32 = 1.05;
/// Impulses that grow by more than this in one substep are a blow.
const LEAP: f32 = 2.0;

impl<L: Lanes> Trees<'_, L> {
    /// Fits the inertias to the tension, and has the next substep start from the steady part of the impulses, since to repeat a
    /// blow would throw a body at whatever it touches.
    #[inline(always)]
    pub(super) fn warm(&mut self, pass: Pass) {
        let (h, load) = (self.params.h, self.total_impulse());
        let earlier = std::mem::replace(&mut self.whole.load, load);
        let is_blow = if pass == Pass::Prepare { lanes::<L>(0) } else { load.gt(L::splat(LEAP) * earlier) };
        self.warm_touches(pass, is_blow);
        for (index, place) in self.places.iter().enumerate().rev() {
            if index > 0 {
                let [parent, link] = family(self.links, self.places, index);
                parent.needed = parent.needed + link.arms[0].dot(link.impulse).abs();
                link.needed = link.needed + link.arms[1].dot(link.impulse).abs();
                (link.earlier, link.impulse) = (link.impulse, Vec2::select(is_blow, link.earlier, link.impulse));
                let mut steady = Twist { linear: link.impulse, angular: L::zero() };
                if let Some(drive) = self.drives.get_mut(index) {
                    steady.angular = L::select(is_blow, drive.earlier, drive.impulse);
                    (drive.earlier, drive.impulse) = (drive.impulse, steady.angular);
                }
                parent.given = parent.given - steady.levered(link.arms[0]);
                link.given = link.given + steady.levered(link.arms[1]);
            }
            if index >= self.tree_len() {
                let link = &mut self.links[index];
                let (given, needed) = (link.given.take(), std::mem::replace(&mut link.needed, L::zero()));
                let body = &mut self.links[place.body as usize];
                (body.given, body.needed) = (body.given + given, body.needed + needed);
                continue;
            }
            let link = &mut self.links[index];
            if link.stiffen(h, place, pass) {
                self.whole.staleness = L::one();
            }
            let Twist { linear, angular } = link.given.take();
            let guess = Twist { linear: linear * link.inverse_mass, angular: angular * link.inverse_inertia };
            if pass == Pass::Prepare {
                link.velocity = link.velocity + guess;
                link.show_inertia(self.bodies, place, link.inverse_inertia);
            } else {
                link.pace = link.velocity.angular;
            }
            if pass == Pass::Relax {
                // The next substep repeats whatever a body's velocity has beyond its coasting velocity.
                let coasting = self.bodies.coasting.gather(&place.rows, 0);
                let steady = Twist::new(coasting) + (link.kick - guess);
                self.bodies.coasting.scatter_where(link.is_dynamic(), &place.rows, 0, steady.quad(coasting[3]));
            }
            // The push will leave it the spin of the substep's middle.
            (link.pace, link.kick) = (pace(link.pace + guess.angular * L::splat(0.5), h), guess);
            link.write(self.bodies, place);
        }
        self.mirror();
    }

    /// The sum of the sizes of all impulses, as linear ones.
    #[inline(always)]
    fn total_impulse(&self) -> L {
        let (mut hinges, mut drives, mut touches) = (L::zero(), L::zero(), L::zero());
        for link in self.links.iter() {
            hinges = hinges + (link.impulse.x.abs() + link.impulse.y.abs());
        }
        for drive in self.drives.iter().skip(1) {
            drives = drives + drive.impulse.abs();
        }
        for touch in self.touches.iter() {
            touches = touches + (touch.impulses[0] + touch.impulses[1]);
        }
        hinges + touches + drives / self.whole.lever
    }

    /// Gives each link the steady impulses of its contacts, and does for the other bodies what [`warm`](Self::warm) does.
    #[inline(always)]
    fn warm_touches(&mut self, pass: Pass, is_blow: L::Mask) {
        let all = lanes::<L>(u32::MAX);
        for (touch, site) in self.touches.iter_mut().zip(self.sites) {
            let link = &mut self.links[site.place as usize];
            touch.foresee(link.velocity, touch.other(self.bodies.velocities), self.params.h);
            let impulses @ [one, two, rub] = touch.impulses;
            if pass != Pass::Prepare {
                touch.totals = [touch.totals[0] + (one + two), touch.totals[1] + rub];
            }
            for (impulse, earlier) in touch.impulses.iter_mut().zip(touch.earlier) {
                *impulse = L::select(is_blow, earlier, *impulse);
            }
            let [own, other] = touch.combine(touch.impulses);
            link.given = link.given + own.levered(link.arms[1]);
            if let Some(partner) = site.partner {
                let partner = &mut self.links[partner as usize];
                partner.given = partner.given + other;
            }
            let guess = touch.answer(other);
            if pass == Pass::Relax {
                touch.add_to_other(self.bodies.coasting, all, touch.kick - guess);
            }
            (touch.earlier, touch.kick) = (impulses, guess);
        }
        // Last, since the velocities above must be the bodies' own.
        if pass == Pass::Prepare {
            for touch in self.touches.iter() {
                touch.add_to_other(self.bodies.velocities, all, touch.kick);
            }
        }
    }
}

impl<L: Lanes> Link<L> {
    /// Gives it the inertia that the tension of its hinges needs, where it has less. A taut hinge pulls a body back into line
    /// like a spring (Tournier and others 2015), which a substep of `h` seconds can follow only if the body is heavy enough.
    ///
    /// The sweeps must take the same inertias, and read them only once. So a body that they touch keeps its first. Returns whether
    /// any lane has changed.
    #[inline(always)]
    fn stiffen(&mut self, h: f32, place: &Place, pass: Pass) -> bool {
        let needed = L::splat(h) * std::mem::replace(&mut self.needed, L::zero());
        let share = needed * self.inverse_inertia;
        let is_ample = share.lt(L::splat(1.0 / (SPARE * SPARE))) & self.inverse_inertia.lt(self.own_inverse_inertia);
        let mut is_due = share.gt(L::one()) | is_ample;
        if !is_due.any() {
            return false;
        }
        let inverse = (L::splat(1.0 / SPARE) / needed).min(self.own_inverse_inertia);
        if pass != Pass::Prepare {
            is_due = is_due & !lanes::<L>(place.swept);
            // More inertia at the same spin would be energy from nowhere, and crack a chain like a whip.
            let change =
                (self.velocity.angular * ((inverse * self.inertia).sqrt() - L::one())).only(is_due & !is_ample);
            self.spin_up(change);
        }
        self.inverse_inertia = L::select(is_due, inverse, self.inverse_inertia);
        self.inertia = L::select(is_due, L::one() / inverse, self.inertia);
        is_due.any()
    }
}
