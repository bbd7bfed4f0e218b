//! Calls that act on a whole world, or a region of it.

use super::World;
use super::edit::Edit;
use crate::base::error::Result;
use crate::d3::def::Explosion;

impl World {
    /// Gives the dynamic bodies near a blast its impulse, and wakes them.
    pub fn explode(&mut self, explosion: Explosion) -> Result<()> {
        self.apply(Edit::Explode(explosion)).map(drop)
    }

    /// Takes a [step](Self::step) in which nothing moves: contacts are found, gravity and forces act, and velocities
    /// are solved.
    ///
    /// A few of these let a scene that was just built start with its contacts and joints bearing their loads. Events
    /// are reported as after a step. Applied forces stay for the next step, and no sleep timer runs.
    pub fn stabilize(&mut self, dt: f32, substeps: u32) -> Result<()> {
        self.apply(Edit::Stabilize(dt, substeps)).map(drop)
    }
}
