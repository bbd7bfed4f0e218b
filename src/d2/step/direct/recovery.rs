//! Takes out overlaps and open joints by moving bodies, without giving them any velocity.
//!
//! Errors often contradict each other, as when limbs are hooked together or a box is wedged. Rigid rows would answer that
//! with huge impulses. So errors get a soft solve of their own, from rest, and only its motion is kept.

use super::Assembly;
use super::contact::Touch;
use super::factor::add;
use super::order::Order;
use super::row::Bound;
use super::system::System;
use super::tuning::RowKind;

/// No point moves more than this many times as fast as the worst error is to close.
const MOST_LEVERAGE: f64 = 4.0;

/// The most times that a recovery is solved again with more inertia.
const MOST_BRACINGS: usize = 2;

impl Assembly<'_> {
    /// Adds to the bodies' detours, and returns whether there was any need.
    pub(super) fn recover(&mut self) -> bool {
        let (system, tuning, records) = (&mut self.system, &self.tuning, self.access.joints());
        *self.is_open =
            self.links.iter().any(|link| link.is_open(records.get(link.slot), &system.rows[link.rows()], tuning));
        let overlaps =
            |touch: &Touch| touch.points(&system.rows[touch.rows()]).any(|(gap, _)| tuning.push_out(gap) > 0.0);
        if !(*self.is_open || self.touches.iter().any(overlaps)) {
            return false;
        }
        for body in system.bodies.iter_mut() {
            (body.pace, body.saved) = (std::mem::take(&mut body.velocity), body.inverse[2]);
        }
        for row in system.rows.iter_mut() {
            (row.saved, row.bounds, row.bound, row.target) =
                (std::mem::take(&mut row.impulse), [0.0; 2], Bound::Fixed, 0.0);
        }
        self.links
            .iter()
            .for_each(|link| link.aim_to_close(records.get(link.slot), &mut system.rows[link.rows()], tuning));
        self.touches.iter().for_each(|touch| touch.aim_to_part(&mut system.rows[touch.rows()], tuning));
        self.set_softness(RowKind::SoftJoint, RowKind::SoftContact);
        self.system.solve();
        for _ in 0..MOST_BRACINGS {
            if !self.brace() {
                break;
            }
            self.system.solve();
        }
        self.set_softness(RowKind::Joint, RowKind::Contact);

        let (system, extents) = (&mut self.system, self.access.bodies().extents);
        let wanted = system
            .rows
            .iter()
            .filter(|row| row.impulse != 0.0)
            .map(|row| row.target.abs() * row.lever)
            .fold(0.0, f64::at_least);
        let speeds = system.bodies.iter().map(|body| body.speed(extents.get(body.row).reach));
        let share = (MOST_LEVERAGE * wanted / speeds.fold(f64::MIN_POSITIVE, f64::at_least)).at_most(1.0);
        for body in system.bodies.iter_mut() {
            body.inverse[2] = body.saved;
            add(&mut body.detour, std::mem::replace(&mut body.velocity, body.pace), share * self.tuning.params.h);
        }
        system.rows.iter_mut().for_each(|row| row.impulse = row.saved);
        true
    }

    /// Closing a taut chain takes far more tension than holding it, which would flip its links to and fro. If the solve
    /// has found such tension, this gives the links the inertia that it needs, starts the solve over, and returns true.
    fn brace(&mut self) -> bool {
        let (System { bodies, rows, is_factored, .. }, h, mut any) = (&mut self.system, self.tuning.params.h, false);
        for link in self.links.iter() {
            link.add_needs(bodies, &rows[link.rows()], h);
            any |= link.brace(bodies, &mut rows[link.rows()], h);
        }
        for body in bodies.iter_mut() {
            let needed = std::mem::take(&mut body.needed);
            if body.inverse[2] * needed > 1.0 {
                (body.inverse[2], any) = (0.5 / needed, true);
            }
        }
        if any {
            bodies.iter_mut().for_each(|body| body.velocity = [0.0; 3]);
            rows.iter_mut().for_each(|row| row.impulse = 0.0);
            **is_factored = false;
        }
        any
    }
}
