//! What an assembly leaves for the next substep, and for the next step, to start from.

use talux_kernels::d2::manifold::Manifold;

use super::factor::add;
use super::system::System;
use super::{Assembly, Body, CALM_SPEED, JacobianRow, add_to};

impl Assembly<'_> {
    /// The next substep repeats whatever a body's velocity has beyond its coasting velocity. This sets the assembly's
    /// share of that to the steady part of its impulses, since repeating a blow would throw the body at its neighbours.
    pub(super) fn warm_next_substep(&mut self) {
        self.guess_next_impulses();
        let (members, bodies) = (self.members(), &mut self.system.bodies);
        for body in &mut bodies[..members] {
            add(&mut body.kick, body.velocity, -1.0);
            add_to(self.access.coasting_mut(body.row), std::mem::replace(&mut body.kick, body.velocity));
        }
    }

    /// Leaves the impulses that the next substep is to start from, and in place of the velocities what they give.
    fn guess_next_impulses(&mut self) {
        /// Impulses that grow by more than this in one substep are a blow.
        const LEAP: f64 = 2.0;
        /// Along the new Jacobians they may do this many times what they did, or they no longer balance.
        const IMBALANCE: f64 = 4.0;
        let System { bodies, rows, .. } = &mut self.system;
        let total =
            |impulse: fn(&JacobianRow) -> f64| rows.iter().map(|row| impulse(row).abs() / row.lever).sum::<f64>();
        let is_blow = total(|row| row.impulse) > LEAP * total(|row| row.earlier);
        bodies.iter_mut().for_each(|body| body.trend = std::mem::take(&mut body.velocity));
        for row in rows.iter_mut() {
            let earlier = std::mem::replace(&mut row.earlier, row.impulse);
            row.impulse = if is_blow { earlier } else { row.impulse };
            row.push(bodies, row.impulse);
        }
        let [given, guessed] = [|body: &Body| body.kick, |body: &Body| body.velocity]
            .map(|kick| bodies.iter().map(|body| body.energy(kick(body))).sum::<f64>());
        if guessed
            > IMBALANCE * IMBALANCE * given
                + self.scale.mass * (CALM_SPEED * self.tuning.params.metre) * (CALM_SPEED * self.tuning.params.metre)
        {
            bodies.iter_mut().for_each(|body| body.velocity = [0.0; 3]);
            rows.iter_mut().for_each(|row| row.impulse = 0.0);
        }
    }

    pub(super) fn store(&mut self) {
        let (System { bodies, rows, .. }, h) = (&mut self.system, self.tuning.params.h);
        for link in self.links.iter() {
            link.store_reaction(self.access.joint_mut(link.slot), &rows[link.rows()], h);
        }
        for body in bodies.iter().filter(|body| body.is_touched) {
            self.access.frame_mut(body.row).inverse_inertia = body.true_inverse[2] as f32;
        }
        self.guess_next_impulses();
        let System { bodies, rows, .. } = &mut self.system;
        for link in self.links.iter() {
            link.store(self.access.joint_mut(link.slot), bodies, &rows[link.rows()], h);
        }
        for touch in self.touches.iter() {
            let (contact, rows) = (self.access.contact_mut(touch.slot), &rows[touch.rows()]);
            contact.forces = touch.forces(rows, h);
            contact.manifold.flags &= !Manifold::DIRECT;
            contact.impulses = touch.totals.map(|impulse| impulse as f32);
        }
    }
}
