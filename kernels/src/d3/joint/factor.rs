//! The LDLᵀ factors of a joint's small matrix.

use crate::d3::lanewise::lanewise;
use crate::lanes::Lanes;

lanewise! {
    /// The lower triangle of a symmetric matrix of `N` rows, row by row in `T` numbers. Once it is factored, it has L below
    /// the diagonal and the inverse of D on it.
    pub(super) struct Triangular<L, const N, const T> {
        items: [L; T],
    }
}

#[inline(always)]
const fn place(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

impl<L: Lanes, const N: usize, const T: usize> Triangular<L, N, T> {
    /// Writes an item that is not above the diagonal.
    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize, value: L) {
        self.items[place(row, column)] = value;
    }

    #[inline(always)]
    pub fn get(&self, row: usize, column: usize) -> L {
        self.items[place(row, column)]
    }

    /// Factors it, with `compliance` added to the diagonal. That is also the least pivot, since rounding may leave less of
    /// a row that others already hold. A row that nothing can move gets no impulse, and nor does one whose
    /// `is_held` is zero and not one.
    #[inline(always)]
    pub fn factor(&mut self, compliance: [L; N], is_held: Option<&[L; 6]>) {
        for row in 0..N {
            let (mut scaled, mut pivot) = ([L::zero(); N], self.get(row, row) + compliance[row]);
            for column in 0..row {
                scaled[column] = self.get(row, column);
                for earlier in 0..column {
                    scaled[column] = scaled[column] - scaled[earlier] * self.get(column, earlier);
                }
                let share = scaled[column] * self.get(column, column);
                pivot = pivot - share * scaled[column];
                self.set(row, column, share);
            }
            let mass = pivot.max(compliance[row]).inverse_or_zero();
            self.set(row, row, if let Some(is_held) = is_held { mass * is_held[row] } else { mass });
        }
    }

    /// Solves with L. The last number is then the last row's error once all the others have been solved.
    #[inline(always)]
    pub fn forward(&self, mut speeds: [L; N]) -> [L; N] {
        for row in 1..N {
            for column in 0..row {
                speeds[row] = speeds[row] - self.get(row, column) * speeds[column];
            }
        }
        speeds
    }

    /// Solves with D and Lᵀ, given the `last` row's impulse.
    #[inline(always)]
    pub fn backward(&self, mut values: [L; N], last: L) -> [L; N] {
        values[N - 1] = last;
        for row in (0..N - 1).rev() {
            values[row] = values[row] * self.get(row, row);
            for later in (row + 1..N).rev() {
                values[row] = values[row] - self.get(later, row) * values[later];
            }
        }
        values
    }

    /// The mass of the last row while the others hold.
    #[inline(always)]
    pub fn last_mass(&self) -> L {
        self.get(N - 1, N - 1)
    }

    /// The impulses that give these `speeds`.
    #[inline(always)]
    pub fn solve(&self, speeds: [L; N]) -> [L; N] {
        let values = self.forward(speeds);
        self.backward(values, values[N - 1] * self.last_mass())
    }
}
