//! Islands, which are the dynamic bodies that contacts and joints connect, and other walks over the graph.
//!
//! No island is stored. It is walked on the rare step that needs it, so contacts begin and end without any merging
//! or splitting.

use super::Graph;
use super::colors::UNSOLVED;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;

/// Says which bodies a walk has reached. Walks are numbered, so none has to clear the marks of the one before.
pub(crate) struct Marks {
    /// By body slot, the last walk that reached it.
    walks: Buffer<u32>,
    latest: u32,
}

mirror!(Marks {
    parts: walks;
    values: latest;
});

/// Walks of which no two can reach the same island.
#[derive(Clone, Copy)]
pub(crate) struct Series {
    first: u32,
}

impl Marks {
    /// Starts a series of at most one walk for each body.
    pub fn begin_series(&mut self) -> Series {
        if self.latest.checked_add(self.walks.len() as u32 + 1).is_none() {
            self.walks.fill(0);
            self.latest = 0;
        }
        Series { first: self.latest + 1 }
    }

    /// Starts a walk that has reached nobody.
    pub fn begin(&mut self) {
        self.latest = self.begin_series().first;
    }

    /// Marks a body, and returns whether the present walk had not reached it before.
    #[inline]
    pub fn visit(&mut self, body: u32) -> bool {
        std::mem::replace(&mut self.walks[body as usize], self.latest) != self.latest
    }

    /// Whether the present walk has reached a body.
    #[inline]
    pub fn has_reached(&self, body: u32) -> bool {
        self.walks[body as usize] == self.latest
    }

    /// Whether any walk of a series has.
    #[inline]
    pub fn has_reached_in(&self, series: Series, body: u32) -> bool {
        self.walks[body as usize] >= series.first
    }
}

/// Scratch for walks, with room for every body. It holds nothing between one use and the next.
pub(crate) struct Walks {
    pub marks: Marks,
    /// The bodies that have been found.
    pub queue: Buffer<u32>,
}

mirror!(Walks {
    parts: marks;
    scratch: queue;
});

impl Walks {
    pub fn new(memory: &Memory) -> Self {
        Self { marks: Marks { walks: Buffer::new(memory), latest: 0 }, queue: Buffer::new(memory) }
    }

    pub fn reserve(&mut self, bodies: usize) -> Result<()> {
        self.marks.walks.extend_to(bodies, 0)?;
        self.queue.reserve(bodies)
    }

    /// Appends the island of the dynamic body `seed` to the queue, as one walk of a series, and returns whether it did.
    ///
    /// It gives up, appending nothing, on meeting a body of any type that `accept` refuses. A walk that meets an earlier
    /// one of its series gives up too: that one did, or it would have reached `seed`.
    pub fn island(&mut self, graph: &Graph, seed: u32, series: Series, accept: impl Fn(u32) -> bool) -> bool {
        let (start, Self { marks, queue }) = (self.queue.len(), self);
        marks.latest += 1;
        marks.visit(seed);
        queue.push(seed);
        let mut next = start;
        while let Some(&body) = queue.get(next) {
            next += 1;
            let is_accepted = graph.neighbors(body).all(|other| {
                if marks.has_reached(other) {
                    return true;
                }
                if marks.has_reached_in(series, other) || !accept(other) {
                    return false;
                }
                if graph.is_dynamic(other) {
                    marks.visit(other);
                    queue.push(other);
                }
                true
            });
            if !is_accepted {
                queue.truncate(start);
                return false;
            }
        }
        true
    }

    /// Appends to the queue the dynamic bodies that can be reached from `seed` through those that `claim` takes. It must
    /// take none twice. The marks are not used, so this may run in the middle of another walk.
    pub fn spread(&mut self, graph: &Graph, seed: u32, mut claim: impl FnMut(u32) -> bool) {
        let (mut from, mut next) = (Some(seed), self.queue.len());
        while let Some(body) = from {
            let claimed = graph.neighbors(body).filter(|&other| graph.is_dynamic(other) && claim(other));
            claimed.for_each(|other| self.queue.push(other));
            (from, next) = (self.queue.get(next).copied(), next + 1);
        }
    }
}

/// The number of islands, awake or asleep. It walks the whole graph, with memory of its own.
pub(crate) fn count(graph: &Graph) -> usize {
    let mut parents: Vec<u32> = (0..graph.bodies.len() as u32).collect();
    let mut islands = graph.bodies.iter().filter(|body| body.is_dynamic).count();
    let contacts = graph.contacts.iter().filter(|&slot| graph.contacts.is_solved(slot));
    let contacts = contacts.map(|slot| graph.contacts.edges[slot as usize].bodies);
    let joints = graph.joints.edges.iter().filter(|joint| joint.color != UNSOLVED).map(|joint| joint.bodies);
    for bodies in contacts.chain(joints).filter(|bodies| bodies.iter().all(|&body| graph.is_dynamic(body))) {
        let [a, b] = bodies.map(|body| root(&mut parents, body));
        islands -= usize::from(a != b);
        parents[a as usize] = b;
    }
    islands
}

/// The root of an item's tree in a forest of disjoint sets. It halves the path on its way.
#[inline]
pub(crate) fn root(parents: &mut [u32], mut item: u32) -> u32 {
    while parents[item as usize] != item {
        parents[item as usize] = parents[parents[item as usize] as usize];
        item = parents[item as usize];
    }
    item
}
