//! Finding bodies.

use talux::{Filter, QueryFilter};

use super::call::{Output, exports};
use super::simulation::Simulation;
use crate::space::engine::{CastHit, Pose, Position, Ray, Rotation};
use crate::space::{Vector, ball, block};

pub fn write_hit<'a>(out: &'a mut Output, hit: &CastHit) -> &'a mut Output {
    out.id(hit.body.to_bits()).vector(hit.point).vector(hit.normal).number(hit.fraction)
}

exports! {
    /// The first hit, if there is one: the body, point, normal and fraction.
    fn cast_ray(sim: &Simulation; from: Position, to: Position) -> out {
        if let Some(hit) = sim.world.cast_ray(Ray::between(from, to), QueryFilter::new())? {
            write_hit(out, &hit);
        }
    }

    /// The first hit of a box with the default filter, if there is one: as for a ray, and whether it started inside.
    fn cast_box(sim: &Simulation; half_extents: Vector, from: Position, rotation: Rotation, by: Vector) -> out {
        let filter = QueryFilter::new().colliding_with(Filter::default());
        if let Some(hit) = sim.world.cast_shape(&block(half_extents)?, Pose::new(from, rotation), by, filter)? {
            write_hit(out, &hit).number(hit.started_inside);
        }
    }

    /// For each shape within `radius` of a point: its body, and its nearest point.
    fn bodies_at(sim: &Simulation, radius: f32; point: Position) -> out {
        let (world, filter, mut shapes) = (&sim.world, QueryFilter::new(), Vec::new());
        if radius == 0.0 {
            world.overlap_point(point, filter, &mut shapes)?;
        } else {
            world.overlap_shape(&ball(radius)?, Pose::new(point, Rotation::IDENTITY), filter, &mut shapes)?;
        }
        for id in shapes {
            let shape = world.shape(id)?;
            let nearest = if shape.contains(point)? { point } else { shape.closest_point(point)? };
            out.id(shape.body().to_bits()).vector(nearest);
        }
    }

    fn read_bounds(sim: &Simulation) -> out {
        for bounds in sim.world.shapes().map(|shape| shape.bounds()) {
            out.vector(bounds.min).vector(bounds.max);
        }
    }
}
