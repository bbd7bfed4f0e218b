//! What a link tells its joint: the reaction, whether that broke it, and the forces for the next step.

use talux_kernels::d2::joint::Joint;

use super::tension::pull;
use super::{Link, Role};
use crate::d2::math::min;
use crate::d2::step::direct::factor::Triple;
use crate::d2::step::direct::order::Order;
use crate::d2::step::direct::{Body, JacobianRow};

impl Link {
    /// The linear impulse on B, and the angular impulse beside it.
    fn reaction(&self, joint: &Joint, rows: &[JacobianRow]) -> Triple {
        let ([x, y], turn) = (pull(rows, 1), joint.solved_by().coordinates().turn);
        let turning = self.roles().zip(rows).filter(|&((coordinate, _), _)| turn == Some(coordinate));
        [x, y, turning.fold(0.0, |sum, (_, row)| sum + row.impulse)]
    }

    #[inline]
    pub(in crate::d2::step::direct) fn note_peaks(&mut self, joint: &Joint, rows: &[JacobianRow]) {
        if min(joint.break_force, joint.break_torque) < f32::MAX {
            let [x, y, turn] = self.reaction(joint, rows);
            self.peaks = [self.peaks[0].at_least(x * x + y * y), self.peaks[1].at_least(turn.abs())];
        }
    }

    /// Whether its force or torque has passed a threshold in any substep of `h` seconds.
    pub fn is_broken(&self, joint: &Joint, h: f64) -> bool {
        self.peaks[0].sqrt() > f64::from(joint.break_force) * h || self.peaks[1] > f64::from(joint.break_torque) * h
    }

    pub(in crate::d2::step::direct) fn store_reaction(&self, joint: &mut Joint, rows: &[JacobianRow], h: f64) {
        let [x, y, torque] = self.reaction(joint, rows).map(|impulse| (impulse / h) as f32);
        (joint.reaction.force, joint.reaction.torque) = ([x, y], torque);
    }

    /// Writes the forces with which the next step is to start, and its winding.
    pub(in crate::d2::step::direct) fn store(&self, joint: &mut Joint, bodies: &[Body], rows: &[JacobianRow], h: f64) {
        let coordinates = joint.solved_by().coordinates();
        joint.axes.iter_mut().for_each(|axis| axis.forces = Default::default());
        for ((coordinate, role), row) in self.roles().zip(rows) {
            let force = (row.impulse / h) as f32;
            let forces = &mut joint.axes[coordinate.saturating_sub(coordinates.rigid)].forces;
            match role {
                Role::Held => joint.held[coordinate] = force,
                Role::RopeEnd(side) => joint.held[usize::from(side)] = force,
                Role::Sway(_) => {}
                Role::Spring => forces.spring = force,
                Role::Motor => forces.motor = force,
                Role::Lock | Role::Lower | Role::Upper => forces.limit += force,
            }
        }
        if coordinates.turn.is_some() {
            joint.winding = self.gauge.winding(self.bodies.map(|body| bodies[body as usize].shift.angle));
        }
    }
}
