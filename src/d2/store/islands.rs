//! Islands: the dynamic bodies that contacts and joints connect. They sleep and wake together.
//!
//! No island is stored. It is walked on the rare step that needs it, so contacts begin and end without any merging
//! or splitting.

use std::ops::{ControlFlow, Range};

use talux_kernels::BLOCK;

use super::Store;
use super::colors::{CONTACT_COLORS, UNSOLVED};
use super::events::EventKind;
use crate::base::bits::set_bits;
use crate::base::id::NONE;

impl Store {
    /// Calls `visit` with each solved contact of `body`, and which side of it that is. It may change anything but those.
    #[inline]
    pub fn for_each_solved_contact(
        &mut self,
        body: u32,
        mut visit: impl FnMut(&mut Self, u32, usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut shape = self.bodies.links[body as usize].shapes;
        while shape != NONE {
            let mut link = self.shapes.contacts[shape as usize];
            while link != NONE {
                let (slot, side) = (link / 2, link as usize % 2);
                link = self.contacts.records[slot as usize].links[side][1];
                if self.contacts.colors[slot as usize] != UNSOLVED {
                    visit(self, slot, side)?;
                }
            }
            shape = self.shapes.info[shape as usize].siblings[1];
        }
        ControlFlow::Continue(())
    }

    /// Calls `visit` with the body at the other end of each solved contact and joint of `body`. It may change anything
    /// but those.
    #[inline]
    pub fn for_each_neighbor(
        &mut self,
        body: u32,
        mut visit: impl FnMut(&mut Self, u32) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.for_each_solved_contact(body, |store, slot, side| {
            let other = store.contacts.records[slot as usize].bodies[1 - side];
            visit(store, other)
        })?;
        let mut link = self.bodies.links[body as usize].joints;
        while link != NONE {
            let (joint, side) = (self.joints.info[link as usize / 2], link as usize % 2);
            link = super::list::Linked::links(&joint)[side][1];
            if joint.color != UNSOLVED {
                visit(self, joint.bodies[1 - side])?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The solved joints that `body` answers for: those of which it is B, or A if B is not dynamic.
    #[inline]
    pub fn joints_owned_by(&self, body: u32) -> impl Iterator<Item = u32> {
        self.joints_of(body).take_while(move |_| self.bodies.is_dynamic(body)).filter_map(|(slot, side)| {
            let info = &self.joints.info[slot as usize];
            (info.color != UNSOLVED && (side == 1 || !self.bodies.is_dynamic(info.bodies[1]))).then_some(slot)
        })
    }

    /// Calls `visit` with the owner's row and the other's, for each coloured contact and solved joint that `rows` own.
    #[inline]
    pub fn for_each_tie(&self, rows: Range<usize>, mut visit: impl FnMut(usize, usize)) {
        let table = &self.bodies.rows;
        for block in rows.start / BLOCK..rows.end.div_ceil(BLOCK) {
            let within = (1 << BLOCK.min(rows.end - block * BLOCK)) - (1 << rows.start.saturating_sub(block * BLOCK));
            for color in (0..CONTACT_COLORS).filter(|&color| self.contacts.per_color[color] > 0) {
                let owned = &table.owned[block][color];
                let present = owned.iter().rev().fold(0, |bits, &slot| bits << 1 | u32::from(slot != NONE));
                for at in set_bits(present & within) {
                    visit(block * BLOCK + at, table.row(self.contacts.records[owned[at] as usize].bodies[0]));
                }
            }
        }
        for row in rows.take_while(|_| self.joints.slots.live > 0) {
            for slot in self.joints_owned_by(table.slots[row]) {
                let [a, b] = self.joints.info[slot as usize].bodies;
                visit(row, table.row(a ^ b ^ table.slots[row]));
            }
        }
    }

    /// Appends the island of the dynamic body `seed` to `self.island`, as one of the series of walks that began at
    /// `first_walk`, and returns how many constraint ends it has.
    ///
    /// Gives up, appending nothing, on meeting a body of any type that `accept` refuses. A walk that meets an earlier
    /// one of its series gives up too: that one did, or it would have reached `seed`.
    pub fn walk_island(&mut self, seed: u32, first_walk: u32, accept: impl Fn(&Self, u32) -> bool) -> Option<usize> {
        self.bodies.visit += 1;
        let (walk, start, mut ends) = (self.bodies.visit, self.island.len(), 0);
        self.bodies.links[seed as usize].visit = walk;
        self.island.push(seed);
        let mut next = start;
        while let Some(&body) = self.island.get(next) {
            next += 1;
            let outcome = self.for_each_neighbor(body, |store, other| {
                ends += 1;
                let visit = store.bodies.links[other as usize].visit;
                if visit == walk {
                    return ControlFlow::Continue(());
                }
                if visit >= first_walk || !accept(store, other) {
                    return ControlFlow::Break(());
                }
                if store.bodies.is_dynamic(other) {
                    store.bodies.links[other as usize].visit = walk;
                    store.island.push(other);
                }
                ControlFlow::Continue(())
            });
            if outcome.is_break() {
                self.island.truncate(start);
                return None;
            }
        }
        Some(ends)
    }

    /// Wakes a sleeping body and its island, with events. Does nothing to any other body.
    #[inline]
    pub fn wake(&mut self, body: u32) {
        if self.bodies.is_asleep(body) {
            self.wake_island(body);
        }
    }

    fn wake_island(&mut self, seed: u32) {
        let first_event = self.events.len();
        self.island.clear();
        self.wake_alone(seed);
        while let Some(body) = self.island.pop() {
            // A kinematic body belongs to no island. It wakes others only by moving.
            if self.bodies.is_dynamic(body) {
                let _ = self.for_each_neighbor(body, |store, other| {
                    if !store.bodies.rows.is_awake(other) && store.bodies.is_dynamic(other) {
                        store.wake_alone(other);
                    }
                    ControlFlow::Continue(())
                });
            }
        }
        self.events.sort_from(first_event);
    }

    fn wake_alone(&mut self, body: u32) {
        self.bodies.rows.wake(body);
        self.bodies.asleep -= 1;
        self.bodies.info[body as usize].dormant = false;
        self.island.push(body);
        self.changed_state(body, EventKind::Wake);
        if !self.particles.pools.is_empty() {
            self.for_each_shape(body, Self::wake_pools);
        }
    }

    /// Wakes a body and restarts its sleep timer, so that it has time to start falling if it has lost its support.
    pub fn rouse(&mut self, body: u32) {
        self.wake(body);
        let row = self.bodies.rows.row(body);
        self.bodies.rows.rest[row].time = 0.0;
    }

    /// Wakes a body of any type, and all that it touches or is joined to. Also restarts its sleep timer.
    pub fn stir(&mut self, body: u32) {
        let first_event = self.events.len();
        self.rouse(body);
        if !self.bodies.is_dynamic(body) {
            let _ = self.for_each_neighbor(body, |store, other| {
                store.wake(other);
                ControlFlow::Continue(())
            });
        }
        self.events.sort_from(first_event);
    }

    /// Puts the awake bodies in `self.island`, which must be whole islands, to sleep. Needs room for their events.
    pub fn put_island_to_sleep(&mut self) {
        let first_event = self.events.len();
        while let Some(body) = self.island.pop() {
            self.bodies.rows.halt(body);
            self.bodies.asleep += 1;
            self.changed_state(body, EventKind::Sleep);
        }
        self.events.sort_from(first_event);
    }

    fn changed_state(&mut self, body: u32, event: EventKind) {
        self.events.push(event, [self.bodies.slots.id(body), 0]);
        self.for_each_shape(body, Self::place_shape);
        self.outdated.contacts = true;
        self.outdated.joints |= self.bodies.links[body as usize].joints != NONE;
    }

    /// The number of islands, awake or asleep. It walks the whole world, with memory of its own.
    pub fn count_islands(&self) -> usize {
        let mut parents: Vec<u32> = (0..self.bodies.links.len() as u32).collect();
        let mut islands = self.bodies.slots.iter().filter(|&body| self.bodies.is_dynamic(body)).count();
        let contacts = self
            .contacts
            .iter()
            .map(|slot| (self.contacts.colors[slot as usize], self.contacts.records[slot as usize].bodies));
        let joints = self
            .joints
            .slots
            .iter()
            .map(|slot| self.joints.info[slot as usize])
            .map(|joint| (joint.color, joint.bodies));
        for (color, bodies) in contacts.chain(joints) {
            if color != UNSOLVED && bodies.iter().all(|&body| self.bodies.is_dynamic(body)) {
                let [a, b] = bodies.map(|mut body| {
                    while parents[body as usize] != body {
                        parents[body as usize] = parents[parents[body as usize] as usize];
                        body = parents[body as usize];
                    }
                    body
                });
                islands -= usize::from(a != b);
                parents[a as usize] = b;
            }
        }
        islands
    }
}
