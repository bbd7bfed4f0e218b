//! Rays, casts and overlaps.
//!
//! No Python code may run under a world's lock, so a user's predicate is not called from here. The Python side asks it
//! about what a query found, and where need be asks again with the shapes that it refused.

use std::collections::HashSet;

use talux::{BodyId, Identity, Predicate, QueryFilter, ShapeId};

use super::engine::{Aabb, CastHit, Geometry, Pose, Position, Ray};
use super::{Vector, World, own};
use crate::argument::{Bits, Rows};
use crate::call::{Call, take};
use crate::error::Result;
use crate::options::{Options, configure};
use crate::value::{Value, record};

/// The filter that the keywords describe, but for `exclude` and `_refused`.
pub(super) fn plain_filter(options: &mut Options<'_>) -> Result<QueryFilter> {
    let filter = options.apply(QueryFilter::new(), "mask", |filter, Bits(bits)| filter.mask(bits))?;
    let filter = options.apply(filter, "static", QueryFilter::fixed)?;
    Ok(configure!(filter, options, {
        kinematic: bool,
        dynamic: bool,
        sensors: bool,
        solids: bool,
        initial_overlaps: bool,
    }))
}

/// The filter that the keywords describe. Unlike the engine's own list, it leaves out any number of bodies.
pub(crate) fn query_filter(options: &mut Options<'_>) -> Result<QueryFilter<impl Predicate + Send + use<>>> {
    let bodies: HashSet<_> = options.take::<Vec<BodyId>>("exclude")?.into_iter().flatten().collect();
    let shapes: HashSet<_> = options.take::<Vec<ShapeId>>("_refused")?.into_iter().flatten().collect();
    // The Python side keeps this one. It is asked for so that a refusal lists it.
    options.take::<bool>("where")?;
    let filter = plain_filter(options)?;
    options.finish()?;
    let is_needed = !(bodies.is_empty() && shapes.is_empty());
    let accepts = move |it: Identity| !bodies.contains(&it.body) && !shapes.contains(&it.shape);
    Ok(filter.maybe_matching(is_needed.then_some(accepts)))
}

pub(super) fn call(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    let (py, name) = (call.py, call.name);
    let (mut hits, mut found) = (Vec::new(), Vec::new());
    match name {
        "cast_ray" | "cast_ray_all" => {
            take!(call: origin: Position, translation: Vector);
            let (ray, filter) = (Ray::new(origin, translation), query_filter(&mut call.options)?);
            match name {
                "cast_ray" => hits.extend(world.lock(py)?.cast_ray(ray, filter)?),
                _ => world.lock(py)?.cast_ray_all(ray, filter, &mut hits)?,
            }
        }
        "cast_shape" | "cast_shape_all" => {
            take!(call: geometry: Geometry, start: Pose, translation: Vector);
            let filter = query_filter(&mut call.options)?;
            match name {
                "cast_shape" => hits.extend(world.lock(py)?.cast_shape(&geometry, start, translation, filter)?),
                _ => world.lock(py)?.cast_shape_all(&geometry, start, translation, filter, &mut hits)?,
            }
        }
        "overlap_point" => {
            take!(call: point: Position);
            let filter = query_filter(&mut call.options)?;
            world.lock(py)?.overlap_point(point, filter, &mut found)?;
        }
        "overlap_box" => {
            take!(call: lower: Position, upper: Position);
            let filter = query_filter(&mut call.options)?;
            world.lock(py)?.overlap_box(Aabb::new(lower, upper), filter, &mut found)?;
        }
        "overlap_shape" => {
            take!(call: geometry: Geometry, pose: Pose);
            let filter = query_filter(&mut call.options)?;
            world.lock(py)?.overlap_shape(&geometry, pose, filter, &mut found)?;
        }
        "cast_rays" => return cast_rays(world, call),
        _ => return own::query(world, call),
    }
    Ok(hits.into_iter().map(Value::from).chain(found.into_iter().map(Value::from)).collect())
}

/// The shapes, bodies, points, normals and fractions of many rays. A miss has the ray's end, and a fraction of 1.
fn cast_rays(world: &World, call: &mut Call<'_, '_>) -> Result<Value> {
    let (Rows::<Ray>(rays), filter) = (call.next("rays")?, query_filter(&mut call.options)?);
    let mut hits: Vec<Option<CastHit>> = vec![None; rays.len()];
    world.detached(call.py, |world| Ok(world.cast_rays(&rays, filter, &mut hits)?))?;
    let ids = |id: fn(&CastHit) -> u64| Value::Ids(hits.iter().map(|hit| hit.as_ref().map_or(0, id)).collect());
    let points = hits.iter().zip(&rays).map(|(hit, ray)| hit.map_or(ray.origin + ray.translation, |hit| hit.point));
    Ok(record![
        ids(|hit| hit.shape.to_bits()),
        ids(|hit| hit.body.to_bits()),
        Value::rows(points),
        Value::rows(hits.iter().map(|hit| hit.map_or(Vector::ZERO, |hit| hit.normal))),
        Value::rows(hits.iter().map(|hit| hit.map_or(1.0, |hit| hit.fraction))),
    ])
}
