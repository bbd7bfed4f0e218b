//! A rigid part of a vehicle.

use talux::{Body, BodyDef, BodyId, Filter, Geometry, MassData, Member, Position, Result, ShapeDef, World};

use crate::ground::Ground;

/// How far from the ground a polygon rests in Box2D, in metres.
const SKIN: f32 = 0.015;
/// The friction of a part that the originals give none, which is Box2D's default.
pub(crate) const PLAIN_FRICTION: f32 = 0.2;
/// The category of the ground, which is the default one. Parts collide with nothing else.
const GROUND: u64 = 1;

#[derive(Clone, Copy)]
pub(crate) struct Part {
    geometry: Geometry,
    /// How far its farthest vertex is from its body's origin.
    reach: f32,
    shape: ShapeDef,
    pub mass: MassData,
}

impl Part {
    /// A part with the mass of this polygon, and a skin around it that has none.
    pub fn new(geometry: Geometry, density: f32, friction: f32) -> Result<Self> {
        let mut scales = World::new();
        let body = scales.create_body(BodyDef::dynamic())?;
        scales.create_shape(body, ShapeDef::new(geometry).density(density))?;
        let filter = Filter::default().category(!GROUND).mask(GROUND);
        let shape = ShapeDef::new(geometry.rounded(SKIN)?).friction(friction).filter(filter);
        let reach = geometry.vertices().iter().map(|&vertex| (geometry.center() + vertex).length()).fold(0.0, f32::max);
        Ok(Self { geometry, reach, shape, mass: scales.body(body)?.mass_data() })
    }

    /// The velocity in `def` is that of the centre of mass.
    pub fn create(&self, world: &mut World, def: BodyDef) -> Result<BodyId> {
        let body = world.create_body(def)?;
        world.body_mut(body)?.set_mass_data(self.mass)?;
        world.create_shape(body, self.shape)?;
        Ok(body)
    }

    /// Whether its `body` touches the ground, or has gone into it within the last step, before which there was no contact.
    pub fn has_struck(&self, body: &Body<'_>, ground: &Ground) -> bool {
        let (pose, middle) = (body.pose(), self.geometry.center());
        let origin = pose.position - Position::ORIGIN;
        let vertices = self.geometry.vertices().iter().map(|&vertex| origin + pose.rotation * (middle + vertex));
        body.contacts().next().is_some() || ground.buries(vertices, origin, self.reach)
    }
}

pub(crate) fn touches_ground(member: &Member<'_>, part: BodyId) -> Result<bool> {
    Ok(member.body(part)?.contacts().next().is_some())
}
