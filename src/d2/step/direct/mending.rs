//! Closes the joints of a linkage that is too dense to factor, before the sweeps would take them for stretched springs.
//!
//! Newton's method finds the least move that does it, with conjugate gradients for each of its steps, which need no matrix.
//! The sweeps find the bodies moved already. After the solve the move becomes part of their displacements, so that continuous
//! collision follows it.

use talux_kernels::d2::joint::{self as joints, Gauge, Shift};

use super::order::Order;
use super::row::JacobianRow;
use super::system::System;
use super::{Assembly, add_to};
use crate::d2::math::Rotation;

/// The most steps of Newton's method.
const MOST_ROUNDS: usize = 24;
/// Each is solved until this share of the square of its error is left.
const PRECISION: f64 = 1e-3;
/// Joints in a loop may contradict each other. So each yields by this share of the response of all the bodies together.
const YIELD: f64 = 0.05;
/// A turn closes a gap only while that is small beside the body. So a body is given this many times its own inertia again
/// for a gap of its own size.
const BRACING: f64 = 50.0;
/// The most that a round turns a body, in radians.
const MOST_TURN: f64 = 0.5;

impl Assembly<'_> {
    /// Moves the bodies to where their joints are as open as their forces of the last step would hold them.
    pub fn mend(&mut self, joint_params: &joints::Params) {
        self.load_bodies();
        let members = self.members();
        let (System { bodies, rows, .. }, access, tuning) = (&mut self.system, &self.access, &self.tuning);
        let (records, extents) = (access.joints(), access.bodies().extents);
        let [rate, scale] = [joint_params.softness.rate, joint_params.softness.scale].map(f64::from);
        let give = if scale > 0.0 { (1.0 - scale) / (scale * rate) } else { 0.0 };
        for link in self.links.iter_mut() {
            let rows = &mut rows[link.rows()];
            rows.fill(JacobianRow { bodies: link.bodies, ..JacobianRow::default() });
            let gauge = Gauge::new(access.bodies(), records, joint_params, link.slot);
            link.prepare(gauge, records.get(link.slot), bodies, rows, tuning);
            link.bodies.into_iter().for_each(|body| bodies[body as usize].velocity = [0.0; 3]);
            rows.iter().for_each(|row| row.push(bodies, row.impulse));
            rows.iter_mut().for_each(|row| row.target = -give * row.speed(bodies));
        }
        for _ in 0..MOST_ROUNDS {
            for link in self.links.iter_mut() {
                link.measure(bodies, &mut rows[link.rows()]);
                link.aim_to_mend(records.get(link.slot), &mut rows[link.rows()], tuning.params.metre);
            }
            let gap = rows.iter().map(|row| row.lack.abs()).fold(0.0, f64::at_least);
            for body in &mut bodies[..members] {
                let reach = f64::from(extents.get(body.row).reach).at_least(tuning.noise());
                body.inverse[2] = body.true_inverse[2] / (1.0 + BRACING * gap / reach);
            }
            find_least_move(bodies, rows, YIELD / members as f64);
            let turn = bodies.iter().map(|body| body.velocity[2].abs()).fold(MOST_TURN, f64::at_least);
            bodies.iter_mut().for_each(|body| body.shift = body.shift_after(body.velocity, MOST_TURN / turn));
            if bodies.iter().all(|body| body.speed(extents.get(body.row).reach) < tuning.noise()) {
                break;
            }
        }
        for body in &mut bodies[..members] {
            let Shift { offset, angle, rotation: [cos, sin] } = &mut body.shift;
            // Forces that are out of all reason must not reach a pose.
            if !(offset[0] + offset[1] + *angle).is_finite() {
                (*offset, *angle, *cos, *sin) = ([0.0; 2], 0.0, 1.0, 0.0);
            }
            let center = self.access.center_mut(body.row);
            body.pace = [center[0], center[1], 0.0];
            *center = [center[0] + f64::from(offset[0]), center[1] + f64::from(offset[1])];
            let frame = self.access.frame_mut(body.row);
            body.ahead.rotation = [frame.cos, frame.sin];
            let turned = Rotation { cos: frame.cos, sin: frame.sin } * Rotation { cos: *cos, sin: *sin };
            (frame.cos, frame.sin) = (turned.cos, turned.sin);
        }
    }

    /// Puts the poses back as `mend` has noted them, and adds its move to the displacements.
    pub fn end_mending(&mut self) {
        let members = self.members();
        for body in &self.system.bodies[..members] {
            let Shift { offset: [x, y], angle, .. } = body.shift;
            *self.access.center_mut(body.row) = [body.pace[0], body.pace[1]];
            let frame = self.access.frame_mut(body.row);
            [frame.cos, frame.sin] = body.ahead.rotation;
            add_to(self.access.displacement_mut(body.row), [x, y, angle].map(f64::from));
        }
    }
}

/// Leaves in place of the velocities the least move that makes up what the free rows lack, by conjugate gradients on their
/// impulses. A row's `change` is its part of the direction of search, and its `gain` what that direction does to it.
fn find_least_move(bodies: &mut [super::Body], rows: &mut [JacobianRow], softness: f64) {
    let mut error = 0.0;
    for row in rows.iter_mut() {
        row.compliance = row.response(bodies);
        row.stiffness = if row.free && row.compliance > 0.0 { 1.0 / row.compliance } else { 0.0 };
        (row.impulse, row.change) = (0.0, row.lack * row.stiffness);
        error += row.lack * row.change;
    }
    let spread = |bodies: &mut [super::Body], rows: &[JacobianRow], impulse: fn(&JacobianRow) -> f64| {
        bodies.iter_mut().for_each(|body| body.velocity = [0.0; 3]);
        rows.iter().filter(|row| row.free).for_each(|row| row.push(bodies, impulse(row)));
    };
    let tolerance = PRECISION * error;
    // Each step reaches one joint farther.
    for _ in 0..bodies.len() {
        if error <= tolerance {
            break;
        }
        spread(bodies, rows, |row| row.change);
        let mut curvature = 0.0;
        for row in rows.iter_mut().filter(|row| row.free) {
            row.gain = row.speed(bodies) + softness * row.compliance * row.change;
            curvature += row.gain * row.change;
        }
        let (length, before) = (error / curvature, std::mem::take(&mut error));
        for row in rows.iter_mut().filter(|row| row.free) {
            (row.impulse, row.lack) = (row.impulse + length * row.change, row.lack - length * row.gain);
            error += row.lack * row.lack * row.stiffness;
        }
        let kept = error / before;
        rows.iter_mut().for_each(|row| row.change = row.lack * row.stiffness + kept * row.change);
    }
    spread(bodies, rows, |row| row.impulse);
}
