//! Bounces, at their time and in their order.
//!
//! Bodies travel in straight lines to the moment at which a gap closes. The contacts that are closing then are solved
//! together, so that a symmetric hit stays symmetric, and those that this drives shut are solved next, so that a blow
//! passes down a row and the last ball breaks away (Smith and others 2012). Each bounce follows Poisson: the impulse that
//! stops the approach, and then the restitution's share of it again, with friction acting on both.

use super::Assembly;
use super::factor::add;
use super::order::Order;
use super::tuning::{ANY_SPEED, RowKind};

/// A substep has at most this many events, and two more for each contact. What is left then does not bounce.
const MOST_EVENTS: usize = 24;
/// A contact is taken to gain no more than this share of its speed in half a substep. A greater change was a blow, at the start of it.
const MOST_GAINED: f64 = 0.25;

/// The share of the impulse that has stopped a contact which it is given again.
///
/// A substep's velocity is that of its middle, and a falling body has `gained` a share of that by the moment at which it lands.
/// This makes up for it. The solve that stops the contacts must not: all of them can stop, but those of a jam cannot each have some
/// other speed, and would strain against each other without bound.
fn rebound(restitution: f64, gained: f64) -> f64 {
    (restitution + (1.0 + restitution) * gained.at_least(-MOST_GAINED).at_most(MOST_GAINED)).at_least(0.0)
}

impl Assembly<'_> {
    /// Takes the bodies through `duration` seconds, and notes how far that leaves them from a straight path.
    pub(super) fn travel(&mut self, duration: f64) {
        self.system.rows.iter_mut().for_each(|row| row.saved = row.impulse);
        self.links.iter().for_each(|link| link.freeze_springs(&mut self.system.rows[link.rows()]));
        self.set_softness(RowKind::Joint, RowKind::Impact);
        let (h, mut left) = (self.tuning.params.h, duration);
        let mut is_settled = false;
        self.touches.iter_mut().for_each(|touch| touch.is_engaged = false);
        for _ in 0..MOST_EVENTS + 2 * self.touches.len() {
            match self.next_event(if duration > 0.0 { left } else { h }) {
                Some(0.0) => self.bounce(if duration > 0.0 { 0.5 - left / h } else { 0.0 }),
                Some(wait) if wait < left => {
                    self.advance(wait);
                    left -= wait;
                }
                _ => {
                    is_settled = true;
                    break;
                }
            }
        }
        if !is_settled {
            self.stop_everything();
        }
        for body in self.system.bodies.iter_mut() {
            add(&mut body.detour, body.velocity, left - duration);
        }

        // A blow is over: the next solve must neither repeat it nor take it back.
        for touch in self.touches.iter_mut() {
            touch.add_to_totals(&self.system.rows[touch.rows()], |row| row.impulse - row.saved);
        }
        self.note_peaks();
        self.system.rows.iter_mut().for_each(|row| row.impulse = row.saved);
        self.set_softness(RowKind::Joint, RowKind::Contact);
    }

    /// The time until the first gap closes that would be overshot within `left` seconds.
    fn next_event(&self, left: f64) -> Option<f64> {
        let (noise, system) = (self.tuning.noise(), &self.system);
        let points = self.touches.iter().flat_map(|touch| touch.points(&system.rows[touch.rows()]));
        let waits = points.filter_map(|(gap, row)| {
            let approach = -row.speed(system.bodies);
            (approach * left > gap.at_least(0.0) + 2.0 * noise).then(|| if gap > noise { gap / approach } else { 0.0 })
        });
        waits.reduce(f64::at_most)
    }

    fn advance(&mut self, time: f64) {
        for body in self.system.bodies.iter_mut() {
            add(&mut body.detour, body.velocity, time);
            body.shift = body.shift_after(body.velocity, time);
        }
        for touch in self.touches.iter_mut() {
            touch.measure(self.system.bodies, &mut self.system.rows[touch.rows()]);
            touch.is_engaged = false;
        }
        *self.system.is_factored = false;
    }

    /// Answers the contacts that are closed and closing. It is `lateness` substeps after the middle of this one.
    fn bounce(&mut self, lateness: f64) {
        let (tuning, system) = (&self.tuning, &mut self.system);
        let is_closed = |gap: f64| gap <= tuning.noise();
        for touch in self.touches.iter_mut() {
            let rows = &mut system.rows[touch.rows()];
            let closed = touch.points(rows).filter(|&(gap, _)| is_closed(gap));
            let points = closed.map(|(_, row)| (-row.speed(system.bodies), row));
            let fastest = points.reduce(|most, own| if own.0 > most.0 { own } else { most });
            let approach = fastest.map(|(approach, _)| approach);
            let is_bouncy = touch.surface.restitution > 0.0;
            touch.is_lively = is_bouncy && approach.is_some_and(|approach| approach > tuning.params.bounce_speed);
            // What does not bounce passes a blow on at once. What does must wait for its turn.
            touch.is_engaged |=
                !touch.is_lively && approach.is_some_and(|speed| !is_bouncy || speed > tuning.tolerance());
            if let Some((approach, row)) = fastest.filter(|_| touch.is_lively) {
                let gained = -lateness * row.along(system.bodies, |body| body.trend);
                touch.rebound = rebound(touch.surface.restitution.into(), gained / approach);
            } else if !touch.is_engaged {
                rows.iter_mut().for_each(|row| row.freeze());
                continue;
            }
            touch.hit_speed = crate::d2::math::max(touch.hit_speed, approach.unwrap_or(0.0) as f32);
            let (mut speeds, mut least) = ([0.0; 2], [0.0; 2]);
            for (point, (gap, row)) in touch.points(rows).enumerate() {
                (speeds[point], least[point]) = (if is_closed(gap) { 0.0 } else { ANY_SPEED }, row.impulse);
            }
            touch.engage(rows, tuning, speeds, least, true);
        }
        self.solve_unless_pinched();
        let system = &mut self.system;
        for touch in self.touches.iter().filter(|touch| touch.is_lively) {
            let count = touch.points(&system.rows[touch.rows()]).count();
            for row in &mut system.rows[touch.rows()][..count] {
                row.bounds[0] = row.impulse + touch.rebound * (row.impulse - row.bounds[0]);
                row.bounds[1] = row.bounds[1].at_least(row.bounds[0]);
            }
        }
        self.solve_unless_pinched();
    }

    /// Ends a chain of impacts that will not end by itself.
    fn stop_everything(&mut self) {
        for touch in self.touches.iter() {
            let rows = &mut self.system.rows[touch.rows()];
            let (mut speeds, mut least) = ([0.0; 2], [0.0; 2]);
            for (point, (gap, row)) in touch.points(rows).enumerate() {
                (speeds[point], least[point]) = (self.tuning.contact_speed(gap.at_least(0.0), true), row.impulse);
            }
            touch.engage(rows, &self.tuning, speeds, least, true);
        }
        self.solve_unless_pinched();
    }
}
