//! Flippers and paddles, whose riders are solved directly while they spin fast.

use talux_kernels::d2::body::Motion;
use talux_kernels::d2::joint::JointKernel;

use super::AssemblyScope;
use super::load_path::{LoadPaths, MEMORY, refine};
use crate::d2::math::max;

/// A flipper or a paddle that turns by more than this in a step, in radians, leaves the sweeps' fixed normals behind.
const SPIN: f32 = 0.05;
/// More bodies than this on one are a pile.
const MOST_RIDERS: usize = 16;

impl LoadPaths<'_, '_> {
    /// Looks at the kinematic bodies and the parts of stiff linkages that spin, or that a motor is about to spin.
    pub fn note_spinners(&mut self, dt: f32) {
        /// Rows that are tested without a branch.
        const SCAN: usize = 64;
        let spins = |velocity: &Motion| (velocity.inverse_mass == 0.0) & (velocity.angular.abs() * dt > SPIN);
        let awake = if self.store.bodies.kinematic > 0 { self.store.bodies.rows.order.awake } else { 0 };
        for first in (0..awake).step_by(SCAN) {
            let rows = first..awake.min(first + SCAN);
            if self.store.bodies.rows.velocities[rows.clone()].iter().fold(false, |any, velocity| any | spins(velocity))
            {
                for row in rows {
                    if spins(&self.store.bodies.rows.velocities[row]) {
                        self.note_spinner(self.store.bodies.rows.order.slots[row]);
                    }
                }
            }
        }
        let linkages = self.linkages;
        for &body in linkages.stiff_bodies() {
            let (store, rows) = (&*self.store, &self.store.bodies.rows);
            let is_rider = |(slot, side): (u32, usize)| {
                let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
                linkages.index_of(other) != linkages.index_of(body) && store.bodies.is_dynamic(other)
            };
            if !store.graph.contacts_of(body).any(is_rider) {
                continue;
            }
            let drive = |(slot, _): (u32, usize)| {
                let joint = &store.joints.records[slot as usize];
                let axis = &joint.axes[0];
                if joint.kernel.is(JointKernel::Revolute) && axis.motor_force > 0.0 {
                    axis.motor_speed.abs()
                } else {
                    0.0
                }
            };
            if store.graph.joints_of(body).map(drive).fold(rows.velocities[rows.row(body)].angular.abs(), max) * dt
                > SPIN
            {
                self.note_spinner(body);
            }
        }
    }

    fn note_spinner(&mut self, body: u32) {
        // The links of a rope spin, but are no paddles, and its kernel takes what they whip.
        if self.linkages.is_rope(body) {
            return;
        }
        if self.store.graph.contacts_of(body).nth(MOST_RIDERS).is_none() {
            let AssemblyScope { graph, bodies, clock, .. } = &mut *self.store;
            for (slot, side) in graph.solved_contacts_of(body) {
                let rider = graph.contacts.edges[slot as usize].bodies[1 - side];
                if !self.linkages.is_within_stiff([body, rider]) {
                    refine(bodies, self.linkages, clock.steps, rider);
                }
            }
        } else if self.store.bodies.is_dynamic(body) {
            self.store.bodies.info[body as usize].piled_until = self.store.clock.steps + MEMORY;
        }
    }
}
