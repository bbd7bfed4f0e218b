//! A world's data a column at a time.

use super::{Velocity, World};
use crate::base::id::{BodyId, JointId, ShapeId};
use crate::d2::math::{Pose, Position, Rotation, Vec2};
use crate::d2::store::Store;
use crate::world::columns::columns;

columns!(Vec2, f32);

impl<'a> BodyColumns<'a> {
    /// Where their centres of mass are.
    pub fn centers_of_mass(self) -> impl ExactSizeIterator<Item = Position> + 'a {
        self.store.bodies.rows.centers[..self.len].iter().map(|&center| center.into())
    }

    /// How they are turned.
    pub fn rotations(self) -> impl ExactSizeIterator<Item = Rotation> + 'a {
        self.store.bodies.rows.frames[..self.len].iter().map(|frame| Rotation { cos: frame.cos, sin: frame.sin })
    }

    /// How they move.
    pub fn velocities(self) -> impl ExactSizeIterator<Item = Velocity> + 'a {
        self.store.bodies.rows.velocities[..self.len].iter().map(|motion| Velocity::new(motion.linear, motion.angular))
    }

    /// One over their masses, or zero for those that are not dynamic.
    pub fn inverse_masses(self) -> impl ExactSizeIterator<Item = f32> + 'a {
        self.store.bodies.rows.frames[..self.len].iter().map(|frame| frame.inverse_mass)
    }
}
