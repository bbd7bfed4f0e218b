//! Joints as edges between two bodies: their colours, and each body's list of them.

use super::caches::{Caches, Change};
use super::colors::{self, CROWDED, UNSOLVED};
use super::{Graph, list};
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::id::NONE;
use crate::base::mirror::mirror;

#[derive(Clone, Copy)]
pub(crate) struct JointEdge {
    pub bodies: [u32; 2],
    /// [`UNSOLVED`] while the joint is suspended, and in a slot that is not in use.
    pub color: u8,
    pub collide_connected: bool,
    /// Whether the step has it in an assembly, and so not in the lists of the sweeps.
    pub is_direct: bool,
    links: [[u32; 2]; 2],
}

impl list::Linked for JointEdge {
    fn links(&self) -> &[[u32; 2]; 2] {
        &self.links
    }

    fn links_mut(&mut self) -> &mut [[u32; 2]; 2] {
        &mut self.links
    }
}

impl JointEdge {
    const BLANK: Self =
        Self { bodies: [0; 2], color: UNSOLVED, collide_connected: false, is_direct: false, links: [[NONE; 2]; 2] };
}

/// By the slots of their ids.
pub(crate) struct Joints {
    pub edges: Buffer<JointEdge>,
    len: usize,
}

mirror!(Joints {
    parts: edges;
    values: len;
});

impl Joints {
    pub fn new(memory: &Memory) -> Self {
        Self { edges: Buffer::new(memory), len: 0 }
    }

    pub fn reserve(&mut self, slots: usize) -> Result<()> {
        self.edges.extend_to(slots, JointEdge::BLANK)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }
}

impl Graph {
    /// The joints of a body, and which side of each it is.
    #[inline]
    pub fn joints_of(&self, body: u32) -> impl Iterator<Item = (u32, usize)> + use<'_> {
        list::iter(&self.joints.edges, self.bodies[body as usize].joints)
    }

    /// The solved joints that `body` answers for: those of which it is B, or A if B is not dynamic.
    #[inline]
    pub fn joints_owned_by(&self, body: u32) -> impl Iterator<Item = u32> + use<'_> {
        self.joints_of(body).take_while(move |_| self.is_dynamic(body)).filter_map(|(slot, side)| {
            let edge = &self.joints.edges[slot as usize];
            (edge.color != UNSOLVED && (side == 1 || !self.is_dynamic(edge.bodies[1]))).then_some(slot)
        })
    }

    /// Whether a joint between two bodies keeps them from colliding.
    #[inline]
    pub fn joints_forbid_contact(&self, a: u32, b: u32) -> bool {
        // Such a joint is in both lists, so walking them in step ends with the shorter.
        let forbids = |(joint, side): (u32, usize), other: u32| {
            let edge = &self.joints.edges[joint as usize];
            edge.bodies[1 - side] == other && !edge.collide_connected
        };
        self.joints_of(a).zip(self.joints_of(b)).any(|(of_a, of_b)| forbids(of_a, b) || forbids(of_b, a))
    }

    /// Links a joint to its bodies, suspended.
    pub fn attach_joint(&mut self, slot: u32, bodies: [u32; 2], collide_connected: bool) {
        self.joints.len += 1;
        self.joints.edges[slot as usize] = JointEdge { bodies, collide_connected, ..JointEdge::BLANK };
        for (side, body) in bodies.into_iter().enumerate() {
            list::insert(&mut self.joints.edges, &mut self.bodies[body as usize].joints, slot, side);
        }
    }

    pub fn detach_joint(&mut self, slot: u32, caches: &mut Caches) {
        self.set_joint_color(slot, UNSOLVED, caches);
        self.joints.len -= 1;
        for (side, body) in self.joints.edges[slot as usize].bodies.into_iter().enumerate() {
            list::remove(&mut self.joints.edges, &mut self.bodies[body as usize].joints, slot, side);
        }
        caches.note(Change::PairRules);
    }

    /// Gives a joint the lowest free colour. It is suspended instead if it has no dynamic body, or unless it `acts`.
    pub fn recolor_joint(&mut self, slot: u32, acts: bool, caches: &mut Caches) {
        self.set_joint_color(slot, UNSOLVED, caches);
        let bodies = self.joints.edges[slot as usize].bodies.into_iter().filter(|&body| self.is_dynamic(body));
        let taken = bodies.map(|body| self.colors[body as usize]).reduce(|a, b| a | b);
        if let Some(taken) = taken.filter(|_| acts) {
            self.set_joint_color(slot, colors::for_joint(taken), caches);
        }
    }

    /// Moves a joint to a colour that its dynamic bodies have free.
    pub fn set_joint_color(&mut self, slot: u32, color: u8, caches: &mut Caches) {
        let edge = &mut self.joints.edges[slot as usize];
        let bit = |color: u8| if color < CROWDED { 1 << color } else { 0 };
        let (old, new) = (bit(std::mem::replace(&mut edge.color, color)), bit(color));
        for body in edge.bodies.map(|body| body as usize).into_iter().filter(|&body| self.bodies[body].is_dynamic) {
            self.colors[body] = self.colors[body] & !old | new;
        }
        caches.note(Change::Joints);
    }
}
