//! Finds the impulses that give a set of bounded rows the speeds that they ask for.
//!
//! With the bounds held, that is the minimum of a convex, piecewise quadratic function of the velocities. Newton's method
//! finds it: the rows that are between their bounds are solved together, exactly, while the others push with their
//! bound. A line search makes every step go downhill, so even a solve that is cut short adds no energy (as in Todorov 2014
//! and Castro and others 2022). Between steps, friction's bounds follow the loads. The impulses of the last substep
//! nearly always say which rows are free, so one step is usual, and at rest none.
//!
//! The linear system is taken in the bodies' velocities, as `(M + Jᵀ D J) Δv = Jᵀ D r` with a very great stiffness `D`.
//! Its pattern is then that of the bodies' graph whichever rows are active, a body with a hundred joints adds no fill,
//! and redundant rows do no harm.

use super::body::Body;
use super::factor::{Block, Matrix, add, add_outer, add_square, dot};
use super::order::Order;
use super::row::{Bound, JacobianRow};
use super::search::{self, Kink};

/// The most steps of a solve, beside one for each body.
const MOST_STEPS: usize = 20;
/// In so many steps at the start of a solve the bounds of friction follow the loads at once, which saves a quarter of the
/// steps. After that they wait for it to converge, since moving bounds could keep it from ever doing so.
const EAGER_STEPS: usize = 5;
/// The most times that they follow the loads then.
const MOST_REBOUNDS: usize = 5;
/// A solve is done when it has left this share of the error that it began with. The next one goes on from there.
const RELATIVE_TOLERANCE: f64 = 0.02;
/// Friction's bound is left as it is while it is within this share of what the load gives. Coulomb's law is no truer.
const FRICTION_TOLERANCE: f64 = 0.02;
/// Stands for the mass along a locked axis.
const IMMOVABLE: f64 = 1e60;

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
        let mut worst = self.enter();
        if worst > self.tolerance && self.has_only_lone_points() {
            self.solve_lone_points();
            worst = self.enter();
        }
        let (tolerance, mut rebounds) = (self.tolerance.at_least(RELATIVE_TOLERANCE * worst), 0..MOST_REBOUNDS);
        for step in 0..MOST_STEPS + self.matrix.columns.len() {
            if worst <= tolerance {
                break;
            }
            let share = if self.find_step() { 1.0 } else { search::best_share(self.rows, self.kinks) };
            worst = self.take_step(share);
            if step < EAGER_STEPS || (worst <= tolerance && rebounds.next().is_some()) {
                worst = self.rebound().at_least(worst);
            }
        }
    }

    /// Takes all the rows into a solve, and returns the worst error of speed.
    fn enter(&mut self) -> f64 {
        let mut worst = 0.0;
        for index in 0..self.rows.len() {
            self.follow_load(index, 0.0);
            worst = self.rows[index].enter(self.bodies).at_least(worst);
        }
        worst
    }

    /// Whether the rows that are about to act are all those of contacts at one point, no two of which share a dynamic body.
    fn has_only_lone_points(&self) -> bool {
        let (members, mut taken) = (self.matrix.columns.len() as u32, 0_u64);
        let mut rows = self.rows.iter().peekable();
        while let Some(row) = rows.next() {
            let friction = rows.next_if(|next| next.is_friction_of_one_point());
            if row.acts() || friction.is_some_and(JacobianRow::acts) {
                // Bodies beyond the bits share them, which at worst gives up too early.
                let [a, b] = row.bodies.map(|body| u64::from(body < members) << (body % u64::BITS));
                if friction.is_none() || taken & (a | b) != 0 {
                    return false;
                }
                taken |= a | b;
            }
        }
        true
    }

    /// Solves each such contact on its own. For balls, whose friction does not act along the normal, that is exact, and most
    /// bounces so need no factors.
    fn solve_lone_points(&mut self) {
        for index in 1..self.rows.len() {
            if self.rows[index].is_friction_of_one_point() && (self.rows[index - 1].acts() || self.rows[index].acts()) {
                self.rows[index - 1].solve_alone(self.bodies);
                self.follow_load(index, 0.0);
                self.rows[index].solve_alone(self.bodies);
            }
        }
    }

    /// Has the bounds follow the loads, and returns the worst error of speed that this makes.
    fn rebound(&mut self) -> f64 {
        let mut worst = 0.0;
        for index in 0..self.rows.len() {
            let changed = index..index + self.follow_load(index, FRICTION_TOLERANCE);
            for row in &mut self.rows[changed] {
                worst = row.enter(self.bodies).at_least(worst);
            }
        }
        worst
    }

    /// Brings a row's bounds up to date, unless they are within the share `tolerance` of that. Returns how many rows,
    /// from this one on, have new bounds.
    #[inline(always)]
    fn follow_load(&mut self, index: usize, tolerance: f64) -> usize {
        match self.rows[index].bound {
            Bound::Fixed => 0,
            Bound::Friction { back, points, coefficient, least } => {
                let [first, last] = [0, points - 1].map(|point| &self.rows[index - usize::from(back - point)]);
                let load = first.bounded(first.impulse) + if points > 1 { last.bounded(last.impulse) } else { 0.0 };
                let (most, row) = (least.at_least(f64::from(coefficient) * load), &mut self.rows[index]);
                if tolerance > 0.0 && (most - row.bounds[1]).abs() <= tolerance * most {
                    return 0;
                }
                row.bounds = [-most, most];
                1
            }
            Bound::Disc(most) => {
                self.fit_to_disc(index, most);
                2
            }
        }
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

    /// Finds the change of each free row's impulse that satisfies them all, once the others are at their bounds. Returns
    /// whether every row would end that step as it was classified, so that the whole step is the solution.
    fn find_step(&mut self) -> bool {
        let (columns, mut is_factored) = (&mut *self.matrix.columns, *self.is_factored);
        columns.iter_mut().for_each(|column| column.value = [0.0; 3]);
        for row in self.rows.iter() {
            is_factored &= row.free == row.factored;
            let impulse = if row.free { row.stiffness * row.lack } else { row.change };
            for side in (0..2).filter(|_| impulse != 0.0) {
                if let Some(column) = columns.get_mut(row.bodies[side] as usize) {
                    add(&mut column.value, row.jacobian[side], impulse);
                }
            }
        }
        if !is_factored {
            self.factor();
        }
        self.matrix.substitute();

        let mut is_exact = true;
        for row in self.rows.iter_mut().filter(|row| !row.is_pinned()) {
            let gain = |side: usize| {
                let column = self.matrix.columns.get(row.bodies[side] as usize);
                column.map_or(0.0, |column| dot(row.jacobian[side], column.value))
            };
            row.gain = gain(0) + gain(1);
            let wanted = row.stiffness * (row.lack - row.gain);
            row.change = if row.free { wanted } else { row.change };
            is_exact &= wanted.at_least(row.bounds[0] - row.impulse).at_most(row.bounds[1] - row.impulse) == row.change;
        }
        is_exact
    }

    /// Takes a share of the step, classifies the rows anew, and returns the worst error of speed that is left.
    fn take_step(&mut self, share: f64) -> f64 {
        for (body, column) in self.bodies.iter_mut().zip(self.matrix.columns.iter()) {
            for axis in (0..3).filter(|&axis| body.inverse[axis] > 0.0) {
                body.velocity[axis] += share * column.value[axis];
            }
        }
        let mut worst = 0.0;
        for row in self.rows.iter_mut().filter(|row| !row.is_pinned()) {
            let impulse = row.impulse + share * row.change;
            row.impulse = if (share == 1.0) & !row.free { row.nearer_bound(impulse) } else { impulse };
            row.lack -= share * (row.gain + row.softness * row.change);
            worst = row.classify(row.softness).at_least(worst);
        }
        worst
    }

    fn factor(&mut self) {
        let Matrix { columns, blocks, .. } = &mut self.matrix;
        blocks.fill(Block::default());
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
            add_square(&mut columns[row.bodies[1 - later] as usize].diagonal, first, row.stiffness);
            if let Some(column) = columns.get_mut(row.bodies[later] as usize) {
                add_square(&mut column.diagonal, second, row.stiffness);
                add_outer(&mut blocks[row.block as usize], first, second, row.stiffness);
            }
        }
        self.matrix.factor();
        *self.is_factored = true;
    }
}
