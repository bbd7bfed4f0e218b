//! Contacts that begin and end.
//!
//! Each changes three things that have no memory in common: its bodies' colours, its shapes' lists and the set of pairs.
//! Each of the three must see the transitions in order, but they can be three tasks for three workers.

use talux_kernels::{prefetch, prefetch_to_write};

use super::caches::{Caches, Change};
use super::colors::{self, CONTACT_COLORS, CROWDED, SHARED_COLORS, UNSOLVED, VACANT};
use super::contacts::{ContactEdge, Contacts};
use super::pair_set::key;
use super::partners::Partners;
use super::rows::RowOrder;
use super::{BodyNode, Graph, ShapeNode, list};
use crate::base::buffer::Buffer;
use crate::base::id::NONE;

/// How many transitions ahead a task asks for its memory.
const AHEAD: usize = 12;

/// A contact that is to begin or to end.
#[derive(Clone, Copy, Default)]
pub(crate) struct Transition {
    pub shapes: [u32; 2],
    pub bodies: [u32; 2],
    /// One that begins gets its slot from [`Graph::apply`].
    pub slot: u32,
    /// For one that begins, [`VACANT`] asks for the lowest colour that is free.
    pub color: u8,
    pub begins: bool,
}

impl Graph {
    /// The end of the contact in `slot`.
    #[inline]
    pub fn end_of(&self, slot: u32) -> Transition {
        let ContactEdge { shapes, bodies, .. } = self.contacts.edges[slot as usize];
        Transition { shapes, bodies, slot, color: self.contacts.colors[slot as usize], begins: false }
    }

    /// Applies transitions in their order, in room that was reserved. `run` is to call each of three tasks once, on any
    /// threads.
    pub fn apply(
        &mut self,
        all: &mut [Transition],
        (order, caches): (&mut RowOrder, &mut Caches),
        run: impl FnOnce([&mut (dyn FnMut() + Send); 3]),
    ) {
        let Self { bodies, colors: taken, shapes, contacts, .. } = self;
        let Contacts { edges, links, colors, pairs, uncolored, sensed, per_color, vacant } = contacts;
        for transition in all.iter_mut() {
            if !transition.begins {
                vacant.push(transition.slot);
            } else {
                transition.slot = vacant.pop().unwrap_or_else(|| {
                    edges.push(ContactEdge { shapes: [0; 2], bodies: [0; 2] });
                    links.push([[NONE; 2]; 2]);
                    colors.push(VACANT);
                    edges.len() as u32 - 1
                });
            }
        }
        let all = &*all;
        let mut coloring = Coloring { bodies, taken, order, colors, uncolored, sensed, per_color };
        run([&mut || link(all, (edges, links), shapes), &mut || coloring.apply(all), &mut || list_pairs(all, pairs)]);
        caches.note(Change::Contacts);
    }

    /// Applies one transition on this thread, and returns the contact's slot.
    pub fn apply_one(&mut self, transition: Transition, rest: (&mut RowOrder, &mut Caches)) -> u32 {
        let mut all = [transition];
        self.apply(&mut all, rest, |tasks| tasks.into_iter().for_each(|task| task()));
        all[0].slot
    }
}

fn link(all: &[Transition], (edges, links): (&mut [ContactEdge], &mut [list::Links]), nodes: &mut [ShapeNode]) {
    for (index, &Transition { shapes, bodies, slot, begins, .. }) in all.iter().enumerate() {
        if let Some(later) = all.get(index + AHEAD) {
            prefetch_to_write(&links[later.slot as usize]);
            if later.begins {
                prefetch_to_write(&edges[later.slot as usize]);
            }
            later.shapes.iter().for_each(|&shape| prefetch_to_write(&nodes[shape as usize]));
        }
        if begins {
            edges[slot as usize] = ContactEdge { shapes, bodies };
        }
        for (side, shape) in shapes.into_iter().enumerate() {
            let head = &mut nodes[shape as usize].contacts;
            if begins { list::insert(links, head, slot, side) } else { list::remove(links, head, slot, side) }
        }
    }
}

fn list_pairs(all: &[Transition], pairs: &mut Partners) {
    for (index, transition) in all.iter().enumerate() {
        if let Some(soon) = all.get(index + AHEAD) {
            pairs.expect_change(key(soon.shapes));
        }
        if transition.begins { pairs.insert(key(transition.shapes)) } else { pairs.remove(key(transition.shapes)) }
    }
}

/// All that records which contact has which colour.
struct Coloring<'a> {
    bodies: &'a [BodyNode],
    /// By body.
    taken: &'a mut [u32],
    order: &'a mut RowOrder,
    colors: &'a mut [u8],
    uncolored: &'a mut Buffer<u32>,
    sensed: &'a mut usize,
    per_color: &'a mut [usize; CONTACT_COLORS],
}

impl Coloring<'_> {
    fn apply(&mut self, all: &[Transition]) {
        for (index, &Transition { bodies, slot, color, begins, .. }) in all.iter().enumerate() {
            if let Some(soon) = all.get(index + AHEAD) {
                soon.bodies.iter().for_each(|&body| prefetch_to_write(&self.taken[body as usize]));
                prefetch(&self.bodies[soon.bodies[0] as usize]);
                prefetch(&self.order.of[soon.bodies[1] as usize]);
            }
            if let Some(next) = all.get(index + AHEAD / 2).filter(|next| usize::from(next.color) < CONTACT_COLORS) {
                prefetch_to_write(self.order.owner(self.order.row(next.bodies[1]), next.color.into()));
            }
            let color = if color == VACANT { self.lowest_free(bodies) } else { color };
            self.colors[slot as usize] = if begins { color } else { VACANT };
            if begins && color >= CROWDED {
                self.uncolored.push(slot);
            }
            self.book(bodies, color, begins.then_some(slot));
        }
    }

    #[inline]
    fn lowest_free(&self, bodies: [u32; 2]) -> u8 {
        let [a, b] = bodies.map(|body| self.taken[body as usize]);
        if self.bodies[bodies[0] as usize].is_dynamic {
            colors::for_shared_contact(a | b)
        } else {
            colors::for_anchored_contact(b)
        }
    }

    /// Takes a colour from two bodies for the contact `taker`, or with none gives it back.
    #[inline]
    fn book(&mut self, [a, b]: [u32; 2], color: u8, taker: Option<u32>) {
        let count = match color {
            CROWDED => return,
            UNSOLVED => &mut *self.sensed,
            _ => {
                self.taken[b as usize] ^= colors::contact_bit(color);
                if usize::from(color) < SHARED_COLORS {
                    self.taken[a as usize] ^= colors::contact_bit(color);
                }
                *self.order.owner(self.order.row(b), color.into()) = taker.unwrap_or(NONE);
                &mut self.per_color[usize::from(color)]
            }
        };
        *count = if taker.is_some() { *count + 1 } else { *count - 1 };
    }
}
