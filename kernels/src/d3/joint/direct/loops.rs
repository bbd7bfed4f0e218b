//! The joints that close loops, which border the matrix of the tree.
//!
//! With the tree's joints holding, a unit impulse in each row of a closing joint changes the speed of all those rows. That
//! gives their own small, dense matrix, the Schur complement. A solve then takes the tree without them, finds the impulses that
//! put their speeds right, and takes the tree again with those. Rows that repeat each other, as three of a flat four-bar's
//! do, are kept apart by the compliance that every row has.
//!
//! Few trees have loops, so they are solved in one lane, by code that no back end has a copy of.

use super::{Branch, Goal, Tree};
use crate::lanes::{Lanes, Mask};

/// The numbers that the border of these `closing` joints needs: a triangle, and a column.
pub(super) fn numbers_for(closing: &[Branch]) -> usize {
    let rows = rows_of(closing).count();
    triangle(rows) + rows
}

/// Where a row starts in a lower triangle.
fn triangle(row: usize) -> usize {
    row * (row + 1) / 2
}

/// The link and the row in it of each row of the border.
fn rows_of(closing: &[Branch]) -> impl Iterator<Item = (usize, usize)> {
    closing.iter().enumerate().flat_map(|(link, branch)| branch.live_rows().map(move |row| (link, row)))
}

impl<L: Lanes> Tree<'_, L> {
    /// Finds the change of every impulse in a tree that has loops.
    pub(super) fn close_loops(&mut self, goal: Goal) {
        let (closing, border) = (&self.branches[..self.loops], std::mem::take(&mut self.border));
        let (matrix, wanted) = border.split_at_mut(triangle(rows_of(closing).count()));
        if !self.whole.is_bordered.gt(L::zero()).any() {
            self.factor_border(matrix, wanted);
            self.whole.is_bordered = L::one();
        }
        for link in &mut self.links[..self.loops] {
            link.change = if goal == Goal::Hold { link.given_changes() } else { [L::zero(); 6] };
        }
        self.measure_closing(goal, wanted);
        for (wanted, (link, row)) in wanted.iter_mut().zip(rows_of(closing)) {
            let (link, yielding) = (&self.links[link], self.whole.compliance[row / 3] + self.links[link].softness[row]);
            *wanted = link.targets[row]
                - *wanted
                - if goal == Goal::Hold { yielding * link.impulses[row] } else { L::zero() };
        }
        solve(matrix, wanted);
        for (&change, (link, row)) in wanted.iter().zip(rows_of(closing)) {
            self.links[link].change[row] = self.links[link].change[row] + change;
        }
        self.measure_closing(goal, wanted);
        self.border = border;
    }

    /// Solves the tree under the changes that the closing joints have, and gives the speeds of their rows.
    fn measure_closing(&mut self, goal: Goal, speeds: &mut [L]) {
        self.solve_tree(goal);
        let mut speeds = speeds.iter_mut();
        for (link, branch) in self.links.iter().zip(&self.branches[..self.loops]) {
            let own = link.speeds(branch, self.nodes);
            branch.live_rows().zip(&mut speeds).for_each(|(row, speed)| *speed = own[row]);
        }
    }

    /// Makes the LDLᵀ factors row by row, with the inverse of D on the diagonal. That is zero for a row that is not held.
    fn factor_border(&mut self, matrix: &mut [L], speeds: &mut [L]) {
        for (index, (link, row)) in rows_of(&self.branches[..self.loops]).enumerate() {
            let (earlier, own) = matrix[..triangle(index + 1)].split_at_mut(triangle(index));
            if !self.links[link].is_held[row].gt(L::zero()).any() {
                own.fill(L::zero());
                continue;
            }
            self.links[..self.loops].iter_mut().for_each(|link| link.change = [L::zero(); 6]);
            self.links[link].change[row] = L::one();
            self.measure_closing(Goal::Probe, speeds);
            forward(earlier, &mut speeds[..index]);
            let compliance = self.whole.compliance[row / 3] + self.links[link].softness[row];
            let mut pivot = speeds[index] + compliance;
            for column in 0..index {
                own[column] = speeds[column] * earlier[triangle(column) + column];
                pivot = pivot - own[column] * speeds[column];
            }
            own[index] = pivot.max(compliance).inverse_or_zero();
        }
    }
}

/// Solves with L.
fn forward<L: Lanes>(factors: &[L], values: &mut [L]) {
    for row in 1..values.len() {
        let known = factors[triangle(row)..].iter().zip(&values[..row]);
        values[row] = known.fold(values[row], |value, (&factor, &known)| value - factor * known);
    }
}

/// Turns speeds into the impulses that give them.
fn solve<L: Lanes>(factors: &[L], values: &mut [L]) {
    forward(factors, values);
    values.iter_mut().enumerate().for_each(|(row, value)| *value = *value * factors[triangle(row) + row]);
    for row in (1..values.len()).rev() {
        let known = values[row];
        values[..row]
            .iter_mut()
            .zip(&factors[triangle(row)..])
            .for_each(|(value, &factor)| *value = *value - factor * known);
    }
}
