//! What a contact holds beside its place in the graph: its manifold, its surface and its forces.

use talux_kernels::d2::manifold::{Contact, Manifold};
use talux_scheduler::Team;

use super::bodies::Bodies;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::d2::math::{Position, Vec2, max};
use crate::graph::Graph;
use crate::graph::contacts::ContactEdge;

/// What a hit event has beside its shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HitDetails {
    pub point: Position,
    pub normal: Vec2,
    pub speed: f32,
    pub impulses: [f32; 2],
}

/// Where two shapes touch now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    /// From A to B.
    pub normal: Vec2,
    /// Midway between the surfaces, each with its separation.
    pub points: [(Position, f32); 2],
    /// How many of the points count.
    pub count: usize,
}

impl Touch {
    /// The deeper point, or the middle of two that are about as deep.
    pub fn deepest(&self, length_unit: f32) -> Position {
        /// Points within this many metres of the same depth make a flat contact.
        const FLAT: f32 = 2e-3;
        match self.points[..self.count] {
            [(one, a), (two, b)] if (a - b).abs() < FLAT * length_unit => one + (two - one) * 0.5,
            [(_, a), (two, b)] if b < a => two,
            _ => self.points[0].0,
        }
    }
}

/// By the graph's contact slots.
pub(crate) struct Contacts {
    pub records: Buffer<Contact>,
}

mirror!(Contacts {
    parts: records;
});

impl Contacts {
    pub fn new(memory: &Memory) -> Self {
        Self { records: Buffer::new(memory) }
    }

    /// Has a record, whatever it holds, in each of `slots`.
    pub fn reserve(&mut self, slots: usize, team: Option<&mut Team<'_>>) -> Result<()> {
        self.records.extend_amply(slots, Contact::default(), team)
    }

    /// Makes a body's contacts start from no force and a new manifold.
    pub fn forget(&mut self, graph: &Graph, body: u32) {
        for slot in graph.contacts_of(body).map(|(slot, _)| slot as usize) {
            (self.records[slot].forces, self.records[slot].manifold.reach) = (Default::default(), f32::INFINITY);
            self.records[slot].impulses = [0.0; 2];
        }
    }

    /// The record of a contact that has just begun.
    #[inline]
    pub fn blank(edge: &ContactEdge) -> Contact {
        Contact { shapes: edge.shapes, bodies: edge.bodies, ..Contact::default() }
    }

    /// A contact's normal from A to B.
    pub fn normal(&self, contact: u32, bodies: &Bodies) -> Vec2 {
        let Contact { manifold, bodies: pair, .. } = &self.records[contact as usize];
        if manifold.has(Manifold::CORNER) {
            return self.touch(contact, bodies).normal;
        }
        let flipped = manifold.has(Manifold::FLIPPED);
        let outwards = bodies.center_pose(pair[usize::from(flipped)]).rotation * Vec2::from(manifold.normal);
        if flipped { -outwards } else { outwards }
    }

    /// A contact's normal from A to B, and the greatest speed at which a point of it is closing.
    pub fn approach(&self, contact: u32, bodies: &Bodies) -> (Vec2, f32) {
        let (touch, [a, b]) = (self.touch(contact, bodies), self.records[contact as usize].bodies);
        let closing = |&(point, _): &(Position, f32)| {
            touch.normal.dot(bodies.velocity_at(a, point) - bodies.velocity_at(b, point))
        };
        (touch.normal, touch.points[..touch.count].iter().map(closing).fold(f32::MIN, max))
    }

    /// Evaluates a contact's manifold at the bodies' present poses.
    pub fn touch(&self, contact: u32, bodies: &Bodies) -> Touch {
        let record = &self.records[contact as usize];
        let (manifold, flipped) = (&record.manifold, record.manifold.has(Manifold::FLIPPED));
        let reference = bodies.center_pose(record.bodies[usize::from(flipped)]);
        let incident = bodies.center_pose(record.bodies[usize::from(!flipped)]);
        let (mut outwards, mut base) = (reference.rotation * Vec2::from(manifold.normal), reference.position);
        let points = manifold.points.map(|point| incident.to_world(point));
        if manifold.has(Manifold::CORNER) {
            base = reference.to_world(manifold.points[1]);
            outwards = (points[0] - base).normalized().unwrap_or(outwards);
        }
        let points = points.map(|point| {
            let separation = outwards.dot(point - base) - manifold.offset;
            (point - outwards * (manifold.radius + 0.5 * separation), separation)
        });
        let count = if manifold.has(Manifold::TWO_POINTS) { 2 } else { 1 };
        Touch { normal: if flipped { -outwards } else { outwards }, points, count }
    }
}
