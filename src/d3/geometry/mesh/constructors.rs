//! The ways to make a mesh.

use std::sync::Arc;

use talux_scheduler::FloatMode;

use super::soup::{Facet, Soup};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_LENGTH, MAX_MESH_TRIANGLES, MIN_LENGTH};
use crate::d3::geometry::{Form, Geometry};
use crate::d3::math::Vec3;

/// Vertices are either welded where they are equal, or within at least this distance. Cells any finer could not be counted.
const LEAST_TOLERANCE: f32 = 1e-9;

impl Geometry {
    /// A tolerance for [`mended_mesh`](Self::mended_mesh), in metres. It is more than an exporter's rounding, and less
    /// than any detail that a body would notice.
    pub const MESH_TOLERANCE: f32 = 5e-4;

    /// A surface of triangles, each of three indices into `vertices`. A static or a kinematic body can have one.
    ///
    /// A triangle is solid on the side from which it runs counter-clockwise, and lets bodies through from the other. Nothing
    /// catches where the surface goes on, whether or not its triangles meet corner to corner.
    ///
    /// # Errors
    /// If a triangle has no area or names a vertex that is not there, or if there are none or more than
    /// [`MAX_MESH_TRIANGLES`].
    pub fn mesh(
        vertices: impl IntoIterator<Item: Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self> {
        let _mode = FloatMode::standard();
        let mut soup = Soup::read(vertices.into_iter().map(Into::into), triangles.into_iter())?;
        if let Some(index) = soup.facets.iter().position(|facet| soup.area(facet).length() == 0.0) {
            return Err(Error::BadTriangle { index, fault: "has no area" });
        }
        soup.weld(0.0);
        Self::of_soup(soup, 0.0)
    }

    /// A [`mesh`](Self::mesh) as a modelling tool exports it, whose vertices may be off by `tolerance`, such as
    /// [`MESH_TOLERANCE`](Self::MESH_TOLERANCE).
    ///
    /// Vertices that are as near as that become one, and a sliver that is as near to a wide neighbour's plane is laid in it.
    /// Repeated triangles and those that have no area are left out. The others keep their numbers.
    ///
    /// # Errors
    /// If a triangle names a vertex that is not there, if none has an area, or if there are more than
    /// [`MAX_MESH_TRIANGLES`].
    pub fn mended_mesh(
        vertices: impl IntoIterator<Item: Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
        tolerance: f32,
    ) -> Result<Self> {
        let _mode = FloatMode::standard();
        check("the tolerance", tolerance, 0.0, MAX_LENGTH)?;
        let mut soup = Soup::read(vertices.into_iter().map(Into::into), triangles.into_iter())?;
        soup.weld(if tolerance < LEAST_TOLERANCE { 0.0 } else { tolerance });
        soup.drop_repeats();
        Self::of_soup(soup, tolerance)
    }

    /// A [`mesh`](Self::mesh) that faces up, from a grid of so many `samples` along x and along z.
    ///
    /// The first sample is over the origin, and the others are `spacing` apart. `heights` goes row by row, and each row runs
    /// along x. A cell lies between four samples, and cells are numbered in the same order. Those listed in `holes` are left
    /// out. Each of the others is two triangles, which meet on the diagonal that misses its first sample.
    ///
    /// # Errors
    /// If there is not one height for each sample, if a hole is not a cell or every cell is a hole, or if the cells would
    /// make more than [`MAX_MESH_TRIANGLES`].
    pub fn height_field(
        samples: [u32; 2],
        spacing: [f32; 2],
        heights: impl IntoIterator<Item = f32>,
        holes: impl IntoIterator<Item = u32>,
    ) -> Result<Self> {
        const MOST_CELLS: u32 = MAX_MESH_TRIANGLES as u32 / 2;
        let _mode = FloatMode::standard();
        for (samples, spacing) in samples.into_iter().zip(spacing) {
            check("the number of samples along a side of a height field", samples, 2, MOST_CELLS + 1)?;
            check("the spacing of a height field", spacing, MIN_LENGTH, MAX_LENGTH / (samples - 1) as f32)?;
        }
        let [columns, rows] = samples;
        let cells = f64::from(columns - 1) * f64::from(rows - 1);
        let cells = check("the number of cells of a height field", cells, 1.0, MOST_CELLS.into())? as u32;
        let vertex = |(height, at): (f32, u32)| {
            let height = check("a height of the height field", height, -MAX_LENGTH, MAX_LENGTH)?;
            Ok(Vec3::new((at % columns) as f32 * spacing[0], height, (at / columns) as f32 * spacing[1]))
        };
        let vertices = heights.into_iter().zip(0..=columns * rows).map(vertex).collect::<Result<Vec<_>>>()?;
        check("the number of heights of a height field", vertices.len() as u32, columns * rows, columns * rows)?;
        let mut is_hole = vec![false; cells as usize];
        for (cell, count) in holes.into_iter().zip(1..) {
            check("the number of holes of a height field", count, 0, MOST_CELLS)?;
            let refusal = "a hole names a cell that the height field does not have; its cells count from 0, row by row";
            *is_hole.get_mut(cell as usize).ok_or(Error::Invalid(refusal))? = true;
        }
        let halves = |cell: u32| {
            let (near, far) = (cell + cell / (columns - 1), cell + cell / (columns - 1) + columns);
            [[near, far, near + 1], [near + 1, far, far + 1]].map(|corners| Facet::new(corners, cell))
        };
        let facets: Vec<_> = (0..cells).filter(|&cell| !is_hole[cell as usize]).flat_map(halves).collect();
        if facets.is_empty() {
            return Err(Error::Degenerate("every cell of the height field is a hole"));
        }
        Self::of_soup(Soup::new(vertices, facets, cells), 0.0)
    }

    fn of_soup(soup: Soup, tolerance: f32) -> Result<Self> {
        let (center, mesh) = (soup.middle, soup.finish(tolerance)?);
        let half = mesh.half_extents();
        Ok(Self::new(Form::Mesh(Arc::new(mesh)), center, half, 0.0))
    }
}
