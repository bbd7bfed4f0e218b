//! Overlaps and nearest points.

use talux_kernels::Isa;
use talux_scheduler::FloatMode;

use super::casts::check_batch;
use super::{Shape, World};
use crate::base::error::{Result, check};
use crate::base::float::{max, min};
use crate::base::id::{BodyId, ShapeId};
use crate::base::limits::MAX_POSITION;
use crate::d3::def::{check_pose, check_position, check_region};
use crate::d3::geometry::{Aabb, Geometry};
use crate::d3::math::{Pose, Position, Vec3};
use crate::d3::query::{Obstacle, Search, Subject, Touch, triangle_of};
use crate::d3::store::space;
use crate::def::{Predicate, QueryFilter};

/// No two things in a world are this far apart.
const EVERYWHERE: f32 = 8.0 * MAX_POSITION as f32;

/// The point of a shape's surface that is nearest to a given one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClosestPoint {
    /// The shape.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// The point of its surface.
    pub point: Position,
    /// The outward unit normal there. On a mesh, it is the direction to the given point, whichever side that is on.
    pub normal: Vec3,
    /// How far the given point is from it, which is below zero inside the shape.
    pub distance: f32,
    /// See [`CastHit::triangle`](super::CastHit::triangle).
    pub triangle: Option<u32>,
    /// See [`CastHit::material`](super::CastHit::material).
    pub material: Option<u16>,
}

fn find_overlaps(search: &Search<'_>, subject: &Subject<'_>, found: &mut Vec<ShapeId>) {
    found.clear();
    search.within(subject.bounds(0.0), |shape, obstacle| {
        if obstacle.overlaps(subject) {
            found.push(search.space.shapes.id(shape));
        }
    });
    found.sort_unstable();
}

fn find_closest(search: &Search<'_>, at: Position, reach: f32) -> Option<ClosestPoint> {
    let (space, subject, mut best) = (&search.space, Subject::point(at), None::<(ShapeId, Touch)>);
    search.around([at.into(); 2], min(reach, EVERYWHERE), |shape, obstacle, limit| {
        let Some(touch) = obstacle.nearest(&subject, limit) else { return limit };
        let id = space.shapes.id(shape);
        if best.is_none_or(|(other, least)| (touch.distance, id) < (least.distance, other)) {
            best = Some((id, touch));
        }
        max(touch.distance, 0.0)
    });
    let (shape, Touch { point, normal, distance, piece, .. }) = best?;
    let (triangle, material) = triangle_of(space.shapes.geometry(shape.slot()), piece);
    let body = space.bodies.id(space.shapes.body(shape.slot()));
    Some(ClosestPoint { shape, body, point, normal, distance, triangle, material })
}

fn check_reach(max_distance: f32) -> Result<f32> {
    check("the greatest distance", max_distance, 0.0, f32::MAX)
}

impl World {
    /// Replaces the contents of `found` with the shapes that a point is in or on, by id. Nothing is inside a mesh.
    pub fn overlap_point(
        &self,
        point: impl Into<Position>,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        find_overlaps(&self.search(&filter)?, &Subject::point(check_position(point.into())?), found);
        Ok(())
    }

    /// Replaces the contents of `found` with the shapes that overlap or touch a box, by id. It tests the shapes
    /// themselves, not their bounds.
    pub fn overlap_box(
        &self,
        region: Aabb,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        find_overlaps(&self.search(&filter)?, &Subject::region(check_region(region)?), found);
        Ok(())
    }

    /// Replaces the contents of `found` with the shapes that overlap or touch a convex `geometry` at `pose`, by id.
    pub fn overlap_shape(
        &self,
        geometry: &Geometry,
        pose: Pose,
        filter: QueryFilter<impl Predicate>,
        found: &mut Vec<ShapeId>,
    ) -> Result<()> {
        let _mode = FloatMode::standard();
        find_overlaps(&self.search(&filter)?, &Subject::new(geometry, check_pose(pose)?)?, found);
        Ok(())
    }

    /// Writes [`overlap_shape`](Self::overlap_shape) of `geometry` at each pose to the same index of `found`, on the world's
    /// workers. It refuses a batch as [`cast_rays`](Self::cast_rays) does.
    pub fn overlap_shapes(
        &self,
        geometry: &Geometry,
        poses: &[Pose],
        filter: QueryFilter<impl Predicate>,
        found: &mut [Vec<ShapeId>],
    ) -> Result<()> {
        let (_mode, search) = (FloatMode::standard(), self.search(&filter)?);
        Subject::new(geometry, Pose::default())?;
        check_batch(poses, found, |&pose| check_pose(pose))?;
        self.host.answer_all(poses, found, |&pose, found| {
            if let Ok(subject) = check_pose(pose).and_then(|pose| Subject::new(geometry, pose)) {
                find_overlaps(&search, &subject, found);
            }
        })
    }

    /// The nearest point of any shape's surface, if one is within `max_distance`, which may be `f32::MAX`.
    ///
    /// For a point that is inside shapes, it is on the one that the point is deepest in. Of several that are equally near, it
    /// is on the one with the least id.
    pub fn closest_point(
        &self,
        point: impl Into<Position>,
        max_distance: f32,
        filter: QueryFilter<impl Predicate>,
    ) -> Result<Option<ClosestPoint>> {
        let _mode = FloatMode::standard();
        Ok(find_closest(&self.search(&filter)?, check_position(point.into())?, check_reach(max_distance)?))
    }

    /// Writes [`closest_point`](Self::closest_point) of each point to the same index of `found`, on the world's workers. It
    /// refuses a batch as [`cast_rays`](Self::cast_rays) does.
    pub fn closest_points(
        &self,
        points: &[Position],
        max_distance: f32,
        filter: QueryFilter<impl Predicate>,
        found: &mut [Option<ClosestPoint>],
    ) -> Result<()> {
        check_batch(points, found, |&point| check_position(point))?;
        let (search, reach) = (self.search(&filter)?, check_reach(max_distance)?);
        self.host.answer_all(points, found, |&point, found| *found = find_closest(&search, point, reach))
    }
}

/// The same tests against one shape, even a sensor or one of a disabled body.
impl<'a> Shape<'a> {
    fn obstacle(&self) -> Obstacle<'a> {
        space!(self.store).obstacle(self.slot, Isa::PORTABLE)
    }

    fn nearest(&self, subject: &Subject<'_>) -> Touch {
        self.obstacle().nearest(subject, EVERYWHERE).expect("every shape has a piece")
    }

    /// Whether a point is in or on this shape.
    pub fn contains(&self, point: impl Into<Position>) -> Result<bool> {
        let _mode = FloatMode::standard();
        Ok(self.obstacle().overlaps(&Subject::point(check_position(point.into())?)))
    }

    /// The point of this shape's surface that is nearest to `point`, from outside or from inside.
    pub fn closest_point(&self, point: impl Into<Position>) -> Result<Position> {
        let _mode = FloatMode::standard();
        Ok(self.nearest(&Subject::point(check_position(point.into())?)).point)
    }

    /// The gap between this shape and a convex `geometry` at `pose`. If they overlap, minus the shortest move that parts
    /// them, or for a mesh the longest that any one triangle needs.
    pub fn distance(&self, geometry: &Geometry, pose: Pose) -> Result<f32> {
        let _mode = FloatMode::standard();
        Ok(self.nearest(&Subject::new(geometry, check_pose(pose)?)?).distance)
    }
}
