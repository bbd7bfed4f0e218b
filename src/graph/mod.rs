//! The constraint graph: which shapes a body has, and which contacts and joints tie bodies together.
//!
//! It knows slots and no geometry, so it serves any number of dimensions. A dimension keeps its own columns beside it,
//! by the same slots. Nothing here allocates unless it returns a `Result`.

pub(crate) mod caches;
pub(crate) mod characters;
pub(crate) mod colors;
pub(crate) mod contacts;
pub(crate) mod departures;
pub(crate) mod events;
pub(crate) mod islands;
pub(crate) mod joints;
mod list;
pub(crate) mod members;
pub(crate) mod pair_set;
mod partners;
pub(crate) mod rows;
pub(crate) mod steadiness;
pub(crate) mod transitions;

use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;
use colors::UNSOLVED;
use contacts::Contacts;
use joints::Joints;
use members::Members;

/// A body's place in the graph.
#[derive(Clone, Copy)]
pub(crate) struct BodyNode {
    /// Its newest shape.
    pub shapes: u32,
    /// The head of its list of joints.
    pub joints: u32,
    /// Only dynamic bodies take colours and form islands. Suspend a body's joints before this changes.
    pub is_dynamic: bool,
}

/// A shape's place in the graph.
#[derive(Clone, Copy)]
pub(crate) struct ShapeNode {
    pub body: u32,
    /// The body's next newer and next older shape.
    pub siblings: [u32; 2],
    /// The head of its list of contacts.
    pub contacts: u32,
}

impl BodyNode {
    /// A body that has nothing yet.
    pub const fn new(is_dynamic: bool) -> Self {
        Self { shapes: NONE, joints: NONE, is_dynamic }
    }
}

/// Bodies and shapes by slot, and the edges between them.
pub(crate) struct Graph {
    pub bodies: Buffer<BodyNode>,
    /// By body, a bit for each colour that its contacts and joints have taken. A step changes many of these and nothing else
    /// of a body's node, so they are kept apart, and the nodes stay in every core's cache.
    pub colors: Buffer<u32>,
    pub shapes: Buffer<ShapeNode>,
    pub contacts: Contacts,
    pub joints: Joints,
    pub members: Members,
}

mirror!(Graph {
    parts: bodies, colors, shapes, contacts, joints, members;
});

impl Graph {
    pub fn new(memory: &Memory) -> Self {
        let (contacts, joints) = (Contacts::new(memory), Joints::new(memory));
        Self {
            bodies: Buffer::new(memory),
            colors: Buffer::new(memory),
            shapes: Buffer::new(memory),
            contacts,
            joints,
            members: Members::new(memory),
        }
    }

    pub fn reserve_bodies(&mut self, slots: usize) -> Result<()> {
        self.colors.extend_to(slots, 0)?;
        self.bodies.extend_to(slots, BodyNode::new(false))
    }

    pub fn reserve_shapes(&mut self, slots: usize) -> Result<()> {
        self.contacts.pairs.reserve_shapes(slots)?;
        self.shapes.extend_to(slots, ShapeNode { body: 0, siblings: [NONE; 2], contacts: NONE })
    }

    /// Makes `shape` the newest of `body`.
    pub fn attach_shape(&mut self, shape: u32, body: u32) {
        let older = std::mem::replace(&mut self.bodies[body as usize].shapes, shape);
        self.shapes[shape as usize] = ShapeNode { body, siblings: [NONE, older], contacts: NONE };
        if older != NONE {
            self.shapes[older as usize].siblings[0] = shape;
        }
    }

    /// Takes a shape that has no contacts from its body.
    pub fn detach_shape(&mut self, shape: u32) {
        let ShapeNode { body, siblings: [newer, older], .. } = self.shapes[shape as usize];
        match newer {
            NONE => self.bodies[body as usize].shapes = older,
            _ => self.shapes[newer as usize].siblings[1] = older,
        }
        if older != NONE {
            self.shapes[older as usize].siblings[0] = newer;
        }
    }

    #[inline]
    pub fn is_dynamic(&self, body: u32) -> bool {
        self.bodies[body as usize].is_dynamic
    }

    #[inline]
    pub fn is_jointed(&self, body: u32) -> bool {
        self.bodies[body as usize].joints != NONE
    }

    /// The shapes of a body, from new to old.
    #[inline]
    pub fn shapes_of(&self, body: u32) -> impl Iterator<Item = u32> + use<'_> {
        let live = |slot: u32| (slot != NONE).then_some(slot);
        let older = move |&shape: &u32| live(self.shapes[shape as usize].siblings[1]);
        std::iter::successors(live(self.bodies[body as usize].shapes), older)
    }

    /// The body at the other end of each solved contact and joint of `body`.
    #[inline]
    pub fn neighbors(&self, body: u32) -> impl Iterator<Item = u32> + use<'_> {
        let touching =
            self.solved_contacts_of(body).map(|(slot, side)| self.contacts.edges[slot as usize].bodies[1 - side]);
        let joints = self.joints_of(body).map(|(slot, side)| (&self.joints.edges[slot as usize], side));
        touching.chain(joints.filter(|(joint, _)| joint.color != UNSOLVED).map(|(joint, side)| joint.bodies[1 - side]))
    }
}
