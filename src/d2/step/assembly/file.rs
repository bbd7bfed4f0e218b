//! Finds the bodies that run into something in single file, as those of a falling stack do.
//!
//! The sweeps would stop them as they would an elastic rod, and throw the last back at up to half its speed.

use super::AssemblyScope;
use super::load_path::{HARD, SQUARE};
use crate::d2::math::Vec2;
use crate::graph::colors::shared_count;

/// A follower closes on the obstacle at this share, or more, of the speed at which the body in front does.
const KEEPING_UP: f32 = 0.75;

/// Loose bodies that each touch only the one in front and the one behind, and whatever is fixed.
#[derive(Clone, Copy)]
pub(super) struct File {
    pub leader: u32,
    pub obstacle: u32,
    pub direction: Vec2,
}

/// Where a file goes on from one of its bodies.
pub(super) enum Next {
    Follower(u32),
    End,
    /// It is no file after all.
    Crowd,
}

impl File {
    /// The file that the faster body of a new contact leads, if that hits hard and has a follower.
    #[inline]
    pub fn at(store: &AssemblyScope<'_>, slot: u32) -> Option<Self> {
        let (bodies, least) = (store.contacts.records[slot as usize].bodies, HARD * store.settings.length_unit);
        // Most bodies are turned away by how many contacts they have, which is quick to read.
        let is_fixed = !store.graph.is_dynamic(bodies[0]);
        let may_lead = bodies.map(|body| shared_count(store.graph.colors[body as usize]) == 2 - u32::from(is_fixed));
        if may_lead == [false; 2] {
            return None;
        }
        let [a, b] = bodies.map(|body| store.bodies.velocity(body).0);
        let side = usize::from(is_fixed || b.dot(b) > a.dot(a));
        // A linkage gives way, and is quicker in its own kernel.
        let is_linked = |&body: &u32| store.graph.is_dynamic(body) && store.graph.is_jointed(body);
        let is_hard = may_lead[side] && (a - b).dot(a - b) > least * least;
        if !(is_hard && store.graph.contacts.is_solved(slot)) || bodies.iter().any(is_linked) {
            return None;
        }
        let normal = store.contacts.normal(slot, store.bodies);
        let direction = if side == 0 { normal } else { -normal };
        let file = Self { leader: bodies[side], obstacle: bodies[1 - side], direction };
        ((a - b).dot(normal) > least && matches!(file.next(store, file.leader), Next::Follower(_))).then_some(file)
    }

    /// What is behind one of its bodies.
    pub fn next(&self, store: &AssemblyScope<'_>, body: u32) -> Next {
        let velocity = |body: u32| store.bodies.velocity(body).0;
        let (speed, mut next) = (|body: u32| (velocity(body) - velocity(self.obstacle)).dot(self.direction), Next::End);
        for (slot, side) in store.graph.solved_contacts_of(body) {
            let other = store.graph.contacts.edges[slot as usize].bodies[1 - side];
            if other == self.obstacle || !store.graph.is_dynamic(other) {
                continue;
            }
            let cosine =
                store.contacts.normal(slot, store.bodies).dot(self.direction) * if side == 1 { 1.0 } else { -1.0 };
            next = match next {
                _ if cosine.abs() < SQUARE || store.graph.is_jointed(other) => return Next::Crowd,
                _ if cosine < 0.0 || speed(other) < KEEPING_UP * speed(body) => next,
                Next::Follower(known) if known != other => return Next::Crowd,
                _ => Next::Follower(other),
            };
        }
        next
    }
}
