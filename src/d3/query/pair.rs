//! Two convex shapes: how far apart they are, and where one meets the other as it moves.
//!
//! Both walk a simplex over the set of differences between a point of the obstacle's core and one of the subject's
//! (Gilbert, Johnson and Keerthi 1988). The subject touches the obstacle after just those moves that are within the two
//! radii of that set.

use super::simplex::{Simplex, Vertex};
use super::solid::{Core, Solid, Subject};
use crate::d3::geometry::Precise;

/// Lengths below this share of the shapes' size are rounding.
const PRECISION: f64 = 1e-10;
/// How much of the subject's distance from the origin counts towards that size.
const REMOTENESS: f64 = 1e-4;
/// Flat faces need a handful. Curved ones gain about two bits with each.
const MAX_ITERATIONS: usize = 64;

/// Where two shapes are nearest, or deepest in each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Separation {
    /// Below zero for an overlap.
    pub distance: f64,
    /// On the obstacle's surface.
    pub point: Precise,
    /// From the obstacle to the subject.
    pub normal: Precise,
}

/// Where a moving subject first touches an obstacle.
#[derive(Clone, Copy, Debug)]
pub(super) enum Impact {
    AtStart,
    After { fraction: f64, point: Precise, normal: Precise },
}

/// An obstacle, and a subject in its frame.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a> {
    pub obstacle: &'a Solid<'a>,
    pub subject: &'a Subject<'a>,
}

impl Pair<'_> {
    /// The difference that is farthest in a direction.
    #[inline]
    pub fn support(&self, direction: Precise) -> Vertex {
        let first = self.obstacle.core.support(direction);
        Vertex { point: first - self.subject.support(direction * -1.0), first }
    }

    /// A length that is too short to tell from rounding.
    pub fn tolerance(&self) -> f64 {
        let Precise([x, y, z]) = self.subject.frame.origin;
        PRECISION * (self.obstacle.size + self.subject.solid.size + REMOTENESS * (x.abs() + y.abs() + z.abs()))
    }

    pub fn radius(&self) -> f64 {
        self.obstacle.radius + self.subject.solid.radius
    }

    /// The direction to try first.
    fn between_middles(&self) -> Precise {
        let between = (self.subject.frame.origin - self.obstacle.core.middle()).direction();
        if between == Precise::default() { Precise([0.0, 1.0, 0.0]) } else { between }
    }

    /// Whether they overlap or touch.
    pub fn overlaps(&self) -> bool {
        self.is_plainly_in_box() || self.cast(Precise::default(), 0.0).is_some()
    }

    /// Whether the subject is a box, and holds the point of the obstacle's core that reaches farthest towards its middle. That
    /// settles most of what a search of a region meets.
    #[inline]
    fn is_plainly_in_box(&self) -> bool {
        let (Core::Cuboid(Precise(half)), frame) = (self.subject.solid.core, &self.subject.frame) else { return false };
        let core = &self.obstacle.core;
        let Precise([x, y, z]) = frame.to_inner(core.support(frame.origin - core.middle()));
        (x.abs() < half[0]) & (y.abs() < half[1]) & (z.abs() < half[2])
    }

    /// Moves the subject `by` so much, as far as the fraction `limit`.
    ///
    /// Whenever a plane parts the two, the subject goes up to it (van den Bergen 2004). So it never goes too far.
    pub fn cast(&self, by: Precise, limit: f32) -> Option<Impact> {
        let (tolerance, radius, mut simplex) = (self.tolerance(), self.radius(), Simplex::default());
        let (mut fraction, mut apart, mut normal) = (0.0, f64::INFINITY, self.between_middles());
        let mut last_plane = normal;
        for _ in 0..MAX_ITERATIONS {
            let vertex = self.support(normal);
            let (gap, closing) = (normal.dot(by * fraction - vertex.point) - radius, -normal.dot(by));
            if gap > 0.5 * tolerance {
                (fraction, last_plane, apart) = (fraction + gap / closing, normal, f64::INFINITY);
                if closing <= 0.0 || fraction as f32 > limit {
                    return None;
                }
            }
            let away = simplex.add(vertex, by * fraction);
            let before = std::mem::replace(&mut apart, away.length());
            normal = if apart > tolerance { away * (1.0 / apart) } else { last_plane };
            if apart <= radius + tolerance || apart >= before {
                break;
            }
        }
        // Sharp shapes end too near each other for the way between them to have a direction.
        let normal = if radius > 0.0 { normal } else { last_plane };
        let point = simplex.witness() + normal * self.obstacle.radius;
        Some(if fraction > 0.0 { Impact::After { fraction, point, normal } } else { Impact::AtStart })
    }

    /// How far apart they are. It may give up once that is sure to be more than `limit`.
    pub fn separation(&self, limit: f32) -> Option<Separation> {
        let exact = match self.subject.solid.core {
            Core::Point => self.obstacle.core.separation_from_point(self.subject.frame.origin),
            _ => None,
        };
        let Separation { distance, point, normal } = exact.or_else(|| self.between_cores(limit))?;
        Some(Separation { distance: distance - self.radius(), point: point + normal * self.obstacle.radius, normal })
    }

    fn between_cores(&self, limit: f32) -> Option<Separation> {
        let (tolerance, mut simplex) = (self.tolerance(), Simplex::default());
        let (mut distance, mut normal) = (f64::INFINITY, self.between_middles());
        for _ in 0..MAX_ITERATIONS {
            let vertex = self.support(normal);
            let least = -normal.dot(vertex.point);
            if (least - self.radius() - tolerance) as f32 > limit {
                return None;
            }
            if distance - least <= tolerance {
                break;
            }
            let mut grown = simplex;
            let away = grown.add(vertex, Precise::default());
            let length = away.length();
            if length <= tolerance {
                return Some(self.penetration(&grown));
            }
            if length >= distance {
                break;
            }
            (simplex, distance, normal) = (grown, length, away * (1.0 / length));
        }
        Some(Separation { distance, point: simplex.witness(), normal })
    }
}
