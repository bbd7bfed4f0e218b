//! Fixed capacities: the limits, which are state, and the memory for them, which is not.
//!
//! The two are apart so that loading a small file never takes much memory. A world that loads capacities which it was
//! not built with keeps to them, with the same results, and grows up to them as any other world grows.

use super::Store;
use crate::base::error::{Error, Result};
use crate::d2::character::contacts::MAX_CONTACTS;
use crate::d2::def::Capacities;

impl Store {
    /// Keeps the store within `capacities` from now on.
    pub fn limit(&mut self, capacities: Capacities) -> Result<()> {
        capacities.check()?;
        capacities.admit(&self.settings)?;
        self.capacities = Some(capacities);
        self.bodies.slots.limit(capacities.body_slots(), "bodies")?;
        self.shapes.slots.limit(capacities.shapes as usize, "shapes")?;
        self.joints.slots.limit(capacities.joints as usize, "joints")?;
        self.waters.slots.limit(capacities.waters as usize, "volumes of water")?;
        self.particles.slots.limit(capacities.particles as usize, "particles")?;
        self.require_room(self.contacts.len(), |capacities| capacities.contacts as usize, "contacts")?;
        self.require_room(self.characters.walkers.len(), |capacities| capacities.characters as usize, "characters")
    }

    /// Accepts a `count` of things that is within the capacity which `most` picks, if the store has capacities.
    pub fn require_room(&self, count: usize, most: impl Fn(&Capacities) -> usize, what: &'static str) -> Result<()> {
        if self.capacities.as_ref().is_some_and(|capacities| count > most(capacities)) {
            Err(Error::Full(what))
        } else {
            Ok(())
        }
    }

    /// Takes all the memory that the store can come to need within `capacities`, which are its own.
    pub fn take_memory(&mut self, capacities: &Capacities) -> Result<()> {
        let (bodies, shapes) = (capacities.body_slots(), capacities.shapes as usize);
        let (contacts, joints) = (capacities.contacts as usize, capacities.joints as usize);

        self.reserve_bodies(self.bodies.slots.room())?;
        self.disturbed.reserve(joints)?;
        // Forces are listed with repeats until there are as many as bodies, and a wind then asks for as many again.
        self.bodies.forced.reserve(2 * bodies)?;
        self.bodies.spared.reserve(bodies)?;

        // A shape that changes its form holds two hulls for a moment.
        self.shapes.hulls.reserve(self.shapes.slots.room() + 1)?;
        self.shapes.reserve(self.shapes.slots.room())?;
        self.broad.statics.reserve(shapes)?;
        self.broad.sleepers.reserve(shapes)?;
        self.broad.awake.reserve(shapes)?;
        self.contacts.take_memory(contacts, shapes)?;

        self.joints.reserve(self.joints.slots.room())?;
        self.waters.reserve(self.waters.slots.room())?;
        let characters = capacities.characters as usize;
        self.characters.reserve(characters)?;
        if capacities.particles > 0 {
            self.particles.reserve(self.particles.slots.room())?;
            self.particles.recent.reserve(capacities.particles as usize)?;
            self.particles.pools.reserve(capacities.particles as usize)?;
            self.particles.immersed.reserve(bodies)?;
        }

        // The edit that reaches the limit may still wake every body and put it to sleep. A step adds begins and hits,
        // wakes and sleeps, breaks and crossings, and what it publishes stays while edits add the next.
        let edits = capacities.edit_events() + 2 * bodies;
        let step = 2 * contacts + 2 * bodies + joints + 2 * capacities.crossings();
        // A character's contacts may all end and begin again, and it may be crushed.
        let walks = (2 * MAX_CONTACTS + 1) * characters + 2 * capacities.character_crossings();
        self.events.entries.reserve(2 * edits + step + walks)?;
        self.events.hits.reserve(contacts)
    }
}
