//! A world's data a column at a time.

use super::{Velocity, World};
use crate::base::id::{BodyId, JointId, ShapeId};
use crate::d3::math::{Pose, Position, Rotation, Vec3};
use crate::d3::store::Store;
use crate::world::columns::columns;

columns!(Vec3, Vec3);

impl<'a> BodyColumns<'a> {
    /// Where their centres of mass are.
    pub fn centers_of_mass(self) -> impl ExactSizeIterator<Item = Position> + 'a {
        self.store.bodies.rows.centers[..self.len].iter().map(|&[x, y, z, _]| Position { x, y, z })
    }

    /// How they are turned.
    pub fn rotations(self) -> impl ExactSizeIterator<Item = Rotation> + 'a {
        self.store.bodies.rows.rotations[..self.len].iter().map(|&rotation| rotation.into())
    }

    /// How they move.
    pub fn velocities(self) -> impl ExactSizeIterator<Item = Velocity> + 'a {
        self.store.bodies.rows.velocities[..self.len].iter().map(|motion| Velocity::new(motion.linear, motion.angular))
    }

    /// One over their masses, or zero for those that are not dynamic.
    pub fn inverse_masses(self) -> impl ExactSizeIterator<Item = f32> + 'a {
        let bodies = &self.store.bodies;
        bodies.rows.order.slots[..self.len].iter().map(|&slot| bodies.info[slot as usize].own.inverse_mass)
    }
}
