//! Ray casts and shape casts.
//!
//! One rule holds for every shape: **a cast that starts inside or touching its target hits at fraction 0**, whatever
//! its direction and length, and says so with [`Hit::started_inside`]. Its normal is then the shortest way out. A cast
//! of no length that starts outside misses.

use super::Geometry;
use super::minkowski::{Difference, Gap, Placed, enter_disc};
use super::precise::{Precise, min};
use crate::d2::math::{Pose, Position, Vec2};

/// Where something that moves meets its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hit {
    /// The share of the motion that is done, from 0 to 1.
    pub fraction: f32,
    /// The point of the ray or of the moving shape that is nearest to the target, or deepest in it.
    pub point: Position,
    /// The target's outward unit normal, in the world.
    pub normal: Vec2,
    /// Whether the two overlapped or touched before any motion.
    pub started_inside: bool,
}

impl Hit {
    /// The hit of a shape whose centre is at `center`, and which is already in or on its target.
    pub(super) fn at_start(center: Precise, gap: &Gap) -> Self {
        Self { started_inside: true, ..Self::new(0.0, center + gap.point, gap.normal) }
    }

    pub(super) fn new(fraction: f64, point: Precise, normal: Precise) -> Self {
        Self { fraction: fraction as f32, point: point.into(), normal: normal.narrow(), started_inside: false }
    }
}

impl Geometry {
    /// Casts a ray from `origin` along `translation` at this shape, whose body is at `pose`.
    pub(crate) fn cast_ray(&self, pose: Pose, origin: Position, translation: Vec2) -> Option<Hit> {
        self.cast_disc(pose, origin, 0.0, translation.into())
    }

    /// Casts `mover`, whose body starts at `start` and moves by `translation`, at this shape, whose body is at `pose`.
    pub(crate) fn cast_shape(&self, pose: Pose, mover: &Geometry, start: Pose, translation: Vec2) -> Option<Hit> {
        if mover.vertices().len() == 1 {
            return self.cast_disc(pose, start.to_world(mover.center()), mover.radius().into(), translation.into());
        }
        cast(&Placed::new(self, pose), &Placed::new(mover, start), translation.into())
    }

    /// Casts a disc, which may be a point. Most shapes have a short way for one that starts well outside.
    fn cast_disc(&self, pose: Pose, origin: Position, radius: f64, travel: Precise) -> Option<Hit> {
        let (start, radii) = (Precise::from(origin), radius + f64::from(self.radius()));
        let hit = |(fraction, normal)| Hit::new(fraction, start + travel * fraction - normal * radius, normal);
        if self.vertices().len() == 1 {
            let offset = start - pose.to_world(self.center()).into();
            if offset.dot(offset) > radii * radii {
                return enter_disc(offset, travel, radii).map(hit);
            }
        } else if self.vertices().len() > 2 {
            let (from, along) = (self.localize(pose, origin), travel.turned(pose.rotation.inverse().into()));
            match self.clip(from, along, radii)? {
                (fraction, Some(face)) => {
                    let (fraction, normal) = self.round_off(face, fraction, from, along, radii)?;
                    return Some(hit((fraction, normal.turned(pose.rotation.into()))));
                }
                (_, None) if radii == 0.0 => {
                    let way_out = self.separation_from_point(pose, origin).normal;
                    return Some(Hit { started_inside: true, ..hit((0.0, way_out.into())) });
                }
                (_, None) => {}
            }
        } else if radii == 0.0 {
            let (from, along) = (self.localize(pose, origin), travel.turned(pose.rotation.inverse().into()));
            if let Some(crossing) = self.cross(from, along) {
                return crossing.map(|(fraction, normal)| hit((fraction, normal.turned(pose.rotation.into()))));
            }
        }
        let mut disc = Placed::point(start);
        disc.radius = radius;
        cast(&Placed::new(self, pose), &disc, travel)
    }

    /// Whether a ray crosses this segment, with the fraction and the normal. It gives no answer for one that starts on the
    /// segment's line or passes by one of its ends, where rounding could open a crack between two links.
    fn cross(&self, origin: Precise, travel: Precise) -> Option<Option<(f64, Precise)>> {
        /// Far more than the rounding of a 32-bit vertex or normal, as a share of the lengths involved.
        const DOUBT: f64 = 1e-5;
        let [start, end] = [0, 1].map(|index| Precise::from(self.vertices()[index]) - origin);
        let (edge, span) = (end - start, |vector: Precise| vector.x.abs() + vector.y.abs());
        // Each is an area: how far an end is to the left of the ray, and the origin to the left of the segment.
        let (sides, height) = ([travel.cross(start), travel.cross(end)], start.cross(edge));
        let doubt = DOUBT * (span(start) + span(edge));
        if min(sides[0].abs(), sides[1].abs()) <= doubt * span(travel) || height.abs() <= doubt * span(edge) {
            return None;
        }
        if (sides[0] > 0.0) == (sides[1] > 0.0) {
            return Some(None);
        }
        let (fraction, normal) = (height / travel.cross(edge), Precise::from(self.normals()[0]));
        let facing = if normal.dot(travel) < 0.0 { normal } else { normal * -1.0 };
        ((fraction - 1.0).abs() > DOUBT).then(|| (0.0..1.0).contains(&fraction).then_some((fraction, facing)))
    }

    /// Clips a ray to every face, moved out by `radius`. Gives the fraction at which it enters, and the face unless it
    /// starts behind them all.
    fn clip(&self, origin: Precise, travel: Precise, radius: f64) -> Option<(f64, Option<usize>)> {
        let (mut enter, mut leave, mut entered_by) = (0.0, 1.0, None);
        for (face, (vertex, normal)) in self.faces().enumerate() {
            let (height, descent) = ((origin - vertex).dot(normal) - radius, -travel.dot(normal));
            if height > 0.0 {
                if height > descent {
                    return None;
                }
                if height > enter * descent {
                    (enter, entered_by) = (height / descent, Some(face));
                }
            } else if descent < 0.0 {
                leave = min(leave, height / descent);
            }
        }
        (enter <= leave).then_some((enter, entered_by))
    }

    /// Takes a ray that [`clip`](Self::clip) let in by `face` on to the rounded surface. Past an end of the face it is in
    /// a mitred corner, from which the only way further in is through that corner's disc.
    fn round_off(
        &self,
        face: usize,
        fraction: f64,
        origin: Precise,
        travel: Precise,
        radius: f64,
    ) -> Option<(f64, Precise)> {
        let vertices = self.vertices();
        let [start, end] = [face, (face + 1) % vertices.len()].map(|index| Precise::from(vertices[index]));
        let along = (origin + travel * fraction - start).dot(end - start);
        if radius == 0.0 || (0.0..=(end - start).dot(end - start)).contains(&along) {
            return Some((fraction, self.normals()[face].into()));
        }
        enter_disc(origin - if along < 0.0 { start } else { end }, travel, radius)
    }
}

fn cast(target: &Placed, mover: &Placed, translation: Precise) -> Option<Hit> {
    let offset = mover.center - target.center;
    Difference::of(target, mover, |difference| {
        let gap = difference.gap(offset);
        if gap.distance <= 0.0 {
            return Some(Hit::at_start(mover.center, &gap));
        }
        if gap.distance > -translation.dot(gap.normal) {
            return None;
        }
        let (fraction, normal) = difference.entry(offset, translation)?;
        let travel = translation * fraction;
        Some(Hit::new(fraction, mover.center + travel + difference.gap(offset + travel).point, normal))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{FAR, gap_to_point, geometry, point, pose, seeded, widest_gap};

    /// Checks a cast against `gap`, the true distance when the mover has moved by a given offset.
    fn verify(hit: Option<Hit>, translation: Vec2, gap: impl Fn(Vec2) -> f32) {
        if let Some(hit) = hit {
            let (at_hit, depth) = (translation * hit.fraction, gap(translation * hit.fraction));
            assert!(depth < 1e-5 && (hit.started_inside || depth > -1e-5), "{hit:?} is {depth} away");
            assert!((gap(at_hit + hit.normal * (1.0 - depth)) - 1.0).abs() < 1e-4, "{hit:?} has a wrong normal");
            if hit.started_inside {
                return assert_eq!(hit.fraction, 0.0);
            }
            assert!(hit.normal.dot(translation) <= 0.0);
        } else {
            // Distance is convex along a line, so a ternary search finds its least value.
            let (mut low, mut high) = (0.0, 1.0);
            for _ in 0..30 {
                let (left, right) = ((2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0);
                if gap(translation * left) < gap(translation * right) { high = right } else { low = left }
            }
            assert!(gap(translation * low) > -1e-5, "missed at {low}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn a_ray_stops_at_the_surface(shape in geometry(), pose in pose(0.5), start in point(2.0), end in point(2.0)) {
            let hit = shape.cast_ray(pose, FAR + start, end - start);
            verify(hit, end - start, |moved| gap_to_point(&shape, pose, FAR + start + moved));
            prop_assert!(hit.is_none_or(|hit| (hit.point - FAR - start - (end - start) * hit.fraction).length() < 1e-5));
            let general = cast(&Placed::new(&shape, pose), &Placed::point((FAR + start).into()), (end - start).into());
            prop_assert_eq!(hit.map(|hit| hit.started_inside), general.map(|hit| hit.started_inside));
        }

        #[test]
        fn a_cast_shape_stops_at_first_touch(
            target in geometry(), pose in pose(0.5), mover in geometry(), start in pose(3.0), end in point(3.0),
        ) {
            let translation = FAR + end - start.position;
            let hit = target.cast_shape(pose, &mover, start, translation);
            let moved = |offset: Vec2| Pose { position: start.position + offset, ..start };
            verify(hit, translation, |offset| widest_gap(&target, pose, &mover, moved(offset)));
            if let Some(hit) = hit {
                prop_assert!(gap_to_point(&mover, moved(translation * hit.fraction), hit.point).abs() < 1e-5);
                prop_assert!(hit.started_inside || gap_to_point(&target, pose, hit.point) < 1e-5);
            }
        }
    }

    #[test]
    fn every_shape_follows_one_rule_for_starting_inside() {
        let square = Geometry::rectangle(1.0, 1.0).unwrap();
        let round = [Geometry::circle(1.0), Geometry::capsule([-1.0, 0.0], [1.0, 0.0], 1.0)].map(Result::unwrap);
        let (pose, up) = (Pose::default(), Vec2::new(0.0, 1.0));
        let inside = |hit: Option<Hit>| hit.filter(|hit| hit.started_inside).map(|hit| (hit.fraction, hit.normal));
        for shape in round.into_iter().chain([square]) {
            for translation in [up, -up, Vec2::ZERO] {
                for y in [0.5, 1.0] {
                    assert_eq!(inside(shape.cast_ray(pose, Position::new(0.0, y), translation)), Some((0.0, up)));
                }
                let from_center = inside(shape.cast_ray(pose, Position::ORIGIN, translation));
                assert_eq!(from_center.map(|(_, normal)| normal.length()), Some(1.0));
                let touching = Pose::new([0.0, 2.0], 0.0);
                assert_eq!(inside(shape.cast_shape(pose, &square, touching, translation)), Some((0.0, up)));
            }
            assert_eq!(shape.cast_ray(pose, Position::new(0.0, 1.5), Vec2::ZERO), None);
            assert_eq!(shape.cast_shape(pose, &square, Pose::new([0.0, 2.5], 0.0), Vec2::ZERO), None);
        }
    }

    #[test]
    fn a_segment_is_hit_from_both_sides_and_end_on() {
        let segment = Geometry::segment([-1.0, 0.0], [1.0, 0.0]).unwrap();
        for (origin, normal) in [([0.5, 2.0], [0.0, 1.0]), ([1.0, -2.0], [0.0, -1.0]), ([3.0, 0.0], [1.0, 0.0])] {
            let hit = segment.cast_ray(Pose::default(), origin.into(), Vec2::from(normal) * -4.0).unwrap();
            assert_eq!((hit.fraction, hit.normal), (0.5, normal.into()));
        }
    }
}
