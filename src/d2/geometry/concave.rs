//! Cuts a concave outline into convex parts.
//!
//! Ears are clipped until the outline is all triangles, and then every cut that convexity does not need is healed
//! (Hertel and Mehlhorn, 1983).

use std::collections::BTreeMap;

use talux_scheduler::FloatMode;

use super::Geometry;
use super::hull::{self, NO_AREA, TOO_MANY_CORNERS};
use super::outline::{self, CROSSES_ITSELF, distance_to_edge};
use super::precise::Precise;
use super::shape::check_point;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_OUTLINE_POINTS;
use crate::d2::math::Vec2;

/// Cuts a closed outline into a few convex polygons that cover it without overlap, to be the shapes of one body.
///
/// The outline may run either way, and may repeat a point or have points along an edge. Detail under a millimetre may
/// be lost. It is refused if it has no area, crosses or touches itself, or has over
/// [`MAX_OUTLINE_POINTS`](crate::limits::MAX_OUTLINE_POINTS) points.
///
/// ```
/// let letter_l = [[0.0, 0.0], [2.0, 0.0], [2.0, 1.0], [1.0, 1.0], [1.0, 3.0], [0.0, 3.0]];
/// assert_eq!(talux::split_concave(letter_l)?.len(), 2);
/// # Ok::<(), talux::Error>(())
/// ```
pub fn split_concave(outline: impl IntoIterator<Item: Into<Vec2>>) -> Result<Vec<Geometry>> {
    let _mode = FloatMode::standard();
    let points = outline.into_iter().take(MAX_OUTLINE_POINTS + 1).map(|point| check_point(point.into()));
    let points = points.collect::<Result<Vec<_>>>()?;
    if points.len() > MAX_OUTLINE_POINTS {
        return Err(Error::Invalid("an outline may have at most 10,000 points"));
    }
    let corners = outline::corners(points)?;
    let triangles = triangulate(&corners)?;
    // Healing in the order of cutting packs smooth curves best, and longest first suits jagged outlines.
    let mut cuts: Vec<_> = triangles[..triangles.len() - 1].iter().map(|ear| (ear[0], ear[2])).collect();
    let in_order = heal(&corners, triangles.clone(), &cuts);
    let length = |&(a, b): &(usize, usize)| (corners[a] - corners[b]).length();
    cuts.sort_by(|one, other| length(other).total_cmp(&length(one)));
    let parts = std::cmp::min_by_key(heal(&corners, triangles, &cuts), in_order, Vec::len);
    let shapes = parts.iter().map(|part| Geometry::hull_of(&mut gather(&corners, part)));
    // A sliver too thin to be a shape is left out.
    let shapes = shapes.filter(|shape| *shape != Err(NO_AREA)).collect::<Result<Vec<_>>>()?;
    if shapes.is_empty() { Err(NO_AREA) } else { Ok(shapes) }
}

/// Indices of corners, counter-clockwise.
type Part = Vec<usize>;

fn gather(corners: &[Precise], part: &[usize]) -> Vec<Precise> {
    part.iter().map(|&i| corners[i]).collect()
}

/// The cost of clipping an ear. Short cuts make compact parts, but slivers are put off for as long as possible.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct EarCost {
    makes_sliver: bool,
    cut_length: f64,
}

/// The corners of the triangle at place `at` of what is left of the outline.
fn ear(ring: &[usize], at: usize) -> [usize; 3] {
    [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()])
}

/// What it costs to clip the corner at place `at`, if it is an ear: convex, with no other corner in its triangle.
fn ear_cost(corners: &[Precise], ring: &[usize], at: usize, flatness: f64) -> Option<EarCost> {
    let ear = ear(ring, at);
    let [a, b, c] = ear.map(|i| corners[i]);
    if (b - a).cross(c - b) <= 0.0 {
        return None;
    }
    let mut makes_sliver = b.right_of(a, c) <= flatness;
    for point in ring.iter().filter(|i| !ear.contains(i)).map(|&i| corners[i]) {
        if [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from) >= 0.0) {
            return None;
        }
        makes_sliver |= distance_to_edge(point, a, c) <= flatness;
    }
    Some(EarCost { makes_sliver, cut_length: (c - a).length() })
}

/// The ears in the order of their clipping, and then the last triangle.
fn triangulate(corners: &[Precise]) -> Result<Vec<Part>> {
    let flatness = hull::flatness(corners);
    let mut ring: Vec<usize> = (0..corners.len()).collect();
    let mut costs: Vec<_> = (0..ring.len()).map(|at| ear_cost(corners, &ring, at, flatness)).collect();
    let mut triangles = Vec::with_capacity(ring.len() - 2);
    while ring.len() > 3 {
        let ears = costs.iter().enumerate().filter_map(|(at, cost)| Some((at, (*cost)?)));
        // Every simple outline has an ear.
        let (at, _) = ears.reduce(|best, next| if next.1 < best.1 { next } else { best }).ok_or(CROSSES_ITSELF)?;
        triangles.push(ear(&ring, at).to_vec());
        ring.remove(at);
        costs.remove(at);
        for neighbor in [at + ring.len() - 1, at].map(|at| at % ring.len()) {
            costs[neighbor] = ear_cost(corners, &ring, neighbor, flatness);
        }
    }
    triangles.push(ring);
    Ok(triangles)
}

fn edges(part: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    part.iter().copied().zip(part.iter().copied().cycle().skip(1))
}

/// Joins the parts on either side of each cut, if the result is convex and has few enough corners.
fn heal(corners: &[Precise], mut parts: Vec<Part>, cuts: &[(usize, usize)]) -> Vec<Part> {
    let rounding = hull::rounding(corners);
    let mut owners = BTreeMap::new();
    for (owner, part) in parts.iter().enumerate() {
        owners.extend(edges(part).map(|edge| (edge, owner)));
    }
    for &(a, b) in cuts {
        let (left, right) = (owners[&(a, b)], owners[&(b, a)]);
        // Round the left part from b up to a, then round the right part from a up to b.
        let from = |part: usize, first: usize| {
            parts[part].iter().copied().cycle().skip_while(move |&i| i != first).take(parts[part].len() - 1)
        };
        let joined: Part = from(left, b).chain(from(right, a)).collect();
        let is_convex_at = |at: usize| {
            let [before, corner, after] = ear(&joined, at).map(|i| corners[i]);
            (corner - before).cross(after - corner) >= 0.0 || distance_to_edge(corner, before, after) <= rounding
        };
        let is_convex = is_convex_at(0) && is_convex_at(parts[left].len() - 1);
        if is_convex && hull::corners(&mut gather(corners, &joined)) != Err(TOO_MANY_CORNERS) {
            owners.extend(edges(&parts[right]).map(|edge| (edge, left)));
            (parts[left], parts[right]) = (joined, Vec::new());
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{point, rotation, seeded};
    use crate::d2::math::{Pose, Position, Rotation};

    fn star(radii: Vec<f32>) -> Vec<Vec2> {
        let step = std::f32::consts::TAU / radii.len() as f32;
        radii.iter().enumerate().map(|(i, &r)| Rotation::from_angle(i as f32 * step) * Vec2::new(r, 0.0)).collect()
    }

    /// Columns of whole heights above and below an axis: many points repeat or line up.
    fn skyline(columns: Vec<(u8, u8)>) -> Vec<Vec2> {
        let side = |i: usize, y: f32| [0.0, 1.0].map(|dx| Vec2::new(i as f32 + dx - 5.0, y));
        let below = columns.iter().enumerate().flat_map(|(i, column)| side(i, -f32::from(column.0)));
        let above = columns.iter().enumerate().flat_map(|(i, column)| side(i, f32::from(column.1)));
        below.chain(above.rev()).collect()
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn the_parts_cover_the_outline_once(
            outline in prop_oneof![
                prop::collection::vec(0.5f32..5.0, 3..60).prop_map(star),
                prop::collection::vec((0u8..3, 1u8..4), 1..12).prop_map(skyline),
            ],
            turn in rotation(),
            reversed: bool,
            probes in prop::collection::vec(point(5.0), 30),
        ) {
            let mut outline: Vec<_> = outline.into_iter().map(|point| turn * point).collect();
            if reversed {
                outline.reverse();
            }
            let parts = split_concave(outline.iter().copied()).unwrap();
            let edges = || outline.iter().zip(outline.iter().cycle().skip(1));
            let area = edges().map(|(a, b)| a.cross(*b) / 2.0).sum::<f32>().abs();
            prop_assert!((parts.iter().map(|part| part.mass(1.0).mass).sum::<f32>() - area).abs() < 5e-4 * area);
            for probe in probes {
                let crossed = |(a, b): &(&Vec2, &Vec2)| {
                    (a.y > probe.y) != (b.y > probe.y) && probe.x < a.x + (b.x - a.x) * (probe.y - a.y) / (b.y - a.y)
                };
                let gap = |part: &Geometry| part.separation_from_point(Pose::default(), Position::ORIGIN + probe).distance;
                if parts.iter().all(|part| gap(part).abs() > 1e-3) {
                    let covers = parts.iter().filter(|part| gap(part) < 0.0).count();
                    prop_assert_eq!(covers, edges().filter(crossed).count() % 2);
                }
            }
        }
    }

    #[test]
    fn parts_are_few() {
        let count = |outline| split_concave(outline).unwrap().len();
        assert_eq!(count(star(vec![1.0; 8])), 1);
        assert_eq!(count(skyline(vec![(0, 1); 10])), 1);
        assert_eq!(count(skyline(vec![(0, 3), (0, 1), (0, 3)])), 3);
        // Each part with eight corners takes up six of the 98 triangles.
        assert!(count(star(vec![5.0; 100])) <= 2 * 98usize.div_ceil(6));
    }

    #[test]
    fn outlines_that_are_not_simple_are_refused() {
        let bow_tie = vec![[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 1.0]];
        let pinched = vec![[0.0, 0.0], [4.0, 0.0], [4.0, 2.0], [2.0, 0.0], [0.0, 2.0]];
        let whiskered = vec![[0.0, 0.0], [3.0, 0.0], [2.0, 0.0], [2.0, 2.0]];
        let twice_round = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]].repeat(2);
        for outline in [bow_tie, pinched, whiskered, twice_round] {
            assert_eq!(split_concave(outline), Err(CROSSES_ITSELF));
        }
        for outline in [vec![], vec![[1.0, 1.0]; 5], vec![[0.0, 0.0], [1.0, 1.0], [3.0, 3.0]]] {
            assert_eq!(split_concave(outline), Err(NO_AREA));
        }
        assert!(matches!(split_concave([[0.0, 0.0], [1.0, 0.0], [0.0, f32::NAN]]), Err(Error::OutOfRange { .. })));
        assert!(matches!(split_concave(std::iter::repeat([0.0, 0.0])), Err(Error::Invalid(_))));
    }
}
