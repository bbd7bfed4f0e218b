//! Adding one of a scene's things to a world that is already there.

use talux::{BodyDef, BodyId, Geometry, JointDef, Pose, ShapeDef, ShapeId, World};

use super::build::{create_body, create_shape, geometry, shape_def};
use super::build_joint::create_joint_with;
use crate::error::{Error, Result};
use crate::{Body, Joint, Shape};

crate::common::adding_methods!(|_: &World| create_body);

impl Shape {
    /// Adds this shape to a body of `world`. It gives one id, or a chain one for each segment.
    ///
    /// # Errors
    /// If the engine refuses a value or the body. The world is then as it was.
    pub fn add_to(&self, world: &mut World, body: BodyId) -> Result<Vec<ShapeId>> {
        create_shape(world, body, self)
    }

    /// Its geometry. No 2D geometry depends on the world, as a 3D one may.
    ///
    /// # Errors
    /// If it is a chain, or the engine refuses a value.
    pub fn geometry(&self, _: &World) -> Result<Geometry> {
        geometry(&self.kind)
    }

    fn def(&self, world: &World) -> Result<ShapeDef> {
        Ok(shape_def(self, self.geometry(world)?))
    }
}
