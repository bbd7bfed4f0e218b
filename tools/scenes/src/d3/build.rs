//! From a scene to a world.

use std::collections::HashMap;

use talux::d3::{BodyId, Filter, Geometry, ShapeDef, World, WorldBuilder};

use super::build_joint::create_joint;
use super::{Body, Scene, Shape, ShapeKind};
use crate::error::{Error, Result};
use crate::file::{blame, keys_of};

impl Scene {
    /// Makes a world of this scene, and returns it with the id of each body in the scene's order. `builder` has the
    /// part that it has [in two dimensions](crate::Scene::build).
    ///
    /// # Errors
    /// If the engine refuses a value. The error has the path of that value.
    pub fn build(&self, builder: WorldBuilder) -> Result<(World, Vec<BodyId>)> {
        let (mut world, mut hulls) = (self.empty_world(builder)?, Hulls::default());
        let ids = self.populate(&mut world, |world, body| create_body(world, body, &mut hulls), create_joint)?;
        for (index, character) in self.characters.iter().enumerate() {
            character.create(&mut world).map_err(|error| error.at_index(index).under("characters"))?;
        }
        Ok((world, ids))
    }
}

/// The hulls that have been built, by the bits of their points. A file repeats the points for every body, and a
/// program would build the hull once and let all those bodies share it.
#[derive(Default)]
struct Hulls(HashMap<Vec<[u32; 3]>, Geometry>);

impl Hulls {
    fn of(&mut self, points: &[[f32; 3]]) -> talux::Result<Geometry> {
        let bits: Vec<_> = points.iter().map(|point| point.map(f32::to_bits)).collect();
        if let Some(hull) = self.0.get(&bits) {
            return Ok(hull.clone());
        }
        let hull = Geometry::hull(points.iter().copied())?;
        self.0.insert(bits, hull.clone());
        Ok(hull)
    }
}

fn create_body(world: &mut World, body: &Body, hulls: &mut Hulls) -> Result<BodyId> {
    let id = body.create_bare(world)?;
    for (index, shape) in body.shapes.iter().enumerate() {
        create_shape(world, id, shape, hulls).map_err(|error| error.at_index(index).under("shapes"))?;
    }
    Ok(id)
}

fn create_shape(world: &mut World, body: BodyId, shape: &Shape, hulls: &mut Hulls) -> Result<()> {
    let def = ShapeDef::new(geometry(&shape.kind, hulls)?)
        .density(shape.density)
        .friction(shape.friction)
        .restitution(shape.restitution)
        .filter(Filter::default().category(shape.category).mask(shape.mask).group(shape.group));
    world.create_shape(body, def).map(drop).map_err(|error| blame(keys_of::<Shape>(), error))
}

fn geometry(kind: &ShapeKind, hulls: &mut Hulls) -> Result<Geometry> {
    let of = |key| move |error| Error::new(error).under(key);
    match *kind {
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
            hulls.of(points).map_err(of("points"))?.rounded(radius).map_err(of("radius"))
        }
        ShapeKind::Mesh { ref vertices, ref triangles } => {
            Geometry::mesh(vertices.iter().copied(), triangles.iter().copied()).map_err(|error| match error {
                talux::Error::BadTriangle { index, .. } => Error::new(error).at_index(index).under("triangles"),
                talux::Error::OutOfRange { what, .. } if what.contains("triangles") => of("triangles")(error),
                _ => of("vertices")(error),
            })
        }
    }
}
