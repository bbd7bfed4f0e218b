//! The direct solver, which solves all the joints and contacts of an [assembly](super::assembly) at once, in 64 bits.
//!
//! It runs after the sweeps in each half of a substep, so to them an assembly is one more constraint. The halves are
//! those of RATTLE (Andersen 1983): push along the present Jacobians so that the positions will hold at the end of the
//! substep, and once they have moved, relax the velocities along the new Jacobians. That neither makes nor loses energy.

mod access;
mod body;
pub(super) mod contact;
mod factor;
mod impact;
pub(super) mod joint;
mod mending;
mod order;
mod pinch;
mod recovery;
mod row;
mod search;
mod system;
mod tuning;
mod warm_start;

use talux_kernels::d2::body::{Bodies, Motion};
use talux_kernels::d2::joint::{self as joints, Gauge, Shift};
use talux_kernels::d2::manifold::Manifold;

use super::assembly::Parts;
use super::solve::Columns;
use crate::d2::math::{Pose, Position, Rotation};
use access::Access;
pub(super) use body::Body;
use contact::Touch;
pub(super) use factor::{Block, Column};
use factor::{Matrix, Triple, add};
use joint::Link;
use order::Order;
pub(super) use row::JacobianRow;
pub(super) use search::Kink;
use system::System;
pub(super) use tuning::Params;
use tuning::{RowKind, Scale, Tuning};

/// Contacts whose bodies are slower than this, in m/s, keep their Jacobians and their factors for the whole step.
const CALM_SPEED: f64 = 0.02;

/// A turn of more than this in a substep, in radians, is too far to plan for.
const MOST_TURN: f64 = 1.0;

/// The strain that a push leaves in a loop shows as so small a speed that the relaxing solve must heed this share of its usual tolerance.
const STRAIN_TOLERANCE: f64 = 1e-3;

/// The most times that a push is aimed again.
const MOST_REPLANS: usize = 3;

/// What an assembly keeps between the passes of one step, beside its parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Progress {
    scale: Scale,
    is_factored: bool,
    /// Whether the last substep has found a joint open.
    pub is_open: bool,
}

/// One worker's hold on one assembly.
pub(super) struct Assembly<'a> {
    access: Access<'a>,
    system: System<'a>,
    links: &'a mut [Link],
    touches: &'a mut [Touch],
    scale: &'a mut Scale,
    is_open: &'a mut bool,
    tuning: Tuning,
}

fn widened(motion: &Motion) -> Triple {
    [motion.linear[0], motion.linear[1], motion.angular].map(f64::from)
}

fn write(motion: &mut Motion, [x, y, angular]: Triple) {
    // A sweep that is skipped must equal one that adds zero, so no zero may be negative.
    (motion.linear, motion.angular) = ([x as f32 + 0.0, y as f32 + 0.0], angular as f32 + 0.0);
}

fn add_to(motion: &mut Motion, change: Triple) {
    let mut sum = widened(motion);
    add(&mut sum, change, 1.0);
    write(motion, sum);
}

impl<'a> Assembly<'a> {
    /// # Safety
    /// Nothing else may touch the dynamic bodies, the contacts and the joints that `parts` name while this is in use.
    #[allow(unsafe_code, reason = "takes the assembly's share of the columns")]
    pub unsafe fn new(columns: &'a Columns<'a>, params: &Params, parts: Parts<'a>) -> Self {
        // SAFETY: promised by the caller, and an assembly writes nothing but what its parts name.
        let access = unsafe { Access::new(columns) };
        let Parts { progress, bodies, columns, partners, blocks, rows, kinks, links, touches, .. } = parts;
        let Progress { scale, is_factored, is_open } = &mut progress[0];
        let (tuning, matrix) = (Tuning { params: *params, scale: *scale }, Matrix { columns, partners, blocks });
        let system = System { bodies, rows, kinks, matrix, is_factored, tolerance: tuning.tolerance() };
        Self { access, system, links, touches, scale, is_open, tuning }
    }

    /// Makes the rows, takes the contacts from the sweeps, and applies the forces of the last step.
    pub fn prepare(&mut self, joint_params: &joints::Params) {
        self.load_bodies();
        let (dynamic, access, tuning) = (self.members() as u32, &mut self.access, &self.tuning);
        let system = &mut self.system;
        let blank = |matrix: &Matrix<'_>, bodies: [u32; 2]| {
            let block = if bodies.iter().all(|&body| body < dynamic) { matrix.place(bodies) } else { 0 };
            JacobianRow { bodies, block, ..JacobianRow::default() }
        };
        for link in self.links.iter_mut() {
            let (rows, records) = (&mut system.rows[link.rows()], access.joints());
            rows.fill(blank(&system.matrix, link.bodies));
            let gauge = Gauge::new(access.bodies(), records, joint_params, link.slot);
            link.prepare(gauge, records.get(link.slot), system.bodies, rows, tuning);
        }
        for touch in self.touches.iter_mut() {
            let poses = touch.bodies.map(|body| pose(access.bodies(), &system.bodies[body as usize]));
            let (rows, contact) = (&mut system.rows[touch.rows()], access.contact_mut(touch.slot));
            rows.fill(blank(&system.matrix, touch.bodies));
            touch.prepare(contact, poses, rows, tuning);
            touch.measure(system.bodies, rows);
            touch.note_locks(system.bodies, rows);
            contact.manifold.flags |= Manifold::DIRECT;
        }
        let mut looped = self.links.iter().filter(|link| link.is_looped);
        self.scale.is_exacting = looped.any(|link| {
            link.is_unsettled(access.joints().get(link.slot), system.bodies, &system.rows[link.rows()], tuning)
        });
        self.stiffen(true);
        for row in self.system.rows.iter_mut() {
            row.earlier = row.impulse;
            row.push(self.system.bodies, row.impulse);
        }
        self.write_velocities();
    }

    fn members(&self) -> usize {
        self.system.matrix.columns.len()
    }

    fn load_bodies(&mut self) {
        let (columns, members, h) = (self.access.bodies(), self.members(), self.tuning.params.h);
        let (origin, mut scale) = (pose(self.access.bodies(), &self.system.bodies[0]).position, Scale::default());
        for (index, body) in self.system.bodies.iter_mut().enumerate() {
            (body.velocity, body.shift) = (widened(columns.velocities.read().get(body.row)), Shift::new([0.0; 3]));
            body.trend = body.velocity;
            scale.speed = scale.speed.at_least(body.speed(columns.extents.get(body.row).reach));
            if index < members {
                let (frame, free) = (columns.frames.read().get(body.row), columns.mobility.get(body.row).free);
                body.inverse =
                    [frame.inverse_mass * free[0], frame.inverse_mass * free[1], frame.inverse_inertia].map(f64::from);
                body.true_inverse = body.inverse;
                add(&mut body.trend, widened(columns.accelerations.get(body.row)), -h);
                let reach =
                    (pose(self.access.bodies(), body).position - origin).length() + columns.extents.get(body.row).reach;
                scale = Scale {
                    mass: scale.mass + 1.0 / f64::from(frame.inverse_mass),
                    size: scale.size.at_least(reach.into()),
                    ..scale
                };
            }
        }
        (*self.scale, self.tuning.scale) = (scale, scale);
    }

    /// Gives each body the inertia that the tension in its joints needs, where it has less.
    ///
    /// The sweeps must take the same masses, and read them only once. So a body that they touch gets it only at
    ///  the `start` of the step.
    fn stiffen(&mut self, start: bool) {
        if self.links.is_empty() {
            return;
        }
        let System { bodies, rows, is_factored, .. } = &mut self.system;
        self.links.iter().for_each(|link| link.add_needs(bodies, &rows[link.rows()], self.tuning.params.h));
        for body in bodies.iter_mut() {
            let (needed, own) = (std::mem::take(&mut body.needed), body.true_inverse[2]);
            if body.is_touched && !start {
                continue;
            }
            let inverse = if own * needed > 1.0 { 1.0 / needed } else { own };
            if body.is_touched {
                self.access.frame_mut(body.row).inverse_inertia = inverse as f32;
            }
            // More inertia at the same spin would be energy from nowhere, and crack a chain like a whip.
            if !start && inverse < body.inverse[2] {
                body.velocity[2] *= (inverse / body.inverse[2]).sqrt();
            }
            **is_factored &= inverse == std::mem::replace(&mut body.inverse[2], inverse);
        }
        for link in self.links.iter_mut() {
            **is_factored &= !link.steady(bodies, &rows[link.rows()], self.tuning.params.h, start);
        }
    }

    /// Reads the velocities, and returns whether they are so low that no Jacobian will turn.
    fn read_velocities(&mut self) -> bool {
        let (columns, mut fastest) = (self.access.bodies(), 0.0_f64);
        for body in self.system.bodies.iter_mut() {
            body.velocity = widened(columns.velocities.read().get(body.row));
            fastest = fastest.at_least(body.speed(columns.extents.get(body.row).reach));
        }
        self.links.is_empty() && fastest < (CALM_SPEED * self.tuning.params.metre).at_most(0.01 * self.scale.size)
    }

    fn write_velocities(&mut self) {
        let members = self.members();
        for body in &mut self.system.bodies[..members] {
            let velocity = self.access.velocity_mut(body.row);
            add(&mut body.kick, widened(velocity), -1.0);
            write(velocity, body.velocity);
            add(&mut body.kick, widened(velocity), 1.0);
        }
    }

    /// Notes where the bodies will be at the end of the substep, if they go at about this `pace`.
    fn plan(&mut self, is_calm: bool, pace: impl Fn(&Body) -> Triple) {
        let h = self.tuning.params.h;
        for body in self.system.bodies.iter_mut().filter(|_| !is_calm) {
            let [x, y, spin] = pace(body);
            body.pace = [x, y, spin.at_least(-MOST_TURN / h).at_most(MOST_TURN / h)];
            body.ahead = body.shift_after(body.pace, h);
        }
    }

    /// Returns the greatest speed by which a joint's curve has changed its aim.
    fn solve(&mut self, pushing: bool, is_calm: bool) -> f64 {
        let (System { bodies, rows, .. }, records) = (&mut self.system, self.access.joints());
        let aim = |link: &Link| link.aim(records.get(link.slot), bodies, &mut rows[link.rows()], &self.tuning, pushing);
        let bend = self.links.iter().map(aim).fold(0.0, f64::at_least);
        for touch in self.touches.iter_mut() {
            touch.aim(bodies, &mut rows[touch.rows()], &self.tuning, pushing, is_calm);
        }
        if is_calm || self.touches.is_empty() {
            self.system.solve()
        } else {
            self.solve_unless_pinched()
        }
        self.touches.iter_mut().for_each(|touch| touch.note_stop(&self.system.rows[touch.rows()]));
        bend
    }

    /// The first half of a substep. If the step is `frozen`, positions will not move.
    pub fn push(&mut self, frozen: bool) {
        let (is_calm, h) = (self.read_velocities(), self.tuning.params.h);
        let has_recovered = !frozen && self.recover();
        self.plan(is_calm, |body| body.trend);
        let mut bend = self.solve(!frozen, is_calm);
        // Around a tight curve the new velocities change the aim, by less each time.
        for _ in 0..MOST_REPLANS {
            if bend * h <= 2.0 * self.tuning.prompt_limit() {
                break;
            }
            self.plan(is_calm, |body| body.velocity);
            self.solve(true, is_calm);
            bend *= 0.1;
        }
        let System { bodies, rows, .. } = &self.system;
        if self.links.iter_mut().fold(false, |any, link| link.doubt(bodies, &rows[link.rows()], &self.tuning) | any) {
            self.solve(true, is_calm);
            self.links.iter_mut().for_each(Link::restore_trust);
        }
        let bounces = self.touches.iter().any(|touch| touch.is_lively);
        if bounces {
            for body in self.system.bodies.iter_mut() {
                body.trend = [0, 1, 2].map(|axis| body.velocity[axis] - body.trend[axis]);
            }
            self.travel(if frozen { 0.0 } else { h });
        }
        if bounces || has_recovered {
            let members = self.members();
            for body in &mut self.system.bodies[..members] {
                add_to(self.access.displacement_mut(body.row), std::mem::take(&mut body.detour));
            }
        }
        self.write_velocities();
    }

    /// The second half of a substep. The `last` one also writes the forces to the joints and contacts.
    pub fn relax(&mut self, last: bool) {
        let is_calm = self.read_velocities();
        let System { bodies, rows, is_factored, .. } = &mut self.system;
        for body in bodies.iter_mut() {
            let Motion { linear: [x, y], angular, .. } = *self.access.bodies().displacements.read().get(body.row);
            body.shift = Shift::new([x, y, angular]);
        }
        if is_calm {
            self.touches.iter_mut().for_each(|touch| touch.measure_gaps(bodies));
        } else {
            self.links.iter_mut().for_each(|link| link.measure(bodies, &mut rows[link.rows()]));
            self.touches.iter_mut().for_each(|touch| touch.measure(bodies, &mut rows[touch.rows()]));
            **is_factored = false;
        }
        if self.scale.is_exacting {
            self.system.tolerance *= STRAIN_TOLERANCE;
        }
        self.solve(false, is_calm);
        self.stiffen(false);
        self.write_velocities();
        self.note_peaks();
        self.touches
            .iter_mut()
            .for_each(|touch| touch.add_to_totals(&self.system.rows[touch.rows()], |row| row.impulse));
        if last { self.store() } else { self.warm_next_substep() }
    }

    fn set_softness(&mut self, joints: RowKind, contacts: RowKind) {
        self.links.iter().for_each(|link| link.set_softness(&mut self.system.rows[link.rows()], &self.tuning, joints));
        self.touches
            .iter()
            .for_each(|touch| touch.set_softness(&mut self.system.rows[touch.rows()], &self.tuning, contacts));
        *self.system.is_factored = false;
    }

    fn note_peaks(&mut self) {
        for link in self.links.iter_mut() {
            link.note_peaks(self.access.joints().get(link.slot), &self.system.rows[link.rows()]);
        }
    }
}

fn pose(bodies: &Bodies<'_>, body: &Body) -> Pose {
    let (center, frame) = (bodies.centers.read().get(body.row), bodies.frames.read().get(body.row));
    Pose { position: Position::from(*center), rotation: Rotation { cos: frame.cos, sin: frame.sin } }
}
