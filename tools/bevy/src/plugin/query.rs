//! Casts and overlaps.

use bevy_ecs::entity::EntityIndexSet;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use talux::limits::MAX_POSITION;
use talux::{Error, Identity, QueryFilter, Result, ShapeId};

use super::engine::{Aabb, CastHit, Pose, Ray};
use super::prelude::{Collider, Physics};
use super::{Direction, Orientation, Vector, dim, vector_out};
use crate::base::entity_of;

/// Decides which colliders a query finds. By default that is all of them, sensors too.
#[derive(Clone)]
pub struct SpatialQueryFilter<'a> {
    filter: QueryFilter,
    excluded: Vec<Entity>,
    predicate: Option<&'a (dyn Fn(Entity) -> bool + Sync)>,
}

impl Default for SpatialQueryFilter<'_> {
    fn default() -> Self {
        Self { filter: QueryFilter::new().sensors(true), excluded: Vec::new(), predicate: None }
    }
}

impl<'a> SpatialQueryFilter<'a> {
    /// Finds only the colliders that are members of a [layer](crate::d2::CollisionLayers) in this mask.
    #[must_use]
    pub fn with_mask(self, mask: u64) -> Self {
        Self { filter: self.filter.mask(mask), ..self }
    }

    /// Leaves out these colliders, and all the colliders of these bodies, besides what is left out already.
    #[must_use]
    pub fn with_excluded_entities(mut self, entities: impl IntoIterator<Item = Entity>) -> Self {
        self.excluded.extend(entities);
        self
    }

    /// Finds only the colliders for whose entities `predicate` holds.
    #[must_use]
    pub fn with_predicate(self, predicate: &'a (dyn Fn(Entity) -> bool + Sync)) -> Self {
        Self { predicate: Some(predicate), ..self }
    }

    /// Leaves out sensors.
    #[must_use]
    pub fn without_sensors(self) -> Self {
        Self { filter: self.filter.sensors(false), ..self }
    }

    /// Makes a cast ignore the colliders that it starts in or on, which it otherwise hits at a distance of zero.
    #[must_use]
    pub fn without_initial_overlaps(self) -> Self {
        Self { filter: self.filter.initial_overlaps(false), ..self }
    }
}

/// Where a ray or a moving shape meets a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct QueryHit {
    /// The entity that has the collider.
    pub entity: Entity,
    /// How far the ray or the shape had gone.
    pub distance: f32,
    /// Where they meet, in the world.
    pub point: Vector,
    /// The outward unit normal of the collider there.
    pub normal: Vector,
}

/// A system parameter that finds colliders, where the last step left them. It never finds one that has been despawned.
///
/// A query with a bad argument finds nothing, and is reported as a [`PhysicsError`](crate::d2::PhysicsError).
#[derive(SystemParam)]
pub struct SpatialQuery<'w, 's> {
    physics: Res<'w, Physics>,
    colliders: Query<'w, 's, (), With<Collider>>,
}

impl SpatialQuery<'_, '_> {
    /// The first collider in a ray's way. `max_distance` may be infinite.
    pub fn cast_ray(
        &self,
        origin: Vector,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<QueryHit> {
        let reach = self.check("ray", reach(max_distance))?;
        let ray = Ray::new(dim::point_in(origin), (direction * reach).to_array());
        self.hit(self.check("ray", self.physics.world.cast_ray(ray, self.admit(filter)))??, reach)
    }

    /// The first hit on each collider in a ray's way, nearest first.
    pub fn ray_hits(
        &self,
        origin: Vector,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Vec<QueryHit> {
        let (Some(reach), mut hits) = (self.check("ray", reach(max_distance)), Vec::new()) else { return Vec::new() };
        let ray = Ray::new(dim::point_in(origin), (direction * reach).to_array());
        self.check("ray", self.physics.world.cast_ray_all(ray, self.admit(filter), &mut hits));
        let mut seen = EntityIndexSet::new();
        hits.into_iter().filter_map(|hit| self.hit(hit, reach)).filter(|hit| seen.insert(hit.entity)).collect()
    }

    /// The first collider in the way of a shape that moves without turning.
    pub fn cast_shape(
        &self,
        shape: &Collider,
        origin: Vector,
        rotation: Orientation,
        direction: Direction,
        max_distance: f32,
        filter: &SpatialQueryFilter,
    ) -> Option<QueryHit> {
        let (reach, start) = (self.check("shape cast", reach(max_distance))?, pose(origin, rotation));
        let cast =
            |part| self.physics.world.cast_shape(part, start, (direction * reach).to_array(), self.admit(filter));
        let hits: Vec<_> =
            self.check("shape cast", shape.parts().and_then(|parts| parts.iter().map(cast).collect()))?;
        self.hit(hits.into_iter().flatten().min_by(|a, b| a.fraction.total_cmp(&b.fraction))?, reach)
    }

    /// The colliders that a point is in or on.
    pub fn point_intersections(&self, point: Vector, filter: &SpatialQueryFilter) -> Vec<Entity> {
        self.find("point query", |found| {
            self.physics.world.overlap_point(dim::point_in(point), self.admit(filter), found)
        })
    }

    /// The colliders that overlap or touch the box between two corners.
    pub fn aabb_intersections(&self, min: Vector, max: Vector, filter: &SpatialQueryFilter) -> Vec<Entity> {
        let region = Aabb::new(dim::point_in(min), dim::point_in(max));
        self.find("box query", |found| self.physics.world.overlap_box(region, self.admit(filter), found))
    }

    /// The colliders that overlap or touch a shape.
    pub fn shape_intersections(
        &self,
        shape: &Collider,
        position: Vector,
        rotation: Orientation,
        filter: &SpatialQueryFilter,
    ) -> Vec<Entity> {
        self.find("shape query", |found| {
            let mut by_part = Vec::new();
            for part in shape.parts()? {
                self.physics.world.overlap_shape(part, pose(position, rotation), self.admit(filter), &mut by_part)?;
                found.append(&mut by_part);
            }
            Ok(())
        })
    }

    fn admit(&self, filter: &SpatialQueryFilter) -> QueryFilter<impl Fn(Identity) -> bool + Sync> {
        filter.filter.matching(move |it: Identity| {
            let Some(collider) = entity_of(it.shape_user_data) else { return false };
            let is_named = |entity: &Entity| *entity == collider || entity.to_bits() == it.body_user_data;
            self.colliders.contains(collider)
                && !filter.excluded.iter().any(is_named)
                && filter.predicate.is_none_or(|predicate| predicate(collider))
        })
    }

    fn check<T>(&self, what: &'static str, result: Result<T>) -> Option<T> {
        self.physics.errors.check(None, what, result)
    }

    fn hit(&self, hit: CastHit, reach: f32) -> Option<QueryHit> {
        let (point, normal) = (dim::point_out(hit.point), vector_out(hit.normal));
        Some(QueryHit { entity: self.physics.collider_of(hit.shape)?, distance: hit.fraction * reach, point, normal })
    }

    /// The entities of the shapes that `search` finds, once each.
    fn find(&self, what: &'static str, search: impl FnOnce(&mut Vec<ShapeId>) -> Result<()>) -> Vec<Entity> {
        let mut found = Vec::new();
        self.check(what, search(&mut found));
        let entities: EntityIndexSet = found.into_iter().filter_map(|shape| self.physics.collider_of(shape)).collect();
        entities.into_iter().collect()
    }
}

fn pose(position: Vector, rotation: Orientation) -> Pose {
    Pose::new(dim::point_in(position), dim::rotation_in(rotation))
}

/// How far to cast. A longer way than this would leave the world.
fn reach(max_distance: f32) -> Result<f32> {
    let reach = (max_distance >= 0.0).then(|| max_distance.min(MAX_POSITION as f32));
    reach.ok_or(Error::Invalid("the greatest distance must be zero or more"))
}
