//! Adding one of a scene's things to a world that is already there.

use std::path::Path;

use talux::d3::{BodyDef, BodyId, Geometry, JointDef, Pose, ShapeDef, ShapeId, World};

use super::build::{create_body, create_shape, shape_def, turned_geometry};
use super::build_joint::create_joint_with;
use super::geometries::Geometries;
use super::{Body, Joint, Shape};
use crate::error::{Error, Result};

crate::common::adding_methods!(maker);

impl Shape {
    /// Adds this shape to a body of `world`. It gives one id, in a list since a 2D chain has several.
    ///
    /// # Errors
    /// If the engine refuses a value or the body. The world is then as it was.
    pub fn add_to(&self, world: &mut World, body: BodyId) -> Result<Vec<ShapeId>> {
        let mut shared = geometries(world);
        create_shape(world, body, self, &mut shared).map(|id| vec![id])
    }

    /// Its geometry. A mesh is mended by the length unit of `world`.
    ///
    /// # Errors
    /// If the engine refuses a value.
    pub fn geometry(&self, world: &World) -> Result<Geometry> {
        turned_geometry(self, &mut geometries(world))
    }

    fn def(&self, world: &World) -> Result<ShapeDef> {
        Ok(shape_def(self, self.geometry(world)?))
    }
}

/// With no scene file to start from, the name of a model is relative to the working folder.
fn geometries(world: &World) -> Geometries<'static> {
    Geometries::new(Path::new(""), world.settings().length_unit())
}

fn maker(world: &World) -> impl FnMut(&mut World, &Body) -> Result<BodyId> + use<> {
    let mut shared = geometries(world);
    move |world, body| create_body(world, body, &mut shared)
}
