//! The most that a world of fixed size may hold.

use super::{Settings, setters};
use crate::base::error::{Error, Result, check};
use crate::base::limits::{MAX_CAPACITY, MAX_PARTICLES};

/// The most that a world may hold, for [`WorldBuilder::capacities`](crate::WorldBuilder::capacities).
///
/// They decide which calls are refused and which contacts are dropped, so they are part of a world's saved state.
///
/// ```
/// use talux::{BodyDef, Capacities, Error, World};
///
/// let mut world = World::builder().capacities(Capacities::new(1, 1, 4)).build()?;
/// let bytes = world.counters().bytes;
/// world.create_body(BodyDef::dynamic())?;
/// assert_eq!(world.create_body(BodyDef::dynamic()), Err(Error::Full("bodies")));
/// world.step(1.0 / 60.0, 4)?;
/// assert_eq!(world.counters().bytes, bytes);
/// # Ok::<(), talux::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Capacities {
    /// Bodies, the built-in ground aside. A character has one.
    pub bodies: u32,
    /// Shapes. A character has one, and a chain one for each segment.
    pub shapes: u32,
    /// Contacts and sensor overlaps together. When more pairs come to touch than there is room for, those with the
    /// least [slots](crate::ShapeId::slot) begin, and the rest are [dropped](crate::Counters::dropped_contacts) for
    /// that step. A contact that has begun is never dropped. A heap needs about three for each shape.
    pub contacts: u32,
    /// Joints. Default: 0.
    pub joints: u32,
    /// Volumes of water. Default: 0.
    pub waters: u32,
    /// Characters. Default: 0.
    pub characters: u32,
    /// Particles. Default: 0.
    pub particles: u32,
    /// The sum of [`Settings::solver_iterations`] and [`Settings::relax_iterations`], from 2 to 128. Default: 16.
    pub iterations: u32,
}

impl Capacities {
    /// Room for this many bodies, shapes and contacts, and for nothing else.
    pub fn new(bodies: u32, shapes: u32, contacts: u32) -> Self {
        Self { bodies, shapes, contacts, joints: 0, waters: 0, characters: 0, particles: 0, iterations: 16 }
    }

    setters! {
        /// Sets the number of joints.
        joints: u32 => joints;
        /// Sets the number of volumes of water.
        waters: u32 => waters;
        /// Sets the number of characters.
        characters: u32 => characters;
        /// Sets the number of particles.
        particles: u32 => particles;
        /// Sets the number of iterations.
        iterations: u32 => iterations;
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { bodies, shapes, contacts, joints, waters, characters, particles, iterations } = *self;
        for count in [bodies, shapes, contacts, joints, waters, characters] {
            check("a capacity", count, 0, MAX_CAPACITY)?;
        }
        check("the capacity for particles", particles, 0, MAX_PARTICLES as u32)?;
        check("the capacity for iterations", iterations, 2, 128).map(drop)
    }

    /// Accepts settings that there is room for.
    pub(crate) fn admit(&self, settings: &Settings) -> Result<()> {
        let iterations = settings.solver_iterations + settings.relax_iterations;
        if iterations <= self.iterations { Ok(()) } else { Err(Error::Full("iterations")) }
    }

    /// The slots for bodies, the ground's included.
    pub(crate) fn body_slots(&self) -> usize {
        self.bodies as usize + 1
    }

    /// The events that edits may have caused or owe before the next one is refused: an end for every contact, and a few
    /// wakes and sleeps for every body.
    pub(crate) fn edit_events(&self) -> usize {
        self.contacts as usize + 4 * self.body_slots()
    }

    /// The sensor crossings that one step may report.
    pub(crate) fn crossings(&self) -> usize {
        self.shapes as usize
    }

    /// The same for the moves of characters.
    pub(crate) fn character_crossings(&self) -> usize {
        if self.characters == 0 { 0 } else { self.crossings() }
    }

    /// The pairs of a block of sixteen particles and a shape near it.
    pub(crate) fn obstacles(&self) -> usize {
        if self.particles == 0 { 0 } else { self.particles as usize + 4 * self.shapes as usize }
    }
}

/// Accepts a `count` of things that is within the capacity which `most` picks, if the world has capacities.
pub(crate) fn require_room(
    capacities: &Option<Capacities>,
    count: usize,
    most: impl Fn(&Capacities) -> usize,
    what: &'static str,
) -> Result<()> {
    if capacities.as_ref().is_some_and(|capacities| count > most(capacities)) { Err(Error::Full(what)) } else { Ok(()) }
}
