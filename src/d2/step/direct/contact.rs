//! A contact as rows: one for each point, one for friction, and perhaps one against rolling.
//!
//! Unlike in the sweeps, they are measured again in every substep, so that they follow a body which rolls.

use talux_kernels::d2::joint::Shift;
use talux_kernels::d2::manifold::{Contact, Forces, Manifold, Surface};

use super::body::Body;
use super::factor::Triple;
use super::order::Order;
use super::row::{Bound, JacobianRow};
use super::tuning::{RowKind, Tuning};
use crate::d2::math::{Pose, Rotation, Vec2, max, min};

/// Two points, friction and rolling.
pub(in crate::d2::step) const MOST_ROWS: usize = 4;

#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Touch {
    pub slot: u32,
    /// The reference body and the incident one, among those of the assembly.
    pub bodies: [u32; 2],
    /// Its first row among those of the assembly.
    pub first_row: u32,
    /// The greatest speed at which it has closed in this step.
    pub hit_speed: f32,
    /// The normal and the friction impulse of the whole step.
    pub(super) totals: [f64; 2],
    pub(super) surface: Surface,
    /// Whether it is left to the impacts, because it will bounce when it closes.
    pub(super) is_lively: bool,
    /// If so, the share of the impulse that stops it which it is then given again.
    pub(super) rebound: f64,
    /// Whether it takes part in the present impact.
    pub(super) is_engaged: bool,
    /// Whether locks leave its bodies no way to move along its normal.
    is_locked: bool,
    gaps: [f32; 2],
    /// The speed at which it was closing before this substep's solve.
    approach: f32,
    points: u8,
    flags: u32,
    // The manifold at the start of the step, in the world's axes.
    normal: Vec2,
    arms: [Vec2; 2],
    /// From the reference centre of mass to the incident one.
    between: Vec2,
    offset: f32,
    radius: f32,
}

#[inline]
fn rotation(shift: &Shift) -> Rotation {
    Rotation { cos: shift.rotation[0], sin: shift.rotation[1] }
}

/// A contact at one moment.
struct Placed {
    normal: Vec2,
    arms: [Vec2; 2],
    between: Vec2,
    gaps: [f32; 2],
}

impl Touch {
    /// `bodies` are A and B.
    pub fn new(slot: u32, contact: &Contact, mut bodies: [u32; 2]) -> Self {
        let Contact { manifold, surface, .. } = *contact;
        if manifold.has(Manifold::FLIPPED) {
            bodies.reverse();
        }
        let points = 1 + u8::from(manifold.has(Manifold::TWO_POINTS));
        Self { slot, bodies, surface, points, flags: manifold.flags, ..Self::default() }
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        let first = self.first_row as usize;
        first..first + usize::from(self.points) + 1 + usize::from(self.surface.rolling_arm > 0.0)
    }

    /// Whether it is lively, and ended the step closing at no more than `speed`.
    pub fn has_bounced(&self, speed: f32) -> bool {
        self.surface.restitution >= Surface::LIVELY && self.approach <= speed
    }

    /// One if body B is the incident one, and otherwise minus one.
    fn sign(&self) -> f64 {
        if self.flags & Manifold::FLIPPED == 0 { 1.0 } else { -1.0 }
    }

    /// Fills its `rows` from the record, with the impulses of the last step. `poses` are those of its `bodies`.
    pub(super) fn prepare(&mut self, contact: &Contact, poses: [Pose; 2], rows: &mut [JacobianRow], tuning: &Tuning) {
        let ([reference, incident], Contact { manifold, forces, .. }) = (poses, contact);
        let second = if manifold.has(Manifold::CORNER) { reference } else { incident };
        self.normal = reference.rotation * Vec2::from(manifold.normal);
        self.arms =
            [incident.rotation * Vec2::from(manifold.points[0]), second.rotation * Vec2::from(manifold.points[1])];
        (self.between, self.offset, self.radius) =
            (incident.position - reference.position, manifold.offset, manifold.radius);

        let points = usize::from(self.points);
        let forces = forces.normal[..points].iter().copied().chain([forces.friction, forces.rolling]);
        for (index, (row, force)) in rows.iter_mut().zip(forces).enumerate() {
            row.impulse = f64::from(force) * tuning.params.warm_start;
            row.lever = if index > points { tuning.scale.size } else { 1.0 };
            if index > points {
                row.jacobian = [[0.0, 0.0, -self.sign()], [0.0, 0.0, self.sign()]];
            }
        }
        self.set_softness(rows, tuning, RowKind::Contact);
    }

    /// Gives the contact up if only rounding errors are free to answer it.
    pub(super) fn note_locks(&mut self, bodies: &[Body], rows: &[JacobianRow]) {
        const ROUNDING: f64 = 1e-8;
        let free: f64 = self.bodies.iter().flat_map(|&body| &bodies[body as usize].inverse[..2]).sum();
        self.is_locked = self.points(rows).all(|(_, row)| row.response(bodies) <= ROUNDING * free);
    }

    pub(super) fn set_softness(&self, rows: &mut [JacobianRow], tuning: &Tuning, kind: RowKind) {
        rows.iter_mut().for_each(|row| row.set_softness(tuning.softness(kind, row.lever)));
    }

    #[inline(always)]
    fn place(&self, bodies: &[Body], shift: impl Fn(&Body) -> &Shift) -> Placed {
        let [reference, incident] = [shift(&bodies[self.bodies[0] as usize]), shift(&bodies[self.bodies[1] as usize])];
        let moved = Vec2::from(incident.offset) - Vec2::from(reference.offset);
        let (normal, between) = (rotation(reference) * self.normal, self.between + moved);
        let arm = rotation(incident) * self.arms[0];
        if self.flags & Manifold::CORNER != 0 {
            let apart = (self.between + (arm - rotation(reference) * self.arms[1])) + moved;
            let normal = apart.normalized().unwrap_or(normal);
            return Placed { normal, arms: [arm; 2], between, gaps: [normal.dot(apart) - self.offset; 2] };
        }
        // The great terms first, which cancel, so that a small move is not lost beside a far centre.
        let base = (self.normal.dot(self.between) - self.offset) + (normal - self.normal).dot(self.between);
        let arms = [arm, rotation(incident) * self.arms[1]];
        let gap = |arm: Vec2| (base + normal.dot(arm)) + normal.dot(moved);
        Placed { normal, arms, between, gaps: [gap(arms[0]), gap(arms[1])] }
    }

    /// Turns its `rows` to where the bodies are now.
    pub(super) fn measure(&mut self, bodies: &[Body], rows: &mut [JacobianRow]) {
        let Placed { normal, arms, between, gaps } = self.place(bodies, |body| &body.shift);
        let jacobian = |direction: Vec2, arm: Vec2| -> [Triple; 2] {
            let [x, y, own, offset] =
                [direction.x, direction.y, arm.cross(direction), between.cross(direction)].map(f64::from);
            [[-x, -y, -(own + offset)], [x, y, own]]
        };
        let points = usize::from(self.points);
        rows[..points].iter_mut().zip(arms).for_each(|(row, arm)| row.jacobian = jacobian(normal, arm));
        // Friction acts midway between the surfaces at the deeper point.
        let deeper = usize::from(points == 2 && gaps[1] < gaps[0]);
        rows[points].jacobian =
            jacobian(normal.perp(), arms[deeper] - normal * (self.radius + 0.5 * min(gaps[deeper], 0.0)));
        self.gaps = gaps;
    }

    /// Measures only the gaps, for bodies that have barely moved.
    pub(super) fn measure_gaps(&mut self, bodies: &[Body]) {
        self.gaps = self.place(bodies, |body| &body.shift).gaps;
    }

    /// The gap and the row of each point.
    pub(super) fn points<'a>(&self, rows: &'a [JacobianRow]) -> impl Iterator<Item = (f64, &'a JacobianRow)> + use<'a> {
        self.gaps.map(f64::from).into_iter().zip(&rows[..usize::from(self.points)])
    }

    /// How much faster each gap will grow in this substep than its Jacobian says, because the bodies turn.
    fn bends(&self, bodies: &[Body], rows: &[JacobianRow], h: f64) -> [f64; 2] {
        let ahead = self.place(bodies, |body| &body.ahead);
        let [x, y, _] = rows[0].jacobian[1];
        // Corners that would pass through each other say nothing of the curve that they will follow.
        if f64::from(ahead.normal.x) * x + f64::from(ahead.normal.y) * y < 0.5 {
            return [0.0; 2];
        }
        let mut bends = [0.0; 2];
        for ((bend, ahead), (gap, row)) in bends.iter_mut().zip(ahead.gaps).zip(self.points(rows)) {
            *bend = (f64::from(ahead) - gap) / h - row.along(bodies, |body| body.pace);
        }
        bends
    }

    /// Sets its rows' targets and bounds. While `pushing`, they are such that it holds where the substep will end.
    pub(super) fn aim(
        &mut self,
        bodies: &[Body],
        rows: &mut [JacobianRow],
        tuning: &Tuning,
        pushing: bool,
        is_calm: bool,
    ) {
        // Before a push, the velocities hold only a guess at this substep's impulses.
        let approach = |row: &JacobianRow| -row.along(bodies, |body| if pushing { body.trend } else { body.velocity });
        self.approach =
            if is_calm { 0.0 } else { self.points(rows).map(|(_, row)| approach(row)).fold(0.0, f64::at_least) as f32 };
        self.is_lively = self.surface.restitution > 0.0 && f64::from(self.approach) > tuning.params.bounce_speed;
        if self.is_lively {
            rows.iter_mut().for_each(|row| (row.bounds, row.bound) = ([0.0; 2], Bound::Fixed));
            return;
        }
        let bends = if pushing && !is_calm { self.bends(bodies, rows, tuning.params.h) } else { [0.0; 2] };
        let speeds = [0, 1].map(|point| tuning.contact_speed(self.gaps[point].into(), pushing) - bends[point]);
        self.engage(rows, tuning, speeds, [0.0; 2], !pushing);
    }

    /// Sets its points to recover from their overlaps.
    pub(super) fn aim_to_part(&self, rows: &mut [JacobianRow], tuning: &Tuning) {
        for (gap, row) in self.gaps.map(f64::from).into_iter().zip(&mut rows[..usize::from(self.points)]) {
            row.target = tuning.push_out(gap) - 0.5 * gap.at_least(0.0) / tuning.params.h;
            row.bounds[1] = if self.is_locked { 0.0 } else { f64::MAX };
        }
        // Without friction, a light body would slip out from under a heavy one rather than lift it.
        rows[usize::from(self.points)].bound =
            Bound::Friction { back: self.points, points: self.points, coefficient: self.surface.friction, least: 0.0 };
    }

    /// Has its points ask for these speeds, with at least these impulses, and lets friction act. Friction that
    /// `has_acted` along an earlier line is not forced back if the load falls, which could add energy.
    pub(super) fn engage(
        &self,
        rows: &mut [JacobianRow],
        tuning: &Tuning,
        speeds: [f64; 2],
        least: [f64; 2],
        has_acted: bool,
    ) {
        let (points, friction_rows) = rows.split_at_mut(usize::from(self.points));
        for ((row, speed), least) in points.iter_mut().zip(speeds).zip(least) {
            row.bounds = [least, if self.is_locked { least } else { f64::MAX }];
            tuning.aim(row, speed);
        }
        let Surface { friction, rolling_arm, conveyor_speed, .. } = self.surface;
        let ways = [(friction, -conveyor_speed, self.points), (rolling_arm, 0.0, self.points + 1)];
        for (row, (coefficient, speed, back)) in friction_rows.iter_mut().zip(ways) {
            row.bound = Bound::Friction {
                back,
                points: self.points,
                coefficient,
                least: if has_acted { row.impulse.abs() } else { 0.0 },
            };
            row.target = f64::from(speed) + row.softness * row.impulse;
        }
    }

    /// Counts the speed that it had before the solve as a hit, if the solve has stopped it.
    pub(super) fn note_stop(&mut self, rows: &[JacobianRow]) {
        if self.points(rows).any(|(_, row)| row.impulse > 0.0) {
            self.hit_speed = max(self.hit_speed, self.approach);
        }
    }

    pub(super) fn add_to_totals(&mut self, rows: &[JacobianRow], impulse: impl Fn(&JacobianRow) -> f64) {
        self.totals[0] += self.points(rows).map(|(_, row)| impulse(row)).sum::<f64>();
        self.totals[1] += impulse(&rows[usize::from(self.points)]);
    }

    pub(super) fn forces(&self, rows: &[JacobianRow], h: f64) -> Forces {
        let (points, force) =
            (usize::from(self.points), |index: usize| rows.get(index).map_or(0.0, |row| (row.impulse / h) as f32));
        let normal = [force(0), if points == 2 { force(1) } else { 0.0 }].map(|force| max(force, 0.0));
        Forces { normal, friction: force(points), rolling: force(points + 1) }
    }
}
