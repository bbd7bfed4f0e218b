//! The convex hull of untidy points.

use super::precise::{Precise, max};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_POLYGON_VERTICES, MIN_LENGTH};
use crate::base::sort::SortShort;

pub(super) const NO_AREA: Error = Error::Degenerate("a polygon needs three distinct points that are not on one line");
pub(super) const TOO_MANY_CORNERS: Error =
    Error::Degenerate("a convex polygon may have at most 8 corners; `split_concave` cuts up a larger one");

/// The corners at which the search gives up. Tidying removes at most every other one, so the hull is surely too large.
const SEARCH_LIMIT: usize = 4 * MAX_POLYGON_VERTICES;

/// The error with which 32 bits hold the coordinates of `points`, in metres.
pub(super) fn rounding(points: &[Precise]) -> f64 {
    points.iter().map(|point| point.length()).fold(0.0, max) * f64::from(f32::EPSILON)
}

/// How far from a line one of `points` may be and still count as on it, in metres.
pub(super) fn flatness(points: &[Precise]) -> f64 {
    f64::from(MIN_LENGTH) / 4.0 + rounding(points)
}

/// The corners of the hull of finite `points`, counter-clockwise, whatever the order of the points.
///
/// This is Quickhull: each edge is pushed out to the point that is farthest beyond it, until none is.
pub(super) fn corners(points: &mut [Precise]) -> Result<Vec<Precise>> {
    points.sort_short_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = match *points {
        [first, .., last] if first != last => vec![first, last],
        _ => return Err(NO_AREA),
    };
    let flatness = flatness(points);
    let mut edge = 0;
    while edge < hull.len() {
        let (from, to) = (hull[edge], hull[(edge + 1) % hull.len()]);
        let heights = points.iter().map(|&point| (point.right_of(from, to), point));
        // The leftmost and rightmost points of an upright sliver may be close together, so the first two edges are
        // pushed out by any amount.
        let least = if hull.len() < 4 { 0.0 } else { flatness };
        match heights.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((height, point)) if height > least => hull.insert(edge + 1, point),
            _ => edge += 1,
        }
        if hull.len() > SEARCH_LIMIT {
            return Err(TOO_MANY_CORNERS);
        }
    }
    while let Some(corner) = needless_corner(&hull, flatness) {
        hull.remove(corner);
    }
    match hull.len() {
        ..3 => Err(NO_AREA),
        3..=MAX_POLYGON_VERTICES => Ok(hull),
        _ => Err(TOO_MANY_CORNERS),
    }
}

/// The least prominent of the corners that are flat or too close to a neighbour.
fn needless_corner(hull: &[Precise], flatness: f64) -> Option<usize> {
    let count = hull.len();
    if count < 3 {
        return None;
    }
    let needless = (0..count).filter_map(|i| {
        let (before, corner, after) = (hull[(i + count - 1) % count], hull[i], hull[(i + 1) % count]);
        let height = corner.right_of(before, after);
        let crowded = [before, after].iter().any(|&other| (other - corner).length() < f64::from(MIN_LENGTH));
        (crowded || height <= flatness).then_some((height, i))
    });
    needless.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, i)| i)
}
