//! How the two bodies of a general joint answer its impulses while its locked rows hold.

use crate::d3::joint::rows::COMPLIANCE;
use crate::d3::lanewise::lanewise;
use crate::d3::math::{Mat3, Sym3, Vec3};
use crate::lanes::{Lanes, Mask};

/// A spring that is one vector takes no row for more than this many times as heavy as it is alone. A direction that the
/// bodies' locks forbid would otherwise make every row that leans on it rigid.
const MOST_COUPLING: f32 = 64.0;

lanewise! {
    /// The joint's matrix K, with the cause and the effect of each locked row exchanged (Goodnight 1979).
    ///
    /// Times the speeds that the locked rows are to gain and the impulses of the others, it gives minus the impulses of the
    /// locked rows and the speeds that the others gain. So lanes whose joints lock different rows do the same sums.
    pub(in crate::d3::joint) struct Response<L> {
        pub columns: [[L; 6]; 6],
        /// What has been added to the diagonal for a row that slides, and for one that turns.
        compliance: [L; 2],
    }
}

/// The rows of a joint as one of its bodies has them.
pub(super) struct Side<'a, L> {
    pub arm: Vec3<L>,
    pub directions: &'a Mat3<L>,
    pub axes: &'a Mat3<L>,
}

impl<L: Lanes> Response<L> {
    /// Takes the lanes in which each row is locked, the sum of the bodies' inverse masses, and their inverse inertias.
    #[inline(always)]
    pub(super) fn measure(
        &mut self,
        sides: [Side<'_, L>; 2],
        locks: [L::Mask; 6],
        mobility: Vec3<L>,
        inertia: &[Sym3<L>; 2],
    ) {
        let (directions, matrix) = (sides[0].directions.columns(), &mut self.columns);
        *matrix = [[L::zero(); 6]; 6];
        for (side, inertia) in sides.iter().zip(inertia) {
            let (arm, directions, axes) = (side.arm, side.directions.columns(), side.axes.columns());
            let moments = [
                arm.cross(directions[0]),
                arm.cross(directions[1]),
                arm.cross(directions[2]),
                axes[0],
                axes[1],
                axes[2],
            ];
            for (column, &moment) in matrix.iter_mut().zip(&moments) {
                let spin = inertia.apply(moment);
                for row in 0..6 {
                    column[row] = column[row] + moments[row].dot(spin);
                }
            }
        }
        for column in 0..3 {
            for row in 0..3 {
                matrix[column][row] = matrix[column][row] + directions[row].dot(directions[column].scale(mobility));
            }
        }
        for (half, first) in [0, 3].into_iter().enumerate() {
            let trace = matrix[first][first] + matrix[first + 1][first + 1] + matrix[first + 2][first + 2];
            self.compliance[half] = trace * L::splat(COMPLIANCE);
            for row in first..first + 3 {
                matrix[row][row] = matrix[row][row] + self.compliance[half];
            }
        }
        for (index, lanes) in locks.into_iter().enumerate() {
            if lanes.any() {
                self.exchange(index, lanes);
            }
        }
    }

    #[inline(always)]
    fn exchange(&mut self, held: usize, lanes: L::Mask) {
        let (mass, mut own) = (self.mass(held), self.columns[held]);
        own[held] = -L::one();
        for (index, column) in self.columns.iter_mut().enumerate() {
            let share = own[index] * mass;
            for row in 0..6 {
                let new = if index == held {
                    own[row] * mass
                } else if row == held {
                    share
                } else {
                    column[row] - own[row] * share
                };
                column[row] = L::select(lanes, new, column[row]);
            }
        }
    }

    /// The mass of a row that is not locked, while the others that are not locked are free.
    #[inline(always)]
    pub fn mass(&self, row: usize) -> L {
        self.columns[row][row].max(self.compliance[row / 3]).inverse_or_zero()
    }

    /// The masses of the three rows of a half, each while the other two hold.
    #[inline(always)]
    pub fn masses_together(&self, half: usize) -> [L; 3] {
        let (first, mut masses) = (3 * half, [L::zero(); 3]);
        for index in 0..3 {
            let [own, next, last] = [first + index, first + (index + 1) % 3, first + (index + 2) % 3];
            let (column, share) = (&self.columns[own], self.columns[next][last] * self.mass(next));
            let (coupling, left) =
                (column[last] - column[next] * share, self.columns[last][last] - self.columns[next][last] * share);
            let response = column[own]
                - column[next] * (column[next] * self.mass(next))
                - coupling * (coupling * left.max(self.compliance[half]).inverse_or_zero());
            masses[index] = response.max(column[own] * L::splat(1.0 / MOST_COUPLING)).inverse_or_zero();
        }
        masses
    }
}
