//! Mass, centre of mass and inertia, and the principal axes of that.

use std::f64::consts::PI;

use talux_scheduler::FloatMode;

use super::precise::Precise;
use super::shape::{Form, Geometry};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_INERTIA, MAX_LENGTH, MAX_MASS, MIN_MASS};
use crate::d3::math::{Rotation, Vec3};
use crate::def::check_vector;

/// How much matter a body or a shape has, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct MassData {
    /// In kilograms.
    pub mass: f32,
    /// The centre of mass, in the body's frame.
    pub center: Vec3,
    /// The inertia tensor about that centre and in the body's axes, in kg·m². It is symmetric.
    pub inertia: [[f32; 3]; 3],
}

impl MassData {
    /// Mass data from its parts.
    pub fn new(mass: f32, center: impl Into<Vec3>, inertia: [[f32; 3]; 3]) -> Self {
        Self { mass, center: center.into(), inertia }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check("the mass", self.mass, MIN_MASS, MAX_MASS)?;
        check_vector("the center", self.center, MAX_LENGTH)?;
        self.inertia
            .iter()
            .flatten()
            .try_for_each(|&part| check("the inertia", part, -MAX_INERTIA, MAX_INERTIA).map(drop))?;
        let ([least, _, greatest], tensor) = (Mass::from(*self).principal().moments, self.inertia);
        let is_symmetric = [(0, 1), (1, 2), (2, 0)]
            .iter()
            .all(|&(i, j)| f64::from(tensor[i][j] - tensor[j][i]).abs() <= 1e-5 * greatest);
        if is_symmetric && least > 0.0 {
            return Ok(());
        }
        Err(Error::Invalid("an inertia tensor must be symmetric, and have three principal moments above zero"))
    }
}

/// The same in 64 bits. The inertia is always about the centre of mass, since about a far origin it would cancel away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mass {
    pub mass: f64,
    pub center: Precise,
    pub inertia: [[f64; 3]; 3],
}

/// An inertia tensor in the axes in which it is diagonal.
pub(crate) struct Principal {
    /// The least first.
    pub moments: [f64; 3],
    /// From those axes to the body's.
    pub rotation: Rotation,
}

pub(super) fn tensor(item: impl Fn(usize, usize) -> f64) -> [[f64; 3]; 3] {
    [0, 1, 2].map(|row| [0, 1, 2].map(|column| item(row, column)))
}

impl Mass {
    /// A mass at the origin whose principal axes are those of its frame.
    pub fn diagonal(mass: f64, moments: [f64; 3]) -> Self {
        Self {
            mass,
            center: Precise::default(),
            inertia: tensor(|row, column| if row == column { moments[row] } else { 0.0 }),
        }
    }

    /// That of all within `radius` of a box, at a density of one.
    ///
    /// The parts that lie beyond the box along the same `k` axes join into a ball of `k` dimensions, drawn out along the
    /// other axes: the box itself, slabs, cylinders and a sphere.
    fn of_rounded_box(half: [f64; 3], radius: f64) -> Self {
        // For each `k`: the volume of the unit ball, and the mean distance of its points from a plane through its centre.
        const BALLS: [(f64, f64); 4] = [(1.0, 0.0), (2.0, 0.5), (PI, 4.0 / (3.0 * PI)), (4.0 / 3.0 * PI, 0.375)];
        let (mut mass, mut squares) = (0.0, [0.0; 3]);
        for beyond in 0..8_u32 {
            let (k, is_beyond) = (beyond.count_ones(), |axis: usize| beyond >> axis & 1 != 0);
            let (ball, mean) = BALLS[k as usize];
            let volume =
                (0..3).fold(ball, |volume, axis| volume * if is_beyond(axis) { radius } else { 2.0 * half[axis] });
            mass += volume;
            for (axis, half) in half.into_iter().enumerate() {
                let outside = half * half + 2.0 * half * mean * radius + radius * radius / f64::from(k + 2);
                squares[axis] += volume * if is_beyond(axis) { outside } else { half * half / 3.0 };
            }
        }
        let [x, y, z] = squares;
        Self::diagonal(mass, [y + z, z + x, x + y])
    }

    /// That of the inside of a closed surface at a density of one, as the sum of a tetrahedron on each triangle.
    pub fn of_solid(triangles: &[[Precise; 3]]) -> Self {
        let (mut sum, apex) = (Self::default(), triangles[0][0]);
        for &[a, b, c] in triangles {
            let (volume, center) = ((a - apex).dot((b - apex).cross(c - apex)) / 6.0, (apex + a + b + c) * 0.25);
            // About its centroid, a tetrahedron has the inertia of a twentieth of its mass at each corner.
            let mut part = Self { center, ..Self::default() };
            [apex, a, b, c].into_iter().for_each(|corner| part.add_point(volume / 20.0, corner - center));
            sum.add(&Self { mass: volume, ..part });
        }
        sum
    }

    /// Adds the inertia, and only that, of a `mass` at the end of `arm`.
    fn add_point(&mut self, mass: f64, arm: Precise) {
        let added = |row: usize, column: usize| {
            mass * (if row == column { arm.dot(arm) } else { 0.0 } - arm.0[row] * arm.0[column])
        };
        self.inertia = tensor(|row, column| self.inertia[row][column] + added(row, column));
    }

    /// Adds a part, by the parallel-axis theorem.
    pub fn add(&mut self, part: &Self) {
        if part.mass > 0.0 {
            self.merge(part);
        }
    }

    /// Takes away a part that it has. If that is nearly all of it, what is left is mostly rounding error.
    pub fn remove(&mut self, part: &Self) {
        if part.mass > 0.0 {
            self.merge(&part.scaled(-1.0));
        }
    }

    fn merge(&mut self, part: &Self) {
        let (share, apart) = (part.mass / (self.mass + part.mass), part.center - self.center);
        self.inertia = tensor(|row, column| self.inertia[row][column] + part.inertia[row][column]);
        self.add_point(self.mass * share, apart);
        (self.mass, self.center) = (self.mass + part.mass, self.center + apart * share);
    }

    pub fn scaled(&self, by: f64) -> Self {
        Self {
            mass: self.mass * by,
            center: self.center,
            inertia: tensor(|row, column| self.inertia[row][column] * by),
        }
    }

    /// By Jacobi's method, which turns the axes in one plane after another until nothing is left off the diagonal.
    pub fn principal(&self) -> Principal {
        let (mut matrix, mut axes) = (self.inertia, tensor(|row, column| f64::from(row == column)));
        for (i, j) in [(0, 1), (1, 2), (0, 2)].into_iter().cycle().take(24) {
            if matrix[i][j].abs() > 1e-9 * (matrix[i][i] * matrix[j][j]).abs().sqrt() {
                let ratio = (matrix[j][j] - matrix[i][i]) / (2.0 * matrix[i][j]);
                let tan = 1.0_f64.copysign(ratio) / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
                let cos = 1.0 / (tan * tan + 1.0).sqrt();
                let turn = |a: f64, b: f64| (cos * (a - tan * b), cos * (b + tan * a));
                matrix.iter_mut().for_each(|row| (row[i], row[j]) = turn(row[i], row[j]));
                for rows in [&mut matrix, &mut axes] {
                    (0..3)
                        .for_each(|column| (rows[i][column], rows[j][column]) = turn(rows[i][column], rows[j][column]));
                }
            }
        }
        let mut order = [0, 1, 2];
        order.sort_unstable_by(|&a, &b| matrix[a][a].total_cmp(&matrix[b][b]).then(a.cmp(&b)));
        let [x, y, _] = order.map(|axis| Vec3::narrow(axes[axis]));
        let onto_x = Rotation::between(Vec3::X, x);
        let seen = onto_x.inverse() * y;
        let rotation = onto_x * Rotation::from_axis_angle(Vec3::X, libm::atan2f(seen.z, seen.y));
        Principal { moments: order.map(|axis| matrix[axis][axis]), rotation: rotation.normalized().unwrap_or_default() }
    }
}

impl From<MassData> for Mass {
    fn from(MassData { mass, center, inertia }: MassData) -> Self {
        Self {
            mass: mass.into(),
            center: center.into(),
            inertia: tensor(|row, column| inertia[row.min(column)][row.max(column)].into()),
        }
    }
}

impl From<Mass> for MassData {
    fn from(Mass { mass, center, inertia }: Mass) -> Self {
        Self::new(mass as f32, center.rounded(), inertia.map(|row| row.map(|part| part as f32)))
    }
}

impl Geometry {
    /// Its mass at this density, in its body's frame. A mesh has none.
    pub fn mass(&self, density: f32) -> MassData {
        FloatMode::apply(|| self.precise_mass(density).into())
    }

    pub(crate) fn precise_mass(&self, density: f32) -> Mass {
        let own = match &self.form {
            Form::Sphere | Form::Capsule | Form::Cuboid => Mass::of_rounded_box(self.half.wide(), self.radius.into()),
            Form::Cylinder | Form::Cone => self.revolved().map(|core| core.mass(self.radius)).unwrap_or_default(),
            Form::Hull(hull) if self.is_round() => hull.rounded_mass(self.radius),
            Form::Hull(hull) => hull.mass,
            Form::Mesh(_) => Mass::default(),
        };
        let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| (self.rotation * axis).wide());
        let turned = |row: usize, column: usize| {
            (0..9).map(|it| axes[it / 3][row] * own.inertia[it / 3][it % 3] * axes[it % 3][column]).sum()
        };
        let center =
            (0..3).fold(self.center.into(), |sum: Precise, axis| sum + Precise(axes[axis]) * own.center.0[axis]);
        Mass { mass: own.mass, center, inertia: tensor(turned) }.scaled(density.into())
    }
}
