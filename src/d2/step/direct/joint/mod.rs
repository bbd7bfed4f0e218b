//! A joint as rows: one for each coordinate that it holds, and for each spring, motor and limit.

mod report;
mod tension;

use std::f64::consts::TAU;

use talux_kernels::d2::joint::{Axis, Coordinates, Gauge, Joint, Reading, UNLIMITED};

use super::body::Body;
use super::factor::{Triple, dot, scaled};
use super::order::Order;
use super::row::{Bound, JacobianRow};
use super::tuning::{RowKind, Tuning};
use crate::d2::math::{max, min};
use tension::seat;

/// The most rows that a joint has: a wheel's line, and all four of each of its axes.
pub(in crate::d2::step) const MOST_ROWS: usize = 9;
/// A pulley's rope runs out this many metres from its wheel, where it still has a direction.
const WHEEL_RADIUS: f64 = 0.02;

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Held,
    Spring,
    Motor,
    /// Equal limits.
    Lock,
    Lower,
    Upper,
    /// The end of a pulley's rope on one side.
    RopeEnd(u8),
    /// The motion across a rod, or across a pulley's rope on one side. See [`Link::steady`].
    Sway(u8),
}

impl Role {
    fn is_soft(self) -> bool {
        matches!(self, Self::Spring | Self::Sway(_))
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Link {
    pub slot: u32,
    /// Its bodies among those of the assembly.
    pub bodies: [u32; 2],
    /// Its first row among those of the assembly.
    pub first_row: u32,
    /// Whether its linkage has loops. To relax, its rows then yield to all their impulse, which lets any strain go.
    pub(super) is_looped: bool,
    /// The coordinate and the role of each of its rows.
    roles: [(u8, Role); MOST_ROWS],
    len: u8,
    /// How many of them, at the end, are [sways](Role::Sway).
    sways: u8,
    gauge: Gauge,
    reading: Reading,
    /// By axis, the share of a spring's stretch that it takes out in a second.
    spring_rates: [f64; 3],
    /// The greatest impulse, linear and angular, in any substep.
    peaks: [f64; 2],
    /// By side, the mass that rides on the sway, and the share of the sway's speed that this mass has.
    riders: [[f64; 2]; 2],
    /// The share of its aim that the push is to follow. See [`Link::doubt`].
    trust: f64,
}

impl Link {
    pub fn new(slot: u32, joint: &Joint, is_looped: bool) -> Self {
        let (mut link, coordinates) = (Self { slot, trust: 1.0, ..Self::default() }, joint.solved_by().coordinates());
        let mut add = |coordinate: usize, role: Role, is_present: bool| {
            if is_present {
                link.roles[usize::from(link.len)] = (coordinate as u8, role);
                link.len += 1;
            }
        };
        (0..coordinates.rigid).for_each(|coordinate| add(coordinate, Role::Held, true));
        let scalars = coordinates.count - if coordinates.planar { 2 } else { 0 };
        for (coordinate, axis) in (coordinates.rigid..scalars).zip(&joint.axes) {
            let [lower, upper] = axis.limits;
            add(coordinate, Role::Spring, axis.spring.hertz > 0.0 && lower < upper);
            add(coordinate, Role::Motor, axis.motor_force > 0.0 && lower < upper);
            add(coordinate, Role::Lock, lower >= upper);
            add(coordinate, Role::Lower, lower < upper && lower > -UNLIMITED);
            add(coordinate, Role::Upper, lower < upper && upper < UNLIMITED);
        }
        let plane = scalars..coordinates.count;
        plane.clone().for_each(|coordinate| add(coordinate, Role::Spring, joint.axes[1].spring.hertz > 0.0));
        plane.for_each(|coordinate| add(coordinate, Role::Motor, joint.axes[1].motor_force > 0.0));
        (0..2).for_each(|side| add(0, Role::RopeEnd(side), coordinates.ropes == 2));
        (0..2).for_each(|side| add(0, Role::Sway(side), usize::from(side) < coordinates.ropes));
        Self { sways: coordinates.ropes as u8, is_looped, ..link }
    }

    pub fn rows(&self) -> std::ops::Range<usize> {
        self.first_row as usize..self.first_row as usize + usize::from(self.len)
    }

    #[inline(always)]
    fn roles(&self) -> impl Iterator<Item = (usize, Role)> {
        self.roles[..usize::from(self.len)].iter().map(|&(coordinate, role)| (usize::from(coordinate), role))
    }

    /// The side and the index of each row that is a sway.
    fn sways(&self) -> impl Iterator<Item = (u8, usize)> + use<> {
        (0..self.sways).zip(usize::from(self.len - self.sways)..)
    }

    #[inline(always)]
    fn ends<'a>(&self, bodies: &'a [Body]) -> [&'a Body; 2] {
        [&bodies[self.bodies[0] as usize], &bodies[self.bodies[1] as usize]]
    }

    /// Fills its `rows` from the record, with the impulses of the last step.
    pub(super) fn prepare(
        &mut self,
        gauge: Gauge,
        joint: &Joint,
        bodies: &[Body],
        rows: &mut [JacobianRow],
        tuning: &Tuning,
    ) {
        self.gauge = gauge;
        self.measure(bodies, rows);
        let (coordinates, mut spring_rates) = (joint.solved_by().coordinates(), [0.0; 3]);
        for ((coordinate, role), row) in self.roles().zip(rows) {
            let axis = axis_of(joint, &coordinates, coordinate);
            let force = match role {
                Role::Held => joint.held[coordinate],
                Role::Spring => axis.forces.spring,
                Role::Motor => axis.forces.motor,
                Role::Lock => axis.forces.limit,
                Role::Lower => max(axis.forces.limit, 0.0),
                Role::Upper => min(axis.forces.limit, 0.0),
                Role::RopeEnd(side) => max(joint.held[usize::from(side)], 0.0),
                Role::Sway(_) => 0.0,
            };
            row.impulse = f64::from(force) * tuning.params.warm_start;
            row.lever = if coordinates.turn == Some(coordinate) { tuning.scale.size } else { 1.0 };
            row.set_softness(tuning.softness(RowKind::Joint, row.lever));
            if role == Role::Spring {
                // As in the sweeps, a spring that is slow beside the substep looks only a little way ahead.
                let spring = drive_of(joint, &coordinates, coordinate).spring;
                let (omega, h) = (TAU * f64::from(spring.hertz), tuning.params.h);
                let drag = 2.0 * f64::from(spring.damping) + (2.0 * h * omega).at_most(1.0) * h * omega;
                spring_rates[coordinate] = omega / drag;
                row.set_softness(
                    row.softness
                        .at_least(self.reduced_response(coordinate, coordinates.rigid, bodies) / (h * omega * drag)),
                );
            }
        }
        self.spring_rates = spring_rates;
    }

    /// The speed that a unit impulse gives a coordinate of the two bodies alone, while the rigid ones are held.
    fn reduced_response(&self, coordinate: usize, rigid: usize, bodies: &[Body]) -> f64 {
        let inverse = self.bodies.map(|body| bodies[body as usize].true_inverse);
        let jacobians = self.reading.jacobians.map(widened);
        let between = |a: usize, b: usize| {
            (0..2).map(|side| dot(jacobians[a][side], scaled(jacobians[b][side], inverse[side]))).sum()
        };
        let mut matrix: [Triple; 3] = std::array::from_fn(|row| std::array::from_fn(|column| between(row, column)));
        for pivot in 0..rigid {
            let held = matrix[pivot];
            for row in matrix[pivot + 1..].iter_mut().filter(|_| held[pivot] > 0.0) {
                super::factor::add(row, held, -row[pivot] / held[pivot]);
            }
        }
        matrix[coordinate][coordinate]
    }

    /// Turns its `rows` to where the bodies are now.
    pub(super) fn measure(&mut self, bodies: &[Body], rows: &mut [JacobianRow]) {
        let [a, b] = self.ends(bodies);
        self.reading = self.gauge.read([&a.shift, &b.shift]);
        let is_pulley = self.sways == 2;
        for ((coordinate, role), row) in self.roles().zip(rows) {
            row.jacobian = widened(self.reading.jacobians[coordinate]);
            if let Role::RopeEnd(side) | Role::Sway(side) = role
                && is_pulley
            {
                let own = row.jacobian[usize::from(side)];
                let length = (own[0] * own[0] + own[1] * own[1]).sqrt().at_least(f64::MIN_POSITIVE);
                row.jacobian = [[0.0; 3]; 2];
                row.jacobian[usize::from(side)] = own.map(|entry| entry / length);
            }
            if let Role::Sway(_) = role {
                for (jacobian, arm) in row.jacobian.iter_mut().zip(self.reading.arms) {
                    *jacobian =
                        [-jacobian[1], jacobian[0], f64::from(arm[0]) * jacobian[0] + f64::from(arm[1]) * jacobian[1]];
                }
            }
        }
    }

    /// Sets its rows' targets and bounds. While `pushing`, they are such that it holds where the substep will end.
    /// Returns the greatest speed that this adds to a rigid row's aim.
    pub(super) fn aim(
        &self,
        joint: &Joint,
        bodies: &[Body],
        rows: &mut [JacobianRow],
        tuning: &Tuning,
        pushing: bool,
    ) -> f64 {
        let (mut sharpest, h) = (0.0_f64, tuning.params.h);
        let [a, b] = self.ends(bodies);
        let noise = if self.is_looped && tuning.scale.is_exacting { 0.0 } else { tuning.noise() };
        let ahead = pushing.then(|| self.gauge.positions([&a.ahead, &b.ahead]));
        for ((coordinate, role), row) in self.roles().zip(rows) {
            if let Role::Sway(side) = role {
                let [mass, share] = self.riders[usize::from(side)];
                seat(row, mass);
                row.target = match pushing {
                    true => share * row.along(bodies, |body| body.trend),
                    false => row.speed(bodies) + row.softness * row.impulse,
                };
                continue;
            }
            let (position, lever) = (self.reading.positions[coordinate], row.lever);
            // How much faster the coordinate will grow than its Jacobian says, because that turns during the substep.
            let bend = ahead
                .as_ref()
                .map_or(0.0, |ahead| f64::from(ahead[coordinate] - position) / h - row.along(bodies, |body| body.pace));
            let bend = if (bend * h * lever).abs() > 0.1 * noise { self.trust * bend } else { 0.0 };
            let limit = |gap: f64| {
                let speed = tuning.limit_speed(gap, lever, pushing);
                if speed > 0.0 { self.trust * speed } else { speed }
            };
            if let Some((error, bounds)) = self.error(joint, (coordinate, role), tuning.params.metre) {
                let speed = match role {
                    Role::Lower => limit(error) - bend,
                    Role::Upper => -limit(-error) - bend,
                    Role::RopeEnd(_) => limit(error),
                    _ if pushing => self.trust * tuning.prompt(error, lever, noise) - bend,
                    _ => 0.0,
                };
                row.bounds = bounds;
                sharpest = sharpest.at_least(if row.impulse == 0.0 { 0.0 } else { bend.abs() * lever });
                if self.is_looped && !pushing {
                    row.target = speed
                } else {
                    tuning.aim(row, speed)
                }
                continue;
            }
            let coordinates = joint.solved_by().coordinates();
            let (axis, drive) = (axis_of(joint, &coordinates, coordinate), drive_of(joint, &coordinates, coordinate));
            if role == Role::Motor {
                // It aims for no more than the limits allow, or a strong one would fight them.
                let [below, above] = [position - axis.limits[0], axis.limits[1] - position].map(f64::from);
                row.target = f64::from(axis.motor_speed).at_least(limit(below)).at_most(-limit(above)) - bend
                    + row.softness * row.impulse;
                cap(row, f64::from(drive.motor_force) * h, &coordinates, coordinate);
            } else if pushing {
                row.target = -self.spring_rates[coordinate] * f64::from(position - axis.spring.target);
                cap(row, f64::from(drive.spring.max_force) * h, &coordinates, coordinate);
            } else {
                // A spring is a real force, settled before positions move. Solving it again would damp it twice.
                row.freeze();
            }
        }
        sharpest
    }

    /// How far a row's coordinate is above where it belongs, and the bounds of its impulse. Drives have no such place.
    #[inline(always)]
    fn error(&self, joint: &Joint, (coordinate, role): (usize, Role), metre: f64) -> Option<(f64, [f64; 2])> {
        let position = self.reading.positions[coordinate];
        let limits = || axis_of(joint, &joint.solved_by().coordinates(), coordinate).limits;
        Some(match role {
            Role::Held => (position.into(), [-f64::MAX, f64::MAX]),
            Role::Lock => ((position - limits()[0]).into(), [-f64::MAX, f64::MAX]),
            Role::Lower => ((position - limits()[0]).into(), [0.0, f64::MAX]),
            Role::Upper => ((position - limits()[1]).into(), [-f64::MAX, 0.0]),
            Role::RopeEnd(side) => {
                (f64::from(self.reading.spans[usize::from(side)]) - WHEEL_RADIUS * metre, [0.0, f64::MAX])
            }
            Role::Spring | Role::Motor | Role::Sway(_) => return None,
        })
    }

    /// Whether it has an error that is too great for the push.
    pub(super) fn is_open(&self, joint: &Joint, rows: &[JacobianRow], tuning: &Tuning) -> bool {
        self.roles().zip(rows).any(|(role, row)| {
            let error = self.error(joint, role, tuning.params.metre);
            error.is_some_and(|(error, bounds)| {
                bounds[usize::from(error < 0.0)] != 0.0 && tuning.recovery(error, row.lever) != 0.0
            })
        })
    }

    /// Sets its rows to recover from their errors.
    pub(super) fn aim_to_close(&self, joint: &Joint, rows: &mut [JacobianRow], tuning: &Tuning) {
        for (role, row) in self.roles().zip(rows) {
            if let Some((error, bounds)) = self.error(joint, role, tuning.params.metre) {
                (row.target, row.bounds) = (tuning.recovery(error, row.lever), bounds);
            }
        }
    }

    /// Frees the rows that hold a place, and gives each as its lack the way to where its stored force would rest it.
    pub(super) fn aim_to_mend(&self, joint: &Joint, rows: &mut [JacobianRow], metre: f64) {
        for (role, row) in self.roles().zip(rows) {
            let (error, bounds) = self.error(joint, role, metre).unwrap_or_default();
            // A limit that has been passed stays in, or the next round would pass it again.
            row.free |= bounds[usize::from(error < 0.0)] != 0.0;
            row.lack = if row.free { row.target - error } else { 0.0 };
        }
    }

    pub(super) fn set_softness(&self, rows: &mut [JacobianRow], tuning: &Tuning, kind: RowKind) {
        let rigid = self.roles().zip(rows).filter(|((_, role), _)| !role.is_soft());
        rigid.for_each(|(_, row)| row.set_softness(tuning.softness(kind, row.lever)));
    }

    pub(super) fn freeze_springs(&self, rows: &mut [JacobianRow]) {
        self.roles().zip(rows).filter(|((_, role), _)| role.is_soft()).for_each(|(_, row)| row.freeze());
    }
}

#[inline(always)]
fn widened([a, b]: [[f32; 3]; 2]) -> [Triple; 2] {
    [[a[0].into(), a[1].into(), a[2].into()], [b[0].into(), b[1].into(), b[2].into()]]
}

/// The axis of a coordinate. For a rigid one it means nothing.
fn axis_of<'a>(joint: &'a Joint, coordinates: &Coordinates, coordinate: usize) -> &'a Axis {
    &joint.axes[coordinate.saturating_sub(coordinates.rigid)]
}

/// The axis that has a coordinate's spring and greatest forces, which the two of a plane share.
fn drive_of<'a>(joint: &'a Joint, coordinates: &Coordinates, coordinate: usize) -> &'a Axis {
    axis_of(joint, coordinates, if coordinates.planar { coordinate.min(1) } else { coordinate })
}

fn cap(row: &mut JacobianRow, most: f64, coordinates: &Coordinates, coordinate: usize) {
    row.bounds = [-most, most];
    row.bound = if coordinates.planar && coordinate == 1 { Bound::Disc(most) } else { Bound::Fixed };
}
