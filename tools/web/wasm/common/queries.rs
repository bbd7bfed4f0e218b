//! Finding shapes. Each `text` is a shape as in a scene file, of which only the geometry counts.

use talux::{BodyId, QueryFilter, ShapeId};

use super::call::exports;
use super::input::{Value, gets};
use super::output::{puts, record};
use super::rows::Row;
use super::simulation::Simulation;
use crate::own;
use crate::space::Vector;
use crate::space::engine::{self, Aabb, CastHit, Plane, Pose, Position, Ray};

gets! {
    QueryFilter: |value| {
        let mut filter = QueryFilter::new();
        for it in value.entries()? {
            filter = match it.key {
                "mask" => filter.mask(it.get()?),
                "collidingWith" => filter.colliding_with(it.get()?),
                "sensors" => filter.sensors(it.get()?),
                "solids" => filter.solids(it.get()?),
                "static" => filter.fixed(it.get()?),
                "kinematic" => filter.kinematic(it.get()?),
                "dynamic" => filter.dynamic(it.get()?),
                "initialOverlaps" => filter.initial_overlaps(it.get()?),
                "exclude" => it.ids()?.map(BodyId::from_bits).fold(filter, QueryFilter::exclude),
                _ => return Err(it.unknown()),
            };
        }
        filter
    };
    Plane: |value| {
        let mut plane = Plane::new(value.entry::<Vector>("normal")?, value.entry("gap")?);
        plane.blocking = value.entry::<Option<bool>>("blocking")?.unwrap_or(false);
        plane
    };
}

puts! {
    CastHit: |hit, out| record!(out, {
        shape: hit.shape, body: hit.body, point: hit.point, normal: hit.normal, fraction: hit.fraction,
        startedInside: hit.started_inside,
    }, own::write_place!(hit, out));
    Plane: |it, out| record!(out, { normal: it.normal, gap: it.gap, point: it.point, shape: it.shape });
}

exports! {
    fn cast_ray(sim: &Simulation; filter: QueryFilter, from: Position, to: Position) -> out {
        out.put(sim.world.cast_ray(Ray::between(from, to), filter)?);
    }

    fn cast_ray_all(sim: &Simulation; filter: QueryFilter, from: Position, to: Position) -> out {
        let mut hits = Vec::new();
        sim.world.cast_ray_all(Ray::between(from, to), filter, &mut hits)?;
        out.list(hits);
    }

    /// The fraction of each ray's first hit, or infinity.
    fn cast_rays(sim: &Simulation; filter: QueryFilter, rays: Value<'_>) -> out {
        let mut fractions = Vec::new();
        for ends in rays.table(2 * Position::WIDTH)?.chunks(2 * Position::WIDTH) {
            let ray = Ray::between(Position::from_row(ends), Position::from_row(&ends[Position::WIDTH..]));
            fractions.push(sim.world.cast_ray(ray, filter)?.map_or(f32::INFINITY, |hit| hit.fraction));
        }
        out.rows(fractions);
    }

    fn cast_shape(sim: &mut Simulation; filter: QueryFilter, text: &str, from: Pose, to: Position) -> out {
        let geometry = sim.geometry(text)?;
        out.put(sim.world.cast_shape(&geometry, from, to - from.position, filter)?);
    }

    fn cast_shape_all(sim: &mut Simulation; filter: QueryFilter, text: &str, from: Pose, to: Position) -> out {
        let (geometry, mut hits) = (sim.geometry(text)?, Vec::new());
        sim.world.cast_shape_all(&geometry, from, to - from.position, filter, &mut hits)?;
        out.list(hits);
    }

    fn overlap_point(sim: &Simulation; filter: QueryFilter, point: Position) -> out {
        let mut shapes = Vec::new();
        sim.world.overlap_point(point, filter, &mut shapes)?;
        out.list(shapes);
    }

    fn overlap_box(sim: &Simulation; filter: QueryFilter, region: Aabb) -> out {
        let mut shapes = Vec::new();
        sim.world.overlap_box(region, filter, &mut shapes)?;
        out.list(shapes);
    }

    fn overlap_shape(sim: &mut Simulation; filter: QueryFilter, text: &str, pose: Pose) -> out {
        let (geometry, mut shapes) = (sim.geometry(text)?, Vec::new());
        sim.world.overlap_shape(&geometry, pose, filter, &mut shapes)?;
        out.list(shapes);
    }

    fn shape_contains(sim: &Simulation; shape: ShapeId, point: Position) -> out {
        out.put(sim.world.shape(shape)?.contains(point)?);
    }

    fn closest_point_on(sim: &Simulation; shape: ShapeId, point: Position) -> out {
        out.put(sim.world.shape(shape)?.closest_point(point)?);
    }

    fn distance_to(sim: &mut Simulation; text: &str, shape: ShapeId, pose: Pose) -> out {
        let geometry = sim.geometry(text)?;
        out.put(sim.world.shape(shape)?.distance(&geometry, pose)?);
    }

    fn collect_planes(sim: &mut Simulation; filter: QueryFilter, text: &str, pose: Pose, margin: f32) -> out {
        let (geometry, mut planes) = (sim.geometry(text)?, Vec::new());
        sim.world.collect_planes(&geometry, pose, margin, filter, &mut planes)?;
        out.list(planes);
    }

    fn solve_move(; wish: Vector, planes: Vec<Plane>) -> out {
        let mut planes = planes;
        let allowed = engine::solve_move(wish, &mut planes)?;
        record!(out, { translation: allowed }, {
            out.keys("blocking");
            out.list(planes.iter().map(|plane| plane.blocking));
        });
    }

    fn clip_velocity(; velocity: Vector, planes: Vec<Plane>) -> out {
        out.put(engine::clip_velocity(velocity, &planes)?);
    }
}
