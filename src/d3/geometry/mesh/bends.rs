//! Measures how the surface goes on beyond each edge, which says in which directions the edge may push.

use talux_kernels::d3::collide::Triangle;

use super::edges::Edges;
use super::soup::Soup;
use crate::base::float::max;

/// A surface that falls away by less than this sine is level.
const LEVEL: f32 = 1e-3;
/// One whose bend has less than this cosine has a sharp ridge.
const SHARP: f32 = 0.9;

/// The bend at each edge of each facet, and whether each vertex is on a rim or a sharp ridge. A rim counts as a right angle.
pub(super) fn find(soup: &Soup, edges: &Edges) -> (Vec<[f32; 3]>, Vec<bool>) {
    let mut is_sharp = vec![false; soup.vertices.len()];
    let bends = soup.facets.iter().map(|facet| {
        facet.edges().map(|edge| {
            let [from, to] = edge.map(|end| soup.vertices[end as usize]);
            let outwards = (to - from).cross(facet.normal).normalized().unwrap_or_default();
            let normals = edges.neighbors(edge).map(|neighbor| soup.facets[neighbor].normal);
            let cos = normals.map(|normal| bend(outwards.dot(normal), facet.normal.dot(normal))).fold(0.0, max);
            edge.into_iter().for_each(|end| is_sharp[end as usize] |= cos < SHARP);
            cos
        })
    });
    (bends.collect(), is_sharp)
}

/// What an edge records of a neighbour that falls away by an angle of this sine and cosine.
fn bend(sin: f32, cos: f32) -> f32 {
    // A triangle that is folded right back is the other side of a sheet.
    if sin < LEVEL && (cos > 0.0 || sin < -LEVEL) { Triangle::FLAT } else { cos }
}
