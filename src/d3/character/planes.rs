//! The pieces that a mover is made of: planes, the nearest move that they allow, and the velocity that is left.

use std::ops::{Deref, DerefMut};

use talux_scheduler::FloatMode;

use crate::base::error::{Result, check};
use crate::base::id::ShapeId;
use crate::base::limits::{MAX_POSITION, MAX_SPEED};
use crate::d3::def::check_translation;
use crate::d3::geometry::Precise;
use crate::d3::math::{Position, Vec3};
use crate::d3::query::Touch;
use crate::def::check_vector;
use crate::graph::characters::MAX_CONTACTS;

/// A move that breaks a plane by less than this, in metres or m/s, keeps it.
const ROUNDING: f64 = 1e-7;
/// Planes are parallel if the sine of their angle is less than this.
const PARALLEL: f64 = 1e-5;

/// A limit on the move `d` of a shape: `normal · d + gap` must not be negative.
///
/// A convex obstacle or a triangle lies wholly behind its plane, so a move that keeps the plane cannot pass through it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plane {
    /// The unit direction away from the obstacle.
    pub normal: Vec3,
    /// The distance to the obstacle. It is negative for an overlap. Lessen it to keep a distance.
    pub gap: f32,
    /// The obstacle's nearest point.
    pub point: Position,
    /// The obstacle, or null for a plane of your own.
    pub shape: ShapeId,
    /// Whether the move that [`solve_move`] last found ends on this plane.
    pub blocking: bool,
    /// See [`Touch::piece`].
    pub(crate) piece: u32,
}

impl Plane {
    /// A plane of your own. `normal` must have unit length.
    pub fn new(normal: impl Into<Vec3>, gap: f32) -> Self {
        Self { normal: normal.into(), gap, ..Self::default() }
    }

    pub(crate) fn of(shape: ShapeId, Touch { distance, point, normal, piece, .. }: Touch) -> Self {
        Self { normal, gap: distance, point, shape, blocking: false, piece }
    }

    /// What sets it apart from any other plane of the same search, nearest first.
    pub(crate) fn rank(&self) -> (f32, ShapeId, u32) {
        (self.gap, self.shape, self.piece)
    }

    fn check(&self) -> Result<()> {
        check("the squared length of a plane's normal", self.normal.dot(self.normal), 0.999, 1.001)?;
        check("a plane's gap", self.gap.into(), -2.0 * MAX_POSITION, 2.0 * MAX_POSITION).map(drop)
    }
}

/// A few planes, on the stack.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Planes {
    items: [Plane; MAX_CONTACTS],
    len: usize,
}

impl Planes {
    /// Inserts in order of [rank](Plane::rank). If there is no room, the farthest is left out.
    pub fn insert(&mut self, plane: Plane) {
        let index = self.partition_point(|other| other.rank() < plane.rank());
        if index < MAX_CONTACTS {
            self.len = MAX_CONTACTS.min(self.len + 1);
            self[index..].rotate_right(1);
            self[index] = plane;
        }
    }
}

impl Deref for Planes {
    type Target = [Plane];
    fn deref(&self) -> &[Plane] {
        &self.items[..self.len]
    }
}

impl DerefMut for Planes {
    fn deref_mut(&mut self) -> &mut [Plane] {
        &mut self.items[..self.len]
    }
}

/// The move nearest to `wish` that keeps every plane. It is exact, and marks the planes that are [`Plane::blocking`].
///
/// A plane that cannot be kept together with those before it is passed over, so put the firmest first.
///
/// ```
/// use talux::d3::{Plane, Vec3, clip_velocity, solve_move};
///
/// // A wall half a metre to the right, and a floor.
/// let mut planes = [Plane::new(-Vec3::X, 0.5), Plane::new(Vec3::Y, 0.0)];
/// assert_eq!(solve_move([2.0, -1.0, 1.0], &mut planes)?, Vec3::new(0.5, 0.0, 1.0));
/// assert_eq!(clip_velocity([120.0, -60.0, 60.0], &planes)?, Vec3::new(0.0, 0.0, 60.0));
/// # Ok::<(), talux::Error>(())
/// ```
pub fn solve_move(wish: impl Into<Vec3>, planes: &mut [Plane]) -> Result<Vec3> {
    let (_mode, wish) = (FloatMode::standard(), check_translation(wish.into())?);
    planes.iter().try_for_each(Plane::check)?;
    Ok(solve(wish, planes, 1.0))
}

/// The velocity nearest to `velocity` that goes into no [blocking](Plane::blocking) plane.
pub fn clip_velocity(velocity: impl Into<Vec3>, planes: &[Plane]) -> Result<Vec3> {
    let (_mode, velocity) = (FloatMode::standard(), check_vector("the velocity", velocity.into(), MAX_SPEED)?);
    planes.iter().try_for_each(Plane::check)?;
    Ok(nearest(velocity, planes, 1.0, |plane| plane.blocking.then_some((plane.normal, 0.0))))
}

/// [`solve_move`] without the checks, in a world where a metre is `unit` long.
pub(super) fn solve(wish: Vec3, planes: &mut [Plane], unit: f32) -> Vec3 {
    let found = nearest(wish, planes, unit, |plane| Some((plane.normal, plane.gap)));
    let rounding = ROUNDING as f32 * unit + 4.0 * f32::EPSILON * found.length();
    planes.iter_mut().for_each(|plane| plane.blocking = plane.normal.dot(found) + plane.gap <= rounding);
    found
}

/// A unit normal and a gap.
type Limit = (Precise, f64);

fn room((normal, gap): Limit, point: Precise) -> f64 {
    normal.dot(point) + gap
}

/// The point nearest to `wish` at which `normal · point + gap ≥ 0`, for the normal and the gap that `limit` makes of each plane.
///
/// The limits are added one by one. If the best point so far breaks the next, the new best lies on that one's plane, where the
/// earlier limits pose the same problem with one dimension less (Seidel 1991).
pub(super) fn nearest(wish: Vec3, planes: &[Plane], unit: f32, limit: impl Fn(&Plane) -> Option<(Vec3, f32)>) -> Vec3 {
    let limit = |plane: &Plane| limit(plane).map(|(normal, gap)| (Precise::from(normal), f64::from(gap)));
    let everywhere =
        Flat { foot: wish.into(), normals: [Precise::default(); 3], rank: 0, rounding: ROUNDING * f64::from(unit) };
    let mut best = everywhere.foot;
    for (index, plane) in planes.iter().enumerate() {
        if let Some(next) = limit(plane).filter(|&next| room(next, best) < -everywhere.rounding) {
            // Those that the best point breaks were passed over.
            let kept = |plane: &Plane| limit(plane).filter(|&earlier| room(earlier, best) >= -everywhere.slack(best));
            best = everywhere.on(next).and_then(|flat| flat.nearest(&planes[..index], &kept)).unwrap_or(best);
        }
    }
    best.rounded() + Vec3::ZERO
}

/// All of space, a plane, a line or a point.
#[derive(Clone, Copy)]
struct Flat {
    /// Its point that is nearest to the wish.
    foot: Precise,
    /// The first `rank` are square to it and to each other.
    normals: [Precise; 3],
    rank: usize,
    rounding: f64,
}

impl Flat {
    /// By how much a point may break a plane that counts as parallel to one that it keeps.
    fn slack(&self, point: Precise) -> f64 {
        2.0 * self.rounding + PARALLEL * point.length()
    }

    /// Its part that is on a limit's plane, unless the two are parallel.
    fn on(mut self, limit @ (normal, _): Limit) -> Option<Self> {
        let across = self.normals.iter().fold(normal, |rest, &taken| rest - taken * taken.dot(rest));
        let sine = Some(across.length()).filter(|&sine| sine > PARALLEL)?;
        *self.normals.get_mut(self.rank)? = across * (1.0 / sine);
        Some(Self { foot: self.foot - across * (room(limit, self.foot) / (sine * sine)), rank: self.rank + 1, ..self })
    }

    fn nearest(self, planes: &[Plane], limit: &dyn Fn(&Plane) -> Option<Limit>) -> Option<Precise> {
        let mut best = self.foot;
        for (index, plane) in planes.iter().enumerate() {
            if let Some(next) = limit(plane).filter(|&next| room(next, best) < -self.rounding) {
                best = match self.on(next) {
                    Some(flat) => flat.nearest(&planes[..index], limit)?,
                    None => (room(next, best) >= -self.slack(best)).then_some(best)?,
                };
            }
        }
        Some(best)
    }
}
