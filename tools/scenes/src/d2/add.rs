//! Adding one of a scene's things to a world that is already there.

use talux::{BodyId, JointId, World};

use super::build::create_body;
use super::build_joint::create_joint;
use crate::error::{Error, Result};
use crate::{Body, Joint};

fn empty_like(world: &World) -> Result<World> {
    World::builder().length_unit(world.settings().length_unit()).build().map_err(Error::new)
}

impl Body {
    /// Adds this body and its shapes to `world`.
    ///
    /// # Errors
    /// If the engine refuses a value. The world is then as it was.
    pub fn add_to(&self, world: &mut World) -> Result<BodyId> {
        // A shape is refused only once its body has been made, so the body is tried in an empty world first.
        create_body(&mut empty_like(world)?, self)?;
        create_body(world, self)
    }
}

impl Joint {
    /// Adds this joint to `world` between `bodies`, which stand in for [`a`](Self::a) and [`b`](Self::b).
    ///
    /// # Errors
    /// If the engine refuses a value or a body. The world is then as it was.
    pub fn add_to(&self, world: &mut World, bodies: [BodyId; 2]) -> Result<JointId> {
        // Some settings are refused only once the joint has been made, so it is tried between stand-ins first.
        let mut trial = empty_like(world)?;
        let [a, b] = bodies.map(|id| {
            let body = world.body(id)?;
            trial.create_body(talux::BodyDef::new(body.body_type()).position(body.position()).rotation(body.rotation()))
        });
        create_joint(&mut trial, self, [a.map_err(Error::new)?, b.map_err(Error::new)?])?;
        create_joint(world, self, bodies)
    }
}
