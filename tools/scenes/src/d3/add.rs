//! Adding one of a scene's things to a world that is already there.

use std::path::Path;

use talux::d3::{BodyDef, BodyId, World};

use super::build::create_body;
use super::build_joint::create_joint;
use super::geometries::Geometries;
use super::{Body, Joint};
use crate::error::{Error, Result};

crate::common::adding_methods!(maker);

/// With no scene file to start from, the name of a model is relative to the working folder.
fn maker(world: &World) -> impl FnMut(&mut World, &Body) -> Result<BodyId> + use<> {
    let mut shared = Geometries::new(Path::new(""), world.settings().length_unit());
    move |world, body| create_body(world, body, &mut shared)
}
