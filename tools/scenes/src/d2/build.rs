//! From a scene to a world.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use talux::limits::{MAX_SUBSTEPS, MAX_TIME_STEP, MIN_TIME_STEP};
use talux::{BodyDef, BodyId, BodyType, ChainDef, Filter, Geometry, Material, ShapeDef, World, WorldBuilder};

use super::build_joint::create_joint;
use crate::error::{Error, Result};
use crate::file::{blame, keys_of};
use crate::{Body, BodyKind, MassData, Scene, Settings, Shape, ShapeKind};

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
        // The engine would not see these two until the first step.
        check_range("dt", self.dt, MIN_TIME_STEP..=MAX_TIME_STEP)?;
        check_range("substeps", self.substeps, 1..=MAX_SUBSTEPS)?;
        let jointed = self.jointed_bodies()?;
        let builder = self.settings.length_unit.into_iter().fold(builder, WorldBuilder::length_unit);
        let mut world = builder.gravity(self.gravity).sleep(self.sleep).build().map_err(|error| match error {
            talux::Error::OutOfRange { what: "length_unit", .. } => {
                blame(keys_of::<Settings>(), error).under("settings")
            }
            _ => blame(keys_of::<Self>(), error),
        })?;
        let tuned = world.set_settings(self.settings.applied_to(world.settings()));
        tuned.map_err(|error| blame(keys_of::<Settings>(), error).under("settings"))?;
        // Before the bodies, so that it does not wake those that start asleep.
        for (index, water) in self.water.iter().enumerate() {
            water.create(&mut world).map_err(|error| error.at_index(index).under("water"))?;
        }
        let mut ids = Vec::with_capacity(self.bodies.len());
        for (index, body) in self.bodies.iter().enumerate() {
            let id = create_body(&mut world, body);
            ids.push(id.map_err(|error| error.at_index(index).under("bodies").in_body(body.name.as_deref()))?);
        }
        for (index, (joint, bodies)) in self.joints.iter().zip(&jointed).enumerate() {
            create_joint(&mut world, joint, bodies.map(|body| ids[body]))
                .map_err(|e| e.at_index(index).under("joints"))?;
        }
        self.restore_sleep(&mut world, &ids, jointed.as_flattened()).map_err(Error::new)?;
        for (index, character) in self.characters.iter().enumerate() {
            character.create(&mut world).map_err(|error| error.at_index(index).under("characters"))?;
        }
        self.particle_settings.apply(&mut world).map_err(|error| error.under("particle_settings"))?;
        for (index, particles) in self.particles.iter().enumerate() {
            particles.create(&mut world).map_err(|error| error.at_index(index).under("particles"))?;
        }
        Ok((world, ids))
    }

    /// Making a joint wakes its bodies. This puts back to sleep each mechanism whose bodies all start asleep.
    fn restore_sleep(&self, world: &mut World, ids: &[BodyId], jointed: &[usize]) -> talux::Result<()> {
        let bodies = jointed.iter().map(|&index| (&self.bodies[index], ids[index]));
        let dynamic = bodies.filter(|(body, _)| body.kind == BodyKind::Dynamic);
        let (sleepers, others): (Vec<_>, Vec<_>) = dynamic.partition(|(body, _)| body.asleep);
        if sleepers.is_empty() {
            return Ok(());
        }
        for (_, id) in sleepers {
            // It is refused where a moving kinematic body holds the mechanism, which then rightly stays awake.
            let _ = world.body_mut(id)?.sleep();
        }
        // Sleep took the whole of each mechanism, and stopped it.
        for (body, id) in others {
            world.body_mut(id)?.wake()?.set_velocity(body.velocity)?.set_angular_velocity(body.angular_velocity)?;
        }
        Ok(())
    }
}

fn check_range<T: PartialOrd + Debug>(key: &str, value: T, range: RangeInclusive<T>) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::new(format!("the value is {value:?}, but must be from {:?} to {:?}", range.start(), range.end()))
        .under(key))
}

pub(crate) fn create_body(world: &mut World, body: &Body) -> Result<BodyId> {
    let kind = match body.kind {
        BodyKind::Static => BodyType::Static,
        BodyKind::Kinematic => BodyType::Kinematic,
        BodyKind::Dynamic => BodyType::Dynamic,
    };
    let def = BodyDef::new(kind)
        .position(body.position)
        .rotation(body.angle)
        .velocity(body.velocity)
        .angular_velocity(body.angular_velocity)
        .bullet(body.bullet)
        .asleep(body.asleep)
        .fixed_rotation(body.fixed_rotation)
        .lock_x(body.lock_x)
        .lock_y(body.lock_y)
        .enabled(body.enabled)
        .can_sleep(body.can_sleep)
        .dominance(body.dominance)
        .linear_damping(body.linear_damping)
        .angular_damping(body.angular_damping)
        .gravity_scale(body.gravity_scale)
        .user_data(body.user_data);
    let def = body.sleep_speed.map_or(def, |speed| def.sleep_speed(speed));
    let id = world.create_body(def).map_err(|error| blame(keys_of::<Body>(), error))?;
    if let Some(given) = body.mass_data {
        let data = talux::MassData::new(given.mass, given.center, given.inertia);
        let set = world.body_mut(id).and_then(|mut body| body.set_mass_data(data).map(drop));
        set.map_err(|error| blame(keys_of::<MassData>(), error).under("mass_data"))?;
    }
    for (index, shape) in body.shapes.iter().enumerate() {
        create_shape(world, id, shape).map_err(|error| error.at_index(index).under("shapes"))?;
    }
    Ok(id)
}

fn create_shape(world: &mut World, body: BodyId, shape: &Shape) -> Result<()> {
    let mut material = Material::default();
    (material.density, material.friction, material.restitution) = (shape.density, shape.friction, shape.restitution);
    (material.conveyor_speed, material.rolling_resistance) = (shape.conveyor_speed, shape.rolling_resistance);
    let filter = Filter::default().category(shape.category).mask(shape.mask).group(shape.group);
    match shape.kind {
        ShapeKind::Chain { .. } if shape.one_way.is_some() => {
            Err(Error::new("a chain is solid on its right only, and takes no other direction").under("one_way"))
        }
        ShapeKind::Chain { ref points, closed } => {
            let path =
                if closed { ChainDef::closed(points.iter().copied()) } else { ChainDef::open(points.iter().copied()) };
            let def = path.material(material).filter(filter).sensor(shape.sensor);
            world.create_chain(body, &def).map(drop).map_err(|error| match blame(&shape.keys(), error) {
                error if error.path().is_empty() => error.under("points"),
                error => error,
            })
        }
        ref convex => {
            let def = ShapeDef::new(geometry(convex)?).filter(filter).sensor(shape.sensor).friction(shape.friction);
            let def = def.restitution(shape.restitution).conveyor_speed(shape.conveyor_speed);
            let def = def.rolling_resistance(shape.rolling_resistance);
            let def = if shape.density == shape.usual_density() { def } else { def.density(shape.density) };
            let def = shape.one_way.map_or(def, |direction| def.one_way(direction));
            world.create_shape(body, def).map(drop).map_err(|error| blame(&shape.keys(), error))
        }
    }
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
