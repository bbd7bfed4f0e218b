//! From a scene to a world.

use talux::{BodyId, ChainDef, Filter, Geometry, Material, ShapeDef, ShapeId, World, WorldBuilder};

use super::build_joint::create_joint;
use crate::error::{Error, Result};
use crate::file::blame;
use crate::{Body, Scene, Shape, ShapeKind};

impl Scene {
    /// Makes a world of this scene, and returns it with the id of each body in the scene's order.
    ///
    /// `builder` says how the world runs, such as its back end and workers. Its gravity and sleep are replaced by the
    /// scene's, and so is any other setting that the scene has. Step the world with
    /// [`dt`](Self::dt) and [`substeps`](Self::substeps).
    ///
    /// # Errors
    /// If the engine refuses a value. The error has the path of that value.
    pub fn build(&self, builder: WorldBuilder) -> Result<(World, Vec<BodyId>)> {
        let _mode = talux::FloatMode::standard();
        let mut world = self.empty_world(builder)?;
        // Before the bodies, so that it does not wake those that start asleep.
        for (index, water) in self.water.iter().enumerate() {
            water.create(&mut world).map_err(|error| error.at_index(index).under("water"))?;
        }
        let ids = self.populate(&mut world, create_body, create_joint)?;
        for (index, character) in self.characters.iter().enumerate() {
            character.create(&mut world).map_err(|error| error.at_index(index).under("characters"))?;
        }
        self.particle_settings.apply(&mut world).map_err(|error| error.under("particle_settings"))?;
        for (index, particles) in self.particles.iter().enumerate() {
            particles.create(&mut world).map_err(|error| error.at_index(index).under("particles"))?;
        }
        Ok((world, ids))
    }
}

pub(crate) fn create_body(world: &mut World, body: &Body) -> Result<BodyId> {
    let id = body.create_bare(world)?;
    for (index, shape) in body.shapes.iter().enumerate() {
        create_shape(world, id, shape).map_err(|error| error.at_index(index).under("shapes"))?;
    }
    Ok(id)
}

pub(super) fn create_shape(world: &mut World, body: BodyId, shape: &Shape) -> Result<Vec<ShapeId>> {
    let mut material = Material::default();
    (material.density, material.friction, material.restitution) = (shape.density, shape.friction, shape.restitution);
    (material.conveyor_speed, material.rolling_resistance) = (shape.conveyor_speed, shape.rolling_resistance);
    material.friction_combine = shape.friction_combine.for_engine();
    material.restitution_combine = shape.restitution_combine.for_engine();
    match shape.kind {
        ShapeKind::Chain { .. } if shape.one_way.is_some() => {
            Err(Error::new("a chain is solid on its right only, and takes no other direction").under("one_way"))
        }
        ShapeKind::Chain { .. } if shape.detects_sensors => {
            Err(Error::new("a chain cannot detect sensors; let the other sensor detect it").under("detects_sensors"))
        }
        ShapeKind::Chain { ref points, closed } => {
            let path =
                if closed { ChainDef::closed(points.iter().copied()) } else { ChainDef::open(points.iter().copied()) };
            let def = path.material(material).filter(filter(shape)).sensor(shape.sensor);
            world.create_chain(body, &def).map_err(|error| match blame(&shape.keys(), error) {
                error if error.path().is_empty() => error.under("points"),
                error => error,
            })
        }
        ref convex => {
            let created = world.create_shape(body, shape_def(shape, geometry(convex)?));
            created.map(|id| vec![id]).map_err(|error| blame(&shape.keys(), error))
        }
    }
}

fn filter(shape: &Shape) -> Filter {
    Filter::default().category(shape.category).mask(shape.mask).group(shape.group)
}

pub(super) fn shape_def(shape: &Shape, geometry: Geometry) -> ShapeDef {
    let def = ShapeDef::new(geometry).filter(filter(shape)).sensor(shape.sensor).friction(shape.friction);
    let def = def.restitution(shape.restitution).conveyor_speed(shape.conveyor_speed);
    let def = def.rolling_resistance(shape.rolling_resistance).detects_sensors(shape.detects_sensors);
    let def = def.friction_combine(shape.friction_combine.for_engine());
    let def = def.restitution_combine(shape.restitution_combine.for_engine());
    let def = if shape.density == shape.usual_density() { def } else { def.density(shape.density) };
    shape.one_way.map_or(def, |direction| def.one_way(direction))
}

pub(crate) fn geometry(kind: &ShapeKind) -> Result<Geometry> {
    let of = |key| move |error| Error::new(error).under(key);
    match *kind {
        ShapeKind::Box { half_extents: [x, y], center, radius } => {
            let sharp = Geometry::rectangle(x, y).map_err(of("half_extents"))?;
            sharp.rounded(radius).map_err(of("radius"))?.translated(center).map_err(of("center"))
        }
        ShapeKind::Circle { radius, center } => {
            Geometry::circle(radius).map_err(of("radius"))?.translated(center).map_err(of("center"))
        }
        ShapeKind::Capsule { a, b, radius } => {
            Geometry::segment(a, b).map_err(Error::new)?;
            Geometry::capsule(a, b, radius).map_err(of("radius"))
        }
        ShapeKind::Polygon { ref points, radius } => {
            Geometry::polygon(points.iter().copied()).map_err(of("points"))?.rounded(radius).map_err(of("radius"))
        }
        ShapeKind::Segment { a, b } => Geometry::segment(a, b).map_err(Error::new),
        ShapeKind::Chain { .. } => Err(Error::new("a chain has no inside; use one or more polygons")),
    }
}
