//! Wakes the sleepers that an edit affects although they have no contact with what was edited.

use super::Store;
use super::shapes::flags::{DYNAMIC, SENSOR};
use crate::base::buffer::Buffer;
use crate::base::id::NONE;
use crate::broad::Place;
use crate::broad::cast::Among;
use crate::d2::geometry::Aabb;
use crate::d2::geometry::distance::separation;

/// A sleeper that a static shape overlaps by no more than this, in metres, is only resting on it.
pub(super) const RESTING_OVERLAP: f32 = 0.005;

impl Store {
    /// Wakes the sleepers that a static shape, new or just changed, reaches into. Awake shapes find theirs in a step.
    pub fn wake_overlapped(&mut self, shape: u32) {
        self.wake_pools(shape);
        if matches!(self.shapes.info[shape as usize].place, Place::Static(_)) {
            self.wake_around(shape, |store, [shape, other], distance| {
                let sensed = store.shapes.has(shape, SENSOR) || store.shapes.has(other, SENSOR);
                distance < if sensed { 0.0 } else { -RESTING_OVERLAP * store.settings.length_unit }
            });
        }
    }

    /// Wakes the dormant bodies that lean on a shape which is about to change or go.
    pub fn wake_supported(&mut self, shape: u32) {
        if self.shapes.info[shape as usize].place != Place::Nowhere {
            self.wake_pools(shape);
            self.wake_around(shape, Self::leans_on);
        }
    }

    /// Stirs each dynamic body that has a shape near `bounds` which `affects` picks.
    pub fn stir_within(&mut self, bounds: Aabb, affects: impl Fn(&Self, u32) -> bool) {
        let mut found = self.disturbed.take();
        let walk = self.bodies.begin_walks();
        self.bodies.visit = walk;
        // The links are lent out for their marks, and nothing else in the search reads them.
        let mut links = self.bodies.links.take();
        self.broad.within(Among { fixed: false, moving: true }, bounds, |shape| {
            let body = self.shapes.body(shape);
            if self.shapes.has(shape, DYNAMIC) && links[body as usize].visit != walk && affects(self, shape) {
                links[body as usize].visit = walk;
                found.push(body);
            }
        });
        self.bodies.links = links;
        let first_event = self.events.len();
        while let Some(body) = found.pop() {
            self.stir(body);
        }
        self.events.sort_from(first_event);
        self.disturbed = found;
    }

    fn leans_on(&self, [shape, other]: [u32; 2], distance: f32) -> bool {
        let solid = !self.shapes.has(shape, SENSOR) && !self.shapes.has(other, SENSOR);
        solid
            && distance <= self.settings.contact_margin()
            && self.bodies.info[self.shapes.body(other) as usize].dormant
    }

    /// Wakes the sleepers near `shape` that `affects` picks, and the dormant bodies that lean on those in turn.
    fn wake_around(&mut self, shape: u32, affects: fn(&Self, [u32; 2], f32) -> bool) {
        if self.broad.sleepers.len() == 0 {
            return;
        }
        let mut found = std::mem::replace(&mut self.disturbed, Buffer::new(&self.memory));
        let walk = self.bodies.begin_walks();
        self.bodies.visit = walk;
        self.find_around(shape, affects, &mut found);
        let mut next = 0;
        while let Some(&body) = found.get(next) {
            next += 1;
            self.for_each_shape(body, |store, shape| store.find_around(shape, Self::leans_on, &mut found));
        }
        let first_event = self.events.len();
        found.iter().for_each(|&body| self.wake(body));
        self.events.sort_from(first_event);
        found.clear();
        self.disturbed = found;
    }

    fn find_around(&mut self, shape: u32, affects: fn(&Self, [u32; 2], f32) -> bool, found: &mut Buffer<u32>) {
        let (geometry, pose) = (self.shapes.geometry(shape), self.bodies.pose(self.shapes.body(shape)));
        let first = found.len();
        self.broad.sleepers.query(geometry.bounds(pose).inflated(self.settings.contact_margin()), |other| {
            let body = self.shapes.body(other);
            let seen = self.bodies.links[body as usize].visit == self.bodies.visit;
            if !seen && self.may_touch([shape, other]) {
                let distance =
                    separation(&geometry, pose, &self.shapes.geometry(other), self.bodies.pose(body)).distance;
                let repeated = self.shapes.info[other as usize].siblings != [NONE; 2] && found[first..].contains(&body);
                if affects(self, [shape, other], distance) && !repeated {
                    found.push(body);
                }
            }
            true
        });
        for &body in &found[first..] {
            self.bodies.links[body as usize].visit = self.bodies.visit;
        }
    }
}
