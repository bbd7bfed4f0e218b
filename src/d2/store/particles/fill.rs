//! Fills a shape with particles on a square lattice, and ties them into jelly.

use super::Particles;
use crate::base::error::{Error, Result, check};
use crate::base::id::NONE;
use crate::base::limits::MAX_PARTICLES;
use crate::d2::def::ParticleDef;
use crate::d2::geometry::Geometry;
use crate::d2::math::{Pose, Position};

/// The springs to the points that come earlier: the index of each at this end, its column's offset, and whether it
/// leads to the row below.
const EARLIER: [(usize, isize, bool); 4] = [(0, -1, false), (2, 0, true), (4, -1, true), (6, 1, true)];

/// The points of a shape's frame that cover the box around it, centred on that box.
struct Lattice<'a> {
    geometry: &'a Geometry,
    first: [f64; 2],
    spacing: f64,
    counts: [usize; 2],
}

impl<'a> Lattice<'a> {
    fn new(geometry: &'a Geometry, spacing: f32) -> Result<Self> {
        let (bounds, spacing) = (geometry.bounds(Pose::default()), f64::from(spacing));
        let sides = [[bounds.min.x, bounds.max.x], [bounds.min.y, bounds.max.y]];
        let counts = sides.map(|[low, high]| libm::round((high - low) / spacing).max(1.0));
        let most = 4.0 * MAX_PARTICLES as f64;
        check("the number of particles that the box around the fill would hold", counts[0] * counts[1], 0.0, most)?;
        let first = [0, 1].map(|axis| 0.5 * (sides[axis][0] + sides[axis][1] - (counts[axis] - 1.0) * spacing));
        Ok(Self { geometry, first, spacing, counts: counts.map(|count| count as usize) })
    }

    /// Floats by row, the column and row of each point in the shape, and the point.
    fn points(&self) -> impl Iterator<Item = ([usize; 2], Position)> {
        let [columns, rows] = self.counts;
        let indices = (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]));
        indices
            .map(|index| (index, [0, 1].map(|axis| self.first[axis] + index[axis] as f64 * self.spacing).into()))
            .filter(|&(_, point)| self.geometry.contains(Pose::default(), point))
    }
}

impl Particles {
    /// Appends a particle for each point of the lattice in a shape, and returns how many there are. With a stiffness
    /// above zero, each is tied to its eight neighbours.
    pub fn fill(&mut self, geometry: &Geometry, pose: Pose, def: &ParticleDef, stiffness: f32) -> Result<usize> {
        let lattice = Lattice::new(geometry, self.settings.spacing)?;
        let count = lattice.points().count();
        let columns = if stiffness > 0.0 { lattice.counts[0] } else { 0 };
        if self.slots.limit.is_some_and(|(most, _)| columns > most) {
            return Err(Error::Full("particles"));
        }
        self.reserve(count)?;
        self.recent.clear();
        self.recent.extend_to(columns, [(usize::MAX, NONE); 2])?;

        let (cos, sin) = (f64::from(pose.rotation.cos), f64::from(pose.rotation.sin));
        for ([column, row], Position { x, y }) in lattice.points() {
            let position = Position::new(pose.position.x + (cos * x - sin * y), pose.position.y + (sin * x + cos * y));
            let slot = self.create(position, def, stiffness).slot();
            if self.recent.is_empty() {
                continue;
            }
            self.recent[column][row % 2] = (row, slot);
            for (link, across, below) in EARLIER {
                let (Some(rows), Some(row)) =
                    (self.recent.get(column.wrapping_add_signed(across)), row.checked_sub(below.into()))
                else {
                    continue;
                };
                let (found, other) = rows[row % 2];
                if found == row {
                    self.links[self.rows[slot as usize] as usize][link] = other;
                    self.links[self.rows[other as usize] as usize][link ^ 1] = slot;
                }
            }
        }
        Ok(count)
    }
}
