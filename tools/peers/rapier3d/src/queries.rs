//! Rapier's queries.

use peers_protocol::Result;
use peers_protocol::queries::{CAST_RADIUS, OVERLAP_REACH, Probe, Searchable};
use peers_protocol::scene3d::Point;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::*;

use crate::Rapier;

fn upright(at: Point) -> Pose {
    Pose::from_parts(at.into(), Rotation::IDENTITY)
}

impl Searchable<Point> for Rapier {
    /// With the normal, which the other engines always give.
    fn cast_ray(&self, Probe { origin, translation }: Probe<Point>) -> Result<Option<f32>> {
        let ray = Ray::new(origin.into(), translation.into());
        let hit = self.world.cast_ray_and_get_normal(&ray, 1.0, true, QueryFilter::default());
        Ok(hit.map(|(_, hit)| hit.time_of_impact))
    }

    fn cast_ball(&self, Probe { origin, translation }: Probe<Point>) -> Result<Option<f32>> {
        let (ball, options) = (Ball::new(CAST_RADIUS), ShapeCastOptions::with_max_time_of_impact(1.0));
        let hit = self.world.cast_shape(&upright(origin), translation.into(), &ball, options, QueryFilter::default());
        Ok(hit.map(|(_, hit)| hit.time_of_impact))
    }

    fn overlap_box(&mut self, center: Point) -> Result<usize> {
        let cube = Cuboid::new(Vector::splat(OVERLAP_REACH));
        let found = self.world.intersect_shape(upright(center), &cube, QueryFilter::default());
        self.found.clear();
        self.found.extend(found.map(|(handle, _)| handle));
        Ok(self.found.len())
    }
}
