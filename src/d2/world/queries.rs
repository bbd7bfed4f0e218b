//! Ray casts, shape casts and overlaps.
//!
//! The indexes propose shapes in an order that depends on their history, so every answer is either sorted or the least
//! by a total order.

use std::cmp::Ordering;

use talux_scheduler::FloatMode;

use super::{Shape, World, fan};
use crate::base::error::{Error, Result};
use crate::base::id::{BodyId, ShapeId};
use crate::base::sort::SortShort;
use crate::broad::cast::STOP;
use crate::d2::def::{QueryFilter, Ray, check_pose, check_position, check_region, check_translation};
use crate::d2::geometry::cast::Hit;
use crate::d2::geometry::distance::{overlap, separation};
use crate::d2::geometry::{Aabb, Geometry};
use crate::d2::math::{Pose, Position, Vec2};
use crate::d2::store::Store;
use crate::def::{AnyFilter, Predicate};

/// Where a ray or a moving shape meets a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The shape that was hit.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Where they touch. If they overlapped from the start, it is the ray's origin or the moving shape's deepest point.
    pub point: Position,
    /// The outward unit normal of the shape that was hit. If they overlapped from the start, the shortest way out.
    pub normal: Vec2,
    /// The share of the translation that was done, from 0 to 1.
    pub fraction: f32,
    /// Whether they overlapped or touched before any motion. The fraction is then 0.
    pub started_inside: bool,
}

impl CastHit {
    pub(super) fn new(store: &Store, shape: u32, Hit { fraction, point, normal, started_inside }: Hit) -> Self {
        let (shape, body) = (store.shapes.id(shape), store.bodies.id(store.shapes.body(shape)));
        Self { shape, body, point, normal, fraction, started_inside }
    }

    pub(super) fn order(&self, other: &Self) -> Ordering {
        self.fraction.total_cmp(&other.fraction).then(self.shape.cmp(&other.shape))
    }
}

/// A checked cast: the box that moves, and the exact test against one shape.
struct Cast<F> {
    start: Aabb,
    translation: Vec2,
    test: F,
}

fn ray_cast(ray: Ray) -> Cast<impl Fn(&Store, u32) -> Option<Hit>> {
    let test = move |store: &Store, shape| store.space().cast_ray_at(shape, &ray);
    Cast { start: Aabb::new(ray.origin, ray.origin), translation: ray.translation, test }
}

fn shape_cast(mover: &Geometry, start: Pose, by: Vec2) -> Result<Cast<impl Fn(&Store, u32) -> Option<Hit>>> {
    let (start, translation) = (check_pose(start)?, check_translation(by)?);
    let test = move |store: &Store, shape| store.space().cast_shape_at(shape, mover, start, translation);
    Ok(Cast { start: mover.bounds(start), translation, test })
}

impl<F: Fn(&Store, u32) -> Option<Hit>> Cast<F> {
    /// Calls `take` with hits, in no fixed order. It returns the fraction past which it wants no more.
    #[inline]
    fn run(&self, store: &Store, filter: &AnyFilter<'_>, mut take: impl FnMut(u32, Hit) -> f32) {
        store.space().shapes_along(self.start, self.translation, filter, |shape| match (self.test)(store, shape) {
            Some(hit) if filter.initial_overlaps || !hit.started_inside => take(shape, hit),
            _ => 1.0,
        });
    }

    fn closest(&self, store: &Store, filter: &AnyFilter<'_>) -> Option<CastHit> {
        let mut best: Option<(u32, Hit)> = None;
        self.run(store, filter, |shape, hit| {
            let wins = |(other, least): &(u32, Hit)| {
                hit.fraction < least.fraction
                    || hit.fraction == least.fraction && store.shapes.id(shape) < store.shapes.id(*other)
            };
            if best.as_ref().is_none_or(wins) {
                best = Some((shape, hit));
            }
            hit.fraction
        });
        best.map(|(shape, hit)| CastHit::new(store, shape, hit))
    }

    fn all(&self, store: &Store, filter: &AnyFilter<'_>, hits: &mut Vec<CastHit>) {
        hits.clear();
        self.run(store, filter, |shape, hit| {
            hits.push(CastHit::new(store, shape, hit));
            1.0
        });
        hits.sort_short_by(CastHit::order);
    }
}

/// It is not generic, so that it is compiled with the engine, however little its caller is optimised.
pub(super) fn first_on_ray(store: &Store, ray: Ray, filter: &AnyFilter<'_>) -> Option<CastHit> {
    ray_cast(ray).closest(store, filter)
}

impl World {
    /// The first shape in a ray's way. Of several at the same fraction, it is the one with the least id.
    ///
    /// A ray that starts in or on a shape hits it at fraction 0, whatever the ray's direction and length, unless the
    /// filter leaves out [initial overlaps](QueryFilter::initial_overlaps).
    ///
    /// ```
    /// use talux::{Geometry, QueryFilter, Ray, World};
    ///
    /// let mut world = World::new();
    /// world.create_shape(world.ground(), Geometry::rectangle(10.0, 1.0)?)?;
    /// let hit = world.cast_ray(Ray::new([0.0, 5.0], [0.0, -8.0]), QueryFilter::new())?;
    /// assert_eq!(hit.map(|hit| (hit.fraction, hit.point.y)), Some((0.5, 1.0)));
    /// # Ok::<(), talux::Error>(())
    /// ```
    pub fn cast_ray(&self, ray: Ray, filter: QueryFilter<impl Predicate>) -> Result<Option<CastHit>> {
        ray.check()?;
        filter.check()?;
        let _mode = FloatMode::standard();
        Ok(first_on_ray(&self.store, ray, &filter))
    }

    /// Whether anything is in a ray's way. It stops at the first shape that it finds, so it does not say which.
    pub fn cast_ray_any(&self, ray: Ray, filter: QueryFilter<impl Predicate>) -> Result<bool> {
        ray.check()?;
        filter.check()?;
        let (_mode, mut blocked) = (FloatMode::standard(), false);
        ray_cast(ray).run(&self.store, &filter, |_, _| {
            blocked = true;
            STOP
        });
        Ok(blocked)
    }

    /// Replaces the contents of `hits` with every shape in a ray's way, by fraction and then by id.
    pub fn cast_ray_all(&self, ray: Ray, filter: QueryFilter<impl Predicate>, hits: &mut Vec<CastHit>) -> Result<()> {
        ray.check()?;
        filter.check()?;
        let _mode = FloatMode::standard();
        ray_cast(ray).all(&self.store, &filter, hits);
        Ok(())
    }

    /// Writes [`cast_ray`](Self::cast_ray) of each ray to the same index of `hits`, on the world's workers.
    ///
    /// # Errors
    /// The slices must have one length. If any ray is refused, `hits` is left as it was.
    pub fn cast_rays(
        &self,
        rays: &[Ray],
        filter: QueryFilter<impl Predicate>,
        hits: &mut [Option<CastHit>],
    ) -> Result<()> {
        if rays.len() != hits.len() {
            return Err(Error::Invalid("a batch needs exactly one place for a hit for each ray"));
        }
        rays.iter().try_for_each(Ray::check)?;
        filter.check()?;
        let store = &self.store;
        if rays.len() <= fan::MOST_RAYS {
            FloatMode::apply(|| fan::cast(store, rays, &mut { filter }, hits));
            return Ok(());
        }
        self.host.answer_all(rays, hits, |&ray, hit| *hit = first_on_ray(store, ray, &filter))
    }

    /// The first shape in the way of `geometry`, whose frame starts at `start` and moves without turning. Ties and
    /// initial overlaps are as for [`cast_ray`](Self::cast_ray).
    pub fn cast_shape(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec2>,
        filter: QueryFilter<impl Predicate>,
    ) -> Result<Option<CastHit>> {
        filter.check()?;
        let _mode = FloatMode::standard();
        Ok(shape_cast(geometry, start, translation.into())?.closest(&self.store, &filter))
    }

    /// Replaces the contents of `hits` with every shape in the way of `geometry`, by fraction and then by id.
    pub fn cast_shape_all(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec2>,
        filter: QueryFilter<impl Predicate>,
        hits: &mut Vec<CastHit>,
    ) -> Result<()> {
        filter.check()?;
        let _mode = FloatMode::standard();
        shape_cast(geometry, start, translation.into())?.all(&self.store, &filter, hits);
        Ok(())
    }

    /// Replaces the contents of `found` with the shapes that a point is in or on, by id.
    pub fn overlap_point(
        &self,
        point: impl Into<Position>,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        let point = check_position(point.into())?;
        self.overlaps(Aabb::new(point, point), &filter, found, |geometry, pose| geometry.contains(pose, point))
    }

    /// Replaces the contents of `found` with the shapes that overlap or touch a box, by id. It tests the shapes
    /// themselves, not their bounds.
    pub fn overlap_box(
        &self,
        region: Aabb,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        check_region(region)?;
        self.overlaps(region, &filter, found, |geometry, pose| geometry.overlaps_box(pose, region))
    }

    /// Replaces the contents of `found` with the shapes that overlap or touch `geometry` at `pose`, by id.
    pub fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        let bounds = FloatMode::apply(|| check_pose(pose).map(|pose| geometry.bounds(pose)))?;
        self.overlaps(bounds, &filter, found, |other, other_pose| overlap(other, other_pose, geometry, pose))
    }

    fn overlaps(
        &self,
        bounds: Aabb,
        filter: &AnyFilter<'_>,
        found: &mut Vec<ShapeId>,
        test: impl Fn(&Geometry, Pose) -> bool,
    ) -> Result<()> {
        filter.check()?;
        let (_mode, store) = (FloatMode::standard(), &self.store);
        found.clear();
        store.space().shapes_within(bounds, filter, |shape| {
            let (geometry, pose) = store.space().placed(shape);
            if test(&geometry, pose) {
                found.push(store.shapes.id(shape));
            }
        });
        found.sort_short();
        Ok(())
    }
}

/// The same tests against one shape, even a sensor or one of a disabled body.
impl Shape<'_> {
    /// Where a ray meets this shape.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>> {
        ray.check()?;
        let _mode = FloatMode::standard();
        Ok(self.store.space().cast_ray_at(self.slot, &ray).map(|hit| CastHit::new(self.store, self.slot, hit)))
    }

    /// Where `geometry`, whose frame starts at `start` and moves without turning, meets this shape.
    pub fn cast_shape(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec2>,
    ) -> Result<Option<CastHit>> {
        let _mode = FloatMode::standard();
        let hit = (shape_cast(geometry, start, translation.into())?.test)(self.store, self.slot);
        Ok(hit.map(|hit| CastHit::new(self.store, self.slot, hit)))
    }

    /// Whether a point is in or on this shape.
    pub fn contains(&self, point: impl Into<Position>) -> Result<bool> {
        let (_mode, (geometry, pose)) = (FloatMode::standard(), self.store.space().placed(self.slot));
        Ok(geometry.contains(pose, check_position(point.into())?))
    }

    /// The point of this shape's surface that is nearest to `point`, from outside or from inside.
    pub fn closest_point(&self, point: impl Into<Position>) -> Result<Position> {
        let (_mode, (geometry, pose)) = (FloatMode::standard(), self.store.space().placed(self.slot));
        Ok(geometry.separation_from_point(pose, check_position(point.into())?).point_a)
    }

    /// The gap between this shape and `geometry` at `pose`. If they overlap, minus the shortest move that parts them.
    pub fn distance(&self, geometry: &Geometry, pose: Pose) -> Result<f32> {
        let (_mode, (own, own_pose)) = (FloatMode::standard(), self.store.space().placed(self.slot));
        Ok(separation(&own, own_pose, geometry, check_pose(pose)?).distance)
    }
}
