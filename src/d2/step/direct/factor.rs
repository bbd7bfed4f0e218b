//! Sparse LDLᵀ factorisation of a symmetric matrix that has a 3×3 block for each body and each coupled pair.
//!
//! Bodies are eliminated from the last to the first. In the breadth-first order of an assembly that is leaves first,
//! so a tree factors without fill, in time linear in its joints (Baraff 1996).

/// Along x, along y, and turning.
pub(super) type Triple = [f64; 3];
/// Three rows.
pub(in crate::d2::step) type Block = [Triple; 3];

#[inline(always)]
pub(super) fn dot(a: Triple, b: Triple) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
pub(super) fn scaled(a: Triple, by: Triple) -> Triple {
    [a[0] * by[0], a[1] * by[1], a[2] * by[2]]
}

/// `to += factor · a`
#[inline(always)]
pub(super) fn add(to: &mut Triple, a: Triple, factor: f64) {
    *to = [to[0] + factor * a[0], to[1] + factor * a[1], to[2] + factor * a[2]];
}

/// `to += factor · a bᵀ`
#[inline(always)]
pub(super) fn add_outer(to: &mut Block, a: Triple, b: Triple, factor: f64) {
    for (row, a) in to.iter_mut().zip(a) {
        add(row, b, factor * a);
    }
}

/// One body's column of the matrix, and its unknowns.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Column {
    /// Where its blocks off the diagonal start and end.
    pub blocks: [u32; 2],
    /// Only the lower triangle counts.
    pub(super) diagonal: Block,
    /// No pivot is less than this, but for rounding.
    pub(super) floor: Triple,
    /// The right-hand side, and then the solution.
    pub(super) value: Triple,
    /// The factor of `diagonal`: the three entries of L, and the inverse of D.
    lower: Triple,
    inverse_pivots: Triple,
}

impl Column {
    fn range(&self) -> std::ops::Range<usize> {
        self.blocks[0] as usize..self.blocks[1] as usize
    }

    fn factor_diagonal(&mut self) {
        let [[xx, ..], [yx, yy, _], [tx, ty, tt]] = self.diagonal;
        let inverse = |pivot: f64, floor: f64| 1.0 / if pivot > floor { pivot } else { floor };
        let first = inverse(xx, self.floor[0]);
        let (y_by_x, t_by_x) = (yx * first, tx * first);
        let (second, ty) = (inverse(yy - y_by_x * yx, self.floor[1]), ty - t_by_x * yx);
        let t_by_y = ty * second;
        self.lower = [y_by_x, t_by_x, t_by_y];
        self.inverse_pivots = [first, second, inverse(tt - t_by_x * tx - t_by_y * ty, self.floor[2])];
    }

    /// `L⁻¹ a`
    #[inline(always)]
    fn forward(&self, [x, y, turn]: Triple) -> Triple {
        let y = y - self.lower[0] * x;
        [x, y, turn - self.lower[1] * x - self.lower[2] * y]
    }

    /// `L⁻ᵀ a`
    #[inline(always)]
    fn backward(&self, [x, y, turn]: Triple) -> Triple {
        let y = y - self.lower[2] * turn;
        [x - self.lower[0] * y - self.lower[1] * turn, y, turn]
    }
}

pub(super) struct Matrix<'a> {
    pub columns: &'a mut [Column],
    /// For each block, the earlier body whose rows it is in. They rise within a column, and include all fill.
    pub partners: &'a [u32],
    pub blocks: &'a mut [Block],
}

impl Matrix<'_> {
    /// The block that couples two bodies.
    pub fn place(&self, [a, b]: [u32; 2]) -> u32 {
        let range = self.columns[a.max(b) as usize].range();
        (range.start + self.partners[range].partition_point(|&partner| partner < a.min(b))) as u32
    }

    /// Replaces the matrix with its factors.
    pub fn factor(&mut self) {
        for index in (0..self.columns.len()).rev() {
            self.columns[index].factor_diagonal();
            let column = self.columns[index];
            for at in column.range() {
                let own = self.blocks[at].map(|row| column.forward(row));
                self.blocks[at] = own;
                let weighted = own.map(|row| scaled(row, column.inverse_pivots));
                let partner = &mut self.columns[self.partners[at] as usize];
                subtract_product(&mut partner.diagonal, &own, &weighted);
                let mut target = partner.blocks[0] as usize;
                for earlier in column.blocks[0] as usize..at {
                    while self.partners[target] != self.partners[earlier] {
                        target += 1;
                    }
                    let other = self.blocks[earlier];
                    subtract_product(&mut self.blocks[target], &other, &weighted);
                }
            }
        }
    }

    /// Replaces each column's `value` with the solution.
    pub fn substitute(&mut self) {
        for index in (0..self.columns.len()).rev() {
            let column = &mut self.columns[index];
            column.value = scaled(column.forward(column.value), column.inverse_pivots);
            let value = column.value;
            for at in column.range() {
                let partner = &mut self.columns[self.partners[at] as usize];
                add(&mut partner.value, self.blocks[at].map(|row| dot(row, value)), -1.0);
            }
        }
        for index in 0..self.columns.len() {
            let mut sum = [0.0; 3];
            for at in self.columns[index].range() {
                let known = self.columns[self.partners[at] as usize].value;
                self.blocks[at].iter().zip(known).for_each(|(&row, known)| add(&mut sum, row, known));
            }
            let column = &mut self.columns[index];
            add(&mut column.value, scaled(sum, column.inverse_pivots), -1.0);
            column.value = column.backward(column.value);
        }
    }
}

/// `from −= a bᵀ`
#[inline(always)]
fn subtract_product(from: &mut Block, a: &Block, b: &Block) {
    for (row, &a) in from.iter_mut().zip(a) {
        add(row, [dot(a, b[0]), dot(a, b[1]), dot(a, b[2])], -1.0);
    }
}
