//! Finds the impulses that give a set of bounded rows the speeds that they ask for.
//!
//! With the bounds held, that is the minimum of a convex, piecewise quadratic function of the velocities. Newton's method
//! finds it: the rows that are between their bounds are solved together, exactly, while the others push with their
//! bound. A line search makes every step go downhill, so even a solve that is cut short adds no energy (as in Todorov 2014
//! and Castro and others 2022). Then friction's bounds follow the loads, and it goes on. The impulses of the last substep
//! nearly always say which rows are free, so one step is usual, and at rest none.
//!
//! The linear system is taken in the bodies' velocities, as `(M + Jᵀ D J) Δv = Jᵀ D r` with a very great stiffness `D`.
//! Its pattern is then that of the bodies' graph whichever rows are active, a body with a hundred joints adds no fill,
//! and redundant rows do no harm.

use talux_kernels::d2::joint::Shift;

use super::factor::{Matrix, Triple, add, add_outer, dot, scaled};
use super::order::Order;
use super::search::{self, Kink};

/// The most steps of a solve, beside one for each body.
const MOST_STEPS: usize = 20;
/// The most times in a solve that the bounds of friction follow the loads.
const MOST_REBOUNDS: usize = 5;
/// A solve is done when it has left this share of the error that it began with.
const RELATIVE_TOLERANCE: f64 = 1e-3;
/// Stands for the mass along a locked axis.
const IMMOVABLE: f64 = 1e60;

/// A body of an assembly, or a static or kinematic one that it touches.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Body {
    pub(super) row: u32,
    /// Of its mass along each axis and of its inertia, as the solver takes them.
    pub(super) inverse: Triple,
    pub(super) velocity: Triple,
    pub(super) shift: Shift,
    /// The velocity at which the substep is expected to move it, and the shift that it would then end with.
    pub(super) pace: Triple,
    pub(super) ahead: Shift,
    /// Whether the sweeps have any of its contacts.
    pub(super) is_touched: bool,
    /// What `inverse` is for the body itself.
    pub(super) true_inverse: Triple,
    /// The inverse inertia that is put aside during a recovery.
    pub(super) saved: f64,
    /// The least inertia with which the tension in its joints does not shake it.
    pub(super) needed: f64,
    /// Its velocity at the end of the last substep, and then how much this one changes it apart from impacts.
    pub(super) trend: Triple,
    /// The part of its velocity that the assembly's impulses have given it in this substep.
    pub(super) kick: Triple,
    /// Where impacts and recovery have left it, beside where its last velocity would have taken it in the whole substep.
    pub(super) detour: Triple,
}

impl Body {
    /// No point within `reach` of its centre is faster than this.
    pub(super) fn speed(&self, reach: f32) -> f64 {
        let [x, y, spin] = self.velocity.map(f64::abs);
        x + y + spin * f64::from(reach)
    }

    /// Its shift once it has gone on at `velocity` for some `time`.
    pub(super) fn shift_after(&self, velocity: Triple, time: f64) -> Shift {
        let (Shift { offset: [x, y], angle, .. }, way) = (self.shift, velocity.map(|speed| (speed * time) as f32));
        Shift::new([x + way[0], y + way[1], angle + way[2]])
    }

    /// Twice the kinetic energy that a velocity would give it.
    pub(super) fn energy(&self, velocity: Triple) -> f64 {
        (0..3)
            .filter(|&axis| self.inverse[axis] > 0.0)
            .map(|axis| velocity[axis] * velocity[axis] / self.inverse[axis])
            .sum()
    }
}

/// What sets a row's bounds.
#[derive(Clone, Copy, Default)]
pub(super) enum Bound {
    /// They are given.
    #[default]
    Fixed,
    /// They are `coefficient` times the impulse of the `points` rows that start `back` rows before it, or `least`.
    Friction { back: u8, points: u8, coefficient: f32, least: f64 },
    /// It and the next row are a vector, of at most this length.
    Disc(f64),
}

/// One scalar constraint: `speed + softness · impulse = target`, unless the impulse is at a bound.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct JacobianRow {
    pub(super) bodies: [u32; 2],
    /// The matrix block that couples them, if both are dynamic.
    pub(super) block: u32,
    /// Its speed for each body's velocity.
    pub(super) jacobian: [Triple; 2],
    pub(super) target: f64,
    pub(super) softness: f64,
    /// The inverse of `softness`.
    pub(super) stiffness: f64,
    pub(super) bounds: [f64; 2],
    pub(super) bound: Bound,
    pub(super) impulse: f64,
    /// The impulse with which the substep before ended.
    pub(super) earlier: f64,
    /// The impulse that is put aside during impacts.
    pub(super) saved: f64,
    /// Turns its speed into a linear one: the assembly's size for an angle, and otherwise one.
    pub(super) lever: f64,
    /// The speed that it lacks.
    pub(super) lack: f64,
    /// How a whole step changes its impulse, and its speed.
    pub(super) change: f64,
    pub(super) gain: f64,
    /// Whether it is between its bounds, and whether the present factors have it so.
    pub(super) free: bool,
    pub(super) factored: bool,
}

impl JacobianRow {
    #[inline(always)]
    pub(super) fn speed(&self, bodies: &[Body]) -> f64 {
        self.along(bodies, |body| body.velocity)
    }

    /// Its speed if the bodies had another velocity.
    #[inline(always)]
    pub(super) fn along(&self, bodies: &[Body], velocity: impl Fn(&Body) -> Triple) -> f64 {
        dot(self.jacobian[0], velocity(&bodies[self.bodies[0] as usize]))
            + dot(self.jacobian[1], velocity(&bodies[self.bodies[1] as usize]))
    }

    #[inline(always)]
    fn lack(&self, bodies: &[Body]) -> f64 {
        self.target - self.speed(bodies) - self.softness * self.impulse
    }

    /// The speed that a unit impulse along it gives it, if nothing else holds its bodies.
    pub(super) fn response(&self, bodies: &[Body]) -> f64 {
        let side = |side: usize| {
            dot(self.jacobian[side], scaled(self.jacobian[side], bodies[self.bodies[side] as usize].inverse))
        };
        side(0) + side(1)
    }

    /// Gives the bodies an impulse along it.
    #[inline(always)]
    pub(super) fn push(&self, bodies: &mut [Body], impulse: f64) {
        for (body, jacobian) in self.bodies.into_iter().zip(self.jacobian) {
            let body = &mut bodies[body as usize];
            add(&mut body.velocity, scaled(jacobian, body.inverse), impulse);
        }
    }

    pub(super) fn set_softness(&mut self, softness: f64) {
        (self.softness, self.stiffness) = (softness, 1.0 / softness);
    }

    /// Keeps its impulse as it is.
    pub(super) fn freeze(&mut self) {
        (self.bounds, self.bound) = ([self.impulse; 2], Bound::Fixed);
    }

    #[inline(always)]
    pub(super) fn bounded(&self, impulse: f64) -> f64 {
        impulse.at_least(self.bounds[0]).at_most(self.bounds[1])
    }

    #[inline(always)]
    pub(super) fn nearer_bound(&self, impulse: f64) -> f64 {
        self.bounds[usize::from(impulse - self.bounds[0] > self.bounds[1] - impulse)]
    }
}

pub(super) struct System<'a> {
    /// First one for each column of the matrix, and then those that are not dynamic.
    pub bodies: &'a mut [Body],
    pub rows: &'a mut [JacobianRow],
    /// Scratch, as long as `rows`.
    pub kinks: &'a mut [Kink],
    pub matrix: Matrix<'a>,
    /// Whether the matrix holds the factors for the present Jacobians and masses.
    pub is_factored: &'a mut bool,
    /// An error of speed that is left alone.
    pub tolerance: f64,
}

impl System<'_> {
    /// Changes the impulses, and the velocities with them, until every row is satisfied.
    pub fn solve(&mut self) {
        self.rebound();
        let first = self.classify(true);
        let (tolerance, mut worst, mut rebounds) = (self.tolerance.at_least(RELATIVE_TOLERANCE * first), first, 0);
        for step in 0..MOST_STEPS + self.matrix.columns.len() {
            if worst <= tolerance && step > 0 && rebounds < MOST_REBOUNDS && self.rebound() {
                (worst, rebounds) = (self.classify(false), rebounds + 1);
            }
            if worst <= tolerance {
                break;
            }
            self.find_step();
            let share = search::best_share(self.rows, self.kinks);
            for row in self.rows.iter_mut().filter(|row| row.change != 0.0) {
                row.push(self.bodies, share * row.change);
                let impulse = row.impulse + share * row.change;
                row.impulse = if share == 1.0 && !row.free { row.nearer_bound(impulse) } else { impulse };
            }
            worst = self.classify(false);
        }
    }

    /// Brings the bounds that follow other rows up to date, and returns whether there are any.
    fn rebound(&mut self) -> bool {
        let mut any = false;
        for index in 0..self.rows.len() {
            match self.rows[index].bound {
                Bound::Fixed => continue,
                Bound::Friction { back, points, coefficient, least } => {
                    let points = &self.rows[index - usize::from(back)..][..usize::from(points)];
                    let load: f64 = points.iter().map(|point| point.bounded(point.impulse)).sum();
                    let most = least.at_least(f64::from(coefficient) * load);
                    self.rows[index].bounds = [-most, most];
                }
                Bound::Disc(most) => self.fit_to_disc(index, most),
            }
            any = true;
        }
        any
    }

    /// Bounds each of two rows by what the other leaves of the disc, once the pair points where it is needed.
    fn fit_to_disc(&mut self, index: usize, most: f64) {
        let pair = &mut self.rows[index..index + 2];
        let response: f64 = pair.iter().map(|row| row.response(self.bodies) + row.softness).sum();
        let wanted = [0, 1].map(|axis| pair[axis].impulse + pair[axis].lack(self.bodies) / response);
        let length = (wanted[0] * wanted[0] + wanted[1] * wanted[1]).sqrt();
        let share = if length > most { most / length } else { 1.0 };
        for (row, other) in pair.iter_mut().zip([wanted[1] * share, wanted[0] * share]) {
            let left = (most * most - other * other).at_least(0.0).sqrt();
            row.bounds = [-left, left];
        }
    }

    /// Says of each row whether it is free, or else what takes it to its bound, and returns the worst error of speed.
    ///
    /// At the start the velocities say little, since a row is so stiff. Then the `guess` goes by what a sweep would do.
    fn classify(&mut self, guess: bool) -> f64 {
        let mut worst = 0.0;
        for row in self.rows.iter_mut() {
            row.lack = row.lack(self.bodies);
            let is_idle =
                row.bounds.contains(&row.impulse) && row.bounded(row.impulse + row.lack * row.stiffness) == row.impulse;
            if is_idle {
                (row.free, row.change) = (false, 0.0);
                continue;
            }
            let response = row.response(self.bodies) + row.softness;
            let swept = row.impulse + row.lack / response;
            let wanted = if guess { swept } else { row.impulse + row.lack * row.stiffness };
            row.free = row.bounds[0] < wanted && wanted < row.bounds[1];
            row.change = if row.free { 0.0 } else { row.bounded(wanted) - row.impulse };
            let error = (row.bounded(swept) - row.impulse).abs() * response * row.lever;
            worst = error.at_least(worst);
        }
        worst
    }

    /// Finds the change of each free row's impulse that satisfies them all, once the others are at their bounds.
    fn find_step(&mut self) {
        if !*self.is_factored || self.rows.iter().any(|row| row.free != row.factored) {
            self.factor();
        }
        let columns = &mut *self.matrix.columns;
        columns.iter_mut().for_each(|column| column.value = [0.0; 3]);
        for row in self.rows.iter().filter(|row| row.free || row.change != 0.0) {
            let impulse = if row.free { row.stiffness * row.lack } else { row.change };
            for (body, jacobian) in row.bodies.into_iter().zip(row.jacobian) {
                if let Some(column) = columns.get_mut(body as usize) {
                    add(&mut column.value, jacobian, impulse);
                }
            }
        }
        self.matrix.substitute();
        for row in self.rows.iter_mut() {
            let gain = |side: usize| {
                let column = self.matrix.columns.get(row.bodies[side] as usize);
                column.map_or(0.0, |column| dot(row.jacobian[side], column.value))
            };
            row.gain = gain(0) + gain(1);
            if row.free {
                row.change = row.stiffness * (row.lack - row.gain);
            }
        }
    }

    fn factor(&mut self) {
        let Matrix { columns, blocks, .. } = &mut self.matrix;
        blocks.fill([[0.0; 3]; 3]);
        for (column, body) in columns.iter_mut().zip(self.bodies.iter()) {
            column.floor = body.inverse.map(|inverse| if inverse > 0.0 { 1.0 / inverse } else { IMMOVABLE });
            let [x, y, turn] = column.floor;
            column.diagonal = [[x, 0.0, 0.0], [0.0, y, 0.0], [0.0, 0.0, turn]];
        }
        for row in self.rows.iter_mut() {
            row.factored = row.free;
            if !row.free {
                continue;
            }
            let later = usize::from(row.bodies[1] > row.bodies[0]);
            let (first, second) = (row.jacobian[1 - later], row.jacobian[later]);
            add_outer(&mut columns[row.bodies[1 - later] as usize].diagonal, first, first, row.stiffness);
            if let Some(column) = columns.get_mut(row.bodies[later] as usize) {
                add_outer(&mut column.diagonal, second, second, row.stiffness);
                add_outer(&mut blocks[row.block as usize], first, second, row.stiffness);
            }
        }
        self.matrix.factor();
        *self.is_factored = true;
    }
}
