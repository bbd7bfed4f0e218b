//! The pieces that a mover is made of: planes, the nearest move that they allow, and the velocity that is left.

use talux_scheduler::FloatMode;

use crate::base::error::{Result, check};
use crate::base::id::ShapeId;
use crate::base::limits::{MAX_POSITION, MAX_SPEED};
use crate::d2::def::{check_translation, check_vector};
use crate::d2::math::{Position, Vec2};

/// A move that breaks a plane by less than this, in metres or m/s, keeps it.
const ROUNDING: f64 = 1e-7;
/// Planes are parallel if the sine of their angle is less than this.
const PARALLEL: f64 = 1e-5;

/// A limit on the move `d` of a shape: `normal · d + gap` must not be negative.
///
/// A convex obstacle lies wholly behind its plane, so a move that keeps the plane cannot pass through the obstacle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// The unit direction away from the obstacle.
    pub normal: Vec2,
    /// The distance to the obstacle. It is negative for an overlap. Lessen it to keep a distance.
    pub gap: f32,
    /// The obstacle's nearest point.
    pub point: Position,
    /// The obstacle, or null for a plane of your own.
    pub shape: ShapeId,
    /// Whether the move that [`solve_move`] last found ends on this plane.
    pub blocking: bool,
}

impl Plane {
    /// A plane of your own. `normal` must have unit length.
    pub fn new(normal: impl Into<Vec2>, gap: f32) -> Self {
        Self { normal: normal.into(), gap, ..Self::default() }
    }

    fn check(&self) -> Result<()> {
        check("the squared length of a plane's normal", self.normal.dot(self.normal), 0.999, 1.001)?;
        check("a plane's gap", self.gap.into(), -2.0 * MAX_POSITION, 2.0 * MAX_POSITION).map(drop)
    }
}

/// The move nearest to `wish` that keeps every plane. It is exact, and marks the planes that are [`Plane::blocking`].
///
/// A plane that cannot be kept together with those before it is passed over, so put the firmest first.
///
/// ```
/// use talux::{Plane, Vec2, clip_velocity, solve_move};
///
/// // A wall half a metre to the right.
/// let mut planes = [Plane::new([-1.0, 0.0], 0.5)];
/// assert_eq!(solve_move([2.0, 1.0], &mut planes)?, Vec2::new(0.5, 1.0));
/// assert_eq!(clip_velocity([120.0, 60.0], &planes)?, Vec2::new(0.0, 60.0));
/// # Ok::<(), talux::Error>(())
/// ```
pub fn solve_move(wish: impl Into<Vec2>, planes: &mut [Plane]) -> Result<Vec2> {
    let (_mode, wish) = (FloatMode::standard(), check_translation(wish.into())?);
    planes.iter().try_for_each(Plane::check)?;
    Ok(solve(wish, planes, 1.0))
}

/// The velocity nearest to `velocity` that goes into no [blocking](Plane::blocking) plane.
pub fn clip_velocity(velocity: impl Into<Vec2>, planes: &[Plane]) -> Result<Vec2> {
    let (_mode, velocity) = (FloatMode::standard(), check_vector("the velocity", velocity.into(), MAX_SPEED)?);
    planes.iter().try_for_each(Plane::check)?;
    Ok(nearest(velocity, planes.iter().filter(|plane| plane.blocking).map(|plane| (plane.normal, 0.0)), 1.0))
}

/// [`solve_move`] without the checks, in a world where a metre is `unit` long.
pub(super) fn solve(wish: Vec2, planes: &mut [Plane], unit: f32) -> Vec2 {
    let found = nearest(wish, planes.iter().map(|plane| (plane.normal, plane.gap)), unit);
    let rounding = ROUNDING as f32 * unit + 4.0 * f32::EPSILON * found.length();
    planes.iter_mut().for_each(|plane| plane.blocking = plane.normal.dot(found) + plane.gap <= rounding);
    found
}

/// The point nearest to `wish` at which `normal · point + gap ≥ 0` for each of `limits`.
///
/// The limits are added one by one. If the best point so far breaks the next, the new best lies on that one's line,
/// where the earlier limits leave an interval.
pub(super) fn nearest(wish: Vec2, limits: impl Iterator<Item = (Vec2, f32)> + Clone, unit: f32) -> Vec2 {
    let rounding = ROUNDING * f64::from(unit);
    let wide = |vector: Vec2| [f64::from(vector.x), f64::from(vector.y)];
    let dot = |a: [f64; 2], b: [f64; 2]| a[0] * b[0] + a[1] * b[1];
    let (wish, limits) = (wide(wish), limits.map(|(normal, gap)| (wide(normal), f64::from(gap))));
    let mut best = wish;
    for (index, (normal, gap)) in limits.clone().enumerate() {
        if dot(normal, best) + gap >= -rounding {
            continue;
        }
        let back = (dot(normal, wish) + gap) / dot(normal, normal);
        let (foot, along) = ([wish[0] - back * normal[0], wish[1] - back * normal[1]], [normal[1], -normal[0]]);
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        // Those that the best point breaks were passed over.
        for (earlier, gap) in limits.clone().take(index).filter(|&(n, gap)| dot(n, best) + gap >= -2.0 * rounding) {
            let (room, rate) = (dot(earlier, foot) + gap, dot(earlier, along));
            if rate > PARALLEL {
                low = low.max(-room / rate);
            } else if rate < -PARALLEL {
                high = high.min(-room / rate);
            } else if room < -rounding && dot(earlier, normal) < 0.0 {
                (low, high) = (f64::INFINITY, f64::NEG_INFINITY);
            }
        }
        if low <= high + rounding {
            let slide = 0.0_f64.max(low).min(high);
            best = [foot[0] + slide * along[0], foot[1] + slide * along[1]];
        }
    }
    // Without negative zeros, which `max` and `min` do not pass on alike everywhere.
    Vec2::new(best[0] as f32 + 0.0, best[1] as f32 + 0.0)
}
