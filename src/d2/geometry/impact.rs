//! The time at which two shapes that move and spin first come within a given distance.
//!
//! This is conservative advancement (Mirtich, 1996) with a second-order bound. The closest points give a line that
//! separates the shapes. Carried along with one shape, it stays a witness until a vertex of the other reaches it, and
//! a parabola bounds each vertex's height from below. Advancing to the first root never passes an impact, converges
//! as Newton's method does, and disposes of a slide along a surface in one step, however close and fast.

use super::Geometry;
use super::cast::Hit;
use super::minkowski::{Difference, Placed, enter_disc};
use super::precise::{Precise, max, min};
use crate::d2::math::{Pose, Position, Rotation, Vec2};

/// How much farther apart than the target the shapes may be at a reported impact, at most.
pub(crate) const TOLERANCE: f64 = 1e-4;
/// The same as a share of the smaller shape's reach, so that it suits small shapes in any unit of length.
const RELATIVE_TOLERANCE: f64 = 1e-3;
/// The most advances. An impact takes a few, and each corner that swings by narrowly a few more.
const MAX_ADVANCES: usize = 64;

/// A body's motion over a step, at constant linear and angular velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sweep {
    /// Where the centre of mass starts.
    pub center: Position,
    /// How far the centre of mass moves.
    pub translation: Vec2,
    /// The rotation at the start.
    pub rotation: Rotation,
    /// The angle turned through, in radians. It may pass π.
    pub angle: f32,
    /// The centre of mass in the body's frame.
    pub local_center: Vec2,
}

impl Sweep {
    /// A body that stays at `pose`.
    pub fn still(pose: Pose) -> Self {
        let Pose { position: center, rotation } = pose;
        Self { center, translation: Vec2::ZERO, rotation, angle: 0.0, local_center: Vec2::ZERO }
    }

    /// The rotation after `time`, a share of the sweep.
    pub fn rotation_at(&self, time: f32) -> Rotation {
        if self.angle * time == 0.0 { self.rotation } else { Rotation::from_angle(self.angle * time) * self.rotation }
    }

    /// The pose of the body's origin after `time`.
    pub fn pose_at(&self, time: f32) -> Pose {
        let center = Pose::new(self.center + self.translation * time, self.rotation_at(time));
        Pose { position: center.to_world(-self.local_center), ..center }
    }

    /// What is left of the sweep after `time`.
    pub fn after(&self, time: f32) -> Self {
        let (center, rotation) = (self.center + self.translation * time, self.rotation_at(time));
        Self {
            center,
            rotation,
            translation: self.translation * (1.0 - time),
            angle: self.angle * (1.0 - time),
            ..*self
        }
    }
}

/// Whether a shape is a circle about its body's centre of mass, so that its spin changes nothing.
fn is_wheel(geometry: &Geometry, sweep: &Sweep) -> bool {
    geometry.vertices().len() == 1 && geometry.center() == sweep.local_center
}

/// A moving shape at one instant. Rates are per whole sweep.
struct Mover {
    shape: Placed,
    /// The centre of mass.
    pivot: Precise,
    /// From the centre of mass to the shape's centre.
    arm: Precise,
    velocity: Precise,
    spin: f64,
}

impl Mover {
    /// It is nowhere until it has [gone to](Self::go_to) some time.
    #[inline(always)]
    fn new(geometry: &Geometry, sweep: &Sweep) -> Self {
        let spin = if is_wheel(geometry, sweep) { 0.0 } else { f64::from(sweep.angle) };
        let (pivot, arm) = (Precise::ZERO, Precise::ZERO);
        Self { shape: Placed::point(pivot), pivot, arm, velocity: sweep.translation.into(), spin }
    }

    /// Puts the shape where it is at `time`, with positions relative to `origin`.
    #[inline]
    fn go_to(&mut self, (geometry, sweep): (&Geometry, &Sweep), origin: Position, time: f64) {
        let mut turn = Precise::from(sweep.rotation);
        if self.spin * time != 0.0 {
            let (sin, cos) = libm::sincos(self.spin * time);
            turn = turn.turned(Precise { x: cos, y: sin });
        }
        self.arm = (Precise::from(geometry.center()) - sweep.local_center.into()).turned(turn);
        self.pivot = Precise::from(sweep.center) - origin.into() + self.velocity * time;
        self.shape.put(geometry, self.pivot + self.arm, turn);
    }

    /// The core's vertices, relative to the centre of mass.
    fn levers(&self) -> impl Iterator<Item = Precise> {
        self.shape.vertices().iter().map(|&vertex| self.arm + vertex)
    }

    fn reach(&self) -> f64 {
        self.levers().map(|lever| lever.dot(lever)).fold(0.0, max).sqrt()
    }

    /// How far the core now extends from the centre of mass along `direction`.
    fn extent(&self, direction: Precise) -> f64 {
        self.levers().map(|lever| lever.dot(direction)).fold(f64::MIN, max)
    }

    /// A time for which `other`'s core surely stays `clearance` beyond this core along `normal`, as that turns with
    /// this shape. The bound holds for the time that is `left`.
    fn time_clear_of(&self, other: &Self, normal: Precise, clearance: f64, left: f64) -> f64 {
        let level = self.extent(normal) + clearance;
        let (offset, velocity) = (other.pivot - self.pivot, other.velocity - self.velocity);
        let relative_spin = other.spin - self.spin;
        // In this shape's frame, the other's pivot has a centrifugal and a Coriolis acceleration, and each vertex a
        // centripetal one about that pivot.
        let farthest = max(offset.length(), (offset + velocity * left).length());
        let acceleration = self.spin * self.spin * farthest
            + 2.0 * self.spin.abs() * velocity.length()
            + relative_spin * relative_spin * other.reach();
        let pivot_climb = velocity.dot(normal) - self.spin * offset.cross(normal);
        let times = other.levers().map(|lever| {
            let height = (offset + lever).dot(normal) - level;
            time_to_fall(height, pivot_climb + relative_spin * lever.cross(normal), acceleration)
        });
        times.fold(f64::INFINITY, min)
    }

    /// The same for the circles that the cores fill as they spin, which is the better bound for a fast spin far away.
    fn time_clear_at_any_angle(&self, other: &Self, normal: Precise, clearance: f64) -> f64 {
        let swept = |mover: &Self, direction| if mover.spin == 0.0 { mover.extent(direction) } else { mover.reach() };
        let height = (other.pivot - self.pivot).dot(normal) - swept(self, normal) - swept(other, -normal) - clearance;
        time_to_fall(height, (other.velocity - self.velocity).dot(normal), 0.0)
    }
}

/// When height + climb·t − acceleration·t²/2 reaches zero.
fn time_to_fall(height: f64, climb: f64, acceleration: f64) -> f64 {
    if height <= 0.0 {
        return 0.0;
    }
    let twice_mean_descent = (climb * climb + 2.0 * acceleration * height).sqrt() - climb;
    if twice_mean_descent > 0.0 { 2.0 * height / twice_mean_descent } else { f64::INFINITY }
}

/// The first time, as a fraction of the sweeps up to `limit`, at which `b` comes within `target` of `a`.
///
/// At a hit the distance is from `target` to `target` + [`TOLERANCE`], and it was never less before. The normal points
/// from `a` to `b` and the point is on `b`. Shapes that start at `target` or closer hit at 0, with `started_inside`.
/// A negative target is a depth of overlap. If the search runs out, after many turns of near misses, it reports a hit
/// at the last time known to be safe.
pub(crate) fn time_of_impact(
    a: &Geometry,
    sweep_a: &Sweep,
    b: &Geometry,
    sweep_b: &Sweep,
    target: f32,
    limit: f32,
) -> Option<Hit> {
    let reach = |shape: &Geometry| f64::from(shape.core_reach() + shape.radius());
    let tolerance = min(TOLERANCE, RELATIVE_TOLERANCE * min(reach(a), reach(b)));
    let (origin, target, limit) = (sweep_b.center, f64::from(target), f64::from(limit));
    // Circles have no face for a cheaper test to clear them by, and most pairs of them pass each other.
    if is_wheel(a, sweep_a) && is_wheel(b, sweep_b) {
        let (offset, way) = (
            Precise::from(origin) - sweep_a.center.into(),
            Precise::from(sweep_b.translation) - sweep_a.translation.into(),
        );
        let near = max(f64::from(a.radius()) + f64::from(b.radius()) + target, 0.0) + 2.0 * tolerance;
        if offset.dot(offset) > near * near {
            enter_disc(offset, way, near)?;
        }
    }
    let (ways, mut time, mut advances) = ([(a, sweep_a), (b, sweep_b)], 0.0, 0);
    let mut a = Mover::new(a, sweep_a);
    let mut b = Mover::new(b, sweep_b);
    loop {
        a.go_to(ways[0], origin, time);
        b.go_to(ways[1], origin, time);
        let gap = Difference::of(&a.shape, &b.shape, |difference| difference.gap(b.shape.center - a.shape.center));
        let (center, excess) = (b.shape.center + origin.into(), gap.distance - target);
        if advances == 0 && excess <= 0.0 {
            return Some(Hit::at_start(center, &gap));
        }
        // Aiming a little short keeps rounding from carrying a shape through a segment.
        let clearance = a.shape.radius + b.shape.radius + target + min(excess, tolerance) / 2.0;
        let left = limit - time;
        let mut advance = a.time_clear_of(&b, gap.normal, clearance, left);
        if advance < left && (a.spin != 0.0 || b.spin != 0.0) {
            advance = max(advance, b.time_clear_of(&a, -gap.normal, clearance, left));
            advance = max(advance, a.time_clear_at_any_angle(&b, gap.normal, clearance));
        }
        if advance >= left {
            return None;
        }
        if excess <= tolerance || advances == MAX_ADVANCES {
            return Some(Hit::new(time, center + gap.point, gap.normal));
        }
        (time, advances) = (time + advance, advances + 1);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::d2::geometry::arbitrary::{FAR, geometry, point, pose, seeded};
    use crate::d2::geometry::distance::separation;

    fn sweep() -> impl Strategy<Value = Sweep> {
        let angle = prop_oneof![Just(0.0), -1f32..1.0, -8f32..8.0];
        (pose(4.0), point(4.0), angle, prop_oneof![Just(Vec2::ZERO), point(1.0)]).prop_map(
            |(start, end, angle, local_center)| Sweep {
                translation: FAR + end - start.position,
                angle,
                local_center,
                ..Sweep::still(start)
            },
        )
    }

    proptest! {
        #![proptest_config(seeded(1000))]

        #[test]
        fn the_impact_is_the_first_time_at_the_target(
            a in geometry(), sweep_a in sweep(), b in geometry(), sweep_b in sweep(), target in 0f32..0.02,
        ) {
            let excess = |t| separation(&a, sweep_a.pose_at(t), &b, sweep_b.pose_at(t)).distance - target;
            let hit = time_of_impact(&a, &sweep_a, &b, &sweep_b, target, 1.0);
            let end = hit.map_or(1.0, |hit| hit.fraction);
            prop_assert!(hit.is_none() || excess(end) < TOLERANCE as f32 + 1e-5, "{hit:?} is {} short", excess(end));
            if hit.is_some_and(|hit| hit.started_inside) {
                prop_assert!(excess(0.0) < 1e-5);
            } else {
                prop_assert!((0..=200).all(|i| excess(end * i as f32 / 200.0) > -1e-5));
            }
        }
    }

    #[test]
    fn two_spinning_discs_meet_when_their_centres_are_two_radii_apart() {
        let disc = Geometry::circle(0.5).unwrap();
        let from =
            |x, y, by| Sweep { translation: Vec2::new(by, 0.0), angle: 9.0, ..Sweep::still(Pose::new([x, y], 0.0)) };
        // They are 0.6 apart across their paths, so they touch at 0.8 along them, after closing by 2.2 of 4.
        let hit = time_of_impact(&disc, &from(0.0, 0.0, 1.0), &disc, &from(3.0, 0.6, -3.0), 0.0, 1.0).unwrap();
        assert!((hit.fraction - 0.55).abs() < 1e-4 && (hit.normal - Vec2::new(0.8, 0.6)).length() < 1e-4, "{hit:?}");
        assert!((hit.point - Position::new(0.95, 0.3)).length() < 1e-3, "{hit:?}");
        assert_eq!(time_of_impact(&disc, &from(0.0, 0.0, 1.0), &disc, &from(3.0, 0.6, -3.0), 0.0, 0.5), None);
        assert_eq!(time_of_impact(&disc, &from(0.0, 0.0, 1.0), &disc, &from(3.0, 1.01, -3.0), 0.0, 1.0), None);
    }

    fn floor() -> (Geometry, Sweep) {
        (Geometry::segment([-1e3, 0.0], [1e3, 0.0]).unwrap(), Sweep::still(Pose::default()))
    }

    #[test]
    fn a_fast_slide_or_roll_just_above_the_target_is_no_impact() {
        let (floor, still) = floor();
        let start = Sweep::still(Pose::new([0.0, 0.500_01], 0.0));
        for (shape, angle) in [(Geometry::rectangle(0.5, 0.5), 0.0), (Geometry::circle(0.5), -1000.0)] {
            let sweep = Sweep { translation: Vec2::new(500.0, 0.0), angle, ..start };
            assert_eq!(time_of_impact(&floor, &still, &shape.unwrap(), &sweep, 0.0, 1.0), None);
        }
    }

    #[test]
    fn a_rod_that_makes_a_whole_turn_strikes_on_its_way() {
        let (floor, still) = floor();
        let rod = Geometry::segment([-1.0, 0.0], [1.0, 0.0]).unwrap();
        let sweep = Sweep { angle: std::f32::consts::TAU, ..Sweep::still(Pose::new([0.0, 0.5], 0.0)) };
        // Its tip reaches the floor at 30°.
        let hit = time_of_impact(&floor, &still, &rod, &sweep, 0.0, 1.0).unwrap();
        assert!((hit.fraction - 1.0 / 12.0).abs() < 1e-4 && (hit.point.x + 0.75f64.sqrt()).abs() < 1e-3, "{hit:?}");
        assert_eq!(hit.normal, Vec2::new(0.0, 1.0));
        assert_eq!(time_of_impact(&floor, &still, &rod, &sweep, 0.0, 0.08), None);
    }

    #[test]
    fn a_search_that_runs_out_stops_before_the_impact() {
        let (floor, still) = floor();
        let rod = Geometry::segment([-1.0, 0.0], [1.0, 0.0]).unwrap();
        let start = Sweep::still(Pose::new([0.0, 1.5], 0.0));
        let sweep = Sweep { translation: Vec2::new(0.0, -2.0), angle: 1e9, ..start };
        // The circle that the rod fills reaches the floor a quarter of the way down.
        let hit = time_of_impact(&floor, &still, &rod, &sweep, 0.0, 1.0).unwrap();
        assert!((0.249..=0.25).contains(&hit.fraction), "{hit:?}");
    }
}
