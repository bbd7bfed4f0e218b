//! From a scene to a world.

use talux::d3::{BodyId, Filter, Geometry, ShapeDef, ShapeId, World, WorldBuilder};

use super::body::IDENTITY;
use super::build_joint::create_joint;
use super::geometries::{Geometries, height_field};
use super::{Body, Scene, Shape, ShapeKind};
use crate::error::{Error, Result};
use crate::file::{blame, keys_of};

impl Scene {
    /// Makes a world of this scene, and returns it with the id of each body in the scene's order. `builder` has the
    /// part that it has [in two dimensions](crate::Scene::build).
    ///
    /// # Errors
    /// If the engine refuses a value, or a model cannot be read. The error has the path of that value.
    pub fn build(&self, builder: WorldBuilder) -> Result<(World, Vec<BodyId>)> {
        let _mode = talux::FloatMode::standard();
        let mut world = self.empty_world(builder)?;
        let mut shared = Geometries::new(&self.folder, world.settings().length_unit());
        let ids = self.populate(&mut world, |world, body| create_body(world, body, &mut shared), create_joint)?;
        for (index, character) in self.characters.iter().enumerate() {
            character.create(&mut world).map_err(|error| error.at_index(index).under("characters"))?;
        }
        Ok((world, ids))
    }
}

pub(super) fn create_body(world: &mut World, body: &Body, shared: &mut Geometries<'_>) -> Result<BodyId> {
    let id = body.create_bare(world)?;
    for (index, shape) in body.shapes.iter().enumerate() {
        create_shape(world, id, shape, shared).map_err(|error| error.at_index(index).under("shapes"))?;
    }
    Ok(id)
}

pub(super) fn create_shape(
    world: &mut World,
    body: BodyId,
    shape: &Shape,
    shared: &mut Geometries<'_>,
) -> Result<ShapeId> {
    let def = shape_def(shape, turned_geometry(shape, shared)?);
    world.create_shape(body, def).map_err(|error| blame(keys_of::<Shape>(), error))
}

pub(super) fn turned_geometry(shape: &Shape, shared: &mut Geometries<'_>) -> Result<Geometry> {
    turned(geometry(shape, shared)?, shape.rotation).map_err(|error| Error::new(error).under("rotation"))
}

pub(super) fn shape_def(shape: &Shape, geometry: Geometry) -> ShapeDef {
    let def = ShapeDef::new(geometry)
        .sensor(shape.sensor)
        .friction(shape.friction)
        .restitution(shape.restitution)
        .friction_combine(shape.friction_combine.for_engine())
        .restitution_combine(shape.restitution_combine.for_engine())
        .detects_sensors(shape.detects_sensors)
        .filter(Filter::default().category(shape.category).mask(shape.mask).group(shape.group));
    if shape.density == shape.usual_density() { def } else { def.density(shape.density) }
}

/// Turns a geometry about its own centre.
fn turned(geometry: Geometry, rotation: [f32; 4]) -> talux::Result<Geometry> {
    if rotation == IDENTITY {
        return Ok(geometry);
    }
    let center = geometry.center();
    geometry.translated(-center)?.rotated(rotation)?.translated(center)
}

fn geometry(shape: &Shape, shared: &mut Geometries<'_>) -> Result<Geometry> {
    let of = |key| move |error| Error::new(error).under(key);
    match shape.kind {
        ShapeKind::Box { half_extents: [x, y, z], radius, center } => {
            let cuboid = Geometry::cuboid(x, y, z).map_err(of("half_extents"))?;
            cuboid.rounded(radius).map_err(of("radius"))?.translated(center).map_err(of("center"))
        }
        ShapeKind::Sphere { radius, center } => {
            Geometry::sphere(radius).map_err(of("radius"))?.translated(center).map_err(of("center"))
        }
        ShapeKind::Capsule { a, b, radius } => {
            Geometry::capsule(a, b, radius).map_err(|error| blame(&["radius"], error))
        }
        ShapeKind::Cylinder { a, b, radius, rounding } => {
            let cylinder = Geometry::cylinder(a, b, radius).map_err(|error| blame(&["radius"], error))?;
            cylinder.rounded(rounding).map_err(of("rounding"))
        }
        ShapeKind::Cone { base, apex, radius, rounding } => {
            let cone = Geometry::cone(base, apex, radius).map_err(|error| blame(&["radius"], error))?;
            cone.rounded(rounding).map_err(of("rounding"))
        }
        ShapeKind::Hull { ref points, radius } => {
            shared.hull(points).map_err(of("points"))?.rounded(radius).map_err(of("radius"))
        }
        ShapeKind::Mesh { ref vertices, ref triangles } => shared.mesh(shape, vertices, triangles),
        ShapeKind::HeightField { ref heights, spacing, ref holes } => height_field(shape, heights, spacing, holes),
        ShapeKind::Model { ref file, scale, as_hull } => shared.model(shape, file, scale, as_hull),
    }
}
