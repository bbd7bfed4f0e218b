//! Calls that act on a whole world, or a region of it.

use super::World;
use super::edit::Edit;
use crate::base::error::Result;
use crate::base::id::{BodyId, CharacterId, JointId, ShapeId, WaterId};
use crate::d2::def::{Explosion, Wind};

impl World {
    /// Whether `id` names a body of this world that has not been destroyed.
    pub fn contains_body(&self, id: BodyId) -> bool {
        self.store.bodies.slots.find(id.to_bits()).is_some()
    }

    /// Whether `id` names a shape of this world that has not been destroyed.
    pub fn contains_shape(&self, id: ShapeId) -> bool {
        self.store.shapes.slots.find(id.to_bits()).is_some()
    }

    /// Whether `id` names a joint of this world that has not been destroyed or broken.
    pub fn contains_joint(&self, id: JointId) -> bool {
        self.store.joints.slots.find(id.to_bits()).is_some()
    }

    /// Whether `id` names a volume of water of this world that has not been destroyed.
    pub fn contains_water(&self, id: WaterId) -> bool {
        self.water(id).is_ok()
    }

    /// Whether `id` names a character of this world that has not been destroyed.
    pub fn contains_character(&self, id: CharacterId) -> bool {
        self.character(id).is_ok()
    }

    /// Destroys every body, shape, joint, character, particle and volume of water. The ground, the settings and the
    /// memory stay.
    ///
    /// Old ids stay stale, and the next step reports the end of each contact.
    pub fn clear(&mut self) -> Result<()> {
        self.apply(&Edit::Clear).map(drop)
    }

    /// Gives the dynamic bodies near a blast its impulse, and wakes them.
    pub fn explode(&mut self, explosion: Explosion) -> Result<()> {
        self.apply(&Edit::Explode(explosion)).map(drop)
    }

    /// Adds the forces of a wind until the end of the next step, which is to last `dt` seconds.
    ///
    /// The drag is limited so that within that time it carries no body past the speed of the air.
    pub fn apply_wind(&mut self, wind: Wind, dt: f32) -> Result<()> {
        self.apply(&Edit::Wind(wind, dt)).map(drop)
    }

    /// Takes a [step](Self::step) in which nothing moves: contacts are found, gravity and forces act, and velocities
    /// are solved.
    ///
    /// A few of these let a scene that was just built start with its contacts and joints bearing their loads. Events
    /// are reported as after a step. Applied forces stay for the next step, and no sleep timer runs.
    pub fn stabilize(&mut self, dt: f32, substeps: u32) -> Result<()> {
        self.apply(&Edit::Stabilize(dt, substeps)).map(drop)
    }
}
