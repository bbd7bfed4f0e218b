//! Takes back a solve that would shoot a body out of a jam.
//!
//! A closing wedge drives a grain out at its own speed over its angle, which has no bound, and rigid contacts that contradict each
//! other can leave the solve far from any answer. Real bodies give way instead. So such a solve is done again with a limit on
//! each contact's impulse, and if that is no better, it is left out.

use super::factor::Triple;
use super::order::Order;
use super::system::System;
use super::{Assembly, Body};

/// A body is being shot out if it is this many times as fast as anything that drives it,
const MOST_GAIN: f64 = 2.0;
/// and this many m/s more. Loose bodies have little leverage, and the whip of a linkage has much.
const LOOSE_LEEWAY: f64 = 10.0;
const LINKED_LEEWAY: f64 = 50.0;
/// But a loose body may always have this many times the speed that the fastest came with.
const KEPT: f64 = 1.1;
/// In a substep, a contact that yields changes its own speed by no more than this share of that.
const YIELDING: f64 = 0.25;

/// The greatest speed of any of some bodies along either axis.
fn fastest(bodies: &[Body], velocity: impl Fn(&Body) -> Triple) -> f64 {
    bodies.iter().map(velocity).map(|[x, y, _]| x.abs().at_least(y.abs())).fold(0.0, f64::at_least)
}

/// The speed that the heaviest of some loose `members` would have with the energy of any one body. If a light body's own speed
/// counted in full, each solve could double that.
fn driving_speed(bodies: &[Body], members: usize) -> f64 {
    let inverse_mass = |body: &Body| body.true_inverse[0].at_least(body.true_inverse[1]);
    let least = bodies[..members].iter().map(inverse_mass).fold(f64::MAX, f64::at_most);
    let share = |body: &Body| if inverse_mass(body) > least { (least / inverse_mass(body)).sqrt() } else { 1.0 };
    fastest(bodies, |body| body.unsolved.map(|part| part * share(body)))
}

impl Assembly<'_> {
    /// The greatest speed that any body should have, if one has more.
    fn passed_speed_limit(&self) -> Option<f64> {
        let (bodies, extents) = (&self.system.bodies, self.access.bodies().extents);
        let greatest = fastest(bodies, |body| body.velocity);
        let leeway = if self.links.is_empty() { LOOSE_LEEWAY } else { LINKED_LEEWAY };
        let passed = |driving: f64| {
            Some(MOST_GAIN * driving + leeway * self.tuning.params.metre).filter(|&most| greatest > most)
        };
        passed(self.scale.speed)?;
        // The sweeps may have passed on a blow since the step began.
        let brought = self.scale.speed.at_least(fastest(bodies, |body| body.unsolved));
        if self.links.is_empty() {
            let driving = self.scale.speed.at_least(driving_speed(bodies, self.members()));
            return passed(driving).map(|most| most.at_least(KEPT * brought)).filter(|&most| greatest > most);
        }
        // And a motor may have brought its own bodies up to speed.
        let jointed = self.links.iter().flat_map(|link| link.bodies).map(|body| &bodies[body as usize]);
        passed(jointed.map(|body| body.speed(extents.get(body.row).reach)).fold(brought, f64::at_least))
    }

    /// Solves the rows, which have been aimed.
    pub(super) fn solve_unless_pinched(&mut self) {
        self.system.rows.iter_mut().for_each(|row| row.unsolved = row.impulse);
        self.system.bodies.iter_mut().for_each(|body| body.unsolved = body.velocity);
        self.system.solve();
        let Some(most) = self.passed_speed_limit() else { return };
        self.take_back();
        let System { bodies, rows, .. } = &mut self.system;
        for touch in self.touches.iter() {
            let points = touch.points(&rows[touch.rows()]).count();
            for row in &mut rows[touch.rows()][..points] {
                row.bounds[1] =
                    row.bounds[1].at_most(row.bounds[0] + YIELDING * most / (row.response(bodies) + row.softness));
            }
        }
        self.system.solve();
        if self.passed_speed_limit().is_some() {
            self.take_back();
        }
    }

    fn take_back(&mut self) {
        self.system.rows.iter_mut().for_each(|row| row.impulse = row.unsolved);
        self.system.bodies.iter_mut().for_each(|body| body.velocity = body.unsolved);
    }
}
