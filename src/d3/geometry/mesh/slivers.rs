//! Gives slivers the normals of the faces that they lie in.
//!
//! An error in a vertex tilts a triangle by that error over its width. A sliver in a flat floor can so face any way at all,
//! and would throw up whatever slides across it.

use super::edges::Edges;
use super::soup::{Facet, Soup};
use crate::base::float::max;
use crate::d3::geometry::precise::Precise;
use crate::d3::math::Vec3;

/// A facet trusts the normal of one that is this many times as wide more than its own.
const WIDER: f32 = 8.0;
/// A facet lies in a plane that it leaves by less than this share of its length, however small the tolerance is.
const ASTRAY: f32 = 2e-5;

/// Spreads each facet's normal over the far narrower ones around it that are within `tolerance` of its plane, widest first.
///
/// A sliver that adds nothing to the surface is left with no normal: one that is folded under its neighbours, or is
/// narrower than the tolerance and has none.
pub(super) fn settle(soup: &mut Soup, edges: &Edges, tolerance: f32) {
    let width = |facet| soup.area(facet).length() as f32 / longest_edge(soup, facet).1;
    let widths: Vec<_> = soup.facets.iter().map(width).collect();
    let narrowest = widths.iter().copied().fold(f32::MAX, f32::min);
    let mut donors: Vec<_> = (0..widths.len() as u32).filter(|&at| widths[at as usize] >= WIDER * narrowest).collect();
    donors.sort_by(|&a, &b| widths[b as usize].total_cmp(&widths[a as usize]));

    let (mut is_settled, mut reached) = (vec![false; widths.len()], Vec::new());
    for donor in donors.into_iter().map(|donor| donor as usize) {
        let Facet { corners: [anchor, ..], normal, .. } = soup.facets[donor];
        reached.extend((!is_settled[donor]).then_some(donor));
        while let Some(from) = reached.pop() {
            for index in soup.facets[from].edges().into_iter().flat_map(|edge| edges.neighbors(edge)) {
                let facet = &soup.facets[index];
                if !is_settled[index]
                    && WIDER * widths[index] <= widths[donor]
                    && lies_in(soup, facet, (soup.vertices[anchor as usize], normal), tolerance)
                {
                    let is_folded = soup.area(facet).dot(Precise::from(normal)) <= 0.0;
                    soup.facets[index].normal = if is_folded { Vec3::ZERO } else { normal };
                    is_settled[index] = true;
                    reached.push(index);
                }
            }
        }
    }
    for index in (0..widths.len()).filter(|&index| !is_settled[index] && widths[index] < tolerance) {
        if edges.neighbors(longest_edge(soup, &soup.facets[index]).0).next().is_none() {
            soup.facets[index].normal = Vec3::ZERO;
        }
    }
}

/// The edge, and its length.
fn longest_edge(soup: &Soup, facet: &Facet) -> ([u32; 2], f32) {
    let length = |[from, to]: [u32; 2]| (soup.vertices[to as usize] - soup.vertices[from as usize]).length();
    let [a, b, c] = facet.edges().map(|edge| (edge, length(edge)));
    [b, c].into_iter().fold(a, |longest, edge| if edge.1 > longest.1 { edge } else { longest })
}

fn lies_in(soup: &Soup, facet: &Facet, (anchor, normal): (Vec3, Vec3), tolerance: f32) -> bool {
    let tolerance = max(tolerance, ASTRAY * longest_edge(soup, facet).1);
    soup.corners(facet).into_iter().all(|corner| normal.dot(corner - anchor).abs() <= tolerance)
}
