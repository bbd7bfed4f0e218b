//! Tidies a closed outline and checks that it is simple.

use super::hull::{self, NO_AREA};
use super::precise::{Precise, max, min};
use crate::base::error::{Error, Result};
use crate::base::limits::MIN_LENGTH;

pub(super) const CROSSES_ITSELF: Error = Error::Degenerate("an outline must not cross or touch itself");

/// The corners of a simple outline, counter-clockwise, without repeated points or points along an edge.
pub(super) fn corners(mut points: Vec<Precise>) -> Result<Vec<Precise>> {
    // The leftmost point is surely a corner.
    let leftmost = (0..points.len()).fold(0, |best, i| if points[i] < points[best] { i } else { best });
    points.rotate_left(leftmost);
    let coincide = |a: Precise, b: Precise| (a - b).length() < f64::from(MIN_LENGTH);
    points.dedup_by(|next, kept| coincide(*next, *kept));
    while points.len() > 1 && coincide(points[0], points[points.len() - 1]) {
        points.pop();
    }
    let rounding = hull::rounding(&points);
    if points.len() < 3 || hull::corners(&mut points.clone()) == Err(NO_AREA) {
        return Err(NO_AREA);
    }

    points.push(points[0]);
    let (mut corners, mut last_corner) = (vec![points[0]], 0);
    for i in 1..points.len() - 1 {
        // Every skipped point is tried against the longer edge, so that a gentle curve cannot drift away.
        let (from, to) = (points[last_corner], points[i + 1]);
        if points[last_corner + 1..=i].iter().any(|&point| distance_to_edge(point, from, to) > rounding) {
            corners.push(points[i]);
            last_corner = i;
        }
    }

    check_simple(&corners, rounding)?;
    if (corners[1] - corners[0]).cross(corners[corners.len() - 1] - corners[0]) < 0.0 {
        corners[1..].reverse();
    }
    Ok(corners)
}

fn check_simple(corners: &[Precise], rounding: f64) -> Result<()> {
    let count = corners.len();
    if count < 3 {
        return Err(NO_AREA);
    }
    for i in 0..count {
        let (a, b) = (corners[i], corners[(i + 1) % count]);
        for j in (i + 2..i + count).map(|j| j % count) {
            let (c, d) = (corners[j], corners[(j + 1) % count]);
            let straddles =
                |a: Precise, b: Precise, c: Precise, d: Precise| (b - a).cross(c - a) * (b - a).cross(d - a) < 0.0;
            if distance_to_edge(c, a, b) <= rounding || straddles(a, b, c, d) && straddles(c, d, a, b) {
                return Err(CROSSES_ITSELF);
            }
        }
    }
    Ok(())
}

pub(super) fn distance_to_edge(point: Precise, from: Precise, to: Precise) -> f64 {
    let edge = to - from;
    // For an edge of no length the share is NaN, which `max` turns to zero.
    let share = min(max((point - from).dot(edge) / edge.dot(edge), 0.0), 1.0);
    (point - from - edge * share).length()
}
