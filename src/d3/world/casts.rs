//! Ray casts and shape casts.

use std::cmp::Ordering;

use talux_kernels::Isa;
use talux_scheduler::FloatMode;

use super::{Shape, World};
use crate::base::error::{Error, Result};
use crate::base::id::{BodyId, ShapeId};
use crate::broad::cast::STOP;
use crate::d3::def::{Ray, Sweep};
use crate::d3::geometry::Geometry;
use crate::d3::math::{Pose, Position, Vec3};
use crate::d3::query::{Obstacle, Range, Search, Subject, Touch, triangle_of};
use crate::d3::store::{Space, space};
use crate::def::{AnyFilter, Predicate, QueryFilter};

/// Where a ray or a moving shape meets a shape of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CastHit {
    /// The shape that was hit.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Where they touch. If they overlapped from the start, it is the ray's origin, or the point of the shape that was hit
    /// which is deepest in the moving one.
    pub point: Position,
    /// The outward unit normal of the shape that was hit. If they overlapped from the start, the shortest way out.
    pub normal: Vec3,
    /// The share of the translation that was done, from 0 to 1.
    pub fraction: f32,
    /// Whether they overlapped or touched before any motion. The fraction is then 0.
    pub started_inside: bool,
    /// On a mesh, the triangle's place among those that the mesh was made from. On a height field, the cell's.
    pub triangle: Option<u32>,
    /// That triangle's place in the mesh's list of materials, if it has one.
    pub material: Option<u16>,
}

impl CastHit {
    #[inline]
    fn new(space: &Space<'_>, slot: u32, Touch { fraction, point, normal, started_inside, piece, .. }: Touch) -> Self {
        let (shape, body) = (space.shapes.id(slot), space.bodies.id(space.shapes.body(slot)));
        let (triangle, material) = triangle_of(space.shapes.geometry(slot), piece);
        Self { shape, body, point, normal, fraction, started_inside, triangle, material }
    }

    fn order(&self, other: &Self) -> Ordering {
        self.fraction.total_cmp(&other.fraction).then(self.shape.cmp(&other.shape))
    }
}

/// A checked cast: the box that moves, and the exact test against one shape.
struct Cast<F> {
    start: [[f64; 3]; 2],
    translation: Vec3,
    test: F,
}

#[inline]
fn ray_cast(ray: Ray) -> Cast<impl Fn(&Obstacle<'_>, Range) -> Option<Touch>> {
    let test = move |obstacle: &Obstacle<'_>, range| obstacle.cast_ray(&ray, range);
    Cast { start: [ray.origin.into(); 2], translation: ray.translation, test }
}

fn shape_cast(geometry: &Geometry, sweep: &Sweep) -> Result<Cast<impl Fn(&Obstacle<'_>, Range) -> Option<Touch>>> {
    let Sweep { start, translation } = sweep.checked()?;
    let subject = Subject::new(geometry, start)?;
    let test = move |obstacle: &Obstacle<'_>, range| obstacle.cast_shape(&subject, translation, range);
    Ok(Cast { start: subject.bounds(0.0), translation, test })
}

impl<F: Fn(&Obstacle<'_>, Range) -> Option<Touch>> Cast<F> {
    /// Calls `take` with hits, in no fixed order. It returns the fraction past which it wants no more.
    #[inline]
    fn run(&self, search: &Search<'_>, take: &mut dyn FnMut(u32, Touch) -> f32) {
        search.along(self.start, self.translation, |shape, obstacle, limit| {
            let range = Range { limit, initial_overlaps: search.filter.initial_overlaps };
            (self.test)(&obstacle, range).map_or(limit, |touch| take(shape, touch))
        });
    }

    fn closest(&self, search: &Search<'_>) -> Option<CastHit> {
        let (shapes, mut best) = (search.space.shapes, None::<(u32, Touch)>);
        self.run(search, &mut |shape, touch| {
            let wins = |(other, least): &(u32, Touch)| {
                touch.fraction < least.fraction
                    || touch.fraction == least.fraction && shapes.id(shape) < shapes.id(*other)
            };
            if best.as_ref().is_none_or(wins) {
                best = Some((shape, touch));
            }
            touch.fraction
        });
        best.map(|(shape, touch)| CastHit::new(&search.space, shape, touch))
    }

    fn all(&self, search: &Search<'_>, hits: &mut Vec<CastHit>) {
        hits.clear();
        self.run(search, &mut |shape, touch| {
            hits.push(CastHit::new(&search.space, shape, touch));
            1.0
        });
        hits.sort_unstable_by(CastHit::order);
    }

    fn against(&self, Shape { store, slot }: &Shape<'_>) -> Option<CastHit> {
        let space = space!(store);
        (self.test)(&space.obstacle(*slot, Isa::PORTABLE), Range::WHOLE).map(|touch| CastHit::new(space, *slot, touch))
    }
}

/// It is not generic, so that it is compiled with the engine, however little its caller is optimised.
fn first_on_ray(search: &Search<'_>, ray: Ray) -> Option<CastHit> {
    ray_cast(ray).closest(search)
}

/// Accepts a batch that has a place for each answer, and whose queries all pass `check`.
pub(super) fn check_batch<Q, A, T>(queries: &[Q], places: &[A], check: impl Fn(&Q) -> Result<T>) -> Result<()> {
    if queries.len() != places.len() {
        return Err(Error::Invalid("a batch needs exactly one place for an answer for each query"));
    }
    queries.iter().try_for_each(|query| check(query).map(drop))
}

impl World {
    #[inline]
    pub(super) fn search<'a>(&'a self, filter: &'a AnyFilter<'a>) -> Result<Search<'a>> {
        filter.check().map(|()| Search { space: *space!(self.store), isa: self.host.isa, filter })
    }

    /// The first shape in a ray's way. Of several at the same fraction, it is the one with the least id.
    ///
    /// A ray that starts in or on a shape hits it at fraction 0, whatever the ray's direction and length, unless the
    /// filter leaves out [initial overlaps](QueryFilter::initial_overlaps). A mesh is hit only from its solid side.
    ///
    /// ```
    /// use talux::d3::{Geometry, QueryFilter, Ray, World};
    ///
    /// let mut world = World::new();
    /// world.create_shape(world.ground(), Geometry::cuboid(10.0, 1.0, 10.0)?)?;
    /// let hit = world.cast_ray(Ray::new([0.0, 5.0, 0.0], [0.0, -8.0, 0.0]), QueryFilter::new())?;
    /// assert_eq!(hit.map(|hit| (hit.fraction, hit.point.y)), Some((0.5, 1.0)));
    /// # Ok::<(), talux::Error>(())
    /// ```
    pub fn cast_ray(&self, ray: Ray, filter: QueryFilter<impl Predicate>) -> Result<Option<CastHit>> {
        ray.check()?;
        let _mode = FloatMode::standard();
        Ok(first_on_ray(&self.search(&filter)?, ray))
    }

    /// Whether anything is in a ray's way. It stops at the first shape that it finds, so it does not say which.
    pub fn cast_ray_any(&self, ray: Ray, filter: QueryFilter<impl Predicate>) -> Result<bool> {
        ray.check()?;
        let (_mode, mut blocked) = (FloatMode::standard(), false);
        ray_cast(ray).run(&self.search(&filter)?, &mut |_, _| {
            blocked = true;
            STOP
        });
        Ok(blocked)
    }

    /// Replaces the contents of `hits` with the first hit on every shape in a ray's way, by fraction and then by id.
    pub fn cast_ray_all(&self, ray: Ray, filter: QueryFilter<impl Predicate>, hits: &mut Vec<CastHit>) -> Result<()> {
        ray.check()?;
        let _mode = FloatMode::standard();
        ray_cast(ray).all(&self.search(&filter)?, hits);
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
        check_batch(rays, hits, Ray::check)?;
        let search = self.search(&filter)?;
        self.host.answer_all(rays, hits, |&ray, hit| *hit = first_on_ray(&search, ray))
    }

    /// The first shape in the way of a convex `geometry`, whose frame starts at `start` and moves without turning. Ties and
    /// initial overlaps are as for [`cast_ray`](Self::cast_ray).
    pub fn cast_shape(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec3>,
        filter: QueryFilter<impl Predicate>,
    ) -> Result<Option<CastHit>> {
        let _mode = FloatMode::standard();
        Ok(shape_cast(geometry, &Sweep::new(start, translation))?.closest(&self.search(&filter)?))
    }

    /// Replaces the contents of `hits` with the first hit on every shape in the way of `geometry`, by fraction and then by id.
    pub fn cast_shape_all(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec3>,
        filter: QueryFilter<impl Predicate>,
        hits: &mut Vec<CastHit>,
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        shape_cast(geometry, &Sweep::new(start, translation))?.all(&self.search(&filter)?, hits);
        Ok(())
    }

    /// Writes [`cast_shape`](Self::cast_shape) of `geometry` along each sweep to the same index of `hits`, on the world's
    /// workers. It refuses a batch as [`cast_rays`](Self::cast_rays) does.
    pub fn cast_shapes(
        &self,
        geometry: &Geometry,
        sweeps: &[Sweep],
        filter: QueryFilter<impl Predicate>,
        hits: &mut [Option<CastHit>],
    ) -> Result<()> {
        let (_mode, search) = (FloatMode::standard(), self.search(&filter)?);
        Subject::new(geometry, Pose::default())?;
        check_batch(sweeps, hits, Sweep::checked)?;
        self.host.answer_all(sweeps, hits, |sweep, hit| {
            *hit = shape_cast(geometry, sweep).ok().and_then(|cast| cast.closest(&search));
        })
    }
}

/// The same casts against one shape, even a sensor or one of a disabled body.
impl Shape<'_> {
    /// Where a ray meets this shape.
    pub fn cast_ray(&self, ray: Ray) -> Result<Option<CastHit>> {
        ray.check()?;
        let _mode = FloatMode::standard();
        Ok(ray_cast(ray).against(self))
    }

    /// Where a convex `geometry`, whose frame starts at `start` and moves without turning, meets this shape.
    pub fn cast_shape(
        &self,
        geometry: &Geometry,
        start: Pose,
        translation: impl Into<Vec3>,
    ) -> Result<Option<CastHit>> {
        let _mode = FloatMode::standard();
        Ok(shape_cast(geometry, &Sweep::new(start, translation))?.against(self))
    }
}
