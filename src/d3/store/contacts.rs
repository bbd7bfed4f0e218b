//! What a contact holds beside its place in the graph: its manifolds, its surface and its forces.

use talux_kernels::d3::manifold::{Contact, Forces, Manifold, PATCHES};
use talux_scheduler::Team;

use super::bodies::Bodies;
use super::shapes::Shapes;
use crate::base::buffer::{Buffer, Memory};
use crate::base::error::Result;
use crate::base::mirror::mirror;
use crate::d3::math::{Position, Vec3};
use crate::graph::Graph;

/// The manifolds that a contact with a mesh has beyond its first.
pub(crate) const FURTHER: usize = PATCHES - 1;
/// Forces carry over between manifolds whose normals have a greater cosine than this.
const SAME_SIDE: f32 = 0.7;
/// Being of the same material adds this to that cosine, which tells apart the manifolds of a level floor.
const SAME_MATERIAL: f32 = 1e-3;

/// What a hit event has beside its shapes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct HitDetails {
    pub point: Position,
    pub normal: Vec3,
    pub speed: f32,
    pub impulse: Vec3,
}

/// By the graph's contact slots.
pub(crate) struct Contacts {
    pub records: Buffer<Contact>,
    /// Where each one's further manifolds start, or zero if it is not with a mesh.
    pub starts: Buffer<u32>,
    /// Those that are in use come first in each run. The run at zero stays blank.
    pub further: Buffer<Contact>,
    /// The starts of the runs that are not in use.
    free: Buffer<u32>,
}

mirror!(Contacts {
    parts: records, starts, further, free;
});

impl Contacts {
    pub fn new(memory: &Memory) -> Self {
        Self {
            records: Buffer::new(memory),
            starts: Buffer::new(memory),
            further: Buffer::new(memory),
            free: Buffer::new(memory),
        }
    }

    /// Has a record, whatever it holds, in each of `slots`, and room for so many more contacts `with_meshes`.
    pub fn reserve(&mut self, slots: usize, with_meshes: usize, team: Option<&mut Team<'_>>) -> Result<()> {
        self.records.extend_amply(slots, Contact::default(), team)?;
        self.starts.extend_to(slots, 0)?;
        let old = self.further.len().max(FURTHER);
        let new = old + FURTHER * with_meshes.saturating_sub(self.free.len());
        self.free.reserve(new / FURTHER)?;
        self.further.extend_to(new, Contact::default())?;
        (old..new).step_by(FURTHER).for_each(|start| self.free.push(start as u32));
        Ok(())
    }

    /// Gives a contact that has begun with a mesh its further manifolds.
    pub fn begin_with_mesh(&mut self, slot: u32) {
        let start = self.free.pop().expect("room was reserved");
        self.further[start as usize..][..FURTHER].fill(Contact::default());
        self.starts[slot as usize] = start;
    }

    #[inline]
    pub fn end(&mut self, slot: u32) {
        if let start @ 1.. = std::mem::take(&mut self.starts[slot as usize]) {
            self.free.push(start);
        }
    }

    /// The room for a contact's further manifolds, which is blank unless it is with a mesh.
    #[inline]
    pub fn further_of(&self, slot: u32) -> &[Contact] {
        &self.further[self.starts[slot as usize] as usize..][..FURTHER]
    }

    /// A contact's record for each of its manifolds.
    #[inline]
    pub fn patches(&self, slot: u32) -> impl Iterator<Item = &Contact> + Clone {
        let further = self.further_of(slot).iter();
        std::iter::once(&self.records[slot as usize]).chain(further.take_while(|patch| patch.manifold.count > 0.0))
    }

    /// Brings a contact's friction and restitution into line with the materials of its `pair` of shapes.
    pub fn resurface(&mut self, slot: u32, shapes: &Shapes, pair: [u32; 2]) {
        let further = &mut self.further[self.starts[slot as usize] as usize..][..FURTHER];
        resurface(&mut self.records[slot as usize], further, shapes, pair);
    }

    /// All the records of a contact, whether or not they are in use.
    pub fn records_mut(&mut self, slot: u32) -> impl Iterator<Item = &mut Contact> {
        let start = self.starts[slot as usize] as usize;
        let further = &mut self.further[start..if start > 0 { start + FURTHER } else { 0 }];
        std::iter::once(&mut self.records[slot as usize]).chain(further)
    }

    /// Makes the next step collide a shape's contacts afresh.
    pub fn outdate(&mut self, graph: &Graph, shape: u32) {
        graph.contacts_of_shape(shape).for_each(|(slot, _)| self.records[slot as usize].manifold.reach = f32::INFINITY);
    }

    /// Each point of a contact at the bodies' present poses, midway between the surfaces, with its normal, its separation
    /// and its force.
    pub fn points(&self, slot: u32, bodies: &Bodies) -> impl Iterator<Item = (Position, Vec3, f32, f32)> {
        let [a, b] = self.records[slot as usize].bodies.map(|body| bodies.center_pose(body));
        self.patches(slot).flat_map(move |Contact { manifold, forces, .. }| {
            let normal = a.rotation * Vec3::from(manifold.normal);
            manifold.points().iter().zip(forces.normal).map(move |(&point, force)| {
                let core = b.to_world(Vec3::of(point));
                let separation = normal.dot(core - a.position) - point[3];
                (core - normal * (manifold.radius + 0.5 * separation), normal, separation, force)
            })
        })
    }
}

/// Gives each manifold of a contact the friction and the restitution of its material.
#[inline]
pub(crate) fn resurface(first: &mut Contact, further: &mut [Contact], shapes: &Shapes, pair: [u32; 2]) {
    for patch in std::iter::once(first).chain(further.iter_mut().take_while(|patch| patch.manifold.count > 0.0)) {
        (patch.friction, patch.restitution) = shapes.surface(pair, patch.manifold.material());
    }
}

/// Gives a contact new manifolds, all with the first one's surface. Each old one's forces go to the new one that faces most
/// nearly its way.
#[inline]
pub(crate) fn replace_manifolds(first: &mut Contact, further: &mut [Contact], new: &[Manifold]) {
    let mut forces = [Forces::default(); PATCHES];
    for old in std::iter::once(&*first).chain(further.iter().take_while(|patch| patch.manifold.count > 0.0)) {
        let likeness = |manifold: &Manifold| {
            let bonus = if manifold.material() == old.manifold.material() { SAME_MATERIAL } else { 0.0 };
            Vec3::from(manifold.normal).dot(old.manifold.normal.into()) + bonus
        };
        if let (heir, SAME_SIDE..) =
            new.iter().map(likeness).enumerate().fold((0, 0.0), |best, it| if it.1 > best.1 { it } else { best })
        {
            new[heir].take_forces(old, &mut forces[heir]);
        }
    }
    (first.manifold, first.forces) = (new[0], forces[0]);
    for (index, patch) in (1..).zip(further) {
        match new.get(index) {
            Some(&manifold) => {
                (patch.manifold, patch.forces) = (manifold, forces[index]);
                (patch.friction, patch.restitution) = (first.friction, first.restitution);
            }
            None if patch.manifold.count > 0.0 => *patch = Contact::default(),
            None => break,
        }
    }
}
