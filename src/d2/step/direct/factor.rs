//! Sparse LDLᵀ factorisation of a symmetric matrix that has a 3×3 block for each body and each coupled pair.
//!
//! Bodies are eliminated from the last to the first. In the breadth-first order of an assembly that is leaves first,
//! so a tree factors without fill, in time linear in its joints (Baraff 1996).

/// Along x, along y, and turning.
pub(super) type Triple = [f64; 3];
/// Three rows.
type Square = [Triple; 3];

/// What couples two bodies. The pattern has room for every constraint, but in a loose cluster most of them are idle.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Block {
    entries: Square,
    /// Whether any entry may be other than zero.
    is_used: bool,
}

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
    for (row, a) in to.entries.iter_mut().zip(a) {
        add(row, b, factor * a);
    }
    to.is_used = true;
}

/// `to += factor · a aᵀ`, in the lower triangle.
#[inline(always)]
pub(super) fn add_square(to: &mut Square, a: Triple, factor: f64) {
    for row in 0..3 {
        (0..row + 1).for_each(|column| to[row][column] += factor * a[row] * a[column]);
    }
}

/// One body's column of the matrix, and its unknowns.
#[derive(Clone, Copy, Default)]
pub(in crate::d2::step) struct Column {
    /// Where its blocks off the diagonal start and end.
    pub blocks: [u32; 2],
    /// Only the lower triangle counts.
    pub(super) diagonal: Square,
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
            let (before, column) = self.columns.split_at_mut(index);
            let column = &mut column[0];
            column.factor_diagonal();
            for at in column.range() {
                let Block { entries, is_used: true } = &mut self.blocks[at] else { continue };
                let own = by_row(entries, |row| column.forward(row));
                *entries = own;
                let weighted = by_row(&own, |row| scaled(row, column.inverse_pivots));
                let partner = &mut before[self.partners[at] as usize];
                for (index, row) in partner.diagonal.iter_mut().enumerate() {
                    (0..index + 1).for_each(|place| row[place] -= dot(own[index], weighted[place]));
                }
                let mut target = partner.blocks[0] as usize;
                for earlier in column.blocks[0] as usize..at {
                    let Block { entries: other, is_used: true } = self.blocks[earlier] else { continue };
                    while self.partners[target] != self.partners[earlier] {
                        target += 1;
                    }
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
            for at in column.range().filter(|&at| self.blocks[at].is_used) {
                let partner = &mut self.columns[self.partners[at] as usize];
                add(&mut partner.value, by_row(&self.blocks[at].entries, |row| dot(row, value)), -1.0);
            }
        }
        for index in 0..self.columns.len() {
            let mut sum = [0.0; 3];
            for at in self.columns[index].range().filter(|&at| self.blocks[at].is_used) {
                let known = self.columns[self.partners[at] as usize].value;
                self.blocks[at].entries.iter().zip(known).for_each(|(&row, known)| add(&mut sum, row, known));
            }
            let column = &mut self.columns[index];
            add(&mut column.value, scaled(sum, column.inverse_pivots), -1.0);
            column.value = column.backward(column.value);
        }
    }
}

/// The array's own `map` is not always inlined, and then its rows go through memory.
#[inline(always)]
fn by_row<T>(square: &Square, map: impl Fn(Triple) -> T) -> [T; 3] {
    [map(square[0]), map(square[1]), map(square[2])]
}

/// `from −= a bᵀ`
#[inline(always)]
fn subtract_product(from: &mut Block, a: &Square, b: &Square) {
    for (row, &a) in from.entries.iter_mut().zip(a) {
        add(row, by_row(b, |b| dot(a, b)), -1.0);
    }
    from.is_used = true;
}
